package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback/warping"
)

// A flight and a motion warp cannot both have the root's height. Locomotion goes first in a
// step, before it is known whether anything will warp, so the warp undoes that step's rise.

// riseBetween returns how far any flight raises the root between two times of the present interval.
func (l *locomotion) riseBetween(from, to time.Duration) float64 {
	if !l.aloft() || from >= l.interval.to {
		return 0
	}
	return exact.Mul(l.intent.flight.rise, float64(to-from)/float64(l.interval.length()))
}

// yieldFlight holds the flight still through a step in which a warp has had the height. If the
// warp has arrived, the flight is to land there. If it goes no further, the root falls from rest.
func (l *locomotion) yieldFlight(s *Step, warp *warping.Outcome) {
	f := &l.intent.flight
	warped := warp.Move.Position.Y + l.riseBetween(s.From, s.Now)
	f.height += warped - l.riseBetween(s.From, l.interval.to)
	f.rise = 0
	f.touching = false
	f.held = !warp.Ended
	if f.driven || !f.timed {
		f.climb = 0
	}

	if warp.Arrived {
		f.floor = l.body.root.Position.Y
		f.height = 0
	}
}
