package controllerfile

import (
	"errors"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/yamlfile"
)

func responses(list []value) (all []controller.Response) {
	for _, v := range list {
		var keys struct {
			Event              string
			When               []test
			Target, OnActive   value
			Enqueue, Exclusive bool
		}
		v.Decode(&keys)
		r := controller.Response{
			Event:     keys.Event,
			Target:    target(keys.Target),
			Enqueue:   keys.Enqueue,
			Exclusive: keys.Exclusive,
		}
		if keys.OnActive.IsMap() {
			var fade struct{ FadeOut *time.Duration }
			keys.OnActive.Decode(&fade)
			r.OnActive.FadeOut = optional(fade.FadeOut)
		} else {
			r.OnActive.Keep = choice(keys.OnActive, "onActive", "stop", "keep") == 1
		}
		for _, t := range keys.When {
			r.When = append(r.When, t.test())
		}
		all = append(all, r)
	}
	return all
}

// choice returns which of some words a value is, or -1.
func choice(v value, kind string, words ...string) int {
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

type test struct {
	Parameter, Op          string
	Value                  value
	State, Window, Machine string
	Not                    bool
}

func (t test) test() controller.Test {
	if t.Op == "" && t.Value.Present() {
		t.Op = "=="
	}
	x, _ := number(t.Value)
	return controller.Test{
		Parameter: t.Parameter,
		Op:        t.Op,
		Value:     x,
		State:     t.State,
		Window:    t.Window,
		Machine:   t.Machine,
		Not:       t.Not,
	}
}

func target(v value) controller.Target {
	simple := []controller.Target{controller.Pop{}, controller.Consume{}, controller.Ignore{}}
	if !v.IsMap() {
		if i := choice(v, "target", "pop", "consume", "ignore"); i >= 0 {
			return simple[i]
		}
		return nil
	}
	var keys struct {
		TargetState, Rule            string
		Transition, ReturnTransition *time.Duration
		Curve                        *anim.Ease
		Sync                         *syncKeys
		Force, KeepStack             bool
		ReturnTo, Steps              value
		Pop, Consume, Ignore         bool
	}
	v.Decode(&keys)
	to := controller.To{
		State:            keys.TargetState,
		Rule:             keys.Rule,
		Transition:       optional(keys.Transition),
		Curve:            keys.Curve,
		Sync:             keys.Sync.sync(),
		Force:            keys.Force,
		KeepStack:        keys.KeepStack,
		ReturnTransition: optional(keys.ReturnTransition),
	}
	if push, isBool := untyped(keys.ReturnTo).(bool); isBool {
		to.Return = push
	} else {
		keys.ReturnTo.Decode(&to.ReturnTo)
	}
	var found []controller.Target
	if to != (controller.To{}) {
		found = append(found, to)
	}
	if keys.Steps.Present() {
		found = append(found, Steps(keys.Steps))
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

// Change reads a change of state: a state's name, or a response's target that
// leads to one.
func Change(v yamlfile.Value) controller.To {
	if !v.IsMap() {
		return controller.To{State: as[string](v)}
	}
	to, ok := target(v).(controller.To)
	if !ok {
		v.Fail(errors.New("a change needs either targetState or rule"))
	}
	return to
}
