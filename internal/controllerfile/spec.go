// Package controllerfile reads a controller's spec from YAML.
//
// It reports what cannot be read. What is read but wrong is left to
// controller.Compile, whose problems have paths below the same value, so that
// the file can give them their lines.
package controllerfile

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/yamlfile"
)

type value = yamlfile.Value

// MachineKeys is what a machine has whether it is written in line or in a list.
// It is exported only so that it can be embedded and filled by reflection.
type MachineKeys struct {
	Initial        string
	States         value
	Responses      []value
	Rules          []rule
	MaxTransitions int
}

type rule struct {
	Name, From, To string
	Duration       *time.Duration
	Curve          *anim.Ease
	Sync           *syncKeys
}

// Decode reads a spec, recording problems in the value's file.
func Decode(v yamlfile.Value) controller.Spec {
	var keys struct {
		MachineKeys
		Machines []struct {
			Name string
			MachineKeys
			Mask string
			Rank *anim.Rank
		}
		Parameters, Blends value
		Capacities         controller.Capacities
	}
	v.Decode(&keys)
	inline := keys.machine()
	spec := controller.Spec{
		Initial:        inline.Initial,
		States:         inline.States,
		Responses:      inline.Responses,
		Rules:          inline.Rules,
		Capacities:     keys.Capacities,
		MaxTransitions: keys.MaxTransitions,
	}
	for _, given := range keys.Machines {
		m := given.machine()
		m.Name = given.Name
		m.Mask = given.Mask
		m.Rank = given.Rank
		spec.Machines = append(spec.Machines, m)
	}
	for _, p := range keys.Parameters.Pairs() {
		x, isBool := number(p.Value)
		spec.Parameters = append(spec.Parameters, controller.Parameter{Name: p.Key, Bool: isBool, Default: x})
	}
	for _, p := range keys.Blends.Pairs() {
		var blend struct {
			Parameters []string
			Children   []controller.Child
		}
		p.Value.Decode(&blend)
		spec.Blends = append(spec.Blends, controller.Blend{
			Name:       p.Key,
			Parameters: blend.Parameters,
			Children:   blend.Children,
		})
	}
	return spec
}

func (k *MachineKeys) machine() controller.Machine {
	m := controller.Machine{
		Initial:        k.Initial,
		Responses:      responses(k.Responses),
		MaxTransitions: k.MaxTransitions,
	}
	for _, p := range k.States.Pairs() {
		m.States = append(m.States, state(p.Key, p.Value))
	}
	for _, r := range k.Rules {
		m.Rules = append(m.Rules, controller.Rule{
			Name:     r.Name,
			From:     r.From,
			To:       r.To,
			Duration: optional(r.Duration),
			Curve:    r.Curve,
			Sync:     r.Sync.sync(),
		})
	}
	return m
}

func state(name string, v value) controller.State {
	var keys struct {
		Parent, Initial, Next string
		Transition            *time.Duration
		Timeline              struct {
			Steps value `yaml:",short"`
		}
		Responses                  []value
		OnEnter, OnExit, OnBlended value
	}
	v.Decode(&keys)
	return controller.State{
		Name:       name,
		Parent:     keys.Parent,
		Initial:    keys.Initial,
		Next:       keys.Next,
		Transition: optional(keys.Transition),
		Timeline:   Steps(keys.Timeline.Steps),
		Responses:  responses(keys.Responses),
		OnEnter:    Steps(keys.OnEnter),
		OnExit:     Steps(keys.OnExit),
		OnBlended:  Steps(keys.OnBlended),
	}
}

// optional keeps a zero that was written apart from a key that was left out.
func optional(d *time.Duration) time.Duration {
	switch {
	case d == nil:
		return 0
	case *d == 0:
		return controller.Instant
	}
	return *d
}

func untyped(v value) (x any) {
	v.Decode(&x)
	return x
}

// number reads a number, or a boolean as 0 or 1.
func number(v value) (x float64, isBool bool) {
	switch given := untyped(v).(type) {
	case nil:
	case float64:
		return given, false
	case bool:
		if given {
			return 1, true
		}
		return 0, true
	default:
		v.Fail(errors.New("expected a number, true or false"))
	}
	return 0, false
}
