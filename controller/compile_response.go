package controller

import (
	"math"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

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
		test := c.compileTest(&given.When[i], problem.Index(path+".when", i))
		r.when = append(r.when, test)
	}

	switch target := given.Target.(type) {
	case To:
		var err error
		r.action = actChange
		r.change, err = m.resolve(&target)
		r.change.fadeOut = r.fadeOut
		c.noteCut(r.change.fade)
		c.problems.Add(path+".target", err)
	case Steps:
		r.action = actSteps
		r.steps = c.compileFlow(target, path+".target.steps")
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
	case r.enqueue && (r.action == actConsume || r.action == actIgnore):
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

// comparisons is the symbols that a test can use, and comparisonOutcomes is what
// each accepts.
var (
	comparisons        = []string{"<", "<=", "==", "!=", ">=", ">"}
	comparisonOutcomes = []outcomes{
		{true, false, false}, // <
		{true, true, false},  // <=
		{false, true, false}, // ==
		{true, false, true},  // !=
		{false, true, true},  // >=
		{false, false, true}, // >
	}
)

// symbol returns the comparison that has these outcomes.
func (o outcomes) symbol() string { return comparisons[slices.Index(comparisonOutcomes, o)] }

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
	case countTrue(test.Parameter != "", test.State != "", test.Window != "", test.Stance != "") != 1:
		c.problems.Addf(path, "a test needs exactly one of parameter, state, window and stance")
	case test.Parameter != "":
		t.parameter = c.parameter(test.Parameter, path+".parameter")
		c.problems.Add(path+".value", within(test.Value, -math.MaxFloat64, math.MaxFloat64))
		t.accepts = c.compileComparison(test, path+".op")
	case test.Op != "" || test.Value != 0:
		c.problems.Addf(path, "only a parameter can be compared with a value")
	case test.Stance != "":
		t.parameter = c.stanceTest(test.Stance, path+".stance")
		t.accepts = c.compileComparison(test, path)
	case t.machine == none: // That is a problem already.
	case test.State != "":
		t.state = c.lookup(&c.machines[t.machine].stateNames, "state", test.State, path+".state")
	default:
		c.later = append(c.later, func() { c.checkWindow(test.Window, path+".window") })
	}
	return t
}

// compileComparison takes a test with neither a comparison nor a value to mean "!= 0".
func (c *compiler) compileComparison(test *Test, path string) outcomes {
	symbol := test.Op
	if symbol == "" && test.Value == 0 {
		symbol = "!="
	}

	i := slices.Index(comparisons, symbol)
	if i < 0 {
		c.problems.Addf(path, "the comparison must be one of %s, not %q", strings.Join(comparisons, " "), test.Op)
		return outcomes{}
	}
	return comparisonOutcomes[i]
}

// checkWindow notes a problem unless some clip that is played has a window of a name or id.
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
