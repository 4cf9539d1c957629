// Package roles finds which joints of a skeleton play the parts of a human body.
//
// Names only propose. A limb counts if its joints hang from each other in
// order, the torso is whatever joins the limbs, and the result must stand like
// a person, so a quadruped gets no roles even if its forelegs are called arms.
package roles

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

var sides = [...]anim.Side{anim.Left, anim.Right}

type finder struct {
	*anim.Skeleton
	labels []label
	found  anim.Humanoid
}

func newFinder(s *anim.Skeleton, barred func(anim.Joint) bool) *finder {
	f := &finder{Skeleton: s, labels: make([]label, s.Len())}
	for j := range anim.Joint(s.Len()) {
		f.labels[j] = read(s.Name(j))
		if barred != nil && barred(j) {
			f.labels[j] = label{part: helper}
		}
	}
	return f
}

// Find returns the roles that names and hierarchy show. Joints for which barred
// is true take none; it may be nil.
func Find(s *anim.Skeleton, barred func(anim.Joint) bool) anim.Humanoid {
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
	for _, r := range anim.Roles() {
		if _, misplaced := Misplaced(f.Skeleton, &f.found, r); misplaced {
			f.found.Set(r, anim.NoJoint)
		}
	}
}

// upright reports whether the torso points up at rest, or away from the legs as
// in a file with another up axis. A torso of no length is given the benefit.
func (f *finder) upright() bool {
	pose := anim.NewPose(f.Skeleton)
	sum := func(from, to anim.Role) (v exact.Vec) {
		for _, side := range sides {
			a := from.On(side)
			b := to.On(side)
			if f.found.Has(a, b) {
				v = v.Add(exact.V(pose.Position(f.found.Joint(b))).Sub(exact.V(pose.Position(f.found.Joint(a)))))
			}
		}
		return v
	}
	torso := sum(anim.Hips, anim.LeftUpperArm).Add(sum(anim.Hips, anim.Head))
	legs := sum(anim.LeftFoot, anim.LeftUpperLeg)
	const lean = 50 * math.Pi / 180
	return torso.Len() == 0 || torso.Angle(exact.Up) < lean || legs.Len() > 0 && torso.Angle(legs) < lean
}

// Misplaced reports whether a role's joint fails to hang below that of the
// nearest role towards the hips, which it returns.
func Misplaced(s *anim.Skeleton, h *anim.Humanoid, r anim.Role) (above anim.Role, misplaced bool) {
	j := h.Joint(r)
	for above = r; above != anim.Hips && j != anim.NoJoint; {
		switch above.On(anim.Left) {
		case anim.LeftShoulder:
			above = anim.UpperChest
		case anim.LeftUpperLeg:
			above = anim.Hips
		case anim.LeftThumbMetacarpal, anim.LeftIndexProximal, anim.LeftMiddleProximal, anim.LeftRingProximal, anim.LeftLittleProximal:
			above = anim.LeftHand.On(SideOf(above))
		default:
			above-- // Each chain's roles are numbered in order.
		}
		if top := h.Joint(above); top != anim.NoJoint {
			return above, top == j || !s.Contains(top, j)
		}
	}
	return above, false
}

// SideOf returns the side that a role is on; left for one in the middle.
func SideOf(r anim.Role) anim.Side {
	if r != r.On(anim.Left) {
		return anim.Right
	}
	return anim.Left
}
