// Package exact is the arithmetic that gives the same bits on every platform.
//
// Go may fuse a product with the sum it feeds, even through a variable or an
// inlined call, unless the product is converted first. Package math's
// transcendental functions also differ by processor. Code between loading and
// matrices therefore wraps such products in [Mul] or float64(), and takes from
// package math only Sqrt and the functions with exact results. Where a function here
// converts an argument that is already a float64, that rounds a product which an
// inlining caller may have passed.
package exact

import (
	"math"
	"time"
)

// Mul returns a×b, rounded, so that it cannot fuse with a later sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Lerp returns a at t = 0 and b at t = 1, both exactly.
func Lerp(a, b, t float64) float64 { return Mul(a, 1-t) + Mul(b, t) }

// Clamp limits x to the range from lo to hi. NaN gives lo.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}

// Unlerp returns how far x lies from a to b, limited to 0..1. If a equals b it
// is a step there.
func Unlerp(a, b, x float64) float64 {
	if a == b {
		if x < a {
			return 0
		}
		return 1
	}
	return Clamp((x-a)/(b-a), 0, 1)
}

// Smoothstep eases t, limited to 0..1, with zero slope at both ends.
func Smoothstep(t float64) float64 {
	t = Clamp(t, 0, 1)
	return Mul(t*t, 3-Mul(2, t))
}

// Smootherstep is Smoothstep with zero curvature at both ends too.
func Smootherstep(t float64) float64 {
	t = Clamp(t, 0, 1)
	return Mul(t*t*t, Mul(t, Mul(t, 6)-15)+10)
}

// Toward moves x to target by at most step.
func Toward(x, target, step float64) float64 {
	step = float64(step)
	return Clamp(target, x-step, x+step)
}

// Frac returns how far x is above the whole number below it, in [0, 1).
func Frac(x float64) float64 {
	x = float64(x)
	if f := x - math.Floor(x); f < 1 {
		return f
	}
	return 0 // A tiny negative x rounds up to 1.
}

// Finite reports whether no value is NaN or infinite.
func Finite[T float32 | float64](xs ...T) bool {
	for _, x := range xs {
		if !(math.Abs(float64(x)) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// Seconds returns d in seconds.
func Seconds(d time.Duration) float64 { return float64(d) / 1e9 }

// MaxDuration bounds the results of [Duration] and [Authored], about 36 years,
// so that a few of them can be added without overflow.
const MaxDuration = time.Duration(1 << 60)

// Duration returns seconds rounded to the nanosecond. It saturates, because an
// overflowing conversion differs by processor.
func Duration(seconds float64) time.Duration {
	const most = float64(MaxDuration)
	return time.Duration(math.Round(Clamp(Mul(seconds, 1e9), -most, most)))
}

// Authored returns a time that a person wrote, rounded to the microsecond.
func Authored(seconds float64) time.Duration {
	return Duration(seconds).Round(time.Microsecond)
}

// Scale returns d×k rounded to the nanosecond.
func Scale(d time.Duration, k float64) time.Duration { return Duration(Seconds(d) * k) }

// LerpTime returns the time that is a fraction of the way from one to another.
func LerpTime(from, to time.Duration, fraction float64) time.Duration {
	return from + Scale(to-from, fraction)
}
