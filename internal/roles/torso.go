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
	betweenLegsAndSpine := len(legs) > 0 && fork != f.common(arms)
	pelvis := f.pelvis(fork, betweenLegsAndSpine)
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
	f.setNeck(f.chain(top, skull))
	f.setSpine(f.chain(bottom, top))
}

// setNeck takes the joints above the chest, up to and including the head. The neck
// is the first that is named so, or else the first.
func (f *finder) setNeck(joints []anim.Joint) {
	if len(joints) > 1 {
		named := slices.IndexFunc(joints, func(j anim.Joint) bool { return f.labels[j].bone == neck })
		f.found.Set(anim.Neck, joints[max(named, 0)])
	}
}

// setSpine gives the spine's three roles to its joints: of more, the ends and the middle.
func (f *finder) setSpine(back []anim.Joint) {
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
		for _, r := range roles {
			if j := f.found.Joint(r.On(side)); j != anim.NoJoint {
				bases = append(bases, f.Parent(j))
				break
			}
		}
	}
	return bases
}

// common returns the lowest joint that contains all the given ones, if any does.
func (f *finder) common(joints []anim.Joint) anim.Joint {
	if len(joints) == 0 {
		return anim.NoJoint
	}

	// A subtree is one run of joints, so one that holds the first and the last holds all.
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
	if fork == anim.NoJoint || f.labels[fork].bone == hips {
		return fork
	}
	for j := range f.above(fork) {
		if f.labels[j].bone == hips {
			return j
		}
	}
	if betweenLegsAndSpine && f.labels[fork].bone != helper {
		return fork
	}
	return anim.NoJoint
}

// endOfSpine returns the last spine joint above the arms, provided that there is
// a neck's worth before it. Rigify numbers the neck and head as bone of the spine.
func (f *finder) endOfSpine(chest anim.Joint) anim.Joint {
	if chest == anim.NoJoint {
		return anim.NoJoint
	}

	end := chest
	for j := chest + 1; f.Contains(chest, j); j++ {
		if f.labels[j].bone == spine && f.Contains(end, j) {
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
		if f.labels[j].bone != helper {
			joints = append(joints, j)
		}
	}
	slices.Reverse(joints)
	return joints
}
