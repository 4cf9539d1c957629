package anim

import (
	"math"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// laneFit is one lane of a track that is being compressed: a joint's rotation, one number of
// its translation or scale, or a morph weight.
type laneFit struct {
	track    *trackFit
	index    int   // Among the track's lanes.
	joint    Joint // NoJoint for a morph weight.
	property Property

	values    []float32 // The track's rows for each frame of its reel, or once if they never change.
	low, high [4]float32
	tolerance float64 // How far the values may be from the source's, as a distance among all the rows.

	width int // In bytes. Past kernel.MaxLaneBytes, the track stays as floats.
	bases [4]float32
	step  float32
}

// floatNoise is how much of a number's size the rounding of float32 may change it by, in all of
// decoding, interpolating and a few products.
const floatNoise = 1.0 / (1 << 21)

func (l *laneFit) moves() bool { return len(l.values) > l.track.rows }

// frame returns the lane's values in a frame.
func (l *laneFit) frame(f int) []float32 {
	if !l.moves() {
		return l.values
	}
	return l.values[f*l.track.rows:][:l.track.rows]
}

// setValues takes the values through all the frames.
func (l *laneFit) setValues(values []float32) {
	rows := l.track.rows
	l.values = values
	copy(l.low[:], values[:rows])
	l.high = l.low
	for ; len(values) > 0; values = values[rows:] {
		for i, x := range values[:rows] {
			l.low[i] = min(l.low[i], x)
			l.high[i] = max(l.high[i], x)
		}
	}

	if l.low == l.high {
		l.values = l.values[:rows]
	}
	l.bases = l.low
}

// chooseWidth sets the tolerance, and takes the fewest bytes whose rounding is within a part of it.
func (l *laneFit) chooseWidth(tolerance, rounding float64) {
	size := max(magnitude(l.low[:]), magnitude(l.high[:]))
	noise := exact.Mul(floatNoise, size)
	l.tolerance = tolerance - noise
	allowed := rounding - noise

	// A number that stays this near its rest may need no track at all.
	if l.track.rows == 1 && size <= allowed {
		l.bases = [4]float32{}
		return
	}
	if !l.moves() {
		return
	}

	for i := range l.bases {
		l.bases[i] = l.low[i] + float32((l.high[i]-l.low[i])/2)
	}
	for l.width <= kernel.MaxLaneBytes && !(l.rounding() <= allowed) {
		l.widen()
	}
}

// widen gives the lane a byte more, or if it never moves, its exact value.
func (l *laneFit) widen() {
	l.bases = l.low
	if !l.moves() {
		return
	}

	l.width++
	var span float32
	for i := range l.low {
		span = max(span, l.high[i]-l.low[i])
	}
	l.step = span / float32(l.greatest())
}

// greatest returns the greatest integer that the lane can hold.
func (l *laneFit) greatest() uint32 { return 1<<(8*min(l.width, kernel.MaxLaneBytes)) - 1 }

// rounding returns the most by which a frame that is kept can be off.
func (l *laneFit) rounding() float64 {
	square := 0.0
	for i := range l.track.rows {
		off := float64(max(l.high[i]-l.bases[i], l.bases[i]-l.low[i]))
		if l.width > 0 {
			off = min(off, float64(l.step/2))
		}
		square += exact.Mul(off, off)
	}
	return math.Sqrt(square)
}

// integer returns what a frame holds for a value in one of the rows.
func (l *laneFit) integer(row int, value float32) uint32 {
	if l.step == 0 {
		return 0
	}
	steps := (float64(value) - float64(l.bases[row])) / float64(l.step)
	return uint32(exact.Clamp(steps+0.5, 0, float64(l.greatest())))
}

// decoded returns a frame's values as they will be sampled.
func (l *laneFit) decoded(f int) (values [4]float32) {
	for i, x := range l.frame(f) {
		values[i] = l.bases[i] + float32(float32(l.integer(i, x))*l.step)
	}
	return values
}

// follows reports whether a straight line between two frames keeps within the tolerance of those
// between them, each of which is some fraction of the way. The source is straight from each frame
// to the next, so it then does so at every time.
func (l *laneFit) follows(from, to int, fractions []float32) bool {
	a := l.decoded(from)
	change := l.decoded(to)
	for i := range change {
		change[i] -= a[i]
	}

	rows := l.track.rows
	values := l.values[(from+1)*rows:]
	limit := exact.Mul(l.tolerance, l.tolerance)
	for f, fraction := range fractions {
		square := 0.0
		for i, x := range values[f*rows:][:rows] {
			off := float64(a[i] + float32(change[i]*fraction) - x)
			square += exact.Mul(off, off)
		}
		if !(square <= limit) {
			return false
		}
	}
	return true
}
