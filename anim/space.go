package anim

import (
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/kernel"
)

// up takes a point from a joint's space to its parent's.
func (p *Pose) up(j Joint, v exact.Vec) exact.Vec {
	return p.rotation(j).Rotate(v.Times(p.vector(j, kernel.Scale))).Add(p.vector(j, kernel.Translation))
}

// toAncestor takes a point from a joint's space to that of an ancestor, which
// may be NoJoint for the file's scene.
func (p *Pose) toAncestor(j, ancestor Joint, v exact.Vec) exact.Vec {
	for ; j > ancestor; j = p.skeleton.joints[j].parent {
		v = p.up(j, v)
	}
	return v
}

func (p *Pose) toModel(j Joint, v exact.Vec) exact.Vec {
	return p.toAncestor(j, NoJoint, v).Turned(p.skeleton.yaw)
}

// fromModel takes a point and a direction from model space to a joint's. A zero
// scale on the way makes them non-finite.
func (p *Pose) fromModel(j Joint, point, direction exact.Vec) (exact.Vec, exact.Vec) {
	if j == NoJoint {
		return point.Turned(-p.skeleton.yaw), direction.Turned(-p.skeleton.yaw)
	}
	point, direction = p.fromModel(p.skeleton.joints[j].parent, point, direction)
	undo := p.rotation(j).Inverse()
	point = undo.Rotate(point.Sub(p.vector(j, kernel.Translation)))
	if direction != (exact.Vec{}) {
		direction = undo.Rotate(direction)
	}
	if s := p.vector(j, kernel.Scale); s != (exact.Vec{X: 1, Y: 1, Z: 1}) {
		shrink := exact.Vec{X: 1 / s.X, Y: 1 / s.Y, Z: 1 / s.Z}
		point, direction = point.Times(shrink), direction.Times(shrink)
	}
	return point, direction
}

// rotationBelow composes the rotations from an ancestor's space down to a joint.
func (p *Pose) rotationBelow(ancestor, j Joint) exact.Quat {
	q := exact.Identity
	for ; j > ancestor; j = p.skeleton.joints[j].parent {
		q = p.rotation(j).Mul(q)
	}
	return q
}

func (p *Pose) orientation(j Joint) exact.Quat {
	return exact.AxisAngle(exact.Up, p.skeleton.yaw).Mul(p.rotationBelow(NoJoint, j))
}

// mirrored reports whether a joint's space is left-handed.
func (p *Pose) mirrored(j Joint) (mirrored bool) {
	for ; j != NoJoint; j = p.skeleton.joints[j].parent {
		s := p.vector(j, kernel.Scale)
		mirrored = mirrored != (s.X*s.Y*s.Z < 0)
	}
	return mirrored
}
