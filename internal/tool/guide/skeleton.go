package guide

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/mannequin"
)

// The nodes that hold the meshes follow the mannequin's joints and the guide's own.
const (
	jointCount = mannequin.Joints + 3 + len(ponytail)
	bodyNode   = jointCount
	faceNode   = jointCount + 1
)

// Where the guide's own joints are at rest.
var (
	eyeCentre = vec(0.042, 1.645, 0.062)
	jawHinge  = vec(0, 1.585, -0.01)
	ponytail  = [...]exact.Vec{
		vec(0, 1.786, -0.088),
		vec(0, 1.792, -0.152),
		vec(0, 1.72, -0.192),
		vec(0, 1.64, -0.186),
		vec(0, 1.57, -0.168),
		vec(0, 1.505, -0.19),
	}
)

// bones returns the joints in model space. None is rotated at rest.
func bones() []mannequin.Bone {
	all := mannequin.Bones()
	narrowShoulders(all)

	head := slices.IndexFunc(all, func(b mannequin.Bone) bool { return b.Name == "head" })
	all = append(all,
		mannequin.Bone{Name: "leftEye", Parent: head, At: eyeCentre},
		mannequin.Bone{Name: "rightEye", Parent: head, At: mirrored(eyeCentre)},
		mannequin.Bone{Name: "jaw", Parent: head, At: jawHinge},
	)

	parent := head
	for i, at := range ponytail {
		all = append(all, mannequin.Bone{Name: ponytailName(i), Parent: parent, At: at})
		parent = len(all) - 1
	}
	return all
}

func narrowShoulders(all []mannequin.Bone) {
	inArm := make([]bool, len(all))
	for i := range all {
		b := &all[i]
		inArm[i] = strings.HasSuffix(b.Name, "UpperArm") || b.Parent >= 0 && inArm[b.Parent]
		switch {
		case inArm[i] && b.At.X > 0:
			b.At = b.At.Add(mannequin.Narrowing)
		case inArm[i]:
			b.At = b.At.Add(mirrored(mannequin.Narrowing))
		}
	}
}

func ponytailName(i int) string { return "ponytail" + strconv.Itoa(i+1) }

func newSkeleton() *anim.Skeleton {
	var nodes []anim.Node
	all := bones()
	for _, b := range all {
		node := anim.Node{Name: b.Name, Parent: b.Parent, Rest: anim.Identity()}
		if b.Parent >= 0 {
			node.Rest.Translation = b.At.Sub(all[b.Parent].At).Vec3()
		}
		nodes = append(nodes, node)
	}

	face := anim.Node{Name: "face", Parent: -1, Rest: anim.Identity()}
	for _, t := range targets() {
		face.Morphs = append(face.Morphs, anim.Morph{Name: t.name})
	}

	s, err := anim.NewSkeleton(append(nodes, anim.Node{Name: "body", Parent: -1, Rest: anim.Identity()}, face))
	if err != nil {
		panic("guide: " + err.Error()) // Only a mistake in this package can cause it.
	}
	return s
}

// skin binds the joints in the order of bones.
func skin(s *anim.Skeleton) anim.Skin {
	made := anim.Skin{Name: "guide"}
	for node, b := range bones() {
		back := b.At.Scale(-1).Vec3()
		made.Joints = append(made.Joints, s.Joint(node))
		made.InverseBind = append(made.InverseBind, mgl32.Translate3D(back[0], back[1], back[2]))
	}
	return made
}

// joint is a place in the skin.
type joint int

func jointNamed(name string) joint {
	return joint(slices.IndexFunc(bones(), func(b mannequin.Bone) bool { return b.Name == name }))
}

// rightJoints returns the twin of each left joint. Any other is its own.
func rightJoints() (twins []joint) {
	for _, b := range bones() {
		twins = append(twins, jointNamed(strings.Replace(b.Name, "left", "right", 1)))
	}
	return twins
}

// binding ties a vertex to two joints. The weight is the second one's, and the first has the rest.
type binding struct {
	first, second joint
	weight        float64
}

func rigid(name string) binding { return binding{first: jointNamed(name)} }

// link is a joint that takes over from the one before it, within blend of a place along a limb.
type link struct {
	name      string
	at, blend float64
}

// chain returns the binding at each place along a limb, whose links come in rising order.
func chain(first string, links ...link) func(float64) binding {
	joints := []joint{jointNamed(first)}
	for _, l := range links {
		joints = append(joints, jointNamed(l.name))
	}

	return func(place float64) binding {
		for i, l := range links {
			if place < l.at+l.blend {
				return binding{first: joints[i], second: joints[i+1], weight: ramp(l.at-l.blend, l.at+l.blend, place)}
			}
		}
		return binding{first: joints[len(links)]}
	}
}
