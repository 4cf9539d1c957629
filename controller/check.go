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
// play keeps from going on or returning, and the steps that send an event that
// nothing handles. It takes a machine to begin in its initial state, or with
// none, in its first, and any test to be able to hold.
func (d *Definition) Check() []Finding {
	var findings []Finding
	for i := range d.machines {
		m := &d.machines[i]
		for s, reached := range d.reachable(m) {
			if !reached {
				findings = append(findings, Finding{
					Path: m.states[s].path,
					Message: fmt.Sprintf(
						"state %q cannot be reached from %q", m.states[s].name, m.states[max(m.initial, 0)].name),
				})
			}
		}
		findings = append(findings, d.stuck(m)...)
	}
	handled := d.handled()
	for i := range d.ops {
		if o := &d.ops[i]; o.kind == opSend && !handled[o.index] {
			findings = append(findings, Finding{Path: o.path, Message: fmt.Sprintf("nothing handles event %q", o.name)})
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

// reachable reports, for each state, whether it can become active.
func (d *Definition) reachable(m *machineDef) []bool {
	from := make([][]edge, 1+len(m.states)) // Those from anywhere come first.
	for _, e := range d.edges(m) {
		from[1+e.from] = append(from[1+e.from], e)
	}
	reached := make([]bool, len(m.states))
	for todo := append([]edge{{to: max(m.initial, 0)}}, from[0]...); len(todo) > 0; todo = todo[1:] {
		for _, s := range m.lineage(m.states[todo[0].to].leaf) {
			if !reached[s] {
				reached[s] = true
				todo = append(todo, from[1+s]...)
			}
		}
	}
	return reached
}

// stuck returns the states that are meant to complete and cannot. One that is
// entered to be returned from may instead be left by a response of its own.
func (d *Definition) stuck(m *machineDef) (findings []Finding) {
	pushed := make([]bool, len(m.states))
	for _, r := range d.responses[m.firstResponse:m.endResponse] {
		if r.action == actChange && (r.change.pushCurrent || r.change.returnTo != none) {
			for _, to := range m.targets(&r.change, none) {
				pushed[m.states[to].leaf] = true
			}
		}
	}
	for i := range m.states {
		s := &m.states[i]
		id := d.endless(s.timeline)
		if id == none {
			continue
		}
		// Steps may stop the play.
		steps := d.responds(m.responses, actSteps)
		leaves := d.responds(m.responses, actPop)
		for _, k := range s.lineage {
			steps = steps || d.responds(m.states[k].responses, actSteps)
			leaves = leaves || d.responds(m.states[k].responses, actChange, actPop)
		}
		if !steps && (s.next != none || pushed[i] && !leaves) {
			findings = append(findings, Finding{
				Path: s.path,
				Message: fmt.Sprintf(
					"state %q never completes, since %q repeats for ever; give the play a repeat", s.name, d.ids.names[id]),
			})
		}
	}
	return findings
}

func (d *Definition) responds(set responseSet, actions ...action) bool {
	return slices.ContainsFunc(slices.Concat(set.onEvent, set.automatic), func(i int32) bool { return slices.Contains(actions, d.responses[i].action) })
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
	return append(ids, none)[0]
}
