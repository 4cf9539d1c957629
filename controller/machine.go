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
	stack    []frame
	changes  int32    // In this tick.
	staging  *staging // Nil unless a state graph directs it.

	motion exact.Place `state:"-"` // Over the last advance.
}

// frame is a state to return to.
type frame struct {
	transition time.Duration
	state      int64
}

// entry is how the plays that open a visit start.
type entry struct {
	fade
	source uint32 // The heaviest outgoing playback.
}

func (m *machine) stateName() string { return m.visit.stateName() }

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

// pushes returns the state that a change would put on the stack, or none.
func (m *machine) pushes(r *change) int32 {
	switch target := m.destination(r); {
	case m.in(target) && !r.force, m.def.states[target].leaf == m.visit.state:
		return none
	case r.pushCurrent:
		return m.visit.state
	}
	return r.returnTo
}

func (m *machine) overflows(r *change) bool {
	return len(m.stack) == cap(m.stack) && m.pushes(r) != none
}

func (m *machine) change(r *change) error {
	target := m.destination(r)
	f := r.fade
	switch {
	case target == none:
		return ErrUnavailable
	case m.in(target) && !r.force:
		return nil
	case m.overflows(r):
		m.limit("stack")
		return ErrFull
	}
	if pushed := m.pushes(r); pushed != none {
		m.stack = append(m.stack, frame{transition: r.returnTransition, state: int64(pushed)})
	} else if !r.keepStack && m.def.states[target].leaf != m.visit.state {
		m.stack = m.stack[:0]
	}
	if r.rule != none {
		f = f.or(m.def.namedRule(r.rule, m.visit.state).fade)
	}
	m.enter(target, f, r.fadeOut)
	return nil
}

func (m *machine) pop(fadeOut time.Duration) {
	if n := len(m.stack) - 1; n >= 0 {
		top := m.stack[n]
		m.stack = m.stack[:n]
		m.enter(int32(top.state), fade{duration: top.transition, curve: none}, fadeOut)
	}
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

// enter changes state, exiting the target first if it is active.
func (m *machine) enter(target int32, f fade, fadeOut time.Duration) {
	v := &m.visit
	def := m.def
	leaf := def.states[target].leaf
	previous := m.stateName()
	from := def.lineage(v.state)
	to := def.lineage(leaf)
	kept := 0
	for kept < len(from) && from[kept] == to[kept] && to[kept] != target {
		kept++
	}
	f = f.or(def.ruled(from, to[kept:])).or(fade{})
	if fadeOut == none {
		fadeOut = f.duration
	}
	m.changes++
	m.exit(from[kept:])
	source := m.retire(fadeOut, anim.Ease(f.curve))
	begun := m.incoming() != nil
	if begun {
		m.staging.adopt()
	} else {
		v.begin(leaf, kept, f.duration)
	}
	m.notify(Notification{Kind: KindStateChange, Name: m.stateName(), Previous: previous})
	for _, s := range to[kept:] {
		state := &def.states[s]
		v.beginHook(state)
		m.notify(Notification{Kind: KindEnter, State: state.name, Name: state.name})
		m.act(state.onEnter)
	}
	if !begun {
		v.start(def.states[leaf].timeline, mainFlow, &entry{fade: f, source: source})
	}
}

func (m *machine) exit(states []int32) {
	for i := len(states) - 1; i >= 0; i-- {
		state := &m.def.states[states[i]]
		m.notify(Notification{Kind: KindExit, State: state.name, Name: state.name})
		m.act(state.onExit)
	}
}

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
// weight. It returns the heaviest, the newest on ties.
func (m *machine) retire(over time.Duration, curve anim.Ease) (heaviest uint32) {
	v := &m.visit
	now := m.c.now
	most := -1.0
	v.branches = v.branches[:0]
	v.queue = v.queue[:0]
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

func (m *machine) effect(pc int32) { m.effectIn(m.stateName(), pc) }

func (m *machine) effectIn(state string, pc int32) {
	switch o := &m.c.def.ops[pc]; o.kind {
	case opEmit:
		m.notifyWith(Notification{Kind: KindEmit, State: state, Name: o.name}, origin{clip: none, index: pc})
	case opSend:
		m.postpone(&call{
			order:   order{kind: callDispatch},
			message: message{envelope: envelope{event: o.index, op: pc}, name: o.name},
		})
	case opSet:
		m.c.setParameter(o.index, o.value)
	}
}

// plays returns every playback, oldest first.
func (m *machine) plays() [2][]play { return [2][]play{m.outgoing, m.visit.plays} }

// due returns the next time at which anything happens. The ends of fades count,
// so that playbacks go, and root motion is weighed, alike at any tick rate.
func (m *machine) due() time.Duration {
	if m.staging != nil {
		return m.staging.due()
	}
	return min(m.visit.due(), fadesDue(m.outgoing, m.c.now), fadesDue(m.visit.plays, m.c.now))
}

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
	m.outgoing, v.plays = slices.DeleteFunc(m.outgoing, gone), slices.DeleteFunc(v.plays, gone)
	c.stale = c.stale || len(m.outgoing)+len(v.plays) < before // One may have had followers.
}
