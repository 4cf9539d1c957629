package layers

import (
	"bytes"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/plain"
)

// bakeGesture bakes a clip that shape makes from an idle clip's first frame.
func bakeGesture(
	b *measure.Body, name string, idle *anim.Clip, length time.Duration,
	shape func(p *anim.Pose, progress float64),
) (*anim.Clip, error) {
	const keys = 25
	s := b.Skeleton
	a := anim.Animation{Name: name, Duration: length, Channels: make([]anim.Channel, 0, 3*s.Len())}
	for j := range anim.Joint(s.Len()) {
		for _, property := range []anim.Property{anim.Translation, anim.Rotation, anim.Scale} {
			a.Channels = append(a.Channels, anim.Channel{Joint: j, Property: property})
		}
	}

	p := anim.NewPose(s)
	times := make([]time.Duration, keys)
	for k := range times {
		times[k] = length * time.Duration(k) / (keys - 1)
		p.Sample(idle, 0)
		shape(p, float64(k)/(keys-1))
		for j := range anim.Joint(s.Len()) {
			local := p.Local(j)
			rotation := local.Rotation.V.Vec4(local.Rotation.W)
			addKey(&a.Channels[3*j], times[:k+1], local.Translation[:])
			addKey(&a.Channels[3*j+1], times[:k+1], rotation[:])
			addKey(&a.Channels[3*j+2], times[:k+1], local.Scale[:])
		}
	}
	return anim.Bake(s, a)
}

// addKey gives a channel its value at the last of some times. Most of a gesture's channels never
// move, and keep one key, which bakes to the same bits sooner (BenchmarkLoadCompiled).
func addKey(c *anim.Channel, times []time.Duration, value []float32) {
	if bytes.Equal(plain.Slice(c.Values), plain.Slice(value)) {
		return
	}

	for range len(times) - 1 - len(c.Times) {
		c.Values = append(c.Values, c.Values[:len(value)]...)
	}
	c.Values = append(c.Values, value...)
	c.Times = times
}

// proceduralRaise is how long the procedural arm takes to rise.
const proceduralRaise = 450 * time.Millisecond

// raiseArm makes a clip that lifts an arm to point ahead and a little outwards.
func raiseArm(b *measure.Body, name string, idle *anim.Clip, side anim.Side) (*anim.Clip, error) {
	h := &b.Humanoid
	upper := h.Joint(anim.LeftUpperArm.On(side))
	lower := h.Joint(anim.LeftLowerArm.On(side))
	hand := h.Joint(anim.LeftHand.On(side))

	outwards := 20 * degree
	if side == anim.Right {
		outwards = -outwards
	}
	ahead := exact.Heading(outwards)

	length := b.Limb(anim.LeftUpperArm.On(side))
	return bakeGesture(b, name, idle, proceduralRaise, func(p *anim.Pose, progress float64) {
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

		// The wrist straightens as the arm rises.
		rest := exact.Q(b.Skeleton.Rest(hand).Rotation)
		wrist.Rotation = exact.Q(wrist.Rotation).Slerp(rest, eased).Quat32()
		p.SetLocal(hand, wrist)
	})
}

// forearmAccent makes an additive clip in which the forearms lift and drop, the
// right more than the left.
func forearmAccent(b *measure.Body, idle *anim.Clip) (*anim.Clip, error) {
	const (
		length     = 480 * time.Millisecond
		rise, fall = 0.3, 0.7 // Fractions of the length.
	)
	c, err := bakeGesture(b, "procedural beat", idle, length, func(p *anim.Pose, progress float64) {
		lift := exact.Smoothstep(progress/rise) - exact.Smoothstep((progress-rise)/fall)
		bendElbow(b, p, anim.Left, 9*degree*lift)
		bendElbow(b, p, anim.Right, 16*degree*lift)
	})
	if err != nil {
		return nil, err
	}

	first := anim.NewPose(b.Skeleton)
	first.Sample(c, 0)
	return c.Difference(first)
}

// bendElbow swings a forearm forwards by an angle, if the rig has that arm.
func bendElbow(b *measure.Body, p *anim.Pose, side anim.Side, angle float64) {
	if !b.Humanoid.HasArm(side) {
		return
	}

	elbow := b.Humanoid.Joint(anim.LeftLowerArm.On(side))
	shoulder, _ := b.Arm(p, side)
	hinge := exact.V(p.Position(elbow)).Sub(shoulder).Cross(exact.Forward)
	p.Solve(&anim.Goal{Kind: anim.Turn, Joint: elbow, Axis: hinge.Vec3(), Angle: float32(angle), Weight: 1})
}
