package measure

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Path is where a clip takes the root, from where it starts.
type Path struct {
	times  []time.Duration
	places []exact.Place
}

// At returns the place at a time, which is limited to the clip. A nil path
// stays put.
func (p *Path) At(t time.Duration) exact.Place {
	if p == nil {
		return exact.Place{}
	}
	i, _ := slices.BinarySearch(p.times, t)
	if i == 0 || i == len(p.times) {
		return p.places[max(i-1, 0)]
	}

	a := p.places[i-1]
	b := p.places[i]
	u := float64(t-p.times[i-1]) / float64(p.times[i]-p.times[i-1])
	return exact.Place{Position: a.Position.Lerp(b.Position, u), Yaw: exact.Lerp(a.Yaw, b.Yaw, u)}
}

// Between returns the move from time a to time b, after wrapping laps times
// around the range from start to end; backwards if laps is negative.
func (p *Path) Between(a, b time.Duration, laps int64, start, end time.Duration) exact.Place {
	if laps == 0 {
		return p.At(a).To(p.At(b))
	}

	// The move goes back to the start, round the whole laps, and on to b.
	first := p.At(start)
	lap := first.To(p.At(end))
	back := p.At(a).To(first)
	on := first.To(p.At(b))
	return back.Then(lap.Repeat(laps)).Then(on)
}
