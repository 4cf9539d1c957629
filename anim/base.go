package anim

import "github.com/go-gl/mathgl/mgl32"

// Base returns what a joint without a parent lies in: its model-space matrix is
// Base × its local transform. This is the identity unless the skeleton was
// [Skeleton.Turned], as one is at load if its file does not face +Z.
func (s *Skeleton) Base() mgl32.Mat4 { return s.base }
