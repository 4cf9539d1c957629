package controller

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/internal/yamlfile"
)

// stepKeys has the keys of every type of step.
type stepKeys struct {
	Type, Clip, Blend, Options, Wait, Target, Seconds, Event, Marker, Frame, Payload, Parameter, Value, Steps, Join yamlfile.Value

	ID yamlfile.Value `yaml:"id"`
}

var stepTypes = []struct {
	name          string
	needs, allows string
	read          func(*stepKeys) Step
}{
	{name: "play", needs: "", allows: "clip blend id options wait", read: readPlay},
	{
		name:   "stop",
		needs:  "",
		allows: "target options",
		read: func(k *stepKeys) Step {
			return Stop{
				Target:  readAs[string](k.Target),
				FadeOut: readAs[struct{ FadeOut time.Duration }](k.Options).FadeOut,
			}
		},
	},
	{
		name:   "wait",
		needs:  "seconds",
		allows: "",
		read:   func(k *stepKeys) Step { return Wait(readAs[time.Duration](k.Seconds)) },
	},
	{
		name:   "waitEvent",
		needs:  "",
		allows: "event",
		read:   func(k *stepKeys) Step { return WaitEvent{Event: readAs[string](k.Event)} },
	},
	{
		name:   "waitMarker",
		needs:  "",
		allows: "marker target",
		read: func(k *stepKeys) Step {
			return WaitMarker{Marker: readAs[string](k.Marker), Target: readAs[string](k.Target)}
		},
	},
	{
		name:   "waitFrame",
		needs:  "frame",
		allows: "target",
		read: func(k *stepKeys) Step {
			return WaitFrame{Frame: readAs[float64](k.Frame), Target: readAs[string](k.Target)}
		},
	},
	{
		name:   "emit",
		needs:  "",
		allows: "event payload",
		read: func(k *stepKeys) Step {
			return Emit{Event: readAs[string](k.Event), Payload: readUntyped(k.Payload)}
		},
	},
	{
		name:   "send",
		needs:  "",
		allows: "event payload",
		read: func(k *stepKeys) Step {
			return Send{Event: readAs[string](k.Event), Payload: readUntyped(k.Payload)}
		},
	},
	{
		name:   "set",
		needs:  "value",
		allows: "parameter",
		read: func(k *stepKeys) Step {
			x, _ := readNumber(k.Value)
			return Set{Parameter: readAs[string](k.Parameter), Value: x}
		},
	},
	{name: "sequence", needs: "steps", allows: "", read: nil},
	{name: "parallel", needs: "steps", allows: "join", read: nil},
}

func readAs[T any](v yamlfile.Value) (x T) {
	v.Decode(&x)
	return x
}

// readSteps reads a list of steps. One that cannot be read becomes an empty
// sequence, so that the others keep their places.
func readSteps(v yamlfile.Value) (steps Steps) {
	for _, item := range readAs[[]yamlfile.Value](v) {
		steps = append(steps, readStep(item))
	}
	return steps
}

func readStep(v yamlfile.Value) Step {
	keys := readAs[stepKeys](v)
	typeNames := make([]string, len(stepTypes))
	for i, t := range stepTypes {
		typeNames[i] = t.name
	}
	if v.IsMap() && !keys.Type.Present() {
		v.Fail(errors.New("a step needs a type: " + strings.Join(typeNames, ", ")))
	}
	i := readChoice(keys.Type, "step type", typeNames...)
	if i < 0 {
		return Steps{}
	}
	t := stepTypes[i]
	for field, given := range reflect.ValueOf(keys).Fields() {
		key, _ := yamlfile.Key(field)
		switch given := given.Interface().(yamlfile.Value); {
		case key == "type":
		case key == t.needs && !given.Present():
			v.Fail(fmt.Errorf("a %s step needs the key %q", t.name, key))
		case key != t.needs && given.Present() && !slices.Contains(strings.Fields(t.allows), key):
			given.Fail(fmt.Errorf("a %s step takes only: %s", t.name, strings.Join(strings.Fields(t.needs+" "+t.allows), ", ")))
		}
	}
	switch t.name { // In the table, these would make it refer to itself.
	case "sequence":
		return readSteps(keys.Steps)
	case "parallel":
		return Parallel{Steps: readSteps(keys.Steps), Join: readAs[Join](keys.Join)}
	}
	return t.read(&keys)
}

// playOptionKeys is the options of a play step as a file has them.
type playOptionKeys struct {
	ID                string `yaml:"id"`
	Repeat            int
	SpeedRatio        yamlfile.Value
	Weight            *float64
	FadeIn            time.Duration
	CompletionFadeOut *time.Duration
	Mask              string
	Additive          bool
	Range             struct{ Start, End yamlfile.Value }
	Sync              *syncKeys
}

func readPlay(k *stepKeys) Step {
	o := readAs[playOptionKeys](k.Options)
	p := Play{
		Clip:              readAs[string](k.Clip),
		Blend:             readAs[string](k.Blend),
		ID:                cmp.Or(readAs[string](k.ID), o.ID),
		Repeat:            o.Repeat,
		Wait:              readChoice(k.Wait, "wait", "false", "complete", "true") > 0,
		Weight:            o.Weight,
		Mask:              o.Mask,
		Additive:          o.Additive,
		Range:             Range{Start: readPoint(o.Range.Start), End: readPoint(o.Range.End)},
		Sync:              o.Sync.sync(),
		FadeIn:            o.FadeIn,
		CompletionFadeOut: optionalTime(o.CompletionFadeOut),
	}
	if name, isName := readUntyped(o.SpeedRatio).(string); isName {
		p.SpeedParameter = name
	} else {
		o.SpeedRatio.Decode(&p.SpeedRatio)
	}
	return p
}

// pointKeys is a place in a clip as a file has it.
type pointKeys struct {
	Time   *time.Duration `yaml:",short"`
	Frame  *float64
	Marker string
}

// readPoint reads seconds, a marker's name, or a map that says which it has.
func readPoint(v yamlfile.Value) Point {
	var keys pointKeys
	if name, isName := readUntyped(v).(string); isName {
		return Point{Marker: name}
	}
	v.Decode(&keys)
	p := Point{Time: optionalTime(keys.Time), Marker: keys.Marker}
	if keys.Frame != nil {
		p.Frame = *keys.Frame
		if p == (Point{}) {
			p.Time = Instant
		}
	}
	return p
}

type syncKeys struct {
	Target string `yaml:",short"`
	Mode   SyncMode
	Offset float64
	Wrap   *bool
	Follow bool
}

func (k *syncKeys) sync() *Sync {
	if k == nil {
		return nil
	}
	return &Sync{
		Target: k.Target,
		Mode:   k.Mode,
		Offset: k.Offset,
		Clamp:  k.Wrap != nil && !*k.Wrap,
		Follow: k.Follow,
	}
}
