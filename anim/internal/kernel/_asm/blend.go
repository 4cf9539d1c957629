package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// shares goes down the ranks, with what is still open in left.
func shares() {
	const item, mask, weight, cover, group = 16, 0, 4, 8, 12
	function("sharesAVX2", "func(dst, left *float32, rows int, masks *float32, items *byte, n int)")
	dst := param("dst")
	left := param("left")
	stride := param("rows")
	masks := param("masks")
	items := param("items")
	end := param("n")
	ones := splat(one)
	r := GP64()
	SHLQ(U8(5), stride)
	// Items are walked from the last, so dst starts past the last one's rows.
	MOVQ(end, r)
	IMULQ(stride, r)
	ADDQ(r, dst)
	SHLQ(U8(4), end)
	ADDQ(items, end)
	this := func(base Register) Mem { return Mem{Base: base, Index: r, Scale: 1} }
	eachRow := func(name string, body func()) {
		LEAQ(at(stride, -row), r)
		Label(name)
		body()
		SUBQ(U8(row), r)
		JGE(LabelRef(name))
	}
	maskOf := func(it Register) Register {
		m := offset(at(it, mask))
		ADDQ(masks, m)
		return m
	}
	eachRow("open", func() { VMOVUPS(ones, this(left)) })

	Label("rank")
	CMPL(at(end, group-item), U8(1))
	JNE(LabelRef("several"))
	SUBQ(U8(item), end)
	SUBQ(stride, dst)
	w := splat(at(end, weight))
	m := maskOf(end)
	CMPL(at(end, cover), U8(0))
	JEQ(LabelRef("adds"))
	eachRow("override", func() {
		wanted := mul(w, this(m))
		open := load(this(left))
		VMOVUPS(mul(wanted, open), this(dst))
		VMOVUPS(mul(sub(ones, wanted), open), this(left))
	})
	JMP(LabelRef("ranked"))
	Label("adds")
	eachRow("add", func() { VMOVUPS(mul(mul(w, this(m)), this(left)), this(dst)) })
	JMP(LabelRef("ranked"))

	Label("several")
	size := GP64()
	first := GP64()
	it := GP64()
	out := GP64()
	MOVL(at(end, group-item), size.As32())
	SHLQ(U8(4), size)
	MOVQ(end, first)
	SUBQ(size, first)
	eachRow("row", func() {
		sum := mul(splat(at(first, cover)), this(maskOf(first)))
		LEAQ(at(first, item), it)
		Label("cover")
		VADDPS(mul(splat(at(it, cover)), this(maskOf(it))), sum, sum)
		advance(it, item)
		CMPQ(it, end)
		JB(LabelRef("cover"))
		open := load(this(left))
		scaled := div(open, most(sum, ones))
		VMOVUPS(mul(sub(ones, least(sum, ones)), open), this(left))

		MOVQ(dst, out)
		Label("share")
		SUBQ(U8(item), it)
		SUBQ(stride, out)
		share := mul(splat(at(it, weight)), this(maskOf(it)))
		CMPL(at(it, cover), U8(0))
		JEQ(LabelRef("additive"))
		VMOVUPS(mul(share, scaled), this(out))
		CMPQ(it, first)
		JA(LabelRef("share"))
		JMP(LabelRef("shared"))
		Label("additive")
		VMOVUPS(mul(share, open), this(out))
		CMPQ(it, first)
		JA(LabelRef("share"))
		Label("shared")
	})
	MOVQ(out, dst)
	MOVQ(first, end)

	Label("ranked")
	CMPQ(end, items)
	JA(LabelRef("rank"))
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
	function(name, "func(pose, shares, a, b *float32, t float32, l *byte)")
	pose := param("pose")
	shares := param("shares")
	a := param("a")
	b := param("b")
	const stepsAt, stillAt, countsAt = 0, 24, 48
	layout := param("l")
	steps := GP64()
	still := GP64()
	MOVQ(at(layout, stepsAt), steps)
	MOVQ(at(layout, stillAt), still)
	t := splat(Load(Param("t"), XMM()))
	sample := func(offset Register, i int) VecVirtual {
		from := load(Mem{Base: a, Index: offset, Scale: 1, Disp: i * row})
		return sub(from, mul(sub(from, Mem{Base: b, Index: offset, Scale: 1, Disp: i * row}), t))
	}
	share := func() Mem { return Mem{Base: shares, Index: word(at(steps, shareAt)), Scale: 1} }
	target := func() Register {
		r := word(at(steps, poseAt))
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
		repeat(label, word(at(layout, countsAt+4*kind)), func() {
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
		offset := word(at(steps, frameAt))
		return quat{sample(offset, 0), sample(offset, 1), sample(offset, 2), sample(offset, 3)}
	})
	rotations(1, "part", func() (q quat) {
		offset := word(at(steps, frameAt))
		gap := GP64()
		m := moving()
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
	repeat("linear", word(at(layout, countsAt+4*3)), func() {
		place := at(target(), 0)
		sum := load(place)
		VMOVUPS(choose(moving(), add(sum, mul(sample(word(at(steps, frameAt)), 0), share())), sum), place)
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
