package roles

import (
	"iter"
	"slices"

	"github.com/poise/poise/anim"
)

// reach is how many joints may lie between neighbouring roles: twists, bendy
// segments and the pivots that FBX converters add.
const reach = 12

// above yields the ancestors of j within reach, nearest first.
func (f *finder) above(j anim.Joint) iter.Seq[anim.Joint] {
	return func(yield func(anim.Joint) bool) {
		for n := 0; n < reach && j != anim.NoJoint; n++ {
			j = f.Parent(j)
			if j != anim.NoJoint && !yield(j) {
				return
			}
		}
	}
}

// ancestor returns the ancestor of j that is the first of the parts to occur.
// Of a bone in several segments it takes the top one; of a word that may mean
// two bones, the nearest.
func (f *finder) ancestor(j anim.Joint, side anim.Side, parts ...part) anim.Joint {
	for _, p := range parts {
		found := anim.NoJoint
		for a := range f.above(j) {
			if f.labels[a].is(p, side) {
				found = a
				if p == leg || p == shoulder || p == hip {
					break
				}
			}
		}
		if found != anim.NoJoint {
			return found
		}
	}
	return anim.NoJoint
}

// descendant returns the least doubtful joint below top that is one of the
// parts, and of equals the first.
func (f *finder) descendant(top anim.Joint, side anim.Side, parts ...part) anim.Joint {
	best := anim.NoJoint
	for j := top + 1; top != anim.NoJoint && f.Contains(top, j); j++ {
		l := f.labels[j]
		if l.side == side && slices.Contains(parts, l.part) && (best == anim.NoJoint || l.doubt < f.labels[best].doubt) {
			best = j
		}
	}
	return best
}

// findLimb gives three roles, starting from first, to the least doubtful chain
// of an upper, a lower and an end joint. It reports whether there is one.
func (f *finder) findLimb(first anim.Role, side anim.Side, upper, lower, end []part) bool {
	found := false
	least := 0
	for j := range anim.Joint(f.Len()) {
		// Of a wrist and a hand, the one that the forearm ends at is the end.
		if l := f.labels[j]; l.side != side || !slices.Contains(end, l.part) || f.ancestor(j, side, end...) != anim.NoJoint {
			continue
		}
		middle := f.ancestor(j, side, lower...)
		top := f.ancestor(middle, side, upper...)
		if top == anim.NoJoint {
			continue
		}
		if doubt := f.labels[top].doubt + f.labels[middle].doubt + f.labels[j].doubt; !found || doubt < least {
			found = true
			least = doubt
			for i, joint := range []anim.Joint{top, middle, j} {
				f.found.Set(first.On(side)+anim.Role(i), joint)
			}
		}
	}
	return found
}

func (f *finder) findArm(side anim.Side) {
	if f.findLimb(anim.LeftUpperArm, side, []part{upperArm, shoulder}, []part{lowerArm}, []part{hand}) {
		f.found.Set(anim.LeftShoulder.On(side), f.ancestor(f.found.Joint(anim.LeftUpperArm.On(side)), side, collar, shoulder))
		f.findFingers(side)
	}
}

func (f *finder) findLeg(side anim.Side) {
	if !f.findLimb(anim.LeftUpperLeg, side, []part{upperLeg, leg, hip}, []part{lowerLeg, leg}, []part{ankle, foot}) {
		return
	}
	end := f.found.Joint(anim.LeftFoot.On(side))
	toe := f.descendant(end, side, toes)
	if toe == anim.NoJoint && f.labels[end].part == ankle {
		toe = f.descendant(end, side, foot)
	}
	f.found.Set(anim.LeftToes.On(side), toe)
}
