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
	match := matchNames(from.Skeleton, onto.Skeleton)
	r := &Retargeter{
		from:   from,
		onto:   onto,
		names:  newByName(from, onto, match),
		morphs: matchMorphs(from, onto, match, func(name string) string { return name }),
	}

	source, err := newFigure(from, true)
	if err != nil {
		r.notHuman = err
		return r
	}
	target, err := newFigure(onto, false)
	if err != nil {
		r.notHuman = err
		return r
	}
	r.roles = newByRole(source, target)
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
	case r.roles != nil && (differs != nil || !r.namesServe()):
		var err error
		channels, err = r.convertByRole(c)
		if err != nil {
			return nil, err
		}
		a.Borrowed = true
	case differs != nil:
		return nil, fmt.Errorf("clip %q is for another rig (%w), and %w", c.Name(), differs, r.notHuman)
	case r.roles != nil && !r.stylised():
		channels = r.roles.withFace(channels, &a)
	}

	morphs := convertMorphs(r.morphs, r.from.Skeleton, r.onto.Skeleton, c, &a)
	a.Channels = slices.Concat(channels, morphs)
	return anim.Bake(r.onto.Skeleton, a)
}

// stylised reports whether either of two humanoids needs a stand-in.
func (r *Retargeter) stylised() bool { return r.roles.from.stylised() || r.roles.onto.stylised() }

// namesServe reports whether two humanoids are so alike that channels can be bound by name.
// A stylised rig may differ from its namesake as much as an animal may, if their limbs hang alike.
func (r *Retargeter) namesServe() bool {
	if !r.stylised() {
		return r.roles.sameBuild
	}

	for _, top := range limbTops {
		for role := top; role <= top+2; role++ {
			source := r.from.Humanoid.Joint(role)
			target := r.onto.Humanoid.Joint(role)
			if source == anim.NoJoint || target == anim.NoJoint {
				continue
			}
			detached := roles.Detached(r.from.Skeleton, &r.from.Humanoid, role)
			if r.names.match[source] != target || detached != roles.Detached(r.onto.Skeleton, &r.onto.Humanoid, role) {
				return false
			}
		}
	}
	return !rolled(r.roles.from, r.roles.onto)
}

// convertByRole returns the transform channels for the target, by way of both stand-ins.
func (r *Retargeter) convertByRole(c *anim.Clip) ([]anim.Channel, error) {
	c, err := r.roles.from.take(c)
	if err != nil {
		return nil, err
	}
	b := r.roles
	if c.Rooting().Take {
		b = newByRole(b.from.standingAs(c), b.onto)
	}

	a := c.Animation()
	return b.onto.give(b.withFace(b.convert(c, &a), &a))
}
