// Package direct is how a conversation commands its character from inside a step,
// kept out of the API of package layers.
package direct

import "time"

// Stack is what a layer may ask of the stack that is stepping it. A command takes
// effect at the step's end, as the stack's own would between two ticks.
type Stack interface {
	SetDialogue(state uint8)
	SetSpeechLeft(left time.Duration)
	// Energy returns the speech's energy, and whether the host has given any.
	Energy() (energy float32, given bool)

	// Play starts an action and returns its serial number. One that is refused
	// sends its event, and has 0.
	Play(action string, p Performance) (serial uint32)
	// Action returns the serial number of the running action, or 0.
	Action() (serial uint32)
	StopAction()

	// FillLater has a layer's slots filled when the plan is next asked for, so that
	// a host which never poses does not pay for them. A stack has one such layer at most.
	FillLater(Filler)
}

// Performance is how to play an action.
type Performance struct {
	// Loops repeats it until it is stopped. Otherwise it plays once, whatever its set says.
	Loops           bool
	FadeIn, FadeOut time.Duration
	// Stays completes it without fading out: its last pose holds until another
	// action takes over.
	Stays bool
}

// Filler is a layer whose slots follow from the rest of its state.
type Filler interface{ Fill() }

// Hold is a step's way to its stack. The step embeds it under an unexported alias,
// so that its API shows nothing.
type Hold struct{ stack Stack }

// NewHold returns a hold on a stack.
func NewHold(s Stack) Hold { return Hold{s} }

func (h *Hold) held() Stack { return h.stack }

// Of returns the stack of anything that embeds a Hold.
func Of(step interface{ held() Stack }) Stack { return step.held() }
