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
	upper, lower := halves(s, h)
	left := measure.ArmTop(h, anim.Left)
	right := measure.ArmTop(h, anim.Right)
	return []namedMask{
		{name: "full", mask: anim.NewMask(s, func(anim.Joint) float32 { return 1 })},
		{name: "upper", mask: upper},
		{name: "lower", mask: lower},
		{name: "arms", mask: subtrees(s, left, right)},
		{name: "leftArm", mask: subtrees(s, left)},
		{name: "rightArm", mask: subtrees(s, right)},
	}
}

// halves returns the masks of the upper and the lower body, or nil without a spine.
// The upper one rises evenly along the spine, and the two sum to 1 on every joint.
func halves(s *anim.Skeleton, h *anim.Humanoid) (upper, lower *anim.Mask) {
	spine := measure.Spine(h)
	if len(spine) == 0 {
		return nil, nil
	}

	weights := map[anim.Joint]float32{}
	for i, j := range spine {
		weights[j] = float32(i+1) / float32(len(spine))
	}
	upper = anim.SubtreeMask(s, weights)
	lower = anim.NewMask(s, func(j anim.Joint) float32 { return 1 - upper.Weight(j) })
	return upper, lower
}

// subtrees returns the mask of some joints and all below them, or nil if none exists.
func subtrees(s *anim.Skeleton, tops ...anim.Joint) *anim.Mask {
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
