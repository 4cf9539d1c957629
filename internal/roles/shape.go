package roles

import (
	"cmp"
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The search by shape goes from parts to the whole. Two subtrees whose bones are alike
// are a branch. Each branch offers the joints in it that are most like arms, and those
// most like legs. The body is the arms and legs that best stand on one torso, under a head.
// Only ratios and angles count, so units, axes and facing do not matter.

// body is a guess at a whole figure. The first of each twins is on one side, and once the
// body has been faced, that is the left.
type body struct {
	arms, legs limbPair
	head       anim.Joint

	up, across exact.Vec // Of length 1; across is towards the first side.
	torso      float64   // Its length, from the hip joints to the shoulder joints.
	cost       cost
}

// mostCost is that of the oddest body that still counts as a person's.
const mostCost = 4

// findByShape returns the roles that structure and proportions show, or none.
func findByShape(s *anim.Skeleton, barred func(anim.Joint) bool) anim.Humanoid {
	f := newFigure(newDialectFinder(s, barred), barred)
	arms := f.likelyLimbs(&armLimb)
	legs := f.likelyLimbs(&legLimb)

	var best *body
	for _, l := range legs {
		for _, a := range arms {
			b := &body{arms: *a, legs: *l}
			if f.weighBody(b, legs) && b.cost < mostCost && (best == nil || b.cost < best.cost) {
				best = b
			}
		}
	}
	if best == nil || f.isBeast(best, legs) {
		return anim.Humanoid{}
	}

	f.face(best)
	f.giveRoles(best)
	return f.found
}

// likelyLimbs returns the best guesses at a pair of limbs, one for each branch.
func (f *figure) likelyLimbs(l *limb) (pairs []*limbPair) {
	const most = 200

	f.effort = mostEffort
	for fork := range anim.Joint(f.Len()) {
		// Only a few from each fork, so that strands of hair do not crowd out the rest.
		var here []*limbPair
		for _, b := range f.branchesAt(fork) {
			if p := f.bestLimbs(l, fork, b); p != nil {
				here = append(here, p)
			}
		}
		pairs = append(pairs, cheapest(here, most/4)...)
	}

	f.effort = mostEffort
	return cheapest(pairs, most)
}

func cheapest(pairs []*limbPair, n int) []*limbPair {
	slices.SortStableFunc(pairs, func(a, b *limbPair) int { return cmp.Compare(a.cost, b.cost) })
	return pairs[:min(len(pairs), n)]
}

// weighBody measures a body and finds its head. It reports false if it cannot be a person's.
func (f *figure) weighBody(b *body, allLegs []*limbPair) bool {
	arms := &b.arms
	legs := &b.legs
	if !f.joinedByTorso(arms, legs) {
		return false
	}
	if f.across(arms.upper).Dot(f.across(legs.upper)) < 0 {
		arms.swapSides()
	}

	feet := f.middle(legs.end)
	pelvis := f.middle(legs.upper)
	shoulders := f.middle(arms.upper)
	b.up = shoulders.Sub(feet).Unit()
	b.across = f.across(arms.upper).Add(f.across(legs.upper)).Reject(b.up).Unit()
	b.torso = shoulders.Sub(pelvis).Len()

	stoop := shoulders.Sub(pelvis).Angle(pelvis.Sub(feet))
	skew := max(f.across(arms.upper).Angle(b.across), f.across(legs.upper).Angle(b.across))
	splay := max(f.line(legs.end[0], legs.upper[0]).Angle(b.up), f.line(legs.end[1], legs.upper[1]).Angle(b.up))
	stands := stoop < 35*degree && skew < 30*degree && splay < 45*degree
	proportioned := between(b.torso/legs.length, 0.25, 3) && between(arms.length/legs.length, 0.3, 2.2)
	if !stands || !proportioned || f.spineStrays(b) || b.across == (exact.Vec{}) {
		return false
	}

	b.cost = arms.cost + legs.cost
	b.cost.add(1, stoop+splay)
	b.cost.add(2, skew)
	b.cost.addIf(max(b.up.Y, math.Abs(b.up.Z)) < 0.95, 1) // Figures stand along Y, or Z.
	b.cost.add(0.5, unlike(b.torso/legs.length, 0.6))
	b.cost.add(0.5, unlike(arms.length/legs.length, 0.7))

	// Strands of a skirt hang around the legs, and mostly stop short of the floor.
	b.cost.add(1, f.across(legs.upper).Len()/legs.length)
	b.cost.add(3, f.at[legs.fork].Sub(pelvis).Reject(b.up).Len()/legs.length)
	clearance := 0.0
	for _, other := range allLegs {
		if f.common([]anim.Joint{other.fork, legs.fork}) == legs.fork {
			clearance = max(clearance, feet.Sub(f.middle(other.end)).Dot(b.up))
		}
	}
	b.cost.add(2, min(excess(clearance/legs.length, 0.15), 0.5))
	return f.findHead(b)
}

// joinedByTorso reports whether arms and legs are in one tree, and neither hangs from the other.
func (f *figure) joinedByTorso(arms, legs *limbPair) bool {
	for _, arm := range arms.first {
		for _, leg := range legs.first {
			if f.Contains(arm, leg) || f.Contains(leg, arm) {
				return false
			}
		}
	}
	return f.common([]anim.Joint{arms.fork, legs.fork}) != anim.NoJoint
}

// spineStrays reports whether the joints from the legs' fork up to the arms' leave the torso.
func (f *figure) spineStrays(b *body) bool {
	pelvis := f.middle(b.legs.upper)
	back := f.middle(b.arms.upper).Sub(pelvis).Unit()
	for j := b.arms.fork; !f.Contains(j, b.legs.fork); j = f.Parent(j) {
		place := f.at[j].Sub(pelvis)
		if !f.spend(1) || place.Reject(back).Len() > 0.4*b.torso || place.Dot(back) > 1.4*b.torso {
			return true
		}
	}
	return false
}

// isBeast reports whether a body stands on a second pair of legs, as a centaur does, or
// has knees that bend away from its toes, as a bird seems to.
func (f *figure) isBeast(b *body, allLegs []*limbPair) bool {
	legs := &b.legs
	ahead := f.toeward(b).Unit()
	thigh := f.middle(legs.lower).Sub(f.middle(legs.upper)).Unit()
	shin := f.middle(legs.end).Sub(f.middle(legs.lower)).Unit()
	if shin.Sub(thigh).Dot(ahead) > 30*degree {
		return true
	}

	return slices.ContainsFunc(allLegs, func(other *limbPair) bool {
		joint := f.common([]anim.Joint{other.fork, legs.fork})
		if joint == anim.NoJoint {
			return false
		}
		height := func(at exact.Vec) float64 { return at.Sub(f.middle(legs.end)).Dot(b.up) / legs.length }
		apart := f.middle(other.upper).Sub(f.middle(legs.upper)).Reject(b.up).Len() / legs.length
		standing := height(f.middle(other.end)) < 0.25 && height(f.middle(other.upper)) > 0.6
		return standing && apart > 0.6 && height(f.at[joint]) > 0.5
	})
}

// giveRoles sets the roles of a body that has been faced. The torso's are found as if
// its ends had been named, so that they follow the same rules.
func (f *figure) giveRoles(b *body) {
	for _, side := range sides {
		f.giveLimb(anim.LeftUpperArm, side, &b.arms)
		f.giveLimb(anim.LeftUpperLeg, side, &b.legs)
		if b.arms.first != b.arms.upper {
			f.found.Set(anim.LeftShoulder.On(side), b.arms.first[side])
		}
		if toes := f.toesOf(&b.legs, int(side)); toes != anim.NoJoint && f.labels[toes].bone != helper {
			f.found.Set(anim.LeftToes.On(side), toes)
		}
		if f.found.HasArm(side) {
			f.findDigits(b, side)
		}
	}

	f.labelTorso(b)
	f.findTorso()
	f.findFace()
	f.dropMisplaced()
}

func (f *figure) giveLimb(first anim.Role, side anim.Side, p *limbPair) {
	f.found.Set(first.On(side), p.upper[side])
	f.found.Set(first.On(side)+1, p.lower[side])
	f.found.Set(first.On(side)+2, p.end[side])
}

// labelTorso names the hips and the head, and sees through the two habits of Biped rigs:
// legs that hang from the first joint of the spine, and arms that hang from the neck.
func (f *figure) labelTorso(b *body) {
	for j := range f.labels {
		if f.labels[j].bone == head {
			f.labels[j] = label{}
		}
	}
	f.labels[b.head] = label{bone: head}

	pelvis := f.common([]anim.Joint{b.arms.fork, b.legs.fork})
	fromHipJoints := func(j anim.Joint) float64 { return f.at[j].Sub(f.middle(b.legs.upper)).Len() }
	if parent := f.Parent(pelvis); parent != anim.NoJoint && 4*fromHipJoints(parent) < fromHipJoints(pelvis) {
		pelvis = parent
	}
	if f.pelvis(pelvis, false) == anim.NoJoint {
		f.labels[pelvis] = label{bone: hips}
	}

	nape := b.arms.fork
	rise := f.at[nape].Sub(f.middle(b.arms.upper)).Dot(b.up)
	if f.Parent(b.head) == nape && rise > 0.01*b.torso && len(f.chain(pelvis, nape)) > 2 {
		f.labels[nape] = label{bone: neck}
	}
}
