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
}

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
