package graph

import (
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

type kind uint8

const (
	instant kind = iota
	hold
	gainRamp
	blend
	sequence
)

var (
	kindNames = []string{"instant", "hold", "entry_gain_ramp", "running_blend", "sequence"}
	kindKeys  = [...][]string{
		hold: {"duration"}, gainRamp: {"duration", "kp_from", "kd_from"},
		blend: {"duration", "curve", "sample_from", "sample_to", "advance_from", "advance_to"}, sequence: {"steps"},
	}
)

func (k *kind) UnmarshalText(text []byte) error {
	return names.Parse(k, "transition type", text, kindNames)
}

// gainStart is where a ramp's gains begin.
type gainStart uint8

const (
	fromCurrent gainStart = iota
	fromZero
	fromTarget
)

var gainStartNames = []string{"current", "zero", "target"}

func (g *gainStart) UnmarshalText(text []byte) error {
	return names.Parse(g, "starting gain", text, gainStartNames)
}

// step is a hold, a ramp or a blend.
type step struct {
	kind              kind
	duration          time.Duration
	curve             anim.Ease
	samples, advances [2]bool // By side.
	kpFrom, kdFrom    gainStart
}

// transition is one as written, so that a route can replace some of its keys.
type transition struct {
	step
	steps  []step
	broken bool // It has been reported.
}

var defaults = transition{step: step{
	duration: none,
	curve:    anim.EaseSmoothstep,
	samples:  [2]bool{true, true},
	advances: [2]bool{true, false},
	kdFrom:   fromTarget,
}}

// plan is a transition as it runs: the steps that take any time.
type plan struct {
	name     string // Of its profile, or "inline".
	steps    []step
	stages   []handover.Stage // The controller's view of the steps.
	duration time.Duration
}

type transitionKeys struct {
	Type        *kind
	Profile     value
	Duration    *time.Duration
	Curve       *anim.Ease
	SampleFrom  *bool      `yaml:"sample_from"`
	SampleTo    *bool      `yaml:"sample_to"`
	AdvanceFrom *bool      `yaml:"advance_from"`
	AdvanceTo   *bool      `yaml:"advance_to"`
	KpFrom      *gainStart `yaml:"kp_from"`
	KdFrom      *gainStart `yaml:"kd_from"`
	Steps       value
}

func (l *loader) readProfiles(s *source, v value) {
	for _, p := range v.Pairs() {
		t := readInline(s, p.Value)
		if name, ok := declare(s, p); ok {
			number := l.addPlan(name, &t, s.at(p.Value))
			l.planNames.put(name, number)
			l.profiles = append(l.profiles, t)
			if s.id != "" {
				l.modByID[s.id].plans[p.Key] = number
			}
		}
	}
}

// readInline reads a transition that stands by itself.
func readInline(s *source, v value) transition {
	if !v.IsMap() {
		s.at(v).failf("this needs keys, such as {type: hold, duration: 0.1}")
		return transition{broken: true}
	}
	keys := as[transitionKeys](v)
	if keys.Profile.Present() {
		s.at(keys.Profile).failf("only a route's transition can be based on a profile")
		return transition{broken: true}
	}
	return keys.typed(s.at(v))
}

func (k *transitionKeys) typed(at place) transition {
	if k.Type == nil {
		at.below("type").failf("a transition needs a type: %s", strings.Join(kindNames, ", "))
		return transition{broken: true}
	}
	return k.over(defaults, at)
}

// over returns a transition with these keys in place of its own.
func (k *transitionKeys) over(t transition, at place) transition {
	if k.Type != nil {
		t.kind = *k.Type
	}
	takes := func(key string) bool { return slices.Contains(kindKeys[t.kind], key) }
	check := func(key string, given bool) {
		if given && !takes(key) {
			at.below(key).failf("a transition of type %s takes only: %s", kindNames[t.kind], strings.Join(append([]string{"type"}, kindKeys[t.kind]...), ", "))
		}
	}
	check("duration", replace(&t.duration, k.Duration))
	check("curve", replace(&t.curve, k.Curve))
	check("sample_from", replace(&t.samples[handover.Source], k.SampleFrom))
	check("sample_to", replace(&t.samples[handover.Target], k.SampleTo))
	check("advance_from", replace(&t.advances[handover.Source], k.AdvanceFrom))
	check("advance_to", replace(&t.advances[handover.Target], k.AdvanceTo))
	check("kp_from", replace(&t.kpFrom, k.KpFrom))
	check("kd_from", replace(&t.kdFrom, k.KdFrom))
	check("steps", k.Steps.Present())
	if takes("duration") && t.duration < 0 {
		at.below("duration").failf("a transition of type %s needs a duration of 0 or more", kindNames[t.kind])
		t.broken = true
	}
	if k.Steps.Present() {
		t.steps = nil
		for _, item := range k.Steps.Items() {
			if inner := readInline(at.source, item); inner.kind == sequence {
				t.steps = append(t.steps, inner.steps...)
			} else {
				t.steps = append(t.steps, inner.step)
			}
		}
	}
	if takes("steps") && len(t.steps) == 0 {
		at.below("steps").failf("a sequence needs at least one step")
		t.broken = true
	}
	return t
}

func replace[T any](dst, src *T) (given bool) {
	if src != nil {
		*dst = *src
	}
	return src != nil
}

func (l *loader) addPlan(name string, t *transition, at place) int32 {
	p := plan{name: name}
	steps := []step{t.step}
	if t.kind == sequence {
		steps = t.steps
	}
	for _, s := range steps {
		if s.kind == instant || s.duration <= 0 {
			continue
		}
		p.duration += s.duration
		if p.duration > exact.MaxDuration {
			at.failf("the transition is too long")
			break
		}
		for side := range s.samples {
			s.samples[side] = s.samples[side] && s.kind == blend
			s.advances[side] = s.advances[side] && s.samples[side]
		}
		p.steps = append(p.steps, s)
		p.stages = append(p.stages, handover.Stage{Duration: s.duration, Curve: s.curve, Runs: s.advances})
	}
	l.plans = append(l.plans, p)
	return int32(len(l.plans) - 1)
}

// findProfile tries a bare name in the mod, then in the system.
func (l *loader) findProfile(m *mod, v value) int32 {
	name := as[string](v)
	if _, own := m.plans[name]; own || strings.Contains(name, "/") || name == "" {
		return l.resolve(m, m.source.at(v), &l.planNames, "transition profile", name)
	}
	return l.lookup(m.source.at(v), &l.planNames, "transition profile", name)
}

// readRouteTransition returns a route's plan and its name.
func (l *loader) readRouteTransition(m *mod, v value) (int32, string) {
	number := l.defaultPlan
	if v.IsMap() {
		keys := as[transitionKeys](v)
		at := m.source.at(v)
		t := transition{}
		if !keys.Profile.Present() {
			t = keys.typed(at)
		} else if base := l.findProfile(m, keys.Profile); base != none && !l.profiles[base].broken {
			t = keys.over(l.profiles[base], at)
		}
		number = l.addPlan("inline", &t, at)
	} else if v.Present() {
		number = l.findProfile(m, v)
	}
	return number, l.plans[max(number, 0)].name
}

// offers is the frames that a state can give to a transition.
type offers struct{ entry, running bool }

// lack returns what a plan needs of a side that it does not offer, or "".
func (p *plan) lack(from, to offers) (handover.Side, string) {
	for i := range p.steps {
		switch s := &p.steps[i]; {
		case s.kind != hold && !to.entry:
			return handover.Target, "an entry frame"
		case s.samples[handover.Source] && !from.running:
			return handover.Source, "running frames"
		case s.samples[handover.Target] && !to.running:
			return handover.Target, "running frames"
		}
	}
	return handover.Source, ""
}
