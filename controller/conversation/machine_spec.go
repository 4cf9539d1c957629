package conversation

import (
	ctl "github.com/poise/poise/controller"
)

// These are shorthands for writing the lifecycle and the driver as controllers.

// enter returns a response that enters a state on an event, if its tests hold.
func enter(event, state string, when ...ctl.Test) ctl.Response {
	return ctl.Response{Event: event, When: when, Target: ctl.To{State: state}}
}

// once returns a response that needs no event: it enters a state as soon as its tests hold.
func once(state string, when ...ctl.Test) ctl.Response { return enter("", state, when...) }

// beside returns a response that runs steps and leaves the state's timer alone.
func beside(event string, when []ctl.Test, steps ...ctl.Step) ctl.Response {
	return ctl.Response{Event: event, When: when, Target: ctl.Steps(steps), OnActive: ctl.OnActive{Keep: true}}
}

// set returns the step that makes a boolean parameter true.
func set(parameter string) ctl.Step { return ctl.Set{Parameter: parameter, Value: 1} }

// unset returns the step that makes a boolean parameter false.
func unset(parameter string) ctl.Step { return ctl.Set{Parameter: parameter} }

func isSet(parameter string) ctl.Test { return ctl.Test{Parameter: parameter} }

func not(t ctl.Test) ctl.Test {
	t.Not = true
	return t
}

func booleans(names []string) (all []ctl.Parameter) {
	for _, name := range names {
		all = append(all, ctl.Parameter{Name: name, Bool: true})
	}
	return all
}

// capacities are the least for machines that play nothing.
func capacities(mailbox int) ctl.Capacities {
	return ctl.Capacities{Playbacks: 1, SideFlows: 1, Queue: 1, Stack: 1, Mailbox: mailbox, Deferred: 24}
}
