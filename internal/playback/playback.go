// Package playback is one run of a clip: its clock, loops, fade and markers.
// The layers and the controller both play clips with it.
//
// A playback is plain data. Its position and weight are computed from their
// last change, never summed per tick, so they do not depend on the tick rate.
// Its holder asks [Playback.Due] when something next happens and, once that
// time has come, takes the event with [Playback.Next]. Events due by some time
// must be taken before the playback is changed at that time.
package playback

import (
	"math"
	"math/bits"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Never is the due time of something that will not happen.
const Never = time.Duration(math.MaxInt64)

// Options says how to play.
type Options struct {
	From, To time.Duration // The range that passes stay inside.
	Repeat   int           // Passes; 0 is endless.
	Speed    float64       // Negative runs back from the end.
	// Quiet drops Loop events where there are no cues, so that any number of
	// wraps costs nothing.
	Quiet bool
}

// Playback is one run of a clip. The zero value is not live and has no weight.
type Playback struct {
	Weight Fade

	anchor   time.Duration // When the clock last changed.
	base     float64       // The position then, in nanoseconds, less a range for each wrap since.
	speed    float64
	from, to time.Duration
	lap      int64  // Wraps forwards, less wraps backwards.
	open     uint64 // Windows that are open.
	closing  uint64 // Those of them that have been left and must be reported.
	wraps    int32  // Wraps still to make; negative is endless.
	cursor   int32  // The next cue in the direction of travel.

	live, completed, paused, reverse, quiet bool

	_ [3]byte // Padding, spelled out so that saved bytes hold zeros there.
}

// Start returns a live playback at the start of its range, with no weight.
func Start(now time.Duration, o Options, cues *Cues) Playback {
	p := Playback{
		anchor:  now,
		speed:   o.Speed,
		from:    o.From,
		to:      o.To,
		wraps:   int32(min(o.Repeat, math.MaxInt32) - 1),
		live:    true,
		reverse: o.Speed < 0,
		quiet:   o.Quiet && cues == nil,
	}
	start, _ := p.ends()
	p.StartAt(start, cues)
	return p
}

// StartAt moves a playback that has just started to a position in its range.
// Markers there fire, and the partial pass counts as one.
func (p *Playback) StartAt(position time.Duration, cues *Cues) {
	p.base = float64(min(max(position, p.from), p.to))
	p.cursor = cues.search(p.reverse, p.base, true)
}

// ends returns the range in the direction of travel.
func (p *Playback) ends() (start, end time.Duration) {
	if p.reverse {
		return p.to, p.from
	}
	return p.from, p.to
}

// rate returns the speed that the clock is really running at.
func (p *Playback) rate() float64 {
	if p.paused || p.completed {
		return 0
	}
	return p.speed
}

// Live reports whether the playback has neither completed nor been stopped.
func (p *Playback) Live() bool { return p.live }

// Completed reports whether its last pass has ended, so that it holds its last pose.
func (p *Playback) Completed() bool { return p.completed }

// Gone reports whether it is not live, has faded out and has nothing to report.
func (p *Playback) Gone(now time.Duration) bool {
	return !p.live && p.closing == 0 && p.Weight.Out(now)
}

// Repeats reports whether the playback has another pass to make.
func (p *Playback) Repeats() bool { return p.wraps != 0 }

// Paused reports whether [Playback.SetPaused] has stopped the clock.
func (p *Playback) Paused() bool { return p.paused }

// Speed returns the speed, which a pause does not change.
func (p *Playback) Speed() float64 { return p.speed }

// Range returns the range that passes stay inside.
func (p *Playback) Range() (from, to time.Duration) { return p.from, p.to }

// mostLaps is the greatest count that a float64 holds exactly.
const mostLaps = 1 << 53

// locate returns the position at a time, and the signed number of wraps that
// lie before it and have not been taken as events.
func (p *Playback) locate(now time.Duration) (position float64, laps int64) {
	from := float64(p.from)
	to := float64(p.to)
	position = p.base + exact.Mul(p.rate(), float64(now-p.anchor))

	past := position - to
	if p.reverse {
		past = from - position
	}
	if past >= 0 && to > from && p.wraps != 0 && p.rate() != 0 {
		n := min(math.Floor(past/(to-from))+1, mostLaps)
		if p.wraps > 0 {
			n = min(n, float64(p.wraps))
		}
		if p.reverse {
			n = -n
		}
		position -= exact.Mul(n, to-from)
		laps = int64(n)
	}
	return exact.Clamp(position, from, to), laps
}

// Position is a place in a run of passes.
type Position struct {
	Lap  int64         // Wraps forwards, less wraps backwards.
	Time time.Duration // In the clip.
}

// At returns the position at a time no earlier than the last change.
func (p *Playback) At(now time.Duration) Position {
	position, laps := p.locate(now)
	return Position{Lap: p.lap + laps, Time: time.Duration(position + 0.5)}
}

// Phase returns the fraction of the range that lies before the position.
func (p *Playback) Phase(now time.Duration) float64 {
	if p.to == p.from {
		return 0
	}
	position, _ := p.locate(now)
	return (position - float64(p.from)) / float64(p.to-p.from)
}

// reaches returns when the clock gets to a position ahead of it, rounded up.
func (p *Playback) reaches(position float64) time.Duration {
	ahead := position - p.base
	if p.reverse {
		ahead = -ahead
	}
	if ahead <= 0 {
		return p.anchor
	}

	// A clock that stands still waits for ever, since the division gives infinity.
	if wait := math.Ceil(ahead / math.Abs(p.rate())); wait < float64(exact.MaxDuration) {
		return p.anchor + time.Duration(wait)
	}
	return Never
}

// upcoming returns the next cue of this pass, passing over the ends of windows
// that are not open and the starts of those that are.
func (p *Playback) upcoming(cues *Cues) (index int32, q *cue) {
	list := cues.list(p.reverse)
	for i := p.cursor; int(i) < len(list); i++ {
		q := &list[i]
		if q.at < p.from || q.at > p.to {
			break
		}

		open := p.open&q.window != 0
		if q.event.Kind == Marker || (q.event.Kind == Close) == open {
			return i, q
		}
	}
	return 0, nil
}

// Due returns when the next event happens, or [Never].
func (p *Playback) Due(cues *Cues) time.Duration {
	switch {
	case p.closing != 0:
		return p.anchor
	case !p.live:
		return Never
	}
	if _, q := p.upcoming(cues); q != nil {
		return p.reaches(float64(q.at))
	}

	start, end := p.ends()
	switch {
	case p.wraps < 0 && (p.quiet || start == end):
		return Never
	case p.rate() == 0 && start != end:
		return Never // A clock that stands at the end has not passed it.
	case p.quiet:
		// Wraps are not events, so the next is the end of the last pass.
		return p.reaches(float64(end) + exact.Mul(float64(p.wraps), float64(end-start)))
	}
	return p.reaches(float64(end))
}

// Next takes the event that is due. It must be called only once [Playback.Due] has come.
func (p *Playback) Next(cues *Cues) Event {
	if p.closing != 0 {
		return p.closeFirst(cues, p.closing)
	}
	if i, q := p.upcoming(cues); q != nil {
		p.cursor = i + 1
		p.open ^= q.window
		return q.event
	}

	// The pass is over, and no window stays open across its end.
	if p.open != 0 {
		return p.closeFirst(cues, p.open)
	}

	start, end := p.ends()
	if p.wraps == 0 || p.quiet || start == end {
		p.anchor = p.Due(cues)
		p.count(p.direction() * int64(p.wraps))
		p.base = float64(end)
		p.live = false
		p.completed = true
		return Event{Kind: Complete}
	}

	p.base -= float64(end - start)
	p.count(p.direction())
	p.cursor = cues.search(p.reverse, float64(start), true)
	return Event{Kind: Loop}
}

func (p *Playback) direction() int64 {
	if p.reverse {
		return -1
	}
	return 1
}

// count notes wraps that have been made, negative if backwards.
func (p *Playback) count(laps int64) {
	p.lap += laps
	if p.wraps > 0 {
		p.wraps -= int32(max(laps, -laps))
	}
}

// closeFirst closes the first of some windows.
func (p *Playback) closeFirst(cues *Cues, among uint64) Event {
	i := bits.TrailingZeros64(among)
	p.open &^= 1 << i
	p.closing &^= 1 << i
	return Event{Kind: Close, Marker: cues.windows[i].marker}
}

// WindowOpen reports whether the window of the marker at this index is open.
func (p *Playback) WindowOpen(cues *Cues, marker int) bool {
	for open := p.open &^ p.closing; open != 0; open &= open - 1 {
		if cues.windows[bits.TrailingZeros64(open)].marker == marker {
			return true
		}
	}
	return false
}

// settle makes now the clock's last change.
func (p *Playback) settle(now time.Duration) {
	if p.live && !p.quiet {
		// Wraps are events here, so one that is due stays to be taken.
		p.base += exact.Mul(p.rate(), float64(now-p.anchor))
	} else {
		var laps int64
		p.base, laps = p.locate(now)
		p.count(laps)
	}
	p.anchor = now
}

// SetSpeed changes the speed from now on. Turning round does not cross the
// markers at the present position again, but does cross a window's edge there.
func (p *Playback) SetSpeed(now time.Duration, speed float64, cues *Cues) {
	if speed == p.speed {
		return
	}
	p.settle(now)
	p.speed = speed

	if p.against(speed) {
		p.reverse = speed < 0
		p.base = exact.Clamp(p.base, float64(p.from), float64(p.to))
		p.cursor = cues.turn(p.reverse, p.base)
	}
}

// against reports whether a speed is opposite to the direction of travel.
func (p *Playback) against(speed float64) bool { return speed != 0 && (speed < 0) != p.reverse }

// SetPaused stops or restarts the clock. The weight fades on regardless.
func (p *Playback) SetPaused(now time.Duration, paused bool) {
	if paused != p.paused {
		p.settle(now)
		p.paused = paused
	}
}

// Seek jumps to a position, limited to the range. Windows that it leaves close.
// With emit, the markers that a jump in the direction of travel passes are due
// at once, as are those at the new position.
func (p *Playback) Seek(now, position time.Duration, emit bool, cues *Cues) {
	p.settle(now)
	target := float64(min(max(position, p.from), p.to))
	moves := target != p.base
	ahead := moves && (target < p.base) == p.reverse

	// Otherwise the cursor stays behind, and so the cues that were passed come due.
	if !emit || !ahead {
		p.cursor = cues.search(p.reverse, target, emit && moves)
		p.closing |= p.open & cues.outside(target)
	}
	p.base = target
}

// Stop ends the playback's events and fades it out from its present weight. Its
// clock runs on. Open windows are due to close.
func (p *Playback) Stop(now, fadeOut time.Duration, ease anim.Ease) {
	p.settle(now)
	p.live = false
	p.closing = p.open
	p.Weight.To(now, 0, fadeOut, ease)
}
