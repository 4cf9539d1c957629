package anim

import "slices"

// This file has what a crowd's levels of detail ask of a rig.

// Narrowed returns a rig that plays the same plans, on only the joints that a mask has.
// The others stay at rest, as do all morph targets. The rig must be frozen.
func (in insider) Narrowed(kept *Mask) *Rig {
	r := *in.r
	kept = kept.WithMorphs(func(Joint, int) float32 { return 0 })

	// Whatever no entry has a share of goes to the rest pose, and blending skips such blocks.
	r.maskRows = slices.Clone(r.maskRows)
	for i := range r.maskRows {
		for k, weight := range &kept.rows[i%len(kept.rows)] {
			r.maskRows[i][k] *= weight
		}
	}

	dropped := func(c constraint) bool { return kept.Weight(c.Joint) == 0 }
	r.constraints = slices.DeleteFunc(slices.Clone(r.constraints), dropped)
	return &r
}

// Coasts reports whether a goal is that of inertial transitions, without which a cut would show.
func (insider) Coasts(g *Goal) bool { return g.Kind == coast }
