package mannequin

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// sine returns a wave of the given height at a phase counted in cycles.
func sine(height, phase float64) float64 {
	return exact.Mul(height, exact.Sin(exact.Mul(2*math.Pi, exact.Frac(phase))))
}

// cosine is sine a quarter of a cycle early: it peaks at phase 0.
func cosine(height, phase float64) float64 { return sine(height, float64(phase)+0.25) }

// swell rises from 0 at phase 0 to height at a half, and falls again.
func swell(height, phase float64) float64 { return exact.Mul(height, 0.5-cosine(0.5, phase)) }

// hump is one swell from u = 0 to 1 with its peak of 1 moved.
func hump(peak, u float64) float64 {
	return min(exact.Smoothstep(u/peak), exact.Smoothstep((1-u)/(1-peak)))
}

// hermite returns the cubic from a to b with the given slopes, at u from 0 to 1.
func hermite(a, b, slopeA, slopeB, u float64) float64 {
	u = float64(u) // The conversion keeps a product in the caller from being fused with a sum here.
	return exact.Lerp(a, b, exact.Smoothstep(u)) + exact.Mul(u*(1-u), exact.Mul(slopeA, 1-u)-exact.Mul(slopeB, u))
}

// glide returns the slope at a key between two others, given the mean slopes on
// each side. It is level at a turning point and never overshoots a key
// (Fritsch and Butland, 1984).
func glide(before, after float64) float64 {
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}
