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
	r.roles = newByRole(source, target, match)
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

	// Names serve where they can, except between humanoids of different builds.
	a := c.Animation()
	channels, differs := r.names.convert(&a)
	switch {
	case r.roles != nil && (differs != nil || !r.roles.sameBuild):
		channels = r.roles.convert(c, &a)
	case differs != nil:
		return nil, fmt.Errorf("clip %q is for another rig (%w), and %w", c.Name(), differs, r.notHuman)
	}

	morphs := convertMorphs(r.morphs, r.from.Skeleton, r.onto.Skeleton, c, &a)
	a.Channels = slices.Concat(channels, morphs)
	return anim.Bake(r.onto.Skeleton, a)
}
