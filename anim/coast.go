package anim

import (
	"slices"
	"sync"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

// A coast goal adds what is left of the motion before a cut (Bollo, "Inertialization", GDC 2018).
//
// Each joint's offset follows the cubic Bézier curve whose control points are the offset at the
// cut, that offset a third of the transition later at its own velocity, and twice no offset. So
// the pose and its velocity are continuous at both ends. The first two points lie in a pair of
// slots, laid out as poses are. An offset never passes half a turn, so no joint can flip.
//
// End is the first of the slots, and Angle the progress from 0 to 1. The goal ignores its
// weight, since higher ranks were in the poses that it was worked out from. A plan between two
// ticks fades it by the first number of Axis instead.

// coastSlots is how many slots a coast goal has.
const coastSlots = 2

// NewCoast returns slots for a coast goal, and the goal if they are the plan's from first on.
func (in insider) NewCoast(first int) (Goal, []Slot) {
	return Goal{Kind: coast, End: Joint(first), Angle: 1, Weight: 1}, NewSlots(in.r.skeleton, coastSlots)
}

// coastsIn returns the slots of a coast goal that has yet to end, or nil for any other goal.
func (g *Goal) coastsIn(slots []Slot) []Slot {
	underway := g.Kind == coast && g.Angle >= 0 && g.Angle < 1
	if !underway || g.End < 0 || int(g.End)+coastSlots > len(slots) {
		return nil
	}
	return slots[g.End:][:coastSlots]
}

func (p *Pose) coast(g *Goal, slots []Slot) {
	points := g.coastsIn(slots)
	if points == nil {
		return
	}

	// The curve is a share of a point between the first two.
	u := float64(g.Angle)
	rise := 1 + exact.Mul(2, u)
	share := float32((1 - u) * (1 - u) * rise * (1 - float64(g.Axis[0])))
	blocks := p.skeleton.blocks
	kernel.Coast(p.rows, points[0].rows, points[1].rows, blocks, float32(3*u/rise), share)

	for i := blocks * kernel.BlockRows; i < len(p.rows); i++ {
		for k, offset := range &points[0].rows[i] {
			p.rows[i][k] += float32(offset * share)
		}
	}
	p.solver.Forget()
}

// Cut fills the slots of a coast goal. The old plans may be playing those very slots.
func (in insider) Cut(slots []Slot, old, next *backstage.Samples[Plan], moved backstage.Rebase[Joint]) {
	r := in.r
	bench := r.benches().take()
	defer bench.mutex.Unlock()

	from := bench.poses[:2]
	to := bench.poses[2:]
	for i := range 2 {
		from[i].evaluateUpToCoast(r, old.Plans[i], true)
		to[i].evaluateUpToCoast(r, next.Plans[i], false)
		if moved.Move != (exact.Place{}) {
			from[i].rebase(moved)
		}
	}

	blocks := r.skeleton.blocks
	kernel.Trend(from[0].rows, from[1].rows, blocks, old.At, old.Span)
	kernel.Trend(to[0].rows, to[1].rows, blocks, next.At, next.Span)
	kernel.Offsets(slots[0].rows, slots[1].rows, from[0].rows, from[1].rows, to[0].rows, to[1].rows, blocks)

	// Morph weights carry no velocity, which would have a blink or a viseme overshoot.
	for i := blocks * kernel.BlockRows; i < len(slots[0].rows); i++ {
		for k := range kernel.Lanes {
			slots[0].rows[i][k] = from[0].rows[i][k] - to[0].rows[i][k]
		}
	}
}

// evaluateUpToCoast evaluates a plan as far as its coast goal, with or without that.
func (p *Pose) evaluateUpToCoast(r *Rig, plan *Plan, with bool) {
	part := *plan
	if i := slices.IndexFunc(plan.Goals, func(g Goal) bool { return g.Kind == coast }); i >= 0 {
		part.Goals = plan.Goals[:i]
		if with {
			part.Goals = plan.Goals[:i+1]
		}
	}
	p.Evaluate(r, &part)
}

// rebase keeps the body where it was in the world, under a root that has been put somewhere else.
func (p *Pose) rebase(moved backstage.Rebase[Joint]) {
	at := exact.V(p.Position(moved.Pelvis))
	way := moved.Move.Local(at).Sub(at)
	p.Solve(&Goal{Kind: Shift, Joint: moved.Pelvis, Axis: way.Vec3(), Weight: 1})
	p.Solve(&Goal{Kind: Turn, Joint: moved.Pelvis, Axis: exact.Up.Vec3(), Angle: float32(-moved.Move.Yaw), Weight: 1})
}

// workbench is the poses that one cut is worked out in. They would double a character's
// memory, so a rig's characters share a few.
type workbench struct {
	mutex sync.Mutex
	poses [4]*Pose
}

type workbenches [4]workbench

func newWorkbenches(s *Skeleton) *workbenches {
	all := new(workbenches)
	for i := range all {
		for k := range all[i].poses {
			all[i].poses[k] = NewPose(s)
		}
	}
	return all
}

// take locks a workbench, and waits only if all are in use.
func (all *workbenches) take() *workbench {
	for i := range all {
		if all[i].mutex.TryLock() {
			return &all[i]
		}
	}
	all[0].mutex.Lock()
	return &all[0]
}

// ReserveCuts makes room for the cuts of plans with this many entries, so that they allocate nothing.
func (in insider) ReserveCuts(entries int) {
	all := in.r.benches()
	for i := range all {
		bench := &all[i]
		bench.mutex.Lock()
		for _, pose := range bench.poses {
			pose.Reserve(entries)
		}
		bench.mutex.Unlock()
	}
}
