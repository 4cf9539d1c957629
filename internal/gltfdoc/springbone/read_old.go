package springbone

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

// readOld reads the secondaryAnimation of VRM 0.x.
func (r *reader) readOld(v *gltfdoc.Value) {
	r.readGroups(v.Get("colliderGroups"), r.readOldGroup)
	for _, group := range v.Get("boneGroups").Items() {
		r.Optional(springLeftOut, func() { r.addSpring(group, r.readOldBones(group)) })
	}
}

// readOldGroup adds the spheres of one node.
func (r *reader) readOldGroup(group *gltfdoc.Value) (members []int) {
	joint := r.joint(group.Get("node"))
	for _, v := range group.Get("colliders").Items() {
		r.Optional(colliderLeftOut, func() {
			offset := oldVector(v.Get("offset"))
			offset.Z = -offset.Z // It is left-handed, unlike the nodes.

			sphere := Collider{Joint: joint, Offset: offset, Tail: offset, Radius: v.Get("radius").Clamped(0, 0, math.MaxFloat32)}
			if r.addCollider(v, sphere) {
				members = append(members, len(r.set.Colliders)-1)
			}
		})
	}
	return members
}

// readOldBones returns every joint at or below a group's roots. Each points to its first child.
func (r *reader) readOldBones(group *gltfdoc.Value) (bones []Bone) {
	gravity := exact.Vec{Y: -1}
	if given := group.Get("gravityDir"); given.Exists() {
		gravity = oldVector(given)
	}
	bone := Bone{
		Stiffness: group.Get("stiffiness").Clamped(1, 0, math.MaxFloat32), // The format spells it so.
		Gravity:   gravity.Scale(float64(group.Get("gravityPower").FloatOr(0))),
		Drag:      group.Get("dragForce").Clamped(0.4, 0, 1),
		Radius:    group.Get("hitRadius").Clamped(0, 0, math.MaxFloat32),
	}

	for _, ref := range group.Get("bones").Items() {
		r.Optional("that chain is left out", func() {
			root := r.joint(ref)
			if root == anim.NoJoint {
				return
			}
			// One bone past the limit is enough to have the set refused.
			for j := root; r.skeleton.Contains(root, j) && r.bones+len(bones) <= MostBones; j++ {
				bone.Joint = j
				bone.Tail = r.firstChild(j)
				bones = append(bones, bone)
			}
		})
	}
	return bones
}

// firstChild goes by the file's order of children, which need not be the skeleton's.
func (r *reader) firstChild(j anim.Joint) anim.Joint {
	children := r.Root.Get("nodes").At(r.skeleton.Node(j)).Get("children")
	if children.Len() == 0 {
		return anim.NoJoint
	}
	return r.joint(children.At(0))
}

func oldVector(v *gltfdoc.Value) exact.Vec {
	return exact.Vec{
		X: float64(v.Get("x").FloatOr(0)),
		Y: float64(v.Get("y").FloatOr(0)),
		Z: float64(v.Get("z").FloatOr(0)),
	}
}
