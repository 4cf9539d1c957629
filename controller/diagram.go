package controller

import (
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/controller/internal/escape"
)

// diagram is one machine on its way into text.
type diagram struct {
	*machineDef
	out      *strings.Builder
	index    int // The machine's, which keeps its nodes apart from the others'.
	edges    []edge
	children map[int32][]int32 // By parent; none has the outermost states.
}

func (d *Definition) diagram(out *strings.Builder, machine int) diagram {
	m := &d.machines[machine]
	g := diagram{
		machineDef: m,
		out:        out,
		index:      machine,
		edges:      d.edges(m),
		children:   map[int32][]int32{},
	}

	for i := range m.states {
		parent := int32(none)
		if lineage := m.states[i].lineage; len(lineage) > 1 {
			parent = lineage[len(lineage)-2]
		}
		g.children[parent] = append(g.children[parent], int32(i))
	}
	return g
}

func (g diagram) line(depth int, format string, args ...any) {
	fmt.Fprintf(g.out, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (g diagram) node(state int32) string {
	if state == none {
		return fmt.Sprintf("m%d_any", g.index)
	}
	return fmt.Sprintf("m%d_s%d", g.index, state)
}

// hasAny reports whether the diagram needs a node that stands for any state.
func (g diagram) hasAny() bool {
	return slices.ContainsFunc(g.edges, func(e edge) bool { return e.from == none })
}

// DOT returns the states and the ways between them for Graphviz. The same spec
// always gives the same text.
func (d *Definition) DOT() string {
	var out strings.Builder
	out.WriteString("digraph controller {\n  rankdir=LR;\n")
	for i := range d.machines {
		g := d.diagram(&out, i)
		g.line(1, "subgraph cluster_m%d {", i)
		g.line(2, `label="%s";`, escape.DOT(g.name))
		if g.hasAny() {
			g.line(2, `%s [label="any", shape=plaintext];`, g.node(none))
		}
		g.dotStates(none, 2)
		for _, e := range g.edges {
			style := ""
			if e.dashed {
				style = ", style=dashed"
			}
			g.line(2, `%s -> %s [label="%s"%s];`, g.node(e.from), g.node(e.to), escape.DOT(e.label), style)
		}
		g.line(1, "}")
	}
	return out.String() + "}\n"
}

// dotStates draws a parent as a box around its children, with a node of its own
// for its edges.
func (g diagram) dotStates(parent int32, depth int) {
	for _, s := range g.children[parent] {
		name := escape.DOT(g.states[s].name)
		shape := ""
		if s == g.initial {
			shape = ", peripheries=2"
		}
		if len(g.children[s]) == 0 {
			g.line(depth, `%s [label="%s"%s];`, g.node(s), name, shape)
			continue
		}
		g.line(depth, "subgraph cluster_%s {", g.node(s))
		g.line(depth+1, `label="";`)
		g.line(depth+1, `%s [label="%s", shape=box%s];`, g.node(s), name, shape)
		g.dotStates(s, depth+1)
		g.line(depth+1, "%s -> %s [style=dotted];", g.node(s), g.node(g.firstChild(s)))
		g.line(depth, "}")
	}
}

// firstChild returns the child that entering a parent leads to.
func (g diagram) firstChild(parent int32) int32 {
	depth := len(g.lineage(parent))
	return g.lineage(g.states[parent].leaf)[depth]
}

// Mermaid is [Definition.DOT] as a Mermaid state diagram.
func (d *Definition) Mermaid() string {
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	for i := range d.machines {
		g := d.diagram(&out, i)
		if len(d.machines) == 1 {
			g.mermaidMachine(1)
			continue
		}
		g.line(1, `state "%s" as m%d {`, escape.Mermaid(g.name), i)
		g.mermaidMachine(2)
		g.line(1, "}")
	}
	return out.String()
}

func (g diagram) mermaidMachine(depth int) {
	if g.hasAny() {
		g.line(depth, `state "any" as %s`, g.node(none))
	}
	g.mermaidStates(none, depth)

	if g.initial != none {
		g.line(depth, "[*] --> %s", g.node(g.initial))
	}
	for _, e := range g.edges {
		label := ""
		if e.label != "" {
			label = ": " + escape.Mermaid(e.label)
		}
		g.line(depth, "%s --> %s%s", g.node(e.from), g.node(e.to), label)
	}
}

func (g diagram) mermaidStates(parent int32, depth int) {
	for _, s := range g.children[parent] {
		name := escape.Mermaid(g.states[s].name)
		if len(g.children[s]) == 0 {
			g.line(depth, `state "%s" as %s`, name, g.node(s))
			continue
		}
		g.line(depth, `state "%s" as %s {`, name, g.node(s))
		g.mermaidStates(s, depth+1)
		g.line(depth+1, "[*] --> %s", g.node(g.firstChild(s)))
		g.line(depth, "}")
	}
}
