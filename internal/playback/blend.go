package playback

import (
	"math"
	"math/bits"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Mix describes clips that play as one playback, on one normalized phase.
type Mix struct {
	Lead   int           // The heaviest clip, first on ties. Only it fires markers.
	Length time.Duration // The range to play: the lead's length, or if that is 0, a cycle.
	Rate   float64       // The speed that makes a pass last the weighted mean of the non-zero lengths.
}

// NewMix weighs clips of the given lengths.
func NewMix(lengths []time.Duration, weights []float64) Mix {
	m := Mix{Rate: 1}
	var sum, total float64
	for i, w := range weights {
		if w > weights[m.Lead] {
			m.Lead = i
		}
		if lengths[i] > 0 {
			sum += exact.Mul(w, float64(lengths[i]))
			total += w
		}
	}

	m.Length = lengths[m.Lead]
	if total > 0 {
		cycle := sum / total
		if m.Length == 0 {
			m.Length = time.Duration(cycle + 0.5)
		}
		m.Rate = float64(m.Length) / cycle
	}
	return m
}

// TimeIn returns the time of a clip of this length at a phase.
func TimeIn(length time.Duration, phase float64) time.Duration {
	return time.Duration(exact.Mul(float64(length), phase) + 0.5)
}

// Shifted returns the phase of a clip that is some fraction of a cycle ahead of another,
// and the laps that this puts it ahead. With no shift, the end of a pass stays its end.
func Shifted(phase, shift float64) (shifted float64, laps int64) {
	if shift == 0 {
		return phase, 0
	}
	whole := math.Floor(phase + shift)
	return phase + shift - whole, int64(whole)
}

// Relead carries the phase over to a new lead clip, of the given length, shift and
// cues. It returns the old lead's markers whose windows this closes, appended
// to closed. The new lead's markers at the present phase do not fire.
func (p *Playback) Relead(now, length time.Duration, shift float64, old, cues *Cues, closed []int) []int {
	p.settle(now)
	for p.open != 0 {
		closed = append(closed, old.windows[bits.TrailingZeros64(p.open)].marker)
		p.open &= p.open - 1
	}

	phase := 0.0
	if p.to > p.from {
		phase = exact.Unlerp(float64(p.from), float64(p.to), p.base)
	}
	phase, _ = Shifted(phase, shift)
	p.from = 0
	p.to = length
	p.base = exact.Mul(phase, float64(length))

	p.closing = 0
	p.quiet = p.quiet && cues == nil
	p.cursor = cues.search(p.reverse, p.base, false)
	return closed
}
