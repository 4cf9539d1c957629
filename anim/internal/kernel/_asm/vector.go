package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These are the twins of ../vector.go. A vector or a quaternion fills one XMM
// register, and a number is in every lane of one. No result depends on a
// vector's fourth lane.

// minus flips the sign of the lane that it is xored with.
const minus = 1 << 31

// These choose lanes for VBLENDPS.
const (
	axisLanes = 0b0111
	wLane     = 0b1000
)

var constants = map[string]Mem{}

// constant declares four words, once.
func constant(name string, values ...U32) Mem {
	if _, ok := constants[name]; !ok {
		constants[name] = words(name, values...)
	}
	return constants[name]
}

// number loads one number into all four lanes.
func number(m Mem) VecVirtual {
	v := XMM()
	VBROADCASTSS(m, v)
	return v
}

func load4(m Mem) VecVirtual {
	v := XMM()
	VMOVUPS(m, v)
	return v
}

// pick returns the lanes of v in a new order.
func pick(v VecVirtual, x, y, z, w int) VecVirtual {
	out := XMM()
	VPERMILPS(U8(x|y<<2|z<<4|w<<6), v, out)
	return out
}

func lane(v VecVirtual, i int) VecVirtual { return pick(v, i, i, i, i) }

// gather loads n numbers that lie stride apart, and zeroes the other lanes.
func gather(m Mem, n, stride int) VecVirtual {
	v := XMM()
	VMOVSS(m, v)
	for i := 1; i < n; i++ {
		VINSERTPS(U8(i<<4), m.Offset(i*stride), v, v)
	}
	return v
}

// scatter stores the first n lanes a row apart.
func scatter(v VecVirtual, m Mem, n int) {
	VMOVSS(v, m)
	for i := 1; i < n; i++ {
		VEXTRACTPS(U8(i), v, m.Offset(i*row))
	}
}

func sqrt(v VecVirtual) VecVirtual {
	out := XMM()
	VSQRTPS(v, out)
	return out
}

func dot3(a VecVirtual, b Op) VecVirtual {
	m := mul(a, b)
	return add(add(lane(m, 0), lane(m, 1)), lane(m, 2))
}

// cross takes three shuffles instead of four, by working out z, x, y and then
// rotating the lanes into place.
func cross(a, b VecVirtual) VecVirtual {
	next := func(v VecVirtual) VecVirtual { return pick(v, 1, 2, 0, 3) }
	return next(sub(mul(a, next(b)), mul(next(a), b)))
}

func unit3(v VecVirtual) VecVirtual { return mul(v, div(number(one), sqrt(dot3(v, v)))) }

// quatOf joins an axis and the fourth lane of w.
func quatOf(axis, w VecVirtual) VecVirtual {
	q := XMM()
	VBLENDPS(U8(wLane), w, axis, q)
	return q
}

func inverse(q VecVirtual) VecVirtual { return xor(q, constant("conjugate", minus, minus, minus, 0)) }

// product is the twin of quat.mul: each component of q times a shuffled, signed r.
func product(q, r VecVirtual) VecVirtual {
	x := xor(mul(lane(q, 0), pick(r, 3, 2, 1, 0)), constant("signsOfX", 0, minus, 0, minus))
	first := add(mul(lane(q, 3), r), x)
	y := xor(mul(lane(q, 1), pick(r, 2, 3, 0, 1)), constant("signsOfY", 0, 0, minus, minus))
	z := xor(mul(lane(q, 2), pick(r, 1, 0, 3, 2)), constant("signsOfZ", minus, 0, 0, minus))
	return add(first, add(y, z))
}

func rotate(q, v VecVirtual) VecVirtual {
	t := cross(q, v)
	t = add(t, t)
	return add(add(v, mul(t, lane(q, 3))), cross(q, t))
}

// needAbove declines unless a is greater than b, and so if either is NaN.
func needAbove(a VecVirtual, b Op) {
	VUCOMISS(b, a)
	JLS(LabelRef("decline"))
}

func needFinite(square VecVirtual) {
	infinity := XMM()
	VMOVSS(constant("infinity", 0x7f800000), infinity)
	needAbove(infinity, square)
}

// unit4 declines where its twin reports false.
func unit4(q VecVirtual) VecVirtual {
	m := mul(q, q)
	m = add(m, pick(m, 1, 0, 3, 2))
	square := add(m, pick(m, 2, 3, 0, 1))
	needAbove(square, leastSquare)
	needFinite(square)
	return div(q, sqrt(square))
}

// arc declines from a right angle on.
func arc(from, to VecVirtual) VecVirtual {
	d := dot3(from, to)
	needAbove(d, constant("zero", 0))
	return quatOf(cross(from, to), add(sqrt(mul(dot3(from, from), dot3(to, to))), d))
}
