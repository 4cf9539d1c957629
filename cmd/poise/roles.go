package main

import (
	"fmt"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/retarget"
	"github.com/poise/poise/internal/roles"
)

// loadWithRoles returns a model of the caller's own, with the roles that a flag sets.
func (a *app) loadWithRoles(path, flag string, pairs []string) (*clips.Model, error) {
	loaded, err := a.loadModel(path)
	if err != nil {
		return nil, err
	}
	a.warn(loaded)

	m := *loaded
	var choices []roles.Choice
	for _, pair := range pairs {
		role, joint, paired := strings.Cut(pair, "=")
		if !paired {
			return nil, misusef("%s takes pairs such as leftHand=wrist.l, not %q", flag, pair)
		}
		choice, err := roles.Choose(m.Skeleton, role, joint)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", path, flag, err)
		}
		choices = append(choices, choice)
	}

	m.Humanoid = roles.Override(m.Skeleton, m.Humanoid, choices)
	return &m, nil
}

// adviseFlags says which flag sets a role that retargeting lacked.
func adviseFlags(err error, sourceFlag, targetFlag string) error {
	return retarget.Advise(err, func(source bool, role anim.Role) string {
		flag := targetFlag
		if source {
			flag = sourceFlag
		}
		return fmt.Sprintf("set roles as in %s %v=JOINT (poise inspect lists a file's joints)", flag, role)
	})
}

// inferredFrom returns what a model's roles were inferred from, or "" if they were not.
func inferredFrom(m *clips.Model) string {
	inferred, byShape := m.RolesInferred()
	switch {
	case byShape:
		return "shape"
	case inferred:
		return "names"
	}
	return ""
}
