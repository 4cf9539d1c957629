package warping

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Target is a place in the world to arrive at. The zero value is none.
type Target struct {
	position exact.Vec
	yaw      float64
	set      bool
	freeYaw  bool // Whether to face so that the clip's own travel leads there.
	_        [6]byte
}

// NewTarget checks a target from a host or a file.
func NewTarget(position mgl32.Vec3, yaw float32, freeYaw bool) (Target, error) {
	const farthest = 1e9
	for _, x := range [...]float32{position[0], position[1], position[2], yaw} {
		if !(math.Abs(float64(x)) <= farthest) {
			return Target{}, fmt.Errorf("a target's position and yaw must be numbers within %g of 0, and one is %v", farthest, x)
		}
	}
	if freeYaw {
		yaw = 0
	}
	return Target{position: exact.V(position), yaw: float64(yaw), set: true, freeYaw: freeYaw}, nil
}

// Set reports whether there is a target.
func (t *Target) Set() bool { return t.set }

// ShiftOrigin subtracts a new origin of the world.
func (t *Target) ShiftOrigin(origin exact.Vec) {
	if t.set {
		t.position = t.position.Sub(origin)
	}
}

// YawKey returns a yaw as files and commands give it: in degrees, and left out if it is free.
func YawKey(yaw float32, free bool) *float64 {
	if free {
		return nil
	}
	return new(journal.Degrees(yaw))
}

// YawOf undoes [YawKey].
func YawOf(degrees *float64) (yaw float32, free bool) {
	if degrees == nil {
		return 0, true
	}
	return float32(exact.Radians(*degrees)), false
}

// Rules says what arrives at a target, and how far the clip may be taken from itself for that.
type Rules struct {
	Stretch float64    // The most that the root travels, as a multiple of what the clip does.
	Joint   anim.Joint // NoJoint for the root.
	Level   bool       // Whether to leave the height to the clip.
}

// Valid reports whether rules from outside suit a skeleton of so many joints.
func (r *Rules) Valid(joints int) bool {
	validJoint := r.Joint >= anim.NoJoint && int(r.Joint) < joints
	return validJoint && r.Stretch >= leastStretch && r.Stretch <= mostStretch
}

// Body is the character that is being moved, at the start of a step.
type Body struct {
	Root     exact.Place
	Scale    float64
	Metre    float64 // The length in model space that is to the rig as a metre is to a person.
	Exposure float64 // How much of the root joint the higher ranks leave to the clip.
	Flown    float64 // How far a jump or a fall has already raised the root in this step.
	OnGround bool    // Whether the ground decides the root's height.
}
