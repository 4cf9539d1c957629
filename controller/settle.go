package controller

import (
	"time"
)

// maxItems is how much may happen in one instant before the rest is put off.
const maxItems = 1000

// settle does all that is due in this instant, one item at a time, always of the
// most urgent kind. Sweeping comes last, so that a playback which has just
// completed is still there for a play or a change of state to fade out.
func (c *Controller) settle() {
	c.applyParameters()
	for {
		if c.takeItem() {
			c.items++
			continue
		}
		c.sweep()
		if !c.stale {
			break
		}
	}

	if len(c.suppression) > 0 {
		c.easeOverlays()
	}
	c.unsettled = false
	c.due = c.nextDue()
}

// takeItem does the most urgent item, and reports whether there was one. Each
// kind is tried only if there is nothing of the kinds before it.
func (c *Controller) takeItem() bool {
	return c.takeEvent() || c.retime() || c.runFlow() || c.takeWork()
}

// nextDue returns the next time at which anything happens by itself. Mail that
// has expired already is held up by a limit, and waits for the next tick.
func (c *Controller) nextDue() time.Duration {
	due := never
	for i := range c.machines {
		due = min(due, c.machines[i].due())
	}
	for i := range c.mail {
		if expires := c.mail[i].expires; expires > c.now {
			due = min(due, expires)
		}
	}
	return due
}

// takeEvent takes one thing that the clock has brought, such as a marker or the
// end of a crossfade, and reports whether there was one.
func (c *Controller) takeEvent() bool {
	for i := range c.machines {
		m := &c.machines[i]
		if m.visit.takeEvent() {
			return true
		}
		if m.staging != nil && m.staging.takeEvent() {
			return true
		}
	}
	return false
}

// runFlow runs one flow until it blocks, and reports whether any could go on.
func (c *Controller) runFlow() bool {
	for i := range c.machines {
		m := &c.machines[i]
		if m.visit.runAny() {
			return true
		}
		if m.staging != nil && m.staging.target.runAny() {
			return true
		}
	}
	return false
}

// takeWork does one item of the kinds that can breed more without end, and that
// limits therefore put off: calls, mail and changes of state.
func (c *Controller) takeWork() bool {
	if c.halted {
		return false
	}
	if len(c.deferred) > 0 {
		return c.attempt(c.takeCall)
	}
	for i := range c.mail {
		if c.deliverable(&c.mail[i]) {
			return c.attempt(func() { c.takeMail(i) })
		}
	}
	for i := range c.machines {
		if r := c.machines[i].automatic(); r != nil {
			return c.attempt(func() { c.machines[i].takeAutomatic(r) })
		}
	}
	for i := range c.machines {
		if v := &c.machines[i].visit; v.completing() {
			return c.attempt(v.complete)
		}
	}
	for i := range c.machines {
		if m := &c.machines[i]; m.visit.leaving() {
			return c.attempt(m.leave)
		}
	}
	return false
}

// attempt does an item if the limits allow it, and otherwise halts the tick.
func (c *Controller) attempt(item func()) (done bool) {
	for i := range c.machines {
		if m := &c.machines[i]; m.changes >= m.def.maxChanges {
			c.halted = true
			m.limit(limitTransitions)
			return false
		}
	}
	if c.items >= maxItems {
		c.halted = true
		c.machines[0].limit(limitItems)
		return false
	}

	item()
	return true
}

// sweep drops the playbacks that have gone. Dropping one makes the speeds stale,
// since another may have followed it.
func (c *Controller) sweep() {
	for i := range c.machines {
		c.machines[i].sweep()
	}
}
