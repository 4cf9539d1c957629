package layers

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// The speeds of clips that cannot be measured, unless the config gives them.
const defaultWalkSpeed, defaultJogSpeed = 1.2, 2.6

func (c *compiler) compileStrides() {
	l := &c.set.Locomotion
	config := &c.out.config.Locomotion
	strides := &c.out.strides
	walk := cmp.Or(config.WalkSpeed, defaultWalkSpeed)
	jog := cmp.Or(config.JogSpeed, defaultJogSpeed)
	*strides = [strideCount]stride{
		walkStride:  c.stride("walk", l.Walk, walk, 0),
		jogStride:   c.stride("jog", l.Jog, jog, 0),
		backStride:  c.stride("backward", l.Backward, walk, math.Pi),
		leftStride:  c.stride("strafeLeft", l.StrafeLeft, walk, math.Pi/2),
		rightStride: c.stride("strafeRight", l.StrafeRight, walk, -math.Pi/2),
	}

	// A jog alone serves as the walk.
	if l.Walk == "" {
		strides[walkStride] = strides[jogStride]
		strides[jogStride] = stride{}
	}
}

// stride measures a loop that is meant to travel at a heading. Its speed is
// fallback if none can be measured.
func (c *compiler) stride(key, clip string, fallback, heading float64) stride {
	path := "locomotion." + key
	id := c.optional(path, clip, false, 0, arbiter.RankLocomotion)
	if id == 0 {
		return stride{heading: heading}
	}

	added := &c.clips[id]
	if added.length < shortestSwitch {
		c.problems.Addf(path, "clip %q lasts %v, which is too short for a cycle of steps", clip, added.length)
		return stride{}
	}

	measured := c.body.Gait(added.baked, added.path)
	s := stride{
		clip:    id,
		length:  added.length,
		cycles:  1,
		cycle:   exact.Seconds(added.length),
		speed:   cmp.Or(measured.Velocity.Len(), fallback),
		heading: heading,
	}

	// Strafes are often made on a diagonal.
	off := math.Abs(exact.Wrap(measured.Velocity.Yaw() - heading))
	if heading != 0 && off > 5*degree && off < 60*degree {
		s.heading = measured.Velocity.Yaw()
	}

	s.align(measured.Contacts)
	added.feet = c.body.Feet(added.baked, movingFeetRate)
	s.shareMarkers(added)
	return s
}

// shareMarkers moves a clip's markers onto the shared phase, where a cycle is one second.
func (s *stride) shareMarkers(clip *setClip) {
	clip.markers = slices.Clone(clip.markers)
	for i := range clip.markers {
		m := &clip.markers[i]
		m.Time = exact.Duration(s.phaseAt(m.Time))
		m.Duration = exact.Scale(m.Duration, 1/s.cycle)
	}

	slices.SortStableFunc(clip.markers, func(a, b anim.Marker) int { return cmp.Compare(a.Time, b.Time) })
	clip.cues, _ = playback.NewCues(clip.markers) // The same markers have been checked.
}

// phaseAt returns the shared phase at a time of the clip.
func (s *stride) phaseAt(t time.Duration) float64 {
	return exact.Frac((float64(t)/float64(s.length) - s.offset) * float64(s.cycles))
}
