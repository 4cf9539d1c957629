package retarget

import (
	"errors"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/roles"
)

// required lists the roles without which a rig cannot be retargeted by role. An arm
// that ends at its forearm gets a hand from its stand-in.
var required = []anim.Role{
	anim.Hips, anim.Head,
	anim.LeftUpperArm, anim.LeftLowerArm, anim.LeftHand, anim.LeftUpperLeg, anim.LeftLowerLeg, anim.LeftFoot,
	anim.RightUpperArm, anim.RightLowerArm, anim.RightHand, anim.RightUpperLeg, anim.RightLowerLeg, anim.RightFoot,
}

// check returns an error unless the rig has the required roles, in their places.
// source says whose rig the error speaks of.
func (r *Rig) check(source bool) error {
	missing := missingRoles{source: source}
	for _, role := range required {
		handless := role.On(anim.Left) == anim.LeftHand && r.Humanoid.Has(role-1)
		if !r.Humanoid.Has(role) && !handless {
			missing.roles = append(missing.roles, role)
		}
	}
	if missing.roles != nil {
		return &missing
	}
	return roles.Check(r.Skeleton, &r.Humanoid)
}

// missingRoles is the error for a rig that lacks roles that it needs.
type missingRoles struct {
	source bool // Whether it is the clips' rig, as opposed to the model's.
	roles  []anim.Role
}

func (e *missingRoles) Error() string {
	whose := "the model"
	if e.source {
		whose = "the clips' rig"
	}
	if len(e.roles) == len(required) {
		return whose + " has no humanoid roles"
	}

	all := make([]string, len(e.roles))
	for i, r := range e.roles {
		all[i] = r.String()
	}
	return whose + " has no joint for " + strings.Join(all, ", ")
}

// LacksRoles reports whether an error is that a rig lacks roles that it needs.
func LacksRoles(err error) bool {
	_, lacks := errors.AsType[*missingRoles](err)
	return lacks
}

// advised is an error with missing roles, and what to do about them.
type advised struct {
	cause        error
	problem, how string
}

func (e *advised) Error() string { return e.problem + "; " + e.how }

func (e *advised) Unwrap() error { return e.cause }

// Advise adds to an error about missing roles how to set one of them, in place
// of any earlier advice. It returns other errors as they are.
func Advise(err error, how func(source bool, role anim.Role) string) error {
	missing, ok := errors.AsType[*missingRoles](err)
	if !ok {
		return err
	}

	problem := err.Error()
	if earlier, ok := errors.AsType[*advised](err); ok {
		problem = strings.TrimSuffix(problem, "; "+earlier.how)
	}
	return &advised{cause: missing, problem: problem, how: how(missing.source, missing.roles[0])}
}
