package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// SetRotation gives an [Orient] goal its rotation in model space, which Axis and Angle then hold.
func (g *Goal) SetRotation(q mgl32.Quat) {
	g.Axis = q.V
	g.Angle = q.W
}

func (g *Goal) rotation() exact.Quat { return exact.Q(mgl32.Quat{V: g.Axis, W: g.Angle}) }

// orientation is Orientation without rounding. That of NoJoint is the base's.
func (p *Pose) orientation(j Joint) exact.Quat {
	q := exact.Identity
	for ; j != NoJoint; j = p.skeleton.joints[j].parent {
		q = p.rotation(j).Mul(q)
	}
	return exact.AxisAngle(exact.Up, p.skeleton.yaw()).Mul(q)
}

// orient turns a joint towards a rotation in model space, which may have any length.
func (p *Pose) orient(j Joint, rotation exact.Quat, weight float64) {
	if square := rotation.Dot(rotation); square == 0 || !exact.Finite(square) {
		return
	}

	local := p.orientation(p.skeleton.Parent(j)).Inverse().Mul(rotation).Unit()
	if weight < 1 {
		present := p.rotation(j)
		local = present.Slerp(local, shortOfFlip(weight, present.Angle(local)))
	}
	p.setRotation(j, local)
	p.solver.Forget()
}

// shortOfFlip returns the fraction of an angle to turn at a weight. The short way round
// changes sides at half a turn, so the fraction falls to 0 there. The fall narrows to
// nothing at full weight, where either side ends in the same place.
func shortOfFlip(weight, angle float64) float64 {
	if weight >= 1 {
		return 1
	}
	width := math.Pi / 3 * (1 - weight)
	return weight * exact.Smoothstep((math.Pi-math.Abs(angle))/width)
}

// turnBy rotates a joint about itself by a rotation in model space.
func (p *Pose) turnBy(j Joint, q exact.Quat) {
	if sin := q.Axis().Len(); sin > 1e-7 {
		axis := q.Axis().Vec3()
		p.solver.TurnBy(int32(j), &axis, float32(sin), float32(q.W))
	}
}

// turnAbout is turnBy for a rotation vector, whose angle it bends so as never to pass a limit.
func (p *Pose) turnAbout(j Joint, turn exact.Vec, limit float64) {
	p.turnBy(j, exact.AxisAngle(turn.Unit(), soften(turn.Len(), limit)))
}
