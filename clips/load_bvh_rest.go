package clips

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/roles"
)

// A BVH skeleton has no rest pose, only the one that it takes with every channel at
// zero. Its hips are then at the origin, and from some writers every bone lies along
// one axis. Since the take keys all that moves, any pose may serve as the rest, so this
// file finds one that stands on the ground, as measuring and retargeting expect.

// setStandingSkeleton gives a model its skeleton and roles. It rests in its zero pose if that
// stands like a person, or if no frame does. Otherwise it rests in the frame that stands best.
func (r *takeReader) setStandingSkeleton(m *Model) error {
	const zeroPose = -1
	// A zero pose with its limbs spread is still a better rest than a stride.
	const goodEnough = 0.85

	best, err := r.restingAt(zeroPose)
	if err != nil {
		return err
	}
	const mostJoints = 1000 // More are no one figure, and would be slow to try again and again.
	if best.uprightness < goodEnough && len(r.Joints) <= mostJoints {
		for _, frame := range r.Looks() {
			if other, err := r.restingAt(frame); err == nil && other.uprightness > best.uprightness {
				best = other
			}
		}
	}

	best.standAtOrigin()
	if best.swapped {
		m.Warnings = append(m.Warnings, Warning{Path: "HIERARCHY", Message: swappedSides})
	}
	m.Humanoid = best.humanoid
	m.inferred = best.inferred
	m.Skeleton, err = anim.NewSkeleton(best.nodes)
	return err
}

// restingFigure is a candidate for the rest pose.
type restingFigure struct {
	nodes       []anim.Node
	pose        *anim.Pose
	humanoid    anim.Humanoid
	inferred    roles.Basis
	swapped     bool    // Whether its names have left and right the wrong way round.
	uprightness float64 // Up to 1, for a humanoid whose legs and back are straight and vertical.
}

// restingAt takes a negative frame for the zero pose.
func (r *takeReader) restingAt(frame int) (*restingFigure, error) {
	f := &restingFigure{}
	for i, j := range r.Joints {
		rest := r.transform(j.Offset, exact.Quat{W: 1})
		if frame >= 0 {
			rest = r.transform(r.Local(frame, i))
		}
		f.nodes = append(f.nodes, anim.Node{Name: j.Name, Parent: j.Parent, Rest: rest})
	}
	s, err := anim.NewSkeleton(f.nodes)
	if err != nil {
		return nil, err
	}

	f.pose = anim.NewPose(s)
	named := findNamed(s, nil)
	model := (&Model{Skeleton: s, Humanoid: named.found}).InferRoles()
	f.humanoid = model.Humanoid
	f.inferred = model.inferred
	f.swapped = named.swapped
	if f.humanoid.HasLegs() && f.humanoid.Has(anim.Hips, anim.Head) {
		// It is as upright as the least upright of these.
		f.uprightness = f.rise(anim.Hips, anim.Head)
		for side := range anim.Side(2) {
			f.uprightness = min(f.uprightness,
				f.rise(anim.LeftFoot.On(side), anim.LeftLowerLeg.On(side)),
				f.rise(anim.LeftLowerLeg.On(side), anim.LeftUpperLeg.On(side)))
		}
	}
	return f, nil
}

func (f *restingFigure) at(role anim.Role) exact.Vec {
	return exact.V(f.pose.Position(f.humanoid.Joint(role)))
}

// rise returns the sine of the slope from one joint to another.
func (f *restingFigure) rise(from, to anim.Role) float64 { return f.at(to).Sub(f.at(from)).Unit().Y }

// standAtOrigin moves the roots so that the lowest joint is on the ground. It also brings
// a humanoid's hips over the origin, and turns it to face +Z.
func (f *restingFigure) standAtOrigin() {
	s := f.pose.Skeleton()
	var standing exact.Place
	top := anim.NoJoint // Joints above the hips may mark the floor or the origin, and so do not count.
	if f.uprightness > 0 {
		top = f.humanoid.Joint(anim.Hips)
		across := f.at(anim.LeftUpperLeg).Sub(f.at(anim.RightUpperLeg))
		standing = exact.Place{Position: f.at(anim.Hips), Yaw: across.Cross(exact.Up).Yaw()}
	}

	standing.Position.Y = math.Inf(1)
	for j, m := range f.pose.Matrices(nil) {
		if top == anim.NoJoint || s.Contains(top, anim.Joint(j)) {
			standing.Position.Y = min(standing.Position.Y, float64(m.At(1, 3)))
		}
	}

	for i := range f.nodes {
		if f.nodes[i].Parent < 0 {
			rest := &f.nodes[i].Rest
			rest.Translation = standing.Local(exact.V(rest.Translation)).Vec3()
			rest.Rotation = exact.AxisAngle(exact.Up, -standing.Yaw).Mul(exact.Q(rest.Rotation)).Quat32()
		}
	}
}
