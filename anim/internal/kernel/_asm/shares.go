package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An Item of ../kernel.go: its size, and the offsets of its fields.
const (
	itemShift  = 4
	item       = 1 << itemShift
	itemMask   = 0
	itemWeight = 4
	itemCover  = 8
	itemGroup  = 12
)

// shares goes down the ranks, with what is still open in left. The register end is
// just past the last item of the rank in hand, and r is the offset of the row.
func shares() {
	function("sharesAVX2", "func(dst, left *float32, rows int, masks *float32, items *byte, n int)")
	dst := param("dst")
	left := param("left")
	stride := param("rows")
	masks := param("masks")
	items := param("items")
	end := param("n")
	ones := splat(one)
	r := GP64()

	SHLQ(U8(rowShift), stride)
	// Items are walked from the last, so dst starts past the last one's rows.
	MOVQ(end, r)
	IMULQ(stride, r)
	ADDQ(r, dst)
	SHLQ(U8(itemShift), end)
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
		m := offset(at(it, itemMask))
		ADDQ(masks, m)
		return m
	}

	eachRow("open", func() { VMOVUPS(ones, this(left)) })

	// A rank of one item takes the short way, as in shareAlone.
	Label("rank")
	CMPL(at(end, itemGroup-item), U8(1))
	JNE(LabelRef("several"))
	SUBQ(U8(item), end)
	SUBQ(stride, dst)
	w := splat(at(end, itemWeight))
	m := maskOf(end)
	CMPL(at(end, itemCover), U8(0))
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

	// A rank of several sums their cover first, as in shareAmong.
	Label("several")
	size := GP64()
	first := GP64()
	it := GP64()
	out := GP64()
	MOVL(at(end, itemGroup-item), size.As32())
	SHLQ(U8(itemShift), size)
	MOVQ(end, first)
	SUBQ(size, first)
	eachRow("row", func() {
		sum := mul(splat(at(first, itemCover)), this(maskOf(first)))
		LEAQ(at(first, item), it)
		Label("cover")
		VADDPS(mul(splat(at(it, itemCover)), this(maskOf(it))), sum, sum)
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
		share := mul(splat(at(it, itemWeight)), this(maskOf(it)))
		CMPL(at(it, itemCover), U8(0))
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
