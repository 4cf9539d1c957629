package exact

import "math"

// Radians converts from degrees.
func Radians(degrees float64) float64 { return Mul(degrees, math.Pi/180) }

// Degrees converts from radians.
func Degrees(radians float64) float64 { return Mul(radians, 180/math.Pi) }

// Wrap returns the angle equal to a that lies from -π to π.
func Wrap(a float64) float64 {
	a = float64(a)
	if -math.Pi <= a && a <= math.Pi {
		return a
	}
	return Clamp(a-Mul(2*math.Pi, math.Round(a/(2*math.Pi))), -math.Pi, math.Pi)
}

// The Taylor series below are each long enough for an error near 1e-11 on their
// reduced range. They are summed in pairs of terms (Estrin's scheme), since in
// BenchmarkDecide the wait for one long chain of products costs more than the work.

// Sincos returns the sine and cosine of a.
func Sincos(a float64) (sin, cos float64) {
	if a == 0 {
		return 0, 1
	}

	// The angle is some quarter turns and a remainder r of at most π/4.
	const belowEighthTurn = 0.78
	r := float64(a)
	quarter := 0.0
	if !(r > -belowEighthTurn && r < belowEighthTurn) {
		r = Wrap(r)
		quarter = math.Floor(Mul(r, 2/math.Pi) + 0.5)
		r -= Mul(quarter, math.Pi/2)
	}

	r2 := Mul(r, r)
	r4 := Mul(r2, r2)
	r8 := Mul(r4, r4)
	sinLow := 1 - Mul(r2, 1.0/6) + Mul(r4, 1.0/120-Mul(r2, 1.0/5040))
	sinHigh := 1.0/362880 - Mul(r2, 1.0/39916800)
	s := Mul(r, sinLow+Mul(r8, sinHigh))
	cosLow := 1 - Mul(r2, 0.5) + Mul(r4, 1.0/24-Mul(r2, 1.0/720))
	cosHigh := 1.0/40320 - Mul(r2, 1.0/3628800) + Mul(r4, 1.0/479001600)
	c := cosLow + Mul(r8, cosHigh)

	switch quarter {
	case 0:
		return s, c
	case 1:
		return c, -s
	case -1:
		return -c, s
	}
	return -s, -c
}

// Sin returns the sine of a.
func Sin(a float64) float64 {
	sin, _ := Sincos(a)
	return sin
}

// Cos returns the cosine of a.
func Cos(a float64) float64 {
	_, cos := Sincos(a)
	return cos
}

// Atan2 returns the angle of the point (x, y), from -π to π; 0 at the origin.
func Atan2(y, x float64) float64 {
	const (
		sqrt3 = 1.7320508075688772
		tan15 = 0.2679491924311227
	)

	// Reflect the point (hi, lo) into the first 45°.
	lo := math.Abs(y)
	hi := math.Abs(x)
	steep := lo > hi
	if steep {
		lo, hi = hi, lo
	}
	if hi == 0 {
		return 0
	}

	// Beyond 15°, turn it back by 30°, which leaves the series at most 15° to cover.
	a := 0.0
	if lo > Mul(hi, tan15) {
		lo, hi = Mul(lo, sqrt3/2)-Mul(hi, 0.5), Mul(lo, 0.5)+Mul(hi, sqrt3/2)
		a = math.Pi / 6
	}

	t := lo / hi
	u := Mul(t, t)
	u2 := Mul(u, u)
	low := 1 - Mul(u, 1.0/3) + Mul(u2, 1.0/5-Mul(u, 1.0/7))
	high := 1.0/9 - Mul(u, 1.0/11) + Mul(u2, 1.0/13-Mul(u, 1.0/15))
	a += Mul(t, low+Mul(Mul(u2, u2), high))

	if steep {
		a = math.Pi/2 - a
	}
	if x < 0 {
		a = math.Pi - a
	}
	if y < 0 {
		return -a
	}
	return a
}

// Acos returns the angle whose cosine is x, which is limited to -1..1.
func Acos(x float64) float64 {
	x = Clamp(x, -1, 1)
	return Atan2(math.Sqrt((1-x)*(1+x)), x)
}

// Exp returns e to the power x, which is limited to -700..700.
func Exp(x float64) float64 {
	// With x = k ln 2 + r, the result is 2ᵏ × eʳ, and r is small enough for the series.
	x = Clamp(float64(x), -700, 700)
	k := math.Floor(Mul(x, math.Log2E) + 0.5)
	r := x - Mul(k, math.Ln2)

	r2 := Mul(r, r)
	r4 := Mul(r2, r2)
	low := 1 + r + Mul(r2, 0.5+Mul(r, 1.0/6))
	middle := 1.0/24 + Mul(r, 1.0/120) + Mul(r2, 1.0/720+Mul(r, 1.0/5040))
	sum := low + Mul(r4, middle) + Mul(Mul(r4, r4), 1.0/40320+Mul(r, 1.0/362880))

	const (
		exponentBias  = 1023
		exponentShift = 52
	)
	twoToK := math.Float64frombits(uint64(exponentBias+int(k)) << exponentShift)
	return Mul(sum, twoToK)
}
