package graph

import (
	"time"

	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/layers"
)

// director is a graph as its controller sees it.
type director struct{ *Graph }

func (g director) Plans() int { return len(g.def.system.plans) }

func (g director) Stages(plan int32) []handover.Stage { return g.def.system.plans[plan].stages }

// Route runs a route's action, and returns the change of state that it asks for, if any.
func (g director) Route(response int32) (handover.Order, bool) {
	r := &g.def.system.routes[g.def.responses[response]]
	if r.Action != "" {
		g.offerAction(r.Action)
	}
	return handover.Order{Delay: r.Delay, State: r.to, Plan: r.plan}, r.to != none
}

// offerAction offers an action to the host, and then to the current state's code.
func (g *Graph) offerAction(action string) {
	if g.def.action != nil {
		if taken := g.def.action(g, action); taken {
			g.emit(EventAction, action, "host", 0)
			return
		}
	}
	if source := &g.runs[handover.Source]; source.coded() {
		if taken := source.state.code.action(g.tick(handover.Source), source.data, action); taken {
			g.emit(EventAction, action, "state", 0)
			return
		}
	}
	g.emit(EventUnhandledAction, action, "", 0)
}

// Allow refuses a transition that needs frames which its states do not offer.
func (g director) Allow(o handover.Order, replacing bool) bool {
	from := g.current().offers
	if replacing {
		from.running = true // A transition that cuts another short does not sample its source.
	}
	to := &g.def.states[o.State]
	plan := &g.def.system.plans[o.Plan]

	if _, lack := plan.lack(from, to.offers); lack != "" {
		g.emit(EventTransitionRefused, to.Name, plan.name, 0)
		return false
	}
	return true
}

// Hear keeps the runs, the held frame and the events in step with the controller.
func (g director) Hear(cue handover.Cue) {
	status := g.driver.Status()
	now := g.controller.Now()
	source := &g.runs[handover.Source]
	target := &g.runs[handover.Target]
	announce := func(t layers.EventType, d time.Duration) {
		g.emit(t, g.def.states[status.State].Name, g.def.system.plans[status.Plan].name, d)
	}

	switch cue {
	case handover.Changing:
		if g.shownAt != now {
			g.capture()
		}
	case handover.Delaying:
		announce(EventDelay, status.End-now)
	case handover.Beginning:
		target.begin(&g.def.states[status.State])
		if source.state != nil { // Entering the initial state is no transition.
			announce(EventTransition, g.def.system.plans[status.Plan].duration)
		}
	case handover.StageBeginning:
		g.mixer.hold(&g.held, &g.shown)
	case handover.StageEnding:
		g.capture()
		g.pinned = true
	case handover.Cancelling:
		announce(EventTransitionCancel, 0)
		if target.coded() {
			target.state.code.cancel(g.tick(handover.Target), target.data)
		}
		g.release()
	case handover.Entering:
		if source.coded() {
			source.state.code.exit(g.tick(handover.Source), source.data)
		}
		if target.coded() {
			target.state.code.enter(g.tick(handover.Target), target.data)
		}
		*source, *target = *target, *source // The old source's buffers will serve the next target.
		g.release()
	}
}

// release forgets what only a transition needs.
func (g *Graph) release() {
	g.runs[handover.Target].begin(nil)
	g.held.clear()
}
