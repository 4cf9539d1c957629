package layers

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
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
	if l.Walk == "" {
		strides[walkStride], strides[jogStride] = strides[jogStride], stride{}
	}
}

func (c *compiler) stride(key, clip string, fallback, heading float64) stride {
	path := "locomotion." + key
	id := c.optional(path, clip, false, 0, arbiter.RankLocomotion)
	if id == 0 {
		return stride{heading: heading}
	}
	p := &c.clips[id]
	if p.length < shortestSwitch {
		c.problems.Addf(path, "clip %q lasts %v, which is too short for a cycle of steps", clip, p.length)
		return stride{}
	}
	measured := c.body.Gait(p.baked, p.path)
	s := stride{
		clip:    id,
		length:  p.length,
		cycles:  1,
		cycle:   exact.Seconds(p.length),
		speed:   cmp.Or(measured.Velocity.Len(), fallback),
		heading: heading,
	}
	// Strafes are often made on a diagonal.
	if off := math.Abs(exact.Wrap(measured.Velocity.Yaw() - heading)); heading != 0 && off > 5*degree && off < 60*degree {
		s.heading = measured.Velocity.Yaw()
	}
	s.align(measured.Contacts)
	p.feet = c.body.Feet(p.baked, 120)

	// The markers move onto the shared phase, where a cycle is one second.
	p.markers = slices.Clone(p.markers)
	for i := range p.markers {
		m := &p.markers[i]
		m.Time = exact.Duration(s.phaseAt(m.Time))
		m.Duration = exact.Scale(m.Duration, 1/s.cycle)
	}
	slices.SortStableFunc(p.markers, func(a, b anim.Marker) int { return cmp.Compare(a.Time, b.Time) })
	p.cues, _ = playback.NewCues(p.markers) // The same markers have been checked.
	return s
}

// phaseAt returns the shared phase at a time of the clip.
func (s *stride) phaseAt(t time.Duration) float64 {
	return exact.Frac((float64(t)/float64(s.length) - s.offset) * float64(s.cycles))
}

// align lines the clip up with the shared phase by its contacts.
func (s *stride) align(contacts [2][]measure.Contact) {
	left := contacts[anim.Left]
	right := contacts[anim.Right]
	if len(left) == 0 || len(right) == 0 {
		return
	}
	if len(left) == len(right) {
		s.cycles = int64(len(left))
		s.cycle /= float64(s.cycles)
	}
	for side := range contacts {
		longest := slices.MaxFunc(contacts[side], func(a, b measure.Contact) int { return cmp.Compare(a.To-a.From, b.To-b.From) })
		middle := (longest.From + longest.To) / 2
		s.contact[side].half = exact.Seconds(longest.To-longest.From) / (2 * s.cycle)
		if anim.Side(side) == anim.Left {
			s.offset = float64(middle) / float64(s.length)
		} else {
			s.contact[side].middle = s.phaseAt(middle)
		}
	}
	s.steps = true
}
