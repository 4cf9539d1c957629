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

var bones = bothSides([jointCount]bone{
	root:       {"root", anim.NoJoint, vec(0, 0, 0)},
	hips:       {"hips", root, vec(0, 0.96, 0)},
	spine:      {"spine", hips, vec(0, 1.05, -0.005)},
	chest:      {"chest", spine, vec(0, 1.16, -0.005)},
	upperChest: {"upperChest", chest, vec(0, 1.29, -0.01)},
	neck:       {"neck", upperChest, vec(0, 1.475, -0.015)},
	head:       {"head", neck, vec(0, 1.57, 0)},
	shoulder:   {"Shoulder", upperChest, vec(0.035, 1.425, armZ)},
	upperArm:   {"UpperArm", shoulder, vec(0.185, armY, armZ)},
	lowerArm:   {"LowerArm", upperArm, vec(0.475, armY, armZ)},
	hand:       {"Hand", lowerArm, vec(0.725, armY, armZ)},
	thumb:      {"ThumbProximal", hand, vec(0.755, armY-0.006, armZ+0.022)},
	thumbTip:   {"ThumbDistal", thumb, vec(0.789, armY-0.012, armZ+0.054)},
	index:      {"IndexProximal", hand, vec(0.82, armY, armZ+0.03)},
	indexTip:   {"IndexDistal", index, vec(0.864, armY, armZ+0.03)},
	fingers:    {"FingersProximal", hand, vec(0.82, armY, armZ-0.01)},
	fingersTip: {"FingersDistal", fingers, vec(0.862, armY, armZ-0.01)},
	upperLeg:   {"UpperLeg", hips, vec(legX, 0.91, 0)},
	lowerLeg:   {"LowerLeg", upperLeg, vec(legX, 0.495, 0.008)}, // A little forward, to show IK which way it bends.
	ankle:      {"Foot", lowerLeg, vec(legX, 0.08, -0.01)},
	toes:       {"Toes", ankle, vec(legX, 0.02, 0.125)},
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
		if b := left[j]; b.name != "" {
			for _, side := range sides {
				all[on(side, j)] = bone{side.String() + b.name, on(side, b.parent), mirrored(side, b.at)}
			}
		}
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
