package controller

import (
	"time"

	"github.com/poise/poise/anim"
)

// Instant is a time of zero, for the fields in which zero means "not set".
// Authored times round to the microsecond, which takes it to zero.
const Instant = time.Nanosecond

// Spec describes a controller. Its first four fields are a short way to write
// one machine, named "controller", which lies below any in Machines.
type Spec struct {
	_ struct{}

	Initial   string
	States    []State
	Responses []Response
	Rules     []Rule

	Machines   []Machine // From the lowest up.
	Parameters []Parameter
	Blends     []Blend
	Capacities Capacities
	// MaxTransitions is the default for every machine.
	MaxTransitions int
}

// Machine is one state machine, with a port of its own.
type Machine struct {
	_ struct{}

	Name      string // Its port's name; empty means "controller".
	Initial   string // What [Controller.Start] enters; empty means nothing.
	States    []State
	Responses []Response // Tried after those of the active states.
	Rules     []Rule
	Mask      string     // For plays that name none; empty means what each clip keys.
	Rank      *anim.Rank // Nil means arbiter.RankController plus the machine's index.
	// MaxTransitions is how many changes of state in a tick put further work off
	// to the next one. Zero means the spec's, and if that is zero, no limit.
	MaxTransitions int
}

// State is a named mode of a machine.
type State struct {
	_ struct{}

	Name    string
	Parent  string
	Initial string // The child that a parent enters; empty means its first.
	// Transition is the time of a crossfade into this state. Zero leaves it to the rules.
	Transition time.Duration
	Timeline   Steps  // Runs on entering. Only for a state without children.
	Next       string // Entered on completing; empty means returning, if the stack allows.
	Responses  []Response
	Inertial   *bool // Whether changes into this state are, as in a [Rule]. Nil leaves it to the rules.

	// These are what the state holds of a character while it or a child of it is active.
	Movement Movement
	Suppress []string // Overlays to ease out, such as "gaze" or "aim": ports or features.
	Stance   string   // One of the set's. The character goes back to its own afterwards.

	// These hold only [Emit], [Send] and [Set]. OnBlended runs when the crossfade
	// into the state has ended.
	OnEnter, OnExit, OnBlended Steps

	Hook Hook // Runs each tick while the state is active; see [EachTick].
}

// Rule sets how changes between some states fade. From and To are each a state,
// a prefix such as "walk*", or "*", which empty also means. A parent stands for
// its descendants. Each field of a change comes from the most specific rule that
// sets it, comparing To first.
type Rule struct {
	_ [0]func()

	// Name makes the rule apply only when asked for by [To.Rule]. It needs an exact To.
	Name     string
	From, To string
	Duration time.Duration
	Curve    *anim.Ease // If nothing sets it, linear.
	// Sync starts the new state's first plays in step with the heaviest outgoing
	// playback. It takes no Target.
	Sync *Sync
	// Inertial cuts to the new state at once, and lets the difference in pose die away over
	// the duration, or if nothing sets that, 0.2 s. A controller with no character crossfades.
	Inertial *bool
}

// Parameter is a number or a boolean that the host and [Set] steps write, and
// that blends, speeds and tests read. A boolean is 0 or 1.
type Parameter struct {
	_ struct{}

	Name    string
	Bool    bool
	Default float64
}

// Blend mixes children by where one or two parameters lie among their points.
type Blend struct {
	_ struct{}

	Name       string
	Parameters []string
	Children   []Child
}

// Child is a clip or another blend, at a point with a number for each parameter.
type Child struct {
	_ struct{}

	Clip, Blend string
	At          []float64
}

// Capacities bounds a controller's state. Zero means the default.
type Capacities struct {
	_ struct{}

	Playbacks int // For each machine, fading ones included; 32.
	SideFlows int // For each machine; 16.
	Queue     int // For each machine; 16.
	Stack     int // For each machine; 8.
	Mailbox   int // 64.
	Deferred  int // Calls from listeners and hooks, and sent events; 64.
}

// Response is what a state or a machine does about an event.
type Response struct {
	_ struct{}

	// Event is its name. With none the response is automatic: it enters its target
	// state as soon as the tests hold and that state is not active.
	Event  string
	When   []Test // All must hold.
	Target Target

	OnActive  OnActive
	Enqueue   bool // Wait for the main flow to end, whatever OnActive says.
	Exclusive bool // Later machines do not get the event.
}

// OnActive is what a response does about what is playing. With the zero value,
// target steps replace the main flow, and the playbacks that it began stop.
type OnActive struct {
	_ struct{}

	Keep bool // Run target steps beside the main flow.
	// FadeOut is the time over which those playbacks fade, or with a target state,
	// over which the old state does. Zero means at once, or the transition's time.
	FadeOut time.Duration
}

// Target is [To], [Steps], [Pop], [Consume] or [Ignore].
type Target interface{ target() }

// To is a change of state.
type To struct {
	_ struct{}

	State string
	Rule  string // In place of State: the name of a rule that leads from the current state.

	// These override the rules unless they are zero.
	Transition time.Duration
	Curve      *anim.Ease
	Sync       *Sync
	Inertial   *bool // It crossfades all the same unless something in the spec is inertial.

	Force bool // Exit and enter again if the state is active.
	// Return pushes the current state, and ReturnTo a named one, to be entered over
	// ReturnTransition when the new state completes. With neither, the stack is
	// cleared unless KeepStack is set.
	Return           bool
	ReturnTo         string
	ReturnTransition time.Duration
	KeepStack        bool
}

// Pop returns to the state on top of the stack, if there is one.
type Pop struct{}

// Consume takes an event and does nothing. Later machines do not get it.
type Consume struct{}

// Ignore hides an event from the rest of its machine, and leaves it unhandled.
type Ignore struct{}

func (To) target()      {}
func (Steps) target()   {}
func (Pop) target()     {}
func (Consume) target() {}
func (Ignore) target()  {}

// Test is a condition on one of Parameter, State, Window and Stance.
type Test struct {
	_ [0]func()

	Parameter string
	// Op compares the parameter with Value: "<", "<=", "==", "!=", ">=" or ">".
	// With none, the parameter must be true, or not zero.
	Op    string
	Value float64

	State   string // Must be active.
	Window  string // The name or id of a marker whose window must be open.
	Machine string // Whose State or Window; empty means the response's own.
	Stance  string // Must be the character's.

	Not bool
}
