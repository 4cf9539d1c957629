package retarget

import (
	"fmt"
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
	for j := range anim.Joint(onto.Len()) {
		at := place{parent: onto.Parent(j), name: roles.Bare(onto.Name(j))}
		named[at.name] = append(named[at.name], j)
		placed[at] = append(placed[at], j)
	}
	repeats := map[string]int{}
	for j := range anim.Joint(from.Len()) {
		repeats[roles.Bare(from.Name(j))]++
	}

	match := make([]anim.Joint, from.Len())
	for j := range anim.Joint(from.Len()) {
		parent := from.Parent(j)
		at := place{parent: matchOf(match, parent), name: roles.Bare(from.Name(j))}
		unique := at.name != "" && repeats[at.name] == 1 && len(named[at.name]) == 1
		parentsMatch := parent == anim.NoJoint || at.parent != anim.NoJoint
		switch {
		case unique:
			match[j] = named[at.name][0]
		case parentsMatch && len(placed[at]) > 0:
			match[j] = placed[at][0]
			placed[at] = placed[at][1:]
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
	carries    []bool              // Whether a joint has a match below it.
	drivers    map[anim.Joint]bool // The source's joints that play expressions.
	pelvis     anim.Joint          // It and those above it may rest anywhere.
	growth     float64             // Of the bones, in their own units.
	same       bool                // Whether most bones are as long in both.
}

func newByName(from, onto *Rig, match []anim.Joint) *byName {
	s := from.Skeleton
	b := &byName{
		from:    s,
		onto:    onto.Skeleton,
		match:   match,
		carries: make([]bool, s.Len()),
		drivers: from.drivers(),
		pelvis:  from.Humanoid.Joint(anim.Hips),
	}
	if b.pelvis < 0 || int(b.pelvis) >= s.Len() {
		b.pelvis = measure.FirstFork(s)
	}

	for j := anim.Joint(s.Len()) - 1; j >= 0; j-- {
		if p := s.Parent(j); p != anim.NoJoint && (b.carries[j] || match[j] != anim.NoJoint) {
			b.carries[p] = true
		}
	}
	b.same, b.growth = b.compareBones()
	return b
}

// compareBones reports whether three quarters of the matched bones are the same in
// both rigs. The growth is then 1, and otherwise the median ratio of their lengths.
func (b *byName) compareBones() (same bool, growth float64) {
	var growths []float64
	equal := 0
	for j := range anim.Joint(b.from.Len()) {
		if b.match[j] == anim.NoJoint || b.free(j) {
			continue
		}
		if source, target := b.bones(j); source.Len() > 0 {
			growths = append(growths, target.Len()/source.Len())
			if alike(source, target, sameBone) {
				equal++
			}
		}
	}

	if 4*equal >= 3*len(growths) {
		return true, 1
	}
	slices.Sort(growths)
	return false, growths[len(growths)/2]
}

// Bones count as the same, or as one bone in two builds, within these fractions of
// their length.
const (
	sameBone    = 0.005
	similarBone = 0.5
)

func alike(a, b exact.Vec, fraction float64) bool {
	const rounding = 1e-4 // For bones of no length.
	return a.Sub(b).Len() <= exact.Mul(fraction, max(a.Len(), b.Len()))+rounding
}

// free reports whether a joint's translation places the body, and is no bone.
func (b *byName) free(j anim.Joint) bool {
	return b.from.Parent(j) == anim.NoJoint || b.from.Contains(j, b.pelvis)
}

// bones returns the rest translations of a joint and of its match.
func (b *byName) bones(j anim.Joint) (source, target exact.Vec) {
	return exact.V(b.from.Rest(j).Translation), exact.V(b.onto.Rest(b.match[j]).Translation)
}

// convert returns the transform channels for the target, or how the rigs differ
// too much for this animation. Joints that end a chain may be missing.
func (b *byName) convert(a *anim.Animation) (channels []anim.Channel, differs error) {
	var lost []anim.Joint // One for each channel that has no joint to go to.
	for _, ch := range a.Channels {
		j := ch.Joint
		if ch.Property == anim.Weights {
			continue
		}
		if b.match[j] == anim.NoJoint {
			switch {
			case b.drivers[j]: // An expression, which is converted with the morphs.
			case b.carries[j] && len(ch.Times) > 1:
				return nil, b.lacks(j)
			default:
				lost = append(lost, j)
			}
			continue
		}

		source, target := b.bones(j)
		if !b.free(j) && !b.same && !alike(source.Scale(b.growth), target, similarBone) {
			return nil, fmt.Errorf("joint %q lies at %.3g in one and at %.3g in the other",
				b.from.Name(j), source.Vec3(), target.Vec3())
		}
		ch.Joint = b.match[j]
		if ch.Property == anim.Translation {
			ch.Values = b.translations(j, ch.Values)
		}
		channels = append(channels, ch)
	}

	if len(lost) > len(channels) {
		return nil, b.lacks(lost[0])
	}
	return channels, nil
}

func (b *byName) lacks(j anim.Joint) error {
	return fmt.Errorf("the model has no joint %q", b.from.Name(j))
}

// translations keeps the target's bone lengths, and scales travel to suit them.
func (b *byName) translations(j anim.Joint, values []float32) []float32 {
	if b.free(j) {
		return b.rebase(values, exact.Vec{}, exact.Vec{})
	}

	source, target := b.bones(j)
	staysAtRest := len(values) == 3 && alike(exact.V(mgl32.Vec3(values)), source, sameBone)
	if b.same && !staysAtRest {
		return values // The two may differ only in the pose that they rest in.
	}
	return b.rebase(values, source, target)
}

// rebase turns offsets from one point into offsets from another, grown with the bones.
func (b *byName) rebase(values []float32, from, to exact.Vec) []float32 {
	return mapVectors(values, func(v exact.Vec) exact.Vec { return to.Add(v.Sub(from).Scale(b.growth)) })
}
