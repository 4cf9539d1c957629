package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// quat is the x, y, z and w of eight rotations.
type quat [4]VecVirtual

func loadQuat(base Register) (q quat) {
	for i := range q {
		q[i] = load(at(base, i*row))
	}
	return q
}

func dot(a, b quat) VecVirtual {
	return add(add(mul(a[0], b[0]), mul(a[1], b[1])), add(mul(a[2], b[2]), mul(a[3], b[3])))
}

// A Layout and a step of ../pack.go: the offsets of their fields, and a step's size.
const (
	layoutSteps  = 0
	layoutStill  = 24
	layoutCounts = 48

	stepPose   = 0
	stepShare  = 4
	stepFrame  = 8
	stepStride = 12
	stepMask   = 16
	step       = 24
)

// The kinds of track, as ../pack.go numbers them.
const (
	wholeRotation = iota
	mixedRotation
	stillRotation
	linearRow
)

// blend has a loop for each kind of track, in their order. combine works a sample
// of eight rotations into the pose.
func blend(name string, combine func(pose Register, sample quat, share VecVirtual)) {
	function(name, "func(pose, shares, a, b *float32, t float32, l *byte)")
	pose := param("pose")
	shares := param("shares")
	a := param("a")
	b := param("b")
	layout := param("l")
	steps := GP64()
	still := GP64()
	MOVQ(at(layout, layoutSteps), steps)
	MOVQ(at(layout, layoutStill), still)
	t := splat(Load(Param("t"), XMM()))

	// These read the step in hand. sample interpolates a row of the two frames.
	sample := func(offset Register, i int) VecVirtual {
		from := load(Mem{Base: a, Index: offset, Scale: 1, Disp: i * row})
		return sub(from, mul(sub(from, Mem{Base: b, Index: offset, Scale: 1, Disp: i * row}), t))
	}
	share := func() Mem { return Mem{Base: shares, Index: word(at(steps, stepShare)), Scale: 1} }
	target := func() Register {
		r := word(at(steps, stepPose))
		ADDQ(pose, r)
		return r
	}
	moving := func() VecVirtual {
		m := YMM()
		VPMOVSXBD(at(steps, stepMask), m)
		return m
	}
	choose := func(m, yes, no VecVirtual) VecVirtual {
		VBLENDVPS(m, yes, no, yes)
		return yes
	}

	rotations := func(kind int, label string, values func() quat) {
		repeat(label, word(at(layout, layoutCounts+4*kind)), func() {
			s := load(share())
			VPTEST(s, s)
			JZ(LabelRef(label + "_untouched"))
			combine(target(), values(), s)
			Label(label + "_untouched")
			advance(steps, step)
			if kind != wholeRotation {
				advance(still, 4*row)
			}
		})
	}

	rotations(wholeRotation, "whole", func() quat {
		offset := word(at(steps, stepFrame))
		return quat{sample(offset, 0), sample(offset, 1), sample(offset, 2), sample(offset, 3)}
	})
	rotations(mixedRotation, "part", func() (q quat) {
		offset := word(at(steps, stepFrame))
		gap := GP64()
		m := moving()
		MOVWQZX(at(steps, stepStride), gap)
		for i := range q {
			if i > 0 {
				ADDQ(gap, offset)
			}
			q[i] = choose(m, sample(offset, 0), load(at(still, i*row)))
		}
		return q
	})
	rotations(stillRotation, "still", func() quat { return loadQuat(still) })
	repeat("linear", word(at(layout, layoutCounts+4*linearRow)), func() {
		place := at(target(), 0)
		sum := load(place)
		lanes := moving()
		value := sample(word(at(steps, stepFrame)), 0)
		added := add(sum, mul(value, share()))
		VMOVUPS(choose(lanes, added, sum), place)
		advance(steps, step)
	})
	finish()
}

func sumRotations(pose Register, sample quat, share VecVirtual) {
	q := loadQuat(pose)
	s := xor(share, and(dot(sample, q), splat(signBit)))
	for i := range q {
		VMOVUPS(add(q[i], mul(sample[i], s)), at(pose, i*row))
	}
}

func addRotations(pose Register, sample quat, share VecVirtual) {
	s := xor(share, and(sample[3], splat(signBit)))
	x := mul(sample[0], s)
	y := mul(sample[1], s)
	z := mul(sample[2], s)
	w := add(mul(sample[3], s), sub(splat(one), share))
	turnRotations(pose, quat{x, y, z, w})
}

// turnRotations multiplies the rotations of a block, on the right, by a turn.
func turnRotations(pose Register, turn quat) {
	x, y, z, w := turn[0], turn[1], turn[2], turn[3]

	q := loadQuat(pose)
	qx := q[0]
	qy := q[1]
	qz := q[2]
	qw := q[3]
	VMOVUPS(add(add(mul(qw, x), mul(qx, w)), sub(mul(qy, z), mul(qz, y))), at(pose, 0))
	VMOVUPS(add(add(mul(qw, y), mul(qy, w)), sub(mul(qz, x), mul(qx, z))), at(pose, row))
	VMOVUPS(add(add(mul(qw, z), mul(qz, w)), sub(mul(qx, y), mul(qy, x))), at(pose, 2*row))
	VMOVUPS(sub(sub(mul(qw, w), mul(qx, x)), add(mul(qy, y), mul(qz, z))), at(pose, 3*row))
}

func normalize() {
	function("normalizeAVX2", "func(pose *float32, blocks int)")
	pose := param("pose")
	ones := splat(one)
	floor := splat(leastSquare)
	repeat("block", param("blocks"), func() {
		q := loadQuat(pose)
		length := YMM()
		VSQRTPS(most(dot(q, q), floor), length)
		s := div(ones, length)
		for i := range q {
			VMOVUPS(mul(q[i], s), at(pose, i*row))
		}
		advance(pose, block)
	})
	finish()
}
