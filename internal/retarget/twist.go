package retarget

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// twist is a joint along a limb's bone, which follows that and takes a fraction of
// the twist between it and its neighbour.
type twist struct {
	joint, bone, neighbour anim.Joint
	axis                   exact.Vec // In the neutral pose.
	fraction               float64
}

// twistJoint is a joint that lies along a bone.
type twistJoint struct {
	joint anim.Joint
	along float64 // From 0 at the bone's start to 1 at its end.
	// fixed is set for one that is off the bone's line, and so cannot twist without
	// moving what it carries.
	fixed bool
}

// twistJoints returns the joints that lie along the bone of a role: its later
// segments, and those named for twisting.
func (f *figure) twistJoints(r anim.Role) (joints []twistJoint) {
	s := f.Skeleton
	hips := f.joint(anim.Hips)
	start := f.joint(r)
	end := f.joint(r + 1)
	bone := f.line(f.neutral, r, r+1)
	for j := hips + 1; s.Contains(hips, j); j++ {
		offset := f.neutral[j].at.Sub(f.neutral[start].at)
		along := ratio(offset.Dot(bone), bone.Dot(bone))
		aside := offset.Reject(bone.Unit()).Len()
		segment := j > start && j < end && s.Contains(j, end)
		nearBone := along > -0.02 && along < 0.98 && aside < 0.1*bone.Len()

		switch {
		case segment:
			offLine := aside > 0.02*bone.Len() || along < -0.5
			joints = append(joints, twistJoint{joint: j, along: along, fixed: offLine})
		case nearBone && !s.Contains(j, start) && roles.Twists(s.Name(j)):
			joints = append(joints, twistJoint{joint: j, along: along})
		}
	}
	return joints
}

// findTwists spreads a hand's or foot's twist up the lower bone, and holds back
// the upper bone's near the body.
func (b *byRole) findTwists() {
	for _, top := range limbTops {
		b.findUpperTwists(top)
		b.findLowerTwists(top + 1)
	}
}

// findUpperTwists turns an upper bone's twist joints back towards the body: by half
// of the twist at the bone's start, and by none at its end.
func (b *byRole) findUpperTwists(r anim.Role) {
	f := b.onto
	for _, j := range f.twistJoints(r) {
		t := f.twistAlong(r, j.joint)
		t.neighbour = b.drivenAbove(t.bone)
		carriesLowerBone := f.Skeleton.Contains(j.joint, f.joint(r+1))
		if !j.fixed && !carriesLowerBone {
			t.fraction = exact.Mul(1-exact.Clamp(j.along, 0, 1), 0.5)
		}
		b.addTwist(t)
	}
}

// findLowerTwists gives a lower bone's twist joints more of the hand's or foot's twist,
// the nearer they are to it.
func (b *byRole) findLowerTwists(r anim.Role) {
	f := b.onto
	joints := f.twistJoints(r)
	for _, j := range joints {
		t := f.twistAlong(r, j.joint)
		if !j.fixed {
			t.fraction = exact.Clamp(j.along, 0, 1)
		}
		b.addTwist(t)
	}

	// Where only the source has them, the forearm takes half, to spare the wrist.
	if r.On(anim.Left) == anim.LeftLowerArm && joints == nil && b.from.spreadsTwist(r) {
		t := f.twistAlong(r, f.joint(r))
		t.fraction = 0.5
		b.forearms = append(b.forearms, t)
	}
}

// spreadsTwist reports whether the bone of a role has twist joints, other than the next joint's pivots.
func (f *figure) spreadsTwist(r anim.Role) bool {
	return slices.ContainsFunc(f.twistJoints(r), func(j twistJoint) bool { return !roles.Pivot(f.Skeleton.Name(j.joint)) })
}

// twistAlong returns a twist for a joint on the bone of a role, which as yet takes
// nothing from the joint at the bone's end.
func (f *figure) twistAlong(r anim.Role, j anim.Joint) twist {
	return twist{joint: j, bone: f.joint(r), neighbour: f.joint(r + 1), axis: f.line(f.neutral, r, r+1).Unit()}
}

func (b *byRole) addTwist(t twist) {
	if !b.driven[t.joint] {
		b.twists = append(b.twists, t)
		b.driven[t.joint] = true
	}
}

// drivenAbove returns the nearest driven ancestor of a limb's joint. The hips always are one.
func (b *byRole) drivenAbove(j anim.Joint) anim.Joint {
	j = b.onto.Skeleton.Parent(j)
	for !b.driven[j] {
		j = b.onto.Skeleton.Parent(j)
	}
	return j
}

// twisted returns a twist joint's turn. Twist counts from the neutral pose, in
// which the skin has none.
func (v *solver) twisted(t *twist) exact.Quat {
	f := &v.target
	sinceNeutral := func(j anim.Joint) exact.Quat {
		return f.turns[j].Mul(f.tee[j].turn).Mul(f.neutral[j].turn.Inverse())
	}

	// The twist is the component of the neighbour's relative turn that is about the axis.
	bone := sinceNeutral(t.bone)
	relative := bone.Inverse().Mul(sinceNeutral(t.neighbour)).Near(exact.Identity)
	angle := exact.Mul(2, exact.Atan2(relative.Axis().Dot(t.axis), relative.W))

	// It eases off towards a half turn, where the angle changes sign.
	ease := exact.Smoothstep(exact.Unlerp(math.Pi, 130*degree, math.Abs(angle)))
	own := bone.Mul(exact.AxisAngle(t.axis, exact.Mul(angle*t.fraction, ease)))
	return own.Mul(f.neutral[t.joint].turn).Mul(f.tee[t.joint].turn.Inverse())
}
