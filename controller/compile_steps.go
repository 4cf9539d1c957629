package controller

import (
	"time"

	"github.com/poise/poise/internal/problem"
)

// scope is what the compiler knows of the branch that it is in.
type scope struct {
	latest int32   // Its latest play, or that of the branch that forked it.
	forked int     // The most branches below it at one time.
	ops    []int32 // Its own.
}

// compileFlow returns the first op of a list of steps.
func (c *compiler) compileFlow(steps Steps, path string) int32 {
	m := &c.machines[c.machine]
	m.branches = max(m.branches, 1)
	if len(steps) == 0 {
		return 0 // The opEnd that every empty list shares.
	}

	start := int32(len(c.ops))
	s := scope{latest: none}
	c.compileSteps(&s, steps, path, 0)
	c.endBranch(&s, none)
	m.branches = max(m.branches, 1+s.forked)
	return start
}

// compileActions is compileFlow for a list whose steps must never block.
func (c *compiler) compileActions(steps Steps, path string) int32 {
	start := c.compileFlow(steps, path)
	for i, step := range steps {
		switch step.(type) {
		case Emit, Send, Set:
		default:
			c.problems.Addf(problem.Index(path, i), "only emit, send and set steps may stand here")
		}
	}
	return start
}

// endBranch adds a branch's opEnd, and points its other ops at that.
func (c *compiler) endBranch(s *scope, fork int32) {
	end := int32(len(c.ops))
	for _, i := range s.ops {
		c.ops[i].end = end
	}
	c.ops = append(c.ops, op{kind: opEnd, index: fork, end: end})
}

// add appends an op to a branch, and returns its index.
func (c *compiler) add(s *scope, o op) int32 {
	i := int32(len(c.ops))
	c.ops = append(c.ops, o)
	s.ops = append(s.ops, i)
	return i
}

func (c *compiler) compileSteps(s *scope, steps Steps, path string, depth int) {
	for i, step := range steps {
		c.compileStep(s, step, problem.Index(path, i), depth)
	}
}

func (c *compiler) compileStep(s *scope, step Step, path string, depth int) {
	if depth > maxDepth {
		c.problems.Addf(path, "steps are nested more than %d deep", maxDepth)
		return
	}

	switch step := step.(type) {
	case Steps:
		c.compileSteps(s, step, path+".steps", depth+1)
	case Parallel:
		c.compileParallel(s, step, path, depth+1)
	case Play:
		s.latest = c.compilePlay(&step, path)
		c.add(s, op{kind: opPlay, index: s.latest})
	case Stop:
		fadeOut := span(&c.problems, path+".options.fadeOut", step.FadeOut)
		at := c.add(s, op{kind: opStop, time: fadeOut, path: path})
		c.aim(at, step.Target)
	case Wait:
		duration := span(&c.problems, path+".seconds", time.Duration(step))
		c.add(s, op{kind: opWait, time: duration})
	case WaitEvent:
		event := c.event(step.Event, path+".event")
		c.add(s, op{kind: opWaitEvent, index: event, name: step.Event})
	case WaitMarker:
		if step.Marker == "" {
			c.problems.Addf(path+".marker", "a marker is needed")
			return
		}
		c.compileWait(s, op{kind: opWaitMarker, name: step.Marker, path: path}, step.Target)
	case WaitFrame:
		c.compileWait(s, op{kind: opWaitMarker, value: step.Frame, path: path}, step.Target)
	case Emit:
		if step.Event == "" {
			c.problems.Addf(path+".event", "an event is needed")
		}
		c.add(s, op{kind: opEmit, name: step.Event, payload: step.Payload})
	case Send:
		event := c.event(step.Event, path+".event")
		c.add(s, op{kind: opSend, index: event, name: step.Event, payload: step.Payload, path: path})
	case Set:
		p := c.written(step.Parameter, path+".parameter")
		if p != none {
			c.problems.Add(path+".value", c.parameters[p].accepts(step.Value))
		}
		c.add(s, op{kind: opSet, index: p, value: step.Value})
	default:
		c.problems.Addf(path, "a step must be a value of one of this package's types, not %T", step)
	}
}

func (c *compiler) compileParallel(s *scope, p Parallel, path string, depth int) {
	if p.Join > JoinAny {
		c.problems.Addf(path+".join", "unknown join %d", p.Join)
	}
	if len(p.Steps) == 0 {
		return
	}
	fork := c.add(s, op{kind: opFork, early: p.Join == JoinAny})
	total := 0
	for i, step := range p.Steps {
		c.ops[fork].branches = append(c.ops[fork].branches, int32(len(c.ops)))
		branch := scope{latest: s.latest}
		c.compileStep(&branch, step, problem.Index(path+".steps", i), depth)
		c.endBranch(&branch, fork)
		total += 1 + branch.forked
	}
	c.ops[fork].join = int32(len(c.ops))
	s.forked = max(s.forked, total)
}

// aim points an op at a playback id, which some play of its machine must have.
func (c *compiler) aim(at int32, id string) {
	c.ops[at].index = none
	if id == "" {
		return
	}
	machine := c.machine
	c.later = append(c.later, func() {
		o := &c.ops[at]
		var err error
		o.index, err = c.findID(machine, id)
		c.problems.Add(o.path+".target", err)
	})
}

// compileWait adds a wait for a marker or a frame, which is checked once every play is known.
func (c *compiler) compileWait(s *scope, o op, target string) {
	at := c.add(s, o)
	machine := c.machine
	latest := s.latest
	c.aim(at, target)
	c.later = append(c.later, func() {
		o := &c.ops[at]
		switch {
		case target == "" && latest == none:
			c.problems.Addf(o.path, "nothing has been played in this branch, so the step needs a target")
		case target == "":
			c.await(o, []int32{latest})
		case o.index != none:
			c.await(o, c.holders[address{machine: machine, index: o.index}])
		}
	})
}
