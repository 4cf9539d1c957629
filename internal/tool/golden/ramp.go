package golden

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// ramp is a stretch in which a weight keeps rising, or keeps falling.
type ramp struct {
	times, weights []float64 // From the tick before it moves. Nil if there is no such stretch.
	cut            bool      // Whether the run ends or the weight turns back as it stops.
}

// ramp returns the one with the sign of step that is nearest the first
// difference.
func (h *history) ramp(weights []float64, step, grain float64) ramp {
	change := func(i int) float64 {
		if i < 1 || i >= len(weights) {
			return 0
		}
		return exact.Mul(weights[i]-weights[i-1], math.Copysign(1, step))
	}
	nearest := -1
	for away := 0; nearest < 0; away++ {
		switch {
		case away > len(weights):
			return ramp{}
		case change(h.from+away) > 0:
			nearest = h.from + away
		case change(h.from-away) > 0:
			nearest = h.from - away
		}
	}
	// Where a fade is slow, its rounded weight stands still between the least of steps.
	last := func(i, way int) int {
		for next := i + way; next > 0 && next < len(weights) && change(next) >= 0; next += way {
			if change(next) == 0 {
				continue
			}
			if next != i+way && (max(change(i), change(next)) > grain || math.Abs(h.ticks[next].Time-h.ticks[i].Time) > 0.5) {
				break
			}
			i = next
		}
		return i
	}
	from := last(nearest, -1) - 1
	to := last(nearest, 1)
	r := ramp{weights: weights[from : to+1], cut: to == len(weights)-1 || min(change(to+1), change(to+2)) < 0}
	for _, tick := range h.ticks[from : to+1] {
		r.times = append(r.times, tick.Time)
	}
	return r
}

func (r *ramp) ticks() int      { return max(len(r.weights)-1, 0) }
func (r *ramp) end() float64    { return r.weights[r.ticks()] }
func (r *ramp) height() float64 { return r.end() - r.weights[0] }

// reaches returns when the weight has moved by so much.
func (r *ramp) reaches(height float64) float64 {
	level := r.weights[0] + height
	i := 1
	for i < r.ticks() && exact.Mul(level-r.weights[i], height) > 0 {
		i++
	}
	return exact.Lerp(r.times[i-1], r.times[i], exact.Unlerp(r.weights[i-1], r.weights[i], level))
}

// span returns the seconds from a tenth of a height to nine tenths.
func (r *ramp) span(height float64) float64 {
	return r.reaches(exact.Mul(0.9, height)) - r.reaches(exact.Mul(0.1, height))
}

// scaled reports whether two ramps are, tick for tick, the same but for a factor.
func scaled(a, b *ramp, grain float64) bool {
	n := min(a.ticks(), b.ticks())
	factor := (b.weights[n] - b.weights[0]) / (a.weights[n] - a.weights[0])
	for i := range n {
		if over(b.weights[i]-b.weights[0]-exact.Mul(factor, a.weights[i]-a.weights[0]), grain) {
			return false
		}
	}
	return true
}

// fit finds the fade along a curve that has the ramp's weights, if there is one.
// That gives its length far more closely than ticks do.
func (r *ramp) fit(curve anim.Ease, grain float64) (middle, length float64, found bool) {
	// Progress is a line in time. A sample counts by the curve's slope there,
	// since where that is flat a rounded weight says little.
	var samples int
	var sum, t, p, tt, tp float64
	for i := 1; i < r.ticks(); i++ {
		progress := progressAt(curve, exact.Unlerp(r.weights[0], r.end(), r.weights[i]))
		slope := curve.At(progress+0.01) - curve.At(progress-0.01)
		time := r.times[i] - r.times[0]
		w := exact.Mul(slope, slope)
		wt := exact.Mul(w, time)
		samples = samples + 1
		sum = sum + w
		t = t + wt
		p = p + exact.Mul(w, progress)
		tt = tt + exact.Mul(wt, time)
		tp = tp + exact.Mul(wt, progress)
	}
	length = (exact.Mul(sum, tt) - exact.Mul(t, t)) / (exact.Mul(sum, tp) - exact.Mul(t, p))
	middle = r.times[0] + t/sum + exact.Mul(0.5-p/sum, length)
	if samples < 2 || !exact.Finite(middle, length) || length <= 0 {
		return 0, 0, false
	}
	for i, w := range r.weights {
		if over(exact.Lerp(r.weights[0], r.end(), curve.At(0.5+(r.times[i]-middle)/length))-w, 2*grain) {
			return 0, 0, false
		}
	}
	return middle, length, true
}

// progressAt is the inverse of a curve.
func progressAt(curve anim.Ease, value float64) float64 {
	low := 0.0
	high := 1.0
	for range 24 {
		if middle := exact.Lerp(low, high, 0.5); curve.At(middle) < value {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
