// Package handover is how a state graph directs the controller that runs it.
//
// A handover is a change of state that waits out a delay and then passes through
// stages. The old state, its source, stays current until the last stage ends.
// The controller keeps the time and runs both states; the director decides which
// handover an event asks for, and what is shown during it.
package handover

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
)

// Side is one of the two states of a handover.
type Side uint8

// The sides. Outside a handover, the current state is the source.
const (
	Source Side = iota
	Target
)

// Stage is one period of a handover. Its duration is above zero.
type Stage struct {
	Duration time.Duration
	Curve    anim.Ease // How the weight passes from source to target.
	Runs     [2]bool   // By side: whether its clock runs.
}

// Order asks for a handover. Plan numbers its list of stages.
type Order struct {
	Delay       time.Duration
	State, Plan int32
}

// Status is the handover under way, as it is saved.
type Status struct {
	End         time.Duration // Of the delay or the stage.
	State, Plan int32         // State is negative if there is no handover.
	Stage       int32         // Negative during the delay.
	// Replacing says that it cut another short, so that its source was not on
	// show and does not run.
	Replacing bool
	_         [3]byte
}

// Delayed reports whether a handover is waiting to begin.
func (s *Status) Delayed() bool { return s.State >= 0 && s.Stage < 0 }

// Staged reports whether a handover is in one of its stages.
func (s *Status) Staged() bool { return s.State >= 0 && s.Stage >= 0 }

// Cue is a moment that a director is told of.
type Cue uint8

// The cues.
const (
	Changing   Cue = iota // What is shown is about to change.
	Cancelling            // The status still has the handover that is dropped.
	Delaying
	Beginning // Also for a handover with no stages.
	StageBeginning
	StageEnding
	Entering // The target is about to become current.
)

// Director is what a controller asks and tells.
type Director interface {
	// Route is called in place of the response with this number, counted through
	// the spec's states in order.
	Route(response int32) (o Order, changes bool)
	// Allow can refuse an order, which then changes nothing.
	Allow(o Order, replacing bool) bool
	// Plans returns how many there are.
	Plans() int
	// Stages returns the stages of a plan, in order.
	Stages(plan int32) []Stage
	// Hear is told of each cue as it happens.
	Hear(Cue)
}

// Driver is the director's hold on the controller. Its commands wait for the
// next settling, and report whether there was room for them.
type Driver interface {
	// Order asks for a handover, in place of any under way.
	Order(Order) bool
	// Fire dispatches an event.
	Fire(event string) bool
	// Awaits reports whether a step of the current state is waiting for an event.
	Awaits(event string) bool

	Status() *Status
	State() int32 // Negative before the first order.
	// Clock returns how long a side has run, and whether it has begun to.
	Clock(Side) (elapsed time.Duration, begun bool)
	// Requests appends what a side plays.
	Requests(dst []arbiter.Request, s Side) []arbiter.Request
	// Opening describes the current state, which must have just been entered.
	Opening() Opening
	// Preview appends what a state would play if it were entered now. No target
	// may have begun.
	Preview(dst []arbiter.Request, o Opening) []arbiter.Request
}

// Opening is the plays that a state has at its time 0.
type Opening struct {
	Plays  []int32
	Synced bool // Where one starts depends on what else is playing.
}
