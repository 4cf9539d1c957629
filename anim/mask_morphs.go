package anim

import (
	"slices"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/kernel"
)

// WithMorphs returns a mask with the same joints, whose morph targets have the
// weights that weight gives, limited to 0..1.
func (m *Mask) WithMorphs(weight func(j Joint, morph int) float32) *Mask {
	out := &Mask{m.tree, slices.Clone(m.rows)}
	for j, info := range m.tree.joints {
		for i := range info.morphs {
			*out.lane(m.tree.blocks*kernel.Lanes + info.firstMorph + i) = float32(exact.Clamp(float64(weight(Joint(j), i)), 0, 1))
		}
	}
	return out
}
