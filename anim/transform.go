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

// valid reports whether the transform is finite, with a rotation that can be normalized.
func (t *Transform) valid() bool {
	if !exact.V(t.Translation).Finite() || !exact.V(t.Scale).Finite() {
		return false
	}
	q := exact.Q(t.Rotation)
	square := q.Dot(q)
	return exact.Finite(square) && square > 0
}
