package retarget

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// carrier gives one joint's motion in its parent to another, key by key. That is
// right where the two parents move alike too. The joints correspond in the T-pose.
type carrier struct {
	from, onto     *figure
	source, target anim.Joint
	growth         float64 // Of translations.
	reflect        bool    // Whether left becomes right.
}

// vector reflects a displacement in upright space, if the carrier reflects.
func (c *carrier) vector(v exact.Vec) exact.Vec {
	if c.reflect {
		v.X = -v.X
	}
	return v
}

// rotation does the same to a turn. A mirror keeps the sense of turns about its own normal.
func (c *carrier) rotation(q exact.Quat) exact.Quat {
	if c.reflect {
		q.Y = -q.Y
		q.Z = -q.Z
	}
	return q
}

// carry converts one of the source joint's transform channels.
func (c *carrier) carry(ch anim.Channel) anim.Channel {
	ch.Joint = c.target
	switch ch.Property {
	case anim.Rotation:
		ch.Values = c.rotations(ch.Values)
	case anim.Translation:
		ch.Values = c.translations(ch.Values)
	default:
		ch.Values = c.scales(ch.Values)
	}
	return ch
}

// inTee returns the frames of a joint and of its parent in the T-pose.
func (f *figure) inTee(j anim.Joint) (own, parent frame) {
	return f.tee[j], f.tee.of(f.Skeleton.Parent(j))
}

// rotations takes each rotation out to upright space as a turn from the source's
// T-pose, and from there into the target's parent, as the same turn from its T-pose.
func (c *carrier) rotations(values []float32) []float32 {
	source, sourceParent := c.from.inTee(c.source)
	target, targetParent := c.onto.inTee(c.target)
	sourceHalf, _ := splitScale(c.from.Skeleton.Rest(c.source).Scale)
	targetHalf, _ := splitScale(c.onto.Skeleton.Rest(c.target).Scale)

	before := targetParent.turn.Inverse().Mul(c.rotation(sourceParent.turn))
	after := c.rotation(sourceHalf.Mul(source.turn.Inverse())).Mul(target.turn).Mul(targetHalf)
	return mapRotations(values, func(q exact.Quat) exact.Quat { return before.Mul(c.rotation(q)).Mul(after) })
}

// translations moves the target from its place in the T-pose as the source moves from its own.
func (c *carrier) translations(values []float32) []float32 {
	source, sourceParent := c.from.inTee(c.source)
	target, targetParent := c.onto.inTee(c.target)
	from := sourceParent.in(source.at.Sub(sourceParent.at))
	to := targetParent.in(target.at.Sub(targetParent.at))

	return mapVectors(values, func(v exact.Vec) exact.Vec {
		move := c.vector(sourceParent.out(v.Sub(from))).Scale(c.growth)
		return to.Add(targetParent.in(move))
	})
}

// scales stretches each of the target's axes as do those of the source that it lies
// along. They count by the squares of their cosines to it, which sum to 1.
func (c *carrier) scales(values []float32) []float32 {
	source := c.from.tee[c.source]
	target := c.onto.tee[c.target]
	var weights [3]exact.Vec
	for i, axis := range [...]exact.Vec{exact.Left, exact.Up, exact.Forward} {
		cosines := source.turn.Inverse().Rotate(c.vector(target.turn.Rotate(axis)))
		weights[i] = cosines.Times(cosines)
	}

	sourceRest := frame{turn: exact.Identity, scale: exact.V(c.from.Skeleton.Rest(c.source).Scale)}
	targetRest := exact.V(c.onto.Skeleton.Rest(c.target).Scale)
	return mapVectors(values, func(v exact.Vec) exact.Vec {
		stretch := sourceRest.in(v)
		return targetRest.Times(exact.Vec{
			X: weights[0].Dot(stretch),
			Y: weights[1].Dot(stretch),
			Z: weights[2].Dot(stretch),
		})
	})
}
