package graph

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/problem"
)

var (
	manifestKeys = []string{"label", "priority", "index", "group", "icon", "confirm", "confirm_message"}
	stateKeys    = append([]string{"id", "manifest", "clip", "loop", "timeline", "factory", "params", "gains", "speed_profile"}, manifestKeys...)
)

func (l *loader) readStates() {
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
			var indexAt place
			s.Manifest, indexAt = readManifest(m.source, keys.values["manifest"], &keys)
			if first, taken := indexes[s.Manifest.Index]; taken {
				indexAt.failf("two states have index %d; the first is at %s", s.Manifest.Index, first.where())
			} else if s.Manifest.Index != none {
				indexes[s.Manifest.Index] = indexAt
			}
			s.Manifest.Label = cmp.Or(s.Manifest.Label, p.Key)
			l.readContent(&s, &keys)
			s.readGains(keys.values["gains"])
			if v := keys.values["speed_profile"]; v.Present() {
				if i := l.resolve(m, m.source.at(v), &l.speedNames, "speed profile", as[string](v)); i != none {
					s.speed = l.speeds[i]
				}
			}
			m.states[p.Key] = int32(len(l.states))
			l.stateNames.put(name, int32(len(l.states)))
			l.states = append(l.states, s)
		}
	}
	l.assignIndexes(indexes)
}

func (s *state) readID(keys *section, taken map[int32]place) {
	s.ID = int32(crc32.ChecksumIEEE([]byte(s.Name)) & math.MaxInt32)
	keys.values["id"].Decode(&s.ID)
	at := keys.at("id")
	first, repeated := taken[s.ID]
	if s.ID < 0 {
		at.failf("an id must be from 0 to %d", math.MaxInt32)
	} else if repeated {
		at.failf("two states have id %d; the first is at %s", s.ID, first.where())
	} else {
		taken[s.ID] = at
	}
}

// assignIndexes gives the lowest free indexes to the states that have none.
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
			*dst, at = *x, keys.at(key)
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
		if v.Present() && s.content != s.place {
			s.source.at(v).failf("a state takes only one of clip, timeline and factory")
		} else if v.Present() {
			s.content = s.source.at(v)
		}
	}
	s.factory, s.plays, s.oneClip = as[string](factory), clip.Present() || timeline.Present(), clip.Present()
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
		if timeline.IsMap() {
			timeline = as[struct{ Steps value }](timeline).Steps
			s.content.path = cmp.Or(timeline.Path(), s.content.path)
		}
		s.timeline = backstage.OfType((*controller.Controller)(nil)).ReadSteps(timeline)
		l.qualifyEvents(s, s.timeline, s.content.path)
	}
	for _, p := range keys.values["params"].Pairs() {
		s.params = append(s.params, param{place: s.source.at(p.Value), key: p.Key, value: as[any](p.Value)})
		if s.plays {
			s.source.at(p.Value).failf("nothing reads this; only a factory takes params")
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
				*name, l.events[e].used = l.events[e].Name, true
			}
			return e
		}
		switch step := step.(type) {
		case controller.Steps:
			l.qualifyEvents(s, step, at.path+".steps")
		case controller.Parallel:
			l.qualifyEvents(s, step.Steps, at.path+".steps")
		case controller.Send:
			use(&step.Event)
			steps[i] = step
		case controller.WaitEvent:
			if e := use(&step.Event); !slices.Contains(s.awaited, e) {
				s.awaited = append(s.awaited, e)
			}
			steps[i] = step
		}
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
	s.kp, s.kd = readGain(keys.Kp, s.source), readGain(keys.Kd, s.source)
}

func readGain(v value, s *source) (spec gainSpec) {
	one := func(v value) *float32 {
		gain := as[*float32](v)
		if gain != nil && *gain < 0 {
			s.at(v).fail(fmt.Errorf("a gain must not be negative, and this is %v", *gain))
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
