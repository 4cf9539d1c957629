package layers

import (
	"time"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
)

// door is that of a [Stack], and of the [Step] that it gives its layers.
type door = backstage.Door[insider]

// insider is what this module's other packages may ask of a stack. A command that
// a layer gives in a step takes effect at the step's end, as the host's would
// between two ticks.
type insider struct{ s *Stack }

// Stack returns the stack itself, which a character hides.
func (in insider) Stack() *Stack { return in.s }

// NewGroup returns an empty group, which ticks several stacks in step.
func (insider) NewGroup() backstage.Group[*Stack] { return new(group) }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.s.tap.Attach(j) }

// Energy returns the speech's energy, and whether the host has given any.
func (in insider) Energy() (energy float32, given bool) {
	return float32(in.s.talk.heard), in.s.talk.given
}

// Perform plays an action with a loop in place of its own, and returns its serial
// number. One that is refused sends its event, and has 0. One that stays completes
// without fading out: its last pose holds until another action takes over.
func (in insider) Perform(action string, loop Loop, fadeIn, fadeOut time.Duration, stays bool) (serial uint32) {
	if !in.s.hasSix {
		return 0
	}
	handle, _ := in.s.play(action, &PlayOptions{FadeIn: &fadeIn, FadeOut: &fadeOut}, loop, stays)
	return handle.Serial()
}

// filler is a layer whose slots follow from the rest of its state.
type filler interface{ Fill() }

// FillLater has a layer's slots filled when the plan is next asked for, so that a
// host which never poses does not pay for them. A stack has one such layer at most.
func (in insider) FillLater(f filler) { in.s.unfilled = f }
