package playback

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Valid reports whether a playback that came from outside can be run with some
// cues from now on: whether its cursor and windows are theirs, it keeps to a
// speed, and it has no endless backlog of events.
func (p *Playback) Valid(now time.Duration, cues *Cues, fastest float64) bool {
	var windows uint64
	if cues != nil {
		windows = 1<<len(cues.windows) - 1
	}
	if p.cursor < 0 || int(p.cursor) > len(cues.list(p.reverse)) || (p.open|p.closing)&^windows != 0 ||
		p.from < 0 || p.to < p.from || p.to > exact.MaxDuration || p.anchor < 0 || p.anchor > now ||
		math.Abs(p.speed) > fastest || p.speed != 0 && p.speed < 0 != p.reverse || p.quiet && cues != nil {
		return false
	}
	if !p.live || p.quiet || p.wraps == 0 || p.from == p.to {
		return true
	}
	// Wraps are events here, so the clock is inside the range, but for rounding.
	position := p.base + exact.Mul(p.rate(), float64(now-p.anchor))
	return math.Abs(position-exact.Clamp(position, float64(p.from), float64(p.to))) <= float64(p.to-p.from)+fastest+1e3
}

// Repeats reports whether the playback has another pass to make.
func (p *Playback) Repeats() bool { return p.wraps != 0 }
