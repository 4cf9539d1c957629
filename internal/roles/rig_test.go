package roles_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testtools"
)

// rig is a skeleton in the making, by places in model space. A joint that is named as a
// role should get that role. A name with "%" stands for a left and a right joint.
type rig struct{ joints []joint }

type joint struct {
	name, parent string
	at           exact.Vec
}

func vec(x, y, z float64) exact.Vec { return exact.Vec{X: x, Y: y, Z: z} }

// person returns an adult in a T-pose, with toes and without fingers.
func person() *rig {
	r := &rig{}
	r.add("root", "", vec(0, 0, 0))
	r.add("hips", "root", vec(0, 0.98, 0))
	r.add("spine", "hips", vec(0, 1.08, 0))
	r.add("chest", "spine", vec(0, 1.2, 0))
	r.add("upperChest", "chest", vec(0, 1.32, 0))
	r.add("neck", "upperChest", vec(0, 1.5, -0.01))
	r.add("head", "neck", vec(0, 1.6, 0.01))
	r.add("%Shoulder", "upperChest", vec(0.04, 1.45, 0))
	r.add("%UpperArm", "%Shoulder", vec(0.18, 1.44, 0))
	r.add("%LowerArm", "%UpperArm", vec(0.46, 1.44, -0.01))
	r.add("%Hand", "%LowerArm", vec(0.71, 1.44, 0))
	r.add("%UpperLeg", "hips", vec(0.09, 0.93, 0))
	r.add("%LowerLeg", "%UpperLeg", vec(0.09, 0.51, 0.015))
	r.add("%Foot", "%LowerLeg", vec(0.09, 0.09, 0))
	r.add("%Toes", "%Foot", vec(0.09, 0.02, 0.13))
	return r
}

// onEachSide calls a function once for a name in the middle, or for the left and the right,
// with what completes names and what mirrors places.
func onEachSide(name string, do func(sided func(string) string, mirror exact.Vec)) {
	do(strings.NewReplacer("%", "left").Replace, vec(1, 1, 1))
	if strings.Contains(name, "%") {
		do(strings.NewReplacer("%", "right").Replace, vec(-1, 1, 1))
	}
}

func (r *rig) index(name string) int {
	return slices.IndexFunc(r.joints, func(j joint) bool { return j.name == name })
}

func (r *rig) find(name string) *joint { return &r.joints[r.index(name)] }

func (r *rig) add(name, parent string, at exact.Vec) {
	onEachSide(name, func(sided func(string) string, mirror exact.Vec) {
		r.joints = append(r.joints, joint{name: sided(name), parent: sided(parent), at: at.Times(mirror)})
	})
}

// strand adds a chain of evenly spaced joints.
func (r *rig) strand(name, parent string, count int, from, to exact.Vec) {
	for i := range count {
		link := fmt.Sprint(name, "-", i)
		r.add(link, parent, from.Lerp(to, float64(i)/float64(count-1)))
		parent = link
	}
}

func (r *rig) hang(name, parent string) {
	onEachSide(name, func(sided func(string) string, _ exact.Vec) { r.find(sided(name)).parent = sided(parent) })
}

func (r *rig) place(name string, at exact.Vec) {
	onEachSide(name, func(sided func(string) string, mirror exact.Vec) { r.find(sided(name)).at = at.Times(mirror) })
}

// insert puts a new joint on the way from a joint's parent to it.
func (r *rig) insert(name, before string, fraction float64) {
	onEachSide(name, func(sided func(string) string, _ exact.Vec) {
		child := r.find(sided(before))
		parent := r.find(child.parent)
		child.parent = sided(name)
		r.joints = append(r.joints, joint{name: sided(name), parent: parent.name, at: parent.at.Lerp(child.at, fraction)})
	})
}

// remove takes joints out, and hangs their children from their parents.
func (r *rig) remove(names ...string) {
	for _, name := range names {
		onEachSide(name, func(sided func(string) string, _ exact.Vec) {
			i := r.index(sided(name))
			for k := range r.joints {
				if r.joints[k].parent == r.joints[i].name {
					r.joints[k].parent = r.joints[i].parent
				}
			}
			r.joints = slices.Delete(r.joints, i, i+1)
		})
	}
}

func (r *rig) isBelow(j *joint, top string) bool {
	return j.parent == top || j.parent != "" && r.isBelow(r.find(j.parent), top)
}

// bend turns all that hangs from a joint about it.
func (r *rig) bend(name string, axis exact.Vec, degrees float64) {
	onEachSide(name, func(sided func(string) string, mirror exact.Vec) {
		top := r.find(sided(name))
		turn := exact.AxisAngle(axis.Times(mirror), mirror.X*degrees*math.Pi/180)
		for i := range r.joints {
			if j := &r.joints[i]; r.isBelow(j, top.name) {
				j.at = top.at.Add(turn.Rotate(j.at.Sub(top.at)))
			}
		}
	})
}

func (r *rig) scale(by exact.Vec) {
	for i := range r.joints {
		r.joints[i].at = r.joints[i].at.Times(by)
	}
}

// addFingers gives each hand five digits of three joints.
func (r *rig) addFingers() {
	wrist := r.find("leftHand").at
	r.add("%ThumbMetacarpal", "%Hand", wrist.Add(vec(0.025, -0.015, 0.03)))
	r.add("%ThumbProximal", "%ThumbMetacarpal", wrist.Add(vec(0.05, -0.025, 0.055)))
	r.add("%ThumbDistal", "%ThumbProximal", wrist.Add(vec(0.075, -0.035, 0.07)))
	for i, finger := range []string{"%Index", "%Middle", "%Ring", "%Little"} {
		parent := "%Hand"
		for k, segment := range []string{"Proximal", "Intermediate", "Distal"} {
			r.add(finger+segment, parent, wrist.Add(vec(0.09+0.03*float64(k), 0, 0.03-0.02*float64(i))))
			parent = finger + segment
		}
	}
}

func (r *rig) skeleton() *anim.Skeleton {
	var nodes []anim.Node
	for _, j := range r.joints {
		node := anim.Node{Name: j.name, Parent: r.index(j.parent), Rest: anim.Identity()}
		node.Rest.Translation = j.at.Vec3()
		if node.Parent >= 0 {
			node.Rest.Translation = j.at.Sub(r.joints[node.Parent].at).Vec3()
		}
		nodes = append(nodes, node)
	}
	return testtools.Must(anim.NewSkeleton(nodes))
}

// wanted returns the roles that the rig's joints are named as, in the form that [named] gives.
func (r *rig) wanted() map[string]string {
	names := map[string]string{}
	for _, role := range anim.Roles() {
		if r.index(role.String()) >= 0 {
			names[role.String()] = role.String()
		}
	}
	return names
}
