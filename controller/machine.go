package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// machine is the state of one state machine.
type machine struct {
	c   *Controller
	def *machineDef

	visit    visit
	outgoing []play // Of earlier visits, oldest first. None is live.
	stack    []returnPoint
	changes  int32    // In this tick.
	staging  *staging // Nil unless a state graph directs it.

	motion exact.Place `state:"-"` // Over the last advance.
}

// returnPoint is a state to return to.
type returnPoint struct {
	transition time.Duration
	state      int64
}

// entry is how the plays that open a visit start.
type entry struct {
	fade
	source uint32 // The heaviest outgoing playback.
	cut    bool   // Whether the outgoing ones have been cut, so that these start at full weight.
}

func (m *machine) stateName() string { return m.visit.stateName() }

// in reports whether a state is the current leaf or one of its ancestors.
func (m *machine) in(state int32) bool { return m.def.active(state, m.visit.state) }

// destination returns the state that a change targets, or none if its rule does not apply.
func (m *machine) destination(r *change) int32 {
	if r.rule == none {
		return r.state
	}
	if rule := m.def.namedRule(r.rule, m.visit.state); rule != nil {
		return rule.to.state
	}
	return none
}

// pushes returns the state that a change would put on the stack, or none. One
// that stays in the current leaf, or enters it again, pushes nothing.
func (m *machine) pushes(r *change) int32 {
	target := m.destination(r)
	switch {
	case m.in(target) && !r.force:
		return none
	case m.def.states[target].leaf == m.visit.state:
		return none
	case r.pushCurrent:
		return m.visit.state
	}
	return r.returnTo
}

// overflows reports whether a change would push onto a full stack.
func (m *machine) overflows(r *change) bool {
	return len(m.stack) == cap(m.stack) && m.pushes(r) != none
}

// start enters the initial state, if the machine names one and has no state.
func (m *machine) start() {
	if m.visit.state == none && m.def.initial != none {
		m.enter(m.def.initial, unsetFade, none)
	}
}

// change makes a change of state, unless its target is active and it is not forced.
func (m *machine) change(r *change) error {
	target := m.destination(r)
	switch {
	case target == none:
		return ErrUnavailable
	case m.in(target) && !r.force:
		return nil
	case m.overflows(r):
		m.limit(limitStack)
		return ErrFull
	}

	// Leaving without a way back forgets the earlier ways back too, so that dying
	// in the middle of an attack never returns to running.
	if pushed := m.pushes(r); pushed != none {
		m.stack = append(m.stack, returnPoint{transition: r.returnTransition, state: int64(pushed)})
	} else if !r.keepStack && m.def.states[target].leaf != m.visit.state {
		m.stack = m.stack[:0]
	}

	f := r.fade
	if r.rule != none {
		rule := m.def.namedRule(r.rule, m.visit.state)
		f = f.or(rule.fade)
	}
	m.enter(target, f, r.fadeOut)
	return nil
}

// pop enters the state on top of the stack, if there is one.
func (m *machine) pop(fadeOut time.Duration) {
	if len(m.stack) == 0 {
		return
	}

	last := len(m.stack) - 1
	top := m.stack[last]
	m.stack = m.stack[:last]
	m.enter(int32(top.state), fade{duration: top.transition, curve: none}, fadeOut)
}

// leave makes the change that is queued, or the one that follows completing.
func (m *machine) leave() {
	v := &m.visit
	if r := v.queued(); r != nil {
		v.queue = slices.Delete(v.queue, 0, 1)
		m.transition(r)
		return
	}

	v.moveOn = false
	if next := m.def.states[v.state].next; next != none {
		m.enter(next, unsetFade, none)
	} else {
		m.pop(none)
	}
}

// enter changes state, exiting the target first if it is active. The rules fill
// in what f leaves unset. The old playbacks fade over fadeOut, or if that is
// none, over the same time as the new ones.
func (m *machine) enter(target int32, f fade, fadeOut time.Duration) {
	v := &m.visit
	def := m.def
	leaf := def.states[target].leaf
	previous := m.stateName()

	// The ancestors that both leaves share stay active, down to the target.
	from := def.lineage(v.state)
	to := def.lineage(leaf)
	kept := 0
	for kept < len(from) && from[kept] == to[kept] && to[kept] != target {
		kept++
	}
	exited := from[kept:]
	entered := to[kept:]

	f = f.or(def.ruled(from, entered))
	if f.manner == byInertia && f.duration == none {
		f.duration = usualInertia
	}
	if f.manner == mannerUnset && m.tumbles(f.duration) {
		f.manner = byInertia
	}
	f = f.or(fade{}) // What nothing sets is instant and linear.
	if fadeOut == none {
		fadeOut = f.duration
	}
	cut := f.manner == byInertia && m.c.cutOver(f.duration)
	if cut {
		fadeOut = 0
	}

	m.changes++
	m.exit(exited)
	source := m.retire(fadeOut, anim.Ease(f.curve))

	begun := m.incoming() != nil // A handover has the timeline running already.
	if begun {
		m.staging.adopt()
	} else {
		v.begin(leaf, kept, f.duration)
	}

	m.notify(Notification{Kind: KindStateChange, Name: m.stateName(), Previous: previous})
	for _, s := range entered {
		state := &def.states[s]
		v.beginHook(state)
		m.notify(Notification{Kind: KindEnter, State: state.name, Name: state.name})
		m.act(state.onEnter)
	}

	if !begun {
		v.start(def.states[leaf].timeline, mainFlow, &entry{fade: f, source: source, cut: cut})
	}
}

