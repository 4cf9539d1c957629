package motion

import (
	"math"
	"slices"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	aiming "github.com/poise/poise/layers/aim"
	"github.com/poise/poise/layers/hands"
)

// A target further from the shoulder than this fraction of the arm's length is out of range.
const armRange = 0.96

// observeReach measures each hand that is held at a target within its arm's range.
func observeReach(r *Report, v *view, c *poise.Character) {
	if !solves(c, "grasp") {
		return
	}

	h := &c.Definition().Model().Humanoid
	for side := range anim.Side(2) {
		place, held := hands.Held(c, side)
		if !held || !h.HasArm(side) {
			continue
		}

		target := v.local(exact.V(place.Position))
		if place.Joint != anim.NoJoint {
			target = exact.V(v.pose.Socket(place).Translation)
		}

		hand := h.Joint(anim.LeftHand.On(side))
		shoulder := v.model(h.Joint(anim.LeftUpperArm.On(side)))
		elbow := v.model(h.Joint(anim.LeftLowerArm.On(side)))
		upper := elbow.Sub(shoulder).Len()
		lower := v.model(hand).Sub(elbow).Len()
		if far := target.Sub(shoulder).Len(); far <= armRange*(upper+lower) && far >= math.Abs(upper-lower) {
			r.Reach.raise(v.model(hand).Sub(target).Len()*v.scale, v.tick, v.pose.Skeleton(), hand)
		}
	}
}

// observeAim measures the aimed axis while it is on its target. A hit is meant to throw it off.
func observeAim(r *Report, v *view, c *poise.Character) {
	layer, ok := feature.LayerOf[*aiming.Layer](c)
	if !ok {
		return
	}
	target, on := layer.Target(v.now)
	knocked := slices.ContainsFunc(c.Plan().Goals, func(g anim.Goal) bool { return g.Kind.String() == "knock" })
	if !on || knocked || !solves(c, "sight") {
		return
	}

	socket, axis := layer.Line()
	posed := v.pose.Socket(socket)
	line := exact.Q(posed.Rotation).Rotate(exact.V(axis))
	way := v.local(exact.V(target)).Sub(exact.V(posed.Translation))
	r.Aim.raise(exact.Degrees(line.Angle(way)), v.tick, v.pose.Skeleton(), socket.Joint)
}

// solves reports whether the plan has a kind of goal at full weight, which a state may have suppressed.
func solves(c *poise.Character, kind string) bool {
	return slices.ContainsFunc(c.Plan().Goals, func(g anim.Goal) bool {
		return g.Kind.String() == kind && g.Weight >= 1-shareNoise
	})
}
