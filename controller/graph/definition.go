package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
)

// Port is the name of a graph's port.
const Port = "graph"

// Host is what a Go program adds to a graph's files.
type Host struct {
	_ struct{}

	// Factories makes the states that have no clip or timeline: by the name that a
	// state gives as its factory, or if it gives none, by its full name.
	Factories map[string]Factory
	Fallback  Factory // For a state that names no factory and has none.

	// Action is offered each action as its route fires, and reports whether it took
	// it. It runs inside the tick, and what it fires or requests takes effect in the
	// same instant. Characters on other goroutines may be calling it too.
	Action func(g *Graph, action string) bool

	Kp, Kd map[string]float32 // By joint: the gains where a state gives none. Others have 1.
}

// Definition is a system compiled for one rig. It is immutable, and any number of
// graphs on any goroutines may share it.
type Definition struct {
	system     *System
	controller *controller.Definition
	options    controller.Options
	rig        *anim.Rig
	action     func(*Graph, string) bool

	states    []stateDef
	responses []int32 // The route of each of the controller's.
	plays     int     // The most that a timeline has.
	words     int     // The most data that a state has.
	identity  snapshot.Identity
}

type stateDef struct {
	*state
	offers
	code  *behavior // Nil for a clip or a timeline.
	gains Gains
	first frame // Its entry frame, or with none, the rest pose.

	opening handover.Opening
}

// compiler holds what is needed only to make a definition.
type compiler struct {
	*Definition
	lib         *clips.Library
	host        *Host
	defaults    Gains
	diagnostics []Diagnostic
}

// Compile prepares a system for a library's rig and clips. The error lists every
// problem with its file and line, among them each state that the host has no
// factory for.
func Compile(s *System, lib *clips.Library, host Host, o controller.Options) (*Definition, error) {
	if s == nil || lib == nil || len(s.states) == 0 {
		return nil, errors.New("graph: a loaded system and a clip library are needed")
	}
	c := &compiler{
		Definition: &Definition{
			system:  s,
			options: o,
			rig:     lib.Rig(),
			action:  host.Action,
			states:  make([]stateDef, len(s.states)),
			plays:   1,
		},
		lib:  lib,
		host: &host,
	}
	var problems problem.List
	c.defaults = Gains{Kp: c.defaultGains("kp", host.Kp, &problems), Kd: c.defaultGains("kd", host.Kd, &problems)}
	for i := range c.states {
		c.compileState(&c.states[i], &s.states[i])
	}
	c.compileController()
	if s.validates {
		c.diagnostics = append(c.diagnostics, c.checkTransitions()...)
	}
	problems.Add("", failure(sorted(c.diagnostics)))
	if len(problems) > 0 {
		return nil, problems
	}
	c.findEntryFrames()
	c.identity = c.identify()
	return c.Definition, nil
}

// System returns what was compiled.
func (d *Definition) System() *System { return d.system }

func (c *compiler) fail(at place, err error) {
	if err != nil {
		c.diagnostics = append(c.diagnostics, at.diagnose(Error, err)...)
	}
}

func (c *compiler) defaultGains(key string, given map[string]float32, problems *problem.List) []float32 {
	gains := slices.Repeat([]float32{1}, c.rig.Skeleton().Len())
	for _, name := range slices.Sorted(maps.Keys(given)) {
		joint, err := c.rig.Skeleton().Find(name)
		if err == nil && !validGains(given[name]) {
			err = fmt.Errorf("a gain must be finite and not negative, and this is %v", given[name])
		}
		problems.Add("host."+key+"."+name, err)
		if err == nil {
			gains[joint] = given[name]
		}
	}
	return gains
}

func validGains(gains ...float32) bool {
	return exact.Finite(gains...) && !slices.ContainsFunc(gains, func(x float32) bool { return x < 0 })
}

func (c *compiler) gains(spec gainSpec, defaults []float32) []float32 {
	if spec.all != nil {
		return slices.Repeat([]float32{*spec.all}, len(defaults))
	} else if spec.joints == nil {
		return defaults
	}
	gains := slices.Clone(defaults)
	for _, given := range spec.joints {
		joint, err := c.rig.Skeleton().Find(given.joint)
		c.fail(given.place, err)
		if err == nil {
			gains[joint] = given.gain
		}
	}
	return gains
}

