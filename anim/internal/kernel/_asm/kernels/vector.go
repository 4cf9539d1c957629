package kernels

import (
	"math"

	. "github.com/poise/poise/anim/internal/kernel/_asm/lang"
)

// These are the twins of vector.go. A vector or a quaternion is one Vec, and a number
// fills every lane of one. No result depends on a vector's fourth lane.

// vectorAt loads the mgl32.Vec3 that a pointer points to.
func vectorAt(pointer Place) Vec { return pointer.Follow().Element(0).Gather(3, 1) }

// negate flips the signs of some lanes.
func negate(v Vec, lanes ...int) Vec {
	var signs [4]float32
	for _, lane := range lanes {
		signs[lane] = MinusZero
	}
	return Xor(v, Constant[Vec](signs[:]...))
}

func dot3(a, b Vec) Vec {
	m := Mul(a, b)
	return Add(Add(Lane(m, x), Lane(m, y)), Lane(m, z))
}

// cross takes three shuffles instead of four, by working out z, x, y and then
// rotating the lanes into place.
func cross(a, b Vec) Vec {
	next := func(v Vec) Vec { return Pick(v, y, z, x, w) }
	return next(Sub(Mul(a, next(b)), Mul(next(a), b)))
}

func length(v Vec) Vec { return Sqrt(dot3(v, v)) }

func reciprocal(v Vec) Vec { return Div(one[Vec](), v) }

func unit3(v Vec) Vec { return Mul(v, reciprocal(length(v))) }

// quatOf joins an axis and a number.
func quatOf(axis, number Vec) Vec { return Mix(axis, number, w) }

func inverse(q Vec) Vec { return negate(q, x, y, z) }

// product is the twin of quat.mul: each component of q times a shuffled, signed r.
func product(q, r Vec) Vec {
	byX := negate(Mul(Lane(q, x), Pick(r, w, z, y, x)), y, w)
	first := Add(Mul(Lane(q, w), r), byX)
	byY := negate(Mul(Lane(q, y), Pick(r, z, w, x, y)), z, w)
	byZ := negate(Mul(Lane(q, z), Pick(r, y, x, w, z)), x, w)
	return Add(first, Add(byY, byZ))
}

func rotate(q, v Vec) Vec {
	t := cross(q, v)
	t = Add(t, t)
	return Add(Add(v, Mul(t, Lane(q, w))), cross(q, t))
}

func requireFinite(square Vec) { Require(Above(Constant[Vec](float32(math.Inf(1))), square)) }

// unit4 declines where its twin reports false.
func unit4(q Vec) Vec {
	m := Mul(q, q)
	m = Add(m, Pick(m, y, x, w, z))
	square := Add(m, Pick(m, z, w, x, y))
	Require(Above(square, Constant[Vec](Number("leastSquare"))))
	requireFinite(square)
	return Div(q, Sqrt(square))
}

// arc declines from a right angle on.
func arc(from, to Vec) Vec {
	d := dot3(from, to)
	Require(Above(d, Constant[Vec](0)))
	return quatOf(cross(from, to), Add(Sqrt(Mul(dot3(from, from), dot3(to, to))), d))
}
