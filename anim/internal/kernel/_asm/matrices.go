package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// locals writes each block's local matrices as twelve rows: row 4i+k has the
// i-th row of joint k's matrix, then that of joint k+4.
// It also starts to fetch the matrices that chain will write, which in a crowd are
// not in the cache. A prefetch past their end is harmless.
func locals() {
	const (
		translation = 4
		scale       = 7
	)
	function("localsAVX2", "func(dst, pose *float32, blocks int, matrices *float32)")
	dst := param("dst")
	pose := param("pose")
	matrices := param("matrices")
	ones := splat(one)

	// line transposes the i-th row of eight matrices into place. Its elements are functions so
	// that each is computed just before its use, which saves registers.
	line := func(i int, elements ...func() VecVirtual) {
		var v [3]VecVirtual
		for c, element := range elements {
			v[c] = mul(element(), at(pose, (scale+c)*row))
		}
		for half, pairs := range []func(...Op){VUNPCKLPS, VUNPCKHPS} {
			left := binary(pairs)(v[0], v[1])
			right := binary(pairs)(v[2], at(pose, (translation+i)*row))
			VMOVUPS(binary(VUNPCKLPD)(left, right), at(dst, (4*i+2*half)*row))
			VMOVUPS(binary(VUNPCKHPD)(left, right), at(dst, (4*i+2*half+1)*row))
		}
	}
	plus := func(a, b VecVirtual) func() VecVirtual { return func() VecVirtual { return add(a, b) } }
	minus := func(a, b VecVirtual) func() VecVirtual { return func() VecVirtual { return sub(a, b) } }
	diagonal := func(a, b VecVirtual) func() VecVirtual {
		return func() VecVirtual { return sub(ones, add(a, b)) }
	}

	repeat("block", param("blocks"), func() {
		for lane := range 8 {
			PREFETCHT0(at(matrices, lane*matrix))
		}
		advance(matrices, 8*matrix)

		q := loadQuat(pose)
		x := q[0]
		y := q[1]
		z := q[2]
		w := q[3]
		x2 := add(x, x)
		y2 := add(y, y)
		z2 := add(z, z)
		xx := mul(x, x2)
		xy := mul(x, y2)
		xz := mul(x, z2)
		yy := mul(y, y2)
		yz := mul(y, z2)
		zz := mul(z, z2)
		wx := mul(w, x2)
		wy := mul(w, y2)
		wz := mul(w, z2)

		line(0, diagonal(yy, zz), minus(xy, wz), plus(xz, wy))
		line(1, plus(xy, wz), diagonal(xx, zz), minus(yz, wx))
		line(2, minus(xz, wy), plus(yz, wx), diagonal(xx, yy))

		advance(pose, block)
		advance(dst, localBlock)
	})
	finish()
}

// chain multiplies each joint's local matrix onto its parent's.
func chain() {
	// A link of ../hierarchy.go: the offsets of its fields, and its size.
	const (
		matrixAt = 0
		parentAt = 4
		localAt  = 8
		link     = 12
	)
	// These choose lanes for VBLENDPS.
	const (
		secondColumn = 0xf0
		bottomRow    = 0x88
	)

	function("chainAVX2", "func(dst, locals *float32, links *byte, roots, children int, base *float32)")
	dst := param("dst")
	locals := param("locals")
	links := param("links")
	base := param("base")

	// Each register holds two columns. These pick a number for each from a local row.
	picks := [2]VecVirtual{
		load(words("firstColumns", 0, 0, 0, 0, 1, 1, 1, 1)),
		load(words("lastColumns", 2, 2, 2, 2, 3, 3, 3, 3)),
	}
	const oneBits = 0x3f800000
	bottoms := [2]VecVirtual{YMM(), load(words("corner", 0, 0, 0, 0, 0, 0, 0, oneBits))}
	VXORPS(Y0, Y0, bottoms[0])
	nothing := splat(signBit) // Adding -0 changes no bit.

	field := func(offset int) Register { return word(at(links, offset)) }
	joint := func(parent Mem) {
		local := field(localAt)
		out := Mem{Base: dst, Index: field(matrixAt), Scale: 1}
		var p, l [3]VecVirtual
		for i := range p {
			p[i] = YMM()
			l[i] = YMM()
			VBROADCASTF128(parent.Offset(16*i), p[i])
			VBROADCASTF128(Mem{Base: locals, Index: local, Scale: 1, Disp: 4 * i * row}, l[i])
		}

		for half, pick := range picks {
			term := func(i int) VecVirtual { return mul(binary(VPERMILPS)(l[i], pick), p[i]) }
			v := add(add(term(0), term(1)), term(2))
			if half == 1 {
				origin := YMM()
				VBLENDPS(U8(secondColumn), parent.Offset(row), nothing, origin)
				v = add(v, origin)
			}
			// The bottom row is set, since arithmetic would leave -0 in it.
			VBLENDPS(U8(bottomRow), bottoms[half], v, v)
			VMOVUPS(v, out.Offset(half*row))
		}
		advance(links, link)
	}

	repeat("root", param("roots"), func() { joint(at(base, 0)) })
	repeat("child", param("children"), func() { joint(Mem{Base: dst, Index: field(parentAt), Scale: 1}) })
	finish()
}

func skin() {
	function("skinAVX2", "func(dst, model *float32, joints *int32, inverseBind *float32, n int)")
	dst := param("dst")
	model := param("model")
	joints := param("joints")
	bind := param("inverseBind")
	repeat("joint", param("n"), func() {
		from := GP64()
		MOVL(at(joints, 0), from.As32())
		SHLQ(U8(matrixShift), from)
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
				VPERMILPS(U8(0x55*i), columns, b[i]) // Spreads each column's i-th number over it.
			}
			VMOVUPS(dot(a, b), at(dst, half*row))
		}

		advance(joints, 4)
		advance(bind, matrix)
		advance(dst, matrix)
	})
	finish()
}
