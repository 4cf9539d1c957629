package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// These are the twins of coast.go.

func trend() {
	pose := Argument("pose").Follow()
	other := Argument("other").Follow()
	at := Argument("at").FillRow()
	span := Argument("span").FillRow()

	eachBlock([]Place{pose, other}, func() {
		sign := signOf(dot(quatsAt(pose), quatsAt(other)))
		for i := range Const("BlockRows") {
			there := other.At(i).Row()
			if i < Const("Translation") {
				there = Xor(there, sign)
			}
			here := pose.At(i).Row()
			way := Sub(there, here)
			Store(pose.At(i), Add(here, Mul(way, at)))
			Store(other.At(i), Mul(way, span))
		}
	})
}

// undoThen returns component i of the inverse of a, times the rotation at b.
func undoThen(a quats, b Place, i int) Row {
	times := func(i, k int) Row { return Mul(a[i], b.At(k).Row()) }
	if i == w {
		return Add(Add(times(w, w), times(x, x)), Add(times(y, y), times(z, z)))
	}
	next := (i + 1) % 3
	last := (i + 2) % 3
	return Add(Sub(times(w, i), times(i, w)), Sub(times(last, next), times(next, last)))
}

func offsets() {
	first := Argument("first").Follow()
	second := Argument("second").Follow()
	from := Argument("from").Follow()
	fromRate := Argument("fromRate").Follow()
	to := Argument("to").Follow()
	toRate := Argument("toRate").Follow()

	eachBlock([]Place{first, second, from, fromRate, to, toRate}, func() {
		toPose := quatsAt(to)
		toChange := quatsAt(toRate)
		sign := signOf(undoThen(toPose, from, w))
		for i := range toPose {
			turn := undoThen(toPose, from, i)
			Store(first.At(i), Xor(turn, sign))
			later := Xor(Add(Add(turn, undoThen(toPose, fromRate, i)), undoThen(toChange, from, i)), sign)
			if i == w {
				later = Most(later, Constant[Row](0))
			}
			Store(second.At(i), later)
		}

		for i := Const("Translation"); i < Const("BlockRows"); i++ {
			gap := Sub(from.At(i).Row(), to.At(i).Row())
			Store(first.At(i), gap)
			Store(second.At(i), Add(gap, Sub(fromRate.At(i).Row(), toRate.At(i).Row())))
		}
	})
}

func coast() {
	pose := Argument("pose").Follow()
	first := Argument("first").Follow()
	second := Argument("second").Follow()
	t := Argument("t").FillRow()
	share := Argument("share").FillRow()
	offset := func(i int) Row { return Mul(lerp(first.At(i).Row(), second.At(i).Row(), t), share) }

	eachBlock([]Place{pose, first, second}, func() {
		turnRotations(pose, quats{offset(x), offset(y), offset(z), Add(offset(w), fromOne(share))})
		for i := Const("Translation"); i < Const("BlockRows"); i++ {
			Store(pose.At(i), Add(pose.At(i).Row(), offset(i)))
		}
	})
}
