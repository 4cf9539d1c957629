package clips

import (
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/gltfdoc"
	"github.com/poise/poise/internal/retarget"
	"github.com/poise/poise/internal/roles"
)

// FindRoles finds humanoid roles from a skeleton's names and hierarchy, as
// loading does for a file without VRM data. It knows the names of Mixamo, Unreal,
// Rigify, VRoid, Biped and VRM, and plain ones such as "upperarm.l". A rig with
// no complete limb, or one that stands on all fours, gets no roles. If the toes
// show that the names have left and right the wrong way round, the roles do not.
func FindRoles(s *anim.Skeleton) anim.Humanoid { return findNamed(s, nil).found }

// namedRoles is what a skeleton's names give.
type namedRoles struct {
	found, plain anim.Humanoid // As in [Model].
	swapped      bool          // Whether the joints named left are on the right.
}

func findNamed(s *anim.Skeleton, barred jointSet) namedRoles {
	n := namedRoles{found: roles.Find(s, barred.has), plain: roles.FindPlain(s, barred.has)}
	n.swapped = roles.SidesSwapped(s, &n.found)
	if n.swapped {
		n.found = roles.SwapSides(n.found)
		n.plain = roles.SwapSides(n.plain)
	}
	return n
}

// swappedSides is the warning for a rig whose sides are named the wrong way round.
const swappedSides = "left and right are named as a viewer sees them, since the toes point the other way; " +
	"the joints named left have the roles of the right"

// readHumanoid fills in what a model knows of its body.
func (l *loader) readHumanoid(m *Model) {
	m.scenery = l.readScenery(m.Skins)
	m.found, m.plain = l.readRoles(m.scenery)
	m.Humanoid = m.found
	m.boxes = l.readBoxes()
	l.Optional("the VRM look-at is not used", func() { m.lookAt = l.readLookAt() })
	l.Optional("the VRM expressions are not used", func() { m.expressions = l.readExpressions() })
}

// readRoles takes the roles that the file declares, or else finds them.
func (l *loader) readRoles(scenery scenery) (found, plain anim.Humanoid) {
	for _, extension := range []string{"VRMC_vrm", "VRMC_vrm_animation", "VRM"} {
		var h anim.Humanoid
		read := l.Optional("the VRM roles are not used", func() { h = l.declaredRoles(extension) })
		if read && h != (anim.Humanoid{}) {
			return h, h
		}
	}

	var named namedRoles
	for _, barred := range scenery.byName() {
		named = findNamed(l.skeleton, barred)
		if named.found != (anim.Humanoid{}) {
			break
		}
	}
	if named.swapped {
		l.node(named.found.Joint(anim.LeftUpperLeg)).Warn(swappedSides)
	}
	return named.found, named.plain
}

// playedRoles returns the roles that a character's layers work with. They take over a
// stylised rig's limbs only once it has borrowed a clip: its own were made for it, and
// may part a foot from its shin on purpose. The same goes for roles that have to be inferred.
func (m *Model) playedRoles() anim.Humanoid {
	if slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool { return c != nil && c.Borrowed() }) {
		return m.InferRoles().Humanoid
	}

	h := m.Humanoid
	for _, r := range anim.Roles() {
		if h.Joint(r) == m.found.Joint(r) {
			h.Set(r, m.plain.Joint(r))
		}
	}
	return h
}

func (l *loader) declaredRoles(extension string) (h anim.Humanoid) {
	bones := l.Root.Get("extensions").Get(extension).Get("humanoid").Get("humanBones")
	for _, role := range anim.Roles() {
		l.Optional("the "+role.String()+" role is left out", func() {
			ref := boneNode(bones, role)
			if ref == nil {
				return
			}

			h.Set(role, l.joint(ref))
			if above, misplaced := roles.Misplaced(l.skeleton, &h, role); misplaced {
				h.Set(role, anim.NoJoint)
				ref.Fail("node %d is not below the %v", ref.Int(), above)
			}
		})
	}
	return h
}

// boneNode returns the node index declared for a role, or nil. VRM 0.x has a
// list of bones; later versions have an object keyed by role.
func boneNode(bones *gltfdoc.Value, role anim.Role) *gltfdoc.Value {
	switch raw := bones.Raw().(type) {
	case map[string]any:
		if raw[role.String()] != nil {
			return bones.Get(role.String()).Get("node")
		}
	case []any:
		name := oldName(role)
		for i, item := range raw {
			if bone, _ := item.(map[string]any); bone["bone"] == name {
				return bones.At(i).Get("node")
			}
		}
	}
	return nil
}

// oldName returns a role's name in VRM 0.x, which counts a thumb like a finger.
func oldName(role anim.Role) string {
	thumbs := strings.NewReplacer("ThumbMetacarpal", "ThumbProximal", "ThumbProximal", "ThumbIntermediate")
	return thumbs.Replace(role.String())
}

// readBoxes returns the bounds that the file states for its skinned meshes.
// They only refine retargeting, so a fault in them is passed over in silence.
func (l *loader) readBoxes() (boxes []retarget.Box) {
	const most = 256
	read := l.Quietly(func() {
		for _, node := range l.nodes.Items() {
			if !node.Get("skin").Exists() || !node.Get("mesh").Exists() || len(boxes) >= most {
				continue
			}
			for _, primitive := range node.Get("mesh").Follow("meshes").Get("primitives").Items() {
				positions := primitive.Get("attributes").Get("POSITION").Accessor(gltfdoc.Vec3, gltfdoc.Quantized)
				box := retarget.Box{Skin: node.Get("skin").Int()}
				positions.Bounds(box.Min[:], box.Max[:])
				boxes = append(boxes, box)
			}
		}
	})
	if !read {
		return nil
	}
	return boxes
}
