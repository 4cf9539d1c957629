package controller

import (
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/command/journal"
)

// callKind is what a call does. Snapshots hold these numbers, so a new kind goes last.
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

// order is the fixed-size struct of a call. Its kind says which fields count.
type order struct {
	change  change
	time    time.Duration // A fade, a delay, a time to live, or where to seek to.
	value   float64       // A parameter's value, a speed or a weight.
	kind    callKind
	machine int32
	index   int32 // A parameter or a playback id.
	flag    bool  // Whether to freeze, to pause, or to fire markers on seeking.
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
	case callSet: // This and the next wait for a later settling.
		c.unsettled = c.unsettled || c.written[k.index] != k.value
		c.written[k.index] = k.value
	case callPost:
		err = c.post(&k.message, k.time)
	default:
		c.catchUp()
		policy, err = c.perform(k)
		c.settle()
	}
	c.busy = false
	return policy, err
}

// catchUp brings the playbacks up to date with the parameters as last written,
// so that a call meets them at their new speeds.
func (c *Controller) catchUp() {
	c.applyParameters()
	for c.takeEvent() || c.retime() {
		c.items++
	}
}

// do submits a call that carries no event.
func (c *Controller) do(k order) error {
	_, err := c.submit(&call{order: k})
	return err
}

// doOn is do for a machine whose number comes from the host.
func (c *Controller) doOn(machine int, k order) error {
	if c.machine(machine) == nil {
		return fmt.Errorf("controller: there is no machine %d", machine)
	}
	k.machine = int32(machine)
	return c.do(k)
}

// postpone queues a call, and reports whether there was room.
func (m *machine) postpone(k *call) bool {
	c := m.c
	if len(c.deferred) == cap(c.deferred) {
		m.limit(limitDeferred)
		return false
	}
	c.deferred = append(c.deferred, *k)
	c.unsettled = true
	return true
}

// takeCall performs the oldest deferred call.
func (c *Controller) takeCall() {
	k := c.deferred[0]
	c.deferred = slices.Delete(c.deferred, 0, 1)
	_, _ = c.perform(&k) // The caller has gone; a lack of room is notified.
}

// perform carries out a call now, without settling what follows from it.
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
			c.machines[i].start()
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
