package roles

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// SidesSwapped reports whether roles have left and right as someone facing the figure
// sees them. It then stands on straight legs, with the toes of both feet pointing back.
func SidesSwapped(s *anim.Skeleton, h *anim.Humanoid) bool {
	if !h.HasLegs() {
		return false
	}

	rest := anim.NewPose(s)
	at := func(j anim.Joint) exact.Vec { return exact.V(rest.Position(j)) }
	left := at(h.Joint(anim.LeftUpperLeg)).Sub(at(h.Joint(anim.RightUpperLeg))).Unit()
	for _, side := range sides {
		ankle := h.Joint(anim.LeftFoot.On(side))
		toe := h.Joint(anim.LeftToes.On(side))
		if toe == anim.NoJoint {
			toe = tipOf(s, ankle)
		}
		if toe == anim.NoJoint {
			return false
		}

		knee := at(h.Joint(anim.LeftLowerLeg.On(side)))
		thigh := at(h.Joint(anim.LeftUpperLeg.On(side))).Sub(knee)
		shin := knee.Sub(at(ankle))
		foot := at(toe).Sub(at(ankle))
		back := shin.Cross(left).Unit()

		straight := thigh.Angle(shin) < 45*degree
		pointsBack := foot.Angle(back) < 65*degree && foot.Dot(back) > 0.03*shin.Len()
		if !straight || !pointsBack {
			return false
		}
	}
	return true
}

// tipOf returns a foot's only child if that is named as its end, or NoJoint. Any other may be a heel.
func tipOf(s *anim.Skeleton, foot anim.Joint) anim.Joint {
	child := foot + 1
	if !s.Contains(foot, child) || s.Contains(foot, child+1) {
		return anim.NoJoint
	}
	words := Words(s.Name(child))
	if slices.Contains(words, "end") && !slices.Contains(words, "heel") {
		return child
	}
	return anim.NoJoint
}

// SwapSides returns roles with left and right exchanged.
func SwapSides(h anim.Humanoid) (swapped anim.Humanoid) {
	for _, r := range anim.Roles() {
		swapped.Set(r.On(1-SideOf(r)), h.Joint(r))
	}
	return swapped
}
