package controllerfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/yamlfile"
)

// stepKeys has the keys of every type of step.
type stepKeys struct {
	Type, Clip, Blend, Options, Wait, Target, Seconds, Event, Marker, Frame, Payload, Parameter, Value, Steps, Join value

	ID value `yaml:"id"`
}

var stepTypes = []struct {
	name          string
	needs, allows string
	read          func(*stepKeys) controller.Step
}{
	{name: "play", needs: "", allows: "clip blend id options wait", read: play},
	{
		name:   "stop",
		needs:  "",
		allows: "target options",
		read: func(k *stepKeys) controller.Step {
			return controller.Stop{
				Target:  as[string](k.Target),
				FadeOut: as[struct{ FadeOut time.Duration }](k.Options).FadeOut,
			}
		},
	},
	{
		name:   "wait",
		needs:  "seconds",
		allows: "",
		read:   func(k *stepKeys) controller.Step { return controller.Wait(as[time.Duration](k.Seconds)) },
	},
	{
		name:   "waitEvent",
		needs:  "",
		allows: "event",
		read:   func(k *stepKeys) controller.Step { return controller.WaitEvent{Event: as[string](k.Event)} },
	},
	{
		name:   "waitMarker",
		needs:  "",
		allows: "marker target",
		read: func(k *stepKeys) controller.Step {
			return controller.WaitMarker{Marker: as[string](k.Marker), Target: as[string](k.Target)}
		},
	},
	{
		name:   "waitFrame",
		needs:  "frame",
		allows: "target",
		read: func(k *stepKeys) controller.Step {
			return controller.WaitFrame{Frame: as[float64](k.Frame), Target: as[string](k.Target)}
		},
	},
	{
		name:   "emit",
		needs:  "",
		allows: "event payload",
		read: func(k *stepKeys) controller.Step {
			return controller.Emit{Event: as[string](k.Event), Payload: untyped(k.Payload)}
		},
	},
	{
		name:   "send",
		needs:  "",
		allows: "event payload",
		read: func(k *stepKeys) controller.Step {
			return controller.Send{Event: as[string](k.Event), Payload: untyped(k.Payload)}
		},
	},
	{
		name:   "set",
		needs:  "value",
		allows: "parameter",
		read: func(k *stepKeys) controller.Step {
			x, _ := number(k.Value)
			return controller.Set{Parameter: as[string](k.Parameter), Value: x}
		},
	},
	{name: "sequence", needs: "steps", allows: "", read: nil},
	{name: "parallel", needs: "steps", allows: "join", read: nil},
}

func as[T any](v value) (x T) {
	v.Decode(&x)
	return x
}

// Steps reads a list of steps. One that cannot be read becomes an empty
// sequence, so that the others keep their places.
func Steps(v yamlfile.Value) (steps controller.Steps) {
	for _, item := range as[[]value](v) {
		steps = append(steps, step(item))
	}
	return steps
}

func step(v value) controller.Step {
	keys := as[stepKeys](v)
	typeNames := make([]string, len(stepTypes))
	for i, t := range stepTypes {
		typeNames[i] = t.name
	}
	if v.IsMap() && !keys.Type.Present() {
		v.Fail(errors.New("a step needs a type: " + strings.Join(typeNames, ", ")))
	}
	i := choice(keys.Type, "step type", typeNames...)
	if i < 0 {
		return controller.Steps{}
	}
	t := stepTypes[i]
	for field, given := range reflect.ValueOf(keys).Fields() {
		key, _ := yamlfile.Key(field)
		switch given := given.Interface().(value); {
		case key == "type":
		case key == t.needs && !given.Present():
			v.Fail(fmt.Errorf("a %s step needs the key %q", t.name, key))
		case key != t.needs && given.Present() && !slices.Contains(strings.Fields(t.allows), key):
			given.Fail(fmt.Errorf("a %s step takes only: %s", t.name, strings.Join(strings.Fields(t.needs+" "+t.allows), ", ")))
		}
	}
	switch t.name { // In the table, these would make it refer to itself.
	case "sequence":
		return Steps(keys.Steps)
	case "parallel":
		return controller.Parallel{Steps: Steps(keys.Steps), Join: as[controller.Join](keys.Join)}
	}
	return t.read(&keys)
}

func play(k *stepKeys) controller.Step {
	o := as[struct {
		ID                string `yaml:"id"`
		Repeat            int
		SpeedRatio        value
		Weight            *float64
		FadeIn            time.Duration
		CompletionFadeOut *time.Duration
		Mask              string
		Additive          bool
		Range             struct{ Start, End value }
		Sync              *syncKeys
	}](k.Options)
	p := controller.Play{
		Clip:              as[string](k.Clip),
		Blend:             as[string](k.Blend),
		ID:                cmp.Or(as[string](k.ID), o.ID),
		Repeat:            o.Repeat,
		Wait:              choice(k.Wait, "wait", "false", "complete", "true") > 0,
		Weight:            o.Weight,
		Mask:              o.Mask,
		Additive:          o.Additive,
		Range:             controller.Range{Start: point(o.Range.Start), End: point(o.Range.End)},
		Sync:              o.Sync.sync(),
		FadeIn:            o.FadeIn,
		CompletionFadeOut: optional(o.CompletionFadeOut),
	}
	if name, isName := untyped(o.SpeedRatio).(string); isName {
		p.SpeedParameter = name
	} else {
		o.SpeedRatio.Decode(&p.SpeedRatio)
	}
	return p
}

// point reads seconds, a marker's name, or a map that says which it has.
func point(v value) controller.Point {
	var keys struct {
		Time   *time.Duration `yaml:",short"`
		Frame  *float64
		Marker string
	}
	if name, isName := untyped(v).(string); isName {
		return controller.Point{Marker: name}
	}
	v.Decode(&keys)
	p := controller.Point{Time: optional(keys.Time), Marker: keys.Marker}
	if keys.Frame != nil {
		p.Frame = *keys.Frame
		if p == (controller.Point{}) {
			p.Time = controller.Instant
		}
	}
	return p
}

type syncKeys struct {
	Target string `yaml:",short"`
	Mode   controller.SyncMode
	Offset float64
	Wrap   *bool
	Follow bool
}

func (k *syncKeys) sync() *controller.Sync {
	if k == nil {
		return nil
	}
	return &controller.Sync{
		Target: k.Target,
		Mode:   k.Mode,
		Offset: k.Offset,
		Clamp:  k.Wrap != nil && !*k.Wrap,
		Follow: k.Follow,
	}
}
