package retarget

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// sameBuild reports whether the body's joints have the same names and bones in
// both rigs, and hang from frames that lie alike.
func sameBuild(from, onto *figure, match []anim.Joint) bool {
	hips := from.joint(anim.Hips)
	for _, r := range required {
		source := from.joint(r)
		target := onto.joint(r)
		if match[source] != target {
			return false
		}

		for _, j := range between(from.Skeleton, hips, source) {
			if !hasSameBone(from.Skeleton, onto.Skeleton, match, j) {
				return false
			}
		}
	}

	for _, j := range between(from.Skeleton, anim.NoJoint, hips) {
		if match[j] != anim.NoJoint && parentsDiffer(from, onto, j, match[j]) {
			return false
		}
	}
	return !rolled(from, onto)
}

// rolled reports whether the rigs' axes are known to differ. Bones may be equal and yet
// rolled differently about their own lines.
func rolled(from, onto *figure) bool {
	if from.guessed || onto.guessed {
		return false
	}
	return slices.ContainsFunc(required, func(r anim.Role) bool {
		source := from.joint(r)
		target := onto.joint(r)
		added := from.toOriginal(source) == anim.NoJoint || onto.toOriginal(target) == anim.NoJoint
		return !added && from.tee[source].turn.Angle(onto.tee[target].turn) > 10*degree
	})
}

// hasSameBone reports whether a joint's match hangs from its parent's, at the same offset.
func hasSameBone(from, onto *anim.Skeleton, match []anim.Joint, j anim.Joint) bool {
	twin := match[j]
	if twin == anim.NoJoint || onto.Parent(twin) != match[from.Parent(j)] {
		return false
	}
	return alike(exact.V(from.Rest(j).Translation), exact.V(onto.Rest(twin).Translation), sameBone)
}

// parentsDiffer reports whether two joints rest in frames that are turned or raised
// differently, so that one translation would put them in different places.
func parentsDiffer(from, onto *figure, source, target anim.Joint) bool {
	a := from.rest.of(from.Skeleton.Parent(source))
	b := onto.rest.of(onto.Skeleton.Parent(target))
	leg := a.in(exact.Vec{Y: from.leg}).Len()
	return a.turn.Angle(b.turn) > degree || math.Abs(a.in(a.at).Y-b.in(b.at).Y) > 0.005*leg
}
