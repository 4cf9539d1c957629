package breath

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const (
	// The torso moves under talk and postures, but before the gaze and pointing, which make up for it.
	torsoRank = arbiter.RankBeat + 50
	// The hips and legs move only while locomotion has them.
	legRank = arbiter.RankLocomotion + 50

	// mostGoals is two for the legs, and one each for the hips, spine, chest, neck and shoulders.
	mostGoals = 8
)

// body is the joints that move. Any may be NoJoint, and a goal on that is dropped.
type body struct {
	hips, spine, chest, neck anim.Joint
	shoulders                [2]anim.Joint

	legs      []anim.Goal // Both, or neither.
	legLength float64
}

func findBody(lib *clips.Library) body {
	b := body{hips: lib.Joint(anim.Hips), spine: lib.Joint(anim.Spine), chest: anim.NoJoint, neck: lib.Joint(anim.Neck)}
	for _, role := range []anim.Role{anim.Spine, anim.UpperChest, anim.Chest} { // The last is the best.
		if j := lib.Joint(role); j != anim.NoJoint {
			b.chest = j
		}
	}
	for side := range anim.Side(2) {
		b.shoulders[side] = lib.Joint(anim.LeftShoulder.On(side))
	}

	// The roles of legs that locomotion does without may not be chains.
	if h := &lib.Model().Humanoid; h.HasLegs() {
		b.findLegs(lib.Rig().Skeleton(), h)
	}
	return b
}

func (b *body) findLegs(s *anim.Skeleton, h *anim.Humanoid) {
	rest := anim.NewPose(s)
	for side := range anim.Side(2) {
		leg := anim.Goal{
			Kind:   anim.Nudge,
			Joint:  h.Joint(anim.LeftUpperLeg.On(side)),
			Middle: h.Joint(anim.LeftLowerLeg.On(side)),
			Tip:    h.Joint(anim.LeftFoot.On(side)),
		}
		if !s.Contains(b.hips, leg.Joint) {
			b.legs = nil
			return
		}

		// A straight knee bends forwards.
		leg.Axis = exact.Q(rest.Orientation(leg.Joint)).Inverse().Rotate(exact.Forward).Vec3()
		b.legs = append(b.legs, leg)
		b.legLength = exact.V(rest.Position(leg.Joint)).Sub(exact.V(rest.Position(leg.Tip))).Len()
	}
}

// motion is what is added to the pose at one instant.
type motion struct {
	lift            float64 // Of the chest, in radians.
	forwards, aside float64 // The torso's lean, in radians. Aside is to the right.
	shift           float64 // Of the hips to the left, in leg lengths.
}

func (b *body) request(port *arbiter.Port, weight float32, m *motion) {
	turn := func(j anim.Joint, by exact.Vec) {
		if angle := by.Len(); angle > 1e-6 {
			goal := anim.Goal{Kind: anim.Turn, Joint: j, Axis: by.Scale(1 / angle).Vec3(), Angle: float32(angle), Weight: weight}
			port.Goal(&goal, torsoRank, j)
		}
	}

	lean := exact.Vec{X: m.forwards, Z: m.aside}
	if b.legs != nil && m.shift != 0 {
		b.shiftHips(port, weight, m.shift)
		lean.Z += exact.Mul(0.8, m.shift) // The shoulders stay nearer to where they were.
	}
	turn(b.spine, lean)

	// The chest tips back, the neck keeps the head level, and the shoulders rise.
	turn(b.chest, exact.Vec{X: -m.lift})
	turn(b.neck, exact.Vec{X: m.lift, Z: -lean.Z})
	turn(b.shoulders[anim.Left], exact.Vec{Z: m.lift})
	turn(b.shoulders[anim.Right], exact.Vec{Z: -m.lift})
}

// shiftHips moves the feet one way and the hips, which carry them, the other.
func (b *body) shiftHips(port *arbiter.Port, weight float32, shift float64) {
	// The hips sink enough that the further leg can reach, even if it was straight.
	const sinking = 7
	move := exact.Vec{X: shift, Y: -min(sinking*shift*shift, 0.02)}.Scale(b.legLength)

	for _, leg := range b.legs {
		leg.Target = move.Scale(-1).Vec3()
		leg.Weight = weight
		port.Goal(&leg, legRank, b.hips)
	}
	port.Goal(&anim.Goal{Kind: anim.Shift, Joint: b.hips, Axis: move.Vec3(), Weight: weight}, legRank, b.hips)
}

func (b *body) report() layers.Feature {
	switch {
	case b.chest == anim.NoJoint:
		return layers.Feature{Name: "breath", Status: layers.StatusLacking, Detail: "needs a spine or chest role"}
	case b.legs == nil:
		return layers.Feature{Name: "breath", Detail: "breathing and sway; shifts of weight need humanoid legs"}
	}
	return layers.Feature{Name: "breath", Detail: "breathing, sway and shifts of weight"}
}
