package controller

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
)

// compiler builds a definition. It notes each problem and goes on, with none in
// place of what it could not find, so that one run reports them all.
type compiler struct {
	*Definition
	lib      *clips.Library
	spec     *Spec
	problems problem.List

	given      []Machine // The spec's, with the one written in line first.
	machine    int32     // The one being compiled.
	blendNames table
	clipOf     map[anim.Source]int32
	rhythms    map[int32]*rhythm   // By clip, for those of blends.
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

	c.identity = snapshot.Identity{Fingerprint: c.fingerprint(), Build: c.build()}
	c.words = c.vocabulary()
	return c.Definition, nil
}

// compile with no library finds only the mistakes that need none.
func compile(spec *Spec, lib *clips.Library) *compiler {
	c := &compiler{
		Definition: &Definition{},
		lib:        lib,
		spec:       spec,
		clipOf:     map[anim.Source]int32{},
		rhythms:    map[int32]*rhythm{},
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
		if fresh := c.declare(&c.parameterNames, "parameter", p.Name, path); fresh {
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

// lookup returns the number of a name that must have been declared, or none.
func (c *compiler) lookup(t *table, kind, name, path string) int32 {
	if name == "" {
		c.problems.Addf(path, "a %s is needed", kind)
		return none
	}
	i, err := t.find(kind, name)
	c.problems.Add(path, err)
	return i
}

// event returns an event's number. Events are declared by being used.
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

// within returns an error unless x is a number from lo to hi.
func within(x, lo, hi float64) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%v is outside the range %v to %v", x, lo, hi)
}

// count checks a number of times.
func (c *compiler) count(path string, n int) int32 {
	if n < 0 || n > math.MaxInt32 {
		c.problems.Addf(path, "%d is outside the range 0 to %d", n, math.MaxInt32)
	}
	return int32(n)
}

// countTrue counts the conditions that hold, for fields that exclude each other.
func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// note is the list's Add, without its allocation when there is no error.
func note(problems *problem.List, path string, err error) {
	if err != nil {
		problems.Add(path, err)
	}
}
