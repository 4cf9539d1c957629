package controller

import (
	"cmp"
	"slices"
	"time"
)

// message is an event on its way to the machines.
type message struct {
	envelope
	name string // Saved only for an event that the definition does not know.
}

// envelope is the fixed-size struct of a message.
type envelope struct {
	args    [4]float64
	expires time.Duration // When mail is dispatched even if nothing would handle it.
	event   int32         // None if the definition does not know it.
	op      int32         // The step that sent it, which has the payload.
}

func (c *Controller) post(m *message, ttl time.Duration) error {
	if len(c.mail) == cap(c.mail) {
		c.machines[0].limit(limitMailbox)
		return ErrFull
	}

	m.expires = c.now + ttl
	c.mail = append(c.mail, *m)
	c.unsettled = true
	return nil
}

// deliverable reports whether mail has expired or would be handled.
func (c *Controller) deliverable(mail *message) bool {
	if mail.expires <= c.now {
		return true
	}
	for i := range c.machines {
		r, policy := c.machines[i].match(mail.event)
		if policy.Handled() || takes(r, policy) {
			return policy.Handled()
		}
	}
	return false
}

func (c *Controller) takeMail(i int) {
	mail := c.mail[i]
	c.mail = slices.Delete(c.mail, i, i+1)
	c.dispatch(&mail)
}

// takes reports whether a match hides the event from later machines.
func takes(r *responseDef, policy Policy) bool {
	if policy == PolicyConsume {
		return true
	}
	return r != nil && r.exclusive && policy != PolicyRejected
}

// dispatch offers an event to each machine until one takes it. The result is the
// first policy that handled it, or else the first other than PolicyNone.
func (c *Controller) dispatch(e *message) Policy {
	result := PolicyNone
	decider := &c.machines[0]
	for i := range c.machines {
		m := &c.machines[i]
		r, policy := m.offer(e.event)

		firstMatch := result == PolicyNone && policy != PolicyNone
		firstHandled := !result.Handled() && policy.Handled()
		if firstMatch || firstHandled {
			result = policy
			decider = m
		}
		if takes(r, policy) {
			break
		}
	}

	n := Notification{Kind: KindEvent, Name: e.name, Policy: result, Args: e.args}
	decider.notifyWith(n, opOrigin(e.op))
	return result
}

// responsesAt returns the responses that are tried nth: the leaf's, each ancestor's,
// then the machine's. It is nil after those, and for a machine with no state.
func (m *machine) responsesAt(n int) *responseSet {
	lineage := m.def.lineage(m.visit.state)
	switch {
	case n < len(lineage):
		return &m.def.states[lineage[len(lineage)-1-n]].responses
	case n == len(lineage) && n > 0:
		return &m.def.responses
	}
	return nil
}

// match says what the machine would do about an event. The response is nil if
// nothing matches or a step is waiting for it.
func (m *machine) match(event int32) (*responseDef, Policy) {
	if m.visit.awaits(event) {
		return nil, PolicyConsume
	}

	for n := 0; m.responsesAt(n) != nil; n++ {
		for _, i := range m.responsesAt(n).onEvent {
			r := &m.c.def.responses[i]
			if r.event != event || !m.holds(r) {
				continue
			}
			switch {
			case m.lacks(r) != "":
				return r, PolicyRejected
			case r.enqueue:
				return r, PolicyEnqueue
			}
			return r, policies[r.action]
		}
	}
	return nil, PolicyNone
}

// policies is what becomes of an event whose response acts at once.
var policies = [...]Policy{
	actChange:  PolicyTransition,
	actPop:     PolicyTransition,
	actSteps:   PolicySteps,
	actConsume: PolicyConsume,
	actIgnore:  PolicyIgnore,
}

// lacks returns the key of the capacity that stands in a response's way, if any.
func (m *machine) lacks(r *responseDef) string {
	v := &m.visit
	switch {
	case r.enqueue && len(v.queue) == cap(v.queue):
		return limitQueue
	case r.keep && v.sideFlowsBut(r.index) >= m.c.def.capacities.SideFlows:
		return limitSideFlows
	case r.action == actChange && !r.enqueue && m.overflows(&r.change):
		return limitStack
	}
	return ""
}

// offer acts on an event, running the flows that it starts or frees until they block.
func (m *machine) offer(event int32) (*responseDef, Policy) {
	v := &m.visit
	r, policy := m.match(event)
	switch {
	case policy == PolicyNone:
	case r == nil:
		v.deliver(event)
	case m.staging != nil:
		if o, changes := m.staging.director.Route(r.index); changes {
			m.staging.order(o)
		}
	case policy == PolicyRejected:
		m.limit(m.lacks(r))
	case policy == PolicyEnqueue:
		v.queue = append(v.queue, r.index)
		v.completed = false
		v.runQueued()
	case policy == PolicySteps:
		v.respond(r)
	case policy == PolicyTransition:
		m.transition(r)
	}
	return r, policy
}

// transition carries out a response that changes state or pops.
func (m *machine) transition(r *responseDef) {
	if r.action == actPop {
		m.pop(r.fadeOut)
	} else {
		_ = m.change(&r.change) // A queued change may have lost its rule or its room, and is dropped.
	}
}

// holds reports whether a response's tests pass, and its rule, if any, applies.
func (m *machine) holds(r *responseDef) bool {
	for i := range r.when {
		if t := &r.when[i]; m.c.test(t) == t.not {
			return false
		}
	}
	return r.action != actChange || m.destination(&r.change) != none
}

// test reports whether a test's condition is true, before any negation.
func (c *Controller) test(t *testDef) bool {
	switch {
	case t.parameter != none:
		sign := cmp.Compare(c.values[t.parameter], t.value)
		return t.accepts[1+sign]
	case t.state != none:
		return c.machines[t.machine].in(t.state)
	}
	return c.machines[t.machine].visit.windowOpen(t.window)
}

// automatic returns the first response without an event that is ready to fire.
func (m *machine) automatic() *responseDef {
	for n := 0; m.responsesAt(n) != nil; n++ {
		for _, i := range m.responsesAt(n).automatic {
			r := &m.c.def.responses[i]
			if !m.holds(r) || m.in(m.destination(&r.change)) {
				continue
			}
			if m.visit.refused && m.overflows(&r.change) {
				continue
			}
			return r
		}
	}
	return nil
}

// takeAutomatic fires a response. One that finds the stack full is notified once
// in a visit, since it would otherwise fail again at every settling.
func (m *machine) takeAutomatic(r *responseDef) {
	if err := m.change(&r.change); err != nil {
		m.visit.refused = true
	}
}
