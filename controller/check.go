package controller

import (
	"fmt"
	"slices"
)

// Finding is something in a definition that is allowed but probably not meant.
type Finding struct {
	_ struct{}

	Path    string // As a file would spell it, such as "states.idle".
	Message string
}

// String returns the path and the message.
func (f Finding) String() string { return f.Path + ": " + f.Message }

// Check returns the states that only the host can enter, those that an endless
// play keeps from going on or returning, those that run out with nothing to show,
// and the steps that send an event that nothing handles. It takes a machine to begin in its initial state, or with
// none, in its first, and any test to be able to hold.
func (d *Definition) Check() []Finding {
	var findings []Finding
	for i := range d.machines {
		m := &d.machines[i]
		first := m.states[m.first()].name
		for s, reached := range d.reachable(m) {
			if !reached {
				state := &m.states[s]
				message := fmt.Sprintf("state %q cannot be reached from %q", state.name, first)
				findings = append(findings, Finding{Path: state.path, Message: message})
			}
		}
		findings = append(findings, d.stuck(m)...)
		findings = append(findings, d.runsOut(m)...)
	}

	handled := d.handled()
	for i := range d.ops {
		if o := &d.ops[i]; o.kind == opSend && !handled[o.index] {
			message := fmt.Sprintf("nothing handles event %q", o.name)
			findings = append(findings, Finding{Path: o.path, Message: message})
		}
	}
	return findings
}

// Events returns the events that some response or waiting step can handle, for
// checking the names that a host will dispatch.
func (d *Definition) Events() (events []string) {
	for i, handled := range d.handled() {
		if handled {
			events = append(events, d.events.names[i])
		}
	}
	return events
}

// handled reports, for each event, whether anything can handle it.
func (d *Definition) handled() []bool {
	handled := make([]bool, len(d.events.names))
	for i := range d.responses {
		if r := &d.responses[i]; r.event != none && r.action != actIgnore {
			handled[r.event] = true
		}
	}
	for i := range d.ops {
		if o := &d.ops[i]; o.kind == opWaitEvent {
			handled[o.index] = true
		}
	}
	return handled
}

// first returns the state that a machine is taken to begin in.
func (m *machineDef) first() int32 {
	if m.initial == none {
		return 0
	}
	return m.initial
}

// reachable reports, for each state, whether it can become active.
func (d *Definition) reachable(m *machineDef) []bool {
	leadsTo := map[int32][]int32{} // By state; none stands for any state.
	for _, e := range d.edges(m) {
		leadsTo[e.from] = append(leadsTo[e.from], e.to)
	}

	reached := make([]bool, len(m.states))
	todo := append([]int32{m.first()}, leadsTo[none]...)
	for len(todo) > 0 {
		leaf := m.states[todo[0]].leaf
		todo = todo[1:]
		for _, s := range m.lineage(leaf) {
			if !reached[s] {
				reached[s] = true
				todo = append(todo, leadsTo[s]...)
			}
		}
	}
	return reached
}

// stuck returns the states that are meant to complete and cannot. One that is
// entered to be returned from may instead be left by a response of its own.
func (d *Definition) stuck(m *machineDef) (findings []Finding) {
	returning := d.returning(m)
	for i := range m.states {
		s := &m.states[i]
		id := d.endless(s.timeline)
		if id == none {
			continue
		}

		mayStop := d.responds(m.responses, actSteps) // Steps may stop the play.
		mayLeave := d.responds(m.responses, actPop)
		for _, k := range s.lineage {
			responses := m.states[k].responses
			mayStop = mayStop || d.responds(responses, actSteps)
			mayLeave = mayLeave || d.responds(responses, actChange, actPop)
		}

		mustComplete := s.next != none || returning[i] && !mayLeave
		if mustComplete && !mayStop {
			message := fmt.Sprintf("state %q never completes, since %q repeats for ever; give the play a repeat",
				s.name, d.ids.names[id])
			findings = append(findings, Finding{Path: s.path, Message: message})
		}
	}
	return findings
}

// returning reports, for each state, whether a response enters it with a state
// to return to.
func (d *Definition) returning(m *machineDef) []bool {
	returning := make([]bool, len(m.states))
	for _, r := range d.responses[m.firstResponse:m.endResponse] {
		pushes := r.change.pushCurrent || r.change.returnTo != none
		if r.action != actChange || !pushes {
			continue
		}
		for _, to := range m.targets(&r.change, none) {
			returning[m.states[to].leaf] = true
		}
	}
	return returning
}

// responds reports whether any response of a set has one of some actions.
func (d *Definition) responds(set responseSet, actions ...action) bool {
	for _, i := range slices.Concat(set.onEvent, set.automatic) {
		if slices.Contains(actions, d.responses[i].action) {
			return true
		}
	}
	return false
}

// endless returns the id of an endless play that its flow neither stops nor
// replaces, or none.
func (d *Definition) endless(first int32) int32 {
	var ids []int32
	for _, o := range d.ops[first:d.ops[first].end] {
		switch o.kind {
		case opStop:
			ids = slices.DeleteFunc(ids, func(id int32) bool { return o.index == none || id == o.index })
		case opPlay:
			p := &d.plays[o.index]
			ids = slices.DeleteFunc(ids, func(id int32) bool { return id == p.id })
			if p.repeat == 0 {
				ids = append(ids, p.id)
			}
		}
	}

	if len(ids) == 0 {
		return none
	}
	return ids[0]
}
