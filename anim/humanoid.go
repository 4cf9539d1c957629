package anim

import "github.com/poise/poise/internal/names"

// Role is a bone of a human body. The names are those of VRM.
type Role uint8

// The roles. [Role.On] gives a limb's role on either side.
const (
	Hips Role = iota
	Spine
	Chest
	UpperChest
	Neck
	Head
	LeftShoulder
	LeftUpperArm
	LeftLowerArm
	LeftHand
	LeftUpperLeg
	LeftLowerLeg
	LeftFoot
	LeftToes
	RightShoulder
	RightUpperArm
	RightLowerArm
	RightHand
	RightUpperLeg
	RightLowerLeg
	RightFoot
	RightToes

	// A finger with fewer than three joints has the first of its roles.

	LeftThumbMetacarpal
	LeftThumbProximal
	LeftThumbDistal
	LeftIndexProximal
	LeftIndexIntermediate
	LeftIndexDistal
	LeftMiddleProximal
	LeftMiddleIntermediate
	LeftMiddleDistal
	LeftRingProximal
	LeftRingIntermediate
	LeftRingDistal
	LeftLittleProximal
	LeftLittleIntermediate
	LeftLittleDistal
	RightThumbMetacarpal
	RightThumbProximal
	RightThumbDistal
	RightIndexProximal
	RightIndexIntermediate
	RightIndexDistal
	RightMiddleProximal
	RightMiddleIntermediate
	RightMiddleDistal
	RightRingProximal
	RightRingIntermediate
	RightRingDistal
	RightLittleProximal
	RightLittleIntermediate
	RightLittleDistal

	LeftEye
	RightEye
	Jaw
	roleCount
)

var roleNames = []string{
	"hips", "spine", "chest", "upperChest", "neck", "head",
	"leftShoulder", "leftUpperArm", "leftLowerArm", "leftHand",
	"leftUpperLeg", "leftLowerLeg", "leftFoot", "leftToes",
	"rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand",
	"rightUpperLeg", "rightLowerLeg", "rightFoot", "rightToes",
	"leftThumbMetacarpal", "leftThumbProximal", "leftThumbDistal",
	"leftIndexProximal", "leftIndexIntermediate", "leftIndexDistal",
	"leftMiddleProximal", "leftMiddleIntermediate", "leftMiddleDistal",
	"leftRingProximal", "leftRingIntermediate", "leftRingDistal",
	"leftLittleProximal", "leftLittleIntermediate", "leftLittleDistal",
	"rightThumbMetacarpal", "rightThumbProximal", "rightThumbDistal",
	"rightIndexProximal", "rightIndexIntermediate", "rightIndexDistal",
	"rightMiddleProximal", "rightMiddleIntermediate", "rightMiddleDistal",
	"rightRingProximal", "rightRingIntermediate", "rightRingDistal",
	"rightLittleProximal", "rightLittleIntermediate", "rightLittleDistal",
	"leftEye", "rightEye", "jaw",
}

// Roles lists every role: the body's from the hips outwards, the fingers', and the face's.
func Roles() []Role {
	roles := make([]Role, roleCount)
	for i := range roles {
		roles[i] = Role(i)
	}
	return roles
}

// String returns the role's name in files, such as "leftUpperArm".
func (r Role) String() string { return names.Of(r, roleNames) }

// MarshalText returns what UnmarshalText reads.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a role's name, ignoring case, dashes and underscores.
func (r *Role) UnmarshalText(text []byte) error { return names.Parse(r, "role", text, roleNames) }

// On returns a limb's, finger's or eye's role on the given side. Other roles are unchanged.
func (r Role) On(side Side) Role {
	if r < LeftShoulder || r > RightEye {
		return r
	}
	if r >= LeftEye {
		return LeftEye + Role(side)
	}

	// The limbs, and then the fingers, are each a left run and an equal right one.
	first := LeftShoulder
	count := RightShoulder - LeftShoulder
	if r >= LeftThumbMetacarpal {
		first = LeftThumbMetacarpal
		count = RightThumbMetacarpal - LeftThumbMetacarpal
	}
	return first + (r-first)%count + Role(side)*count
}

// Side is a character's left or right.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
)

var sideNames = []string{"left", "right"}

// String returns "left" or "right".
func (s Side) String() string { return names.Of(s, sideNames) }

// MarshalText returns what UnmarshalText reads.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "left" or "right".
func (s *Side) UnmarshalText(text []byte) error { return names.Parse(s, "side", text, sideNames) }

// Humanoid says which joint plays each role. The zero value has no roles.
type Humanoid struct {
	joints [roleCount]Joint // One more than the joint.
}

// Joint returns the joint that plays a role, or [NoJoint].
func (h *Humanoid) Joint(r Role) Joint { return h.joints[r] - 1 }

// Set gives a role to a joint; [NoJoint] removes it.
func (h *Humanoid) Set(r Role, j Joint) { h.joints[r] = j + 1 }

// Has reports whether every one of the roles has a joint.
func (h *Humanoid) Has(roles ...Role) bool {
	for _, r := range roles {
		if h.Joint(r) == NoJoint {
			return false
		}
	}
	return true
}

// HasArm reports whether a side has an upper arm, a lower arm and a hand.
func (h *Humanoid) HasArm(side Side) bool {
	return h.Has(LeftUpperArm.On(side), LeftLowerArm.On(side), LeftHand.On(side))
}

// HasLegs reports whether there are hips and both sides have an upper leg, a
// lower leg and a foot.
func (h *Humanoid) HasLegs() bool {
	return h.Has(Hips, LeftUpperLeg, LeftLowerLeg, LeftFoot, RightUpperLeg, RightLowerLeg, RightFoot)
}
