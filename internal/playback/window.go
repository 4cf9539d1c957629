package playback

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Window is a marker's window in a clip that is playing. Its fields are a layers.Window's.
type Window struct {
	Open     bool
	Weight   float32
	Progress float32
	Port     string
	Clip     string
}

// Through returns how far a playback has come through an open window, from 0 to 1.
func (p *Playback) Through(now time.Duration, m *anim.Marker) float32 {
	from := float64(max(m.Time, p.from))
	to := float64(min(m.Time+m.Duration, p.to))
	if to <= from {
		return 1
	}

	fraction := exact.Clamp(exact.Unlerp(from, to, float64(p.At(now).Time)), 0, 1)
	if p.reverse {
		return float32(1 - fraction)
	}
	return float32(fraction)
}

// Reverse reports whether the playback runs back from the end, or did before it stood still.
func (p *Playback) Reverse() bool { return p.reverse }
