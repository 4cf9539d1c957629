package layers

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Dialogue is what a character is doing in a conversation. It picks what talk plays.
type Dialogue uint8

// The dialogue states.
const (
	Idle        Dialogue = iota
	Listening            // Plays the listen pool.
	Attending            // Plays the listen pool.
	Thinking             // Plays the think pool, after a delay.
	Speaking             // Plays the talk pool.
	Reacting             // Plays nothing.
	Interrupted          // Freezes the gesture, then drops it quickly.
	Settling             // Plays nothing.
)

var dialogueNames = []string{
	"idle", "listening", "attending", "thinking", "speaking", "reacting", "interrupted", "settling",
}

// String returns the state's name in files.
func (d Dialogue) String() string { return names.Of(d, dialogueNames) }

// MarshalText returns what UnmarshalText reads.
func (d Dialogue) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a state's name.
func (d *Dialogue) UnmarshalText(text []byte) error {
	return names.Parse(d, "dialogue state", text, dialogueNames)
}

// Dialogue returns the dialogue state.
func (s *Stack) Dialogue() Dialogue { return s.body.dialogue }

// SetDialogue changes the dialogue state. Leaving Speaking forgets the speech
// time left.
func (s *Stack) SetDialogue(d Dialogue) error {
	b := &s.body
	if d > Settling {
		return fmt.Errorf("there is no dialogue state %d", d)
	}
	if d == b.dialogue {
		return nil
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(dialogueCommand{Dialogue: new(d)})
	}

	if b.dialogue == Speaking || s.talk.speechEnd <= b.now {
		s.talk.speechEnd = Never
	}
	b.dialogue = d
	b.since = b.now

	if s.hasSix {
		s.action.restartAmbient()
		if d == Interrupted {
			s.talk.choose(noPool) // Now, since the state may change again before the next tick.
		}
	}
	return nil
}

// SetEnergy gives the speech's energy until the next call, limited to 0..1. It
// scales talk, and a sharp rise fires a beat.
func (s *Stack) SetEnergy(energy float32) error {
	if err := checkNumbers("energy", energy); err != nil {
		return err
	}
	e := exact.Clamp(float64(energy), 0, 1)
	if j := journal.Of(&s.tap); j != nil {
		j.Add(energyCommand{Energy: float32(e)})
	}

	s.talk.hear(e)
	if s.hasSix {
		s.beat.energy = float32(e)
	}
	return nil
}

// SetSpeechLeft says how much speech is still to come, so that the gesture
// winds down with it. It counts down by itself. [Never] means not known.
func (s *Stack) SetSpeechLeft(left time.Duration) error {
	if left != Never {
		if err := checkTime(left); err != nil {
			return named("speech left", err)
		}
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(speechLeftCommand{SpeechLeft: timeOrNever(left)})
	}

	s.talk.speechEnd = Never
	if left != Never {
		s.talk.speechEnd = s.body.now + left
	}
	return nil
}

// SetPartner says where the one that the character talks to is. Gestures grow
// with the distance, and ambient actions wait while the partner is near.
func (s *Stack) SetPartner(position mgl32.Vec3) error {
	if err := checkNumbers("partner", position[:]...); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(partnerCommand{Partner: position})
	}
	s.body.partner = position
	s.body.hasPartner = true
	return nil
}

// ClearPartner says that there is no partner.
func (s *Stack) ClearPartner() {
	if j := journal.Of(&s.tap); j != nil {
		j.Add(clearPartnerCommand{ClearPartner: true})
	}
	s.body.partner = mgl32.Vec3{}
	s.body.hasPartner = false
}

// SetEmotion names the emotion whose affinities weigh the next draws of
// variants. One that no variant names, such as "", weighs nothing. Each [Emotive]
// layer is told too, so a face shows the expression of that name.
func (s *Stack) SetEmotion(emotion string) {
	if j := journal.Of(&s.tap); j != nil {
		j.Add(emotionCommand{Emotion: new(emotion)})
	}
	s.body.emotion = s.body.def.emotions.find(emotion)
	for i := range s.extras {
		if emotive, ok := s.extras[i].Layer.(Emotive); ok {
			emotive.SetEmotion(s.body.now, emotion)
		}
	}
}

// Emotive is a layer that shows the character's emotion.
type Emotive interface {
	// SetEmotion passes on a call of [Stack.SetEmotion], made at a time.
	SetEmotion(now time.Duration, emotion string)
}

// Beat fires a beat at a strength from 0 to 1, whatever the dialogue state and
// however recent the last. It does nothing while three are playing.
func (s *Stack) Beat(strength float32) error {
	if err := cmp.Or(s.needSet(), named("strength", checkRange(float64(strength), 0, 1))); err != nil {
		return err
	}
	if len(s.body.content().beats.clips) == 0 {
		return errNoBeat
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(beatCommand{Beat: strength})
	}
	s.beat.fire(s.body.now, float64(strength))
	return nil
}

var errNoBeat = fmt.Errorf(`%w: it has no action tagged "beat" and no humanoid arms`, ErrNoContent)

// Cue asks for a gesture that carries a meaning, such as "you", "me", "count",
// "yes", "no", "greeting" or "unsure": an action with that tag. It reports
// whether one began. If there is none, [EventCueMissing] tells the host; one
// that comes too soon after another is dropped.
func (s *Stack) Cue(tag string) bool {
	tag = strings.ToValidUTF8(tag, "\uFFFD")
	if tag == "" {
		return false
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(cueCommand{Cue: tag})
	}
	if !s.hasSix {
		return false
	}

	began := s.beat.cue(tag)
	if began {
		s.action.restartAmbient()
	}
	return began
}
