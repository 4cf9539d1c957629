package graph

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/problem"
)

var (
	manifestKeys = []string{"label", "priority", "index", "group", "icon", "confirm", "confirm_message"}
	stateKeys    = append([]string{
		"id", "manifest", "clip", "loop", "timeline", "factory", "params", "gains", "speed_profile",
		"movement", "suppress", "stance",
	}, manifestKeys...)
)

func (l *loader) readStates() {
	// These say where each id and each explicit index was first given.
	ids := map[int32]place{}
	indexes := map[int]place{}

	for _, m := range l.mods {
		for _, p := range m.keys.values["states"].Pairs() {
			name, ok := declare(m.source, p)
			if !ok {
				continue
			}
			keys := readSection(m.source, p.Value, stateKeys)
			l.warnOfOthers(&keys, stateKeys, "inference_hz")

			s := state{State: State{Name: name}, place: keys.place, mod: m}
			s.readID(&keys, ids)
			s.readManifest(&keys, p.Key, indexes)
			l.readContent(&s, &keys)
			s.readGains(keys.values["gains"])
			s.speed = l.findSpeed(m, keys.values["speed_profile"])
			keys.values["movement"].Decode(&s.movement)
			keys.values["suppress"].Decode(&s.suppress)
			keys.values["stance"].Decode(&s.stance)

			number := int32(len(l.states))
			m.states[p.Key] = number
			l.stateNames.put(name, number)
			l.states = append(l.states, s)
		}
	}
	l.assignIndexes(indexes)
}

// readID reads a state's id. The default is the CRC-32 of its full name, with the top bit cleared.
func (s *state) readID(keys *section, taken map[int32]place) {
	s.ID = int32(crc32.ChecksumIEEE([]byte(s.Name)) & math.MaxInt32)
	keys.values["id"].Decode(&s.ID)

	at := keys.at("id")
	first, repeated := taken[s.ID]
	switch {
	case s.ID < 0:
		at.failf("an id must be from 0 to %d", math.MaxInt32)
	case repeated:
		at.failf("two states have id %d; the first is at %s", s.ID, first.where())
	default:
		taken[s.ID] = at
	}
}

// readManifest reads a state's manifest, and reserves its index if it gives one.
func (s *state) readManifest(keys *section, defaultLabel string, reserved map[int]place) {
	manifest, indexAt := readManifest(s.source, keys.values["manifest"], keys)
	manifest.Label = cmp.Or(manifest.Label, defaultLabel)
	s.Manifest = manifest

	if first, taken := reserved[manifest.Index]; taken {
		indexAt.failf("two states have index %d; the first is at %s", manifest.Index, first.where())
	} else if manifest.Index != none {
		reserved[manifest.Index] = indexAt
	}
}

// assignIndexes gives the lowest free indexes to the states that have none, by
// falling priority and then by name.
func (l *loader) assignIndexes(reserved map[int]place) {
	var waiting []*state
	for i := range l.states {
		if s := &l.states[i]; s.Manifest.Index == none {
			waiting = append(waiting, s)
		}
	}
	slices.SortFunc(waiting, func(a, b *state) int {
		return cmp.Or(cmp.Compare(b.Manifest.Priority, a.Manifest.Priority), cmp.Compare(a.Name, b.Name))
	})

	for index := 0; len(waiting) > 0; index++ {
		if _, taken := reserved[index]; !taken {
			waiting[0].Manifest.Index = index
			waiting = waiting[1:]
		}
	}
}

// readManifest reads a manifest, whose keys may also stand outside it, and says
// where its index is.
func readManifest(s *source, v value, outside *section) (m Manifest, indexAt place) {
	inside := readSection(s, v, manifestKeys)
	for _, p := range inside.others {
		if m.Extra == nil {
			m.Extra = map[string]any{}
		}
		m.Extra[p.Key] = as[any](p.Value)
	}

	both := [2]*section{&inside, outside}
	readEither(both, "label", &m.Label)
	readEither(both, "priority", &m.Priority)
	readEither(both, "group", &m.Group)
	readEither(both, "icon", &m.Icon)
	readEither(both, "confirm", &m.Confirm)
	readEither(both, "confirm_message", &m.ConfirmMessage)

	m.Index = none
	indexAt = readEither(both, "index", &m.Index)
	if indexAt.source != nil && m.Index < 0 {
		indexAt.failf("an index must not be negative")
		m.Index = none
	}
	return m, indexAt
}

