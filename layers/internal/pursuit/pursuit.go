// Package pursuit follows a target that the host moves: exactly while it glides, and with an ease
// where it leaps.
package pursuit

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// longestPause is the most time between two positions of a target that is moving.
const longestPause = 110 * time.Millisecond

// Glides reports whether a target that has gone a distance since it was last given is moving at no
// more than a speed. After a pause it is a new target, however near.
func Glides(distance float64, since time.Duration, speed float64) bool {
	return distance == 0 || since <= longestPause && distance <= speed*exact.Seconds(since)
}

// Lag is how far behind a target its follower is, in up to four numbers. It eases to nothing, and
// another leap on the way changes neither where the follower is nor its velocity.
type Lag struct {
	began, length time.Duration
	from, rate    [4]float32 // The rate is for the whole length.
}

// At returns the lag at a time.
func (l *Lag) At(now time.Duration) (lag [4]float64) {
	if l.Over(now) {
		return lag
	}
	u := float64(now-l.began) / float64(l.length)
	for i := range lag {
		lag[i] = exact.Mul(float64(l.from[i]), 1-exact.Smoothstep(u)) + exact.Mul(float64(l.rate[i]), u*(1-u)*(1-u))
	}
	return lag
}

// Over reports whether the follower has caught up.
func (l *Lag) Over(now time.Duration) bool { return l.length <= 0 || now-l.began >= l.length }

// Leap adds the way from a new target back to the old, and starts the ease again.
func (l *Lag) Leap(now time.Duration, back [4]float64, length time.Duration) {
	const moment = 100 * time.Microsecond
	present := l.At(now)
	next := l.At(now + moment)

	*l = Lag{began: now, length: length}
	for i := range present {
		l.from[i] = float32(present[i] + back[i])
		l.rate[i] = float32((next[i] - present[i]) * (float64(length) / float64(moment)))
	}
}

// FadeTo takes a weight to a target, unless it is on its way there. One that is sent somewhere new in
// every tick would never get going if it eased in, so a fade that is cut short goes on in a line.
func FadeTo(f *playback.Fade, now time.Duration, target float64, length time.Duration) {
	if float32(target) == float32(f.Target()) {
		return
	}
	ease := anim.EaseSmoothstep
	if now < f.End() {
		ease = anim.EaseLinear
	}
	f.To(now, target, length, ease)
}
