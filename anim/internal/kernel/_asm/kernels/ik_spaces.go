package kernels

import . "github.com/poise/poise/anim/internal/kernel/_asm/lang"

// solver is the twin of ik_spaces.go. An Int that stands for a joint is a nodeAt.
type solver struct{ self, pose, nodes Place }

func newSolver() solver {
	self := Argument("s").Follow()
	return solver{self: self, pose: self.Field("pose").Follow(), nodes: self.Field("nodes").Follow()}
}

func (s solver) parent(n Int) Int { return s.nodes.Offset(n).Field("parent").Int() }

// cells is a joint's numbers in a pose, which lie a row apart.
type cells struct{ rotation, translation, scale Place }

func (s solver) cells(n Int) cells {
	first := s.pose.Offset(s.nodes.Offset(n).Field("cell").Int())
	return cells{rotation: first, translation: first.At(Const("Translation")), scale: first.At(Const("Scale"))}
}

func (c cells) getRotation() Vec    { return c.rotation.Gather(4, 1) }
func (c cells) getTranslation() Vec { return c.translation.Gather(3, 1) }
func (c cells) getScale() Vec       { return c.scale.Gather(3, 1) }
func (c cells) setRotation(q Vec)   { c.rotation.Scatter(q, 4, 1) }

// climb runs a body for n and each of its ancestors that lies below a joint, moving n up.
func (s solver) climb(joint, n Int, body func()) {
	While(func() Condition { return joint.Below(n) }, func() {
		body()
		Set(n, s.parent(n))
	})
}

// space is a space in registers. Of mirror only the sign counts.
type space struct {
	rows   [3]Vec
	mirror Vec
}

func (s solver) enter(joint Int) (sp space) {
	n := s.parent(joint)
	depth := s.nodes.Offset(n).Field("space").Int()
	spaces := s.self.Field("spaces").Follow()
	known := spaces.Offset(s.self.Field("known").Int()).Cursor()
	last := spaces.Offset(depth).Cursor()
	s.self.Field("known").StoreInt(depth)

	// Climb to the nearest ancestor whose space is current, noting the way.
	here := last.Cursor()
	up := func() {
		here.Field("node").StoreInt(n)
		Set(n, s.parent(n))
		here.Advance(-1)
	}
	While(func() Condition { return known.Before(here) }, up)
	While(func() Condition { return Not(here.Field("node").Int().Equals(n)) }, up)

	for i := range sp.rows {
		sp.rows[i] = here.Field("rows").Element(i).Vec()
	}
	sp.mirror = here.Field("mirror").FillVec()

	While(func() Condition { return here.Before(last) }, func() {
		here.Advance(1)
		sp.descend(s.cells(here.Field("node").Int()))
		for i, row := range sp.rows {
			Store(here.Field("rows").Element(i), row)
		}
		here.Field("mirror").Scatter(sp.mirror, 1, 1)
	})
	return sp
}

// descend has a lane for each of its twin's columns.
func (sp space) descend(c cells) {
	for i, row := range sp.rows {
		Set(row, Sub(row, c.translation.At(i).IntoLane(Constant[Vec](0), w)))
	}

	var q [4]Vec
	for i := range q {
		q[i] = c.rotation.At(i).FillVec()
	}

	var turned [3]Vec
	for i, axis := range axesOf(q) {
		turned[i] = Add(Add(Mul(axis[x], sp.rows[x]), Mul(axis[y], sp.rows[y])), Mul(axis[z], sp.rows[z]))
	}

	for i, row := range sp.rows {
		scale := c.scale.At(i).FillVec()
		Set(row, Div(turned[i], scale))
		Set(sp.mirror, Xor(sp.mirror, scale))
	}
}

// apply takes its twin's w from the fourth lane.
func (sp space) apply(v Vec) Vec {
	third := Mul(sp.rows[z], v)
	return PairSums(PairSums(Mul(sp.rows[x], v), Mul(sp.rows[y], v)), PairSums(third, third))
}

func (s solver) seenFrom(joint Int, pointer Place) Vec {
	inParent := s.enter(joint).apply(quatOf(vectorAt(pointer), one[Vec]()))
	c := s.cells(joint)
	return rotate(inverse(c.getRotation()), Sub(inParent, c.getTranslation()))
}

func (s solver) between(joint, from, to Int) Vec {
	v := s.cells(to).getTranslation()
	n := s.parent(to)
	s.climb(joint, n, func() {
		c := s.cells(n)
		Set(v, rotate(c.getRotation(), Mul(v, c.getScale())))
		If(from.Below(n), func() { Set(v, Add(v, c.getTranslation())) })
	})
	return Mul(v, s.cells(joint).getScale())
}

// inParent overwrites turn, and returns it.
func (s solver) inParent(joint, descendant Int, turn Vec) Vec {
	n := s.parent(descendant)
	If(Not(n.Equals(joint)), func() {
		down := s.cells(n).getRotation()
		Set(n, s.parent(n))
		s.climb(joint, n, func() { Set(down, product(s.cells(n).getRotation(), down)) })
		Set(turn, quatOf(rotate(inverse(down), turn), turn))
	})
	return turn
}
