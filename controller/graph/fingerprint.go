package graph

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/controller/internal/digest"
)

// Fingerprint identifies the definition in any process and any release. It covers
// what decides the frames: the states, events, routes, profiles, params and gains,
// the number of joints, and of clips what a controller's fingerprint does. It
// leaves out manifests, the files' names, and the code of factories.
func (d *Definition) Fingerprint() uint64 { return d.fingerprint }

// digest's keys are part of stored snapshots.
func (d *Definition) digest(host *Host) uint64 {
	s, p := d.system, digest.New()
	p.Int("controller", int64(d.controller.Fingerprint())).Int("joints", int64(d.rig.Skeleton().Len()))
	p.Flag("overLocomotion", d.options.OverLocomotion).Text("initial", s.Initial()).Text("default", s.plans[s.defaultPlan].name)
	for i, gains := range []map[string]float32{host.Kp, host.Kd} {
		for _, joint := range slices.Sorted(maps.Keys(gains)) {
			p.Text([]string{"kp", "kd"}[i], joint).Float("gain", float64(gains[joint]), 1)
		}
	}
	for i := range d.states {
		d.states[i].digest(p)
	}
	for _, e := range s.events {
		p.Text("event", e.Name).Text("slot", e.Slot).Int("value", int64(e.Value)).Flag("anyChange", e.AnyChange)
	}
	for _, r := range s.routes {
		p.Text("from", r.From).Text("on", r.Event).Text("to", r.To).Text("action", r.Action)
		p.Text("transition", r.Transition).Int("delay", r.Delay.Microseconds())
	}
	for _, plan := range s.plans[1:] {
		p.Text("profile", plan.name)
		for _, step := range plan.steps {
			step.digest(p)
		}
	}
	return p.Sum()
}

func (s *stateDef) digest(p *digest.Digest) {
	p.Text("state", s.Name).Text("factory", s.factory)
	if s.code != nil {
		p.Int("words", int64(s.code.words)).Flag("entry", s.entry).Flag("running", s.running)
	}
	for _, x := range s.params {
		text, _ := json.Marshal(x.value) // It is what JSON would give, and the keys come sorted.
		p.Text("param", x.key).Text("value", string(text))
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
	switch p.Text("type", kindNames[s.kind]).Int("duration", s.duration.Microseconds()); s.kind {
	case gainRamp:
		p.Text("kp_from", gainStartNames[s.kpFrom]).Text("kd_from", gainStartNames[s.kdFrom])
	case blend:
		p.Text("curve", s.curve.String()).Flag("sample_from", s.samples[0]).Flag("sample_to", s.samples[1])
		p.Flag("advance_from", s.advances[0]).Flag("advance_to", s.advances[1])
	}
}
