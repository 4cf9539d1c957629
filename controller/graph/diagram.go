package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/controller/internal/escape"
)

// drawn returns the states by name, and the routes between them by source and event.
func (s *System) drawn() (states []*state, edges []*route) {
	for i := range s.states {
		states = append(states, &s.states[i])
	}
	slices.SortFunc(states, func(a, b *state) int { return cmp.Compare(a.Name, b.Name) })

	for i := range s.routes {
		if s.routes[i].to != none {
			edges = append(edges, &s.routes[i])
		}
	}
	slices.SortFunc(edges, func(a, b *route) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Event, b.Event))
	})
	return states, edges
}

// label returns the text on a route's edge: "event / action [profile]". It leaves
// out the default profile.
func (s *System) label(r *route) string {
	label := r.Event
	if r.Action != "" {
		label += " / " + r.Action
	}
	if r.plan != s.defaultPlan {
		label += " [" + r.Transition + "]"
	}
	return label
}

// DOT returns the states and routes for Graphviz. The same files always give the same text.
func (s *System) DOT() string {
	var out strings.Builder
	out.WriteString("digraph states {\n  rankdir=LR;\n")
	states, edges := s.drawn()
	for _, state := range states {
		shape := ""
		if state == &s.states[s.initial] {
			shape = " [shape=doublecircle]"
		}
		fmt.Fprintf(&out, "  \"%s\"%s;\n", escape.DOT(state.Name), shape)
	}

	for _, r := range edges {
		fmt.Fprintf(&out, "  \"%s\" -> \"%s\" [label=\"%s\"];\n",
			escape.DOT(r.From), escape.DOT(r.To), escape.DOT(s.label(r)))
	}
	return out.String() + "}\n"
}

// Mermaid is [System.DOT] as a Mermaid state diagram.
func (s *System) Mermaid() string {
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	states, edges := s.drawn()
	for _, state := range states {
		fmt.Fprintf(&out, "  state \"%s\" as s%d\n", escape.Mermaid(state.Name), state.ID)
	}

	fmt.Fprintf(&out, "  [*] --> s%d\n", s.states[s.initial].ID)
	for _, r := range edges {
		fmt.Fprintf(&out, "  s%d --> s%d: %s\n", s.states[r.from].ID, s.states[r.to].ID, escape.Mermaid(s.label(r)))
	}
	return out.String()
}
