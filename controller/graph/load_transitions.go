package graph

import (
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/exact"
)

// transition is one as written, so that a route can replace some of its keys.
type transition struct {
	step
	steps  []step // Those of a sequence, with nested ones flattened.
	broken bool   // It has a mistake, which has been reported.
}

// defaults is what a transition has where its file gives nothing. A duration must be given.
var defaults = transition{step: step{
	duration: none,
	curve:    anim.EaseSmoothstep,
	samples:  [2]bool{handover.Source: true, handover.Target: true},
	advances: [2]bool{handover.Source: true, handover.Target: false},
	kdFrom:   fromTarget,
}}

// flat returns a sequence's steps, or any other transition as one step.
func (t *transition) flat() []step {
	if t.kind == sequence {
		return t.steps
	}
	return []step{t.step}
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
		name, ok := declare(s, p)
		if !ok {
			continue
		}

		number := l.addPlan(name, &t, s.at(p.Value))
		l.planNames.put(name, number)
		l.profiles = append(l.profiles, t)
		if s.id != "" {
			l.modByID[s.id].plans[p.Key] = number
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

// typed returns the transition of keys that are based on no profile, and so need a type.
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
			allowed := append([]string{"type"}, kindKeys[t.kind]...)
			at.below(key).failf("a transition of type %s takes only: %s",
				kindNames[t.kind], strings.Join(allowed, ", "))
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
			inner := readInline(at.source, item)
			t.steps = append(t.steps, inner.flat()...)
		}
	}
	if takes("steps") && len(t.steps) == 0 {
		at.below("steps").failf("a sequence needs at least one step")
		t.broken = true
	}
	return t
}

// replace copies src to dst, unless it is nil.
func replace[T any](dst, src *T) (given bool) {
	if src != nil {
		*dst = *src
	}
	return src != nil
}

// addPlan adds the plan that runs a transition, and returns its number.
func (l *loader) addPlan(name string, t *transition, at place) int32 {
	p := plan{name: name}
	for _, s := range t.flat() {
		if s.kind == instant || s.duration <= 0 {
			continue
		}
		p.duration += s.duration
		if p.duration > exact.MaxDuration {
			at.failf("the transition is too long")
			break
		}

		// Only a blend samples, and only a side that is sampled advances.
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
	switch {
	case v.IsMap():
		t := l.readRouteKeys(m, v)
		number = l.addPlan("inline", &t, m.source.at(v))
	case v.Present():
		number = l.findProfile(m, v)
	}

	if number == none {
		return none, ""
	}
	return number, l.plans[number].name
}

// readRouteKeys reads a transition that a route writes out, which may be based on a profile.
func (l *loader) readRouteKeys(m *mod, v value) transition {
	keys := as[transitionKeys](v)
	at := m.source.at(v)
	if !keys.Profile.Present() {
		return keys.typed(at)
	}

	base := l.findProfile(m, keys.Profile)
	if base == none || l.profiles[base].broken {
		return transition{} // The mistake has been reported.
	}
	return keys.over(l.profiles[base], at)
}
