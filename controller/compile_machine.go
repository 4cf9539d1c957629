package controller

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/problem"
)

// declareMachines names every machine and state, so that any may refer to any other.
func (c *compiler) declareMachines() []Machine {
	s := c.spec
	var all []Machine
	hasInline := s.Initial != "" || len(s.States)+len(s.Responses)+len(s.Rules) > 0
	if hasInline || len(s.Machines) == 0 {
		all = []Machine{{Initial: s.Initial, States: s.States, Responses: s.Responses, Rules: s.Rules}}
	}
	inline := len(all)
	all = append(all, s.Machines...)

	maxChanges := c.count("maxTransitions", s.MaxTransitions)
	c.machines = make([]machineDef, len(all))
	for i := range all {
		if i >= inline {
			c.machines[i].path = problem.Index("machines", i-inline)
		}
		c.declareMachine(int32(i), &all[i], maxChanges)
	}
	return all
}

// declareMachine also removes from the given machine any state whose name is taken.
func (c *compiler) declareMachine(index int32, given *Machine, defaultMaxChanges int32) {
	m := &c.machines[index]
	m.name = cmp.Or(given.Name, "controller")
	if fresh := c.declare(&c.ports, "machine", m.name, m.at("name")); !fresh {
		c.ports.names = append(c.ports.names, m.name) // Later machines keep their numbers.
	}
	if strings.Contains(m.name, "/") {
		c.problems.Addf(m.at("name"), "a machine's name cannot hold a slash")
	}

	m.rank = arbiter.RankController + anim.Rank(index)
	if given.Rank != nil {
		m.rank = *given.Rank
	}
	m.mask = none
	if given.Mask != "" {
		m.mask = c.mask(given.Mask, m.at("mask"))
	}
	maxChanges := c.count(m.at("maxTransitions"), given.MaxTransitions)
	m.maxChanges = cmp.Or(maxChanges, defaultMaxChanges, math.MaxInt32)

	given.States = c.declareStates(index, given.States)
	parents := c.findParents(m, given.States)
	c.traceLineages(m, parents)
	c.findLeaves(m, given.States, parents)
}

// at returns the path of one of the machine's keys.
func (m *machineDef) at(key string) string { return problem.Join(m.path, key) }

// declareStates returns the states without any whose name is taken.
func (c *compiler) declareStates(machine int32, states []State) (distinct []State) {
	m := &c.machines[machine]
	if len(states) == 0 {
		c.problems.Addf(m.at("states"), "a machine needs at least one state")
	}

	for _, s := range states {
		path := problem.Join(m.at("states"), s.Name)
		if fresh := c.declare(&m.stateNames, "state", s.Name, path); !fresh {
			continue
		}
		i := int32(len(distinct))
		c.stateNames.list(m.name, s.Name, address{machine: machine, index: i})
		distinct = append(distinct, s)
		m.states = append(m.states, stateDef{name: s.Name, path: path, leaf: i, next: none})
	}
	return distinct
}

// findParents returns each state's parent, or none. It cuts any cycle.
func (c *compiler) findParents(m *machineDef, states []State) []int32 {
	parents := make([]int32, len(states))
	for i, s := range states {
		parents[i] = none
		if s.Parent != "" {
			parents[i] = c.lookup(&m.stateNames, "state", s.Parent, m.states[i].path+".parent")
		}
	}

	for i := range int32(len(states)) {
		// The walk is bounded, since it may lead into a cycle that this state is not on.
		p := parents[i]
		for depth := 0; p != none && p != i && depth < len(states); depth++ {
			p = parents[p]
		}
		if p == i {
			c.problems.Addf(m.states[i].path+".parent", "state %q is its own ancestor", states[i].Name)
			parents[i] = none
		}
	}
	return parents
}

// traceLineages lists each state's ancestors.
func (c *compiler) traceLineages(m *machineDef, parents []int32) {
	for i := range slices.Backward(parents) {
		s := &m.states[i]
		for p := int32(i); p != none && len(s.lineage) <= maxDepth; p = parents[p] {
			s.lineage = append([]int32{p}, s.lineage...)
		}
		if len(s.lineage) > maxDepth {
			c.problems.Addf(s.path+".parent", "states are nested more than %d deep", maxDepth)
		}
	}
}

// findLeaves works out where targeting each state leads. It points each parent at
// its initial child, or else its first, and then follows those links to their ends.
func (c *compiler) findLeaves(m *machineDef, states []State, parents []int32) {
	for i, parent := range slices.Backward(parents) { // Backwards, so that a first child is kept.
		if parent != none {
			m.states[parent].leaf = int32(i)
		}
	}

	for i, s := range states {
		if s.Initial == "" {
			continue
		}
		path := m.states[i].path + ".initial"
		child := c.lookup(&m.stateNames, "state", s.Initial, path)
		if child == none {
			continue
		}
		if parents[child] != int32(i) {
			c.problems.Addf(path, "state %q is not a child of %q", s.Initial, s.Name)
			continue
		}
		m.states[i].leaf = child
	}

	for i := range m.states {
		s := &m.states[i]
		for m.states[s.leaf].leaf != s.leaf {
			s.leaf = m.states[s.leaf].leaf
		}
	}
}

// compileMachine compiles what a declared machine and its states do.
func (c *compiler) compileMachine(m *machineDef, given *Machine) {
	m.initial = none
	if given.Initial != "" {
		m.initial = c.lookup(&m.stateNames, "state", given.Initial, m.at("initial"))
	}
	c.compileRules(m, given)
	c.compileClaims(m, given.States)

	m.firstResponse = int32(len(c.responses))
	for i := range given.States {
		c.compileState(m, int32(i), &given.States[i])
	}
	m.responses = c.compileResponses(given.Responses, m.at("responses"))
	m.endResponse = int32(len(c.responses))

	m.placeHooks()
}

func (c *compiler) compileState(m *machineDef, index int32, given *State) {
	s := &m.states[index]
	hasChildren := s.leaf != index
	if hasChildren && len(given.Timeline) > 0 {
		c.problems.Addf(s.path+".timeline", "a state with children cannot have a timeline")
	}
	if given.Next != "" {
		s.next = c.lookup(&m.stateNames, "state", given.Next, s.path+".next")
		if hasChildren {
			c.problems.Addf(s.path+".next", "a state with children never completes, so it cannot have a next state")
		}
	}

	s.timeline = c.compileFlow(given.Timeline, s.path+".timeline.steps")
	s.onEnter = c.compileActions(given.OnEnter, s.path+".onEnter")
	s.onExit = c.compileActions(given.OnExit, s.path+".onExit")
	s.onBlended = c.compileActions(given.OnBlended, s.path+".onBlended")
	s.responses = c.compileResponses(given.Responses, s.path+".responses")

	s.hook = given.Hook
	c.hooked = c.hooked || s.hook.run != nil
	c.problems.Add(s.path+".hook", s.hook.err)
}

// placeHooks puts each state's hook data after its ancestors'. States that are
// never active together use the same words.
func (m *machineDef) placeHooks() {
	for i := range m.states {
		s := &m.states[i]
		for _, ancestor := range s.lineage[:len(s.lineage)-1] {
			s.hookAt += m.states[ancestor].hook.words
		}
		m.hookWords = max(m.hookWords, s.hookAt+s.hook.words)
	}
}
