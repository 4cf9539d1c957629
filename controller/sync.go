package controller

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

// sync moves a playback that has just started into step with a source. It does
// nothing if there is no source, or if either has no length.
func (c *Controller) sync(p *play, s *syncDef, source *play) {
	if source == nil {
		return
	}
	sourceFrom, sourceTo := source.Range()
	from, to := p.Range()
	if sourceFrom == sourceTo || from == to {
		return
	}

	// These are in nanoseconds, and into counts from the start of the range.
	length := float64(to - from)
	offset := exact.Mul(s.offset, length)
	into := exact.Mul(source.Phase(c.now), length)
	switch s.mode {
	case SyncTime:
		into = float64(source.At(c.now).Time - from)
		offset = exact.Mul(s.offset, float64(time.Second))
	case SyncMarker:
		if at, ok := c.betweenMarkers(p, source); ok {
			into = at
		}
	}
	into = math.Round(into + offset)

	if !s.clamp {
		into -= exact.Mul(math.Floor(into/length), length)
		if into == 0 && p.Speed() < 0 {
			into = length // The start of a pass in reverse is the range's end.
		}
	}
	start := from + time.Duration(exact.Clamp(into, 0, length))
	p.StartAt(start, c.lead(p).cues)

	if s.follow {
		p.follows = source.serial
		c.stale = true
	}
}

// gap is the stretch from one marker to the next, which may be in the next pass.
type gap struct {
	first, second string
	start, length time.Duration
}

func gapBetween(first, second *markerDef) gap {
	return gap{
		first:  first.Name,
		second: second.Name,
		start:  first.Time,
		length: second.Time - first.Time,
	}
}

// findGap returns the first gap in a playback's range that suits.
func (c *Controller) findGap(p *play, suits func(gap) bool) (gap, bool) {
	from, to := p.Range()
	markers := c.lead(p).markers
	var first, last *markerDef
	for i := range markers {
		m := &markers[i]
		if m.silent || m.Time < from || m.Time > to {
			continue
		}
		if last == nil {
			first = m
		} else if g := gapBetween(last, m); suits(g) {
			return g, true
		}
		last = m
	}
	if last == nil {
		return gap{}, false
	}

	// The last gap ends at the first marker of the next pass.
	g := gapBetween(last, first)
	g.length += to - from
	return g, suits(g)
}

// betweenMarkers returns how far into its range, in nanoseconds, a playback is
// when it lies between two markers as the source does between its own of those names.
func (c *Controller) betweenMarkers(p, source *play) (float64, bool) {
	sourceFrom, sourceTo := source.Range()
	cycle := sourceTo - sourceFrom
	at := source.At(c.now).Time
	past := func(g gap) time.Duration { return (at - g.start + cycle) % cycle }

	around, ok := c.findGap(source, func(g gap) bool { return past(g) < g.length })
	if !ok {
		return 0, false
	}
	like, ok := c.findGap(p, func(g gap) bool { return g.first == around.first && g.second == around.second })
	if !ok {
		return 0, false
	}

	from, to := p.Range()
	fraction := float64(past(around)) / float64(around.length)
	into := float64(like.start-from) + exact.Mul(fraction, float64(like.length))
	if length := float64(to - from); into >= length {
		into -= length
	}
	return into, true
}
