package controller

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
)

type compiler struct {
	*Definition
	lib      *clips.Library
	spec     *Spec
	problems problem.List

	given      []Machine
	machine    int32 // The one being compiled.
	blendNames table
	clipOf     map[anim.Source]int32
	holders    map[address][]int32 // The plays that have an id.
	later      []func()            // Checks that need every play.
}

// Compile checks a spec and prepares the library's clips and masks for it. The
// error lists every problem, one to a line, each with its path as a file would
// spell it. The definition shares only payloads and hooks with the spec.
func Compile(spec Spec, lib *clips.Library) (*Definition, error) {
	if lib == nil {
		return nil, errors.New("controller: there is no clip library")
	}
	c := compile(&spec, lib)
	if err := c.problems.Err(); err != nil {
		return nil, err
	}
	c.identity, c.words = snapshot.Identity{Fingerprint: c.fingerprint(), Build: c.build()}, c.vocabulary()
	return c.Definition, nil
}

// compile with no library finds only the mistakes that need none.
func compile(spec *Spec, lib *clips.Library) *compiler {
	c := &compiler{
		Definition: &Definition{},
		lib:        lib,
		spec:       spec,
		clipOf:     map[anim.Source]int32{},
		holders:    map[address][]int32{},
	}
	if lib != nil {
		c.root = lib.RootJoint()
	}
	c.ops = []op{{kind: opEnd, index: none}} // Shared by every empty list.
	c.compileCapacities()
	c.compileParameters()
	c.compileBlends()
	c.given = c.declareMachines()
	for i := range c.given {
		c.machine = int32(i)
		c.compileMachine(&c.machines[i], &c.given[i])
	}
	for _, check := range c.later {
		check()
	}
	c.finishClips()
	return c
}

func (c *compiler) compileCapacities() {
	const most = 4096
	size := func(key string, n, fallback int) int {
		if n < 0 || n > most {
			c.problems.Addf("capacities."+key, "%d is outside the range 1 to %d", n, most)
		}
		return cmp.Or(n, fallback)
	}
	given := c.spec.Capacities
	c.capacities = Capacities{
		Playbacks: size("playbacks", given.Playbacks, 32),
		SideFlows: size("sideFlows", given.SideFlows, 16),
		Queue:     size("queue", given.Queue, 16),
		Stack:     size("stack", given.Stack, 8),
		Mailbox:   size("mailbox", given.Mailbox, 64),
		Deferred:  size("deferred", given.Deferred, 64),
	}
}

func (c *compiler) compileParameters() {
	for _, p := range c.spec.Parameters {
		path := problem.Join("parameters", p.Name)
		if c.declare(&c.parameterNames, "parameter", p.Name, path) {
			c.parameters = append(c.parameters, p)
			c.problems.Add(path, p.accepts(p.Default))
		}
	}
}

func (p *Parameter) accepts(value float64) error {
	switch {
	case !exact.Finite(value):
		return fmt.Errorf("parameter %q cannot be %v", p.Name, value)
	case p.Bool && value != 0 && value != 1:
		return fmt.Errorf("parameter %q is a boolean, so it cannot be %v", p.Name, value)
	}
	return nil
}

// declare adds a name, and reports whether it has a new number.
func (c *compiler) declare(t *table, kind, name, path string) bool {
	_, fresh := t.add(name)
	if name == "" {
		c.problems.Addf(path, "a %s needs a name", kind)
	} else if !fresh {
		c.problems.Addf(path, "there are two of %s %q", kind, name)
	}
	return fresh
}

func (c *compiler) lookup(t *table, kind, name, path string) int32 {
	if name == "" {
		c.problems.Addf(path, "a %s is needed", kind)
		return none
	}
	i, err := t.find(kind, name)
	c.problems.Add(path, err)
	return i
}

func (c *compiler) event(name, path string) int32 {
	if name == "" {
		c.problems.Addf(path, "an event is needed")
	}
	i, _ := c.events.add(name)
	return i
}

// span returns an authored time, rounded to the microsecond.
func span(problems *problem.List, path string, d time.Duration) time.Duration {
	if d < 0 || d > exact.MaxDuration {
		problems.Addf(path, "a time must be from 0 to 36 years, not %v", d)
		return 0
	}
	return d.Round(time.Microsecond)
}

// optionalSpan is span for a field in which zero means "not set".
func optionalSpan(problems *problem.List, path string, d time.Duration) time.Duration {
	if d == 0 {
		return none
	}
	return span(problems, path, d)
}

func within(x, lo, hi float64) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%v is outside the range %v to %v", x, lo, hi)
}

func (c *compiler) count(path string, n int) int32 {
	if n < 0 || n > math.MaxInt32 {
		c.problems.Addf(path, "%d is outside the range 0 to %d", n, math.MaxInt32)
	}
	return int32(n)
}

