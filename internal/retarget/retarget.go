// Package retarget turns clips for one rig into clips for another, and mirrors
// them.
//
// Between copies of a skeleton, channels are bound by name. Between different
// humanoids, both are first put in the same T-pose; a joint then turns away from
// that pose, in the world, as its counterpart does. That makes bone axes, units
// and rest poses irrelevant. Each pose depends on the source's pose alone, so
// loops still close, and clips that met still meet.
package retarget

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/roles"
)

// Rig is what retargeting needs of a model.
type Rig struct {
	Skeleton    *anim.Skeleton
	Humanoid    anim.Humanoid
	Skins       []anim.Skin
	Boxes       []Box
	Expressions []Expression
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

var required = []anim.Role{
	anim.Hips, anim.Head,
	anim.LeftUpperArm, anim.LeftLowerArm, anim.LeftHand, anim.LeftUpperLeg, anim.LeftLowerLeg, anim.LeftFoot,
	anim.RightUpperArm, anim.RightLowerArm, anim.RightHand, anim.RightUpperLeg, anim.RightLowerLeg, anim.RightFoot,
}

func (r *Rig) check(source bool) error {
	missing := missingRoles{source: source}
	for _, role := range required {
		if !r.Humanoid.Has(role) {
			missing.roles = append(missing.roles, role)
		}
	}
	if missing.roles != nil {
		return &missing
	}
	return roles.Check(r.Skeleton, &r.Humanoid)
}

// Retargeter converts clips from one rig to another.
type Retargeter struct {
	from, onto *Rig
	names      *byName
	roles      *byRole // Nil unless both rigs are humanoids;
	notHuman   error   // this then says why.
	morphs     []morphSink
}

// New prepares to convert clips. Whether it can depends on what each one moves.
func New(from, onto *Rig) *Retargeter {
	r := &Retargeter{from: from, onto: onto}
	match := matchNames(from.Skeleton, onto.Skeleton)
	r.names, r.morphs = newByName(from, onto, match), matchMorphs(from, onto, match, func(name string) string { return name })
	var source, target *figure
	source, r.notHuman = newFigure(from, true)
	if r.notHuman != nil {
		return r
	}
	target, r.notHuman = newFigure(onto, false)
	if r.notHuman == nil {
		r.roles = newByRole(source, target, match)
	}
	return r
}

var errAdditive = errors.New("the clip is additive; convert the clip that it was made from")

// Clip returns a clip of the source, baked for the target.
func (r *Retargeter) Clip(c *anim.Clip) (*anim.Clip, error) {
	if r.from.Skeleton == r.onto.Skeleton {
		return c, nil
	}
	if c.Additive() {
		return nil, fmt.Errorf("clip %q: %w", c.Name(), errAdditive)
	}
	a := c.Animation()
	channels, differs := r.names.convert(&a)
	switch {
	case r.roles != nil && (differs != nil || !r.roles.sameBuild):
		channels = r.roles.convert(c, &a)
	case differs != nil:
		return nil, fmt.Errorf("clip %q is for another rig (%w), and %w", c.Name(), differs, r.notHuman)
	}
	a.Channels = slices.Concat(channels, convertMorphs(r.morphs, r.from.Skeleton, r.onto.Skeleton, c, &a))
	return anim.Bake(r.onto.Skeleton, a)
}
