package layers

import (
	"fmt"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
)

// Set is content: which of a library's clips a character uses for what. Only
// Idle is required; whatever else is missing turns its feature off.
type Set struct {
	_                   struct{}
	Idle                []Variant
	Locomotion          Locomotion
	Talk, Listen, Think []Gesture
	Pointing            []Pointing
	Actions             map[string]Action
}

// Variant is one of several clips that are drawn at random, never the same
// twice running if there is another.
type Variant struct {
	_        struct{}
	Clip     string             `yaml:",short"`
	Weight   *float64           // How often it is drawn; nil means 1, and 0 never.
	Emotions map[string]float64 // Multiplies Weight while the character has that emotion.
}

// Gesture is a loop for talking, listening or thinking.
type Gesture struct {
	_ struct{}
	Variant
	Mask         string // Empty means "upper".
	Additive     bool   // Whether to add its difference from its first frame.
	Intro, Outro string // Optional clips before and after the loop.
	// Walking is a clip whose difference from its first frame is added to the arm
	// swing. Empty means Clip's difference from the first idle pose.
	Walking string
}

// Locomotion names the clips for moving. All are optional.
type Locomotion struct {
	_                                 [0]func()
	Walk, Jog                         string
	Backward, StrafeLeft, StrafeRight string

	// Each of these plays once and moves the root as it does, by its root motion
	// or its planted feet. Without one, the character blends instead.
	WalkStarts, JogStarts Starts
	WalkStops             WalkStops
	JogStops              JogStops
	WalkToJog, JogToWalk  GaitChanges
	Turns                 Turns
}

// Turns are clips that turn the character.
type Turns struct {
	_                                  struct{}
	Left90, Right90, Left180, Right180 string
}

// Starts are clips that lead from standing into a gait.
type Starts struct {
	_       struct{}
	Forward string `yaml:",short"`
	Turns
}

// WalkStops are clips that lead from the walk to standing.
type WalkStops struct {
	_           struct{}
	Left, Right string // By the foot that plants first.
	Slow        string
	Abrupt      string // For [Stack.StopNow].
}

// JogStops are clips that lead from the jog to standing.
type JogStops struct {
	_      struct{}
	Plant  string `yaml:",short"`
	Abrupt string // For [Stack.StopNow].
}

// GaitChanges are clips that lead from one gait to the other, off either foot.
type GaitChanges struct {
	_           struct{}
	Left, Right string
}

// Pointing is a clip that raises an arm, and may lower it again. What is nil is
// measured.
type Pointing struct {
	_         [0]func()
	Clip      string `yaml:",short"`
	Arm       *anim.Side
	Apex      *time.Duration
	Direction *mgl32.Vec3 // Where it points at the apex, in model space.
	BlendOut  bool        // Whether to fade from the apex even if the clip lowers the arm.
}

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

// Profile is a set with its tuning. In one that a character changes to, either may
// be left zero as a whole, to keep the character's own.
type Profile struct {
	_      struct{}
	Set    Set
	Config Config
}
