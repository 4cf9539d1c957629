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
// difference. grain is the most that rounding makes a weight step by.
func (h *history) ramp(weights []float64, step, grain float64) ramp {
	f := rampFinder{ticks: h.ticks, weights: weights, sign: math.Copysign(1, step), grain: grain}
	nearest, found := f.nearest(h.from)
	if !found {
		return ramp{}
	}

	from := f.lastMove(nearest, -1) - 1
	to := f.lastMove(nearest, 1)
	runEnds := to == len(weights)-1
	turnsBack := min(f.change(to+1), f.change(to+2)) < 0

	r := ramp{weights: weights[from : to+1], cut: runEnds || turnsBack}
	for _, tick := range h.ticks[from : to+1] {
		r.times = append(r.times, tick.Time)
	}
	return r
}

// rampFinder searches a track's weights for a ramp in one direction.
type rampFinder struct {
	ticks   []Difference
	weights []float64 // One for each tick.
	sign    float64   // 1 for a rise, and -1 for a fall.
	grain   float64
}

// change returns how far the weight moves the ramp's way in a tick, or 0 beyond the ticks.
func (f *rampFinder) change(i int) float64 {
	if i < 1 || i >= len(f.weights) {
		return 0
	}
	return exact.Mul(f.weights[i]-f.weights[i-1], f.sign)
}

// nearest returns the closest tick to another in which the weight moves the ramp's way.
func (f *rampFinder) nearest(to int) (i int, found bool) {
	for away := 0; away <= len(f.weights); away++ {
		if f.change(to+away) > 0 {
			return to + away, true
		}
		if f.change(to-away) > 0 {
			return to - away, true
		}
	}
	return 0, false
}

// lastMove follows a ramp from tick i, forwards for a way of 1 and backwards for
// -1, and returns the last tick in which it moves.
func (f *rampFinder) lastMove(i, way int) int {
	const longestPause = 0.5 // Seconds.
	for next := i + way; next > 0 && next < len(f.weights) && f.change(next) >= 0; next += way {
		if f.change(next) == 0 {
			continue
		}

		// Where a fade is slow, its rounded weight stands still between the least of
		// steps. Any other pause ends the ramp.
		paused := next != i+way
		fast := max(f.change(i), f.change(next)) > f.grain
		long := math.Abs(f.ticks[next].Time-f.ticks[i].Time) > longestPause
		if paused && (fast || long) {
			break
		}
		i = next
	}
	return i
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
	fraction := exact.Unlerp(r.weights[i-1], r.weights[i], level)
	return exact.Lerp(r.times[i-1], r.times[i], fraction)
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
		predicted := exact.Mul(factor, a.weights[i]-a.weights[0])
		if over(b.weights[i]-b.weights[0]-predicted, grain) {
			return false
		}
	}
	return true
}

// fit finds the fade along a curve that has the ramp's weights, if there is one.
// That gives its middle and its length, in seconds, far more closely than ticks do.
func (r *ramp) fit(curve anim.Ease, grain float64) (middle, length float64, found bool) {
	// Progress is a line in time, which is found by weighted least squares. A sample counts by
	// the square of the curve's slope there, since where that is flat a rounded weight says little.
	// The sums are of those counts, times the time (T) and the progress (P).
	var samples int
	var sum, sumT, sumP, sumTT, sumTP float64
	for i := 1; i < r.ticks(); i++ {
		time := r.times[i] - r.times[0]
		progress := progressAt(curve, exact.Unlerp(r.weights[0], r.end(), r.weights[i]))
		slope := curve.At(progress+0.01) - curve.At(progress-0.01)
		count := exact.Mul(slope, slope)
		countT := exact.Mul(count, time)

		samples++
		sum += count
		sumT += countT
		sumP += exact.Mul(count, progress)
		sumTT += exact.Mul(countT, time)
		sumTP += exact.Mul(countT, progress)
	}

	// The length is the inverse of the line's slope, and the middle is where it passes a half.
	variance := exact.Mul(sum, sumTT) - exact.Mul(sumT, sumT)
	covariance := exact.Mul(sum, sumTP) - exact.Mul(sumT, sumP)
	length = variance / covariance
	middle = r.times[0] + sumT/sum + exact.Mul(0.5-sumP/sum, length)
	if samples < 2 || !exact.Finite(middle, length) || length <= 0 {
		return 0, 0, false
	}

	for i, weight := range r.weights {
		progress := 0.5 + (r.times[i]-middle)/length
		predicted := exact.Lerp(r.weights[0], r.end(), curve.At(progress))
		if over(predicted-weight, 2*grain) {
			return 0, 0, false
		}
	}
	return middle, length, true
}

// progressAt is the inverse of a curve, found by bisection to 24 bits.
func progressAt(curve anim.Ease, value float64) float64 {
	low := 0.0
	high := 1.0
	for range 24 {
		middle := exact.Lerp(low, high, 0.5)
		if curve.At(middle) < value {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
