// Package marker places on a clip the markers that files give, alike for glTF
// extras and for character files.
package marker

import (
	"cmp"
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Authored is a marker as a file gives it. It needs a name or an id, and one of
// Time, Frame and End.
type Authored struct {
	Name, ID string
	Time     *time.Duration
	Frame    *float64
	End      bool
	Duration time.Duration
	Payload  any
}

// Clip is what placing needs to know of a clip.
type Clip struct {
	Length    time.Duration
	FrameRate float64
	Lead      time.Duration // The time in the file at which the clip starts.
}

// On returns the marker with its time in a clip. One in a lead-in that was trimmed
// moves to the start, and one that passes the end only by the rounding of key
// times, to the end. Any other may lie outside the clip.
func (a *Authored) On(c Clip) (anim.Marker, error) {
	m := anim.Marker{Name: cmp.Or(a.Name, a.ID), ID: a.ID, Duration: a.Duration, Payload: a.Payload}
	at, ok := a.timeInFile(c)
	if m.Name == "" || !ok {
		return m, errors.New("a marker needs a name, and either a time or a frame")
	}

	m.Time = at - c.Lead
	if m.Time < 0 && at >= 0 {
		m.Time = 0
	}

	// Keys have 24 bits, and both they and the marker are rounded to the microsecond.
	slack := at.Abs()>>23 + time.Microsecond
	if m.Time > c.Length && m.Time-c.Length <= slack {
		m.Time = c.Length
	}
	return m, nil
}

// timeInFile reports false unless exactly one of Time, Frame and End is given.
func (a *Authored) timeInFile(c Clip) (at time.Duration, ok bool) {
	timed := a.Time != nil
	framed := a.Frame != nil
	switch {
	case a.End:
		return c.Lead + c.Length, !timed && !framed
	case timed:
		return *a.Time, !framed
	case framed:
		return exact.Authored(*a.Frame / c.FrameRate), true
	}
	return 0, false
}
