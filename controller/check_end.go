package controller

import (
	"fmt"
	"slices"
)

// runsOut returns the states whose last play can end with nothing to take its place, so that
// the pose snaps to whatever lies below.
func (d *Definition) runsOut(m *machineDef) (findings []Finding) {
	stays := d.enteredToStay(m)
	for i := range m.states {
		s := &m.states[i]
		if !stays[i] || s.next != none {
			continue
		}
		last := d.lastShown(m, s)
		if last == nil {
			continue
		}

		// A fade says that the layers below are meant to show, if there are any and they can move.
		showsRest := d.alone && d.isLowest(m)
		if last.completionFadeOut == none || s.locked || showsRest {
			message := fmt.Sprintf("state %q has nothing to show once %q runs out; "+
				"give the play end: hold, or the state a next", s.name, d.ids.names[last.id])
			findings = append(findings, Finding{Path: s.path, Message: message})
		}
	}
	return findings
}

func (d *Definition) isLowest(m *machineDef) bool {
	return !slices.ContainsFunc(d.machines, func(other machineDef) bool { return other.rank < m.rank })
}

// enteredToStay reports, for each leaf, whether it may be entered with no state to return to.
func (d *Definition) enteredToStay(m *machineDef) []bool {
	stays := make([]bool, len(m.states))
	enter := func(state int32) { // A state's next keeps the stack, and so returns only if the state would have.
		for ; state != none && !stays[m.states[state].leaf]; state = m.states[m.states[state].leaf].next {
			stays[m.states[state].leaf] = true
		}
	}

	enter(m.first())
	for _, r := range d.responses[m.firstResponse:m.endResponse] {
		mayReturn := r.change.pushCurrent || r.change.returnTo != none || r.change.keepStack
		if r.action == actChange && !mayReturn {
			for _, to := range m.targets(&r.change, none) {
				enter(to)
			}
		}
	}
	for state, reached := range d.reachable(m) {
		if !reached {
			enter(int32(state)) // The host does that.
		}
	}
	return stays
}

// lastShown returns the last play of a state's timeline, if all that override come to an end,
// and no step after them may lead to another state. Otherwise it returns nil.
func (d *Definition) lastShown(m *machineDef, s *stateDef) (last *playDef) {
	handled := d.handled()
	for _, o := range d.ops[s.timeline:d.ops[s.timeline].end] {
		switch {
		case o.kind == opSend && handled[o.index], o.kind == opSet && d.watches(m, s, o.index):
			last = nil
		case o.kind != opPlay || d.plays[o.index].additive:
		case d.plays[o.index].repeat == 0 || d.plays[o.index].holds:
			return nil
		default:
			last = &d.plays[o.index]
		}
	}
	return last
}

// watches reports whether, in a state, a response without an event tests a parameter.
func (d *Definition) watches(m *machineDef, s *stateDef, parameter int32) bool {
	automatic := slices.Clone(m.responses.automatic)
	for _, k := range s.lineage {
		automatic = append(automatic, m.states[k].responses.automatic...)
	}
	return slices.ContainsFunc(automatic, func(i int32) bool {
		return slices.ContainsFunc(d.responses[i].when, func(t testDef) bool { return t.parameter == parameter })
	})
}
