package guide

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

// springs returns the ponytail's swing, and the head, neck, shoulders and back that it stays out of.
func springs(s *anim.Skeleton) springbone.Set {
	all := bones()
	jointOf := func(name string) anim.Joint { return s.Joint(int(jointNamed(name))) }
	capsule := func(name string, from, to exact.Vec, radius float64) springbone.Collider {
		origin := all[jointNamed(name)].At
		return springbone.Collider{Joint: jointOf(name), Offset: from.Sub(origin), Tail: to.Sub(origin), Radius: radius}
	}

	skull := vec(0, equator+0.005, 0.001)
	set := springbone.Set{Colliders: []springbone.Collider{
		capsule("upperChest", vec(-0.06, 1.31, 0.006), vec(0.06, 1.31, 0.006), 0.108),
		capsule("upperChest", vec(-0.13, 1.405, -0.01), vec(0.13, 1.405, -0.01), 0.075),
		capsule("neck", vec(0, 1.46, -0.006), vec(0, 1.58, 0), 0.06),
		capsule("head", skull, skull, 0.116),
	}}

	// The root is stiff, to hold the arch, and the rest hangs from that.
	tail := springbone.Spring{Center: anim.NoJoint, Colliders: []int{0, 1, 2, 3}}
	for i, b := range [len(ponytail) - 1]springbone.Bone{
		{Stiffness: 3, Drag: 0.4, Radius: 0.04},
		{Stiffness: 1.1, Gravity: vec(0, -0.15, 0), Drag: 0.24, Radius: 0.044},
		{Stiffness: 0.9, Gravity: vec(0, -0.25, 0), Drag: 0.24, Radius: 0.04},
		{Stiffness: 0.9, Gravity: vec(0, -0.2, 0), Drag: 0.24, Radius: 0.03},
		{Stiffness: 1.3, Gravity: vec(0, -0.1, 0), Drag: 0.3, Radius: 0.02},
	} {
		b.Joint = jointOf(ponytailName(i))
		b.Tail = jointOf(ponytailName(i + 1))
		tail.Bones = append(tail.Bones, b)
	}
	set.Springs = []springbone.Spring{tail}
	return set
}
