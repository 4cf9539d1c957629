package springbone

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc"
)

// What a warning says has come of a fault.
const (
	colliderLeftOut = "the collider is left out"
	groupLeftOut    = "the collider group is left out"
	springLeftOut   = "the spring is left out"
)

// reader gathers one document's springs.
type reader struct {
	*gltfdoc.Document
	skeleton *anim.Skeleton
	set      Set

	groupList *gltfdoc.Value
	groups    [][]int // The colliders of each item of that list.

	// What has been asked for so far, for the limits.
	bones, pairs int
	passed       bool
}

// Read returns a document's springs, by VRMC_springBone if it has that. A model plays
// without them, so a fault is a warning, and costs as little of the set as it can.
func Read(doc *gltfdoc.Document, s *anim.Skeleton) Set {
	r := &reader{Document: doc, skeleton: s}
	whole := doc.Optional("the springs are not used", func() {
		extensions := doc.Root.Peek().Get("extensions")
		switch {
		case extensions.Get(Name).Exists():
			r.read(doc.Root.Get("extensions").Get(Name))
		case extensions.Get("VRM").Get("secondaryAnimation").Exists():
			r.readOld(doc.Root.Get("extensions").Get("VRM").Get("secondaryAnimation"))
		}
	})
	if !whole || r.passed {
		return Set{}
	}
	return r.set
}

// read reads VRMC_springBone.
func (r *reader) read(v *gltfdoc.Value) {
	v.Get("specVersion").NeedVRMVersion()

	colliders := v.Get("colliders")
	kept := map[int]int{} // By a collider's index in the file, that in the set.
	for i, item := range colliders.Items() {
		r.Optional(colliderLeftOut, func() {
			if r.addCollider(item, r.readCollider(item)) {
				kept[i] = len(r.set.Colliders) - 1
			}
		})
	}

	r.readGroups(v.Get("colliderGroups"), func(group *gltfdoc.Value) (members []int) {
		for _, ref := range group.Get("colliders").Items() {
			r.Optional(colliderLeftOut, func() {
				if index, found := kept[ref.Index(colliders)]; found {
					members = append(members, index)
				}
			})
		}
		return members
	})

	swung := map[anim.Joint]bool{}
	for _, item := range v.Get("springs").Items() {
		r.Optional(springLeftOut, func() { r.addSpring(item, r.readBones(item.Get("joints").Need(), swung)) })
	}
}

func (r *reader) readGroups(list *gltfdoc.Value, read func(group *gltfdoc.Value) []int) {
	r.groupList = list
	r.groups = make([][]int, list.Len())
	for i, group := range list.Items() {
		r.Optional(groupLeftOut, func() { r.groups[i] = read(group) })
	}
}

// readCollider prefers an extended shape, and falls back on the plain one.
func (r *reader) readCollider(v *gltfdoc.Value) Collider {
	var c Collider
	extended := false
	r.Optional("the collider's plain shape is used", func() {
		extension := v.Get("extensions").Get(ExtendedName)
		if shape := extension.Get("shape"); shape.Exists() {
			extension.Get("specVersion").NeedVRMVersion()
			c = readExtendedShape(shape)
			extended = !r.Failed()
		}
	})
	if !extended {
		c, _ = readCapsule(v.Get("shape").Need(), "a sphere or a capsule")
	}
	c.Joint = r.joint(v.Get("node"))
	return c
}

func readExtendedShape(shape *gltfdoc.Value) Collider {
	if plane := shape.Get("plane"); plane.Exists() {
		normal := vector(plane.Get("normal"), exact.Forward).Unit()
		if normal == (exact.Vec{}) {
			plane.Get("normal").Fail("the normal is zero")
		}
		return Collider{Shape: Plane, Offset: vector(plane.Get("offset"), exact.Vec{}), Normal: normal}
	}

	c, keys := readCapsule(shape, "a sphere, a capsule or a plane")
	if keys.Get("inside").Bool() {
		c.Shape = InsideCapsule
	}
	return c
}

