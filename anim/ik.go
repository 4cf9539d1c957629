package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/kernel"
)

// GoalKind says what a goal does.
type GoalKind int32

// The kinds of goal.
const (
	// Aim turns Joint by the shortest arc until the line from it to Tip passes
	// through Target. If Tip is Joint, the line is Axis in the joint's own frame.
	// Below full weight it eases off for a target that is nearly straight behind,
	// where the shortest arc would flip from one side to the other.
	Aim GoalKind = iota
	// Reach bends the limb Joint, Middle, Tip until Tip is at Target, or as near
	// as it gets. The limb keeps the plane that it bends in and Tip keeps its
	// orientation. Axis, in Joint's frame, is where Middle goes when a straight
	// limb bends; a limb that is bent the other way is folded back through
	// straight. The limb keeps a bend of at least Angle, or what it had if that
	// is less, since a knee snaps as it nears straight.
	Reach
	// Turn rotates Joint by Angle about Axis in model space.
	Turn
	// Shift moves Joint by Axis in model space.
	Shift
)

// Goal is one inverse kinematics step. Its joints must descend from Joint.
type Goal struct {
	Kind               GoalKind
	Joint, Middle, Tip Joint
	// End, if it is a descendant of Tip, is what a Reach brings to Target in
	// Tip's place: a toe, say.
	End    Joint
	Target mgl32.Vec3 // In model space.
	Axis   mgl32.Vec3
	Angle  float32
	Weight float32 // From 0, no change, to 1.
	Port   Port
}

// Solve applies a goal. One that cannot be solved, because it is not finite,
// its joints are not a chain, or they have no length, changes nothing.
func (p *Pose) Solve(g *Goal) {
	weight := exact.Clamp(float64(g.Weight), 0, 1)
	if weight == 0 {
		return
	}
	s := p.skeleton
	parent, target, axis := s.Parent(g.Joint), exact.V(g.Target), exact.V(g.Axis)
	switch g.Kind {
	case Aim:
		if s.Contains(g.Joint, g.Tip) {
			target, _ = p.fromModel(parent, target, exact.Vec{})
			p.aim(g, target, weight)
		}
	case Reach:
		if g.Joint < g.Middle && g.Middle < g.Tip && s.Contains(g.Joint, g.Middle) && s.Contains(g.Middle, g.Tip) {
			target, _ = p.fromModel(parent, target, exact.Vec{})
			p.reach(g, target, weight)
		}
	case Turn:
		_, axis = p.fromModel(parent, exact.Vec{}, axis)
		if p.mirrored(parent) {
			weight = -weight
		}
		if angle := exact.Mul(float64(g.Angle), weight); exact.Finite(angle) {
			p.turn(g.Joint, exact.AxisAngle(axis.Unit(), angle))
		}
	case Shift:
		_, axis = p.fromModel(parent, exact.Vec{}, axis)
		if moved := p.vector(g.Joint, kernel.Translation).Add(axis.Scale(weight)).Vec3(); exact.V(moved).Finite() {
			p.setVector(g.Joint, kernel.Translation, moved)
		}
	}
}

// turn rotates a joint in its parent's space, unless the rotation is not finite.
func (p *Pose) turn(j Joint, by exact.Quat) {
	if q := by.Mul(p.rotation(j)); exact.Finite(q.Dot(q)) {
		p.setRotation(j, q.Unit())
	}
}

// aim and reach work in the space of the joint's parent, which makes them exact
// under any scale or mirroring above it.
func (p *Pose) aim(g *Goal, target exact.Vec, weight float64) {
	tip := exact.Vec{}
	if g.Tip == g.Joint {
		tip = exact.V(g.Axis)
	}
	origin := p.vector(g.Joint, kernel.Translation)
	line := p.toAncestor(g.Tip, p.skeleton.Parent(g.Joint), tip).Sub(origin)
	turn := exact.Between(line, target.Sub(origin))
	if weight < 1 {
		weight *= exact.Smoothstep((math.Pi - exact.Identity.Angle(turn)) / (math.Pi / 3 * (1 - weight)))
		turn = exact.Identity.Slerp(turn, weight)
	}
	p.turn(g.Joint, turn)
}

func (p *Pose) reach(g *Goal, target exact.Vec, weight float64) {
	s := p.skeleton
	parent := s.Parent(g.Joint)
	root := p.vector(g.Joint, kernel.Translation)
	middle, tip := p.toAncestor(g.Middle, parent, exact.Vec{}), p.toAncestor(g.Tip, parent, exact.Vec{})
	upper, lower := middle.Sub(root), tip.Sub(middle)
	a, b := upper.Len(), lower.Len()
	if g.End > g.Tip && s.Contains(g.Tip, g.End) {
		target = target.Add(tip.Sub(p.toAncestor(g.End, parent, exact.Vec{})))
	}
	line := tip.Lerp(target, weight).Sub(root)
	if a == 0 || b == 0 || !line.Finite() {
		return
	}

	// The hinge is the limb's own, leaning on the hint as the limb straightens.
	along := upper.Scale(1 / a)
	hinge := along.Cross(lower.Scale(1 / b))
	hint := p.rotation(g.Joint).Rotate(exact.V(g.Axis)).Cross(along).Unit()
	if hinge.Dot(hint) < 0 {
		hinge = hinge.Scale(-1)
	}
	const nearlyStraight = 0.05 // The sine of about 3°.
	hinge = hinge.Add(hint.Scale(max(0, nearlyStraight-hinge.Len()))).Unit()
	if hinge == (exact.Vec{}) {
		hinge = along.Perpendicular()
	}
	straightest := min(max(exact.Cos(float64(g.Angle)), along.Dot(lower)/b), 1)
	cos := exact.Clamp((line.Dot(line)-exact.Mul(a, a)-exact.Mul(b, b))/(2*a*b), -1, straightest)
	bent := along.Scale(cos).Add(hinge.Cross(along).Scale(math.Sqrt((1 - cos) * (1 + cos)))).Scale(b)
	bend, swing := exact.Between(lower, bent), exact.Between(upper.Add(bent), line)

	// Each rotation is carried into the space of the joint that takes it.
	toMiddle, toTip := p.rotationBelow(parent, s.Parent(g.Middle)), p.rotationBelow(parent, s.Parent(g.Tip))
	p.turn(g.Tip, toTip.Inverse().Mul(swing.Mul(bend).Inverse()).Mul(toTip))
	p.turn(g.Middle, toMiddle.Inverse().Mul(bend).Mul(toMiddle))
	p.turn(g.Joint, swing)
}
