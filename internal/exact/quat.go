package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Quat is a rotation when it has length 1.
type Quat struct{ X, Y, Z, W float64 }

// Identity is no rotation.
var Identity = Quat{W: 1}

// Q widens a public quaternion.
func Q(q mgl32.Quat) Quat {
	return Quat{X: float64(q.V[0]), Y: float64(q.V[1]), Z: float64(q.V[2]), W: float64(q.W)}
}

// AxisAngle returns the rotation about a unit axis.
func AxisAngle(axis Vec, angle float64) Quat {
	s, c := Sincos(Mul(angle, 0.5))
	v := axis.Scale(s)
	return Quat{X: v.X, Y: v.Y, Z: v.Z, W: c}
}

// Between returns the shortest rotation from one direction to another. If
// either is zero it returns [Identity].
func Between(from, to Vec) Quat { return Arc(from, to).Unit() }

// Arc is Between at any length, for a product that is normalized in the end. The
// quaternion (from × to, from · to) turns twice as far, so adding the identity at
// that one's length halves its angle.
func Arc(from, to Vec) Quat {
	axis := from.Cross(to)
	dot := from.Dot(to)
	w := math.Sqrt(from.Dot(from)*to.Dot(to)) + dot

	opposite := dot < 0 && w < Mul(-1e-12, dot)
	switch {
	case opposite: // A half turn about any axis across them serves.
		axis = from.Perpendicular()
		w = 0
	case w == 0:
		return Identity
	}
	return Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: w}
}

// Axes returns where the rotation takes the X, Y and Z axes.
func (q Quat) Axes() (x, y, z Vec) {
	twice := q.Axis().Add(q.Axis())
	own := q.Axis().Times(twice)                     // 2xx, 2yy, 2zz
	next := Vec{X: q.Y, Y: q.Z, Z: q.X}.Times(twice) // 2xy, 2yz, 2zx
	w := twice.Scale(q.W)                            // 2wx, 2wy, 2wz

	x = Vec{X: 1 - own.Y - own.Z, Y: next.X + w.Z, Z: next.Z - w.Y}
	y = Vec{X: next.X - w.Z, Y: 1 - own.X - own.Z, Z: next.Y + w.X}
	z = Vec{X: next.Z + w.Y, Y: next.Y - w.X, Z: 1 - own.X - own.Y}
	return x, y, z
}

// Basis returns the rotation that takes the axes to the orthonormal,
// right-handed x, y and z.
func Basis(x, y, z Vec) Quat {
	// Each case is the quaternion times a large component of it, which keeps precision.
	trace := x.X + y.Y + z.Z
	switch {
	case trace > 0:
		return Quat{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X, W: 1 + trace}.Unit()
	case x.X >= y.Y && x.X >= z.Z:
		return Quat{X: 1 + x.X - y.Y - z.Z, Y: y.X + x.Y, Z: z.X + x.Z, W: y.Z - z.Y}.Unit()
	case y.Y >= z.Z:
		return Quat{X: y.X + x.Y, Y: 1 + y.Y - x.X - z.Z, Z: z.Y + y.Z, W: z.X - x.Z}.Unit()
	}
	return Quat{X: z.X + x.Z, Y: z.Y + y.Z, Z: 1 + z.Z - x.X - y.Y, W: x.Y - y.X}.Unit()
}

// Quat32 rounds q to a public quaternion.
func (q Quat) Quat32() mgl32.Quat { return mgl32.Quat{W: float32(q.W), V: q.Axis().Vec3()} }

// Axis returns x, y and z: the axis times the sine of half the angle.
func (q Quat) Axis() Vec { return Vec{X: q.X, Y: q.Y, Z: q.Z} }

// Add returns q + r.
func (q Quat) Add(r Quat) Quat { return Quat{X: q.X + r.X, Y: q.Y + r.Y, Z: q.Z + r.Z, W: q.W + r.W} }

// Scale returns q × k.
func (q Quat) Scale(k float64) Quat {
	return Quat{X: float64(q.X * k), Y: float64(q.Y * k), Z: float64(q.Z * k), W: float64(q.W * k)}
}

// Dot returns the dot product.
func (q Quat) Dot(r Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + float64(q.Z*r.Z) + float64(q.W*r.W)
}

// Unit returns q at length 1, or [Identity] if it is zero.
func (q Quat) Unit() Quat {
	if n := math.Sqrt(q.Dot(q)); n > 0 {
		return q.Scale(1 / n)
	}
	return Identity
}

// Inverse undoes a rotation.
func (q Quat) Inverse() Quat { return Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		X: Mul(q.W, r.X) + Mul(q.X, r.W) + Mul(q.Y, r.Z) - Mul(q.Z, r.Y),
		Y: Mul(q.W, r.Y) + Mul(q.Y, r.W) + Mul(q.Z, r.X) - Mul(q.X, r.Z),
		Z: Mul(q.W, r.Z) + Mul(q.Z, r.W) + Mul(q.X, r.Y) - Mul(q.Y, r.X),
		W: Mul(q.W, r.W) - Mul(q.X, r.X) - Mul(q.Y, r.Y) - Mul(q.Z, r.Z),
	}
}

// Rotate applies q to v, as v + w·t + axis × t, where t is twice axis × v.
func (q Quat) Rotate(v Vec) Vec {
	x := Mul(q.Y, v.Z) - Mul(q.Z, v.Y)
	y := Mul(q.Z, v.X) - Mul(q.X, v.Z)
	z := Mul(q.X, v.Y) - Mul(q.Y, v.X)
	x += x
	y += y
	z += z
	return Vec{
		X: v.X + Mul(x, q.W) + (Mul(q.Y, z) - Mul(q.Z, y)),
		Y: v.Y + Mul(y, q.W) + (Mul(q.Z, x) - Mul(q.X, z)),
		Z: v.Z + Mul(z, q.W) + (Mul(q.X, y) - Mul(q.Y, x)),
	}
}

// Near returns whichever of q and −q, the same rotation, lies nearer to r.
func (q Quat) Near(r Quat) Quat {
	if q.Dot(r) < 0 {
		return q.Scale(-1)
	}
	return q
}

// Angle returns the angle of the rotation between q and r, from 0 to π.
func (q Quat) Angle(r Quat) float64 {
	d := q.Inverse().Mul(r)
	return Mul(2, Atan2(d.Axis().Len(), math.Abs(d.W)))
}

// Yaw returns how far q twists about +Y, from -π to π.
func (q Quat) Yaw() float64 { return Wrap(2 * Atan2(q.Y, q.W)) }

// Nlerp blends along the short arc, more cheaply and less evenly than Slerp.
func (q Quat) Nlerp(r Quat, t float64) Quat {
	return q.Scale(1 - float64(t)).Add(r.Near(q).Scale(t)).Unit()
}

// Slerp blends along the short arc at an even rate.
func (q Quat) Slerp(r Quat, t float64) Quat {
	r = r.Near(q)
	if q.Dot(r) > 1-1e-7 {
		return q.Nlerp(r, t) // The sines below would vanish, and the two agree here.
	}

	// Normalizing takes the place of the usual division by the sine of the arc.
	arc := Acos(q.Dot(r))
	from := q.Scale(Sin(Mul(arc, 1-float64(t))))
	to := r.Scale(Sin(Mul(arc, t)))
	return from.Add(to).Unit()
}