// readEither reads a key from either section, and says where it was, if anywhere.
func readEither[T comparable](sections [2]*section, key string, dst *T) (at place) {
	for _, keys := range sections {
		switch x := as[*T](keys.values[key]); {
		case x == nil:
		case at.source == nil:
			*dst = *x
			at = keys.at(key)
		case *x != *dst:
			keys.at(key).failf("this is %v, but the manifest says %v", *x, *dst)
		}
	}
	return at
}

// readContent reads what makes the state's frames.
func (l *loader) readContent(s *state, keys *section) {
	clip := keys.values["clip"]
	timeline := keys.values["timeline"]
	factory := keys.values["factory"]

	s.content = s.place
	for _, v := range []value{clip, timeline, factory} {
		switch {
		case !v.Present():
		case s.content == s.place:
			s.content = s.source.at(v)
		default:
			s.source.at(v).failf("a state takes only one of clip, timeline and factory")
		}
	}
	s.factory = as[string](factory)
	s.playsClips = clip.Present() || timeline.Present()
	s.oneClip = clip.Present()

	loops := as[*bool](keys.values["loop"])
	if s.oneClip {
		play := controller.Play{Clip: as[string](clip)}
		if loops != nil && !*loops {
			play.Repeat = 1
		}
		s.timeline = controller.Steps{play}
	} else if loops != nil {
		keys.at("loop").failf("this goes with clip, which the state lacks")
	}

	if timeline.Present() {
		l.readTimeline(s, timeline)
	}
	s.readParams(keys.values["params"])
}

// readTimeline reads a list of steps, which may stand under a key of that name.
func (l *loader) readTimeline(s *state, v value) {
	if v.IsMap() {
		v = as[struct{ Steps value }](v).Steps
		s.content.path = cmp.Or(v.Path(), s.content.path)
	}
	s.timeline = backstage.OfType((*controller.Controller)(nil)).ReadSteps(v)
	l.qualifyEvents(s, s.timeline, s.content.path)
}

func (s *state) readParams(v value) {
	for _, p := range v.Pairs() {
		at := s.source.at(p.Value)
		s.params = append(s.params, param{place: at, key: p.Key, value: as[any](p.Value)})
		if s.playsClips {
			at.failf("nothing reads this; only a factory takes params")
		}
	}
}

// qualifyEvents gives the events that a timeline sends and waits for their full names.
func (l *loader) qualifyEvents(s *state, steps controller.Steps, path string) {
	for i, step := range steps {
		at := place{source: s.source, path: problem.Index(path, i)}
		use := func(name *string) int32 {
			e := l.resolve(s.mod, at.below("event"), &l.eventNames, "event", *name)
			if e != none {
				*name = l.events[e].Name
				l.events[e].used = true
			}
			return e
		}
		switch step := step.(type) {
		case controller.Steps:
			l.qualifyEvents(s, step, at.path+".steps")
		case controller.Parallel:
			l.qualifyEvents(s, step.Steps, at.path+".steps")
		case controller.Play:
			checkPlay(&step, at)
		case controller.Send:
			use(&step.Event)
			steps[i] = step
		case controller.WaitEvent:
			e := use(&step.Event)
			if !slices.Contains(s.awaited, e) {
				s.awaited = append(s.awaited, e)
			}
			steps[i] = step
		}
	}
}

// checkPlay refuses the options that need a controller's own transitions and requests.
func checkPlay(p *controller.Play, at place) {
	if p.Inertial || p.ModelSpace || p.RandomPhase || p.SpeedSpread != 0 || p.WarpTo != nil {
		at.failf("a graph's play takes none of inertial, space, startPhase, speedSpread and warpTo; a controller's does")
	}
}

// gainSpec is a state's kp or kd as written: for every joint, or for some.
type gainSpec struct {
	all    *float32
	joints []jointGain
}

type jointGain struct {
	place
	joint string
	gain  float32
}

func (s *state) readGains(v value) {
	keys := as[struct{ Kp, Kd value }](v)
	s.kp = readGain(keys.Kp, s.source)
	s.kd = readGain(keys.Kd, s.source)
}

func readGain(v value, s *source) (spec gainSpec) {
	one := func(v value) *float32 {
		gain := as[*float32](v)
		if gain != nil && *gain < 0 {
			s.at(v).failf("a gain must not be negative, and this is %v", *gain)
		}
		return gain
	}
	if !v.IsMap() {
		return gainSpec{all: one(v)}
	}
	for _, p := range v.Pairs() {
		if gain := one(p.Value); gain != nil {
			spec.joints = append(spec.joints, jointGain{place: s.at(p.Value), joint: p.Key, gain: *gain})
		}
	}
	return spec
}
