package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// The axes of a character that has not turned.
var (
	Left    = Vec{X: 1}
	Up      = Vec{Y: 1}
	Forward = Vec{Z: 1}
)

// V widens a public vector.
func V(v mgl32.Vec3) Vec { return Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// Heading returns the level unit vector that a character at yaw faces.
func Heading(yaw float64) Vec {
	sin, cos := Sincos(yaw)
	return Vec{X: sin, Z: cos}
}

// Vec3 rounds v to a public vector.
func (v Vec) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(v.X), float32(v.Y), float32(v.Z)} }

// Store is Vec3 straight into its place. In a tick that is quicker, since copying
// an array that has just been written stalls the processor.
func (v Vec) Store(dst *mgl32.Vec3) {
	dst[0], dst[1], dst[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{X: v.X + w.X, Y: v.Y + w.Y, Z: v.Z + w.Z} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{X: v.X - w.X, Y: v.Y - w.Y, Z: v.Z - w.Z} }

// Scale returns v × k.
func (v Vec) Scale(k float64) Vec {
	return Vec{X: float64(v.X * k), Y: float64(v.Y * k), Z: float64(v.Z * k)}
}

// Min returns the lesser on each axis.
func (v Vec) Min(w Vec) Vec { return Vec{X: min(v.X, w.X), Y: min(v.Y, w.Y), Z: min(v.Z, w.Z)} }

// Max returns the greater on each axis.
func (v Vec) Max(w Vec) Vec { return Vec{X: max(v.X, w.X), Y: max(v.Y, w.Y), Z: max(v.Z, w.Z)} }

// Times multiplies axis by axis.
func (v Vec) Times(w Vec) Vec {
	return Vec{X: float64(v.X * w.X), Y: float64(v.Y * w.Y), Z: float64(v.Z * w.Z)}
}

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		X: float64(v.Y*w.Z) - float64(v.Z*w.Y),
		Y: float64(v.Z*w.X) - float64(v.X*w.Z),
		Z: float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec) Unit() Vec {
	if n := v.Len(); n > 0 {
		return v.Scale(1 / n)
	}
	return Vec{}
}

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Scale(1 - float64(t)).Add(w.Scale(t)) }

// Level returns v without its height.
func (v Vec) Level() Vec { return Vec{X: v.X, Z: v.Z} }

// Yaw returns the heading of v: 0 along +Z and positive towards +X.
func (v Vec) Yaw() float64 { return Atan2(v.X, v.Z) }

// Turned returns v turned about +Y.
func (v Vec) Turned(yaw float64) Vec {
	s, c := Sincos(yaw)
	return Vec{X: Mul(v.X, c) + Mul(v.Z, s), Y: v.Y, Z: Mul(v.Z, c) - Mul(v.X, s)}
}

// Reject returns the component of v at right angles to a unit axis.
func (v Vec) Reject(axis Vec) Vec { return v.Sub(axis.Scale(v.Dot(axis))) }

// Angle returns the angle between two directions, from 0 to π.
func (v Vec) Angle(w Vec) float64 { return Atan2(v.Cross(w).Len(), v.Dot(w)) }

// Perpendicular returns some unit vector at right angles to v.
func (v Vec) Perpendicular() Vec {
	if math.Abs(v.X) > math.Abs(v.Y) {
		return v.Cross(Up).Unit()
	}
	return v.Cross(Left).Unit()
}

// Finite reports whether no component is NaN or infinite.
func (v Vec) Finite() bool { return Finite(v.X, v.Y, v.Z) }

// FromArray is the inverse of [Vec.Array].
func FromArray(a [3]float64) Vec { return Vec{X: a[0], Y: a[1], Z: a[2]} }

// Array returns X, Y and Z.
func (v Vec) Array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Bearing returns the heading of v, as Yaw does, and how far it points above the level.
func (v Vec) Bearing() (yaw, pitch float64) { return v.Yaw(), Atan2(v.Y, v.Level().Len()) }

// Towards returns the unit vector that has a bearing.
func Towards(yaw, pitch float64) Vec {
	sin, cos := Sincos(pitch)
	return Heading(yaw).Scale(cos).Add(Vec{Y: sin})
}
