package propose

import (
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/roles"
)

// withInferredRoles returns a model's source with the roles that its names do not give.
// All are listed as set, since loading would not infer them for a model that borrows no
// clip, and so that they are there to be corrected.
func withInferredRoles(source Source) Source {
	model := source.Model.InferRoles()
	if model == source.Model {
		return source
	}

	chosen := map[anim.Role]bool{}
	var choices []roles.Choice
	for _, pair := range source.Roles {
		role, joint, _ := strings.Cut(pair, "=")
		if choice, err := roles.Choose(model.Skeleton, role, joint); err == nil {
			choices = append(choices, choice)
			chosen[choice.Role] = true
		}
	}
	model.Humanoid = roles.Override(model.Skeleton, model.Humanoid, choices)

	var pairs []string
	for _, role := range anim.Roles() {
		switch {
		case model.Humanoid.Has(role):
			pairs = append(pairs, role.String()+"="+roles.Reference(model.Skeleton, model.Humanoid.Joint(role)))
		case chosen[role] || source.Model.Humanoid.Has(role):
			pairs = append(pairs, role.String()+"=none")
		}
	}

	source.Model = model
	source.Roles = pairs
	return source
}

// listRoles adds the model's roles key, if it needs one. Inferred roles get a line each.
func (f *file) listRoles(o *outline) {
	inferred, byShape := f.Model.RolesInferred()
	switch {
	case f.Roles == nil:
		return
	case !inferred:
		o.add("roles", f.roles(), "")
		return
	case byShape:
		o.add("roles", "", "inferred from the skeleton's shape; check them")
	default:
		o.add("roles", "", "inferred from the joints' names; check them")
	}

	for _, pair := range f.Roles {
		role, joint, _ := strings.Cut(pair, "=")
		o.add("roles."+role, quote(joint), "")
	}
}
