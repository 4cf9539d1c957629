package playback

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Fade is a weight on its way to a target. The zero value stays at 0.
type Fade struct {
	start, end time.Duration
	from, to   float32
	ease       uint64 // An anim.Ease, widened so that saved bytes hold no padding.
}

// Steady returns a fade that stays at a weight.
func Steady(weight float64) Fade { return Fade{from: float32(weight), to: float32(weight)} }

// At returns the weight at a time.
func (f *Fade) At(now time.Duration) float64 {
	switch {
	case now >= f.end:
		return float64(f.to)
	case now <= f.start:
		return float64(f.from)
	}

	progress := float64(now-f.start) / float64(f.end-f.start)
	return exact.Lerp(float64(f.from), float64(f.to), anim.Ease(f.ease).At(progress))
}

// To starts a fade from the present weight.
func (f *Fade) To(now time.Duration, target float64, length time.Duration, ease anim.Ease) {
	f.After(now, 0, target, length, ease)
}

// After holds the present weight for a delay and then fades from it.
func (f *Fade) After(now, delay time.Duration, target float64, length time.Duration, ease anim.Ease) {
	*f = Fade{
		start: now + delay,
		end:   now + delay + length,
		from:  float32(f.At(now)),
		to:    float32(target),
		ease:  uint64(ease),
	}
}

// Postpone moves a fade later, which holds it still while that much time passes.
func (f *Fade) Postpone(by time.Duration) {
	f.start += by
	f.end += by
}

// Target returns the weight that the fade ends at.
func (f *Fade) Target() float64 { return float64(f.to) }

// End returns when the fade reaches its target.
func (f *Fade) End() time.Duration { return f.end }

// Out reports whether the weight has come to rest at 0.
func (f *Fade) Out(now time.Duration) bool { return f.to == 0 && now >= f.end }
