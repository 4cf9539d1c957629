package controller

import (
	"fmt"
	"slices"
	"strings"
)

// edge is a way from one state to another.
type edge struct {
	from, to int32 // From none is from any state.
	label    string
	dashed   bool // It is taken on completing.
}

// edges lists a machine's ways between states, in the order of their declaration.
// Where a pop leads is shown by the change that pushed it.
func (d *Definition) edges(m *machineDef) []edge {
	var all []edge
	for i := range m.states {
		s := &m.states[i]
		all = d.responseEdges(all, m, int32(i), s.responses)
		if s.next != none {
			all = append(all, edge{from: int32(i), to: s.next, label: "next", dashed: true})
		}
	}
	all = d.responseEdges(all, m, none, m.responses)

	for name, rules := range m.named {
		label := "rule " + m.ruleNames.names[name]
		for _, i := range rules {
			r := &m.rules[i]
			for _, from := range m.matching(r.from) {
				all = append(all, edge{from: from, to: r.to.state, label: label})
			}
		}
	}

	seen := map[edge]bool{}
	return slices.DeleteFunc(all, func(e edge) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
}

// matching returns the states that a pattern names. For "*" that is none alone,
// which in an edge means any state.
func (m *machineDef) matching(p pattern) (states []int32) {
	if p.state != none || p.prefix == "" {
		return []int32{p.state}
	}
	for i := range m.states {
		if strings.HasPrefix(m.states[i].name, p.prefix) {
			states = append(states, int32(i))
		}
	}
	return states
}

// responseEdges appends the changes that some responses make, and their returns.
func (d *Definition) responseEdges(all []edge, m *machineDef, from int32, set responseSet) []edge {
	for _, i := range slices.Concat(set.onEvent, set.automatic) {
		r := &d.responses[i]
		if r.action != actChange {
			continue
		}

		back := r.change.returnTo
		if r.change.pushCurrent {
			back = from
		}
		for _, to := range m.targets(&r.change, from) {
			all = append(all, edge{from: from, to: to, label: d.label(r)})
			if back != none {
				all = append(all, edge{from: to, to: back, label: "return", dashed: true})
			}
		}
	}
	return all
}

// targets returns where a change can lead from a state or its descendants.
func (m *machineDef) targets(r *change, from int32) (states []int32) {
	if r.rule == none {
		return []int32{r.state}
	}

	for i := range int32(len(m.states)) {
		isLeaf := m.states[i].leaf == i
		inside := from == none || m.active(from, i)
		if !isLeaf || !inside {
			continue
		}
		if rule := m.namedRule(r.rule, i); rule != nil && !slices.Contains(states, rule.to.state) {
			states = append(states, rule.to.state)
		}
	}
	return states
}

// label returns a response's event and tests, as in "jump [speed > 1] (queued)".
func (d *Definition) label(r *responseDef) string {
	var words, tests []string
	if r.event != none {
		words = append(words, d.events.names[r.event])
	}
	for i := range r.when {
		tests = append(tests, d.describe(&r.when[i]))
	}
	if len(tests) > 0 {
		words = append(words, "["+strings.Join(tests, ", ")+"]")
	}
	if r.enqueue {
		words = append(words, "(queued)")
	}
	return strings.Join(words, " ")
}

// describe returns a test in words.
func (d *Definition) describe(t *testDef) string {
	var text string
	switch {
	case t.state != none:
		m := &d.machines[t.machine]
		text = "in " + m.name + "/" + m.states[t.state].name
	case t.parameter != none:
		text = d.parameters[t.parameter].Name
		if symbol := t.accepts.symbol(); symbol != "!=" || t.value != 0 {
			text = fmt.Sprint(text, " ", symbol, " ", t.value)
		}
	default:
		text = "window " + t.window
	}

	if t.not {
		return "not " + text
	}
	return text
}
