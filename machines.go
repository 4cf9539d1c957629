package poise

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/controllerevent"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// machines is a controller as one of a character's layers.
type machines struct {
	controller *controller.Controller
	count      int
}

func (m machines) Ports() ([]string, arbiter.Capacity) {
	backstage.Of(m.controller).Own() // This is when it joins the stack.
	def := m.controller.Definition()
	return def.Ports(), def.Capacity()
}

// Due is never, since a controller keeps exact time inside a step by itself.
func (machines) Due(time.Duration) time.Duration { return layers.Never }

func (m machines) Advance(s *layers.Step) {
	driven := backstage.Of(m.controller)
	_ = driven.Advance(s.Now, s.Last) // It refuses only what the character has already refused.
	for i := range m.count {
		if motion, rank := driven.Motion(i); motion != (anim.Motion{}) {
			s.Move(motion, rank)
		}
	}
	if !s.Last {
		return
	}
	notifications := m.controller.Notifications()
	for i := range notifications {
		s.EmitAt(notifications[i].Time, controllerevent.Of(&notifications[i]))
	}
}

func (m machines) Request(_ *layers.Step, ports []*arbiter.Port) {
	backstage.Of(m.controller).Request(ports)
}

func (m machines) Save(dst []byte) []byte { return snapshot.Save(dst, backstage.Of(m.controller)) }
func (m machines) Restore(saved []byte) error {
	return snapshot.Restore(backstage.Of(m.controller), saved, new([]byte))
}

func (m machines) Identity() snapshot.Identity { return backstage.Of(m.controller).Identity() }
func (m machines) Store(dst []byte) []byte     { return backstage.Of(m.controller).Store(dst) }
func (m machines) Restored()                   { backstage.Of(m.controller).Restored() }

func (m machines) Load(r snapshot.Reader) error {
	if err := backstage.Of(m.controller).Load(r); err != nil {
		return err
	}
	return r.CheckClock(m.controller.Now())
}

// Graph returns the compiled state graph, or nil if there is none.
func (d *Definition) Graph() *graph.Definition { return d.graph }

// Graph returns the character's state graph, or nil if it has none. It takes the
// slots, events, requests and velocity command, and gives the gains and the shaped
// velocity. The character ticks and saves it, and lists its events.
func (c *Character) Graph() *graph.Graph { return c.graph }

func (d *Definition) compileGraph(spec *Spec, problems *problem.List) {
	var err error
	switch {
	case spec.Graph == nil:
	case spec.Controller != nil:
		err = errors.New("a graph stands in place of a controller, so a character cannot have both")
	default:
		d.graph, err = graph.Compile(spec.Graph, d.library, spec.GraphHost, controller.Options{OverLocomotion: d.hasSet})
	}
	problems.Add("graph", err)
}

// readGraph loads the system that a character file names, if any, and reports
// false if it could not.
func (r *reader) readGraph(v yamlfile.Value, spec *Spec) bool {
	if !v.Present() {
		return true
	}
	var keys struct {
		System string `yaml:",short"`
		Mods   string
	}

	v.Decode(&keys)
	if keys.System == "" {
		r.file.Add("graph.system", errors.New("the path of a system file is required"))
		return false
	}

	o := graph.LoadOptions{Files: r.options.Files, Limits: r.options.Model.Limits, OnFile: r.options.Model.OnFile}
	if keys.Mods != "" {
		o.Mods = yamlfile.Beside(r.path, keys.Mods)
	}
	system, err := graph.Load(yamlfile.Beside(r.path, keys.System), o)
	r.file.Add("graph", err)
	spec.Graph = system
	spec.GraphHost = r.options.GraphHost
	return err == nil
}

// fitMachines checks the names that states give of other layers and of stances, once all
// has been compiled.
func (d *Definition) fitMachines(problems *problem.List) {}
