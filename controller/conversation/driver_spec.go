package conversation

import (
	"time"

	ctl "github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

// The driver has three machines. The first has the rules and every dialogue state
// but Reacting, which lies over it in the second, so that the state that it
// covers can be frozen and taken up again. The third times the user's silence.
const (
	dialogueIndex   = 0 // Of the first machine, which is named PortDialogue.
	machineReaction = "reaction"
	machineUser     = "user"

	// eventDecide applies the first rule that matches. Entering a state and running
	// out of time send it again.
	eventDecide = "decide"
)

// The states of the second and third machines, beside Reacting.
const (
	calm = "calm" // There is no reaction. The event of this name ends one.

	userSilent   = "silent"
	userPausing  = "pausing" // Not speaking, but not yet for long enough to count as silent.
	userSpeaking = "speaking"
)

// The driver's parameters, beside the signals.
const (
	paramYoung = "young" // The dialogue state is under its least time.
	paramOld   = "old"   // It is past its most.
)

var sendDecide = ctl.Send{Event: eventDecide}

// driverSpec returns the driver as a controller. Each signal is a parameter.
func driverSpec(times *DriverSpec) ctl.Spec {
	return ctl.Spec{
		Machines:   []ctl.Machine{dialogueMachine(times), reactionMachine(times), userMachine(times)},
		Parameters: booleans(append([]string{paramYoung, paramOld}, signalNames...)),
		Capacities: capacities(1),
	}
}

// drop returns the step that uses up a pulse.
func drop(s Signal) ctl.Step { return unset(s.String()) }

func dialogueMachine(times *DriverSpec) ctl.Machine {
	endReaction := ctl.Send{Event: calm}
	return ctl.Machine{
		Name:    PortDialogue,
		Initial: layers.Idle.String(),
		States: []ctl.State{
			dialogueState(layers.Idle, 0, layers.Never),
			dialogueState(layers.Listening, 0, layers.Never),
			dialogueState(layers.Attending, 0, times.Attending, drop(Attend)),
			dialogueState(layers.Thinking, times.ThinkingMin, times.ThinkingMax, drop(Commit)),
			dialogueState(layers.Speaking, 0, layers.Never),
			dialogueState(layers.Interrupted, times.Interrupted, 0, drop(Interrupt), drop(Commit), endReaction),
			dialogueState(layers.Settling, 0, times.Settling),
		},
		Responses: dialogueRules(),
	}
}

// dialogueState returns a state that is young until its least time, and old from
// its most, which is raised to the least. It asks for a decision at each. With no
// most, it has no timer.
func dialogueState(d layers.Dialogue, least, most time.Duration, onEnter ...ctl.Step) ctl.State {
	s := ctl.State{
		Name:    d.String(),
		OnEnter: append(onEnter, set(paramYoung), unset(paramOld), sendDecide),
	}
	if most != layers.Never {
		s.Timeline = ctl.Steps{
			ctl.Wait(least), unset(paramYoung), sendDecide,
			ctl.Wait(max(most-least, 0)), set(paramOld), sendDecide,
		}
	}
	return s
}

// dialogueRules returns the responses to eventDecide. The first that matches wins.
func dialogueRules() []ctl.Response {
	young := isSet(paramYoung)
	old := isSet(paramOld)
	reacting := ctl.Test{Machine: machineReaction, State: layers.Reacting.String()}
	silent := ctl.Test{Machine: machineUser, State: userSilent}
	is := func(s Signal) ctl.Test { return isSet(s.String()) }
	in := func(d layers.Dialogue) ctl.Test { return ctl.Test{State: d.String()} }
	when := func(tests ...ctl.Test) []ctl.Test { return tests }

	// Going to the present state restarts its timer.
	to := func(d layers.Dialogue, when ...ctl.Test) ctl.Response {
		return ctl.Response{Event: eventDecide, When: when, Target: ctl.To{State: d.String(), Force: true}}
	}
	// Staying drops the pulses that are left. A commit is kept unless a rule says otherwise.
	stay := func(when []ctl.Test, more ...ctl.Step) ctl.Response {
		return beside(eventDecide, when, append(more, drop(Attend), drop(Interrupt), drop(React))...)
	}

	return []ctl.Response{
		// A character that is not ready is idle, whatever else holds.
		to(layers.Idle, not(is(Ready)), not(in(layers.Idle))),
		stay(when(not(is(Ready))), drop(Commit), ctl.Send{Event: calm}),

		// An interruption ends anything but plain idling, and lasts its whole time.
		to(layers.Interrupted, is(Interrupt), not(in(layers.Idle))),
		to(layers.Interrupted, is(Interrupt), reacting),
		stay(when(in(layers.Interrupted), young)),

		// A reaction holds off the rules below, and so does Thinking for its least time.
		beside(eventDecide, when(is(React)), drop(React), ctl.Send{Event: React.String()}, sendDecide),
		stay(when(reacting)),
		stay(when(in(layers.Thinking), young)),

		// The character's speech comes before a finished turn, and that before the user's speech.
		to(layers.Speaking, is(CharacterSpeaking), not(in(layers.Speaking))),
		stay(when(is(CharacterSpeaking)), drop(Commit)),
		to(layers.Thinking, is(Commit)),
		to(layers.Listening, is(UserSpeaking), not(in(layers.Listening))),
		stay(when(is(UserSpeaking))),

		// With no one speaking, the character cools to Attending, and at last to Idle.
		to(layers.Settling, in(layers.Speaking)),
		to(layers.Attending, in(layers.Listening), silent),
		to(layers.Attending, old, not(in(layers.Attending))),
		to(layers.Attending, is(Attend), in(layers.Idle)),
		to(layers.Attending, is(Attend), in(layers.Attending)),
		to(layers.Idle, old),
		stay(nil),
	}
}

func reactionMachine(times *DriverSpec) ctl.Machine {
	reacting := layers.Reacting.String()
	return ctl.Machine{
		Name:    machineReaction,
		Initial: calm,
		States: []ctl.State{
			{Name: calm, OnEnter: ctl.Steps{sendDecide}},
			{Name: reacting, Timeline: ctl.Steps{ctl.Wait(times.Reacting)}, Next: calm},
		},
		Responses: []ctl.Response{
			{Event: React.String(), Target: ctl.To{State: reacting, Force: true}},
			enter(calm, calm),
		},
	}
}

func userMachine(times *DriverSpec) ctl.Machine {
	speaks := isSet(UserSpeaking.String())
	return ctl.Machine{
		Name:    machineUser,
		Initial: userSilent,
		States: []ctl.State{
			{Name: userSilent, OnEnter: ctl.Steps{sendDecide}},
			{Name: userSpeaking, Responses: []ctl.Response{once(userPausing, not(speaks))}},
			{Name: userPausing, Timeline: ctl.Steps{ctl.Wait(times.Silence)}, Next: userSilent},
		},
		Responses: []ctl.Response{once(userSpeaking, speaks)},
	}
}
