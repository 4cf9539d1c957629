package clips

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/gltfdoc/springbone"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/retarget"
)

type libraryDoor = backstage.Door[insider]

// insider is what definitions and built-in features may ask of a library.
type insider struct{ l *Library }

// ShowFace says that a feature will move the face. It comes before anything is prepared.
// given has the roles of the model that the library was made from.
func (in insider) ShowFace(given *anim.Humanoid) {
	in.l.showsFace = true
	for _, role := range []anim.Role{anim.LeftEye, anim.RightEye, anim.Jaw} {
		if given.Has(role) && in.l.model.Humanoid.Has(anim.Head) {
			in.l.model.Humanoid.Set(role, given.Joint(role))
		}
	}
}

// Expressions returns the model's VRM expressions.
func (in insider) Expressions() []retarget.Expression { return in.l.model.expressions }

// Constraints returns the model's own constraints in the order that they apply, or none if it
// has been given a skeleton that lacks their joints.
func (in insider) Constraints() []anim.Constraint {
	m := &in.l.model
	misfit := func(c anim.Constraint) bool { return int(max(c.Joint, c.Source)) >= m.Skeleton.Len() }
	if slices.ContainsFunc(m.constraints, misfit) {
		return nil
	}
	return m.constraints
}

// Springs returns the model's own springs, or none if it has been given a skeleton that they do not fit.
func (in insider) Springs() springbone.Set { return in.l.model.fittingSprings() }

// SetSprings gives springs to a model that is made by code. It needs no library.
func (insider) SetSprings(m *Model, set springbone.Set) { m.springs = set }

// SparingFace returns the mask for a clip that is to play over the face. Of the morph
// targets, it has only those that the clip moves from their rest.
func (in insider) SparingFace(mask anim.MaskID, c *anim.Clip) anim.MaskID {
	if !in.l.showsFace {
		return mask
	}

	type target struct {
		joint anim.Joint
		morph int
	}
	moved := map[target]bool{}
	for _, ch := range c.Animation().Channels {
		if ch.Property != anim.Weights {
			continue
		}
		morphs := in.l.model.Skeleton.Morphs(ch.Joint)
		for i, weight := range ch.Values {
			if morph := i % len(morphs); weight != morphs[morph].Rest {
				moved[target{joint: ch.Joint, morph: morph}] = true
			}
		}
	}

	whole := in.l.rig.Mask(mask)
	return in.l.rig.AddMask(whole.WithMorphs(func(j anim.Joint, morph int) float32 {
		if !moved[target{joint: j, morph: morph}] {
			return 0
		}
		return whole.Weight(j)
	}))
}

// NoteAction says which clip one of the character's own actions begins with.
func (in insider) NoteAction(name string, first *anim.Clip) {
	in.l.actions = append(in.l.actions, name)
	in.l.firstClips = append(in.l.firstClips, first)
}

// FirstClipOf returns what NoteAction was told.
func (in insider) FirstClipOf(action string) (*anim.Clip, error) {
	i := names.Index(action, in.l.actions)
	if i < 0 {
		return nil, names.Unknown("action", action, in.l.actions)
	}
	return in.l.firstClips[i], nil
}
