package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// These are the twins of blend_portable.go.

func override() { blend(sumRotations) }

func add() { blend(addRotations) }

// combiner works a sample of eight rotations into a block of the pose.
type combiner func(block Place, sample quats, share Row)

func sumRotations(block Place, sample quats, share Row) {
	sum := quatsAt(block)
	share = signed(share, dot(sample, sum))
	for i := range sum {
		Store(block.At(i), Add(sum[i], Mul(sample[i], share)))
	}
}

func addRotations(block Place, sample quats, share Row) {
	shortWay := signed(share, sample[w])
	var turn quats
	for i := range turn {
		turn[i] = Mul(sample[i], shortWay)
	}
	turn[w] = Add(turn[w], fromOne(share))
	turnRotations(block, turn)
}

// blend has a loop for each kind of track, in the order that a layout lists them.
func blend(combine combiner) {
	pose := Argument("pose").Follow()
	shares := Argument("shares").Follow()
	a := Argument("a").Follow()
	b := Argument("b").Follow()
	t := Argument("t").FillRow()
	layout := Argument("l").Follow()
	step := layout.Field("steps").Follow()
	still := layout.Field("still").Follow()

	// These read the step in hand.
	target := func() Place { return pose.Offset(step.Field("pose").Int()).Cursor() }
	share := func() Row { return shares.Offset(step.Field("share").Int()).Row() }
	moving := func() Row { return step.Field("mask").Integers() }
	sample := func(at Int, row int) Row { return lerp(a.Offset(at).At(row).Row(), b.Offset(at).At(row).Row(), t) }

	eachTrack := func(kind string, body func()) {
		Repeat(layout.Field("counts").Element(Const(kind)).Int(), func() {
			body()
			step.Advance(1)
		})
	}
	rotate := func(values func() quats) {
		share := share()
		If(Not(Blank(share)), func() { combine(target(), values(), share) })
	}

	eachTrack("wholeRotation", func() {
		rotate(func() quats {
			at := step.Field("at").Int()
			return quats{sample(at, x), sample(at, y), sample(at, z), sample(at, w)}
		})
	})

	eachTrack("mixedRotation", func() {
		rotate(func() (q quats) {
			at := step.Field("at").Int()
			stride := step.Field("stride").Int()
			moving := moving()
			for i := range q {
				q[i] = Select(moving, sample(at, 0), still.At(i).Row())
				at = at.Plus(stride)
			}
			return q
		})
		still.Advance(len(quats{}))
	})

	eachTrack("stillRotation", func() {
		rotate(func() quats { return quatsAt(still) })
		still.Advance(len(quats{}))
	})

	eachTrack("linearRow", func() {
		row := target()
		sum := row.Row()
		added := Add(sum, Mul(sample(step.Field("at").Int(), 0), share()))
		Store(row, Select(moving(), added, sum))
	})
}

func normalize() {
	pose := Argument("pose").Follow()
	eachBlock([]Place{pose}, func() {
		q := quatsAt(pose)
		square := Most(Constant[Row](Number("leastSquare")), dot(q, q))
		scale := Div(one[Row](), Sqrt(square))
		for i := range q {
			Store(pose.At(i), Mul(q[i], scale))
		}
	})
}
