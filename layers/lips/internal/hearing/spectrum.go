package hearing

import (
	"math"
	"math/bits"

	"github.com/poise/poise/internal/exact"
)

// Bands is how many bands a spectrum has. They are evenly spaced in mels.
const Bands = 24

// The bands span these frequencies, in hertz.
const lowest, highest = 80.0, 7600.0

// spectrum measures the power of each band in a window of sound.
type spectrum struct {
	taper    []float64
	re, im   []float64 // Scratch, of the transform's size.
	cos, sin []float64
	bands    [Bands]band
}

// band is a triangular filter over some of the transform's bins.
type band struct {
	first   int
	weights []float64
}

func newSpectrum(rate float64, window int) *spectrum {
	size := 1 << bits.Len(uint(window-1))
	s := &spectrum{
		taper: make([]float64, window),
		re:    make([]float64, size),
		im:    make([]float64, size),
		cos:   make([]float64, size/2),
		sin:   make([]float64, size/2),
	}
	for i := range s.taper {
		sin := exact.Sin(math.Pi * (float64(i) + 0.5) / float64(window))
		s.taper[i] = sin * sin
	}
	for i := range s.cos {
		s.sin[i], s.cos[i] = exact.Sincos(-2 * math.Pi * float64(i) / float64(size))
	}

	// With this scale a sound has the same power at any rate.
	scale := 1 / float64(size*window)
	for b := range s.bands {
		low, middle, high := bandEdge(b), bandEdge(b+1), bandEdge(b+2)
		s.bands[b].first = int(low*float64(size)/rate) + 1
		for bin := s.bands[b].first; bin < size/2; bin++ {
			hertz := float64(bin) * rate / float64(size)
			if hertz >= high {
				break
			}
			weight := min((hertz-low)/(middle-low), (high-hertz)/(high-middle))
			s.bands[b].weights = append(s.bands[b].weights, weight*scale)
		}
	}
	return s
}

// bandEdge returns the frequency at which a band starts. Mels are the logarithm of 700 Hz more.
func bandEdge(b int) float64 {
	const corner = 700
	span := log((highest + corner) / (lowest + corner))
	return exact.Mul(lowest+corner, exact.Exp(span*float64(b)/(Bands+1))) - corner
}

// measure takes a window that is held in a ring, from its oldest sample.
func (s *spectrum) measure(power *[Bands]float64, ring []float64, oldest int) {
	clear(s.re)
	clear(s.im)
	shift := bits.UintSize - bits.Len(uint(len(s.re)-1))
	for i, taper := range s.taper {
		at := oldest + i
		if at >= len(ring) {
			at -= len(ring)
		}
		s.re[bits.Reverse(uint(i))>>shift] = ring[at] * taper
	}
	s.transform()

	for b := range s.bands {
		sum := 0.0
		for i, weight := range s.bands[b].weights {
			re := s.re[s.bands[b].first+i]
			im := s.im[s.bands[b].first+i]
			sum += exact.Mul(weight, exact.Mul(re, re)+exact.Mul(im, im))
		}
		power[b] = sum
	}
}

// transform is Cooley and Tukey's Fourier transform, of samples in bit-reversed order.
func (s *spectrum) transform() {
	re := s.re
	im := s.im[:len(re)]
	for half := 1; half < len(re); half *= 2 {
		stride := len(s.cos) / half
		for k := range half {
			cos := s.cos[k*stride]
			sin := s.sin[k*stride]
			for even := k; even+half < len(re); even += 2 * half {
				odd := even + half
				x := exact.Mul(re[odd], cos) - exact.Mul(im[odd], sin)
				y := exact.Mul(re[odd], sin) + exact.Mul(im[odd], cos)
				re[odd] = re[even] - x
				im[odd] = im[even] - y
				re[even] += x
				im[even] += y
			}
		}
	}
}

// log returns the natural logarithm of a positive number, within 1e-7.
func log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	// The series of atanh, about the middle of the fraction's range.
	z := (fraction - math.Sqrt2/2) / (fraction + math.Sqrt2/2)
	square := exact.Mul(z, z)
	series := 1 + exact.Mul(square, 1.0/3+exact.Mul(square, 1.0/5+square/7))
	return exact.Mul(2*z, series) + exact.Mul(float64(exponent)-0.5, math.Ln2)
}
