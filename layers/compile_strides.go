package layers

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/playback"
)

// The speeds of clips that cannot be measured, unless the config gives them.
const defaultWalkSpeed, defaultJogSpeed = 1.2, 2.6

// compileStrides adds the loops that have keys of their own.
func (c *compiler) compileStrides() {
	l := &c.set.Locomotion
	config := &c.out.config.Locomotion
	walk := cmp.Or(config.WalkSpeed, defaultWalkSpeed)
	jog := cmp.Or(config.JogSpeed, defaultJogSpeed)
	loop := func(key, clip string, fallback float64, way int) stride {
		return c.stride("locomotion."+key, clip, loopOptions{heading: wayHeadings[way], fallback: fallback})
	}
	strides := []stride{
		walkStride:  loop("walk", l.Walk, walk, forwardWay),
		jogStride:   loop("jog", l.Jog, jog, forwardWay),
		backStride:  loop("backward", l.Backward, walk, backWay),
		leftStride:  loop("strafeLeft", l.StrafeLeft, walk, leftWay),
		rightStride: loop("strafeRight", l.StrafeRight, walk, rightWay),
	}

	// A jog alone serves as the walk.
	if l.Walk == "" {
		strides[walkStride] = strides[jogStride]
		strides[jogStride] = stride{}
	}
	c.out.strides = strides
}

// loopOptions is what a set says of a loop.
type loopOptions struct {
	heading  float64 // The way that it is meant to travel.
	speed    float64 // In place of the measured one, unless it is 0.
	fallback float64 // The speed if none can be measured.
	afloat   bool    // Whether its feet touch no ground.
}

// stride measures a loop.
func (c *compiler) stride(path, clip string, o loopOptions) stride {
	heading := o.heading
	id := c.optional(path, clip, false, 0, arbiter.RankLocomotion)
	if id == 0 {
		return stride{heading: heading}
	}

	added := &c.clips[id]
	if added.length < shortestSwitch {
		c.problems.Addf(path, "clip %q lasts %v, which is too short for a cycle of steps", clip, added.length)
		return stride{}
	}

	measured := backstage.Of(c.lib).Study(added.source).Gait()
	if o.afloat && added.path == nil {
		measured = measure.Gait{}
	}
	s := stride{
		clip:    id,
		length:  added.length,
		cycles:  1,
		cycle:   exact.Seconds(added.length),
		speed:   cmp.Or(o.speed, measured.Velocity.Len(), o.fallback),
		heading: heading,
	}

	// Strafes are often made on a diagonal.
	off := math.Abs(exact.Wrap(measured.Velocity.Yaw() - heading))
	if heading != 0 && measured.Velocity != (exact.Vec{}) && off > 5*degree && off < 60*degree {
		s.heading = measured.Velocity.Yaw()
	}

	if !o.afloat {
		s.align(measured.Contacts)
	}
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
