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
	responses []int32 // The route behind each of the controller's responses.
	mostPlays int     // The most Play steps that any timeline has, and at least 1.
	dataWords int     // The room that the largest state's data needs, in 64-bit words. It is 0 if no state has code.
	identity  snapshot.Identity
}

// stateDef is a state compiled for the rig.
type stateDef struct {
	*state
	offers
	code  *behavior // Nil for a clip or a timeline.
	gains Gains
	first frame // Its entry frame, or with none, the rest pose.

	opening handover.Opening // What its timeline plays at time 0.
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
			system:    s,
			options:   o,
			rig:       lib.Rig(),
			action:    host.Action,
			states:    make([]stateDef, len(s.states)),
			mostPlays: 1,
		},
		lib:  lib,
		host: &host,
	}

	var problems problem.List
	c.defaults.Kp = c.defaultGains("kp", host.Kp, &problems)
	c.defaults.Kd = c.defaultGains("kd", host.Kd, &problems)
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

// fail adds an error to the diagnostics, unless it is nil.
func (c *compiler) fail(at place, err error) {
	if err != nil {
		c.diagnostics = append(c.diagnostics, at.diagnose(Error, err)...)
	}
}

// defaultGains returns the host's kp or kd for each joint, or 1 where it gives none.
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

// gains returns a state's kp or kd for each joint. The result may be defaults itself.
func (c *compiler) gains(spec gainSpec, defaults []float32) []float32 {
	if spec.all != nil {
		return slices.Repeat([]float32{*spec.all}, len(defaults))
	}
	if spec.joints == nil {
		return defaults
	}

	gains := slices.Clone(defaults)
	for _, given := range spec.joints {
		joint, err := c.rig.Skeleton().Find(given.joint)
		if err != nil {
			c.fail(given.place, err)
			continue
		}
		gains[joint] = given.gain
	}
	return gains
}

func (c *compiler) compileState(d *stateDef, s *state) {
	*d = stateDef{state: s, offers: offers{entry: true, running: true}}
	d.gains.Kp = c.gains(s.kp, c.defaults.Kp)
	d.gains.Kd = c.gains(s.kd, c.defaults.Kd)
	d.first.gains = d.gains

	if s.playsClips {
		c.mostPlays = max(c.mostPlays, countPlays(s.timeline))
		return
	}

	factory, err := c.findFactory(s)
	if err != nil {
		c.fail(s.content, fmt.Errorf("state %q has no clip or timeline, so the host must make it: %w", s.Name, err))
		return
	}
	if err := c.runFactory(d, factory); err != nil {
		c.fail(s.content, fmt.Errorf("the factory of %q: %w", s.Name, err))
	}
}

// findFactory returns the factory that a state names. For one that names none, it
// tries the state's full name and then the host's fallback.
func (c *compiler) findFactory(s *state) (Factory, error) {
	name := cmp.Or(s.factory, s.Name)
	if factory := c.host.Factories[name]; factory != nil {
		return factory, nil
	}
	if s.factory == "" && c.host.Fallback != nil {
		return c.host.Fallback, nil
	}
	return nil, names.Unknown("factory", name, slices.Sorted(maps.Keys(c.host.Factories)))
}

// runFactory gives a state its code and its entry frame. Mistakes in the params
// have lines of their own, so they go straight to the diagnostics.
func (c *compiler) runFactory(d *stateDef, factory Factory) error {
	setup := &Setup{Name: d.Name, ID: d.ID, Model: c.lib.Model(), params: d.params}
	made, err := factory(setup)
	c.diagnostics = append(c.diagnostics, setup.diagnostics...)
	if err != nil {
		return err
	}
	if made == nil {
		return errors.New("it returned no behavior")
	}
	c.diagnostics = append(c.diagnostics, setup.unread()...)

	d.code, err = made.compile()
	if err != nil {
		return err
	}
	d.offers = d.code.offers
	c.dataWords = max(c.dataWords, d.code.words)
	return c.makeEntryFrame(d)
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

// makeEntryFrame runs a state's Entry. Without one, its first frame is the rest pose.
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
	spec, responses := c.system.controllerSpec()
	c.responses = responses

	// No timeline loops, so none can have more playbacks than it has plays. Those of
	// the state before stay through the first instant, for a sync to find.
	spec.Capacities = controller.Capacities{
		Playbacks: min(2*c.mostPlays, mostPlaybacks),
		SideFlows: 1,
		Queue:     1,
		Stack:     1,
		Mailbox:   1,
	}

	def, err := controller.Compile(spec, c.lib)
	c.controller = def
	c.diagnostics = append(c.diagnostics, c.system.diagnoseSteps(err)...)
}

// findEntryFrames starts each timeline in a controller of its own, to see what it plays first.
func (c *compiler) findEntryFrames() {
	scratch := controller.New(c.controller, c.options)
	driver := backstage.Of(scratch).Direct(rehearsal{})

	// The frames are previewed in a second controller, which has nothing playing for
	// a sync to find.
	idle := controller.New(c.controller, c.options)
	previewer := backstage.Of(idle).Direct(rehearsal{})

	for i := range c.states {
		s := &c.states[i]
		if s.code != nil {
			continue
		}
		driver.Order(handover.Order{State: int32(i)})
		_ = scratch.Tick(0) // Only a listener or a bad time can fail it.
		s.opening = driver.Opening()
		s.first.clips = previewer.Preview(nil, s.opening)
	}
}

// rehearsal directs a controller that changes state at once, and takes no routes.
type rehearsal struct{}

func (rehearsal) Route(int32) (handover.Order, bool) { return handover.Order{}, false }
func (rehearsal) Allow(handover.Order, bool) bool    { return true }
func (rehearsal) Plans() int                         { return 1 }
func (rehearsal) Stages(int32) []handover.Stage      { return nil }
func (rehearsal) Hear(handover.Cue)                  {}
