package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// These are the twins of matrices_portable.go. A row holds two columns of a matrix.

// locals writes each block's local matrices as twelve rows: row 4i+k has the i-th
// row of joint k's matrix, and then that of joint k+4. It also starts to fetch the
// matrices that chain will write, which in a crowd are not in the cache.
func locals() {
	dst := Argument("dst").Follow()
	pose := Argument("pose").Follow()
	matrices := Argument("matrices").Follow()
	translation := pose.At(Const("Translation"))
	scale := pose.At(Const("Scale"))

	eachBlock([]Place{pose}, func() {
		for joint := range Const("Lanes") {
			matrices.At(joint).Prefetch()
		}

		axes := axesOf(quatsAt(pose))
		for i := range 3 {
			element := func(axis int) Row { return Mul(axes[axis][i], scale.At(axis).Row()) }
			for k, row := range Transpose(element(x), element(y), element(z), translation.At(i).Row()) {
				Store(dst.At(4*i+k), row)
			}
		}

		matrices.Advance(Const("Lanes"))
		dst.Advance(Const("LocalRows"))
	})
}

// column returns the place of one of a matrix's columns.
func column(matrix Place, i int) Place { return matrix.Element(4 * i) }

// chain multiplies each joint's local matrix onto its parent's.
func chain() {
	dst := Argument("dst").Follow()
	locals := Argument("locals").Follow()
	link := Argument("links").Follow()
	base := Argument("base").Follow()

	multiply := func(parent Place) {
		local := locals.Offset(link.Field("local").Int())
		matrix := dst.Offset(link.Field("matrix").Int())
		var axes, lines [3]Row
		for i := range axes {
			axes[i] = column(parent, i).Twice()
			lines[i] = local.At(4 * i).Twice()
		}

		// turned applies the parent to a column of the local matrix and the next.
		turned := func(c int) Row {
			term := func(i int) Row { return Mul(Spread(lines[i], c, c+1), axes[i]) }
			return Add(Add(term(x), term(y)), term(z))
		}

		// The bottom row is set, since arithmetic would leave -0 in it.
		Store(column(matrix, 0), Mix(turned(0), Constant[Row](0), 3, 7))
		origin := Mix(Constant[Row](MinusZero), column(parent, 2).Row(), 4, 5, 6, 7)
		Store(column(matrix, 2), Mix(Add(turned(2), origin), Constant[Row](0, 0, 0, 0, 0, 0, 0, 1), 3, 7))
		link.Advance(1)
	}

	Repeat(Argument("roots").Int(), func() { multiply(base) })
	Repeat(Argument("children").Int(), func() { multiply(dst.Offset(link.Field("parent").Int())) })
}

func skin() {
	dst := Argument("dst").Follow()
	model := Argument("model").Follow()
	joint := Argument("joints").Follow()
	bind := Argument("inverseBind").Follow()

	Repeat(Argument("n").Int(), func() {
		matrix := model.Index(joint.Int()).Cursor()
		var a [4]Row
		for i := range a {
			a[i] = column(matrix, i).Twice()
		}

		for _, c := range []int{0, 2} {
			b := column(bind, c).Row()
			Store(column(dst, c), dot(a, [4]Row{Lane(b, x), Lane(b, y), Lane(b, z), Lane(b, w)}))
		}

		dst.Advance(1)
		joint.Advance(1)
		bind.Advance(1)
	})
}