// exit leaves some nested states, the innermost first.
func (m *machine) exit(states []int32) {
	for i := len(states) - 1; i >= 0; i-- {
		state := &m.def.states[states[i]]
		m.notify(Notification{Kind: KindExit, State: state.name, Name: state.name})
		m.act(state.onExit)
	}
}

// stop exits every state, and leaves the machine with none.
func (m *machine) stop(fadeOut time.Duration) {
	previous := m.stateName()
	m.exit(m.def.lineage(m.visit.state))
	m.retire(fadeOut, anim.EaseLinear)

	m.visit.begin(none, 0, 0)
	m.stack = m.stack[:0]
	if previous != "" {
		m.notify(Notification{Kind: KindStateChange, Previous: previous})
	}
}

// retire ends the visit's flows and fades every playback out from its present
// weight, so that interrupting a crossfade makes no weight jump. It returns the
// serial number of the heaviest that is not additive, the newest on ties.
func (m *machine) retire(over time.Duration, curve anim.Ease) (heaviest uint32) {
	v := &m.visit
	v.branches = v.branches[:0]
	v.queue = v.queue[:0]

	now := m.c.now
	most := -1.0
	for _, plays := range m.plays() {
		for i := range plays {
			p := &plays[i]
			weight := p.Weight.At(now)
			if weight >= most && !m.c.def.plays[p.def].additive {
				heaviest = p.serial
				most = weight
			}
			if weight == 0 {
				v.stop(p, 0, curve)
			} else {
				v.stop(p, over, curve)
			}
		}
	}

	m.outgoing = append(m.outgoing, v.plays...)
	v.plays = v.plays[:0]
	return heaviest
}

// act runs steps that never block.
func (m *machine) act(pc int32) {
	for ; m.c.def.ops[pc].kind != opEnd; pc++ {
		m.effect(pc)
	}
}

// effect does an emit, send or set step of the current state.
func (m *machine) effect(pc int32) { m.effectIn(m.stateName(), pc) }

// effectIn is effect for a step that is to be notified as a named state's.
func (m *machine) effectIn(state string, pc int32) {
	switch o := &m.c.def.ops[pc]; o.kind {
	case opEmit:
		m.notifyWith(Notification{Kind: KindEmit, State: state, Name: o.name}, opOrigin(pc))
	case opSend:
		m.postpone(&call{
			order:   order{kind: callDispatch},
			message: message{envelope: envelope{event: o.index, op: pc}, name: o.name},
		})
	case opSet:
		m.c.setParameter(o.index, o.value)
	}
}

// playLists is playbacks that are shown together, oldest first. It has two lists,
// so that a machine's outgoing and current ones need not be copied into one.
type playLists [2][]play

// plays returns every playback, oldest first.
func (m *machine) plays() playLists { return playLists{m.outgoing, m.visit.plays} }

// due returns the next time at which anything happens. The ends of fades count,
// so that playbacks go, and root motion is weighed, alike at any tick rate.
func (m *machine) due() time.Duration {
	if m.staging != nil {
		return m.staging.due()
	}
	return min(m.visit.due(), fadesDue(m.outgoing, m.c.now), fadesDue(m.visit.plays, m.c.now))
}

// fadesDue returns when the next fade of some playbacks ends, or never.
func fadesDue(plays []play, now time.Duration) time.Duration {
	due := never
	for i := range plays {
		if end := plays[i].Weight.End(); end > now {
			due = min(due, end)
		}
	}
	return due
}

// sweep drops the playbacks that have faded, and the completed ones that nothing
// took over. Those stay if a limit has put off the change that would fade them.
func (m *machine) sweep() {
	if m.staging != nil {
		m.staging.sweep()
		return
	}

	c := m.c
	v := &m.visit
	waiting := c.halted && (v.completing() || v.leaving())
	gone := func(p play) bool { return p.Gone(c.now) || p.holding && !waiting }

	before := len(m.outgoing) + len(v.plays)
	m.outgoing = slices.DeleteFunc(m.outgoing, gone)
	v.plays = slices.DeleteFunc(v.plays, gone)
	c.stale = c.stale || len(m.outgoing)+len(v.plays) < before // One may have had followers.
}
