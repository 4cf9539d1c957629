package controller

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

func (c *compiler) compileRules(m *machineDef, given *Machine) {
	type key struct{ name, from, to string }
	timed := map[key]bool{} // Whether the rule sets a duration.
	for i, r := range given.Rules {
		path := problem.Index(m.at("rules"), i)
		k := key{name: r.Name, from: cmp.Or(r.From, "*"), to: cmp.Or(r.To, "*")}
		if _, repeated := timed[k]; repeated {
			c.problems.Addf(path, "there are two rules from %q to %q", k.from, k.to)
		}
		timed[k] = r.Duration != 0
		var problems problem.List
		rule := ruleDef{
			from: c.pattern(m, k.from, path+".from"),
			to:   c.pattern(m, k.to, path+".to"),
			fade: resolveFade(&problems, "duration", &To{Transition: r.Duration, Curve: r.Curve, Sync: r.Sync}),
		}
		c.problems.Add(path, problems.Err())
		if r.Name != "" && strings.HasSuffix(k.to, "*") {
			c.problems.Addf(path+".to", "a rule with a name must lead to one state")
		}
		m.addRule(r.Name, rule)
	}
	for i, s := range given.States {
		if s.Transition == 0 {
			continue
		}
		path := m.states[i].path + ".transition"
		if timed[key{name: "", from: "*", to: s.Name}] {
			c.problems.Addf(path, "a rule from \"*\" to %q sets this time too", s.Name)
		}
		m.addRule("", ruleDef{
			from: pattern{state: none},
			to:   pattern{state: int32(i)},
			fade: fade{duration: span(&c.problems, path, s.Transition), curve: none},
		})
	}
}

func (m *machineDef) addRule(name string, r ruleDef) {
	i := int32(len(m.rules))
	m.rules = append(m.rules, r)
	switch {
	case name != "":
		n, fresh := m.ruleNames.add(name)
		if fresh {
			m.named = append(m.named, nil)
		}
		m.named[n] = append(m.named[n], i)
	case r.to.state == none:
		m.wildcards = append(m.wildcards, i)
	default:
		m.states[r.to.state].rules = append(m.states[r.to.state].rules, i)
	}
}

func (c *compiler) pattern(m *machineDef, text, path string) pattern {
	prefix, wild := strings.CutSuffix(text, "*")
	if !wild {
		return pattern{state: c.lookup(&m.stateNames, "state", text, path)}
	}
	if prefix != "" && !slices.ContainsFunc(m.stateNames.names, func(name string) bool { return strings.HasPrefix(name, prefix) }) {
		c.problems.Addf(path, "no state's name begins with %q", prefix)
	}
	return pattern{state: none, prefix: prefix}
}

func resolveFade(problems *problem.List, durationKey string, to *To) fade {
	f := fade{duration: optionalSpan(problems, durationKey, to.Transition), curve: none}
	if to.Curve != nil {
		f.curve = int64(*to.Curve)
		if *to.Curve > anim.EaseSmootherstep {
			problems.Addf("curve", "unknown curve %d", f.curve)
		}
	}
	if to.Sync != nil {
		f.sync = resolveSync(problems, to.Sync)
		if to.Sync.Target != "" {
			problems.Addf("sync.target", "a transition syncs to the heaviest outgoing playback, so it takes no target")
		}
	}
	return f
}

func resolveSync(problems *problem.List, s *Sync) syncDef {
	if s.Mode > SyncMarker {
		problems.Addf("sync.mode", "unknown sync mode %d", s.Mode)
	}
	note(problems, "sync.offset", within(s.Offset, -1e6, 1e6))
	return syncDef{
		offset:  s.Offset,
		machine: none,
		id:      none,
		mode:    s.Mode,
		set:     true,
		clamp:   s.Clamp,
		follow:  s.Follow,
	}
}

// note is the list's Add, without its allocation when there is no error.
func note(problems *problem.List, path string, err error) {
	if err != nil {
		problems.Add(path, err)
	}
}

// resolve checks a change of state. It serves at run time too, so it allocates
// only for an error.
func (m *machineDef) resolve(to *To) (change, error) {
	var problems problem.List
	var err error
	r := change{
		fade:             resolveFade(&problems, "transition", to),
		fadeOut:          none,
		state:            none,
		rule:             none,
		returnTo:         none,
		returnTransition: optionalSpan(&problems, "returnTransition", to.ReturnTransition),
		force:            to.Force,
		pushCurrent:      to.Return,
		keepStack:        to.KeepStack,
	}
	switch {
	case (to.State == "") == (to.Rule == ""):
		problems.Addf("targetState", "a change needs either a state or a rule's name")
	case to.Rule != "":
		r.rule, err = m.ruleNames.find("rule", to.Rule)
		note(&problems, "rule", err)
	default:
		r.state, err = m.stateNames.find("state", to.State)
		note(&problems, "targetState", err)
	}
	switch {
	case to.ReturnTo != "" && to.Return:
		problems.Addf("returnTo", "return either to the current state or to a named one")
	case to.ReturnTo != "":
		r.returnTo, err = m.stateNames.find("state", to.ReturnTo)
		note(&problems, "returnTo", err)
	case to.ReturnTransition != 0 && !to.Return:
		problems.Addf("returnTransition", "it has no effect without returnTo")
	}
	return r, problems.Err()
}

