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
	Type, Clip, Blend, Options, Wait, Target yamlfile.Value
	Seconds, Event, Marker, Frame, Payload   yamlfile.Value
	Parameter, Value, Steps, Join            yamlfile.Value

	ID yamlfile.Value `yaml:"id"`
	playBodyKeys
}

// stepType says which keys a type of step takes. Whether a name is missing is
// left to [Compile], so a key is needed here only if its zero is a real value.
type stepType struct {
	name   string
	needs  string
	allows []string
}

var stepTypes = []stepType{
	{name: "play", allows: []string{"clip", "blend", "id", "options", "wait", "end", "inertial", "space", "startPhase", "speedSpread", "warpTo"}},
	{name: "stop", allows: []string{"target", "options"}},
	{name: "wait", needs: "seconds"},
	{name: "waitEvent", allows: []string{"event"}},
	{name: "waitMarker", allows: []string{"marker", "target"}},
	{name: "waitFrame", needs: "frame", allows: []string{"target"}},
	{name: "emit", allows: []string{"event", "payload"}},
	{name: "send", allows: []string{"event", "payload"}},
	{name: "set", needs: "value", allows: []string{"parameter"}},
	{name: "sequence", needs: "steps"},
	{name: "parallel", needs: "steps", allows: []string{"join"}},
}

// checkKeys notes a key that the step lacks, and each that belongs to another type.
func (t *stepType) checkKeys(step yamlfile.Value, keys stepKeys) {
	takes := t.allows
	if t.needs != "" {
		takes = append([]string{t.needs}, t.allows...)
	}

	for _, field := range reflect.VisibleFields(reflect.TypeFor[stepKeys]()) {
		if field.Anonymous {
			continue
		}
		key, _ := yamlfile.Key(field)
		given := reflect.ValueOf(keys).FieldByIndex(field.Index).Interface().(yamlfile.Value)
		switch {
		case key == "type":
		case key == t.needs && !given.Present():
			step.Fail(fmt.Errorf("a %s step needs the key %q", t.name, key))
		case given.Present() && !slices.Contains(takes, key):
			given.Fail(fmt.Errorf("a %s step takes only: %s", t.name, strings.Join(takes, ", ")))
		}
	}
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

	name := readChoice(keys.Type, "step type", typeNames...)
	if i := slices.Index(typeNames, name); i >= 0 {
		stepTypes[i].checkKeys(v, keys)
	}
	return keys.step(name)
}

// step reads the keys as a step of a type, or with none, as an empty sequence.
func (k *stepKeys) step(typeName string) Step {
	switch typeName {
	case "play":
		return readPlay(k)
	case "stop":
		target := readAs[string](k.Target)
		options := readAs[struct{ FadeOut time.Duration }](k.Options)
		return Stop{Target: target, FadeOut: options.FadeOut}
	case "wait":
		return Wait(readAs[time.Duration](k.Seconds))
	case "waitEvent":
		return WaitEvent{Event: readAs[string](k.Event)}
	case "waitMarker":
		return WaitMarker{Marker: readAs[string](k.Marker), Target: readAs[string](k.Target)}
	case "waitFrame":
		return WaitFrame{Frame: readAs[float64](k.Frame), Target: readAs[string](k.Target)}
	case "emit":
		return Emit{Event: readAs[string](k.Event), Payload: readUntyped(k.Payload)}
	case "send":
		return Send{Event: readAs[string](k.Event), Payload: readUntyped(k.Payload)}
	case "set":
		x, _ := readNumber(k.Value)
		return Set{Parameter: readAs[string](k.Parameter), Value: x}
	case "sequence":
		return readSteps(k.Steps)
	case "parallel":
		return Parallel{Steps: readSteps(k.Steps), Join: readAs[Join](k.Join)}
	}
	return Steps{}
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
	playBodyKeys
}

func readPlay(k *stepKeys) Play {
	o := readAs[playOptionKeys](k.Options)
	p := Play{
		Clip:              readAs[string](k.Clip),
		Blend:             readAs[string](k.Blend),
		ID:                cmp.Or(readAs[string](k.ID), o.ID),
		Repeat:            o.Repeat,
		Wait:              readWait(k.Wait),
		Weight:            o.Weight,
		Mask:              o.Mask,
		Additive:          o.Additive,
		Range:             Range{Start: readPoint(o.Range.Start), End: readPoint(o.Range.End)},
		Sync:              o.Sync.sync(),
		FadeIn:            o.FadeIn,
		CompletionFadeOut: optionalTime(o.CompletionFadeOut),
	}

	p.readBodyKeys(&k.playBodyKeys, &o.playBodyKeys)
	if name, isName := readUntyped(o.SpeedRatio).(string); isName {
		p.SpeedParameter = name
	} else {
		o.SpeedRatio.Decode(&p.SpeedRatio)
	}
	return p
}

// readWait reads whether a play blocks.
func readWait(v yamlfile.Value) bool {
	word := readChoice(v, "wait", "false", "complete", "true")
	return word == "complete" || word == "true"
}

// pointKeys is a place in a clip as a file has it.
type pointKeys struct {
	Time   *time.Duration `yaml:",short"`
	Frame  *float64
	Marker string
}

// readPoint reads seconds, a marker's name, or a map that says which it has.
func readPoint(v yamlfile.Value) Point {
	if name, isName := readUntyped(v).(string); isName {
		return Point{Marker: name}
	}

	keys := readAs[pointKeys](v)
	p := Point{Time: optionalTime(keys.Time), Marker: keys.Marker}
	if keys.Frame != nil {
		p.Frame = *keys.Frame
		if p == (Point{}) {
			p.Time = Instant // Frame 0 would otherwise read as no point.
		}
	}
	return p
}

// syncKeys is a sync as a file has it.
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
