package controller

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/yamlfile"
)

// machineKeys is what a machine has whether it is written in line or in a list.
type machineKeys struct {
	Initial        string
	States         yamlfile.Value
	Responses      []yamlfile.Value
	Rules          []ruleKeys
	MaxTransitions int
}

// ruleKeys is a rule as a file has it.
type ruleKeys struct {
	Name, From, To string
	Duration       *time.Duration
	Curve          *anim.Ease
	Sync           *syncKeys
	Inertial       *bool
}

// specKeys is a controller as a file has it.
type specKeys struct {
	machineKeys
	Machines []struct {
		Name string
		machineKeys
		Mask string
		Rank *anim.Rank
	}
	Parameters, Blends yamlfile.Value
	Capacities         Capacities
}

// blendKeys is a blend as a file has it.
type blendKeys struct {
	Parameters []string
	Children   []Child
}

// readSpec reads a spec, noting in the value's file what cannot be read. The rest is
// left to [Compile], whose problems have paths below the same value.
func readSpec(v yamlfile.Value) Spec {
	var keys specKeys
	v.Decode(&keys)
	inline := keys.machine()
	spec := Spec{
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
		x, isBool := readNumber(p.Value)
		spec.Parameters = append(spec.Parameters, Parameter{Name: p.Key, Bool: isBool, Default: x})
	}

	for _, p := range keys.Blends.Pairs() {
		blend := readAs[blendKeys](p.Value)
		spec.Blends = append(spec.Blends, Blend{
			Name:       p.Key,
			Parameters: blend.Parameters,
			Children:   blend.Children,
		})
	}
	return spec
}

func (k *machineKeys) machine() Machine {
	m := Machine{
		Initial:        k.Initial,
		Responses:      readResponses(k.Responses),
		MaxTransitions: k.MaxTransitions,
	}
	for _, p := range k.States.Pairs() {
		m.States = append(m.States, readState(p.Key, p.Value))
	}
	for _, r := range k.Rules {
		m.Rules = append(m.Rules, Rule{
			Name:     r.Name,
			From:     r.From,
			To:       r.To,
			Duration: optionalTime(r.Duration),
			Curve:    r.Curve,
			Sync:     r.Sync.sync(),
			Inertial: r.Inertial,
		})
	}
	return m
}

// stateKeys is a state as a file has it.
type stateKeys struct {
	Parent, Initial, Next string
	Transition            *time.Duration
	Timeline              struct {
		Steps yamlfile.Value `yaml:",short"`
	}
	Responses                  []yamlfile.Value
	OnEnter, OnExit, OnBlended yamlfile.Value

	Inertial *bool
	Movement Movement
	Suppress []string
	Stance   string
}

func readState(name string, v yamlfile.Value) State {
	var keys stateKeys
	v.Decode(&keys)
	return State{
		Name:       name,
		Parent:     keys.Parent,
		Initial:    keys.Initial,
		Next:       keys.Next,
		Transition: optionalTime(keys.Transition),
		Timeline:   readSteps(keys.Timeline.Steps),
		Responses:  readResponses(keys.Responses),
		OnEnter:    readSteps(keys.OnEnter),
		OnExit:     readSteps(keys.OnExit),
		OnBlended:  readSteps(keys.OnBlended),
		Inertial:   keys.Inertial,
		Movement:   keys.Movement,
		Suppress:   keys.Suppress,
		Stance:     keys.Stance,
	}
}

// optionalTime keeps a zero that was written apart from a key that was left out.
func optionalTime(d *time.Duration) time.Duration {
	switch {
	case d == nil:
		return 0
	case *d == 0:
		return Instant
	}
	return *d
}

// readAs reads a value as a T. What is absent is left zero.
func readAs[T any](v yamlfile.Value) (x T) {
	v.Decode(&x)
	return x
}

// readUntyped reads a value as whatever it is.
func readUntyped(v yamlfile.Value) any { return readAs[any](v) }

// readNumber reads a number, or a boolean as 0 or 1.
func readNumber(v yamlfile.Value) (x float64, isBool bool) {
	switch given := readUntyped(v).(type) {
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
