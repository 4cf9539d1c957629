package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// ConstraintKind says how a constraint's joint follows its source.
type ConstraintKind int32

// The kinds of constraint, which are those of VRMC_node_constraint.
const (
	// RotationConstraint turns the joint from its rest, about its own axes, as the source
	// has turned from its rest about its own.
	RotationConstraint ConstraintKind = iota
	// RollConstraint takes only the twist of the source's turn about Axis, as a forearm's
	// twist joint does. The two joints' parents count as lying the same way.
	RollConstraint
	// AimConstraint turns the joint from its rest by the shortest arc, until Axis points at the source.
	AimConstraint
)

// Constraint has a joint's rotation follow another joint, in place of what clips and goals gave it.
type Constraint struct {
	_             struct{}
	Kind          ConstraintKind
	Joint, Source Joint
	Axis          mgl32.Vec3 // In the joint's own frame.
	Weight        float32    // From 0, the joint's rest, to 1.
}

// constraint is one with what it needs of the rest pose.
type constraint struct {
	Constraint
	axis       exact.Vec
	rest       exact.Quat // The joint's.
	undoSource exact.Quat // The inverse of the source's.
}

// AddConstraint has [Pose.Evaluate] apply a constraint after a plan's goals. Constraints
// apply in the order that they were added, so add each after those that move its source.
func (r *Rig) AddConstraint(c Constraint) {
	r.needOpen()
	r.constraints = append(r.constraints, constraint{
		Constraint: c,
		axis:       exact.V(c.Axis).Unit(),
		rest:       exact.Q(r.skeleton.Rest(c.Joint).Rotation),
		undoSource: exact.Q(r.skeleton.Rest(c.Source).Rotation).Inverse(),
	})
}

func (c *constraint) apply(p *Pose) {
	turn := exact.Identity // From the joint's rest, about its own axes.
	switch c.Kind {
	case RotationConstraint:
		turn = c.undoSource.Mul(p.rotation(c.Source))
	case RollConstraint:
		turn = c.roll(p)
	case AimConstraint:
		turn = c.aim(p)
	}

	if c.Weight < 1 {
		turn = exact.Identity.Slerp(turn.Unit(), float64(max(c.Weight, 0)))
	}
	p.setRotation(c.Joint, c.rest.Mul(turn).Unit())
}

// roll takes out of the source's turn the swing that moves the axis.
func (c *constraint) roll(p *Pose) exact.Quat {
	inParent := p.rotation(c.Source).Mul(c.undoSource)
	turn := c.rest.Inverse().Mul(inParent).Mul(c.rest)
	return exact.Between(turn.Rotate(c.axis), c.axis).Mul(turn)
}

func (c *constraint) aim(p *Pose) exact.Quat {
	p.setRotation(c.Joint, c.rest)
	source := exact.V(p.ToLocal(c.Joint, p.Position(c.Source)))
	if !source.Finite() { // Some scale is zero.
		return exact.Identity
	}

	// The joint's own scale lies between its frame and its rotation.
	scale := p.vector(c.Joint, kernel.Scale)
	return exact.Between(c.axis.Times(scale), source.Times(scale))
}
