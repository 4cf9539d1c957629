package poise

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/controllerlink"
	"github.com/poise/poise/internal/exact"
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

// embodiedMachines is the layer of a controller whose states hold more of the body than its pose.
type embodiedMachines struct {
	machines
	controllerlink.Claims
}

// startMachines gives the character its controller, and returns that as a layer.
func (c *Character) startMachines() (layers.Layer, error) {
	def := c.def.controller
	c.controller = controller.New(def, controller.Options{OverLocomotion: c.def.hasSet})
	driven := backstage.Of(c.controller)
	driven.Join()

	var err error
	if !driven.NeedsSeed() {
		err = c.controller.Start()
	}
	m := machines{controller: c.controller, count: len(def.Ports())}
	if driven.Embodied() {
		return embodiedMachines{machines: m, Claims: controllerlink.Claims{Controller: c.controller}}, err
	}
	return m, err
}

// Seed starts a controller that has waited for it.
func (m embodiedMachines) Seed(random layers.Random) {
	if driven := backstage.Of(m.controller); driven.NeedsSeed() {
		driven.StartWith(exact.NewRand(math.Float64bits(random.Float()), "plays"))
	}
}

func (m machines) Ports() ([]string, arbiter.Capacity) {
	backstage.Of(m.controller).Own() // This is when it joins the stack.
	def := m.controller.Definition()
	return def.Ports(), def.Capacity()
}

func (m machines) Due(now time.Duration) time.Duration { return controllerlink.Due(m.controller, now) }

func (m machines) Advance(s *layers.Step) {
	controllerlink.Advance(m.controller, m.count, s)
	if !s.Last {
		return
	}
	notifications := m.controller.Notifications()
	for i := range notifications {
		s.EmitAt(notifications[i].Time, controllerlink.EventOf(&notifications[i]))
	}
}

func (m machines) Request(s *layers.Step, ports []*arbiter.Port) {
	backstage.Of(m.controller).Request(ports, s.Now)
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

// graphFile is the keys under a character's graph.
type graphFile struct {
	System string `yaml:",short"`
	Mods   string
}

// readGraph loads the system that a character file names, if any, and reports
// false if it could not.
func (r *reader) readGraph(v yamlfile.Value, spec *Spec) bool {
	if !v.Present() {
		return true
	}

	var keys graphFile
	v.Decode(&keys)
	if keys.System == "" {
		r.file.Add("graph.system", errors.New("the path of a system file is required"))
		return false
	}

	system, err := r.source.loadGraph(r, keys)
	r.file.Add("graph", err)
	spec.Graph = system
	spec.GraphHost = r.options.GraphHost
	return err == nil
}

// fitMachines checks the names that states give of other layers and of stances, once all
// has been compiled.
func (d *Definition) fitMachines(problems *problem.List) {
	if d.controller != nil {
		fitter := backstage.OfType((*controller.Controller)(nil))
		problems.Add("controller", fitter.Fit(d.controller, d.overlays(), d.layers.Stances(), !d.hasSet))
	}
	if d.graph != nil {
		fitter := backstage.OfType((*graph.Graph)(nil))
		problems.Add("graph", fitter.Fit(d.graph, d.overlays(), d.layers.Stances(), !d.hasSet))
	}
}

// overlays returns the names that a state can suppress, each with its ports. It has those that
// are built in even where they are off, so that one controller suits several characters.
func (d *Definition) overlays() map[string][]string {
	all := map[string][]string{}
	builtin := []string{layers.PortPoint, layers.PortBeat, layers.PortWalkingTalk, "aim", "reach", "hands", "impulse"}
	for _, port := range slices.Concat(builtin, d.New(0).Ports()) {
		all[port] = []string{port}
	}
	all[layers.PortTalk] = []string{layers.PortTalk, layers.PortWalkingTalk}

	for _, f := range Presence() {
		all[f.Name()] = []string{f.Name()}
		all[f.Group()] = nil
	}
	for _, f := range d.features {
		ports, _ := f.newLayer().Ports()
		if len(ports) == 0 {
			continue
		}
		all[f.Name()] = ports
		if f.Group() != "" {
			all[f.Group()] = append(all[f.Group()], ports...)
		}
	}
	return all
}

// Conversation returns the compiled conversation, or nil if there is none.
func (d *Definition) Conversation() *conversation.Definition { return d.conversation }

// Conversation returns the character's conversation, or nil if it has none. The
// character ticks, saves and restores it, and lists its events.
func (c *Character) Conversation() *conversation.Conversation { return c.conversation }

func (d *Definition) compileConversation(spec *conversation.Spec, problems *problem.List) {
	if spec != nil {
		var err error
		d.conversation, err = conversation.Compile(*spec, d.library, d.layers)
		problems.Add("conversation", err)
	}
}

// startConversation returns the extra layers with the character's conversation,
// if it has one, among them.
func (c *Character) startConversation(extra []layers.Layer) []layers.Layer {
	if c.def.conversation == nil {
		return extra
	}
	c.conversation = conversation.New(c.def.conversation)
	return append([]layers.Layer{c.conversation.Layer()}, extra...)
}

// endConversation cuts off the inboxes of a character that has been reset.
func (c *Character) endConversation() {
	if c.conversation != nil {
		backstage.Of(c.conversation).EndInboxes()
	}
}

// readConversation decodes a character file's key over the defaults.
func readConversation(v yamlfile.Value) *conversation.Spec {
	if !v.Present() {
		return nil
	}
	spec := conversation.DefaultSpec()
	v.Decode(&spec)
	return &spec
}
