// Package golden records runs as golden files and checks runs against them. It
// is the machinery under package poisetest and the command poise golden.
//
// [Load] gives the runs of a scenario, a model or a folder, and [Drive] makes
// one of a character. Pass them to [Record] or [Check].
package golden

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
)

// Tolerance is how far a run may stray. A zero field means the file's, or when
// recording, that of [Defaults].
type Tolerance struct {
	Millimetres float64
	Degrees     float64
	Weight      float64 // For ports, clips and morphs, and as a ratio for scales.
}

// Defaults is the tolerance where none is given.
var Defaults = Tolerance{Millimetres: 1, Degrees: 0.2, Weight: 0.002}

func (t Tolerance) or(u Tolerance) Tolerance {
	return Tolerance{
		Millimetres: cmp.Or(t.Millimetres, u.Millimetres),
		Degrees:     cmp.Or(t.Degrees, u.Degrees),
		Weight:      cmp.Or(t.Weight, u.Weight),
	}
}

// Options says what is recorded or compared.
type Options struct {
	Tolerance
	Exact  bool     // Compare bits. A check without it or a tolerance does as the file says.
	Every  int      // When recording: ticks between poses. Zero chooses them.
	Ticks  []int64  // Only these, each with its pose. Nil means all.
	Joints []string // Only these, by name, role or node index. Nil means all.

	Limits files.Limits // For reading the golden file.
}

// Validate returns an error for options that make no sense.
func (o *Options) Validate() error {
	for _, x := range []float64{o.Millimetres, o.Degrees, o.Weight} {
		if x < 0 || !exact.Finite(x) {
			return fmt.Errorf("a tolerance must be a positive number, not %g", x)
		}
	}

	switch {
	case o.Exact && o.Tolerance != Tolerance{}:
		return errors.New("an exact comparison has no tolerance")
	case o.Every < 0:
		return fmt.Errorf("there cannot be a pose every %d ticks", o.Every)
	case o.Every > 0 && len(o.Ticks) > 0:
		return errors.New("give either the ticks or how many lie between poses, not both")
	case len(o.Ticks) > 0 && slices.Min(o.Ticks) < 0:
		return fmt.Errorf("there is no tick %d", slices.Min(o.Ticks))
	}
	return nil
}

// chosenTicks is a choice of ticks, which remembers those that a run has had.
type chosenTicks map[int64]bool

func (o *Options) chosen() chosenTicks {
	chosen := chosenTicks{}
	for _, tick := range o.Ticks {
		chosen[tick] = false
	}
	return chosen
}

// take reports whether a tick is among the chosen, as any is if none were.
func (c chosenTicks) take(tick int64) bool {
	_, listed := c[tick]
	if listed {
		c[tick] = true
	}
	return listed || len(c) == 0
}

// missed returns the chosen ticks that were never taken.
func (c chosenTicks) missed() (ticks []int64) {
	for tick, taken := range c {
		if !taken {
			ticks = append(ticks, tick)
		}
	}
	slices.Sort(ticks)
	return ticks
}
