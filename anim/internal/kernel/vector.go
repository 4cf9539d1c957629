package kernel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// vec and quat are the arithmetic of IK. Unlike package exact's they are float32,
// and sum in the order that suits one vector register.
type (
	vec  struct{ x, y, z float32 }
	quat struct{ x, y, z, w float32 }
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// least and most give b if either is NaN, as the vector instructions do.
func least(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func most(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func vecOf(v *mgl32.Vec3) vec { return vec{x: v[0], y: v[1], z: v[2]} }

func (v vec) wide() exact.Vec { return exact.Vec{X: float64(v.x), Y: float64(v.y), Z: float64(v.z)} }

func (v vec) add(w vec) vec { return vec{x: v.x + w.x, y: v.y + w.y, z: v.z + w.z} }

func (v vec) sub(w vec) vec { return vec{x: v.x - w.x, y: v.y - w.y, z: v.z - w.z} }

func (v vec) scale(k float32) vec {
	return vec{x: float32(v.x * k), y: float32(v.y * k), z: float32(v.z * k)}
}

func (v vec) times(w vec) vec {
	return vec{x: float32(v.x * w.x), y: float32(v.y * w.y), z: float32(v.z * w.z)}
}

func (v vec) dot(w vec) float32 { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }

func (v vec) cross(w vec) vec {
	return vec{
		x: float32(v.y*w.z) - float32(v.z*w.y),
		y: float32(v.z*w.x) - float32(v.x*w.z),
		z: float32(v.x*w.y) - float32(v.y*w.x),
	}
}

// unit returns v at length 1. It is not finite if v has no direction.
func (v vec) unit() vec { return v.scale(1 / sqrt(v.dot(v))) }

func quatOf(axis vec, w float32) quat { return quat{x: axis.x, y: axis.y, z: axis.z, w: w} }

func narrow(q exact.Quat) quat {
	return quat{x: float32(q.X), y: float32(q.Y), z: float32(q.Z), w: float32(q.W)}
}

func (q quat) axis() vec { return vec{x: q.x, y: q.y, z: q.z} }

func (q quat) inverse() quat { return quat{x: -q.x, y: -q.y, z: -q.z, w: q.w} }

// mul returns the rotation r followed by q.
func (q quat) mul(r quat) quat {
	return quat{
		x: (mul(q.w, r.x) + mul(q.x, r.w)) + (mul(q.y, r.z) - mul(q.z, r.y)),
		y: (mul(q.w, r.y) - mul(q.x, r.z)) + (mul(q.y, r.w) + mul(q.z, r.x)),
		z: (mul(q.w, r.z) + mul(q.x, r.y)) + (mul(q.z, r.w) - mul(q.y, r.x)),
		w: (mul(q.w, r.w) - mul(q.x, r.x)) + (-mul(q.y, r.y) - mul(q.z, r.z)),
	}
}

// rotate returns v + w·t + axis × t, where t is twice axis × v. That is q v q⁻¹ for
// a q of length 1.
func (q quat) rotate(v vec) vec {
	t := q.axis().cross(v)
	t = t.add(t)
	return v.add(t.scale(q.w)).add(q.axis().cross(t))
}

// unit returns q at length 1, and whether it was finite and not next to zero.
func (q quat) unit() (quat, bool) {
	square := (mul(q.x, q.x) + mul(q.y, q.y)) + (mul(q.z, q.z) + mul(q.w, q.w))
	n := sqrt(square)
	return quat{x: q.x / n, y: q.y / n, z: q.z / n, w: q.w / n}, square > leastSquare && square <= math.MaxFloat32
}

// arc returns the shortest rotation from one direction to another, at any length.
// The quaternion (from × to, from · to) turns twice as far, so adding the identity
// at that one's length halves its angle.
func arc(from, to vec) quat {
	if dot := from.dot(to); dot > 0 {
		lengths := sqrt(mul(from.dot(from), to.dot(to)))
		return quatOf(from.cross(to), lengths+dot)
	}
	// Towards a half turn that sum cancels, which takes more digits.
	return narrow(exact.Arc(from.wide(), to.wide()))
}
