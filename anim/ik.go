package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/kernel"
	"github.com/poise/poise/internal/names"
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

// String returns "aim", "reach", "turn" or "shift".
func (k GoalKind) String() string {
	return names.Of(uint8(min(uint32(k), 255)), []string{"aim", "reach", "turn", "shift"})
}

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
	p.startSpaces()
	p.solve(g)
}

// solve asks only for the space of the joint's parent, which drops the spaces
// below that: just the ones that it then makes wrong.
func (p *Pose) solve(g *Goal) {
	weight := exact.Clamp(float64(g.Weight), 0, 1)
	if weight == 0 {
		return
	}
	s := p.skeleton
	switch g.Kind {
	case Aim:
		if s.Contains(g.Joint, g.Tip) {
			p.aim(g, weight)
		}
	case Reach:
		if g.Joint < g.Middle && g.Middle < g.Tip && s.Contains(g.Joint, g.Middle) && s.Contains(g.Middle, g.Tip) {
			p.reach(g, weight)
		}
	case Turn:
		space := p.spaceOf(s.Parent(g.Joint))
		if space.mirrored {
			weight = -weight
		}
		if angle := exact.Mul(float64(g.Angle), weight); math.Abs(angle) <= math.MaxFloat64 {
			p.rotate(g.Joint, exact.AxisAngle(space.direction(exact.V(g.Axis)).Unit(), angle).Mul(p.rotation(g.Joint)))
		}
	case Shift:
		by := p.spaceOf(s.Parent(g.Joint)).direction(exact.V(g.Axis))
		if moved := p.vector(g.Joint, kernel.Translation).Add(by.Scale(weight)).Vec3(); exact.V(moved).Finite() {
			p.setVector(g.Joint, kernel.Translation, moved)
		}
	}
}

// rotate sets a joint's rotation to q at length 1, unless q is zero or not finite.
func (p *Pose) rotate(j Joint, q exact.Quat) {
	if square := q.Dot(q); square > 0 && square <= math.MaxFloat64 {
		p.setRotation(j, q.Scale(1/math.Sqrt(square)))
	}
}

func (p *Pose) aim(g *Goal, weight float64) {
	line := exact.V(g.Axis).Times(p.vector(g.Joint, kernel.Scale))
	if g.Tip != g.Joint {
		line = p.within(g.Joint, g.Tip)
	}
	turn := exact.Arc(line, p.seenFrom(g.Joint, exact.V(g.Target)))
	if weight < 1 {
		turn = turn.Unit()
		sine := turn.Axis().Len()
		angle := exact.Mul(2, exact.Atan2(sine, turn.W))
		weight *= exact.Smoothstep((math.Pi - angle) / (math.Pi / 3 * (1 - weight)))
		turn = exact.AxisAngle(turn.Axis().Unit(), angle*weight)
	}
	p.rotate(g.Joint, p.rotation(g.Joint).Mul(turn))
}

func (p *Pose) reach(g *Goal, weight float64) {
	s := p.skeleton
	target, upper, tip := p.seenFrom(g.Joint, exact.V(g.Target)), p.within(g.Joint, g.Middle), p.within(g.Joint, g.Tip)
	lower := tip.Sub(upper)
	a, b := upper.Len(), lower.Len()
	if g.End > g.Tip && s.Contains(g.Tip, g.End) {
		target = target.Add(tip.Sub(p.within(g.Joint, g.End)))
	}
	line := tip.Lerp(target, weight)
	square := line.Dot(line)
	if a == 0 || b == 0 || !(square <= math.MaxFloat64) {
		return
	}

	// The hinge is the limb's own, leaning on the hint as the limb straightens.
	along := upper.Scale(1 / a)
	hinge, hint := along.Cross(lower), exact.V(g.Axis).Cross(along)
	if hinge.Dot(hint) < 0 {
		hinge = hinge.Scale(-1)
	}
	const nearlyStraight = 0.05 // The sine of about 3°.
	if size, least := hinge.Len(), exact.Mul(nearlyStraight, b); size >= least {
		hinge = hinge.Scale(1 / size)
	} else if hinge = hinge.Add(hint.Unit().Scale(least - size)).Unit(); hinge == (exact.Vec{}) {
		hinge = along.Perpendicular()
	}
	cos := exact.Clamp((square-exact.Mul(a, a)-exact.Mul(b, b))/(2*a*b), -1, 1)
	if had := along.Dot(lower) / b; cos > had {
		cos = exact.Clamp(exact.Cos(float64(g.Angle)), had, cos)
	}
	bent := along.Scale(cos).Add(hinge.Cross(along).Scale(math.Sqrt((1 - cos) * (1 + cos)))).Scale(b)
	bend, swing := exact.Arc(lower, bent), exact.Arc(upper.Add(bent), line)

	// The tip keeps its orientation: its parent's was before, and will be after.
	before := p.rotationBelow(g.Joint, s.Parent(g.Tip))
	after := swing.Mul(bend).Mul(before)
	p.rotate(g.Tip, after.Inverse().Mul(before).Mul(p.rotation(g.Tip)))
	if between := s.Parent(g.Middle); between != g.Joint {
		toMiddle := p.rotationBelow(g.Joint, between)
		bend = toMiddle.Inverse().Mul(bend).Mul(toMiddle)
	}
	p.rotate(g.Middle, bend.Mul(p.rotation(g.Middle)))
	p.rotate(g.Joint, p.rotation(g.Joint).Mul(swing))
}
