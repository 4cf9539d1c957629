package retarget

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/roles"
)

// matchNames returns for each joint of one skeleton its namesake in another, or
// NoJoint. Prefixes are ignored. Joints whose name is empty or repeated pair off
// in order below parents that match.
func matchNames(from, onto *anim.Skeleton) []anim.Joint {
	type place struct {
		parent anim.Joint
		name   string
	}
	named := map[string][]anim.Joint{}
	placed := map[place][]anim.Joint{}
	repeats := map[string]int{}
	for j := range anim.Joint(onto.Len()) {
		at := place{parent: onto.Parent(j), name: roles.Bare(onto.Name(j))}
		named[at.name] = append(named[at.name], j)
		placed[at] = append(placed[at], j)
	}
	for j := range anim.Joint(from.Len()) {
		repeats[roles.Bare(from.Name(j))]++
	}
	match := make([]anim.Joint, from.Len())
	for j := range anim.Joint(from.Len()) {
		parent := from.Parent(j)
		at := place{parent: matchOf(match, parent), name: roles.Bare(from.Name(j))}
		switch next := placed[at]; {
		case at.name != "" && repeats[at.name] == 1 && len(named[at.name]) == 1:
			match[j] = named[at.name][0]
		case len(next) > 0 && (parent == anim.NoJoint || at.parent != anim.NoJoint):
			match[j] = next[0]
			placed[at] = next[1:]
		default:
			match[j] = anim.NoJoint
		}
	}
	return match
}

func matchOf(match []anim.Joint, j anim.Joint) anim.Joint {
	if j == anim.NoJoint {
		return j
	}
	return match[j]
}

// byName binds channels to joints of the same name, whose axes must agree.
type byName struct {
	from, onto *anim.Skeleton
	match      []anim.Joint
	carries    []bool // Whether a joint has a match below it.
	drivers    map[anim.Joint]bool
	pelvis     anim.Joint // It and those above it may rest anywhere.
	growth     float64    // Of the bones, in their own units.
	same       bool       // Whether most bones are as long in both.
}

func newByName(from, onto *Rig, match []anim.Joint) *byName {
	s := from.Skeleton
	b := &byName{
		from:    s,
		onto:    onto.Skeleton,
		match:   match,
		carries: make([]bool, s.Len()),
		drivers: from.drivers(),
		growth:  1,
	}
	b.pelvis = from.Humanoid.Joint(anim.Hips)
	if b.pelvis < 0 || int(b.pelvis) >= s.Len() {
		b.pelvis = measure.FirstFork(s)
	}
	var growths []float64
	equal := 0
	for j := anim.Joint(s.Len()) - 1; j >= 0; j-- {
		if p := s.Parent(j); p != anim.NoJoint && (b.carries[j] || match[j] != anim.NoJoint) {
			b.carries[p] = true
		}
		if match[j] == anim.NoJoint || b.free(j) {
			continue
		}
		if source, target := b.bones(j); source.Len() > 0 {
			growths = append(growths, target.Len()/source.Len())
			if alike(source, target, sameBone) {
				equal++
			}
		}
	}
	b.same = 4*equal >= 3*len(growths)
	if !b.same {
		slices.Sort(growths)
		b.growth = growths[len(growths)/2]
	}
	return b
}

// Bones count as the same, or as one bone in two builds, within these parts of
// their length.
const sameBone, similarBone = 0.005, 0.5

func alike(a, b exact.Vec, part float64) bool {
	return a.Sub(b).Len() <= exact.Mul(part, max(a.Len(), b.Len()))+1e-4
}

// free reports whether a joint's translation places the body, and is no bone.
func (b *byName) free(j anim.Joint) bool {
	return b.from.Parent(j) == anim.NoJoint || b.from.Contains(j, b.pelvis)
}

func (b *byName) bones(j anim.Joint) (source, target exact.Vec) {
	return exact.V(b.from.Rest(j).Translation), exact.V(b.onto.Rest(b.match[j]).Translation)
}

// convert returns the transform channels for the target, or how the rigs differ
// too much for this animation. Joints that end a chain may be missing.
func (b *byName) convert(a *anim.Animation) (channels []anim.Channel, differs error) {
	lost := 0
	firstLost := anim.NoJoint
	for _, ch := range a.Channels {
		j := ch.Joint
		switch {
		case ch.Property == anim.Weights || b.match[j] == anim.NoJoint && b.drivers[j]:
			continue
		case b.match[j] == anim.NoJoint && b.carries[j] && len(ch.Times) > 1:
			return nil, b.lacks(j)
		case b.match[j] == anim.NoJoint:
			lost++
			if lost == 1 {
				firstLost = j
			}
			continue
		}
		source, target := b.bones(j)
		if !b.free(j) && !b.same && !alike(source.Scale(b.growth), target, similarBone) {
			return nil, fmt.Errorf("joint %q lies at %.3g in one and at %.3g in the other", b.from.Name(j), source.Vec3(), target.Vec3())
		}
		ch.Joint = b.match[j]
		if ch.Property == anim.Translation {
			ch.Values = b.translations(j, ch.Values)
		}
		channels = append(channels, ch)
	}
	if lost > len(channels) {
		return nil, b.lacks(firstLost)
	}
	return channels, nil
}

func (b *byName) lacks(j anim.Joint) error {
	return fmt.Errorf("the model has no joint %q", b.from.Name(j))
}

// translations keeps the target's bone lengths, and scales travel to suit them.
func (b *byName) translations(j anim.Joint, values []float32) []float32 {
	source, target := b.bones(j)
	switch {
	case b.free(j):
		source = exact.Vec{}
		target = exact.Vec{}
	case b.same && (len(values) > 3 || !alike(exact.V(mgl32.Vec3(values)), source, sameBone)):
		return values // The two may differ only in the pose that they rest in.
	}
	return mapVectors(values, func(v exact.Vec) exact.Vec { return target.Add(v.Sub(source).Scale(b.growth)) })
}

// sameBuild reports whether the body's joints have the same names and bones in
// both rigs, and hang from frames that lie alike.
func sameBuild(from, onto *figure, match []anim.Joint) bool {
	s := from.Skeleton
	t := onto.Skeleton
	hips := from.joint(anim.Hips)
	for _, r := range required {
		// Bones may be equal and yet rolled differently about their own lines.
		rolled := !from.guessed && !onto.guessed && from.tee[from.joint(r)].turn.Angle(onto.tee[onto.joint(r)].turn) > 10*degree
		if match[from.joint(r)] != onto.joint(r) || rolled {
			return false
		}
		for _, j := range between(s, hips, from.joint(r)) {
			if match[j] == anim.NoJoint || t.Parent(match[j]) != match[s.Parent(j)] ||
				!alike(exact.V(s.Rest(j).Translation), exact.V(t.Rest(match[j]).Translation), sameBone) {
				return false
			}
		}
	}
	for _, j := range between(s, anim.NoJoint, hips) {
		if match[j] == anim.NoJoint {
			continue
		}
		a := from.rest.of(s.Parent(j))
		b := onto.rest.of(t.Parent(match[j]))
		if a.turn.Angle(b.turn) > degree || math.Abs(a.in(a.at).Y-b.in(b.at).Y) > 0.005*a.in(exact.Vec{Y: from.leg}).Len() {
			return false
		}
	}
	return true
}
