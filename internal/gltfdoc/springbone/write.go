package springbone

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

type object = map[string]any

// Extension returns the set as VRMC_springBone, for encoding/json, with the names of the
// extensions that it uses. Bones with no tail are left out, since that version has none.
// If no others are left, there are no names.
func (set *Set) Extension(s *anim.Skeleton) (extension any, used []string) {
	var springs, groups, colliders []object
	for _, spring := range set.Springs {
		for _, chain := range chainsOf(spring.Bones) {
			written := object{"joints": writeJoints(s, chain)}
			if spring.Center != anim.NoJoint {
				written["center"] = s.Node(spring.Center)
			}
			if len(spring.Colliders) > 0 {
				written["colliderGroups"] = []int{len(groups)}
			}
			springs = append(springs, written)
		}
		if len(spring.Colliders) > 0 {
			groups = append(groups, object{"colliders": spring.Colliders})
		}
	}
	if springs == nil {
		return nil, nil
	}

	used = []string{Name}
	if slices.ContainsFunc(set.Colliders, func(c Collider) bool { return c.Shape != Capsule }) {
		used = append(used, ExtendedName)
	}
	for _, c := range set.Colliders {
		colliders = append(colliders, c.write(s))
	}

	all := object{"specVersion": "1.0", "springs": springs}
	for key, list := range map[string][]object{"colliders": colliders, "colliderGroups": groups} {
		if list != nil { // glTF forbids an empty list.
			all[key] = list
		}
	}
	return all, used
}

// chainsOf returns the runs of bones in which each is the tail of the last.
func chainsOf(bones []Bone) (chains [][]Bone) {
	tail := anim.NoJoint
	for _, b := range bones {
		switch {
		case b.Tail == anim.NoJoint:
		case b.Joint == tail:
			chains[len(chains)-1] = append(chains[len(chains)-1], b)
		default:
			chains = append(chains, []Bone{b})
		}
		tail = b.Tail
	}
	return chains
}

func writeJoints(s *anim.Skeleton, chain []Bone) (joints []object) {
	for _, b := range chain {
		joint := object{
			"node":      s.Node(b.Joint),
			"stiffness": float32(b.Stiffness),
			"dragForce": float32(b.Drag),
			"hitRadius": float32(b.Radius),
		}
		if power := b.Gravity.Len(); power > 0 {
			joint["gravityPower"] = power
			joint["gravityDir"] = b.Gravity.Unit().Vec3()
		}
		joints = append(joints, joint)
	}
	return append(joints, object{"node": s.Node(chain[len(chain)-1].Tail)})
}

func (c *Collider) write(s *anim.Skeleton) object {
	keys := object{"offset": c.Offset.Vec3()}
	var kind string
	switch {
	case c.Shape == Plane:
		kind = "plane"
		keys["normal"] = c.Normal.Vec3()
	case c.Tail == c.Offset:
		kind = "sphere"
		keys["radius"] = float32(c.Radius)
	default:
		kind = "capsule"
		keys["radius"] = float32(c.Radius)
		keys["tail"] = c.Tail.Vec3()
	}
	if c.Shape == Capsule {
		return object{"node": s.Node(c.Joint), "shape": object{kind: keys}}
	}

	if c.Shape == InsideCapsule {
		keys["inside"] = true
	}
	// A reader that lacks the extended shapes gets a point that is out of every tip's way.
	faraway := object{"offset": exact.Vec{Y: -10000}.Vec3(), "radius": 0}
	return object{
		"node":       s.Node(c.Joint),
		"shape":      object{"sphere": faraway},
		"extensions": object{ExtendedName: object{"specVersion": "1.0", "shape": object{kind: keys}}},
	}
}
