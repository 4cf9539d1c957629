package mannequin

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The joints, depth first. The limbs named here are the left ones; see on.
const (
	root anim.Joint = iota
	hips
	spine
	chest
	upperChest
	neck
	head
	shoulder
	upperArm
	lowerArm
	hand
	thumb
	thumbTip
	index
	indexTip
	fingers
	fingersTip

	armJoints = fingersTip + 1 - shoulder
	upperLeg  = shoulder + 2*armJoints
	lowerLeg  = upperLeg + 1
	ankle     = upperLeg + 2
	toes      = upperLeg + 3

	legJoints  = toes + 1 - upperLeg
	jointCount = upperLeg + 2*legJoints
)

var sides = [...]anim.Side{anim.Left, anim.Right}

// on returns a left limb's joint on the given side. Other joints are unchanged.
func on(side anim.Side, j anim.Joint) anim.Joint {
	switch {
	case j >= upperLeg:
		return j + anim.Joint(side)*legJoints
	case j >= shoulder:
		return j + anim.Joint(side)*armJoints
	}
	return j
}

// outward is the sign of x on a side.
func outward(side anim.Side) float64 { return float64(1 - 2*int(side)) }

// mirrored moves a point of the left side to the given one.
func mirrored(side anim.Side, v exact.Vec) exact.Vec { return v.Times(vec(outward(side), 1, 1)) }

func vec(x, y, z float64) exact.Vec { return exact.Vec{X: x, Y: y, Z: z} }

// The line that the left arm lies along at rest, and the one the leg stands on.
const (
	armY, armZ = 1.415, -0.01
	legX       = 0.09
)

// bone is a joint at rest, in model space. No joint is rotated at rest.
type bone struct {
	name   string
	parent anim.Joint
	at     exact.Vec
}

// bones holds the rest pose. The knee is a little forward, to show IK which way it bends.
var bones = bothSides([jointCount]bone{
	root:       {name: "root", parent: anim.NoJoint, at: vec(0, 0, 0)},
	hips:       {name: "hips", parent: root, at: vec(0, 0.96, 0)},
	spine:      {name: "spine", parent: hips, at: vec(0, 1.05, -0.005)},
	chest:      {name: "chest", parent: spine, at: vec(0, 1.16, -0.005)},
	upperChest: {name: "upperChest", parent: chest, at: vec(0, 1.29, -0.01)},
	neck:       {name: "neck", parent: upperChest, at: vec(0, 1.475, -0.015)},
	head:       {name: "head", parent: neck, at: vec(0, 1.57, 0)},
	shoulder:   {name: "Shoulder", parent: upperChest, at: vec(0.035, 1.425, armZ)},
	upperArm:   {name: "UpperArm", parent: shoulder, at: vec(0.185, armY, armZ)},
	lowerArm:   {name: "LowerArm", parent: upperArm, at: vec(0.475, armY, armZ)},
	hand:       {name: "Hand", parent: lowerArm, at: vec(0.725, armY, armZ)},
	thumb:      {name: "ThumbProximal", parent: hand, at: vec(0.755, armY-0.006, armZ+0.022)},
	thumbTip:   {name: "ThumbDistal", parent: thumb, at: vec(0.789, armY-0.012, armZ+0.054)},
	index:      {name: "IndexProximal", parent: hand, at: vec(0.82, armY, armZ+0.03)},
	indexTip:   {name: "IndexDistal", parent: index, at: vec(0.864, armY, armZ+0.03)},
	fingers:    {name: "FingersProximal", parent: hand, at: vec(0.82, armY, armZ-0.01)},
	fingersTip: {name: "FingersDistal", parent: fingers, at: vec(0.862, armY, armZ-0.01)},
	upperLeg:   {name: "UpperLeg", parent: hips, at: vec(legX, 0.91, 0)},
	lowerLeg:   {name: "LowerLeg", parent: upperLeg, at: vec(legX, 0.495, 0.008)},
	ankle:      {name: "Foot", parent: lowerLeg, at: vec(legX, 0.08, -0.01)},
	toes:       {name: "Toes", parent: ankle, at: vec(legX, 0.02, 0.125)},
})

// The back and front ends of the left sole at rest.
var (
	heel   = vec(legX, 0, -0.06)
	toeTip = vec(legX, 0, 0.19)
)

// bothSides completes a table that has only the left limbs.
func bothSides(left [jointCount]bone) [jointCount]bone {
	all := left
	for j := shoulder; j < jointCount; j++ {
		b := left[j]
		if b.name == "" {
			continue // This is a right limb's place.
		}
		for _, side := range sides {
			all[on(side, j)] = bone{name: side.String() + b.name, parent: on(side, b.parent), at: mirrored(side, b.at)}
		}
	}
	return all
}

// Joints is how many joints the mannequin has.
const Joints = int(jointCount)

// Bone is a joint at rest, for building another figure on the mannequin's joints.
type Bone struct {
	Name   string
	Parent int       // Its place among the bones, or -1.
	At     exact.Vec // In model space. No joint is rotated at rest.
}

// Bones returns the mannequin's joints, in order.
func Bones() []Bone {
	all := make([]Bone, jointCount)
	for j, b := range bones {
		all[j] = Bone{Name: b.name, Parent: int(b.parent), At: b.at}
	}
	return all
}

// offset returns where a joint sits in its parent.
func offset(j anim.Joint) exact.Vec {
	if j == root {
		return exact.Vec{}
	}
	return bones[j].at.Sub(bones[bones[j].parent].at)
}

func nodes() []anim.Node {
	all := make([]anim.Node, jointCount)
	for j := range jointCount {
		all[j] = anim.Node{Name: bones[j].name, Parent: int(bones[j].parent), Rest: anim.Identity()}
		all[j].Rest.Translation = offset(j).Vec3()
	}
	return all
}

// skin binds every joint in order, so a vertex counts joints as the skeleton does.
func skin() anim.Skin {
	s := anim.Skin{Name: "mannequin"}
	for j := range jointCount {
		back := exact.Vec{}.Sub(bones[j].at).Vec3()
		s.Joints = append(s.Joints, j)
		s.InverseBind = append(s.InverseBind, mgl32.Translate3D(back[0], back[1], back[2]))
	}
	return s
}
