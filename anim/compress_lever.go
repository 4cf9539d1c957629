package anim

import (
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// levers says how much skin each joint moves at the most, in any pose of a clip.
type levers struct{ joints []lever }

type lever struct {
	shell  float64 // The skin's distance, in the joint's own units.
	length float64 // Of its longest translation, in its parent's units.
	growth float64 // Its greatest scale.
	gain   float64 // Metres in one of its parent's units.
	reach  float64 // To the furthest skin that it carries, in its own units.
	noise  float64 // How far the rounding of float32 may move its skin, in metres.
	claims float64 // The lanes that may stray, on the busiest chain through it.
}

// newLevers measures a skeleton as some lanes move it. The shell is in metres.
func newLevers(s *Skeleton, lanes []*laneFit, shell float64) *levers {
	joints := make([]lever, s.Len())
	own := make([]float64, s.Len()) // Each joint's own claims.
	extremes := extremesOf(s, lanes)
	for _, l := range lanes {
		if l.joint != NoJoint && (l.moves() || l.property != Rotation && l.values[0] != 0) {
			own[l.joint]++
		}
	}

	// Going down, each joint inherits its ancestors' scales, lengths and claims.
	const huge = 1e60
	distances := make([]float64, s.Len())
	for j := range joints {
		parent := lever{shell: shell / float64(s.scale), growth: 1, gain: float64(s.scale)}
		if p := s.joints[j].parent; p != NoJoint {
			parent = joints[p]
			distances[j] = distances[p]
		}

		v := &joints[j]
		rest := s.Rest(Joint(j))
		v.shell = parent.shell
		if scale := magnitude(rest.Scale[:]); scale > 0 {
			v.shell = min(parent.shell/scale, huge)
		}

		most := extremes.Local(Joint(j))
		v.length = exact.V(most.Translation).Len()
		v.growth = magnitude(most.Scale[:])
		v.gain = min(exact.Mul(parent.gain, parent.growth), huge)
		v.reach = v.shell
		v.claims = parent.claims + own[j]

		distances[j] += exact.Mul(v.length, v.gain)
		v.noise = exact.Mul(floatNoise, distances[j]+exact.Mul(exact.Mul(v.gain, v.growth), v.shell))
	}

	// Coming up, it takes the longest, the busiest and the noisiest of the chains below it.
	for j, info := range slices.Backward(s.joints) {
		if info.parent != NoJoint {
			v := &joints[j]
			p := &joints[info.parent]
			p.reach = min(max(p.reach, v.length+exact.Mul(v.growth, v.reach)), huge)
			p.claims = max(p.claims, v.claims)
			p.noise = max(p.noise, v.noise)
		}
	}
	return &levers{joints: joints}
}

// extremesOf returns a pose in which each number of a translation or a scale is as far from zero
// as some lanes take it.
func extremesOf(s *Skeleton, lanes []*laneFit) *Pose {
	most := &Pose{skeleton: s, rows: slices.Clone(s.rest)}
	for _, l := range lanes {
		if l.property == Translation || l.property == Scale {
			x := &most.rows[l.track.Pose][l.index]
			*x = float32(magnitude([]float32{*x, *x + l.low[0], *x + l.high[0]}))
		}
	}
	return most
}

// of returns how many metres the skin moves at the most, for each unit by which a lane is off.
func (v *levers) of(l *laneFit) float64 {
	j := &v.joints[l.joint]
	distance := j.gain
	switch l.property {
	case Rotation: // The angle is twice the distance between two quaternions.
		distance = exact.Mul(2*j.gain, exact.Mul(j.growth, j.reach))
	case Scale:
		distance = exact.Mul(j.gain, j.reach)
	}
	return max(distance, 1e-30)
}

// pace returns how much of their own size the errors round a lane change by, for each unit by
// which the lane moves. For a rotation that is the angle.
func (v *levers) pace(l *laneFit, parent Joint) float64 {
	const least = 1e-30
	switch {
	case l.property == Rotation:
		return 2
	case l.property == Scale:
		return 1 / max(v.joints[l.joint].growth, least)
	case parent == NoJoint:
		return 0
	}
	return 1 / max(v.joints[parent].reach, least)
}

// room returns what the rounding of float32 leaves of a bound for a lane, in a look at the skin and
// between two. Far enough from the origin that is less than nothing, and the lane stays as it is.
func (v *levers) room(l *laneFit, bound float64) float64 {
	return bound - exact.Mul(2, v.joints[l.joint].noise)
}

// shareOf returns the part of a bound that a lane may take, if no chain is to pass it even when
// all its errors lie the same way. Between frames a quaternion may be as short as √½, and is
// then turned that much further by the same error.
func (v *levers) shareOf(l *laneFit, bound float64) float64 {
	return exact.Mul(v.room(l, bound), math.Sqrt2/2) / max(v.joints[l.joint].claims, 1)
}
