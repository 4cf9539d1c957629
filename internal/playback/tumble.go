package playback

import (
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Tumble is the span of a clip in which the body goes right round, as in a roll or a spin. A
// crossfade out of it would pass half a turn from the other motion, where joints flip from one short
// way round to the other. The zero value is that of a clip which has none.
type Tumble struct{ from, to time.Duration }

// MeasureTumble finds whether a clip turns the pelvis nearly half a turn from its first frame, and
// if so, when that is more than a quarter.
func MeasureTumble(clip *anim.Clip, skeleton *anim.Skeleton, pelvis anim.Joint) (t Tumble) {
	const (
		samples       = 40
		nearlyHalfway = 150 * math.Pi / 180
	)
	if clip.Additive() {
		return t
	}
	pose := anim.NewPose(skeleton)
	pose.Sample(clip, 0)
	first := exact.Q(pose.Orientation(pelvis))

	furthest := 0.0
	step := clip.Duration() / samples
	for i := range time.Duration(samples) + 1 {
		pose.Sample(clip, i*step)
		angle := first.Angle(exact.Q(pose.Orientation(pelvis)))
		furthest = max(furthest, angle)
		if angle > math.Pi/2 {
			if !t.Exists() {
				t.from = (i - 1) * step
			}
			t.to = (i + 1) * step
		}
	}

	if furthest < nearlyHalfway {
		return Tumble{}
	}
	return t
}

// Exists reports whether the clip has one.
func (t Tumble) Exists() bool { return t.to > 0 }

// Meets reports whether a playback of the clip that shows would be tumbling during a fade from now.
func (t Tumble) Meets(p *Playback, now, fade time.Duration) bool {
	if !t.Exists() || fade <= 0 || p.Weight.At(now) == 0 {
		return false
	}
	start := p.At(now).Time
	end := start + exact.Scale(fade, p.rate())
	return max(start, end) > t.from && min(start, end) < t.to
}
