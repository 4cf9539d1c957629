package controller

import (
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// Errors that depend on the moment, not on the call, and that allocate nothing.
var (
	ErrFull        = errors.New("controller: there is no room; see the capacities")
	ErrUnavailable = errors.New("controller: no rule of that name leads from the current state")
	ErrNotPlaying  = errors.New("controller: no live playback has that id")
)

// Start enters the initial state of each machine that names one and has no state.
func (c *Controller) Start() error { return c.do(order{kind: callStart}) }

// Stop exits every state, fading their playbacks out, and clears the stacks and
// the mailbox. Parameters keep their values.
func (c *Controller) Stop(fadeOut time.Duration) error {
	fadeOut, err := checkSpan("fadeOut", fadeOut)
	if err != nil {
		return err
	}
	return c.do(order{kind: callStop, time: fadeOut})
}

// checkSpan is span for an argument of a call.
func checkSpan(name string, d time.Duration) (time.Duration, error) {
	var problems problem.List
	d = span(&problems, name, d)
	return d, blame(problems.Err())
}

// blame puts the package's name before an error, if there is one.
func blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("controller: %w", err)
}

// SetState enters a state, unless it is active. Where several machines have the
// name, write "machine/state".
func (c *Controller) SetState(state string) error { return c.Change(To{State: state}) }

// Change is [Controller.SetState] with options. A named rule is taken by the first
// machine for which it is available; with none, the error is [ErrUnavailable].
func (c *Controller) Change(to To) error {
	var machine int32
	available := true
	if to.State != "" {
		at, err := c.def.stateNames.locate("state", to.State)
		if err != nil {
			return blame(err)
		}
		machine = at.machine
		to.State = c.def.machines[machine].states[at.index].name // Without any "machine/".
	} else {
		machine, available = c.ruleOwner(to.Rule)
	}

	resolved, err := c.def.machines[machine].resolve(&to)
	switch {
	case err != nil:
		return blame(err)
	case !available && !c.busy: // A deferred call meets the state that it finds later.
		return ErrUnavailable
	}
	return c.do(order{kind: callChange, machine: machine, change: resolved})
}

// Available reports whether a rule of this name leads from a current state.
func (c *Controller) Available(rule string) bool {
	_, available := c.ruleOwner(rule)
	return available
}

// ruleOwner returns the first machine that can take a rule, or else one that has it.
func (c *Controller) ruleOwner(rule string) (owner int32, available bool) {
	for i := range c.machines {
		m := &c.machines[i]
		if name := m.def.ruleNames.number(rule); name != none {
			owner = int32(i)
			if m.def.namedRule(name, m.visit.state) != nil {
				return owner, true
			}
		}
	}
	return owner, false
}

// Pop returns a machine to the state on top of its stack, if there is one.
func (c *Controller) Pop(machine int) error { return c.doOn(machine, order{kind: callPop}) }

// Freeze stops or restarts the clock of a machine's current state: its playbacks
// and its waits stand still, while fades run on and events are still taken. The
// next state starts unfrozen.
func (c *Controller) Freeze(machine int, frozen bool) error {
	return c.doOn(machine, order{kind: callFreeze, flag: frozen})
}

// machine returns the machine with a number, or nil if there is none.
func (c *Controller) machine(i int) *machine {
	if i < 0 || i >= len(c.machines) {
		return nil
	}
	return &c.machines[i]
}

// State returns a machine's leaf state, or "" if it has none.
func (c *Controller) State(machine int) string {
	if m := c.machine(machine); m != nil {
		return m.stateName()
	}
	return ""
}

// In reports whether a state, named as for [Controller.SetState], is a current
// leaf or an ancestor of one.
func (c *Controller) In(state string) bool {
	i := c.def.stateNames.number(state)
	if i == none {
		return false
	}
	at := c.def.stateNames.entries[i]
	return at.machine != none && c.machines[at.machine].in(at.index)
}

// WindowOpen reports whether a live playback of a machine is inside the window of
// a marker with this name or id.
func (c *Controller) WindowOpen(machine int, marker string) bool {
	m := c.machine(machine)
	return m != nil && m.visit.windowOpen(marker)
}

// Set writes a parameter, with effect from the next tick's start or the next
// call that settles. A boolean takes 0 or 1.
func (c *Controller) Set(parameter string, value float64) error {
	i, err := c.def.parameterNames.find("parameter", parameter)
	if err != nil {
		return blame(err)
	}
	if err := c.def.parameters[i].accepts(value); err != nil {
		return blame(err)
	}
	return c.do(order{kind: callSet, index: i, value: value})
}

// SetBool is [Controller.Set] with 1 for true.
func (c *Controller) SetBool(parameter string, value bool) error {
	if value {
		return c.Set(parameter, 1)
	}
	return c.Set(parameter, 0)
}

// Parameter returns a parameter as last written.
func (c *Controller) Parameter(name string) (float64, error) {
	i, err := c.def.parameterNames.find("parameter", name)
	if err != nil {
		return 0, blame(err)
	}
	return c.written[i], nil
}

// Dispatch offers an event to the machines now. Up to four numbers may go with
// it, which listeners see. An event that nothing responds to is not an error,
// so check names against [Definition.Events] to catch a misspelling.
func (c *Controller) Dispatch(event string, args ...float64) (Policy, error) {
	m, err := c.message(event, args)
	if err != nil {
		return PolicyNone, err
	}
	return c.submit(&call{order: order{kind: callDispatch}, message: m})
}

// Post puts an event in the mailbox, to be dispatched at the next tick's start or
// the next call that settles. If nothing would handle it, it is kept for up to
// ttl and dispatched as soon as something would, which buffers input.
func (c *Controller) Post(event string, ttl time.Duration, args ...float64) error {
	m, err := c.message(event, args)
	if err != nil {
		return err
	}
	ttl, err = checkSpan("ttl", ttl)
	if err != nil {
		return err
	}

	_, err = c.submit(&call{order: order{kind: callPost, time: ttl}, message: m})
	return err
}

// message checks an event from the host. One that the definition does not know
// is allowed, and has no number.
func (c *Controller) message(event string, args []float64) (message, error) {
	m := message{envelope: envelope{event: c.def.events.number(event), op: none}, name: event}
	switch {
	case event == "":
		return m, errors.New("controller: an event needs a name")
	case len(args) > len(m.args) || !exact.Finite(args...):
		return m, fmt.Errorf("controller: event %q takes at most %d numbers, all finite", event, len(m.args))
	}
	copy(m.args[:], args)
	return m, nil
}
