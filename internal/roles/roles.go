// Package roles finds which joints of a skeleton play the roles of a human body.
//
// Names only propose. A limb counts if its joints hang from each other in
// order, the torso is whatever joins the limbs, and the result must stand like
// a person, so a quadruped gets no roles even if its forelegs are called arms.
// Where names give less than a whole body, [Infer] goes by shape.
package roles

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

var sides = [...]anim.Side{anim.Left, anim.Right}

// finder is one search for roles.
type finder struct {
	*anim.Skeleton
	labels []label
	found  anim.Humanoid
	// stylised also allows limbs whose ends are detached, and arms with no hands.
	stylised bool
	// translates also reads the names of fingers in other tools' words.
	translates bool
}

func newFinder(s *anim.Skeleton, barred func(anim.Joint) bool) *finder {
	f := &finder{Skeleton: s, labels: make([]label, s.Len())}
	for j := range anim.Joint(s.Len()) {
		f.labels[j] = read(s.Name(j))
		if barred != nil && barred(j) {
			f.labels[j] = label{bone: helper}
		}
	}
	return f
}

// Find returns the roles that names and hierarchy show. Joints for which barred
// is true take none; it may be nil.
func Find(s *anim.Skeleton, barred func(anim.Joint) bool) anim.Humanoid {
	f := newFinder(s, barred)
	f.stylised = true
	f.findAll()
	if !f.upright() {
		return FindPlain(s, barred)
	}
	return f.found
}

// FindPlain is [Find] for limbs that are whole chains of three named joints. Characters
// that play only their own clips use these roles, so what it finds must never change.
func FindPlain(s *anim.Skeleton, barred func(anim.Joint) bool) anim.Humanoid {
	f := newFinder(s, barred)
	f.findAll()
	if !f.upright() {
		return anim.Humanoid{}
	}
	return f.found
}

func (f *finder) findAll() {
	for _, side := range sides {
		f.findArm(side)
		f.findLeg(side)
	}
	f.findTorso()
	f.findFace()
	f.dropMisplaced()
}

func (f *finder) dropMisplaced() {
	for _, r := range anim.Roles() {
		if _, misplaced := Misplaced(f.Skeleton, &f.found, r); misplaced && !Detached(f.Skeleton, &f.found, r) {
			f.found.Set(r, anim.NoJoint)
		}
	}
}

// upright reports whether the torso points up at rest, or away from the legs as
// in a file with another up axis. A torso of no length is given the benefit.
func (f *finder) upright() bool {
	const lean = 50 * math.Pi / 180

	pose := anim.NewPose(f.Skeleton)
	at := func(r anim.Role) exact.Vec { return exact.V(pose.Position(f.found.Joint(r))) }
	// sum adds up the way from one role to another on each side that has both.
	sum := func(from, to anim.Role) (v exact.Vec) {
		for _, side := range sides {
			if f.found.Has(from.On(side), to.On(side)) {
				v = v.Add(at(to.On(side)).Sub(at(from.On(side))))
			}
		}
		return v
	}
	torso := sum(anim.Hips, anim.LeftUpperArm).Add(sum(anim.Hips, anim.Head))
	legs := sum(anim.LeftFoot, anim.LeftUpperLeg)

	pointsUp := torso.Angle(exact.Up) < lean
	continuesLegs := legs.Len() > 0 && torso.Angle(legs) < lean
	return torso.Len() == 0 || pointsUp || continuesLegs
}

// Misplaced reports whether a role's joint fails to hang below that of the
// nearest role towards the hips, which it returns.
func Misplaced(s *anim.Skeleton, h *anim.Humanoid, r anim.Role) (above anim.Role, misplaced bool) {
	j := h.Joint(r)
	if j == anim.NoJoint {
		return r, false
	}

	above = r
	for above != anim.Hips {
		above = parentOf(above)
		if top := h.Joint(above); top != anim.NoJoint {
			return above, top == j || !s.Contains(top, j)
		}
	}
	return above, false
}

// parentOf returns the next role towards the hips, for any role but theirs.
func parentOf(r anim.Role) anim.Role {
	switch r.On(anim.Left) {
	case anim.LeftShoulder:
		return anim.UpperChest
	case anim.LeftUpperLeg:
		return anim.Hips
	case anim.LeftEye, anim.Jaw:
		return anim.Head
	case anim.LeftThumbMetacarpal, anim.LeftIndexProximal, anim.LeftMiddleProximal,
		anim.LeftRingProximal, anim.LeftLittleProximal:
		return anim.LeftHand.On(SideOf(r))
	}
	return r - 1 // Each chain's roles are numbered in order.
}

// SideOf returns the side that a role is on; left for one in the middle.
func SideOf(r anim.Role) anim.Side {
	if r != r.On(anim.Left) {
		return anim.Right
	}
	return anim.Left
}
