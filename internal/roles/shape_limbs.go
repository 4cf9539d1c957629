package roles

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// limbPair is a guess at the joints of both arms, or of both legs.
type limbPair struct {
	fork  anim.Joint // Where the two part.
	first twins      // The fork's children: the upper joints, or those that lead to them.

	upper, lower, end twins // Arms with no hands have noTwins for their end.

	length float64 // From upper to end.
	cost   cost
}

// limbSearch looks for the joints of a branch that are most like a pair of arms, or of legs.
type limbSearch struct {
	*figure
	limb *limb
	fork anim.Joint
	path []*branch // From the top of the branch to the joints being tried as the limbs' ends.
	best *limbPair
}

// bestLimbs returns nil if nothing in the branch will do.
func (f *figure) bestLimbs(l *limb, fork anim.Joint, b *branch) *limbPair {
	s := &limbSearch{figure: f, limb: l, fork: fork}
	s.visit(b)
	return s.best
}

func (s *limbSearch) isArm() bool { return s.limb.first == anim.LeftUpperArm }

// visit tries every limb that ends at or below some joints.
func (s *limbSearch) visit(b *branch) {
	last := len(s.path)
	if !s.spend(1 + last*last) {
		return
	}

	s.path = append(s.path, b)
	for upper := range last {
		for lower := upper + 1; lower < last; lower++ {
			s.try(upper, lower, b.twins)
		}
		if b.below == nil {
			s.tryShort(upper)
		}
	}
	for _, next := range b.below {
		s.visit(next)
	}
	s.path = s.path[:last]
}

// tryShort tries limbs whose chains stop at the elbow or the knee, or at a mere tip after
// it. Their ends hang from somewhere else, or are missing.
func (s *limbSearch) tryShort(upper int) {
	last := len(s.path) - 1
	tip := s.path[last].twins
	if s.children[tip[0]] != nil && s.children[tip[1]] != nil {
		return // Both go on, but unlike each other.
	}
	if end := s.looseEnds(upper, last); end != noTwins || s.isArm() {
		s.try(upper, last, end)
	}
	if last-1 == upper {
		return
	}

	end := s.looseEnds(upper, last-1)
	if end == noTwins || s.children[end[0]] == nil {
		return
	}
	if s.length(tip, end) < 0.1*s.length(s.path[last-1].twins, tip) {
		s.try(upper, last-1, end)
	}
}

// looseEnds returns the joints outside the fork's subtree that carry on the line between
// two places on the path, or noTwins.
func (s *limbSearch) looseEnds(upper, lower int) (ends twins) {
	loose := s.outside(s.fork)
	for i := range ends {
		ends[i] = s.bestAfter(s.path[upper].twins[i], s.path[lower].twins[i], loose)
	}
	if slices.Contains(ends[:], anim.NoJoint) || ends[0] == ends[1] {
		return noTwins
	}
	return ends
}

// bestAfter returns the joint that is most nearly a second bone's length along the line of
// a first, or NoJoint. One that would do is taken before those that hang from it.
func (f *figure) bestAfter(upper, lower anim.Joint, joints []anim.Joint) anim.Joint {
	bone := f.line(upper, lower)
	best := anim.NoJoint
	least := 1.0
	for _, j := range joints {
		next := f.line(lower, j)
		difference := bone.Angle(next) + unlike(next.Len(), bone.Len())
		if difference < least && (best == anim.NoJoint || !f.Contains(best, j)) {
			best = j
			least = difference
		}
	}
	return best
}

// outside lists the joints that could be hands or feet that hang from above a fork: those
// that lead off from its ancestors, and their children. Those that carry more come first.
func (f *figure) outside(fork anim.Joint) (joints []anim.Joint) {
	for ancestor := range f.above(fork) {
		for _, child := range f.children[ancestor] {
			if !f.Contains(child, fork) && f.spend(1+len(f.children[child])) {
				joints = append(joints, child)
				joints = append(joints, f.children[child]...)
			}
		}
	}
	return slices.DeleteFunc(joints, func(j anim.Joint) bool { return f.labels[j].bone == helper })
}

// try weighs the limbs that start and bend at two places on the path.
func (s *limbSearch) try(upper, lower int, end twins) {
	p := limbPair{
		fork:  s.fork,
		first: s.path[0].twins,
		upper: s.path[upper].twins,
		lower: s.path[lower].twins,
		end:   end,
	}
	if !s.weighBones(&p) {
		return
	}

	// Joints between the three are twists or segments, which lie along the bones.
	for i := upper + 1; i < len(s.path); i++ {
		switch over := s.path[i].twins; {
		case i < lower:
			p.cost.add(1, s.detour(p.upper, over, p.lower, p.length))
		case i > lower && over != end:
			p.cost.add(1, s.detour(p.lower, over, end, p.length))
		}
	}

	if s.isArm() {
		s.weighArm(&p)
	} else {
		s.weighLeg(&p)
	}
	s.weighName(&p, p.lower, s.limb.lower)
	s.weighName(&p, p.end, s.limb.end)
	if s.best == nil || p.cost < s.best.cost {
		s.best = new(p)
	}
}

