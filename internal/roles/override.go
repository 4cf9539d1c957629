package roles

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/poise/poise/anim"
)

// Choice is a role that a person has set.
type Choice struct {
	Role  anim.Role
	Joint anim.Joint // NoJoint removes the role.
}

// Choose reads a role's name and a joint's, which may be "none".
func Choose(s *anim.Skeleton, role, joint string) (Choice, error) {
	c := Choice{Joint: anim.NoJoint}
	err := c.Role.UnmarshalText([]byte(role))
	if err == nil && joint != "none" {
		c.Joint, err = FindJoint(s, joint)
	}
	return c, err
}

// FindJoint finds a joint by name or, where none has that name, by node index.
func FindJoint(s *anim.Skeleton, name string) (anim.Joint, error) {
	joint, err := s.Find(name)
	if err == nil {
		return joint, nil
	}
	if node, notNumber := strconv.Atoi(name); notNumber == nil && node >= 0 && node < s.Len() {
		return s.Joint(node), nil
	}
	return joint, err
}

// FindJointOrRole is [FindJoint], or else the joint that has the role of that name.
func FindJointOrRole(s *anim.Skeleton, h *anim.Humanoid, name string) (anim.Joint, error) {
	joint, err := FindJoint(s, name)
	if err == nil {
		return joint, nil
	}
	var role anim.Role
	if role.UnmarshalText([]byte(name)) == nil && h.Has(role) {
		return h.Joint(role), nil
	}
	return joint, err
}

// Reference returns what [FindJoint] finds a joint by: its name, or else its node index.
func Reference(s *anim.Skeleton, j anim.Joint) string {
	if found, err := s.Find(s.Name(j)); err == nil && found == j && s.Name(j) != "" && s.Name(j) != "none" {
		return s.Name(j)
	}

	// Another joint may be named as the number. Leading zeros avoid that.
	digits := strconv.Itoa(s.Node(j))
	for {
		if found, err := FindJoint(s, digits); err == nil && found == j {
			return digits
		}
		digits = "0" + digits
	}
}

// chosenLabels are what the joints of the body's roles count as being named.
var chosenLabels = [...]bone{
	anim.Hips: hips, anim.Spine: spine, anim.Chest: spine, anim.UpperChest: spine, anim.Neck: neck, anim.Head: head,
	anim.LeftShoulder: collar, anim.LeftUpperArm: upperArm, anim.LeftLowerArm: lowerArm, anim.LeftHand: hand,
	anim.LeftUpperLeg: upperLeg, anim.LeftLowerLeg: lowerLeg, anim.LeftFoot: foot, anim.LeftToes: toes,
}

// Override returns roles with some of them chosen. Those that are still missing
// are then looked for again, since one odd name hides its whole limb.
func Override(s *anim.Skeleton, h anim.Humanoid, choices []Choice) anim.Humanoid {
	if len(choices) == 0 {
		return h
	}

	// The choices stand, and the roles that no longer fit them go.
	before := h
	for _, c := range choices {
		h.Set(c.Role, c.Joint)
	}
	chosen := func(r anim.Role) bool {
		return slices.ContainsFunc(choices, func(c Choice) bool { return c.Role == r })
	}
	for _, r := range anim.Roles() {
		staysDetached := Detached(s, &before, r) && Detached(s, &h, r)
		if _, misplaced := Misplaced(s, &h, r); misplaced && !chosen(r) && !staysDetached {
			h.Set(r, anim.NoJoint)
		}
	}

	// The search starts again, with each joint that has a role named for it.
	f := newFinder(s, nil)
	f.stylised = true
	taken := map[anim.Joint]bool{anim.NoJoint: true}
	for _, r := range anim.Roles() {
		j := h.Joint(r)
		taken[j] = true
		if j != anim.NoJoint && r <= anim.RightToes {
			f.labels[j] = label{bone: chosenLabels[r.On(anim.Left)], side: SideOf(r)}
		}
	}
	f.findAll()

	// What it finds only fills gaps, and only where the whole stays valid.
	for _, r := range anim.Roles() {
		j := f.found.Joint(r)
		if h.Has(r) || taken[j] || chosen(r) {
			continue
		}
		h.Set(r, j)
		if Check(s, &h) != nil {
			h.Set(r, anim.NoJoint)
		}
	}
	return h
}

// Check returns an error for the first role that is not a joint, or is misplaced.
// A hand or a foot may be detached, and the body does not depend on the face's roles.
func Check(s *anim.Skeleton, h *anim.Humanoid) error {
	for _, r := range anim.Roles() {
		j := h.Joint(r)
		if j < anim.NoJoint || int(j) >= s.Len() {
			return fmt.Errorf("the %v role has joint %d, which does not exist", r, j)
		}
		if above, misplaced := Misplaced(s, h, r); misplaced && !Detached(s, h, r) && !OfFace(r) {
			return fmt.Errorf("the %v role's joint %q is not below the %v role's, %q",
				r, s.Name(j), above, s.Name(h.Joint(above)))
		}
	}
	return nil
}
