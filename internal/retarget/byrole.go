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

// link turns a joint of the target as far as joint a of the source turns, or a
// fraction of the way from that to the turn of joint b.
type link struct {
	joint, a, b anim.Joint
	fraction    float64
}

// limbTops are the upper bones of the limbs. The two roles after each are the rest of it.
var limbTops = [...]anim.Role{anim.LeftUpperArm, anim.RightUpperArm, anim.LeftUpperLeg, anim.RightUpperLeg}

// bodyRoles are all but those of the fingers and the face.
var bodyRoles = anim.Roles()[:anim.RightToes+1]

func newByRole(from, onto *figure) *byRole {
	match := matchNames(from.Skeleton, onto.Skeleton)
	b := &byRole{
		from:      from,
		onto:      onto,
		growth:    onto.leg / from.leg,
		sameBuild: sameBuild(from, onto, match),
		driven:    make([]bool, onto.Skeleton.Len()),
		root:      onto.Skeleton.Parent(onto.joint(anim.Hips)),
		ground:    newGround(from, onto),
	}
	if from.aboveHips() == anim.NoJoint {
		b.root = anim.NoJoint
	}

	// The first of these to claim a joint keeps it.
	b.linkRoles()
	b.linkSpine()
	for _, side := range sides {
		b.linkFingers(side)
	}
	b.findTwists()
	b.findExtras(match)

	b.listNeededJoints()
	return b
}

// linkRoles links the joints that have the same role, except along the spine and neck.
func (b *byRole) linkRoles() {
	for _, r := range bodyRoles {
		alongSpine := r > anim.Hips && r < anim.Head
		if alongSpine || !b.from.Humanoid.Has(r) || !b.onto.Humanoid.Has(r) {
			continue
		}
		source := b.from.joint(r)
		if palm := b.from.palm(r); palm != anim.NoJoint && b.onto.palm(r) == anim.NoJoint {
			source = palm
		}
		b.link(b.onto.joint(r), source)
	}
}

// listNeededJoints fills in sources and targets.
func (b *byRole) listNeededJoints() {
	sources := make([]bool, b.from.Skeleton.Len())
	targets := slices.Clone(b.driven)
	for _, l := range b.links {
		sources[l.a] = true
		sources[l.b] = true
	}
	for _, r := range bodyRoles {
		if b.from.Humanoid.Has(r) {
			sources[b.from.joint(r)] = true
		}
		if b.onto.Humanoid.Has(r) {
			targets[b.onto.joint(r)] = true
		}
	}

	b.sources = withAncestors(b.from.Skeleton, sources)
	b.targets = withAncestors(b.onto.Skeleton, targets)
}

// link has a joint follow one of the source, unless it is driven already.
func (b *byRole) link(joint, source anim.Joint) { b.linkBetween(joint, source, source, 0) }

// linkBetween is link for a turn that is a fraction of the way between those of two joints.
func (b *byRole) linkBetween(joint, first, second anim.Joint, fraction float64) {
	if !b.driven[joint] {
		b.links = append(b.links, link{joint: joint, a: first, b: second, fraction: fraction})
		b.driven[joint] = true
	}
}

// palm returns the hand's own joint where a role's is a wrist above it, or NoJoint.
func (f *figure) palm(r anim.Role) anim.Joint {
	if r.On(anim.Left) != anim.LeftHand {
		return anim.NoJoint
	}
	wrist := f.joint(r)
	if child := wrist + 1; f.Skeleton.Contains(wrist, child) && roles.Hand(f.Skeleton.Name(child)) {
		return child
	}
	return anim.NoJoint
}

// aboveHips returns the joint that the hips hang from, or NoJoint.
func (f *figure) aboveHips() anim.Joint { return roles.AbovePivots(f.Skeleton, f.joint(anim.Hips)) }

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
		carriesLegs := f.Skeleton.Contains(path[i], f.joint(anim.LeftUpperLeg))
		if length > 0.002*f.leg && !carriesLegs {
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
	b.link(b.chest, from.chest())
	b.linkChain(from.joint(anim.Hips), from.chest(), onto.joint(anim.Hips), b.chest)
	b.linkChain(from.chest(), from.joint(anim.Head), b.chest, onto.joint(anim.Head))
}

// linkChain links the bones between two joints one to one, or if their numbers
// differ, each to the source's turn at the same fraction of the way.
func (b *byRole) linkChain(sourceBottom, sourceTop, bottom, top anim.Joint) {
	sources, at := b.from.bones(sourceBottom, sourceTop)
	targets, middles := b.onto.bones(bottom, top)
	if len(sources) == len(targets) {
		middles = at
	}

	// The chain's ends give the turns at 0 and 1.
	sources = slices.Concat([]anim.Joint{sourceBottom}, sources, []anim.Joint{sourceTop})
	at = slices.Concat([]float64{0}, at, []float64{1})
	for i, j := range targets {
		if next, exactly := slices.BinarySearch(at, middles[i]); exactly {
			b.link(j, sources[next])
		} else {
			b.linkBetween(j, sources[next-1], sources[next], exact.Unlerp(at[next-1], at[next], middles[i]))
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
				b.linkBetween(j, sources[i], sources[i+1], 0.4) // One bone stands for two.
			} else {
				b.link(j, sources[min(i, len(sources)-1)])
			}
		}
	}
}

// findExtras pairs the joints without a role, such as a jaw, a tail or a prop,
// that have the same name and hang from the same place on the body.
func (b *byRole) findExtras(match []anim.Joint) {
	s := b.from.Skeleton
	t := b.onto.Skeleton
	carriesBody := slices.Clone(b.driven)
	withAncestors(t, carriesBody)

	type pair struct{ source, target anim.Joint }
	paired := map[pair]bool{}
	for _, l := range b.links {
		paired[pair{source: l.a, target: l.joint}] = true
	}

	b.extras = make([]*carrier, s.Len())
	for j := range anim.Joint(s.Len()) {
		twin := match[j]
		if twin == anim.NoJoint || carriesBody[twin] || s.Name(j) == "" {
			continue
		}
		if parents := (pair{source: s.Parent(j), target: t.Parent(twin)}); paired[parents] {
			paired[pair{source: j, target: twin}] = true
			b.extras[j] = &carrier{from: b.from, onto: b.onto, source: j, target: twin, growth: b.growth}
		}
	}
}
