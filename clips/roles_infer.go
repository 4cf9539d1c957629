package clips

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/roles"
)

// InferRoles returns a copy of the model with the roles of a whole body, where its names
// gave none or only some. They come from the skeleton's structure, symmetry and proportions
// at rest, or failing that from the names of more tools than [FindRoles] knows. Roles that
// the caller has set or removed stay so.
//
// It returns the model itself if that has hips, a head, arms and legs already, or is no
// humanoid. Loading a glTF file does not infer roles, since they change how a character
// faces and places its feet; [Retarget] and [Mirror] do when they must.
func (m *Model) InferRoles() *Model {
	if m.Skeleton == nil || roles.Whole(&m.Humanoid) || roles.Check(m.Skeleton, &m.Humanoid) != nil {
		return m
	}

	found := m.found
	if found == (anim.Humanoid{}) { // The model may not have come from a file.
		found = findNamed(m.Skeleton, m.scenery.meshes).found
	}
	edits := roles.Changes(&found, &m.Humanoid)

	for _, barred := range m.scenery.byShape() {
		h, basis := roles.Infer(m.Skeleton, barred.has)
		if basis == roles.NotInferred {
			continue
		}
		h = roles.Override(m.Skeleton, h, edits)
		if !roles.Whole(&h) || roles.Check(m.Skeleton, &h) != nil {
			break
		}

		inferred := *m
		inferred.Humanoid = h
		inferred.inferred = basis
		return &inferred
	}
	return m
}

// RolesInferred reports whether the model's roles were inferred, and if so whether from its
// shape, as opposed to names. [Model.InferRoles] infers them, and so does loading a BVH file.
func (m *Model) RolesInferred() (inferred, byShape bool) {
	return m.inferred != roles.NotInferred, m.inferred == roles.FromShape
}
