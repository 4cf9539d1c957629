package retarget

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// floorOf returns the height, in upright space, of the floor that a clip stands on.
//
// That is the figure's, except on a rig whose feet rest far from its file's ground, as when its
// hips rest at the origin. Its clips may stand where it rests, or on that ground, and
// only their lowest point shows which.
func (v *solver) floorOf(c *anim.Clip, used []*anim.Channel, times []time.Duration) float64 {
	const (
		mostOfTheWay = 0.75
		usualToes    = 0.025 // The height of the toes' joint, in leg lengths.
	)

	f := v.from
	ground := f.rest.of(anim.NoJoint).at.Y
	placesHips := slices.ContainsFunc(used, func(ch *anim.Channel) bool {
		return ch.Property == anim.Translation && f.Skeleton.Contains(ch.Joint, f.joint(anim.Hips))
	})
	if ground == 0 || !placesHips {
		return f.floor
	}

	lowest := math.Inf(1)
	Sweep(f.Skeleton, c, times, func(p *anim.Pose) {
		v.readSource(p)
		for _, r := range required {
			lowest = min(lowest, v.source.at(r).Y)
		}
	})
	if lowest/ground < mostOfTheWay {
		return f.floor
	}

	// The neutral pose stands at a guessed height, which the toes can improve on.
	if f.Humanoid.Has(anim.LeftToes, anim.RightToes) {
		return ground - f.middle(f.neutral, anim.LeftToes).Y + exact.Mul(usualToes, f.leg)
	}
	return ground
}
