package anim

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
)

// Skin binds a mesh's vertices to joints.
type Skin struct {
	_           struct{}
	Name        string
	Joints      []Joint      // In the order that the vertices count them.
	InverseBind []mgl32.Mat4 // One for each of Joints.
}

// Matrices returns the skinning matrix for each of the skin's joints, given the
// result of [Pose.Matrices]. It uses dst, which must not overlap model, if that
// has the capacity.
func (s *Skin) Matrices(dst, model []mgl32.Mat4) []mgl32.Mat4 {
	dst = slices.Grow(dst[:0], len(s.Joints))[:len(s.Joints)]
	joints := unsafe.Slice((*int32)(unsafe.SliceData(s.Joints)), len(s.Joints))
	kernel.Skin(dst, model, joints, s.InverseBind)
	return dst
}
