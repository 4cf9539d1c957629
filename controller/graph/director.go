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

func (g director) Route(response int32) (handover.Order, bool) {
	r := &g.def.system.routes[g.def.responses[response]]
	switch source := &g.runs[handover.Source]; {
	case r.Action == "":
	case g.def.action != nil && g.def.action(g.Graph, r.Action):
		g.emit(EventAction, r.Action, "host", 0)
	case source.coded() && source.state.code.action(g.tick(handover.Source), source.data, r.Action):
		g.emit(EventAction, r.Action, "state", 0)
	default:
		g.emit(EventUnhandledAction, r.Action, "", 0)
	}
	return handover.Order{Delay: r.Delay, State: r.to, Plan: r.plan}, r.to != none
}

func (g director) Allow(o handover.Order, replacing bool) bool {
	from := g.current().offers
	to := &g.def.states[o.State]
	plan := &g.def.system.plans[o.Plan]
	from.running = from.running || replacing // It will not be sampled.
	_, lack := plan.lack(from, to.offers)
	if lack != "" {
		g.emit(EventTransitionRefused, to.Name, plan.name, 0)
	}
	return lack == ""
}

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
		if source.state != nil {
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
		*source, *target = *target, *source
		g.release()
	}
}

// release forgets what only a transition needs.
func (g *Graph) release() {
	g.runs[handover.Target].begin(nil)
	g.held.clear()
}

// begin gives the run to a state, or with nil, to none.
func (r *run) begin(s *stateDef) {
	clear(r.data)
	r.frame.clear()
	r.state = s
	r.updated = 0
	if !r.coded() {
		return
	}
	r.frame.set(&s.first)
	if !s.entry {
		r.updated = none
	}
}

func (r *run) coded() bool { return r.state != nil && r.state.code != nil }

func (g *Graph) tick(side handover.Side) Tick {
	r := &g.runs[side]
	elapsed, _ := g.driver.Clock(side)
	return Tick{
		Elapsed:  elapsed,
		Delta:    elapsed - max(r.updated, 0),
		Velocity: r.state.speed.shape(g.command),
		graph:    g,
		state:    r.state.state,
	}
}

// update has a side's code make its frame.
func (g *Graph) update(side handover.Side) {
	r := &g.runs[side]
	t := g.tick(side)
	r.updated = t.Elapsed
	if r.state.code.update == nil {
		return
	}
	r.state.code.update(t, r.data, g.canvas.begin(r.state.gains))
	if !g.canvas.finish(&r.frame) {
		g.emit(EventBadFrame, r.state.Name, "", 0)
	}
}

// capture makes shown the frame of the present instant. Code runs only at a
// tick's end, so inside one its states give the frames of the tick before.
func (g *Graph) capture() {
	now := g.controller.Now()
	for side := range handover.Side(len(g.runs)) {
		if r := &g.runs[side]; r.coded() {
			elapsed, begun := g.driver.Clock(side)
			if begun && (r.updated == none || elapsed > r.updated && g.step.Last && now == g.step.Now) {
				g.update(side)
			}
		}
	}
	g.shownAt = now
	g.pinned = false
	g.compose()
}

// compose works out shown from the rest of the state.
func (g *Graph) compose() {
	status := g.driver.Status()
	if g.driver.State() == none {
		g.shown.set(&g.current().first)
		return
	} else if !status.Staged() {
		g.shown.set(g.running(handover.Source))
		return
	}
	s := &g.def.system.plans[status.Plan].steps[status.Stage]
	p := float64(s.duration-(status.End-g.controller.Now())) / float64(s.duration)
	switch s.kind {
	case hold:
		g.shown.set(&g.held)
	case gainRamp:
		entry := g.entry()
		g.shown.set(entry)
		last := g.held.gains
		to := entry.gains
		lerp(g.shown.gains.Kp, s.kpFrom.choose(last.Kp, to.Kp), to.Kp, p)
		lerp(g.shown.gains.Kd, s.kdFrom.choose(last.Kd, to.Kd), to.Kd, p)
	default:
		a := &g.held
		if s.samples[handover.Source] && !status.Replacing {
			a = g.running(handover.Source)
		}
		if s.samples[handover.Target] {
			g.mixer.blend(&g.shown, a, g.running(handover.Target), s.curve.At(p))
		} else {
			g.mixer.blend(&g.shown, a, g.entry(), s.curve.At(p))
		}
	}
}

// choose returns the gains that a ramp starts from; nil for zeros.
func (s gainStart) choose(current, target []float32) []float32 {
	return [...][]float32{fromCurrent: current, fromZero: nil, fromTarget: target}[s]
}

// entry returns the target's entry frame. Until its clock starts, a play that
// syncs to the source keeps in step with it, and so enters where it was shown.
func (g *Graph) entry() *frame {
	s := g.runs[handover.Target].state
	synced := &g.playing[handover.Target]
	if _, begun := g.driver.Clock(handover.Target); begun || !s.opening.Synced {
		return &s.first
	}
	synced.clips = g.driver.Preview(synced.clips[:0], s.opening)
	synced.gains = s.gains
	return synced
}

// running returns a side's frame at the time that its clock has reached.
func (g *Graph) running(side handover.Side) *frame {
	r := &g.runs[side]
	playing := &g.playing[side]
	if r.coded() {
		return &r.frame
	} else if _, begun := g.driver.Clock(side); !begun {
		return g.entry()
	}
	playing.clips = g.driver.Requests(playing.clips[:0], side)
	playing.gains = r.state.gains
	return playing
}
