package clips

import (
	"fmt"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/names"
)

// Library is a model's clips and masks, found by name and prepared for playing:
// turned to face +Z, with root motion taken out. Layers and controllers are
// compiled against one, and a layer of your own gets its clips and masks from
// the one that poise.Spec.Prepare is given. It prepares what they ask for, so it
// belongs to one goroutine until all have asked.
type Library struct {
	libraryDoor
	showsFace bool
	model     Model
	body      *measure.Body
	roles     anim.Humanoid // The model's, before any were left out.
	rig       *anim.Rig
	masks     []namedMask
	sockets   sockets
	prepared  map[variant]Playable
	recipes   map[anim.Source]recipe // Of those.
	products  products
	originals originals

	// These are the set's actions, for features that play them.
	actions    []string
	firstClips []*anim.Clip
}

// NewLibrary returns a library of a model's clips. The model must have a skeleton,
// and is not changed.
func NewLibrary(m *Model) *Library {
	body := m.playedBody()
	l := &Library{
		model:    *m,
		body:     body,
		roles:    m.Humanoid,
		rig:      anim.NewRig(body.Skeleton),
		masks:    standardMasks(body.Skeleton, &body.Humanoid),
		prepared: map[variant]Playable{},
		recipes:  map[anim.Source]recipe{},
		products: products{},
	}
	l.libraryDoor = backstage.NewDoor(insider{l})
	l.model.Skeleton = body.Skeleton
	l.model.Humanoid = body.Humanoid
	l.model.Clips = slices.Clone(m.Clips)
	l.sockets = sockets{skeleton: body.Skeleton, humanoid: l.allRoles()}
	return l
}

// Model returns the model with the library's facing, clips and markers.
func (l *Library) Model() *Model { return &l.model }

// Joint returns the joint that has a role, or [anim.NoJoint]. It also knows the roles of a
// stylised rig that the six layers do without, and that [Library.Model] so lacks.
func (l *Library) Joint(r anim.Role) anim.Joint {
	if l.model.Humanoid.Has(r) {
		return l.model.Humanoid.Joint(r)
	}
	return l.roles.Joint(r)
}

// Rig returns the rig that numbers the prepared clips and masks.
func (l *Library) Rig() *anim.Rig { return l.rig }

// RootJoint returns the joint whose share says how much a port's root motion
// counts: the hips, or on a rig with no roles the first joint where limbs branch.
func (l *Library) RootJoint() anim.Joint { return l.body.Pelvis }

// AddClip adds a clip that was baked for the model's skeleton.
func (l *Library) AddClip(c *anim.Clip) error {
	if err := l.model.owns(c); err != nil {
		return err
	}
	l.model.Clips = append(l.model.Clips, c)
	return nil
}

// AddMarkers adds markers to a clip, for whatever is compiled afterwards.
func (l *Library) AddMarkers(clip string, markers ...anim.Marker) error {
	c, err := l.model.Clip(clip)
	if err != nil {
		return err
	}
	marked, err := c.WithMarkers(markers...)
	if err != nil {
		return err
	}
	l.model.Clips[slices.Index(l.model.Clips, c)] = marked
	return nil
}

// AddMask names a mask, replacing one whose name differs only in case, spaces,
// dashes and underscores.
func (l *Library) AddMask(name string, m *anim.Mask) error {
	if m == nil || !m.Fits(l.body.Skeleton) {
		return fmt.Errorf("mask %q is nil or was made for another skeleton", name)
	}
	if i := names.Index(name, l.maskNames()); i >= 0 {
		l.masks[i].mask = m
	} else {
		l.masks = append(l.masks, namedMask{name: name, mask: m})
	}
	return nil
}

// Mask returns the number in the rig of a named mask: "full", one added with
// [Library.AddMask], or on a humanoid "upper", "lower", "arms", "leftArm" or
// "rightArm".
func (l *Library) Mask(name string) (anim.MaskID, error) {
	all := l.maskNames()
	i := names.Index(name, all)
	switch {
	case i < 0:
		return 0, names.Unknown("mask", name, all)
	case l.masks[i].mask == nil:
		return 0, fmt.Errorf("mask %q needs humanoid roles that this rig lacks; "+
			"set them under roles, or define the mask under masks", name)
	}
	return l.rig.AddMask(l.masks[i].mask), nil
}

func (l *Library) maskNames() []string {
	all := make([]string, len(l.masks))
	for i, m := range l.masks {
		all[i] = m.name
	}
	return all
}
