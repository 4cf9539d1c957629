package layers

import (
	"time"

	"github.com/poise/poise/internal/direct"
)

type directHold = direct.Hold

// directed is a stack as a conversation commands it. The conversation has checked
// its own states and times.
type directed struct{ stack *Stack }

func (d directed) SetDialogue(state uint8) { _ = d.stack.SetDialogue(Dialogue(state)) }

func (d directed) SetSpeechLeft(left time.Duration) { _ = d.stack.SetSpeechLeft(left) }

func (d directed) Energy() (float32, bool) { return float32(d.stack.talk.heard), d.stack.talk.given }

func (d directed) Play(action string, p direct.Performance) uint32 {
	if !d.stack.hasSix {
		return 0
	}
	loop := Loop(1)
	if p.Loops {
		loop = LoopHold
	}
	h, _ := d.stack.play(action, &PlayOptions{FadeIn: &p.FadeIn, FadeOut: &p.FadeOut}, loop, p.Stays)
	return h.Serial()
}

func (d directed) Action() uint32 { return d.stack.Action().Serial() }

func (d directed) StopAction() { d.stack.Stop(d.stack.Action()) }

func (d directed) FillLater(f direct.Filler) { d.stack.unfilled = f }
