package controller

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// Errors that depend on the moment, not on the call, and that allocate nothing.
var (
	ErrFull        = errors.New("controller: there is no room; see the capacities")
	ErrUnavailable = errors.New("controller: no rule of that name leads from the current state")
	ErrNotPlaying  = errors.New("controller: no live playback has that id")
)

type callKind int32

const (
	callDispatch callKind = iota
	callPost
	callSet
	callStart
	callStop
	callChange
	callPop
	callFreeze
	callPause
	callSeek
	callSpeed
	callWeight
	callStopPlayback
	callHandover // Its change has the state, and the plan in place of a rule.
)

// call is a checked command, from the host, a listener or a [Send].
type call struct {
	order
	message message
}

type order struct {
	change  change
	time    time.Duration
	value   float64
	kind    callKind
	machine int32
	index   int32 // A parameter or a playback id.
	flag    bool
	_       [3]byte
}

// submit carries out a call, or defers it if it comes from a listener or hook.
func (c *Controller) submit(k *call) (policy Policy, err error) {
	if j := journal.Of(&c.tap); j != nil {
		defer j.Call(c.def.commandFor(*k)).Done(&err)
	}
	if c.busy {
		if !c.machines[0].postpone(k) {
			return PolicyRejected, ErrFull
		}
		return PolicyDeferred, nil
	}
	c.busy = true
	c.items = 0
	switch k.kind {
	case callSet:
		c.unsettled = c.unsettled || c.written[k.index] != k.value
		c.written[k.index] = k.value
	case callPost:
		err = c.post(&k.message, k.time)
	default:
		for c.applyParameters(); c.takeEvent() || c.retime(); {
			c.items++
		}
		policy, err = c.perform(k)
		c.settle()
	}
	c.busy = false
	return policy, err
}

func (c *Controller) do(k order) error {
	_, err := c.submit(&call{order: k})
	return err
}

// postpone queues a call, and reports whether there was room.
func (m *machine) postpone(k *call) bool {
	c := m.c
	if len(c.deferred) == cap(c.deferred) {
		m.limit("deferred")
		return false
	}
	c.deferred = append(c.deferred, *k)
	c.unsettled = true
	return true
}

func (c *Controller) takeCall() {
	k := c.deferred[0]
	c.deferred = slices.Delete(c.deferred, 0, 1)
	_, _ = c.perform(&k) // The caller has gone; a lack of room is notified.
}

func (c *Controller) perform(k *call) (Policy, error) {
	m := &c.machines[k.machine]
	var err error
	switch k.kind {
	case callDispatch:
		return c.dispatch(&k.message), nil
	case callPost:
		err = c.post(&k.message, k.time)
	case callSet:
		c.setParameter(k.index, k.value)
	case callStart:
		for i := range c.machines {
			if m := &c.machines[i]; m.visit.state == none && m.def.initial != none {
				m.enter(m.def.initial, unsetFade, none)
			}
		}
	case callStop:
		c.mail = c.mail[:0]
		for i := range c.machines {
			c.machines[i].stop(k.time)
		}
	case callChange:
		err = m.change(&k.change)
	case callHandover:
		m.staging.order(handover.Order{Delay: k.time, State: k.change.state, Plan: k.change.rule})
	case callPop:
		m.pop(none)
	case callFreeze:
		m.visit.freeze(k.flag)
	default:
		err = m.visit.steer(&k.order)
	}
	return PolicyNone, err
}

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
	machine := int32(0)
	available := true
	if to.State != "" {
		at, err := c.def.stateNames.locate("state", to.State)
		if err != nil {
			return blame(err)
		}
		machine, to.State = at.machine, c.def.machines[at.machine].states[at.index].name
	} else {
		machine, available = c.ruleOwner(to.Rule)
	}
	r, err := c.def.machines[machine].resolve(&to)
	switch {
	case err != nil:
		return blame(err)
	case !available && !c.busy: // A deferred call meets the state that it finds later.
		return ErrUnavailable
	}
	return c.do(order{kind: callChange, machine: machine, change: r})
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

func (c *Controller) doOn(machine int, k order) error {
	if c.machine(machine) == nil {
		return fmt.Errorf("controller: there is no machine %d", machine)
	}
	k.machine = int32(machine)
	return c.do(k)
}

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
	if err == nil {
		err = c.def.parameters[i].accepts(value)
	}
	if err != nil {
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
	if err == nil {
		ttl, err = checkSpan("ttl", ttl)
	}
	if err == nil {
		_, err = c.submit(&call{order: order{kind: callPost, time: ttl}, message: m})
	}
	return err
}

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
