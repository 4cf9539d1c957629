package playback

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/anim"
)

// Kind is what happened to a playback.
type Kind uint8

// The kinds of event.
const (
	Marker   Kind = iota + 1 // It crossed a marker.
	Open                     // It entered a marker's window.
	Close                    // It left a window, or stopped being live inside one.
	Loop                     // It wrapped.
	Complete                 // Its last pass ended.
)

// Event is one thing that happened to a playback.
type Event struct {
	Kind   Kind
	Marker int // Index among the markers given to NewCues, for the first three kinds.
}

// maxWindows is how many open windows a playback has bits for.
const maxWindows = 64

// Cues is a clip's markers, ready to be crossed in either direction. It is
// immutable. A nil *Cues has no markers.
type Cues struct {
	forward, backward []cue // In the order that they are crossed.
	windows           []window
}

// cue is an event at a position in a clip.
type cue struct {
	at     time.Duration
	event  Event
	window uint64 // The bit of the window that it opens or closes, or 0.
}

type window struct {
	from, to time.Duration
	marker   int
}

// NewCues prepares markers, which are in order of time. It returns nil for none.
func NewCues(markers []anim.Marker) (*Cues, error) {
	if len(markers) == 0 {
		return nil, nil
	}

	c := &Cues{}
	for i, m := range markers {
		crossing := cue{at: m.Time, event: Event{Kind: Marker, Marker: i}}
		c.forward = append(c.forward, crossing)
		c.backward = append(c.backward, crossing)
		if m.Duration <= 0 {
			continue
		}

		if len(c.windows) == maxWindows {
			return nil, fmt.Errorf("marker %q: a clip can have at most %d markers with a duration", m.Name, maxWindows)
		}
		c.addWindow(window{from: m.Time, to: m.Time + m.Duration, marker: i})
	}

	slices.SortStableFunc(c.forward, func(a, b cue) int { return cmp.Or(cmp.Compare(a.at, b.at), tie(a, b)) })
	slices.SortStableFunc(c.backward, func(a, b cue) int { return cmp.Or(cmp.Compare(b.at, a.at), tie(a, b)) })
	return c, nil
}

// addWindow adds a window and its edges. It opens at whichever is reached first.
func (c *Cues) addWindow(w window) {
	bit := uint64(1) << len(c.windows)
	edge := func(at time.Duration, kind Kind) cue {
		return cue{at: at, event: Event{Kind: kind, Marker: w.marker}, window: bit}
	}

	c.windows = append(c.windows, w)
	c.forward = append(c.forward, edge(w.from, Open), edge(w.to, Close))
	c.backward = append(c.backward, edge(w.to, Open), edge(w.from, Close))
}

// tie orders the cues of one position: markers, then windows closing, then
// windows opening.
func tie(a, b cue) int {
	order := [...]int{Marker: 0, Close: 1, Open: 2}
	return order[a.event.Kind] - order[b.event.Kind]
}

func (c *Cues) list(reverse bool) []cue {
	switch {
	case c == nil:
		return nil
	case reverse:
		return c.backward
	}
	return c.forward
}

// search returns the index of the first cue past a position, or with inclusive,
// at or past it.
func (c *Cues) search(reverse bool, position float64, inclusive bool) int32 {
	list := c.list(reverse)
	i, _ := slices.BinarySearchFunc(list, position, func(q cue, position float64) int {
		at := float64(q.at)
		past := (at > position) != reverse
		if at == position {
			past = inclusive
		}

		if past {
			return 1
		}
		return -1
	})
	return int32(i)
}

// turn returns the index of the first cue past the markers at a position.
func (c *Cues) turn(reverse bool, position float64) int32 {
	list := c.list(reverse)
	i := c.search(reverse, position, true)
	for int(i) < len(list) && float64(list[i].at) == position && list[i].event.Kind == Marker {
		i++
	}
	return i
}

// outside returns the bits of the windows that do not hold a position.
func (c *Cues) outside(position float64) (bits uint64) {
	if c != nil {
		for i, w := range c.windows {
			if position < float64(w.from) || position > float64(w.to) {
				bits |= 1 << i
			}
		}
	}
	return bits
}
