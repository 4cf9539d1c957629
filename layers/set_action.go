package layers

import (
	"fmt"
	"strconv"
	"time"

	"github.com/poise/poise/internal/names"
)

// Action is something that a character does on request. What is nil comes from
// the config.
type Action struct {
	_               struct{}
	Clip            string `yaml:",short"`
	Intro, Outro    string
	Mask            string // Empty means "full"; as a beat or cued gesture, "arms".
	Loop            Loop
	Aliases         []string
	Tags            []string // "beat", "ambient", or a meaning for [Stack.Cue].
	Interruptible   *bool    // Nil means true.
	AllowOverlays   bool     // Whether to rank just below talk, as sitting should.
	Speed           *float64 `range:"-100,100"` // Nil means 1; negative plays each clip backwards.
	Weight          *float64 `range:"0,1"`
	FadeIn, FadeOut *time.Duration
	End             End
	Space           Space
}

// End is what an action does when its main clip has run out. Zero leaves that to the
// action, and there means [EndRelease].
type End uint8

// The ends.
const (
	EndRelease End = iota + 1 // It plays its outro, if it has one, and fades out.
	EndHold                   // It keeps the last frame until it is stopped or replaced.
)

// EventHeld says that the action in Name has run out, and is keeping its last frame.
const EventHeld EventType = "held"

var endNames = []string{"release", "hold"}

// String returns the end's name in files.
func (e End) String() string { return names.Of(max(e, EndRelease)-EndRelease, endNames) }

// MarshalText returns what UnmarshalText reads.
func (e End) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads "release" or "hold".
func (e *End) UnmarshalText(text []byte) error {
	var index End
	if err := names.Parse(&index, "end", text, endNames); err != nil {
		return err
	}
	*e = EndRelease + index
	return nil
}

func (e End) check() error {
	if e > EndHold {
		return fmt.Errorf("%d is not an end", e)
	}
	return nil
}

// Space is what the rotations of a masked action are relative to.
type Space uint8

// The spaces.
const (
	SpaceLocal Space = iota // Each joint's parent, so that the hips swing the action as they turn.
	SpaceModel              // The root, so that it faces as it does in its own clip.
)

var spaceNames = []string{"local", "model"}

// String returns the space's name in files.
func (s Space) String() string { return names.Of(s, spaceNames) }

// MarshalText returns what UnmarshalText reads.
func (s Space) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "local" or "model".
func (s *Space) UnmarshalText(text []byte) error { return names.Parse(s, "space", text, spaceNames) }

// Loop is how many times an action's main clip plays. Zero means once.
type Loop int32

// LoopHold loops until the action is stopped, or for the time that the call gives.
const LoopHold Loop = -1

// String returns "once", "hold" or the count.
func (l Loop) String() string {
	switch l {
	case 0, 1:
		return "once"
	case LoopHold:
		return "hold"
	}
	return strconv.Itoa(int(l))
}

// MarshalText returns what UnmarshalText reads.
func (l Loop) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads "once", "hold" or a count.
func (l *Loop) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 32)
	word := names.Fold(string(text))
	switch {
	case word == "once":
		*l = 1
	case word == "hold":
		*l = LoopHold
	case err == nil && n > 0:
		*l = Loop(n)
	default:
		return fmt.Errorf(`expected "once", "hold" or a count from 1, found %q`, text)
	}
	return nil
}
