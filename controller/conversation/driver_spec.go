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
	machineReaction = "reaction"
	machineUser     = "user"

	// eventDecide applies the first rule that matches. Entering a state and running
	// out of time send it again.
	eventDecide = "decide"
)

// driverSpec returns the driver as a controller. Each signal is a parameter.
func driverSpec(times *DriverSpec) ctl.Spec {
	const calm, silent, pausing, speaking = "calm", "silent", "pausing", "speaking"
	// Whether the state is under its least time, or past its most.
	young := ctl.Test{Parameter: "young"}
	old := ctl.Test{Parameter: "old"}
	decide := ctl.Send{Event: eventDecide}
	is := func(s Signal) ctl.Test { return ctl.Test{Parameter: s.String()} }
	in := func(d layers.Dialogue) ctl.Test { return ctl.Test{State: d.String()} }
	drop := func(s Signal) ctl.Step { return ctl.Set{Parameter: s.String()} }
	reacting := ctl.Test{Machine: machineReaction, State: layers.Reacting.String()}

	state := func(d layers.Dialogue, least, most time.Duration, onEnter ...ctl.Step) ctl.State {
		s := ctl.State{
			Name: d.String(),
			OnEnter: append(onEnter, ctl.Set{
				Parameter: young.Parameter,
				Value:     1,
			}, ctl.Set{Parameter: old.Parameter}, decide),
		}
		if most != layers.Never {
			s.Timeline = ctl.Steps{
				ctl.Wait(least), ctl.Set{Parameter: young.Parameter}, decide,
				ctl.Wait(max(most-least, 0)), ctl.Set{Parameter: old.Parameter, Value: 1}, decide,
			}
		}
		return s
	}
	to := func(d layers.Dialogue, when ...ctl.Test) ctl.Response {
		return ctl.Response{Event: eventDecide, When: when, Target: ctl.To{State: d.String(), Force: true}}
	}
	// Staying drops the pulses that are left. A commit is kept unless a rule says otherwise.
	stay := func(when []ctl.Test, more ...ctl.Step) ctl.Response {
		return beside(eventDecide, when, append(more, drop(Attend), drop(Interrupt), drop(React))...)
	}
	when := func(tests ...ctl.Test) []ctl.Test { return tests }

	dialogue := ctl.Machine{
		Name:    PortDialogue,
		Initial: layers.Idle.String(),
		States: []ctl.State{
			state(layers.Idle, 0, layers.Never),
			state(layers.Listening, 0, layers.Never),
			state(layers.Attending, 0, times.Attending, drop(Attend)),
			state(layers.Thinking, times.ThinkingMin, times.ThinkingMax, drop(Commit)),
			state(layers.Speaking, 0, layers.Never),
			state(layers.Interrupted, times.Interrupted, 0, drop(Interrupt), drop(Commit), ctl.Send{Event: calm}),
			state(layers.Settling, 0, times.Settling),
		},
		Responses: []ctl.Response{
			to(layers.Idle, not(is(Ready)), not(in(layers.Idle))),
			stay(when(not(is(Ready))), drop(Commit), ctl.Send{Event: calm}),
			to(layers.Interrupted, is(Interrupt), not(in(layers.Idle))),
			to(layers.Interrupted, is(Interrupt), reacting),
			stay(when(in(layers.Interrupted), young)),
			beside(eventDecide, when(is(React)), drop(React), ctl.Send{Event: React.String()}, decide),
			stay(when(reacting)),
			stay(when(in(layers.Thinking), young)),
			to(layers.Speaking, is(CharacterSpeaking), not(in(layers.Speaking))),
			stay(when(is(CharacterSpeaking)), drop(Commit)),
			to(layers.Thinking, is(Commit)),
			to(layers.Listening, is(UserSpeaking), not(in(layers.Listening))),
			stay(when(is(UserSpeaking))),
			to(layers.Settling, in(layers.Speaking)),
			to(layers.Attending, in(layers.Listening), ctl.Test{Machine: machineUser, State: silent}),
			to(layers.Attending, old, not(in(layers.Attending))),
			to(layers.Attending, is(Attend), in(layers.Idle)),
			to(layers.Attending, is(Attend), in(layers.Attending)),
			to(layers.Idle, old),
			stay(nil),
		},
	}
	reaction := ctl.Machine{
		Name:    machineReaction,
		Initial: calm,
		States: []ctl.State{
			{Name: calm, OnEnter: ctl.Steps{decide}},
			{Name: reacting.State, Timeline: ctl.Steps{ctl.Wait(times.Reacting)}, Next: calm},
		},
		Responses: []ctl.Response{{
			Event:  React.String(),
			Target: ctl.To{State: reacting.State, Force: true},
		}, enter(calm, calm)},
	}
	user := ctl.Machine{
		Name:    machineUser,
		Initial: silent,
		States: []ctl.State{
			{Name: silent, OnEnter: ctl.Steps{decide}},
			{Name: speaking, Responses: []ctl.Response{enter("", pausing, not(is(UserSpeaking)))}},
			{Name: pausing, Timeline: ctl.Steps{ctl.Wait(times.Silence)}, Next: silent},
		},
		Responses: []ctl.Response{enter("", speaking, is(UserSpeaking))},
	}
	return ctl.Spec{
		Machines:   []ctl.Machine{dialogue, reaction, user},
		Parameters: booleans(append([]string{young.Parameter, old.Parameter}, signalNames...)),
		Capacities: capacities(1),
	}
}
