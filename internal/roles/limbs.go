package roles

import (
	"iter"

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

// ancestor returns the ancestor of j that is the first of the bones to occur.
// Of a bone in several segments it takes the top one; of a word that may mean
// two bones, the nearest.
func (f *finder) ancestor(j anim.Joint, side anim.Side, bones ...bone) anim.Joint {
	for _, b := range bones {
		ambiguous := b == leg || b == shoulder || b == hip
		found := anim.NoJoint
		for a := range f.above(j) {
			if !f.labels[a].is(side, b) {
				continue
			}
			found = a
			if ambiguous {
				break
			}
		}
		if found != anim.NoJoint {
			return found
		}
	}
	return anim.NoJoint
}

// descendant returns the least doubtful joint below top that is one of the
// bones, and of equals the first.
func (f *finder) descendant(top anim.Joint, side anim.Side, bones ...bone) anim.Joint {
	if top == anim.NoJoint {
		return anim.NoJoint
	}

	best := anim.NoJoint
	for j := top + 1; f.Contains(top, j); j++ {
		l := f.labels[j]
		if l.is(side, bones...) && (best == anim.NoJoint || l.doubt < f.labels[best].doubt) {
			best = j
		}
	}
	return best
}

// limb says what each of a limb's three joints may be named as, the likeliest first.
type limb struct {
	first             anim.Role // Of the left upper joint; the other two follow it.
	upper, lower, end []bone
}

var (
	armLimb = limb{
		first: anim.LeftUpperArm,
		upper: []bone{upperArm, shoulder},
		lower: []bone{lowerArm},
		end:   []bone{hand},
	}
	legLimb = limb{
		first: anim.LeftUpperLeg,
		upper: []bone{upperLeg, leg, hip},
		lower: []bone{lowerLeg, leg},
		end:   []bone{ankle, foot},
	}
)

// findLimb gives a limb's three roles to the least doubtful chain of an upper, a
// lower and an end joint. It reports whether there is one.
func (f *finder) findLimb(l limb, side anim.Side) bool {
	found := false
	least := 0
	for j := range anim.Joint(f.Len()) {
		// Of a wrist and a hand, the one that the forearm ends at is the end.
		if !f.labels[j].is(side, l.end...) || f.ancestor(j, side, l.end...) != anim.NoJoint {
			continue
		}
		middle := f.ancestor(j, side, l.lower...)
		top := f.ancestor(middle, side, l.upper...)
		if top == anim.NoJoint {
			continue
		}

		doubt := f.labels[top].doubt + f.labels[middle].doubt + f.labels[j].doubt
		if !found || doubt < least {
			found = true
			least = doubt
			first := l.first.On(side)
			f.found.Set(first, top)
			f.found.Set(first+1, middle)
			f.found.Set(first+2, j)
		}
	}
	return found || f.stylised && f.findStylisedLimb(l, side)
}

func (f *finder) findArm(side anim.Side) {
	if !f.findLimb(armLimb, side) {
		return
	}
	top := f.found.Joint(anim.LeftUpperArm.On(side))
	f.found.Set(anim.LeftShoulder.On(side), f.ancestor(top, side, collar, shoulder))
	if f.found.HasArm(side) {
		f.findFingers(side)
	}
}

func (f *finder) findLeg(side anim.Side) {
	if !f.findLimb(legLimb, side) {
		return
	}
	end := f.found.Joint(anim.LeftFoot.On(side))
	toe := f.descendant(end, side, toes)
	if toe == anim.NoJoint && f.labels[end].bone == ankle {
		toe = f.descendant(end, side, foot)
	}
	f.found.Set(anim.LeftToes.On(side), toe)
}
