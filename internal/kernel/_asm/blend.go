package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func shares() {
	const item, mask, weight, cover, group = 16, 0, 4, 8, 12
	function("sharesAVX2", "func(dst, left *float32, rows int, masks *float32, items *byte, n int)")
	dst, left, rows, masks, items, n := param("dst"), param("left"), param("rows"), param("masks"), param("items"), param("n")
	ones := splat(one)
	stride := GP64()
	IMUL3Q(U32(row), rows, stride)
	// Items are walked from the last, so dst starts past the last one's rows.
	past := GP64()
	MOVQ(n, past)
	IMULQ(stride, past)
	ADDQ(past, dst)
	SHLQ(U8(4), n)
	ADDQ(items, n)
	maskRow := func(it Register, base int) Mem {
		return Mem{Base: masks, Index: offset(at(it, base+mask)), Scale: 1}
	}
	repeat("rows", rows, func() {
		open, end, out := YMM(), GP64(), GP64()
		VMOVAPS(ones, open)
		MOVQ(n, end)
		MOVQ(dst, out)

		Label("rank")
		size, first, it := GP64(), GP64(), GP64()
		MOVL(at(end, group-item), size.As32())
		SHLQ(U8(4), size)
		MOVQ(end, first)
		SUBQ(size, first)
		sum := mul(splat(at(first, cover)), maskRow(first, 0))
		LEAQ(at(first, item), it)
		JMP(LabelRef("covered"))
		Label("cover")
		VADDPS(mul(splat(at(it, cover)), maskRow(it, 0)), sum, sum)
		advance(it, item)
		Label("covered")
		CMPQ(it, end)
		JB(LabelRef("cover"))
		scaled := div(open, most(sum, ones))

		Label("share")
		SUBQ(U8(item), end)
		SUBQ(stride, out)
		share := mul(splat(at(end, weight)), maskRow(end, 0))
		CMPL(at(end, cover), U8(0))
		JEQ(LabelRef("additive"))
		VMULPS(scaled, share, share)
		JMP(LabelRef("store"))
		Label("additive")
		VMULPS(open, share, share)
		Label("store")
		VMOVUPS(share, at(out, 0))
		CMPQ(end, first)
		JA(LabelRef("share"))

		VMULPS(sub(ones, least(sum, ones)), open, open)
		CMPQ(end, items)
		JA(LabelRef("rank"))
		VMOVUPS(open, at(left, 0))
		advance(left, row)
		advance(masks, row)
		advance(dst, row)
	})
	finish()
}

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

// blend has a loop for each kind of track in ../pack.go, in their order.
func blend(name string, combine func(pose Register, sample quat, share VecVirtual)) {
	const step, poseAt, shareAt, frameAt, stride, mask = 24, 0, 4, 8, 12, 16
	function(name, "func(pose, shares, a, b *float32, t float32, steps *byte, still *float32, counts *uint32)")
	pose, shares, a, b := param("pose"), param("shares"), param("a"), param("b")
	steps, still, counts := param("steps"), param("still"), param("counts")
	t := splat(Load(Param("t"), XMM()))
	field := func(m Mem) GPVirtual {
		r := GP64()
		MOVL(m, r.As32())
		return r
	}
	sample := func(offset Register, i int) VecVirtual {
		from := load(Mem{Base: a, Index: offset, Scale: 1, Disp: i * row})
		return sub(from, mul(sub(from, Mem{Base: b, Index: offset, Scale: 1, Disp: i * row}), t))
	}
	share := func() Mem { return Mem{Base: shares, Index: field(at(steps, shareAt)), Scale: 1} }
	target := func() Register {
		r := field(at(steps, poseAt))
		ADDQ(pose, r)
		return r
	}
	moving := func() VecVirtual {
		m := YMM()
		VPMOVSXBD(at(steps, mask), m)
		return m
	}
	choose := func(m, yes, no VecVirtual) VecVirtual {
		VBLENDVPS(m, yes, no, yes)
		return yes
	}
	rotations := func(kind int, label string, values func() quat) {
		repeat(label, field(at(counts, 4*kind)), func() {
			s := load(share())
			VPTEST(s, s)
			JZ(LabelRef(label + "_untouched"))
			combine(target(), values(), s)
			Label(label + "_untouched")
			advance(steps, step)
			if kind > 0 {
				advance(still, 4*row)
			}
		})
	}
	rotations(0, "whole", func() quat {
		offset := field(at(steps, frameAt))
		return quat{sample(offset, 0), sample(offset, 1), sample(offset, 2), sample(offset, 3)}
	})
	rotations(1, "part", func() (q quat) {
		offset, gap, m := field(at(steps, frameAt)), GP64(), moving()
		MOVWQZX(at(steps, stride), gap)
		for i := range q {
			if i > 0 {
				ADDQ(gap, offset)
			}
			q[i] = choose(m, sample(offset, 0), load(at(still, i*row)))
		}
		return q
	})
	rotations(2, "still", func() quat { return loadQuat(still) })
	repeat("linear", field(at(counts, 4*3)), func() {
		place := at(target(), 0)
		sum := load(place)
		VMOVUPS(choose(moving(), add(sum, mul(sample(field(at(steps, frameAt)), 0), share())), sum), place)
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
	x, y, z := mul(sample[0], s), mul(sample[1], s), mul(sample[2], s)
	w := add(mul(sample[3], s), sub(splat(one), share))
	q := loadQuat(pose)
	qx, qy, qz, qw := q[0], q[1], q[2], q[3]
	VMOVUPS(add(add(mul(qw, x), mul(qx, w)), sub(mul(qy, z), mul(qz, y))), at(pose, 0))
	VMOVUPS(add(add(mul(qw, y), mul(qy, w)), sub(mul(qz, x), mul(qx, z))), at(pose, row))
	VMOVUPS(add(add(mul(qw, z), mul(qz, w)), sub(mul(qx, y), mul(qy, x))), at(pose, 2*row))
	VMOVUPS(sub(sub(mul(qw, w), mul(qx, x)), add(mul(qy, y), mul(qz, z))), at(pose, 3*row))
}

func normalize() {
	function("normalizeAVX2", "func(pose *float32, blocks int)")
	pose, ones, floor := param("pose"), splat(one), splat(leastSquare)
	repeat("block", param("blocks"), func() {
		q, length := loadQuat(pose), YMM()
		VSQRTPS(most(dot(q, q), floor), length)
		s := div(ones, length)
		for i := range q {
			VMOVUPS(mul(q[i], s), at(pose, i*row))
		}
		advance(pose, block)
	})
	finish()
}
