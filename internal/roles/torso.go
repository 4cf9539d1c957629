package roles

import (
	"slices"

	"github.com/poise/poise/anim"
)

// findTorso gives the roles from hips to head to the joints that join the limbs.
func (f *finder) findTorso() {
	arms := f.limbBases(anim.LeftShoulder, anim.LeftUpperArm)
	legs := f.limbBases(anim.LeftUpperLeg)
	fork := f.common(slices.Concat(arms, legs))
	pelvis := f.pelvis(fork, len(legs) > 0 && fork != f.common(arms))
	if pelvis == anim.NoJoint {
		return
	}
	f.found.Set(anim.Hips, pelvis)

	skull := f.descendant(pelvis, anim.Left, head)
	if skull == anim.NoJoint {
		skull = f.endOfSpine(f.common(arms))
	}
	if skull != anim.NoJoint {
		arms = append(arms, f.Parent(skull))
	}
	// Biped hangs the collar bones from the neck, and the legs from the first
	// spine joint. Neither counts as spine here.
	top := f.common(arms)
	bottom := pelvis
	if nape := f.ancestor(skull, anim.Left, neck); nape > pelvis {
		top = min(top, f.Parent(nape))
	}
	if len(legs) > 0 {
		bottom = f.common(append(legs, top))
	}
	f.found.Set(anim.Head, skull)
	if between := f.chain(top, skull); len(between) > 1 {
		named := slices.IndexFunc(between, func(j anim.Joint) bool { return f.labels[j].part == neck })
		f.found.Set(anim.Neck, between[max(named, 0)])
	}
	back := f.chain(bottom, top)
	if n := len(back); n > 3 {
		back = []anim.Joint{back[0], back[(n-1)/2], back[n-1]}
	}
	for i, j := range back {
		f.found.Set(anim.Spine+anim.Role(i), j)
	}
}

// limbBases returns, for each side, the parent of the first role that it has.
func (f *finder) limbBases(roles ...anim.Role) (bases []anim.Joint) {
	for _, side := range sides {
		if i := slices.IndexFunc(roles, func(r anim.Role) bool { return f.found.Has(r.On(side)) }); i >= 0 {
			bases = append(bases, f.Parent(f.found.Joint(roles[i].On(side))))
		}
	}
	return bases
}

// common returns the lowest joint that contains all the given ones, if any does.
func (f *finder) common(joints []anim.Joint) anim.Joint {
	if len(joints) == 0 {
		return anim.NoJoint
	}
	top := slices.Min(joints)
	last := slices.Max(joints)
	for top != anim.NoJoint && !f.Contains(top, last) {
		top = f.Parent(top)
	}
	return top
}

// pelvis returns the nearest joint at or above the limbs' fork that is named as
// the hips, or else the fork if it lies between legs and a spine.
func (f *finder) pelvis(fork anim.Joint, betweenLegsAndSpine bool) anim.Joint {
	if fork == anim.NoJoint || f.labels[fork].part == hips {
		return fork
	}
	for j := range f.above(fork) {
		if f.labels[j].part == hips {
			return j
		}
	}
	if betweenLegsAndSpine && f.labels[fork].part != helper {
		return fork
	}
	return anim.NoJoint
}

// endOfSpine returns the last spine joint above the arms, provided that there is
// a neck's worth before it. Rigify numbers the neck and head as part of the spine.
func (f *finder) endOfSpine(chest anim.Joint) anim.Joint {
	end := chest
	for j := chest + 1; chest != anim.NoJoint && f.Contains(chest, j); j++ {
		if f.labels[j].part == spine && f.Contains(end, j) {
			end = j
		}
	}
	if len(f.chain(chest, end)) < 2 {
		return anim.NoJoint
	}
	return end
}

// chain returns the joints after from, down to and including to, less helpers.
func (f *finder) chain(from, to anim.Joint) (joints []anim.Joint) {
	if from == anim.NoJoint {
		return nil
	}
	for j := to; j > from; j = f.Parent(j) {
		if f.labels[j].part != helper {
			joints = append(joints, j)
		}
	}
	slices.Reverse(joints)
	return joints
}
