package roles

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
)

// findHead gives a body the joint that is most like its head, and reports whether there is one.
func (f *figure) findHead(b *body) bool {
	b.head = anim.NoJoint
	least := cost(math.Inf(1))

	// The neck goes up the middle, from where the arms part or from the joint below that.
	var climb func(from anim.Joint, depth int)
	climb = func(from anim.Joint, depth int) {
		for _, j := range f.children[from] {
			isLimb := slices.Contains(b.arms.first[:], j) || slices.Contains(b.legs.first[:], j)
			if isLimb || depth > reach || !f.spend(1) || !f.goesUpTheMiddle(b, from, j) {
				continue
			}
			if c := f.weighHead(b, j); c < least && !f.Contains(j, b.arms.fork) {
				b.head = j
				least = c
			}
			climb(j, depth+1)
		}
	}
	climb(b.arms.fork, 0)
	if parent := f.Parent(b.arms.fork); b.head == anim.NoJoint && parent != anim.NoJoint {
		climb(parent, 0)
	}

	b.cost.add(0.5, float64(least))
	return b.head != anim.NoJoint
}

func (f *figure) goesUpTheMiddle(b *body, from, to anim.Joint) bool {
	bone := f.line(from, to)
	aside := math.Abs(f.at[to].Sub(f.middle(b.arms.upper)).Dot(b.across))
	rises := bone.Len() < 0.02*b.torso || bone.Angle(b.up) < 65*degree
	return rises && aside < 0.15*b.torso
}

// weighHead tells a head from the neck below it, and from the hair or the tip above.
func (f *figure) weighHead(b *body, j anim.Joint) (c cost) {
	const usualHeight = 0.28 // Above the shoulder joints, in lengths of the torso.

	place := f.at[j].Sub(f.middle(b.arms.upper)).Scale(1 / b.torso)
	c.add(1, unlike(max(place.Dot(b.up), 0.01), usualHeight))
	c.add(1, place.Reject(b.up).Len())

	// The last joint is the top of the head on a rig that has tips, above all if two lie below it.
	if f.children[j] == nil {
		parent := f.Parent(j)
		hasTips := f.hasTips(b)
		overOne := parent != b.arms.fork
		overTwo := overOne && f.Parent(parent) != b.arms.fork
		c.addIf(hasTips, 0.6)
		c.addIf(hasTips && overTwo, 0.7)
		c.addIf(!hasTips && overOne, -0.4)
	}

	// The first of a plain chain of three is the neck.
	if below := f.children[j]; len(below) == 1 && f.children[below[0]] != nil {
		c.addIf(f.Parent(j) == b.arms.fork, 0.8)
	}
	c.addIf(len(f.children[j]) > 1, -0.7) // It has eyes, a jaw or hair.
	c.addIf(f.labels[j].bone == head, -1)
	c.addIf(f.labels[j].bone == helper, 1)
	return c
}

// hasTips reports whether a body's toes, or all its fingers, end in joints that only mark their length.
func (f *figure) hasTips(b *body) bool {
	if toes := f.toesOf(&b.legs, 0); toes != anim.NoJoint && f.children[toes] != nil {
		return true
	}
	if b.arms.end == noTwins {
		return false
	}

	digits := f.digits(b.arms.end[0], b.arms.length)
	return digits != nil && !slices.ContainsFunc(digits, func(chain []anim.Joint) bool { return len(chain) <= Segments })
}
