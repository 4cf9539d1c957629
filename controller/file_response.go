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
		keys := readAs[responseKeys](v)
		r := Response{
			Event:     keys.Event,
			Target:    readTarget(keys.Target),
			OnActive:  readOnActive(keys.OnActive),
			Enqueue:   keys.Enqueue,
			Exclusive: keys.Exclusive,
		}
		for _, t := range keys.When {
			r.When = append(r.When, t.test())
		}
		all = append(all, r)
	}
	return all
}

// readOnActive reads "stop", "keep", or a map with a time to fade out over.
func readOnActive(v yamlfile.Value) OnActive {
	if v.IsMap() {
		keys := readAs[struct{ FadeOut *time.Duration }](v)
		return OnActive{FadeOut: optionalTime(keys.FadeOut)}
	}
	return OnActive{Keep: readChoice(v, "onActive", "stop", "keep") == "keep"}
}

// readChoice returns which of some words a value is, or "" if it is absent or
// none of them.
func readChoice(v yamlfile.Value, kind string, words ...string) string {
	if !v.Present() {
		return ""
	}
	word := readAs[string](v)
	if i := names.Index(word, words); i >= 0 {
		return words[i]
	}

	if !v.IsList() && !v.IsMap() { // Those have failed already, as no string.
		v.Fail(names.Unknown(kind, word, words))
	}
	return ""
}

// testKeys is a test as a file has it. A value with no op means "==".
type testKeys struct {
	Parameter, Op          string
	Value                  yamlfile.Value
	State, Window, Machine string
	Stance                 string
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
		Stance:    t.Stance,
		Not:       t.Not,
	}
}

// targetKeys is a response's target as a file has it.
type targetKeys struct {
	TargetState, Rule            string
	Transition, ReturnTransition *time.Duration
	Curve                        *anim.Ease
	Sync                         *syncKeys
	Inertial                     *bool
	Force, KeepStack             bool
	ReturnTo, Steps              yamlfile.Value
	Pop, Consume, Ignore         bool
}

// readTarget reads a response's target, or returns nil if there is none.
func readTarget(v yamlfile.Value) Target {
	if !v.IsMap() {
		return readTargetWord(v)
	}

	keys := readAs[targetKeys](v)
	var found []Target
	if to := keys.change(); to != (To{}) {
		found = append(found, to)
	}
	if keys.Steps.Present() {
		found = append(found, readSteps(keys.Steps))
	}
	if keys.Pop {
		found = append(found, Pop{})
	}
	if keys.Consume {
		found = append(found, Consume{})
	}
	if keys.Ignore {
		found = append(found, Ignore{})
	}

	if len(found) == 0 {
		return nil
	}
	if len(found) > 1 {
		v.Fail(errors.New("a target is only one of: targetState with its options, steps, pop, consume, ignore"))
	}
	return found[len(found)-1]
}

// readTargetWord reads a target that is written as one word.
func readTargetWord(v yamlfile.Value) Target {
	switch readChoice(v, "target", "pop", "consume", "ignore") {
	case "pop":
		return Pop{}
	case "consume":
		return Consume{}
	case "ignore":
		return Ignore{}
	}
	return nil
}

// change returns the change of state that the keys describe, which is zero if
// they describe another target. Its returnTo is a boolean or a state's name.
func (k *targetKeys) change() To {
	to := To{
		State:            k.TargetState,
		Rule:             k.Rule,
		Transition:       optionalTime(k.Transition),
		Curve:            k.Curve,
		Sync:             k.Sync.sync(),
		Inertial:         k.Inertial,
		Force:            k.Force,
		KeepStack:        k.KeepStack,
		ReturnTransition: optionalTime(k.ReturnTransition),
	}
	if push, isBool := readUntyped(k.ReturnTo).(bool); isBool {
		to.Return = push
	} else {
		to.ReturnTo = readAs[string](k.ReturnTo)
	}
	return to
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
