package retarget

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// byRole says what drives each joint of one humanoid from another.
type byRole struct {
	from, onto *figure
	growth     float64 // The target's leg length over the source's.
	// sameBuild is whether the two are one skeleton, so that names serve.
	sameBuild bool

	links    []link
	twists   []twist
	forearms []twist    // Those that twist as a whole.
	extras   []*carrier // By joint of the source.
	driven   []bool     // By joint of the target: whether a link or twist turns it.
	// The joints that a pose needs, parents first.
	sources, targets []anim.Joint
	// root is the target's joint that takes the motion of what is above the
	// source's hips, or NoJoint if its hips must.
	root   anim.Joint
	chest  anim.Joint // The target's.
	ground ground
}

// link turns a joint of the target as far as a joint of the source turns, or
// part of the way from one to the next.
type link struct {
	joint, a, b anim.Joint
	part        float64
}

var limbTops = [...]anim.Role{anim.LeftUpperArm, anim.RightUpperArm, anim.LeftUpperLeg, anim.RightUpperLeg}

func newByRole(from, onto *figure, match []anim.Joint) *byRole {
	b := &byRole{from: from, onto: onto, growth: onto.leg / from.leg, driven: make([]bool, onto.Skeleton.Len())}
	b.sameBuild, b.ground = sameBuild(from, onto, match), newGround(from, onto)
	for _, r := range anim.Roles()[:anim.RightToes+1] {
		if (r == anim.Hips || r >= anim.Head) && from.Humanoid.Has(r) && onto.Humanoid.Has(r) {
			source := from.joint(r)
			if palm := from.palm(r); palm != anim.NoJoint && onto.palm(r) == anim.NoJoint {
				source = palm
			}
			b.link(onto.joint(r), source, source, 0)
		}
	}
	b.linkSpine()
	for _, side := range sides {
		b.linkFingers(side)
	}
	b.findTwists()
	b.findExtras(match)
	b.root = onto.Skeleton.Parent(onto.joint(anim.Hips))
	if from.Skeleton.Parent(from.joint(anim.Hips)) == anim.NoJoint {
		b.root = anim.NoJoint
	}

	sources := make([]bool, from.Skeleton.Len())
	targets := slices.Clone(b.driven)
	for _, l := range b.links {
		sources[l.a], sources[l.b] = true, true
	}
	for _, r := range anim.Roles()[:anim.RightToes+1] {
		if from.Humanoid.Has(r) {
			sources[from.joint(r)] = true
		}
		if onto.Humanoid.Has(r) {
			targets[onto.joint(r)] = true
		}
	}
	b.sources, b.targets = withAncestors(from.Skeleton, sources), withAncestors(onto.Skeleton, targets)
	return b
}

func (b *byRole) link(joint, first, second anim.Joint, part float64) {
	if !b.driven[joint] {
		b.links = append(b.links, link{joint: joint, a: first, b: second, part: part})
		b.driven[joint] = true
	}
}

// palm returns the hand's own joint where a role's is a wrist above it, or NoJoint.
func (f *figure) palm(r anim.Role) anim.Joint {
	if wrist := f.joint(r); r.On(anim.Left) == anim.LeftHand && f.Skeleton.Contains(wrist, wrist+1) && roles.Hand(f.Skeleton.Name(wrist+1)) {
		return wrist + 1
	}
	return anim.NoJoint
}

// chest returns the top joint of the spine, which may be the hips.
func (f *figure) chest() anim.Joint {
	s := f.Skeleton
	top := f.Skeleton.Parent(f.joint(anim.Head))
	if f.Humanoid.Has(anim.Neck) {
		top = s.Parent(f.joint(anim.Neck))
	}
	for !s.Contains(top, f.joint(anim.LeftUpperArm)) || !s.Contains(top, f.joint(anim.RightUpperArm)) {
		top = s.Parent(top)
	}
	return top
}

