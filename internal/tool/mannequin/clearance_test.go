package mannequin

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func (b binding) strongest() anim.Joint {
	if b.weight > 0.5 {
		return b.second
	}
	return b.first
}

// depth returns how far inside a piece, on one side, a point is.
func (f frame) depth(p *piece, side anim.Side, point exact.Vec) float64 {
	axis, deepest := p.u.Cross(p.v), 0.0
	for i, a := range p.rings[:len(p.rings)-1] {
		b, j := p.rings[i+1], on(side, a.strongest())
		d := point.Sub(f.at(j))
		if d.Dot(d) > 0.25 {
			continue
		}
		rest := mirrored(side, vec(d.Dot(f.axis(j, 0)), d.Dot(f.axis(j, 1)), d.Dot(f.axis(j, 2))).Add(bones[j].at))
		if u := rest.Sub(a.centre).Dot(axis) / b.centre.Sub(a.centre).Dot(axis); u >= 0 && u <= 1 {
			off := rest.Sub(a.centre.Lerp(b.centre, u))
			wide, thick := exact.Lerp(a.wide, b.wide, u), exact.Lerp(a.thick, b.thick, u)
			deepest = max(deepest, (1-math.Hypot(off.Dot(p.u)/wide, off.Dot(p.v)/thick))*min(wide, thick))
		}
	}
	return deepest
}

// overlap returns how far a forearm or hand enters the trunk, the head, a thigh
// or the other arm, or a shin or foot enters the other leg's, and which piece does.
func (f frame) overlap() (deepest float64, where string) {
	try := func(limb []piece, side anim.Side, others []piece, otherSide anim.Side) {
		for _, p := range limb {
			for _, r := range p.rings {
				j := on(side, r.strongest())
				for _, out := range [...]exact.Vec{p.u.Scale(r.wide), p.u.Scale(-r.wide), p.v.Scale(r.thick), p.v.Scale(-r.thick)} {
					point := f.carry(j, mirrored(side, r.centre.Add(out)))
					for i := range others {
						if d := f.depth(&others[i], otherSide, point); d > deepest {
							deepest, where = d, bones[j].name+" in "+bones[on(otherSide, others[i].rings[0].first)].name
						}
					}
				}
			}
		}
	}
	arm, leg := slices.Concat(armPieces()[1:], handPieces()), legPieces()
	for _, side := range sides {
		try(arm, side, []piece{pelvisPiece(), waistPiece(), ribsPiece(), headPiece()}, anim.Left)
		try(arm, side, leg[:1], side)
		try(arm, side, arm[:2], 1-side)
	}
	lower := []piece{leg[1], footPiece()}
	for _, side := range sides {
		try(lower, side, lower, 1-side)
	}
	return deepest, where
}

func TestNoLimbPassesThroughTheBody(t *testing.T) {
	s := Model().Skeleton
	rig, pose := anim.NewRig(s), anim.NewPose(s)
	idle, walking := clip(t, "Idle"), clip(t, "Walk")
	standing := anim.NewPose(s)
	standing.Sample(idle, 0)
	arms := rig.AddMask(anim.SubtreeMask(s, map[anim.Joint]float32{shoulder: 1, on(anim.Right, shoulder): 1}))
	upper := rig.AddMask(anim.SubtreeMask(s, map[anim.Joint]float32{spine: 1}))
	check := func(name string, length time.Duration, set func(at time.Duration)) {
		worst, where := 0.0, ""
		for n := range time.Duration(24) {
			set(length * n / 24)
			if d, piece := frame(pose.Matrices(nil)).overlap(); d > worst {
				worst, where = d, fmt.Sprintf("%s at %v", piece, length*n/24)
			}
		}
		assert.Less(t, worst, 5*mm, "%s: %s", name, where)
	}
	for _, c := range Model().Clips {
		check(c.Name(), c.Duration(), func(at time.Duration) { pose.Sample(c, at) })
	}

	layered := func(base, over *anim.Clip, mask anim.MaskID, weight float32) {
		plan := anim.Plan{Entries: []anim.Entry{
			{Source: rig.AddClip(base), Weight: 1},
			{Source: rig.AddClip(over), Weight: weight, Mask: mask, Rank: 1},
		}}
		check(fmt.Sprintf("%s at %v over %s", over.Name(), weight, base.Name()), over.Duration(), func(at time.Duration) {
			plan.Entries[0].Time, plan.Entries[1].Time = at%base.Duration(), at
			pose.Evaluate(rig, &plan)
		})
	}
	for _, name := range []string{"Talk", "TalkOpen", "Listen", "Think"} {
		layered(clip(t, "IdleShift"), clip(t, name), upper, 0.45)
		layered(idle, clip(t, name), upper, 0.75)
	}
	for _, name := range []string{"Talk", "TalkOpen"} {
		added, err := clip(t, name).Difference(standing)
		require.NoError(t, err)
		layered(walking, added, arms, 0.7)
	}
}
