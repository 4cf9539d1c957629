// Package about gathers what hosts in C and JavaScript are told of definitions and characters.
package about

import (
	"encoding"
	"reflect"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// Object is a JSON object.
type Object = map[string]any

// Config returns a config under the keys of a character file.
func Config(c layers.Config) any { return valueOf(reflect.ValueOf(c)) }

// Features returns the name, status and detail of each of a definition's features.
func Features(d *poise.Definition) []Object {
	return each(d.Features(), func(f layers.Feature) Object {
		return Object{"name": f.Name, "status": f.Status.String(), "detail": f.Detail}
	})
}

// Graph returns what a user interface needs of a definition's graph, or nil if it has none.
func Graph(d *poise.Definition) Object {
	if d.Graph() == nil {
		return nil
	}

	s := d.Graph().System()
	return Object{
		"initial": s.Initial(),
		"slots":   append([]string{}, s.Slots()...),
		"states":  each(s.States(), state),
		"events":  each(s.Events(), event),
		"routes":  each(s.Routes(), route),
		"actions": each(s.Actions(), action),
	}
}

func state(s graph.State) Object {
	return Object{"name": s.Name, "id": s.ID, "manifest": manifest(s.Manifest)}
}

func event(e graph.Event) Object {
	return Object{"name": e.Name, "slot": e.Slot, "value": e.Value, "anyChange": e.AnyChange}
}

func route(r graph.Route) Object {
	return Object{
		"from":       r.From,
		"event":      r.Event,
		"to":         r.To,
		"action":     r.Action,
		"transition": r.Transition,
		"delay":      exact.Seconds(r.Delay),
	}
}

func action(a graph.Action) Object {
	object := route(a.Route)
	object["manifest"] = manifest(a.Manifest)
	return object
}

func manifest(m graph.Manifest) Object {
	return Object{
		"label":          m.Label,
		"priority":       m.Priority,
		"index":          m.Index,
		"group":          m.Group,
		"icon":           m.Icon,
		"confirm":        m.Confirm,
		"confirmMessage": m.ConfirmMessage,
		"extra":          m.Extra,
	}
}

// each describes some items. With none, the list is empty, and not null.
func each[T any](items []T, describe func(T) Object) []Object {
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = describe(item)
	}
	return objects
}

// valueOf returns a value as a file would give it.
func valueOf(v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Duration:
		return exact.Seconds(value)
	case encoding.TextMarshaler:
		return value
	}
	if v.Kind() != reflect.Struct {
		return v.Interface()
	}

	object := Object{}
	for field, value := range v.Fields() {
		if key, _ := yamlfile.Key(field); key != "" {
			object[key] = valueOf(value)
		}
	}
	return object
}