// declareMachines names every machine and state, so that any may refer to any other.
func (c *compiler) declareMachines() []Machine {
	s := c.spec
	var all []Machine
	if len(s.Machines) == 0 || s.Initial != "" || len(s.States)+len(s.Responses)+len(s.Rules) > 0 {
		all = []Machine{{Initial: s.Initial, States: s.States, Responses: s.Responses, Rules: s.Rules}}
	}
	inline := len(all)
	limit := c.count("maxTransitions", s.MaxTransitions)
	all = append(all, s.Machines...)
	c.machines = make([]machineDef, len(all))
	for i := range all {
		m := &c.machines[i]
		given := &all[i]
		m.name = cmp.Or(given.Name, "controller")
		m.rank = arbiter.RankController + anim.Rank(i)
		m.mask = none
		if i >= inline {
			m.path = problem.Index("machines", i-inline)
		}
		if !c.declare(&c.ports, "machine", m.name, m.at("name")) {
			c.ports.names = append(c.ports.names, m.name) // Later machines keep their numbers.
		}
		if strings.Contains(m.name, "/") {
			c.problems.Addf(m.at("name"), "a machine's name cannot hold a slash")
		}
		if given.Rank != nil {
			m.rank = *given.Rank
		}
		if given.Mask != "" {
			m.mask = c.mask(given.Mask, m.at("mask"))
		}
		m.maxChanges = cmp.Or(c.count(m.at("maxTransitions"), given.MaxTransitions), limit, math.MaxInt32)
		given.States = c.declareStates(int32(i), given.States)
		c.nest(m, given.States)
	}
	return all
}

func (m *machineDef) at(key string) string { return problem.Join(m.path, key) }

// declareStates returns the states without any whose name is taken.
func (c *compiler) declareStates(machine int32, states []State) (distinct []State) {
	m := &c.machines[machine]
	if len(states) == 0 {
		c.problems.Addf(m.at("states"), "a machine needs at least one state")
	}
	for _, s := range states {
		path := problem.Join(m.at("states"), s.Name)
		if c.declare(&m.stateNames, "state", s.Name, path) {
			i := int32(len(distinct))
			c.stateNames.list(m.name, s.Name, address{machine: machine, index: i})
			distinct = append(distinct, s)
			m.states = append(m.states, stateDef{name: s.Name, path: path, leaf: i, next: none})
		}
	}
	return distinct
}

// nest works out each state's ancestors and the leaf that it leads to.
func (c *compiler) nest(m *machineDef, states []State) {
	parents := make([]int32, len(states))
	for i, s := range states {
		parents[i] = none
		if s.Parent != "" {
			parents[i] = c.lookup(&m.stateNames, "state", s.Parent, m.states[i].path+".parent")
		}
	}
	for i := range parents {
		p := parents[i]
		depth := 0
		for ; p != none && p != int32(i) && depth < len(states); depth++ {
			p = parents[p]
		}
		if p == int32(i) {
			c.problems.Addf(m.states[i].path+".parent", "state %q is its own ancestor", states[i].Name)
			parents[i] = none
		}
	}
	for i := len(states) - 1; i >= 0; i-- { // Backwards, so that a first child is kept.
		s := &m.states[i]
		for p := int32(i); p != none && len(s.lineage) <= maxDepth; p = parents[p] {
			s.lineage = append([]int32{p}, s.lineage...)
		}
		if len(s.lineage) > maxDepth {
			c.problems.Addf(s.path+".parent", "states are nested more than %d deep", maxDepth)
		}
		if parents[i] != none {
			m.states[parents[i]].leaf = int32(i)
		}
	}
	for i, s := range states {
		if s.Initial == "" {
			continue
		}
		path := m.states[i].path + ".initial"
		switch child := c.lookup(&m.stateNames, "state", s.Initial, path); {
		case child == none:
		case parents[child] != int32(i):
			c.problems.Addf(path, "state %q is not a child of %q", s.Initial, s.Name)
		default:
			m.states[i].leaf = child
		}
	}
	for i := range m.states {
		for s := &m.states[i]; m.states[s.leaf].leaf != s.leaf; {
			s.leaf = m.states[s.leaf].leaf
		}
	}
}

func (c *compiler) compileMachine(m *machineDef, given *Machine) {
	m.initial = none
	if given.Initial != "" {
		m.initial = c.lookup(&m.stateNames, "state", given.Initial, m.at("initial"))
	}
	c.compileRules(m, given)
	m.firstResponse = int32(len(c.responses))
	for i := range given.States {
		s := &m.states[i]
		state := &given.States[i]
		if s.leaf != int32(i) && len(state.Timeline) > 0 {
			c.problems.Addf(s.path+".timeline", "a state with children cannot have a timeline")
		}
		if state.Next != "" {
			s.next = c.lookup(&m.stateNames, "state", state.Next, s.path+".next")
			if s.leaf != int32(i) {
				c.problems.Addf(s.path+".next", "a state with children never completes, so it cannot have a next state")
			}
		}
		s.timeline = c.compileFlow(state.Timeline, s.path+".timeline.steps")
		s.onEnter = c.compileActions(state.OnEnter, s.path+".onEnter")
		s.onExit = c.compileActions(state.OnExit, s.path+".onExit")
		s.onBlended = c.compileActions(state.OnBlended, s.path+".onBlended")
		s.responses = c.compileResponses(state.Responses, s.path+".responses")
		s.hook = state.Hook
		c.hooked = c.hooked || state.Hook.run != nil
		c.problems.Add(s.path+".hook", s.hook.err)
	}
	for i := range m.states {
		s := &m.states[i]
		for _, ancestor := range s.lineage[:len(s.lineage)-1] {
			s.hookAt += m.states[ancestor].hook.words
		}
		m.hookWords = max(m.hookWords, s.hookAt+s.hook.words)
	}
	m.responses = c.compileResponses(given.Responses, m.at("responses"))
	m.endResponse = int32(len(c.responses))
}
