package retarget

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// twist is a joint along a limb's bone, which follows that and takes a part of
// the twist between it and its neighbour.
type twist struct {
	joint, bone, neighbour anim.Joint
	axis                   exact.Vec // In the neutral pose.
	part                   float64
}

// twistJoints returns the joints that lie along the bone of a role: its later
// segments, and those named for twisting. It also says how far along they are.
func (f *figure) twistJoints(r anim.Role) (joints []anim.Joint, along []float64) {
	s := f.Skeleton
	hips := f.joint(anim.Hips)
	start := f.joint(r)
	end := f.joint(r + 1)
	bone := f.line(f.neutral, r, r+1)
	for j := hips + 1; s.Contains(hips, j); j++ {
		offset := f.neutral[j].at.Sub(f.neutral[start].at)
		u := ratio(offset.Dot(bone), bone.Dot(bone))
		segment := j > start && j < end && s.Contains(j, end)
		if segment || u > -0.02 && u < 0.98 && offset.Reject(bone.Unit()).Len() < 0.1*bone.Len() && !s.Contains(j, start) && roles.Twists(s.Name(j)) {
			// Only a joint on the bone's line can twist without moving what it carries.
			if segment && offset.Reject(bone.Unit()).Len() > 0.02*bone.Len() {
				u = -1
			}
			joints = append(joints, j)
			along = append(along, u)
		}
	}
	return joints, along
}

// findTwists spreads a hand's or foot's twist up the lower bone, and holds back
// the upper bone's near the body.
func (b *byRole) findTwists() {
	f := b.onto
	for _, top := range limbTops {
		for _, r := range [...]anim.Role{top, top + 1} {
			joints, along := f.twistJoints(r)
			for i, j := range joints {
				t := twist{
					joint:     j,
					bone:      f.joint(r),
					neighbour: f.joint(r + 1),
					axis:      f.line(f.neutral, r, r+1).Unit(),
					part:      exact.Clamp(along[i], 0, 1),
				}
				if r == top {
					t.neighbour = b.drivenAbove(t.bone)
					t.part = exact.Mul(1-t.part, 0.5)
				}
				if along[i] < -0.5 || r == top && f.Skeleton.Contains(j, f.joint(r+1)) {
					t.part = 0
				}
				if !b.driven[j] {
					b.twists = append(b.twists, t)
					b.driven[j] = true
				}
			}
			// Where only the source has them, the forearm takes half, to spare the wrist.
			if theirs, _ := b.from.twistJoints(r); r.On(anim.Left) == anim.LeftLowerArm && joints == nil && theirs != nil {
				b.forearms = append(b.forearms, twist{
					joint:     f.joint(r),
					bone:      f.joint(r),
					neighbour: f.joint(r + 1),
					axis:      f.line(f.neutral, r, r+1).Unit(),
					part:      0.5,
				})
			}
		}
	}
}

func (b *byRole) drivenAbove(j anim.Joint) anim.Joint {
	for j = b.onto.Skeleton.Parent(j); !b.driven[j]; {
		j = b.onto.Skeleton.Parent(j)
	}
	return j
}

// twisted returns a twist joint's turn. Twist counts from the neutral pose, in
// which the skin has none.
func (v *solver) twisted(t *twist) exact.Quat {
	f := &v.target
	since := func(j anim.Joint) exact.Quat { return f.turns[j].Mul(f.tee[j].turn).Mul(f.neutral[j].turn.Inverse()) }
	bone := since(t.bone)
	relative := bone.Inverse().Mul(since(t.neighbour)).Near(exact.Identity)
	angle := exact.Mul(2, exact.Atan2(relative.Axis().Dot(t.axis), relative.W))
	// It eases off towards a half turn, where the angle changes sign.
	ease := exact.Smoothstep(exact.Unlerp(math.Pi, 130*degree, math.Abs(angle)))
	return bone.Mul(exact.AxisAngle(t.axis, exact.Mul(angle*t.part, ease))).Mul(f.neutral[t.joint].turn).Mul(f.tee[t.joint].turn.Inverse())
}
