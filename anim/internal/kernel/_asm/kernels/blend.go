package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// These are the twins of blend_portable.go.

func override()      { newBlender(sumRotations).floats() }
func add()           { newBlender(addRotations).floats() }
func overrideQuant() { newBlender(sumRotations).integers() }
func addQuant()      { newBlender(addRotations).integers() }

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

// blender goes through a layout's steps, which are in the order of their kinds.
type blender struct {
	pose, shares, a, b Place
	t                  Row
	layout             Place
	step, still        Place // The step in hand, and its first still row.
	combine            combiner
}

func newBlender(combine combiner) blender {
	layout := Argument("l").Follow()
	return blender{
		pose:    Argument("pose").Follow(),
		shares:  Argument("shares").Follow(),
		a:       Argument("a").Follow(),
		b:       Argument("b").Follow(),
		t:       Argument("t").FillRow(),
		layout:  layout,
		step:    layout.Field("steps").Follow(),
		still:   layout.Field("still").Follow(),
		combine: combine,
	}
}

func (b blender) field(name string) Int { return b.step.Field(name).Int() }

func (b blender) target() Place { return b.pose.Offset(b.field("pose")).Cursor() }

func (b blender) share() Row { return b.shares.Offset(b.field("share")).Row() }

// eachTrack runs a body for the steps of one kind, each of which has some still rows.
func (b blender) eachTrack(kind string, stillRows int, body func()) {
	Repeat(b.layout.Field("counts").Element(Const(kind)).Int(), func() {
		body()
		b.step.Advance(1)
		b.still.Advance(stillRows)
	})
}

// eachRotation is eachTrack for rotations. It samples only those that have a share.
func (b blender) eachRotation(kind string, stillRows int, sample func() quats) {
	b.eachTrack(kind, stillRows, func() {
		share := b.share()
		If(Not(Blank(share)), func() { b.combine(b.target(), sample(), share) })
	})
}

// packed samples a rotation whose rows lie the step's stride apart in the frames.
func (b blender) packed(sample func(at Int, component int) Row) (q quats) {
	at := b.field("at")
	stride := b.field("stride")
	for i := range q {
		q[i] = sample(at, i)
		at = at.Plus(stride)
	}
	return q
}

func (b blender) stillRotations() {
	b.eachRotation("stillRotation", 4, func() quats { return quatsAt(b.still) })
}

// floats blends frames that hold float32.
func (b blender) floats() {
	sample := func(at Int, row int) Row {
		return lerp(b.a.Offset(at).At(row).Row(), b.b.Offset(at).At(row).Row(), b.t)
	}

	b.eachRotation("wholeRotation", 0, func() quats {
		at := b.field("at")
		return quats{sample(at, x), sample(at, y), sample(at, z), sample(at, w)}
	})

	b.eachRotation("mixedRotation", 4, func() quats {
		moving := b.step.Field("mask").Mask()
		return b.packed(func(at Int, i int) Row { return Select(moving, sample(at, 0), b.still.At(i).Row()) })
	})

	b.stillRotations()

	b.eachTrack("linearRow", 0, func() {
		row := b.target()
		sum := row.Row()
		added := Add(sum, Mul(sample(b.field("at"), 0), b.share()))
		Store(row, Select(b.step.Field("mask").Mask(), added, sum))
	})
}

// integers blends quantized frames, as quant_portable.go does.
func (b blender) integers() {
	bases := Const("baseRow")
	sampler := func() func(at Int, i int) Row {
		picks := b.still.At(Const("pickRow")).Row()
		steps := b.still.At(Const("stepRow")).Row()
		unpack := func(frame Place) Row { return ToFloat(PickBytes(frame.Twice(), picks)) }
		return func(at Int, i int) Row {
			between := lerp(unpack(b.a.Offset(at)), unpack(b.b.Offset(at)), b.t)
			return Add(Mul(between, steps), b.still.At(bases+i).Row())
		}
	}

	b.eachRotation("mixedRotation", bases+4, func() quats { return b.packed(sampler()) })

	b.stillRotations()

	b.eachTrack("linearRow", bases+1, func() {
		row := b.target()
		added := Mul(sampler()(b.field("at"), 0), b.share())
		Store(row, Add(added, row.Row()))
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
