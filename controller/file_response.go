package controller

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/yamlfile"
)

// responseKeys is a response as a file has it.
type responseKeys struct {
	Event              string
	When               []testKeys
	Target, OnActive   yamlfile.Value
	Enqueue, Exclusive bool
}

func readResponses(list []yamlfile.Value) (all []Response) {
	for _, v := range list {
		var keys responseKeys
		v.Decode(&keys)
		r := Response{
			Event:     keys.Event,
			Target:    readTarget(keys.Target),
			Enqueue:   keys.Enqueue,
			Exclusive: keys.Exclusive,
		}
		if keys.OnActive.IsMap() {
			var fade struct{ FadeOut *time.Duration }
			keys.OnActive.Decode(&fade)
			r.OnActive.FadeOut = optionalTime(fade.FadeOut)
		} else {
			r.OnActive.Keep = readChoice(keys.OnActive, "onActive", "stop", "keep") == 1
		}
		for _, t := range keys.When {
			r.When = append(r.When, t.test())
		}
		all = append(all, r)
	}
	return all
}

// readChoice returns which of some words a value is, or -1.
func readChoice(v yamlfile.Value, kind string, words ...string) int {
	if !v.Present() {
		return -1
	}
	var word string
	v.Decode(&word)
	i := names.Index(word, words)
	if i < 0 && !v.IsList() && !v.IsMap() {
		v.Fail(names.Unknown(kind, word, words))
	}
	return i
}

type testKeys struct {
	Parameter, Op          string
	Value                  yamlfile.Value
	State, Window, Machine string
	Not                    bool
}

func (t testKeys) test() Test {
	if t.Op == "" && t.Value.Present() {
		t.Op = "=="
	}
	x, _ := readNumber(t.Value)
	return Test{
		Parameter: t.Parameter,
		Op:        t.Op,
		Value:     x,
		State:     t.State,
		Window:    t.Window,
		Machine:   t.Machine,
		Not:       t.Not,
	}
}

// targetKeys is a response's target as a file has it.
type targetKeys struct {
	TargetState, Rule            string
	Transition, ReturnTransition *time.Duration
	Curve                        *anim.Ease
	Sync                         *syncKeys
	Force, KeepStack             bool
	ReturnTo, Steps              yamlfile.Value
	Pop, Consume, Ignore         bool
}

func readTarget(v yamlfile.Value) Target {
	simple := []Target{Pop{}, Consume{}, Ignore{}}
	if !v.IsMap() {
		if i := readChoice(v, "target", "pop", "consume", "ignore"); i >= 0 {
			return simple[i]
		}
		return nil
	}
	var keys targetKeys
	v.Decode(&keys)
	to := To{
		State:            keys.TargetState,
		Rule:             keys.Rule,
		Transition:       optionalTime(keys.Transition),
		Curve:            keys.Curve,
		Sync:             keys.Sync.sync(),
		Force:            keys.Force,
		KeepStack:        keys.KeepStack,
		ReturnTransition: optionalTime(keys.ReturnTransition),
	}
	if push, isBool := readUntyped(keys.ReturnTo).(bool); isBool {
		to.Return = push
	} else {
		keys.ReturnTo.Decode(&to.ReturnTo)
	}
	var found []Target
	if to != (To{}) {
		found = append(found, to)
	}
	if keys.Steps.Present() {
		found = append(found, readSteps(keys.Steps))
	}
	for i, set := range []bool{keys.Pop, keys.Consume, keys.Ignore} {
		if set {
			found = append(found, simple[i])
		}
	}
	if len(found) == 0 {
		return nil
	}
	if len(found) > 1 {
		v.Fail(errors.New("a target is only one of: targetState with its options, steps, pop, consume, ignore"))
	}
	return found[len(found)-1]
}

// readChange reads a change of state: a state's name, or a response's target that
// leads to one.
func readChange(v yamlfile.Value) To {
	if !v.IsMap() {
		return To{State: readAs[string](v)}
	}
	to, ok := readTarget(v).(To)
	if !ok {
		v.Fail(errors.New("a change needs either targetState or rule"))
	}
	return to
}
