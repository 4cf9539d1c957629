package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// This is the arithmetic that several kernels share.

func one[V Vector]() V { return Constant[V](1) }

// signOf returns only the sign bits of x.
func signOf[V Vector](x V) V { return And(x, Constant[V](MinusZero)) }

// signed returns x, negated where by has its sign bit set.
func signed[V Vector](x, by V) V { return Xor(x, signOf(by)) }

func lerp(a, b, t Row) Row { return Sub(a, Mul(Sub(a, b), t)) }

// quats is the x, y, z and w of eight rotations.
type quats [4]Row

// The components of a quaternion.
const (
	x = iota
	y
	z
	w
)

// quatsAt loads four rows.
func quatsAt(p Place) (q quats) {
	for i := range q {
		q[i] = p.At(i).Row()
	}
	return q
}

// dot sums four products in pairs.
func dot(a, b [4]Row) Row {
	return Add(Add(Mul(a[x], b[x]), Mul(a[y], b[y])), Add(Mul(a[z], b[z]), Mul(a[w], b[w])))
}

// turnRotations multiplies the rotations of a block, on the right, by a turn.
func turnRotations(block Place, t quats) {
	q := quatsAt(block)
	Store(block.At(x), Add(Add(Mul(q[w], t[x]), Mul(q[x], t[w])), Sub(Mul(q[y], t[z]), Mul(q[z], t[y]))))
	Store(block.At(y), Add(Add(Mul(q[w], t[y]), Mul(q[y], t[w])), Sub(Mul(q[z], t[x]), Mul(q[x], t[z]))))
	Store(block.At(z), Add(Add(Mul(q[w], t[z]), Mul(q[z], t[w])), Sub(Mul(q[x], t[y]), Mul(q[y], t[x]))))
	Store(block.At(w), Sub(Sub(Mul(q[w], t[w]), Mul(q[x], t[x])), Add(Mul(q[y], t[y]), Mul(q[z], t[z]))))
}

// axesOf returns where a rotation takes the three axes: the columns of its matrix.
func axesOf[V Vector](q [4]V) (axes [3][3]V) {
	// These are twice the products of the components.
	x2 := Add(q[x], q[x])
	y2 := Add(q[y], q[y])
	z2 := Add(q[z], q[z])
	xx := Mul(q[x], x2)
	wx := Mul(q[w], x2)
	xy := Mul(q[x], y2)
	xz := Mul(q[x], z2)
	yy := Mul(q[y], y2)
	wy := Mul(q[w], y2)
	yz := Mul(q[y], z2)
	zz := Mul(q[z], z2)
	wz := Mul(q[w], z2)

	// Each pair of elements frees the registers of two products.
	axes[x][y] = Add(xy, wz)
	axes[y][x] = Sub(xy, wz)
	axes[z][x] = Add(xz, wy)
	axes[x][z] = Sub(xz, wy)
	axes[y][z] = Add(yz, wx)
	axes[z][y] = Sub(yz, wx)
	axes[x][x] = fromOne(Add(yy, zz))
	axes[y][y] = fromOne(Add(xx, zz))
	axes[z][z] = fromOne(Add(xx, yy))
	return axes
}

// fromOne returns 1 − v.
func fromOne[V Vector](v V) V { return Sub(one[V](), v) }

// eachBlock runs a body for as many blocks as the argument blocks says, and moves some poses along.
func eachBlock(poses []Place, body func()) {
	Repeat(Argument("blocks").Int(), func() {
		body()
		for _, pose := range poses {
			pose.Advance(Const("BlockRows"))
		}
	})
}