func (c *compiler) compileState(d *stateDef, s *state) {
	*d = stateDef{
		state:  s,
		offers: offers{entry: true, running: true},
		gains:  Gains{Kp: c.gains(s.kp, c.defaults.Kp), Kd: c.gains(s.kd, c.defaults.Kd)},
	}
	d.first.gains = d.gains
	if s.plays {
		c.plays = max(c.plays, countPlays(s.timeline))
		return
	}
	factory := c.host.Factories[cmp.Or(s.factory, s.Name)]
	if factory == nil && s.factory == "" {
		factory = c.host.Fallback
	}
	if factory == nil {
		unknown := names.Unknown("factory", cmp.Or(s.factory, s.Name), slices.Sorted(maps.Keys(c.host.Factories)))
		c.fail(s.content, fmt.Errorf("state %q has no clip or timeline, so the host must make it: %w", s.Name, unknown))
		return
	}
	setup := &Setup{Name: s.Name, ID: s.ID, Model: c.lib.Model(), params: s.params}
	made, err := factory(setup)
	c.diagnostics = append(c.diagnostics, setup.diagnostics...)
	if err == nil && made == nil {
		err = errors.New("it returned no behavior")
	} else if err == nil {
		c.diagnostics = append(c.diagnostics, setup.unread()...)
		d.code, err = made.compile()
	}
	if err == nil {
		d.offers = d.code.offers
		c.words = max(c.words, d.code.words)
		err = c.makeEntryFrame(d)
	}
	if err != nil {
		c.fail(s.content, fmt.Errorf("the factory of %q: %w", s.Name, err))
	}
}

func countPlays(steps controller.Steps) (n int) {
	for _, step := range steps {
		switch step := step.(type) {
		case controller.Play:
			n++
		case controller.Steps:
			n += countPlays(step)
		case controller.Parallel:
			n += countPlays(step.Steps)
		}
	}
	return n
}

func (c *compiler) makeEntryFrame(d *stateDef) error {
	skeleton := c.rig.Skeleton()
	d.first = newFrame(skeleton, 0)
	d.first.weight = 1
	d.first.gains.set(d.gains)
	if d.code.entry == nil {
		return nil
	}
	canvas := newCanvas(skeleton)
	d.code.entry(canvas.begin(d.gains))
	if !canvas.finish(&d.first) {
		return errors.New("its entry frame has a number that is not finite, or a negative gain")
	}
	return nil
}

// mostPlaybacks is the controller's limit.
const mostPlaybacks = 4096

func (c *compiler) compileController() {
	// No timeline loops, so none can have more playbacks than it has plays. Those of
	// the state before stay through the first instant, for a sync to find.
	var spec controller.Spec
	spec, c.responses = c.system.controllerSpec()
	spec.Capacities = controller.Capacities{
		Playbacks: min(2*c.plays, mostPlaybacks),
		SideFlows: 1,
		Queue:     1,
		Stack:     1,
		Mailbox:   1,
	}
	var err error
	c.controller, err = controller.Compile(spec, c.lib)
	c.diagnostics = append(c.diagnostics, c.system.diagnoseSteps(err)...)
}

// findEntryFrames starts each timeline in a controller of its own, to see what it plays first.
func (c *compiler) findEntryFrames() {
	scratch := controller.New(c.controller, c.options)
	// The second has nothing playing for a sync to find.
	driver := backstage.Of(scratch).Direct(rehearsal{})
	empty := backstage.Of(controller.New(c.controller, c.options)).Direct(rehearsal{})
	for i := range c.states {
		if s := &c.states[i]; s.code == nil {
			driver.Order(handover.Order{State: int32(i)})
			_ = scratch.Tick(0) // Only a listener or a bad time can fail it.
			s.opening = driver.Opening()
			s.first.clips = empty.Preview(nil, s.opening)
		}
	}
}

// rehearsal directs a controller that changes state at once, and takes no routes.
type rehearsal struct{}

func (rehearsal) Route(int32) (handover.Order, bool) { return handover.Order{}, false }
func (rehearsal) Allow(handover.Order, bool) bool    { return true }
func (rehearsal) Plans() int                         { return 1 }
func (rehearsal) Stages(int32) []handover.Stage      { return nil }
func (rehearsal) Hear(handover.Cue)                  {}
