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
// reduced range. They are written out, since a loop over coefficients takes twice
// as long in BenchmarkDecide.

// Sincos returns the sine and cosine of a.
func Sincos(a float64) (sin, cos float64) {
	if a == 0 {
		return 0, 1
	}
	r, quarter := float64(a), 0.0
	if !(r > -0.78 && r < 0.78) {
		r = Wrap(r)
		quarter = math.Floor(Mul(r, 2/math.Pi) + 0.5)
		r -= Mul(quarter, math.Pi/2)
	}
	x := Mul(r, r)
	s := Mul(r, Mul(Mul(Mul(Mul(Mul(-1.0/39916800, x)+1.0/362880, x)-1.0/5040, x)+1.0/120, x)-1.0/6, x)+1)
	c := Mul(Mul(Mul(Mul(Mul(Mul(1.0/479001600, x)-1.0/3628800, x)+1.0/40320, x)-1.0/720, x)+1.0/24, x)-1.0/2, x) + 1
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
func Sin(a float64) float64 { s, _ := Sincos(a); return s }

// Cos returns the cosine of a.
func Cos(a float64) float64 { _, c := Sincos(a); return c }

// Atan2 returns the angle of the point (x, y), from -π to π; 0 at the origin.
func Atan2(y, x float64) float64 {
	const sqrt3, tan15 = 1.7320508075688772, 0.2679491924311227
	lo, hi := math.Abs(y), math.Abs(x)
	steep := lo > hi
	if steep {
		lo, hi = hi, lo
	}
	if hi == 0 {
		return 0
	}
	t, a := lo/hi, 0.0
	if t > tan15 {
		t, a = (Mul(t, sqrt3)-1)/(t+sqrt3), math.Pi/6
	}
	u := Mul(t, t)
	a += Mul(t, Mul(Mul(Mul(Mul(Mul(Mul(Mul(-1.0/15, u)+1.0/13, u)-1.0/11, u)+1.0/9, u)-1.0/7, u)+1.0/5, u)-1.0/3, u)+1)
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
	x = Clamp(float64(x), -700, 700)
	k := math.Floor(Mul(x, math.Log2E) + 0.5)
	r := x - Mul(k, math.Ln2)
	high := Mul(Mul(Mul(Mul(1.0/362880, r)+1.0/40320, r)+1.0/5040, r)+1.0/720, r) + 1.0/120
	return Mul(Mul(Mul(Mul(Mul(Mul(high, r)+1.0/24, r)+1.0/6, r)+1.0/2, r)+1, r)+1, math.Float64frombits(uint64(1023+int(k))<<52))
}
