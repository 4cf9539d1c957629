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

// horner evaluates a polynomial whose coefficients run from the highest power.
func horner(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = Mul(sum, x) + c
	}
	return sum
}

// Taylor series, each long enough for an error near 1e-11 on its reduced range.
var (
	sinSeries  = []float64{-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries  = []float64{1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
	atanSeries = []float64{-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1}
	expSeries  = []float64{1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1}
)

// Sincos returns the sine and cosine of a.
func Sincos(a float64) (sin, cos float64) {
	if a == 0 {
		return 0, 1
	}
	a = Wrap(a)
	quarter := math.Floor(Mul(a, 2/math.Pi) + 0.5)
	r := a - Mul(quarter, math.Pi/2)
	s, c := Mul(r, horner(r*r, sinSeries)), horner(r*r, cosSeries)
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
	a += Mul(t, horner(t*t, atanSeries))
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
	return Mul(horner(x-Mul(k, math.Ln2), expSeries), math.Float64frombits(uint64(1023+int(k))<<52))
}
