package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// locals writes each block's local matrices as twelve rows, column by column.
func locals() {
	const translation, scale = 4, 7
	function("localsAVX2", "func(dst, pose *float32, blocks int)")
	dst, pose, ones := param("dst"), param("pose"), splat(one)
	column := func(c int, parts ...func() VecVirtual) {
		for i, part := range parts {
			VMOVUPS(mul(part(), at(pose, (scale+c)*row)), at(dst, (3*c+i)*row))
		}
	}
	plus := func(a, b VecVirtual) func() VecVirtual { return func() VecVirtual { return add(a, b) } }
	minus := func(a, b VecVirtual) func() VecVirtual { return func() VecVirtual { return sub(a, b) } }
	diagonal := func(a, b VecVirtual) func() VecVirtual {
		return func() VecVirtual { return sub(ones, add(a, b)) }
	}
	repeat("block", param("blocks"), func() {
		q := loadQuat(pose)
		x, y, z, w := q[0], q[1], q[2], q[3]
		x2, y2, z2 := add(x, x), add(y, y), add(z, z)
		xx, xy, xz := mul(x, x2), mul(x, y2), mul(x, z2)
		yy, yz, zz := mul(y, y2), mul(y, z2), mul(z, z2)
		wx, wy, wz := mul(w, x2), mul(w, y2), mul(w, z2)
		column(0, diagonal(yy, zz), plus(xy, wz), minus(xz, wy))
		column(1, minus(xy, wz), diagonal(xx, zz), plus(yz, wx))
		column(2, plus(xz, wy), minus(yz, wx), diagonal(xx, yy))
		for i := range 3 {
			VMOVUPS(load(at(pose, (translation+i)*row)), at(dst, (9+i)*row))
		}
		advance(pose, block)
		advance(dst, localBlock)
	})
	finish()
}

// chain multiplies each joint's local matrix onto its parent's.
func chain() {
	function("chainAVX2", "func(dst, locals *float32, parents *int32, n int, base *float32)")
	dst, locals, parents, n, base := param("dst"), param("locals"), param("parents"), param("n"), param("base")
	out := GP64()
	MOVQ(dst, out)
	zeros, ones := XMM(), XMM()
	VXORPS(X0, X0, zeros)
	VBROADCASTSS(one, ones)
	Label("block")
	for lane := range 8 {
		parent, index := GP64(), GP64()
		MOVLQSX(at(parents, 4*lane), index)
		SHLQ(U8(6), index)
		LEAQ(Mem{Base: dst, Index: index, Scale: 1}, parent)
		CMOVQMI(base, parent)
		var p [3]VecVirtual
		for c := range p {
			p[c] = XMM()
			VMOVUPS(at(parent, 16*c), p[c])
		}
		term := func(c, i int) VecVirtual {
			v := XMM()
			VBROADCASTSS(at(locals, (3*c+i)*row+4*lane), v)
			return mul(v, p[i])
		}
		for c := range 4 {
			v, last := add(add(term(c, 0), term(c, 1)), term(c, 2)), zeros
			if c == 3 {
				v, last = add(v, at(parent, 48)), ones
			}
			// The bottom row is set, since arithmetic would leave -0 in it.
			VBLENDPS(U8(8), last, v, v)
			VMOVUPS(v, at(out, lane*matrix+16*c))
		}
		DECQ(n)
		JZ(LabelRef("done"))
	}
	advance(parents, 8*4)
	advance(locals, localBlock)
	advance(out, 8*matrix)
	JMP(LabelRef("block"))
	Label("done")
	finish()
}

func skin() {
	function("skinAVX2", "func(dst, model *float32, joints *int32, inverseBind *float32, n int)")
	dst, model, joints, bind := param("dst"), param("model"), param("joints"), param("inverseBind")
	repeat("joint", param("n"), func() {
		from := GP64()
		MOVL(at(joints, 0), from.As32())
		SHLQ(U8(6), from)
		ADDQ(model, from)
		var a quat
		for c := range a {
			a[c] = YMM()
			VBROADCASTF128(at(from, 16*c), a[c])
		}
		// Each register holds two columns.
		for half := range 2 {
			columns := load(at(bind, half*row))
			var b quat
			for i := range b {
				b[i] = YMM()
				VPERMILPS(U8(0x55*i), columns, b[i])
			}
			VMOVUPS(dot(a, b), at(dst, half*row))
		}
		advance(joints, 4)
		advance(bind, matrix)
		advance(dst, matrix)
	})
	finish()
}
