package anim

import (
	"slices"

	"github.com/poise/poise/internal/exact"
)

const (
	// A knock turns this many of the joint's ancestors, each giving half as easily as the last.
	knockedAncestors = 4
	mostKnock        = 50 * degree // For each of them.
	// The pelvis slides as easily as a lever of this fraction of the rig's size turns.
	pelvisLever = 0.06
)

// trunk is the part of a body that knocks are passed on to.
type trunk struct {
	pelvis Joint
	legs   []Goal  // Nudges, which keep the feet where they are as the pelvis slides.
	give   float64 // The square of the pelvis's lever.
}

// AddTrunk returns a goal that knocks a joint aside, for the caller to give a Joint, a Weight, and
// as its Target how far the joint is to move.
func (in insider) AddTrunk(roles *Humanoid, pelvis Joint) Goal {
	r := in.r
	r.needOpen()
	s, h := r.skeleton.solvedOn(*roles)
	lever := exact.Mul(pelvisLever, s.Size())
	t := trunk{pelvis: r.skeleton.inJoined(pelvis), give: exact.Mul(lever, lever)}

	for side := range Side(2) {
		if !h.HasLegs() {
			break
		}
		thigh := h.Joint(LeftUpperLeg.On(side))
		t.legs = append(t.legs, Goal{
			Kind:   Nudge,
			Joint:  thigh,
			Middle: h.Joint(LeftLowerLeg.On(side)),
			Tip:    h.Joint(LeftFoot.On(side)),
			Axis:   s.restPose().orientation(thigh).Inverse().Rotate(exact.Forward).Vec3(),
			Weight: 1,
		})
	}

	r.trunks = append(r.trunks, t)
	return Goal{Kind: knock, End: Joint(len(r.trunks) - 1)}
}

// knock finds the push at the joint that moves it as far as is wanted, and has each ancestor give
// way to the torque of that push. That is the least squares answer for small angles.
func (t *trunk) knock(p *Pose, g *Goal, weight float64) {
	s := p.skeleton
	at := p.position(g.Joint)

	var chain [knockedAncestors]Joint
	var levers [knockedAncestors]exact.Vec
	count := 0
	for j := s.Parent(g.Joint); count < len(chain) && j != t.pelvis && s.Contains(t.pelvis, j); j = s.Parent(j) {
		chain[count] = j
		levers[count] = at.Sub(p.position(j))
		count++
	}

	turnOf := func(i int, push exact.Vec) exact.Vec { return levers[i].Cross(push).Scale(1 / float64(int(1)<<i)) }
	moveOf := func(push exact.Vec) exact.Vec {
		move := push.Scale(t.give)
		for i := range count {
			move = move.Add(turnOf(i, push).Cross(levers[i]))
		}
		return move
	}
	yielding := exact.Space{X: moveOf(exact.Left), Y: moveOf(exact.Up), Z: moveOf(exact.Forward)}
	push := yielding.Enter(exact.V(g.Target).Scale(weight))
	if !push.Finite() {
		return
	}

	for i, j := range slices.Backward(chain[:count]) {
		p.turnAbout(j, turnOf(i, push), mostKnock)
	}
	if count > 0 {
		p.turnAbout(g.Joint, turnOf(0, push).Scale(0.3), mostKnock) // What lies beyond the joint whips on.
	}
	t.slide(p, g.Joint, push.Scale(t.give))
}

// slide moves the pelvis over the feet, but for one that is on the leg that was struck.
func (t *trunk) slide(p *Pose, struck Joint, way exact.Vec) {
	way = way.Unit().Scale(soften(way.Len(), exact.Mul(2*pelvisLever, p.skeleton.Size())))
	p.solve(&Goal{Kind: Shift, Joint: t.pelvis, Axis: way.Vec3(), Weight: 1})
	for _, leg := range t.legs {
		if !p.skeleton.Contains(leg.Joint, struck) {
			leg.Target = way.Scale(-1).Vec3()
			p.solve(&leg)
		}
	}
}
