package measure

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Extract takes a clip's root motion out of its pose. A clip with none comes
// back as it is, with a nil path.
//
// The motion is that of the lowest joint above the hips that travels or turns.
// The hips' own motion counts only if the feet go with them and they end at the
// height they began, since sitting down or falling over leaves the root behind.
// On a rig with no roles, only a clip that ends somewhere else has any.
func (b *Body) Extract(c *anim.Clip) (*anim.Clip, *Path, error) {
	if c.Duration() == 0 || c.Additive() {
		return c, nil, nil
	}
	a := c.Animation()
	carrier, path := b.findCarrier(c, &a)
	if path == nil {
		return c, nil, nil
	}
	// The top moving joint takes the correction, since all below follow it.
	for j := carrier; j != anim.NoJoint; j = b.Skeleton.Parent(j) {
		if len(keyTimes(&a, j, b.Skeleton, false)) > 2 {
			carrier = j
		}
	}
	times := keyTimes(&a, carrier, b.Skeleton, true)
	times = append(times, path.times...)
	slices.Sort(times)
	times = slices.Compact(times)
	moves := anim.Channel{Joint: carrier, Property: anim.Translation, Times: times}
	turns := anim.Channel{Joint: carrier, Property: anim.Rotation, Times: times}
	p := anim.NewPose(b.Skeleton)
	for _, t := range times {
		p.Sample(c, t)
		root := path.At(t)
		at := position(p, carrier)
		p.Solve(&anim.Goal{Kind: anim.Shift, Joint: carrier, Axis: root.Local(at).Sub(at).Vec3(), Weight: 1})
		p.Solve(&anim.Goal{
			Kind:   anim.Turn,
			Joint:  carrier,
			Axis:   exact.Up.Vec3(),
			Angle:  float32(-root.Yaw),
			Weight: 1,
		})
		local := p.Local(carrier)
		moves.Values = append(moves.Values, local.Translation[:]...)
		turns.Values = append(append(turns.Values, local.Rotation.V[:]...), local.Rotation.W)
	}
	a.Channels = append(slices.DeleteFunc(a.Channels, func(ch anim.Channel) bool {
		return ch.Joint == carrier && ch.Property <= anim.Rotation
	}), moves, turns)
	inPlace, err := anim.Bake(b.Skeleton, a)
	return inPlace, path, err
}

// keyTimes returns the times at which a joint's translation or rotation, and
// with ancestors theirs too, has a key. One that moves has more than two,
// since the clip's ends are added to its own.
func keyTimes(a *anim.Animation, j anim.Joint, s *anim.Skeleton, ancestors bool) []time.Duration {
	times := []time.Duration{0, a.Duration}
	for _, ch := range a.Channels {
		if ch.Property <= anim.Rotation && len(ch.Times) > 1 && (ch.Joint == j || ancestors && s.Contains(ch.Joint, j)) {
			times = append(times, ch.Times...)
		}
	}
	return times
}

func (b *Body) findCarrier(c *anim.Clip, a *anim.Animation) (anim.Joint, *Path) {
	humanoid := b.Humanoid.Has(anim.Hips)
	cm := b.Centimetre()
	if above := b.Skeleton.Parent(b.Pelvis); above != anim.NoJoint {
		path := b.follow(c, a, above)
		moves := slices.ContainsFunc(path.places, func(p exact.Place) bool {
			return p.Position.Len() > cm || math.Abs(p.Yaw) > exact.Radians(1)
		})
		if humanoid && moves || path.At(c.Duration()).Position.Len() > 20*cm {
			return above, path
		}
	}
	path := b.follow(c, a, b.Pelvis)
	first := anim.NewPose(b.Skeleton)
	last := anim.NewPose(b.Skeleton)
	first.Sample(c, 0)
	last.Sample(c, c.Duration())
	shift := func(j anim.Joint) exact.Vec { return position(last, j).Sub(position(first, j)) }
	travel := shift(b.Pelvis).Level()
	yaw := path.At(c.Duration()).Yaw
	travels := travel.Len() > 20*cm
	turns := humanoid && math.Abs(exact.Wrap(yaw)) > exact.Radians(20) // A whole spin stays in the pose.
	if b.HasToes() {
		along := func(toe anim.Joint) float64 { return shift(toe).Dot(travel) / travel.Dot(travel) }
		travels = travels && along(b.Toes[0])+along(b.Toes[1]) > 1
		for _, toe := range b.Toes {
			turned := exact.Q(last.Orientation(toe)).Mul(exact.Q(first.Orientation(toe)).Inverse()).Yaw()
			turns = turns && math.Abs(exact.Wrap(turned-yaw)) < math.Abs(yaw)/2
		}
	}
	if !travels && !turns || math.Abs(shift(b.Pelvis).Y) > b.RestPosition(b.Pelvis).Y/5 && b.HasToes() {
		return anim.NoJoint, nil
	}
	return b.Pelvis, b.calm(c, path, travel, turns)
}

// follow returns the path that would hold a joint's level position and yaw at
// their first values.
func (b *Body) follow(c *anim.Clip, a *anim.Animation, j anim.Joint) *Path {
	path := &Path{times: keyTimes(a, j, b.Skeleton, true)}
	slices.Sort(path.times)
	path.times = slices.Compact(path.times)
	p := anim.NewPose(b.Skeleton)
	p.Sample(c, 0)
	start := position(p, j).Level()
	undo := exact.Q(p.Orientation(j)).Inverse()
	yaw := 0.0
	for _, t := range path.times {
		p.Sample(c, t)
		// Upside down, as in a roll, a joint has no heading to speak of.
		if turn := exact.Q(p.Orientation(j)).Mul(undo); turn.Rotate(exact.Up).Y > 0 {
			yaw += exact.Wrap(turn.Yaw() - yaw)
		}
		path.places = append(path.places, exact.Place{
			Position: position(p, j).Level().Sub(start.Turned(yaw)),
			Yaw:      yaw,
		})
	}
	return path
}

// calm leaves in the pose the sway of hips that carry root motion. Unless the
// clip turns, the path is straight, and for one that never pauses, steady.
func (b *Body) calm(c *anim.Clip, path *Path, travel exact.Vec, turns bool) *Path {
	if turns {
		return path
	}
	p := anim.NewPose(b.Skeleton)
	p.Sample(c, 0)
	start := position(p, b.Pelvis)
	steady := true
	before := 0.0
	for i, t := range path.times {
		p.Sample(c, t)
		done := position(p, b.Pelvis).Sub(start).Dot(travel) / travel.Dot(travel)
		path.places[i] = exact.Place{Position: travel.Scale(done)}
		if i > 0 {
			pace := (done - before) * float64(c.Duration()) / float64(t-path.times[i-1])
			steady = steady && pace > 0.5 && pace < 1.5
		}
		before = done
	}
	if steady {
		return &Path{times: []time.Duration{0, c.Duration()}, places: []exact.Place{{}, {Position: travel}}}
	}
	return path
}