// weighBones measures the limbs, and reports whether their two bones could be a limb's.
func (s *limbSearch) weighBones(p *limbPair) bool {
	usualRatio := 0.97 // Of the lower bone to the upper.
	usualBend := 20 * degree
	mostBend := 70 * degree
	if s.isArm() {
		usualRatio = 0.85
		usualBend = 50 * degree
		mostBend = 130 * degree
	}

	upper := s.length(p.upper, p.lower)
	p.cost.add(2, unlike(s.distance(p.upper[0], p.lower[0]), s.distance(p.upper[1], p.lower[1])))
	if p.end == noTwins {
		p.length = exact.Mul(upper, 1+usualRatio)
		p.cost += 0.6
		return upper > 0
	}

	lower := s.length(p.lower, p.end)
	if !between(lower/upper, 0.4, 2.6) {
		return false
	}
	p.length = upper + lower
	p.cost.add(1.5, unlike(lower/upper, usualRatio))
	p.cost.add(2, unlike(s.distance(p.lower[0], p.end[0]), s.distance(p.lower[1], p.end[1])))
	p.cost.addIf(!s.Contains(p.lower[0], p.end[0]), 0.2)

	bend := 0.0
	for i := range p.end {
		bend = max(bend, s.line(p.upper[i], p.lower[i]).Angle(s.line(p.lower[i], p.end[i])))
	}
	p.cost.add(1, excess(bend, usualBend))
	return bend <= mostBend
}

// detour returns the cost of passing over a joint on the way along a bone.
func (f *figure) detour(from, over, to twins, limbLength float64) float64 {
	aside := f.line(from[0], over[0]).Reject(f.line(from[0], to[0]).Unit()).Len()
	return 0.12 + 4*aside/limbLength
}

// weighArm tells an upper arm from a collar bone by how far out it starts.
func (s *limbSearch) weighArm(p *limbPair) {
	const usualWidth = 0.66 // Of the shoulders, in arm lengths.
	p.cost.add(1, unlike(s.across(p.upper).Len()/p.length, usualWidth))
	if p.end == noTwins {
		return
	}

	// What a hand holds may be of any length, so that counts only so far.
	p.cost.add(4, min(excess(s.overhang(p), 0.45), 0.25))
	p.cost.addIf(len(s.digits(p.end[0], p.length)) > 1, -0.5)
}

// weighLeg wants a leg to start near the top of its branch, and to end where a foot turns off.
func (s *limbSearch) weighLeg(p *limbPair) {
	down := s.middle(p.end).Sub(s.middle(p.upper)).Unit()
	drop := s.middle(p.upper).Sub(s.middle(p.first)).Dot(down)
	p.cost.add(3, excess(drop/p.length, 0.15))
	p.cost.add(4, excess(s.overhang(p), 0.35))
	p.cost.addIf(s.toesOf(p, 0) != anim.NoJoint, -0.5)
}

// overhang returns how far the joints below the limbs' ends carry on their line, in limb
// lengths. It is the lesser of the two sides, since only one may hold something.
func (f *figure) overhang(p *limbPair) float64 {
	least := math.Inf(1)
	for i, end := range p.end {
		onward := f.line(p.lower[i], end).Unit()
		farthest := 0.0
		for j := end; f.children[j] != nil && f.spend(1); {
			j = f.children[j][0]
			farthest = max(farthest, f.line(end, j).Dot(onward))
		}
		least = min(least, farthest)
	}
	return least / p.length
}

// weighName counts what the name of a joint does say.
func (f *figure) weighName(p *limbPair, t twins, bones []bone) {
	if t != noTwins {
		named := f.labels[t[0]].bone
		p.cost.addIf(slices.Contains(bones, named), -0.3)
		p.cost.addIf(named == helper, 0.3)
	}
}

// toesOf returns the child of one side's foot that reaches farthest out from the line of
// the shin, as a heel does not; or NoJoint.
func (f *figure) toesOf(legs *limbPair, i int) anim.Joint {
	ankle := legs.end[i]
	shin := f.line(legs.lower[i], ankle)
	best := anim.NoJoint
	farthest := exact.Mul(0.01, legs.length)
	for _, j := range f.children[ankle] {
		bone := f.line(ankle, j)
		reach := bone.Reject(shin.Unit()).Len() + f.span[j]
		if reach > farthest && between(bone.Angle(shin), 15*degree, 120*degree) {
			best = j
			farthest = reach
		}
	}
	return best
}

// swapSides exchanges the first limb and the second.
func (p *limbPair) swapSides() {
	for _, t := range []*twins{&p.first, &p.upper, &p.lower, &p.end} {
		slices.Reverse(t[:])
	}
}
