package hearing

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
)

// FrameRate is how many frames there are in a second. The first is centred on the first sample.
const FrameRate = 100

// FrameTime is the time from one frame to the next.
const FrameTime = time.Second / FrameRate

const (
	windowRate  = 40    // A window is 25 ms long.
	fastestRate = 48000 // Samples that come faster are averaged in groups.

	// Sound is judged against its own recent peak, so that its level does not matter.
	quietestPeak = 1e-10 // Of power. Below this the sound is taken for silence.
	peakDecay    = 0.995 // For each frame: 2 dB a second.
	bandFloor    = 2e-7  // Of the peak. Anything quieter is ignored.
	noiseRise    = 1.012 // For each frame: 5 dB a second.
	noiseFloor   = 1e-5  // Of the peak.

	// The colour of a voice and its microphone is a mean over the loud frames. It starts
	// as if some frames of plain speech had been heard, and follows the last few seconds.
	colourPrior  = 15.0
	colourMemory = 300.0
	loudFraction = 0.02 // Of the peak: a frame this loud counts by half.
	plainBand    = -6.5 // The logarithm of a band's usual fraction of the peak.
)

// Inputs is how many features a frame has.
const Inputs = Bands + 2

// Features is what the network hears of one frame: each band against its usual level,
// and then the whole against the recent peak and against the noise.
type Features [Inputs]float32

// Analyser turns one channel of sound into frames.
type Analyser struct {
	Features Features // Of the latest frame,
	Loudness float32  // and its level against the recent peak, from 0 to 1.
	Paused   float32  // From 0 to 1: how sure it is that no one is speaking, whatever the network says.

	rate, group int64
	samples     int64 // How many have been added,
	frames      int64 // and how many frames they have completed.
	sum         float64
	summed      int64
	last        float64 // The sample before, for the filter that removes an offset,
	filtered    float64 // and what it made of that.
	pole        float64

	ring     []float64
	oldest   int
	spectrum *spectrum

	peak, noise  float64
	pause        pause
	colour       [Bands]float64
	colourWeight float64
}

// NewAnalyser returns an analyser for at least 1,000 samples a second.
func NewAnalyser(rate int) *Analyser {
	const cutoff = 2 * math.Pi * 30 // Radians a second.

	group := (rate + fastestRate - 1) / fastestRate
	groupRate := float64(rate) / float64(group)
	window := int(groupRate / windowRate)
	a := &Analyser{
		rate:         int64(rate),
		group:        int64(group),
		pole:         1 - cutoff/groupRate,
		ring:         make([]float64, window),
		spectrum:     newSpectrum(groupRate, window),
		noise:        math.MaxFloat32,
		colourWeight: colourPrior,
	}
	for b := range a.colour {
		a.colour[b] = plainBand
	}
	return a
}

// Add takes the next sample, and reports whether that completes a frame.
func (a *Analyser) Add(sample float64) bool {
	a.samples++
	a.sum += sample
	a.summed++
	if a.summed < a.group {
		return false
	}
	a.push(a.sum / float64(a.group))
	a.sum = 0
	a.summed = 0

	// A frame is complete half a window after its centre.
	if a.samples*FrameRate*2*windowRate < (a.frames*2*windowRate+FrameRate)*a.rate {
		return false
	}
	a.frames++
	a.measure()
	return true
}

func (a *Analyser) push(sample float64) {
	if a.samples == a.group {
		a.last = sample
	}
	a.filtered = sample - a.last + exact.Mul(a.pole, a.filtered)
	if math.Abs(a.filtered) < 1e-20 { // Subnormal numbers are slow.
		a.filtered = 0
	}
	a.last = sample

	a.ring[a.oldest] = a.filtered
	a.oldest++
	if a.oldest == len(a.ring) {
		a.oldest = 0
	}
}

func (a *Analyser) measure() {
	var power [Bands]float64
	a.spectrum.measure(&power, a.ring, a.oldest)
	total := 0.0
	for _, p := range power {
		total += p
	}

	a.peak = max(total, a.peak*peakDecay, quietestPeak)
	floored := total + exact.Mul(a.peak, noiseFloor)
	if a.frames > 2 { // Earlier windows reach back before the sound.
		a.noise = min(floored, a.noise*noiseRise)
	}

	weight := total / (total + exact.Mul(a.peak, loudFraction))
	if floored < 4*a.noise { // Steady noise is no part of the voice.
		weight = 0
	}
	a.colourWeight = min(a.colourWeight+weight, colourMemory)

	// The divisors bring each feature to a spread of about 1.
	for b, p := range power {
		level := log(p/a.peak + bandFloor)
		a.colour[b] += exact.Mul(level-a.colour[b], weight/a.colourWeight)
		a.Features[b] = float32((level - a.colour[b]) / 3)
	}
	a.Features[Bands] = float32(log(floored/a.peak)/3 + 1)
	a.Features[Bands+1] = float32(log(max(floored/a.noise, 1))/3 - 1)
	a.Paused = a.pause.add(total, a.noise)
	a.Loudness = float32(math.Sqrt(math.Sqrt(total / a.peak)))
}
