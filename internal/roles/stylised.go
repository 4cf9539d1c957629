package roles

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// findStylisedLimb finds a limb whose hand or foot hangs from the root, as on a rig
// made for IK, or an arm that has no hand. It reports whether there is one.
func (f *finder) findStylisedLimb(l limb, side anim.Side) bool {
	top, middle := f.twoBones(l, side)
	if top == anim.NoJoint {
		return false
	}

	end := f.detachedEnd(l, side, top, middle)
	handless := l.first == anim.LeftUpperArm && f.endsChain(middle)
	if end == anim.NoJoint && !handless {
		return false
	}

	first := l.first.On(side)
	f.found.Set(first, top)
	f.found.Set(first+1, middle)
	f.found.Set(first+2, end)
	return true
}

// twoBones returns the least doubtful upper and lower joint of a limb, or NoJoint twice.
func (f *finder) twoBones(l limb, side anim.Side) (top, middle anim.Joint) {
	top = anim.NoJoint
	middle = anim.NoJoint
	least := 0
	for j := range anim.Joint(f.Len()) {
		if !f.labels[j].is(side, l.lower...) {
			continue
		}
		upper := f.ancestor(j, side, l.upper...)
		if upper == anim.NoJoint {
			continue
		}

		doubt := f.labels[upper].doubt + f.labels[j].doubt
		if top == anim.NoJoint || doubt < least {
			top = upper
			middle = j
			least = doubt
		}
	}
	return top, middle
}

// detachedEnd returns the least doubtful joint outside a limb that is named as its end
// and rests about a bone's length from its middle, or NoJoint.
func (f *finder) detachedEnd(l limb, side anim.Side, top, middle anim.Joint) anim.Joint {
	const shortest, longest = 0.3, 3 // In lengths of the upper bone.

	rest := anim.NewPose(f.Skeleton)
	fromMiddle := func(j anim.Joint) float64 {
		return exact.V(rest.Position(j)).Sub(exact.V(rest.Position(middle))).Len()
	}
	upper := fromMiddle(top)

	best := anim.NoJoint
	for j := range anim.Joint(f.Len()) {
		if !f.labels[j].is(side, l.end...) || f.Contains(top, j) || f.Contains(j, top) {
			continue
		}
		if best != anim.NoJoint && f.labels[j].doubt >= f.labels[best].doubt {
			continue
		}
		if lower := fromMiddle(j); lower > shortest*upper && lower < longest*upper {
			best = j
		}
	}
	return best
}

// endsChain reports whether nothing hangs from a joint but helpers, and its own later segments.
func (f *finder) endsChain(top anim.Joint) bool {
	for j := top + 1; f.Contains(top, j); j++ {
		if f.labels[j].bone != helper && f.labels[j] != f.labels[top] {
			return false
		}
	}
	return true
}

// Detached reports whether a role is a hand or a foot whose joint lies outside every
// limb, and carries none of its own.
func Detached(s *anim.Skeleton, h *anim.Humanoid, r anim.Role) bool {
	isEnd := r.On(anim.Left) == anim.LeftHand || r.On(anim.Left) == anim.LeftFoot
	if !isEnd || !h.Has(r-2, r-1, r) {
		return false
	}

	end := h.Joint(r)
	for _, limb := range [...]anim.Role{anim.LeftUpperArm, anim.RightUpperArm, anim.LeftUpperLeg, anim.RightUpperLeg} {
		if top := h.Joint(limb); top != anim.NoJoint && (s.Contains(top, end) || s.Contains(end, top)) {
			return false
		}
	}
	return true
}
