package measure

import (
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// MeanPose returns a clip of no length that holds the mean of a span's poses. Its lowest
// toe is as low as toes go in the span, since the mean of bent legs is a straighter one.
func (b *Body) MeanPose(inPlace *anim.Clip, from, to time.Duration) (*anim.Clip, error) {
	const looks = 64
	keyed := inPlace.Animation().Channels
	sums := make([][]float32, len(keyed))
	ground := math.Inf(1)
	pose := anim.NewPose(b.Skeleton)
	for look := range looks {
		pose.Sample(inPlace, exact.LerpTime(from, to, float64(look)/looks))
		for i := range keyed {
			sums[i] = addKey(sums[i], KeyOf(pose, &keyed[i]), keyed[i].Property)
		}
		ground = min(ground, b.lowestToe(pose))
	}

	var a anim.Animation
	for i, ch := range keyed {
		for k := range sums[i] {
			sums[i][k] /= looks // Baking brings a rotation to unit length.
		}
		mean := anim.Channel{Joint: ch.Joint, Property: ch.Property, Times: []time.Duration{0}, Values: sums[i]}
		a.Channels = append(a.Channels, mean)
	}
	still, err := anim.Bake(b.Skeleton, a)
	if err != nil {
		return nil, err
	}

	pose.Sample(still, 0)
	return b.Rebase(still, exact.Place{Position: exact.Vec{Y: b.lowestToe(pose) - ground}})
}

// lowestToe returns the height of the lower toe, or 0 for a rig with none.
func (b *Body) lowestToe(p *anim.Pose) float64 {
	if !b.HasToes() {
		return 0
	}
	return min(position(p, b.Toes[0]).Y, position(p, b.Toes[1]).Y)
}

// addKey adds a key to a sum, which may be nil. A rotation is added with the sign that agrees.
func addKey(sum, key []float32, property anim.Property) []float32 {
	if sum == nil {
		return key
	}
	opposed := property == anim.Rotation && quatOf(sum).Dot(quatOf(key)) < 0
	for i, x := range key {
		if opposed {
			x = -x
		}
		sum[i] += x
	}
	return sum
}

// KeyOf returns the value that a pose has for a channel.
func KeyOf(p *anim.Pose, ch *anim.Channel) (key []float32) {
	local := p.Local(ch.Joint)
	switch ch.Property {
	case anim.Translation:
		return local.Translation[:]
	case anim.Rotation:
		return append(local.Rotation.V[:], local.Rotation.W)
	case anim.Scale:
		return local.Scale[:]
	}
	for morph := range p.Skeleton().Morphs(ch.Joint) {
		key = append(key, p.Morph(ch.Joint, morph))
	}
	return key
}
