package anim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

// Base returns what a joint without a parent lies in: its model-space matrix is
// Base × its local transform. This is the identity unless the skeleton was
// [Skeleton.Turned], as one is at load if its file does not face +Z, or [Skeleton.Scaled].
func (s *Skeleton) Base() mgl32.Mat4 { return s.base }

// Turned returns a skeleton whose model space is this one's turned by a number
// of quarter turns about +Y. It plays the same clips and masks.
func (s *Skeleton) Turned(quarters int) *Skeleton { return s.on((s.quarters+quarters)&3, s.scale) }

// Scaled returns a skeleton whose model space is this one's times a factor, such as 0.01
// for a rig in centimetres. It plays the same clips and masks, and has the same local
// transforms. All its factors together must come to from 0.000001 to 1000000.
func (s *Skeleton) Scaled(factor float64) (*Skeleton, error) {
	scale := float32(exact.Mul(float64(s.scale), factor))
	if !(scale >= 1e-6 && scale <= 1e6) {
		return nil, fmt.Errorf("the scale, %g, is out of range: it must be from 0.000001 to 1000000", scale)
	}
	return s.on(s.quarters, scale), nil
}

// quarterTurns holds the exact sine and cosine of 0 to 3 quarter turns.
var quarterTurns = [4]struct{ sin, cos float32 }{{cos: 1}, {sin: 1}, {cos: -1}, {sin: -1}}

// on returns the skeleton on another base.
func (s *Skeleton) on(quarters int, scale float32) *Skeleton {
	sin := float32(quarterTurns[quarters].sin * scale)
	cos := float32(quarterTurns[quarters].cos * scale)
	moved := &Skeleton{
		tree:     s.tree,
		quarters: quarters,
		scale:    scale,
		base: mgl32.Mat4{
			cos, 0, 0 - sin, 0, // Unlike -sin, this is never −0.
			0, scale, 0, 0,
			sin, 0, cos, 0,
			0, 0, 0, 1,
		},
	}
	if s.ties != nil {
		moved.ties = &ties{joined: s.ties.joined.on(quarters, scale), ends: s.ties.ends}
	}
	return moved
}

// yaw returns the turn of the base.
func (s *Skeleton) yaw() float64 { return exact.Mul(float64(s.quarters), math.Pi/2) }
