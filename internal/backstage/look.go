package backstage

import "github.com/go-gl/mathgl/mgl32"

// These describe a neck and eyes to a rig's door. Joint is anim.Joint, which this package cannot import.

// Swivel is how a head can be turned. The face looks along +Z in the rest pose.
type Swivel[Joint any] struct {
	Head     Joint
	Neck     Joint   // An ancestor of the head, or NoJoint.
	Fraction float32 // Of the turn, which the neck makes.
	Yaw      float32 // The furthest that the goal turns the face from the chest, in radians.
	Pitch    float32 // The most that it raises or lowers the face.
}

// Eye is how an eye shows where it looks. It looks along +Z in the rest pose.
type Eye[Joint any] struct {
	Joint  Joint      // A descendant of the head, or NoJoint if only morph targets move it.
	Origin mgl32.Vec3 // Where it sees from, in the head's own space.

	Left, Right, Up, Down Sweep[Joint]
}

// Sweep is what an eye does for a target that lies off to one side of the face. That grows
// evenly with the target's angle until it is full.
type Sweep[Joint any] struct {
	Full   float32              // The target's angle at which it is full, in radians.
	Turn   float32              // How far the joint has turned by then.
	Morphs []MorphWeight[Joint] // What has been added to the morph targets of the eye by then,
	Lids   []MorphWeight[Joint] // and to those of its lids.
	Binary bool                 // Whether Morphs are added in full past half way, and not at all before.
}

// MorphWeight is a weight for one of a joint's morph targets.
type MorphWeight[Joint any] struct {
	Joint  Joint
	Morph  int
	Weight float32
}
