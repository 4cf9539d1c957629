package main

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers/lips"
	"github.com/poise/poise/layers/lips/internal/hearing"
)

// example is a line as it might have been recorded, and what a mouth does in it.
type example struct {
	frames []hearing.Features
	shapes []lips.Shape
}

// recording is sound that is being spoiled.
type recording struct {
	rate    float64
	samples []float64
	*random
}

// vary returns a line as another speaker might say it, in another room, to another microphone.
func vary(l *line, r *random) (example, error) {
	// Faster playing is a shorter vocal tract, and a higher voice.
	rate := int(float64(l.Rate) * r.gain(-1.5, 2))
	rec := recording{rate: float64(rate), random: r}

	// Speech may start at once, or after a wait.
	lead := int(r.between(-0.15, 0.3) * rec.rate)
	rec.samples = make([]float64, max(lead, 0), len(l.Samples)+rate)
	for _, sample := range l.Samples[max(-lead, 0):] {
		rec.samples = append(rec.samples, float64(sample))
	}
	rec.samples = append(rec.samples, make([]float64, rate/8)...)

	rec.swell()
	if r.chance(0.55) {
		rec.reverberate()
	}
	if r.chance(0.85) {
		rec.addNoise()
	}
	rec.colour()

	var e example
	analyser := hearing.NewAnalyser(rate)
	level := r.gain(-35, 3)
	for _, sample := range rec.samples {
		if analyser.Add(exact.Mul(sample, level)) {
			e.frames = append(e.frames, analyser.Features)
		}
	}

	moved := func(t time.Duration) time.Duration {
		return (t*time.Duration(l.Rate) + time.Duration(lead)*time.Second) / time.Duration(rate)
	}
	shapes, err := lips.ShapesOf(l.Phonemes)
	for _, shape := range shapes {
		e.shapes = append(e.shapes, lips.Shape{Viseme: shape.Viseme, Start: moved(shape.Start), End: moved(shape.End)})
	}
	return e, err
}

// swell lets the level wander, as it does between stressed and weak words.
func (rec *recording) swell() {
	span := int(rec.rate * rec.between(0.15, 0.6))
	depth := rec.between(0, 12)
	from := 1.0
	to := 1.0
	for i := range rec.samples {
		if i%span == 0 {
			from = to
			to = rec.gain(-depth, 0)
		}
		rec.samples[i] *= exact.Lerp(from, to, float64(i%span)/float64(span))
	}
}

// reverberate adds the echoes of a room, from Schroeder's combs.
func (rec *recording) reverberate() {
	const combs = 5
	decay := rec.between(0.1, 0.6) // Seconds to fall by 60 dB.
	wet := rec.gain(-28, -11)

	dry := append([]float64(nil), rec.samples...)
	for range combs {
		seconds := rec.between(0.004, 0.045)
		feedback := exact.Exp(-6.9 * seconds / decay)
		delayed := make([]float64, int(seconds*rec.rate))
		at := 0
		for i, sample := range dry {
			rec.samples[i] += exact.Mul(wet, delayed[at])
			delayed[at] = exact.Mul(feedback, sample-delayed[at])
			at++
			if at == len(delayed) {
				at = 0
			}
		}
	}
}

// addNoise adds anything from hiss to rumble.
func (rec *recording) addNoise() {
	power := 0.0
	for _, sample := range rec.samples {
		power += exact.Mul(sample, sample)
	}
	pole := pick(rec.random, []float64{0, 0.6, 0.9, 0.97, 0.99})
	level := math.Sqrt(power/float64(len(rec.samples))*(1-exact.Mul(pole, pole))*3) * rec.gain(-50, -12)

	noise := 0.0
	for i := range rec.samples {
		noise = exact.Mul(noise, pole) + rec.between(-1, 1)
		rec.samples[i] += exact.Mul(noise, level)
	}
}

// colour gives the sound a microphone's resonances and a channel's bandwidth.
func (rec *recording) colour() {
	for range 3 {
		rec.filter(100*rec.gain(0, 34), rec.between(0.5, 2), mix{low: 1, band: rec.gain(-10, 10), high: 1})
	}
	if rec.chance(0.4) {
		rec.filter(rec.between(60, 320), 0.7, mix{high: 1})
	}
	if rec.chance(0.3) {
		cutoff := rec.between(3200, 6500)
		for range 4 {
			rec.filter(cutoff, 0.8, mix{low: 1})
		}
	}
}

// mix is how much a filter keeps of what is below, at and above its frequency.
type mix struct{ low, band, high float64 }

// filter is a state variable filter, with trapezoidal integrators.
func (rec *recording) filter(hertz, quality float64, keep mix) {
	sin, cos := exact.Sincos(math.Pi * min(hertz/rec.rate, 0.47))
	g := sin / cos
	damping := 1 / quality
	scale := 1 / (1 + exact.Mul(g, g+damping))

	var first, second float64
	for i, sample := range rec.samples {
		// The tiny offset keeps silence from decaying into slow, subnormal numbers.
		high := exact.Mul(sample+1e-20-exact.Mul(g+damping, first)-second, scale)
		band := exact.Mul(g, high) + first
		low := exact.Mul(g, band) + second
		first = band + exact.Mul(g, high)
		second = low + exact.Mul(g, band)
		rec.samples[i] = exact.Mul(keep.low, low) + exact.Mul(keep.band*damping, band) + exact.Mul(keep.high, high)
	}
}

// disguise changes the frames as no filter could, so that the network cannot lean on
// the fine detail of a few voices.
func (e *example) disguise(r *random) {
	const knots = 5

	// Each formant moves by itself, and the contrast between the bands changes.
	var shifts [knots + 1]float64
	for k := range shifts {
		shifts[k] = r.between(-0.7, 0.7)
	}
	contrast := r.between(0.8, 1.2)
	grain := r.between(0, 0.35)

	var hiddenFrom, hiddenTo int
	for t := range e.frames {
		if t%40 == 0 {
			hiddenFrom = r.below(hearing.Bands)
			hiddenTo = hiddenFrom + r.below(5)
		}
		plain := e.frames[t]
		for b := range hearing.Bands {
			shift := exact.Lerp(shifts[b/knots], shifts[b/knots+1], float64(b%knots)/knots)
			at := exact.Clamp(float64(b)+shift, 0, hearing.Bands-1.001)
			level := exact.Lerp(float64(plain[int(at)]), float64(plain[int(at)+1]), exact.Frac(at))
			e.frames[t][b] = float32(exact.Mul(level, contrast) + r.between(-grain, grain))
		}
		clear(e.frames[t][hiddenFrom:min(hiddenTo, hearing.Bands)])
	}
}
