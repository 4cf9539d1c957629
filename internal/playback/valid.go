package playback

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Valid reports whether a playback that came from outside can be run with some
// cues from now on: whether its cursor and windows are theirs, it keeps to a
// speed, and it has no endless backlog of events.
//
// One that was saved before its clip had markers is made ready to cross them.
func (p *Playback) Valid(now time.Duration, cues *Cues, fastest float64) bool {
	if !p.validClock(now, fastest) {
		return false
	}
	if p.quiet && cues != nil {
		p.settle(now)
		p.quiet = false
		p.cursor = cues.search(p.reverse, p.base, false)
	}
	return p.fits(cues) && p.caughtUp(now, fastest)
}

// fits reports whether the cursor and the windows are those of some cues.
func (p *Playback) fits(cues *Cues) bool {
	var windows uint64
	if cues != nil {
		windows = 1<<len(cues.windows) - 1
	}

	validCursor := p.cursor >= 0 && int(p.cursor) <= len(cues.list(p.reverse))
	return validCursor && (p.open|p.closing)&^windows == 0
}

func (p *Playback) validClock(now time.Duration, fastest float64) bool {
	if math.Abs(p.speed) > fastest || p.against(p.speed) {
		return false
	}

	validRange := 0 <= p.from && p.from <= p.to && p.to <= exact.MaxDuration
	return validRange && 0 <= p.anchor && p.anchor <= now
}

// caughtUp reports whether the clock is no more than a pass outside the range, but
// for rounding. That matters only where each wrap is an event.
func (p *Playback) caughtUp(now time.Duration, fastest float64) bool {
	if !p.live || p.quiet || p.wraps == 0 || p.from == p.to {
		return true
	}

	const slack = float64(time.Microsecond)
	position := p.base + exact.Mul(p.rate(), float64(now-p.anchor))
	outside := math.Abs(position - exact.Clamp(position, float64(p.from), float64(p.to)))
	return outside <= float64(p.to-p.from)+fastest+slack
}
