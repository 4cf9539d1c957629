package retarget

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// outward returns the way that an arm points in the T-pose.
func outward(side anim.Side) exact.Vec { return exact.Vec{X: float64(1 - 2*int(side))} }

// teePose straightens the neutral pose. The torso, shoulders and feet stay as
// they are: where their joints lie is a matter of build, and says nothing of
// which way the flesh faces.
func (f *figure) teePose() frames {
	pose := slices.Clone(f.neutral)
	for _, side := range sides {
		f.straighten(pose, anim.LeftUpperArm.On(side), outward(side), exact.Forward)
		f.flattenHand(pose, side)
		f.straighten(pose, anim.LeftUpperLeg.On(side), down, backward)

		// The foot takes back the orientation that it had.
		foot := f.joint(anim.LeftFoot.On(side))
		pose.swing(f.Skeleton, foot, f.neutral[foot].turn.Mul(pose[foot].turn.Inverse()))
	}
	return pose
}

// straighten lays a limb along an axis. If it is clearly bent, it is also rolled
// to bend the right way.
func (f *figure) straighten(pose frames, top anim.Role, axis, bendsTo exact.Vec) {
	const clearlyBent = 25 * degree
	upper := f.line(pose, top, top+1)
	pose.swing(f.Skeleton, f.joint(top), exact.Between(upper, axis))

	if lower := f.line(pose, top+1, top+2); lower.Angle(axis) > clearlyBent {
		pose.swing(f.Skeleton, f.joint(top), roll(lower, bendsTo, axis))
	}

	lower := f.line(pose, top+1, top+2)
	pose.swing(f.Skeleton, f.joint(top+1), exact.Between(lower, axis))
}

// roll returns the rotation about a unit axis that brings one direction nearest another.
func roll(from, to, axis exact.Vec) exact.Quat {
	sin := from.Cross(to).Dot(axis)
	cos := from.Reject(axis).Dot(to)
	return exact.AxisAngle(axis, exact.Atan2(sin, cos))
}

// finger returns the joints that a finger has, from the palm outwards.
func (f *figure) finger(side anim.Side, digit int) (chain []anim.Joint) {
	for segment := range roles.Segments {
		if j := f.joint(roles.Finger(side, digit, segment)); j != anim.NoJoint {
			chain = append(chain, j)
		}
	}
	return chain
}

// Knuckles lie this far from their ideal lines on a flat hand. Only more than
// that is taken for a bent or turned wrist.
const knuckleSlack = 20 * degree

// flattenHand turns the palm down and lays the fingers out straight.
func (f *figure) flattenHand(pose frames, side anim.Side) {
	hand := f.joint(anim.LeftHand.On(side))
	axis := outward(side)
	var knuckles []anim.Joint
	var along exact.Vec
	for digit := 1; digit < roles.Digits; digit++ {
		if chain := f.finger(side, digit); chain != nil {
			knuckles = append(knuckles, chain[0])
			along = along.Add(pose[chain[0]].at.Sub(pose[hand].at))
		}
	}

	if len(knuckles) > 1 {
		if along.Angle(axis) > knuckleSlack {
			pose.swing(f.Skeleton, hand, exact.Between(along, axis))
		}
		across := pose[knuckles[0]].at.Sub(pose[knuckles[len(knuckles)-1]].at).Reject(axis)
		if across.Angle(exact.Forward) > knuckleSlack {
			pose.swing(f.Skeleton, hand, roll(across, exact.Forward, axis))
		}
	}

	thumbWay := axis.Add(exact.Vec{Y: -0.4, Z: 0.7}) // Out, forward and a little down.
	f.layFinger(pose, f.finger(side, 0), thumbWay)
	for digit := 1; digit < roles.Digits; digit++ {
		f.layFinger(pose, f.finger(side, digit), axis)
	}
}

// layFinger points each bone of a finger along an axis. No joint marks the end of
// the last, so that one is turned only if its direction can be inferred.
func (f *figure) layFinger(pose frames, chain []anim.Joint, axis exact.Vec) {
	for i, j := range chain {
		var bone exact.Vec
		switch {
		case i+1 < len(chain):
			bone = pose[chain[i+1]].at.Sub(pose[j].at)
		case i == 0:
			continue
		default:
			// If the bone before runs along one of its own axes, so will the last.
			own := pose[chain[i-1]].turn.Inverse().Rotate(axis)
			bone = pose[j].turn.Rotate(own)
			if own.Angle(nearestAxis(own)) > 3*degree || bone.Angle(axis) > 60*degree {
				continue
			}
		}
		pose.swing(f.Skeleton, j, exact.Between(bone, axis))
	}
}
