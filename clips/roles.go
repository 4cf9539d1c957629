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
// no complete limb, or one that stands on all fours, gets no roles.
func FindRoles(s *anim.Skeleton) anim.Humanoid { return roles.Find(s, nil) }

// readHumanoid fills in what a model knows of its body.
func (l *loader) readHumanoid(m *Model) {
	m.found, m.plain = l.readRoles(m.Skins)
	m.Humanoid = m.found
	if m.Humanoid.HasLegs() {
		m.boxes = l.readBoxes()
	}
	l.Optional("the VRM expressions are not used", func() { m.expressions = l.readExpressions() })
}

// readRoles takes the roles that the file declares, or else finds them.
func (l *loader) readRoles(skins []anim.Skin) (found, plain anim.Humanoid) {
	for _, extension := range []string{"VRMC_vrm", "VRMC_vrm_animation", "VRM"} {
		var h anim.Humanoid
		read := l.Optional("the VRM roles are not used", func() { h = l.declaredRoles(extension) })
		if read && h != (anim.Humanoid{}) {
			return h, h
		}
	}

	inSkin := make([]bool, l.skeleton.Len())
	for _, skin := range skins {
		for _, j := range skin.Joints {
			inSkin[j] = true
		}
	}
	onlyHoldsMesh := func(j anim.Joint) bool { return !inSkin[j] && l.node(j).Get("mesh").Exists() }
	return roles.Find(l.skeleton, onlyHoldsMesh), roles.FindPlain(l.skeleton, onlyHoldsMesh)
}

// playedRoles returns the roles that a character's layers work with. They take over a
// stylised rig's limbs only once it has borrowed a clip: its own were made for it, and
// may part a foot from its shin on purpose.
func (m *Model) playedRoles() anim.Humanoid {
	if slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool { return c != nil && c.Borrowed() }) {
		return m.Humanoid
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
