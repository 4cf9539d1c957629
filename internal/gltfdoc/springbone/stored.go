package springbone

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/files/compiled"
)

// Code writes or reads the springs of a skeleton.
func (set *Set) Code(c *compiled.Codec, s *anim.Skeleton) {
	last := anim.Joint(s.Len() - 1)
	compiled.List(c, "colliders", &set.Colliders, func(collider *Collider) {
		compiled.Int(c, &collider.Joint, 0, last)
		compiled.Choice(c, &collider.Shape, Capsule, InsideCapsule, Plane)
		c.Vector(&collider.Offset)
		c.Vector(&collider.Tail)
		c.Vector(&collider.Normal)
		c.Double(&collider.Radius, 0, math.MaxFloat32)
	})

	var bones, pairs int64
	compiled.List(c, "springs", &set.Springs, func(spring *Spring) {
		compiled.Int(c, &spring.Center, anim.NoJoint, last)
		compiled.List(c, "colliders", &spring.Colliders, func(i *int) { compiled.Int(c, i, 0, len(set.Colliders)-1) })
		compiled.List(c, "bones", &spring.Bones, func(b *Bone) { b.code(c, s) })
		c.Need(len(spring.Bones) > 0, "it has no bones")

		bones += int64(len(spring.Bones))
		pairs += int64(len(spring.Bones)) * int64(len(spring.Colliders))
	})
	c.Need(bones <= MostBones && pairs <= MostPairs && len(set.Colliders) <= MostColliders, "there are too many bones or colliders")
}

func (b *Bone) code(c *compiled.Codec, s *anim.Skeleton) {
	last := anim.Joint(s.Len() - 1)
	compiled.Int(c, &b.Joint, 0, last)
	compiled.Int(c, &b.Tail, anim.NoJoint, last)
	c.Double(&b.Stiffness, 0, math.MaxFloat32)
	c.Vector(&b.Gravity)
	c.Double(&b.Drag, 0, 1)
	c.Double(&b.Radius, 0, math.MaxFloat32)
	c.Need(b.Tail == anim.NoJoint || b.Tail != b.Joint && s.Contains(b.Joint, b.Tail), "its tail is not below it")
}
