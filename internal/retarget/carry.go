package retarget

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// carrier gives one joint's motion in its parent to another, key by key. That is
// right where the two parents move alike too.
type carrier struct {
	from, onto       *figure
	source, target   anim.Joint
	fromPose, toPose frames // Poses in which the two joints are placed alike.
	growth           float64
	reflect          bool // Whether left becomes right.
}

func (c *carrier) vector(v exact.Vec) exact.Vec {
	if c.reflect {
		v.X = -v.X
	}
	return v
}

func (c *carrier) rotation(q exact.Quat) exact.Quat {
	if c.reflect {
		q.Y = -q.Y
		q.Z = -q.Z
	}
	return q
}

// carry converts one of the source joint's transform channels.
func (c *carrier) carry(ch anim.Channel) anim.Channel {
	source := c.fromPose[c.source]
	target := c.toPose[c.target]
	sourceUp := c.fromPose.of(c.from.Skeleton.Parent(c.source))
	targetUp := c.toPose.of(c.onto.Skeleton.Parent(c.target))
	sourceRest := c.from.Skeleton.Rest(c.source)
	targetRest := c.onto.Skeleton.Rest(c.target)
	switch ch.Joint = c.target; ch.Property {
	case anim.Rotation:
		sourceHalf, _ := splitScale(sourceRest.Scale)
		targetHalf, _ := splitScale(targetRest.Scale)
		before := targetUp.turn.Inverse().Mul(c.rotation(sourceUp.turn))
		after := c.rotation(sourceHalf.Mul(source.turn.Inverse())).Mul(target.turn).Mul(targetHalf)
		ch.Values = mapRotations(ch.Values, func(q exact.Quat) exact.Quat { return before.Mul(c.rotation(q)).Mul(after) })
	case anim.Translation:
		from := sourceUp.in(source.at.Sub(sourceUp.at))
		to := targetUp.in(target.at.Sub(targetUp.at))
		ch.Values = mapVectors(ch.Values, func(v exact.Vec) exact.Vec {
			return to.Add(targetUp.in(c.vector(sourceUp.out(v.Sub(from))).Scale(c.growth)))
		})
	default:
		// Each axis stretches as do those of the source that it lies along.
		var shares [3]exact.Vec
		for i, axis := range [...]exact.Vec{exact.Left, exact.Up, exact.Forward} {
			along := source.turn.Inverse().Rotate(c.vector(target.turn.Rotate(axis)))
			shares[i] = along.Times(along)
		}
		rest := frame{turn: exact.Identity, scale: exact.V(sourceRest.Scale)}
		ch.Values = mapVectors(ch.Values, func(v exact.Vec) exact.Vec {
			stretch := rest.in(v)
			return exact.V(targetRest.Scale).Times(exact.Vec{
				X: shares[0].Dot(stretch),
				Y: shares[1].Dot(stretch),
				Z: shares[2].Dot(stretch),
			})
		})
	}
	return ch
}