// readCapsule reads a shape that is a sphere or a capsule, and returns that member too.
func readCapsule(shape *gltfdoc.Value, wanted string) (c Collider, keys *gltfdoc.Value) {
	keys = shape.Get("sphere")
	isSphere := keys.Exists()
	if !isSphere {
		keys = shape.Get("capsule")
	}
	if !keys.Exists() {
		shape.Fail("want %s", wanted)
	}

	c.Offset = vector(keys.Get("offset"), exact.Vec{})
	c.Radius = keys.Get("radius").Clamped(0, 0, math.MaxFloat32)
	c.Tail = c.Offset
	if !isSphere {
		c.Tail = vector(keys.Get("tail"), exact.Vec{})
	}
	return c, keys
}

// readBones reads a spring's joints, of which the last is only a tail. swung has
// the joints of the springs before it.
func (r *reader) readBones(joints *gltfdoc.Value, swung map[anim.Joint]bool) (bones []Bone) {
	for i := 1; i < joints.Len() && !r.Failed(); i++ {
		v := joints.At(i - 1)
		tail := joints.At(i).Get("node")
		gravity := vector(v.Get("gravityDir"), exact.Vec{Y: -1})
		b := Bone{
			Joint:     r.joint(v.Get("node")),
			Tail:      r.joint(tail),
			Stiffness: v.Get("stiffness").Clamped(1, 0, math.MaxFloat32),
			Gravity:   gravity.Scale(float64(v.Get("gravityPower").FloatOr(0))),
			Drag:      v.Get("dragForce").Clamped(0.5, 0, 1),
			Radius:    v.Get("hitRadius").Clamped(0, 0, math.MaxFloat32),
		}

		switch {
		case r.Failed():
		case b.Tail == b.Joint || !r.skeleton.Contains(b.Joint, b.Tail):
			tail.Fail("node %d is not below node %d, the joint before it", tail.Int(), r.skeleton.Node(b.Joint))
		case swung[b.Joint]:
			v.Warn("node %d is in an earlier spring too; this one is used", r.skeleton.Node(b.Joint))
		}
		swung[b.Joint] = true
		bones = append(bones, b)
	}
	return bones
}

// addCollider reports whether the collider was valid and within the limit.
func (r *reader) addCollider(v *gltfdoc.Value, c Collider) bool {
	if !r.within(v, len(r.set.Colliders)+1, MostColliders, "colliders") {
		return false
	}
	r.set.Colliders = append(r.set.Colliders, c)
	return true
}

// addSpring adds some bones, with the centre and the colliders that v gives them.
func (r *reader) addSpring(v *gltfdoc.Value, bones []Bone) {
	r.bones += len(bones)
	if !r.within(v, r.bones, MostBones, "joints that swing") || len(bones) == 0 {
		return
	}

	spring := Spring{Bones: bones, Center: anim.NoJoint}
	r.Optional("the spring has no center", func() {
		// VRM 0.x writes -1 for none.
		if center := v.Get("center"); center.Exists() && center.Peek().Number() != -1 {
			spring.Center = r.joint(center)
		}
	})

	for _, ref := range v.Get("colliderGroups").Items() {
		r.Optional(groupLeftOut, func() {
			i := ref.Index(r.groupList)
			if i < 0 {
				return
			}
			more := len(bones) * min(len(r.groups[i]), MostPairs+1)
			if r.within(ref, r.pairs+more, MostPairs, "pairs of a joint and a collider") {
				r.pairs += more
				spring.Colliders = append(spring.Colliders, r.groups[i]...)
			}
		})
	}
	if !r.Failed() {
		r.set.Springs = append(r.set.Springs, spring)
	}
}

// within reports whether reading may go on with a count. The first that passes its
// limit gets a warning, and costs the whole set.
func (r *reader) within(v *gltfdoc.Value, count, most int, what string) bool {
	if count > most && !r.passed && !r.Failed() {
		v.Warn("over the limit of %d %s; the springs are not used", most, what)
		r.passed = true
	}
	return !r.passed && !r.Failed()
}

// joint returns the joint for a required node index, or [anim.NoJoint].
func (r *reader) joint(ref *gltfdoc.Value) anim.Joint {
	if node := ref.Index(r.Root.Get("nodes")); node >= 0 {
		return r.skeleton.Joint(node)
	}
	return anim.NoJoint
}

func vector(v *gltfdoc.Value, absent exact.Vec) exact.Vec {
	numbers := [3]float32(absent.Vec3())
	v.Floats(numbers[:])
	return exact.V(mgl32.Vec3(numbers))
}