// bones returns the joints between two others, without pivots of no length and
// those that carry the legs, and how far along the whole each bone's middle is.
func (f *figure) bones(bottom, top anim.Joint) (joints []anim.Joint, middles []float64) {
	path := between(f.Skeleton, bottom, top)
	total := 0.0
	for i := 0; i+1 < len(path); i++ {
		length := f.tee[path[i+1]].at.Sub(f.tee[path[i]].at).Len()
		if length > 0.002*f.leg && !f.Skeleton.Contains(path[i], f.joint(anim.LeftUpperLeg)) {
			joints = append(joints, path[i])
			middles = append(middles, total+exact.Mul(length, 0.5))
			total += length
		}
	}
	for i := range middles {
		middles[i] /= total
	}
	return joints, middles
}

// linkSpine matches the chests, and shares out the bends below and above them.
func (b *byRole) linkSpine() {
	from := b.from
	onto := b.onto
	b.chest = onto.chest()
	b.link(b.chest, from.chest(), from.chest(), 0)
	b.linkChain(from.joint(anim.Hips), from.chest(), onto.joint(anim.Hips), b.chest)
	b.linkChain(from.chest(), from.joint(anim.Head), b.chest, onto.joint(anim.Head))
}

// linkChain links the bones between two joints one to one, or if their numbers
// differ, each to the source's turn at the same part of the way.
func (b *byRole) linkChain(sourceBottom, sourceTop, bottom, top anim.Joint) {
	sources, at := b.from.bones(sourceBottom, sourceTop)
	targets, middles := b.onto.bones(bottom, top)
	if len(sources) == len(targets) {
		middles = at
	}
	sources = slices.Concat([]anim.Joint{sourceBottom}, sources, []anim.Joint{sourceTop})
	at = slices.Concat([]float64{0}, at, []float64{1})
	for i, j := range targets {
		if next, exactly := slices.BinarySearch(at, middles[i]); exactly {
			b.link(j, sources[next], sources[next], 0)
		} else {
			b.link(j, sources[next-1], sources[next], exact.Unlerp(at[next-1], at[next], middles[i]))
		}
	}
}

// standIns lists for each finger those that it follows, best first.
var standIns = [roles.Digits][]int{{0}, {1, 2, 3, 4}, {2, 3, 4, 1}, {3, 2, 4, 1}, {4, 3, 2, 1}}

func (b *byRole) linkFingers(side anim.Side) {
	for digit, choices := range standIns {
		best := slices.IndexFunc(choices, func(d int) bool { return b.from.finger(side, d) != nil })
		if best < 0 {
			continue
		}
		sources := b.from.finger(side, choices[best])
		targets := b.onto.finger(side, digit)
		for i, j := range targets {
			if i+1 == len(targets) && i+1 < len(sources) {
				b.link(j, sources[i], sources[i+1], 0.4) // One bone stands for two.
			} else {
				source := sources[min(i, len(sources)-1)]
				b.link(j, source, source, 0)
			}
		}
	}
}

// findExtras pairs the joints without a role, such as a jaw, a tail or a prop,
// that have the same name and hang from the same part of the body.
func (b *byRole) findExtras(match []anim.Joint) {
	s := b.from.Skeleton
	t := b.onto.Skeleton
	b.extras = make([]*carrier, s.Len())
	follows := map[[2]anim.Joint]bool{}
	carries := slices.Clone(b.driven)
	withAncestors(t, carries)
	for _, l := range b.links {
		follows[[2]anim.Joint{l.a, l.joint}] = true
	}
	for j, twin := range match {
		j := anim.Joint(j)
		if twin != anim.NoJoint && !carries[twin] && s.Name(j) != "" && follows[[2]anim.Joint{s.Parent(j), t.Parent(twin)}] {
			follows[[2]anim.Joint{j, twin}] = true
			b.extras[j] = &carrier{
				from:     b.from,
				onto:     b.onto,
				source:   j,
				target:   twin,
				fromPose: b.from.tee,
				toPose:   b.onto.tee,
				growth:   b.growth,
				reflect:  false,
			}
		}
	}
}
