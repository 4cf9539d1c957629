package layers

import (
	"cmp"
	"time"
)

// These let a layer direct the six from inside a step. Each takes effect at the
// step's end, as the stack's command would between two ticks.

// SetDialogue is [Stack.SetDialogue].
func (s *Step) SetDialogue(d Dialogue) error { return s.stack.SetDialogue(d) }

// SetSpeechLeft is [Stack.SetSpeechLeft].
func (s *Step) SetSpeechLeft(left time.Duration) error { return s.stack.SetSpeechLeft(left) }

// Energy returns the speech's energy, and whether the host has given any.
func (s *Step) Energy() (energy float32, given bool) {
	return float32(s.stack.talk.heard), s.stack.talk.given
}

// Performance is how [Step.Play] plays an action.
type Performance struct {
	Loop            Loop // Zero leaves it to the action.
	FadeIn, FadeOut time.Duration
	// Stay completes the action without fading out: its last pose holds until
	// another action takes over.
	Stay bool
}

// Play is [Stack.Play].
func (s *Step) Play(action string, p Performance) (Handle, error) {
	if err := cmp.Or(s.stack.needSet(), checkTime(p.FadeIn), checkTime(p.FadeOut)); err != nil {
		return 0, err
	}
	return s.stack.play(action, &PlayOptions{FadeIn: &p.FadeIn, FadeOut: &p.FadeOut}, max(p.Loop, Hold), p.Stay)
}

// Stop is [Stack.Stop].
func (s *Step) Stop(h Handle) { s.stack.stop(h, true) }

// Action is [Stack.Action].
func (s *Step) Action() Handle { return s.stack.Action() }
