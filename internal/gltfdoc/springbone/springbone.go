// Package springbone reads and writes a glTF file's springs: VRMC_springBone with its
// extended colliders, and the secondaryAnimation of VRM 0.x. Call [Read] or [Set.Extension].
//
// Lengths are in the file's units, and points in their joint's own space.
package springbone

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The names of the extensions.
const (
	Name         = "VRMC_springBone"
	ExtendedName = "VRMC_springBone_extended_collider"
)

// The most that one model may have, which bounds the work of a frame.
const (
	MostBones     = 4096
	MostColliders = 1024
	MostPairs     = 1 << 18 // Of a bone and a collider that it heeds.
)

// Set is all of a model's springs. Where two bones have one joint, the later counts.
type Set struct {
	Springs   []Spring
	Colliders []Collider
}

// Spring is some bones, with what they share.
type Spring struct {
	Bones     []Bone
	Colliders []int      // Indices among the set's, in the order that they push.
	Center    anim.Joint // The joint whose own motion sets nothing swinging, or NoJoint.
}

// Bone is a joint that swings.
type Bone struct {
	Joint anim.Joint
	Tail  anim.Joint // The descendant that it points to, or NoJoint at the end of a chain of VRM 0.x.

	Stiffness float64   // How fast the tip is drawn back to its posed direction, in lengths a second.
	Gravity   exact.Vec // How fast it is drawn one way in the world, likewise.
	Drag      float64   // The fraction of its speed that it loses in a 60th of a second.
	Radius    float64   // Of the tip, against colliders.
}

// Shape is a kind of collider.
type Shape uint8

// The shapes. A sphere is a capsule whose ends meet.
const (
	Capsule       Shape = iota // Keeps tips out.
	InsideCapsule              // Keeps them in.
	Plane                      // Keeps them on the side of its normal.
)

// Collider is a shape that moves with a joint.
type Collider struct {
	Joint  anim.Joint
	Shape  Shape
	Offset exact.Vec // One end of a capsule, or a point of a plane.
	Tail   exact.Vec // A capsule's other end.
	Normal exact.Vec // A plane's.
	Radius float64
}

// Fits reports whether a skeleton has all the set's joints, with each tail below its bone.
// A program may have given a loaded model another skeleton.
func (set *Set) Fits(s *anim.Skeleton) bool {
	lacks := func(j anim.Joint) bool { return int(j) >= s.Len() }
	misfit := func(b Bone) bool { return lacks(b.Joint) || b.Tail != anim.NoJoint && !s.Contains(b.Joint, b.Tail) }
	for _, spring := range set.Springs {
		if lacks(spring.Center) || slices.ContainsFunc(spring.Bones, misfit) {
			return false
		}
	}
	return !slices.ContainsFunc(set.Colliders, func(c Collider) bool { return lacks(c.Joint) })
}
