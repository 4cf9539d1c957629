package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Transform places a joint in its parent: scale, then rotation, then translation.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: mgl32.Quat{W: 1}, Scale: mgl32.Vec3{1, 1, 1}}
}

func (t *Transform) valid() bool {
	q := exact.Q(t.Rotation)
	return exact.V(t.Translation).Finite() && exact.V(t.Scale).Finite() && exact.Finite(q.Dot(q)) && q.Dot(q) > 0
}
