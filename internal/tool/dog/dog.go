// Package dog builds the built-in creature that has four legs: a dog 0.55 m high at the shoulder,
// and its clips, the same to the bit on every platform. Call [Model].
//
// A clip is a function from a phase to a body, which says how the back is carried and where each
// paw is. Lengths are metres and angles degrees, and a positive pitch tips the nose down.
package dog

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/builtin/lazy"
)

// Model returns the dog. It is built once and shared, so the caller must not change it.
func Model() *clips.Model { return shared.Get(build) }

var shared lazy.Value[*clips.Model]

// The joints, depth first. A leg is the four joints from the one that is named here.
const (
	root anim.Joint = iota
	pelvis
	back
	chest
	neck
	head
	leftFore
	rightFore  = leftFore + 4
	leftHind   = rightFore + 4
	rightHind  = leftHind + 4
	tail       = rightHind + 4
	tailTip    = tail + 1
	jointCount = tailTip + 1
)

// The joints of a leg, counted from its first.
const (
	hip = iota
	knee
	ankle
	toe
)

var legs = [...]anim.Joint{leftFore, rightFore, leftHind, rightHind}

// bone is a joint at rest, in model space. No joint is rotated at rest.
type bone struct {
	name   string
	parent anim.Joint
	at     exact.Vec
}

func vec(x, y, z float64) exact.Vec { return exact.Vec{X: x, Y: y, Z: z} }

var bones = restPose()

func restPose() [jointCount]bone {
	all := [jointCount]bone{
		root:    {name: "root", parent: anim.NoJoint},
		pelvis:  {name: "pelvis", parent: root, at: vec(0, 0.47, -0.2)},
		back:    {name: "back", parent: pelvis, at: vec(0, 0.47, -0.04)},
		chest:   {name: "chest", parent: back, at: vec(0, 0.47, 0.12)},
		neck:    {name: "neck", parent: chest, at: vec(0, 0.49, 0.25)},
		head:    {name: "head", parent: neck, at: vec(0, 0.62, 0.34)},
		tail:    {name: "tail", parent: pelvis, at: vec(0, 0.5, -0.29)},
		tailTip: {name: "tailTip", parent: tail, at: vec(0, 0.59, -0.38)},
	}

	addLeg := func(first, parent anim.Joint, name string, x float64, places [4]exact.Vec) {
		for i, part := range [...]string{"Upper", "Lower", "Foot", "Paw"} {
			j := first + anim.Joint(i)
			all[j] = bone{name: name + part, parent: parent, at: places[i].Add(vec(x, 0, 0))}
			parent = j
		}
	}
	fore := [...]exact.Vec{vec(0, 0.45, 0.23), vec(0, 0.28, 0.15), vec(0, 0.1, 0.195), vec(0, 0.02, 0.21)}
	hind := [...]exact.Vec{vec(0, 0.45, -0.22), vec(0, 0.29, -0.14), vec(0, 0.15, -0.27), vec(0, 0.02, -0.255)}
	addLeg(leftFore, chest, "leftFore", 0.068, fore)
	addLeg(rightFore, chest, "rightFore", -0.068, fore)
	addLeg(leftHind, pelvis, "leftHind", 0.066, hind)
	addLeg(rightHind, pelvis, "rightHind", -0.066, hind)
	return all
}

// offset returns where a joint sits in its parent.
func offset(j anim.Joint) exact.Vec {
	if j == root {
		return exact.Vec{}
	}
	return bones[j].at.Sub(bones[bones[j].parent].at)
}

func build() *clips.Model {
	var nodes []anim.Node
	skin := anim.Skin{Name: "dog"}
	for j := range jointCount {
		node := anim.Node{Name: bones[j].name, Parent: int(bones[j].parent), Rest: anim.Identity()}
		node.Rest.Translation = offset(j).Vec3()
		nodes = append(nodes, node)

		at := bones[j].at.Vec3()
		skin.Joints = append(skin.Joints, j)
		skin.InverseBind = append(skin.InverseBind, mgl32.Translate3D(-at[0], -at[1], -at[2]))
	}

	s := must(anim.NewSkeleton(nodes))
	m := &clips.Model{Skeleton: s, Humanoid: clips.FindRoles(s), Skins: []anim.Skin{skin}, Meshes: []clips.Mesh{coat()}}
	for i, name := range [...]string{"leftFore", "rightFore", "leftHind", "rightHind"} {
		j := legs[i]
		m.Legs = append(m.Legs, clips.Leg{Name: name, Hip: j + hip, Knee: j + knee, Ankle: j + ankle, Toe: j + toe})
	}
	for _, c := range repertoire() {
		m.Clips = append(m.Clips, must(anim.Bake(s, c.animation())))
	}
	return m
}

// must panics on an error, which only a mistake in this package can cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic("dog: " + err.Error())
	}
	return v
}
