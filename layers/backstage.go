package layers

import (
	"time"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// door is that of a [Stack], and of the [Step] that it gives its layers.
type door = backstage.Door[insider]

// insider is what this module's other packages may ask of a stack. A command that
// a layer gives in a step takes effect at the step's end, as the host's would
// between two ticks.
type insider struct{ s *Stack }

// Stack returns the stack itself, which a character hides.
func (in insider) Stack() *Stack { return in.s }

// Place returns the root and its scale, as [Stack.Root] does but without rounding them.
func (in insider) Place() (root exact.Place, scale float64) {
	return in.s.body.shown(), in.s.body.scale
}

// StackOf returns the stack of anything that has one.
func (insider) StackOf(holder Stacked) *Stack { return holder.stack() }

// Extras returns how many extra layers there are.
func (in insider) Extras() int { return in.s.memberCount() }

// Extra returns an extra layer by its place among those that were given. Those on standby come last.
func (in insider) Extra(given int) Layer {
	if given < len(in.s.extras) {
		given = in.s.extraGiven(given)
	}
	return in.s.member(given).Layer
}

// Leaps counts the warps and resets, after which earlier poses mean nothing.
func (in insider) Leaps() uint32 { return in.s.leaps }

// Journal returns the journal if a call made now is the host's and is being recorded.
func (in insider) Journal() *journal.Journal { return journal.Of(&in.s.tap) }

// BeginCommand returns an empty step at the present time, for a command to an extra
// layer. A listener may give one in the middle of another step, which is kept in
// interrupted for EndCommand.
func (in insider) BeginCommand(layer Layer) (step *Step, interrupted Step) {
	s := in.s
	interrupted = s.step
	s.step.From = s.body.now
	s.step.Now = s.body.now
	s.step.tickStart = s.body.now
	s.step.Last = false

	i := 0
	for s.member(i).Layer != layer {
		i++
	}
	s.step.advancing = s.member(i)
	s.stirred = s.stirred || i >= len(s.extras)
	return &s.step, interrupted
}

// EndCommand goes back to the step that a command interrupted.
func (in insider) EndCommand(interrupted *Step) { in.s.step = *interrupted }

// NewGroup returns an empty group, which ticks several stacks in step.
func (insider) NewGroup() backstage.Group[*Stack] { return new(group) }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.s.tap.Attach(j) }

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
