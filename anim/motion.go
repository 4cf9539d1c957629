package anim

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Motion is a move of a character's root: travel in the frame that it had
// before the move, and then a turn.
type Motion struct {
	Travel mgl32.Vec3
	Yaw    float32
}
