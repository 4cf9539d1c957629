package springs

import (
	"math"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

// shape is a collider in the world.
type shape struct {
	kind   springbone.Shape
	start  exact.Vec
	axis   exact.Vec // To a capsule's other end, or a plane's normal.
	radius float64
}

// shapeOf places a collider by its joint's frame. As in VRM, only the scale of the whole
// character changes its radius.
func shapeOf(c *springbone.Collider, joint frame, scale float64) shape {
	placed := shape{kind: c.Shape, start: joint.point(c.Offset), radius: exact.Mul(c.Radius, scale)}
	if c.Shape == springbone.Plane {
		placed.axis = joint.normal(c.Normal)
	} else {
		placed.axis = joint.Leave(c.Tail.Sub(c.Offset))
	}
	return placed
}

// push returns the least move that takes a ball to the shape's proper side, if it needs one.
func (s *shape) push(center exact.Vec, radius float64) (move exact.Vec, touches bool) {
	away := center.Sub(s.start)
	along := away.Dot(s.axis)
	if s.kind == springbone.Plane {
		return s.axis.Scale(radius - along), along < radius
	}

	if along > 0 {
		away = away.Sub(s.axis.Scale(min(along/s.axis.Dot(s.axis), 1)))
	}
	squared := away.Dot(away)

	limit := s.radius + radius
	touches = squared < limit*limit
	if s.kind == springbone.InsideCapsule {
		limit = s.radius - radius
		touches = math.Sqrt(squared) > limit
	}
	if !touches {
		return exact.Vec{}, false
	}
	return away.Unit().Scale(limit - math.Sqrt(squared)), true
}
