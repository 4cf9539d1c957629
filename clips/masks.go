package clips

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/measure"
)

type namedMask struct {
	name string
	mask *anim.Mask // Nil if the rig lacks the roles for it.
}

func standardMasks(s *anim.Skeleton, h *anim.Humanoid) []namedMask {
	subtrees := func(tops ...anim.Joint) *anim.Mask {
		weights := map[anim.Joint]float32{}
		for _, top := range tops {
			if top != anim.NoJoint {
				weights[top] = 1
			}
		}
		if len(weights) == 0 {
			return nil
		}
		return anim.SubtreeMask(s, weights)
	}
	var upper, lower *anim.Mask
	if spine := measure.Spine(h); len(spine) > 0 {
		weights := map[anim.Joint]float32{}
		for i, j := range spine {
			weights[j] = float32(i+1) / float32(len(spine))
		}
		upper = anim.SubtreeMask(s, weights)
		lower = anim.NewMask(s, func(j anim.Joint) float32 { return 1 - upper.Weight(j) })
	}
	left := measure.ArmTop(h, anim.Left)
	right := measure.ArmTop(h, anim.Right)
	return []namedMask{
		{name: "full", mask: anim.NewMask(s, func(anim.Joint) float32 { return 1 })},
		{name: "upper", mask: upper}, {name: "lower", mask: lower},
		{
			name: "arms",
			mask: subtrees(left, right),
		}, {
			name: "leftArm",
			mask: subtrees(left),
		}, {
			name: "rightArm",
			mask: subtrees(right),
		},
	}
}
