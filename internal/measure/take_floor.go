package measure

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// floor returns the height that the feet stand at, given those of the toes over time.
// Running has both feet in the air for up to half of the time, so it is well down
// among the lower toe's heights.
func floor(toes [2][]float64) float64 {
	if len(toes[0]) == 0 {
		return 0
	}
	lower := make([]float64, len(toes[0]))
	for i := range lower {
		lower[i] = min(toes[0][i], toes[1][i])
	}
	slices.Sort(lower)
	return lower[len(lower)/5]
}

// sunkenFoot returns the foot that stands lower than the other throughout a take, and by
// how much, or 0. A captured skeleton's legs are often a centimetre or two out. A greater
// difference is a foot that is held up.
func (b *Body) sunkenFoot(toes [2][]float64) (side anim.Side, by float64) {
	const least, most = 0.5, 3 // Centimetres.
	if !b.Humanoid.HasLegs() {
		return side, 0
	}
	// In a run, a foot is down for a quarter of the time.
	standing := func(side anim.Side) float64 { return slices.Sorted(slices.Values(toes[side]))[len(toes[side])/8] }

	by = standing(anim.Right) - standing(anim.Left)
	if by < 0 {
		side = anim.Right
		by = -by
	}
	if by < least*b.Centimetre() || by > most*b.Centimetre() {
		return side, 0
	}
	return side, by
}

// raiseFoot returns a clip in which a leg bends to hold its foot higher.
func (b *Body) raiseFoot(c *anim.Clip, side anim.Side, by float64) (*anim.Clip, error) {
	reach := anim.Goal{
		Kind:   anim.Reach,
		Joint:  b.Humanoid.Joint(anim.LeftUpperLeg.On(side)),
		Middle: b.Humanoid.Joint(anim.LeftLowerLeg.On(side)),
		Tip:    b.Humanoid.Joint(anim.LeftFoot.On(side)),
		End:    anim.NoJoint,
		Weight: 1,
	}
	reach.Axis = exact.Q(b.rest.Orientation(reach.Joint)).Inverse().Rotate(exact.Forward).Vec3()

	a := c.Animation()
	times := b.keyTimes(&a, reach.Tip)
	for _, j := range []anim.Joint{reach.Joint, reach.Middle, reach.Tip} {
		b.rekey(&a, c, j, times, func(_ time.Duration, p *anim.Pose) {
			reach.Target = position(p, reach.Tip).Add(exact.Vec{Y: by}).Vec3()
			p.Solve(&reach)
		})
	}
	return anim.Bake(b.Skeleton, a)
}
