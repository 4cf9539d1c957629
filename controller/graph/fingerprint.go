package graph

import (
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/snapshot/digest"
)

// identify returns what ties a snapshot to the definition.
func (c *compiler) identify() snapshot.Identity {
	build := digest.New()
	build.Flag("overLocomotion", c.options.OverLocomotion).Int("clips", int64(c.mostClips()))
	identityOf(c.controller).Add(build, build)
	return snapshot.Identity{Fingerprint: c.fingerprint(), Build: build.Sum()}
}

func identityOf(def *controller.Definition) snapshot.Identity {
	return backstage.OfType((*controller.Controller)(nil)).IdentityOf(def)
}

// fingerprint covers what decides the frames: the states, events, routes, profiles,
// params and gains. It leaves out manifests, the files' names and the code of
// factories.
//
// Stored snapshots depend on its keys and their order. They also depend on the
// values that files leave out, which belong to the files' format and never change.
func (c *compiler) fingerprint() uint64 {
	s := c.system
	p := digest.New()
	p.Int("timelines", int64(c.timelinesFingerprint())).Int("joints", int64(c.rig.Skeleton().Len()))
	p.Text("initial", s.Initial()).Text("default", s.plans[s.defaultPlan].name)
	digestHostGains(p, "kp", c.host.Kp)
	digestHostGains(p, "kd", c.host.Kd)

	for i := range c.states {
		c.states[i].digest(p)
	}
	for _, e := range s.events {
		p.Text("event", e.Name).Text("slot", e.Slot).Int("value", int64(e.Value)).Flag("anyChange", e.AnyChange)
	}
	for _, r := range s.routes {
		p.Text("from", r.From).Text("on", r.Event).Text("to", r.To).Text("action", r.Action)
		p.Text("transition", r.Transition).Time("delay", r.Delay)
	}
	for _, plan := range s.plans[1:] { // The first is built in.
		p.Text("profile", plan.name)
		for _, step := range plan.steps {
			step.digest(p)
		}
	}
	return p.Sum()
}

func digestHostGains(p *digest.Digest, key string, gains map[string]float32) {
	for _, joint := range slices.Sorted(maps.Keys(gains)) {
		p.Text(key, joint).Float("gain", float64(gains[joint]), 1)
	}
}

// timelinesFingerprint is that of a controller with the timelines as they were
// written and nothing else. What the running one adds is up to the release.
func (c *compiler) timelinesFingerprint() uint64 {
	states := make([]controller.State, len(c.states))
	for i := range states {
		states[i] = controller.State{Name: c.states[i].Name, Timeline: c.states[i].timeline}
	}

	spec := controller.Spec{Machines: []controller.Machine{{Name: Port, States: states}}}
	def, _ := controller.Compile(spec, c.lib) // They have compiled before.
	return identityOf(def).Fingerprint
}

func (s *stateDef) digest(p *digest.Digest) {
	p.Text("state", s.Name).Text("factory", s.factory)
	if s.code != nil {
		p.Int("data", int64(s.code.size)).Flag("entry", s.entry).Flag("running", s.running)
	}
	for _, x := range s.params {
		p.Text("param", x.key).Flag("given", x.value != nil).Value("value", x.value)
	}

	s.kp.digest(p, "kp")
	s.kd.digest(p, "kd")
	if s.speed != nil {
		for i, a := range s.speed {
			p.Key(axisNames[i]).Float("scale", float64(a.scale), 1)
			p.Float("min", float64(a.min), -math.MaxFloat32).Float("max", float64(a.max), math.MaxFloat32)
		}
	}
}

func (g gainSpec) digest(p *digest.Digest, key string) {
	if g.all != nil {
		p.Key(key).Float("gain", float64(*g.all), 1)
	}
	for _, j := range g.joints {
		p.Text(key, j.joint).Float("gain", float64(j.gain), 1)
	}
}

func (s step) digest(p *digest.Digest) {
	p.Text("type", kindNames[s.kind]).Time("duration", s.duration)
	switch s.kind {
	case gainRamp:
		p.Text("kp_from", gainStartNames[s.kpFrom]).Text("kd_from", gainStartNames[s.kdFrom])
	case blend:
		p.Int("curve", int64(s.curve))
		p.Flag("sample_from", s.samples[handover.Source]).Flag("sample_to", s.samples[handover.Target])
		p.Flag("advance_from", s.advances[handover.Source]).Flag("advance_to", s.advances[handover.Target])
	}
}
