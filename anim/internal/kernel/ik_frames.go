package kernel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Local takes a point from model space to a joint's own, in which its children lie.
// Until the next goal, the caller may then change that joint or any below it.
func (s *Solver) Local(joint int32, point *mgl32.Vec3) exact.Vec {
	n := s.at(joint)
	seen := s.seenFrom(n, vecOf(point))
	scale := s.cells(n).vector(Scale)
	return vec{x: seen.x / scale.x, y: seen.y / scale.y, z: seen.z / scale.z}.wide()
}

// Ray returns a joint's place in model space, and where an axis of its own points
// there, at any length.
func (s *Solver) Ray(joint int32, axis *mgl32.Vec3) (origin, direction exact.Vec) {
	n := s.at(joint)
	c := s.cells(n)
	rows := &s.enter(n).rows
	row := func(i int) exact.Vec { return exact.V(mgl32.Vec3(rows[i][:3])) }

	// These are the columns of the space's inverse, times its determinant.
	x := row(1).Cross(row(2))
	y := row(2).Cross(row(0))
	z := row(0).Cross(row(1))
	determinant := row(0).Dot(x)
	leave := func(v vec) exact.Vec {
		return x.Scale(float64(v.x)).Add(y.Scale(float64(v.y))).Add(z.Scale(float64(v.z)))
	}

	shift := vec{x: rows[0][3], y: rows[1][3], z: rows[2][3]}
	origin = leave(c.vector(Translation).sub(shift)).Scale(1 / determinant)
	inParent := c.rotation().rotate(vecOf(axis).times(c.vector(Scale)))
	return origin, leave(inParent).Scale(math.Copysign(1, determinant))
}

// TurnBy is Turn for a caller that has the sine and cosine of half the angle, both times any factor.
func (s *Solver) TurnBy(joint int32, axis *mgl32.Vec3, sin, cos float32) {
	n := s.at(joint)
	if !uses(turnKernel) || !turnVector(s, n, axis, sin, cos) {
		s.turn(n, vecOf(axis), sin, cos)
	}
}

// Nudge is Reach to a point that is given by its offset from where the tip is.
func (s *Solver) Nudge(joint, middle, tip int32, hint, offset *mgl32.Vec3, weight float32) {
	if !s.isAncestor(joint, tip) {
		return
	}
	at, _ := s.Ray(tip, hint)
	target := at.Add(exact.V(*offset)).Vec3()
	s.Reach(joint, middle, tip, tip, hint, &target, 0, weight)
}