func (c *compiler) compileResponses(responses []Response, path string) (set responseSet) {
	for i := range responses {
		r := c.compileResponse(&responses[i], problem.Index(path, i))
		r.index = int32(len(c.responses))
		if r.event == none {
			set.automatic = append(set.automatic, r.index)
		} else {
			set.onEvent = append(set.onEvent, r.index)
		}
		c.responses = append(c.responses, r)
	}
	return set
}

func (c *compiler) compileResponse(given *Response, path string) responseDef {
	m := &c.machines[c.machine]
	r := responseDef{event: none, enqueue: given.Enqueue, exclusive: given.Exclusive, fadeOut: none}
	fadeOut := optionalSpan(&c.problems, path+".onActive.fadeOut", given.OnActive.FadeOut)
	if !r.enqueue {
		r.keep = given.OnActive.Keep
		r.fadeOut = fadeOut
	}
	for i := range given.When {
		r.when = append(r.when, c.compileTest(&given.When[i], problem.Index(path+".when", i)))
	}
	switch target := given.Target.(type) {
	case To:
		var err error
		r.change, err = m.resolve(&target)
		r.change.fadeOut = r.fadeOut
		c.problems.Add(path+".target", err)
	case Steps:
		r.action, r.steps = actSteps, c.compileFlow(target, path+".target.steps")
	case Pop:
		r.action = actPop
	case Consume:
		r.action = actConsume
	case Ignore:
		r.action = actIgnore
	default:
		c.problems.Addf(path+".target", "a response needs a target: a state, steps, pop, consume or ignore")
		return r
	}
	switch {
	case r.keep && r.action != actSteps:
		c.problems.Addf(path+".onActive", "keep needs steps as the target")
	case r.keep && r.fadeOut != none:
		c.problems.Addf(path+".onActive", "keep stops nothing, so there is nothing to fade out")
	case r.enqueue && r.action > actSteps:
		c.problems.Addf(path+".enqueue", "only steps or a change of state can be queued")
	case r.keep:
		m.keeps++
	}
	switch {
	case given.Event != "":
		r.event = c.event(given.Event, path+".event")
	case r.action != actChange || r.enqueue:
		c.problems.Addf(path, "a response without an event must enter a state, and cannot be queued")
	}
	return r
}

var (
	comparisons = []string{"<", "<=", "==", "!=", ">=", ">"}
	outcomes    = [][3]bool{{true, false, false}, {true, true, false}, {false, true, false}, {true, false, true}, {false, true, true}, {false, false, true}}
)

// given counts the conditions that hold, for fields that exclude each other.
func given(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func (c *compiler) compileTest(test *Test, path string) testDef {
	t := testDef{
		parameter: none,
		machine:   c.machine,
		state:     none,
		window:    test.Window,
		value:     test.Value,
		not:       test.Not,
	}
	if test.Machine != "" {
		t.machine = c.lookup(&c.ports, "machine", test.Machine, path+".machine")
	}
	switch {
	case given(test.Parameter != "", test.State != "", test.Window != "") != 1:
		c.problems.Addf(path, "a test needs exactly one of parameter, state and window")
	case test.Parameter != "":
		t.parameter = c.lookup(&c.parameterNames, "parameter", test.Parameter, path+".parameter")
		c.problems.Add(path+".value", within(test.Value, -math.MaxFloat64, math.MaxFloat64))
		if i := slices.Index(comparisons, cmp.Or(test.Op, "!=")); i < 0 || test.Op == "" && test.Value != 0 {
			c.problems.Addf(path+".op", "the comparison must be one of %s, not %q", strings.Join(comparisons, " "), test.Op)
		} else {
			t.accepts = outcomes[i]
		}
	case test.Op != "" || test.Value != 0:
		c.problems.Addf(path, "only a parameter can be compared with a value")
	case t.machine == none:
	case test.State != "":
		t.state = c.lookup(&c.machines[t.machine].stateNames, "state", test.State, path+".state")
	default:
		c.later = append(c.later, func() { c.checkWindow(test.Window, path+".window") })
	}
	return t
}

func (c *compiler) checkWindow(name, path string) {
	var windows []string
	for i := range c.clips {
		for _, m := range c.clips[i].markers {
			if m.Duration > 0 {
				windows = append(windows, m.Name, m.ID)
			}
		}
	}
	if !slices.Contains(windows, name) {
		c.problems.Add(path, names.Unknown("window", name, windows))
	}
}
