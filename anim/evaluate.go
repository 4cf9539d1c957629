package anim

import (
	"time"

	"github.com/poise/poise/anim/internal/kernel"
)

// Evaluate sets the pose from a plan, and then applies the rig's constraints.
func (p *Pose) Evaluate(r *Rig, plan *Plan) {
	s := p.skeleton
	if r.skeleton.tree != s.tree {
		panic("anim: the rig belongs to another skeleton")
	}

	entries := plan.Entries
	rows := p.rows
	shares := &p.shares
	shares.compute(r, entries, r.maskRows, s.maskRows())

	// The overrides and the rest pose make one weighted sum. The output of Matrices
	// is fetched into the cache meanwhile, a little for each entry and goal.
	copy(rows, s.blank)
	firstAdditive := len(entries)
	ahead := p.output.Step(len(entries) + len(plan.Goals))
	for i := range entries {
		p.output.Ask(ahead)
		e := &entries[i]
		share := shares.of(i)
		switch {
		case e.Source >= 0 && !r.clips[e.Source].additive:
			kernel.BlendSheets(rows, share, r.clips[e.Source].sheets, e.Time, false)
		case e.Source >= 0 || e.Source.isAdditiveSlot():
			firstAdditive = min(firstAdditive, i)
		default:
			p.blendSlot(plan, e.Source, share)
		}
	}
	kernel.BlendSheets(rows, shares.of(restEntry), s.restFrame[:], 0, false)

	for i := firstAdditive; i < len(entries); i++ {
		e := &entries[i]
		switch {
		case !r.Additive(e.Source):
		case e.Source >= 0:
			kernel.BlendSheets(rows, shares.of(i), r.clips[e.Source].sheets, e.Time, true)
		default:
			p.blendSlot(plan, e.Source, shares.of(i))
		}
	}
	kernel.Normalize(p.rows, s.blocks)

	if s.ties != nil {
		p.solveAllTied(r, plan)
	} else {
		p.solver.Forget()
		for i := range plan.Goals {
			p.output.Ask(ahead)
			if g := &plan.Goals[i]; g.needsRig() {
				p.solveWith(r, g, plan.Slots)
			} else {
				p.solve(g)
			}
		}
	}

	for i := range r.constraints {
		r.constraints[i].apply(p)
	}
}

// blendSlot works one of the plan's slots into the pose by its shares.
func (p *Pose) blendSlot(plan *Plan, source Source, shares []kernel.Row) {
	index, _ := source.Slot()
	frame := plan.Slots[index].rows
	kernel.Blend(p.rows, shares, frame, frame, 0, &p.skeleton.whole, source.isAdditiveSlot())
}

// Sample sets the pose from one clip, at a time limited to its length. An
// additive clip is added to the rest pose.
func (p *Pose) Sample(c *Clip, t time.Duration) {
	s := p.skeleton
	if c.skeleton.tree != s.tree {
		panic("anim: clip " + c.name + " belongs to another skeleton")
	}

	if c.additive {
		p.Reset()
	} else {
		copy(p.rows, s.blank)
	}

	// With no items, all that is left is a share of 1 in every lane.
	all := p.shares.rows[:s.maskRows()]
	kernel.Shares(nil, all, nil, nil)
	kernel.BlendSheets(p.rows, all, c.sheets, t, c.additive)
	kernel.Normalize(p.rows, s.blocks)
}
