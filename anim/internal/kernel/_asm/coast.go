package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/reg"
)

// These are the twins of ../coast.go.

// The rows of a block, of which the first are its rotation's.
const (
	rotationRows = 4
	blockRows    = block / row
)

func splatParam(name string) VecVirtual { return splat(Load(Param(name), XMM())) }

func advanceBlock(pointers ...Register) {
	for _, p := range pointers {
		advance(p, block)
	}
}

func trend() {
	function("trendAVX2", "func(pose, other *float32, blocks int, at, span float32)")
	pose := param("pose")
	other := param("other")
	fraction := splatParam("at")
	span := splatParam("span")
	repeat("block", param("blocks"), func() {
		sign := and(dot(loadQuat(pose), loadQuat(other)), splat(signBit))
		for i := range blockRows {
			there := load(at(other, i*row))
			if i < rotationRows {
				there = xor(there, sign)
			}
			here := load(at(pose, i*row))
			way := sub(there, here)
			VMOVUPS(add(here, mul(way, fraction)), at(pose, i*row))
			VMOVUPS(mul(way, span), at(other, i*row))
		}
		advanceBlock(pose, other)
	})
	finish()
}

// undoThen returns one number of the inverse of a, times the rotation in memory at b.
func undoThen(a quat, b Register, i int) VecVirtual {
	times := func(i, k int) VecVirtual { return mul(a[i], at(b, k*row)) }
	if i == 3 {
		return add(add(times(3, 3), times(0, 0)), add(times(1, 1), times(2, 2)))
	}
	next := (i + 1) % 3
	last := (i + 2) % 3
	return add(sub(times(3, i), times(i, 3)), sub(times(last, next), times(next, last)))
}

func offsets() {
	function("offsetsAVX2", "func(first, second, from, fromRate, to, toRate *float32, blocks int)")
	first := param("first")
	second := param("second")
	from := param("from")
	fromRate := param("fromRate")
	to := param("to")
	toRate := param("toRate")
	repeat("block", param("blocks"), func() {
		toPose := loadQuat(to)
		toChange := loadQuat(toRate)
		sign := and(undoThen(toPose, from, 3), splat(signBit))
		for i := range rotationRows {
			turn := undoThen(toPose, from, i)
			VMOVUPS(xor(turn, sign), at(first, i*row))
			later := xor(add(add(turn, undoThen(toPose, fromRate, i)), undoThen(toChange, from, i)), sign)
			if i == 3 {
				later = most(later, xor(sign, sign))
			}
			VMOVUPS(later, at(second, i*row))
		}

		for i := rotationRows; i < blockRows; i++ {
			gap := sub(load(at(from, i*row)), at(to, i*row))
			VMOVUPS(gap, at(first, i*row))
			VMOVUPS(add(gap, sub(load(at(fromRate, i*row)), at(toRate, i*row))), at(second, i*row))
		}
		advanceBlock(first, second, from, fromRate, to, toRate)
	})
	finish()
}

func coast() {
	function("coastAVX2", "func(pose, first, second *float32, blocks int, t, share float32)")
	pose := param("pose")
	first := param("first")
	second := param("second")
	t := splatParam("t")
	share := splatParam("share")
	offset := func(i int) VecVirtual {
		a := load(at(first, i*row))
		return mul(sub(a, mul(sub(a, at(second, i*row)), t)), share)
	}

	repeat("block", param("blocks"), func() {
		turn := quat{offset(0), offset(1), offset(2), add(offset(3), sub(splat(one), share))}
		turnRotations(pose, turn)
		for i := rotationRows; i < blockRows; i++ {
			VMOVUPS(add(load(at(pose, i*row)), offset(i)), at(pose, i*row))
		}
		advanceBlock(pose, first, second)
	})
	finish()
}
