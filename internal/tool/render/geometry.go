package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

var up = vec{0, 1, 0}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// clamp limits x to the range from lo to hi. NaN gives lo.
func clamp(x, lo, hi float32) float32 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// unit returns v at length 1, or zero if it has no direction.
func unit(v vec) vec {
	if n := float32(math.Sqrt(float64(dot(&v, v[0], v[1], v[2])))); n > 0 {
		return vec{v[0] / n, v[1] / n, v[2] / n}
	}
	return vec{}
}

// dot is for inner loops, where mgl32's methods cost a copy of each array
// (BenchmarkFilm).
func dot(v *vec, x, y, z float32) float32 { return v[0]*x + v[1]*y + v[2]*z }

func origin(m *mgl32.Mat4) vec { return vec{m[12], m[13], m[14]} }

// heading returns the yaw of a matrix's +Z axis, in radians.
func heading(m *mgl32.Mat4) float64 { return math.Atan2(float64(m[8]), float64(m[10])) }

// turn applies a matrix to a direction.
func turn(m *mgl32.Mat4, v vec) vec {
	return vec{
		m[0]*v[0] + m[4]*v[1] + m[8]*v[2],
		m[1]*v[0] + m[5]*v[1] + m[9]*v[2],
		m[2]*v[0] + m[6]*v[1] + m[10]*v[2],
	}
}

// place applies a matrix to a point.
func place(m *mgl32.Mat4, v vec) vec {
	return vec{
		m[0]*v[0] + m[4]*v[1] + m[8]*v[2] + m[12],
		m[1]*v[0] + m[5]*v[1] + m[9]*v[2] + m[13],
		m[2]*v[0] + m[6]*v[1] + m[10]*v[2] + m[14],
	}
}

// box is a bounding box. The zero value is empty.
type box struct {
	lo, hi vec
	filled bool
}

// add grows the box to hold a point, unless that is not finite.
func (b *box) add(p vec) {
	if !(abs(p[0])+abs(p[1])+abs(p[2]) <= math.MaxFloat32) {
		return
	}
	if !b.filled {
		*b = box{lo: p, hi: p, filled: true}
	}
	for k, x := range p {
		b.lo[k] = min(b.lo[k], x)
		b.hi[k] = max(b.hi[k], x)
	}
}

func (b *box) centre() vec { return b.lo.Add(b.hi).Mul(0.5) }

// longest returns the length of the longest side.
func (b *box) longest() float32 {
	d := b.hi.Sub(b.lo)
	return max(d[0], d[1], d[2])
}

// corner returns one of the eight corners. The bits of i choose its end along X, Y and Z.
func (b *box) corner(i int) vec {
	ends := [2]vec{b.lo, b.hi}
	return vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
}

// round returns the nearest of 1, 2.5 and 5 times a power of ten.
func round(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	switch digits := x / power; {
	case digits < 1.6:
		return power
	case digits < 3.6:
		return 2.5 * power
	case digits < 7.1:
		return 5 * power
	}
	return 10 * power
}
