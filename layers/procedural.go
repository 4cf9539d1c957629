package layers

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// gesture bakes a clip that shape makes from an idle clip's first frame.
func gesture(b *measure.Body, name string, idle *anim.Clip, length time.Duration, shape func(p *anim.Pose, progress float64)) (*anim.Clip, error) {
	const keys = 25
	s := b.Skeleton
	a := anim.Animation{Name: name}
	times := make([]time.Duration, keys)
	for j := range anim.Joint(s.Len()) {
		for _, property := range []anim.Property{anim.Translation, anim.Rotation, anim.Scale} {
			a.Channels = append(a.Channels, anim.Channel{Joint: j, Property: property, Times: times})
		}
	}
	p := anim.NewPose(s)
	for k := range times {
		times[k] = length * time.Duration(k) / (keys - 1)
		p.Sample(idle, 0)
		shape(p, float64(k)/(keys-1))
		for j := range anim.Joint(s.Len()) {
			local := p.Local(j)
			c := a.Channels[3*j:]
			c[0].Values = append(c[0].Values, local.Translation[:]...)
			c[1].Values = append(append(c[1].Values, local.Rotation.V[:]...), local.Rotation.W)
			c[2].Values = append(c[2].Values, local.Scale[:]...)
		}
	}
	return anim.Bake(s, a)
}

// proceduralRaise is how long the procedural arm takes to rise.
const proceduralRaise = 450 * time.Millisecond

// raiseArm makes a clip that lifts an arm to point ahead and a little outwards.
func raiseArm(b *measure.Body, idle *anim.Clip, side anim.Side) (*anim.Clip, error) {
	h := &b.Humanoid
	upper := h.Joint(anim.LeftUpperArm.On(side))
	lower := h.Joint(anim.LeftLowerArm.On(side))
	hand := h.Joint(anim.LeftHand.On(side))
	ahead := exact.Heading([...]float64{20 * degree, -20 * degree}[side])
	length := b.Limb(anim.LeftUpperArm.On(side))
	name := "procedural " + side.String() + " point"
	return gesture(b, name, idle, proceduralRaise, func(p *anim.Pose, progress float64) {
		eased := exact.Smoothstep(progress)
		shoulder, line := b.Arm(p, side)
		// The elbow gives on the way up, as a real one does, and then nearly straightens.
		reach := exact.Lerp(line.Len(), 0.985*length, eased) - exact.Mul(0.5*length, eased*(1-eased))
		back := exact.Q(p.Orientation(upper)).Inverse().Rotate(exact.Vec{Z: -1})
		wrist := p.Local(hand)
		p.Solve(&anim.Goal{
			Kind:   anim.Reach,
			Joint:  upper,
			Middle: lower,
			Tip:    hand,
			Weight: 1,
			Axis:   back.Vec3(),
			Target: shoulder.Add(line.Unit().Scale(reach)).Vec3(),
		})
		p.Solve(&anim.Goal{
			Kind:   anim.Aim,
			Joint:  upper,
			Tip:    hand,
			Weight: float32(eased),
			Target: shoulder.Add(ahead).Vec3(),
		})
		wrist.Rotation = exact.Q(wrist.Rotation).Slerp(exact.Q(b.Skeleton.Rest(hand).Rotation), eased).Quat32()
		p.SetLocal(hand, wrist)
	})
}

// forearmAccent makes an additive clip in which the forearms lift and drop, the
// right more than the left.
func forearmAccent(b *measure.Body, idle *anim.Clip) (*anim.Clip, error) {
	c, err := gesture(b, "procedural beat", idle, 480*time.Millisecond, func(p *anim.Pose, progress float64) {
		lift := exact.Smoothstep(progress/0.3) - exact.Smoothstep((progress-0.3)/0.7)
		for side, amount := range [...]float64{anim.Left: 9 * degree, anim.Right: 16 * degree} {
			if side := anim.Side(side); b.Humanoid.HasArm(side) {
				elbow := b.Humanoid.Joint(anim.LeftLowerArm.On(side))
				shoulder, _ := b.Arm(p, side)
				hinge := exact.V(p.Position(elbow)).Sub(shoulder).Cross(exact.Forward)
				p.Solve(&anim.Goal{
					Kind:   anim.Turn,
					Joint:  elbow,
					Axis:   hinge.Vec3(),
					Angle:  float32(amount * lift),
					Weight: 1,
				})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	first := anim.NewPose(b.Skeleton)
	first.Sample(c, 0)
	return c.Difference(first)
}
