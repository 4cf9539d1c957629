package controller

import (
	"cmp"
	"slices"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/problem"
)

// compileRules adds a machine's rules, and one for each state that has a transition.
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
			fade: resolveFade(&problems, "duration", &To{Transition: r.Duration, Curve: r.Curve, Sync: r.Sync, Inertial: r.Inertial}),
		}
		c.noteCut(rule.fade)
		c.problems.Add(path, problems.Err())
		if r.Name != "" && strings.HasSuffix(k.to, "*") {
			c.problems.Addf(path+".to", "a rule with a name must lead to one state")
		}
		m.addRule(r.Name, rule)
	}

	for i, s := range given.States {
		if s.Transition == 0 && s.Inertial == nil {
			continue
		}
		path := m.states[i].path + ".transition"
		if s.Transition != 0 && timed[key{from: "*", to: s.Name}] {
			c.problems.Addf(path, "a rule from \"*\" to %q sets this time too", s.Name)
		}
		f := fade{duration: optionalSpan(&c.problems, path, s.Transition), curve: none, manner: mannerOf(s.Inertial)}
		c.noteCut(f)
		m.addRule("", ruleDef{from: pattern{state: none}, to: pattern{state: int32(i)}, fade: f})
	}
}

// addRule lists a rule where a change will look for it: under its name, among the
// wildcards, or with the state that it leads to.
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

	matches := func(name string) bool { return strings.HasPrefix(name, prefix) }
	if prefix != "" && !slices.ContainsFunc(m.stateNames.names, matches) {
		c.problems.Addf(path, "no state's name begins with %q", prefix)
	}
	return pattern{state: none, prefix: prefix}
}

// resolveFade checks how a change looks. Rules and targets have different keys
// for its duration.
func resolveFade(problems *problem.List, durationKey string, to *To) fade {
	f := fade{duration: optionalSpan(problems, durationKey, to.Transition), curve: none, manner: mannerOf(to.Inertial)}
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

// resolveSync checks a sync, and leaves it aimed at nothing.
func resolveSync(problems *problem.List, s *Sync) syncDef {
	const maxOffset = 1e6 // Cycles or seconds.
	if s.Mode > SyncMarker {
		problems.Addf("sync.mode", "unknown sync mode %d", s.Mode)
	}
	note(problems, "sync.offset", within(s.Offset, -maxOffset, maxOffset))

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

// resolve checks a change of state. It serves at run time too, so it allocates
// only for an error.
func (m *machineDef) resolve(to *To) (change, error) {
	var problems problem.List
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

	var err error
	switch {
	case countTrue(to.State != "", to.Rule != "") != 1:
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
