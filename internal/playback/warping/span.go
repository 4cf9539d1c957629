// Package warping bends a clip's root motion so that it arrives at a target. Actions and
// the controller's plays both do so with it.
//
// A [Span] is the stretch of a clip that is warped, measured at load. A [Run] is one pass
// through it, as plain data. Each step of a run starts from where the root really is, and the
// last takes all that is left, so neither the tick rate nor other motion changes where it ends.
package warping

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/names"
)

// Span is a stretch of a clip. It is immutable.
type Span struct {
	from, to time.Duration
	path     *measure.Path // Nil if the clip stays put.
	// Where each joint is in model space at from, where reverse play ends, and at to.
	first, last []mgl32.Vec3
}

// Measure returns a span of a clip that plays in place, and has path as its root motion.
// It overwrites the pose.
func Measure(scratch *anim.Pose, clip *anim.Clip, path *measure.Path, from, to time.Duration) Span {
	positions := func(at time.Duration) []mgl32.Vec3 {
		scratch.Sample(clip, at)
		all := make([]mgl32.Vec3, scratch.Skeleton().Len())
		for j := range all {
			all[j] = scratch.Position(anim.Joint(j))
		}
		return all
	}
	return Span{from: from, to: to, path: path, first: positions(from), last: positions(to)}
}

// Empty reports whether the span has no time in which to move anything.
func (s *Span) Empty() bool { return s.to <= s.from }

// Ahead reports whether a playback at a time of the clip is about to play some of the span.
func (s *Span) Ahead(at time.Duration, reverse bool) bool {
	if reverse {
		return s.from < at && at <= s.to
	}
	return s.from <= at && at < s.to
}

func (s *Span) end(reverse bool) time.Duration {
	if reverse {
		return s.from
	}
	return s.to
}

// offset returns where a joint is from the root as the span ends.
func (s *Span) offset(j anim.Joint, reverse bool) exact.Vec {
	switch {
	case j == anim.NoJoint:
		return exact.Vec{}
	case reverse:
		return exact.V(s.first[j])
	}
	return exact.V(s.last[j])
}

// Joints finds joints by their names or roles, without allocating.
type Joints map[string]anim.Joint

// JointsOf lists a skeleton's joints. A name comes before a role that is spelled alike.
func JointsOf(s *anim.Skeleton, role func(anim.Role) anim.Joint) Joints {
	all := Joints{}
	for _, r := range anim.Roles() {
		if j := role(r); j != anim.NoJoint {
			all[r.String()] = j
		}
	}
	for j := anim.Joint(s.Len()) - 1; j >= 0; j-- {
		all[s.Name(j)] = j
	}
	return all
}

// Find returns a joint, or for no name, [anim.NoJoint], which stands for the root.
func (all Joints) Find(name string) (anim.Joint, error) {
	if name == "" {
		return anim.NoJoint, nil
	}
	if j, known := all[name]; known {
		return j, nil
	}
	return anim.NoJoint, names.Unknown("joint", name, slices.Sorted(maps.Keys(all)))
}

// The limits of a [Rules.Stretch].
const (
	usualStretch = 3
	leastStretch = 1
	mostStretch  = 1000
)

// Stretch checks an authored limit of stretch, in which zero means the usual one.
func Stretch(given float64) (float64, error) {
	switch {
	case given == 0:
		return usualStretch, nil
	case given >= leastStretch && given <= mostStretch:
		return given, nil
	}
	return usualStretch, fmt.Errorf("%v is outside the range %v to %v", given, leastStretch, mostStretch)
}
