package retarget

import (
	"errors"
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

const degree = math.Pi / 180

var (
	sides    = [...]anim.Side{anim.Left, anim.Right}
	down     = exact.Vec{Y: -1}
	backward = exact.Vec{Z: -1}
)

// figure is a humanoid in upright space: facing +Z, standing on the origin, in
// its file's units.
type figure struct {
	standIn
	rest    frames
	neutral frames  // At ease in a T-pose or an A-pose; usually the rest pose.
	tee     frames  // With straight limbs along the axes and the palms down.
	leg     float64 // Its length from hip to ankle, the measure of all else.
	floor   float64 // The height that its clips stand at; 0 unless a take has shown another.
	guessed bool    // Whether the neutral pose is only a guess.
}

func (f *figure) joint(r anim.Role) anim.Joint { return f.Humanoid.Joint(r) }

// line returns the way from one role's joint to another's.
func (f *figure) line(pose frames, from, to anim.Role) exact.Vec {
	return pose[f.joint(to)].at.Sub(pose[f.joint(from)].at)
}

// middle returns the point between a role's joints on the two sides.
func (f *figure) middle(pose frames, r anim.Role) exact.Vec {
	return pose[f.joint(r)].at.Lerp(pose[f.joint(r.On(anim.Right))].at, 0.5)
}

// limb returns the length of the two bones that start at a role, as the mean of
// both sides.
func (f *figure) limb(pose frames, top anim.Role) (length float64) {
	for _, side := range sides {
		r := top.On(side)
		length += f.line(pose, r, r+1).Len() + f.line(pose, r+1, r+2).Len()
	}
	return exact.Mul(length, 0.5)
}

func newFigure(r *Rig, source bool) (*figure, error) {
	in, err := newStandIn(r, source)
	if err != nil {
		return nil, err
	}

	f := &figure{standIn: in}
	inFile := restFrames(f.Skeleton, unmoved)
	f.leg = f.limb(inFile, anim.LeftUpperLeg)
	if !(f.leg > 0) || f.limb(inFile, anim.LeftUpperArm) == 0 {
		return nil, errors.New("a rig's arms or legs have no length at rest")
	}

	if f.standsEven(inFile) {
		f.rest = restFrames(f.Skeleton, f.upright(inFile))
		f.neutral = f.rest
	} else {
		f.recoverNeutral(inFile)
	}
	f.tee = f.teePose()
	return f, nil
}

// axes returns the way to a pose's left, and the way up its legs and torso.
func (f *figure) axes(pose frames) (left, up exact.Vec) {
	hips := f.line(pose, anim.RightUpperLeg, anim.LeftUpperLeg)
	shoulders := f.line(pose, anim.RightUpperArm, anim.LeftUpperArm)
	height := pose[f.joint(anim.Head)].at.Sub(f.middle(pose, anim.LeftFoot))
	return hips.Add(shoulders).Unit(), height.Unit()
}

// standsEven reports whether a pose is symmetrical and on fairly straight legs.
// Files of clips often rest in a frame of one of them instead.
func (f *figure) standsEven(pose frames) bool {
	const asymmetry = 0.06 // How far a joint may be from its twin's mirror image, in leg lengths.

	left, up := f.axes(pose)
	centre := f.middle(pose, anim.LeftUpperLeg)
	leg := f.limb(pose, anim.LeftUpperLeg)
	for _, r := range required {
		if r != r.On(anim.Left) {
			continue
		}
		own := pose[f.joint(r)].at.Sub(centre)
		twin := pose[f.joint(r.On(anim.Right))].at.Sub(centre)
		image := own.Sub(left.Scale(2 * own.Dot(left)))
		if image.Sub(twin).Len() > asymmetry*leg {
			return false
		}
	}

	thigh := f.line(pose, anim.LeftUpperLeg, anim.LeftLowerLeg)
	shin := f.line(pose, anim.LeftLowerLeg, anim.LeftFoot)
	return thigh.Angle(shin) < 45*degree && thigh.Angle(up) > 140*degree
}

// nearestAxis returns the one of the six axis directions that is nearest to v.
func nearestAxis(v exact.Vec) exact.Vec {
	x, y, z := math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)
	switch {
	case y >= x && y >= z:
		return exact.Vec{Y: math.Copysign(1, v.Y)}
	case x >= z:
		return exact.Vec{X: math.Copysign(1, v.X)}
	}
	return exact.Vec{Z: math.Copysign(1, v.Z)}
}

// facing returns the rotation that takes left to +X and up, an axis, to +Y.
// Within slack of an axis, left is taken to be meant as that axis.
func facing(left, up exact.Vec, slack float64) exact.Quat {
	left = left.Reject(up).Unit()
	if left == (exact.Vec{}) {
		left = up.Perpendicular()
	}
	if axis := nearestAxis(left); axis.Angle(left) <= slack {
		left = axis
	}
	return exact.Basis(left, up, left.Cross(up)).Inverse()
}

// usualAnkle is the height of an ankle, in leg lengths, where a file does not show it.
const usualAnkle = 0.11

// upright returns the frame that takes an even pose to upright space.
func (f *figure) upright(pose frames) frame {
	left, up := f.axes(pose)
	scene := frame{turn: facing(left, nearestAxis(up), 5*degree), scale: uniform(1)}
	scene.at = scene.out(f.middle(pose, anim.LeftUpperLeg)).Level().Scale(-1)

	// The ground is at height 0, unless the feet are nowhere near that.
	ankle := scene.out(f.middle(pose, anim.LeftFoot)).Y
	leg := f.limb(pose, anim.LeftUpperLeg)
	if ankle < -0.02*leg || ankle > 0.7*leg {
		scene.at.Y = exact.Mul(usualAnkle, leg) - ankle
	}
	return scene
}
