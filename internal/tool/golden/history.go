package golden

import (
	"cmp"
	"slices"
)

// history is every weight at every compared tick.
type history struct {
	ticks    []Difference            // Only their numbers, times and lines are set.
	series   map[track]*[2][]float64 // By side, short of any zeros at the end.
	suspects []track                 // The clips whose weights differed first,
	from     int                     // and the index of that tick.
}

// side tells the file's weights from the run's.
type side int

const (
	expectedSide side = iota
	actualSide
)

func (h *history) add(now Difference, want, got *state) {
	if h.series == nil {
		h.series = map[track]*[2][]float64{}
	}
	h.addSide(expectedSide, want)
	h.addSide(actualSide, got)
	h.ticks = append(h.ticks, now)
}

func (h *history) addSide(of side, s *state) {
	for t, weight := range s.weights() {
		if h.series[t] == nil {
			h.series[t] = new([2][]float64)
		}
		h.series[t][of] = append(h.padded(t, of), weight)
	}
}

// end returns the time of the last tick, in seconds.
func (h *history) end() float64 { return h.ticks[len(h.ticks)-1].Time }

// padded returns a track's weight at every tick.
func (h *history) padded(t track, of side) []float64 {
	s := h.series[t][of]
	return append(s, make([]float64, len(h.ticks)-len(s))...)
}

// at returns the place of a tick, as far as it is known.
func (h *history) at(tick int64) Difference {
	byTick := func(d Difference, tick int64) int { return cmp.Compare(d.Tick, tick) }
	if i, found := slices.BinarySearchFunc(h.ticks, tick, byTick); found {
		return h.ticks[i]
	}
	return Difference{Tick: tick}
}

// suspect notes a track that differs at the last tick, unless another did at an earlier one.
func (h *history) suspect(t track) {
	if h.suspects == nil {
		h.from = len(h.ticks) - 1
	}
	if h.from == len(h.ticks)-1 {
		h.suspects = append(h.suspects, t)
	}
}
