package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/controller/internal/handover"
)

// checkShape warns of the states that cannot be reached or have no routes, and of
// the events that nothing uses.
func (s *System) checkShape() (list []Diagnostic) {
	warn := func(at place, err error) { list = append(list, at.diagnose(Warning, err)...) }

	reached := s.reachable()
	for i := range s.states {
		state := &s.states[i]
		if !reached[i] {
			warn(state.place, fmt.Errorf("no route leads here from %q", s.Initial()))
		}
		if len(state.routes) == 0 {
			warn(state.place, errors.New("the state has no routes or actions"))
		}
	}

	for i := range s.events {
		if e := &s.events[i]; !e.used {
			warn(e.place, errors.New("nothing uses the event"))
		}
	}
	return list
}

// reachable reports, for each state, whether routes lead to it from the initial one.
func (s *System) reachable() []bool {
	reached := make([]bool, len(s.states))
	reached[s.initial] = true
	for todo := []int32{s.initial}; len(todo) > 0; todo = todo[1:] {
		for _, r := range s.states[todo[0]].routes {
			if to := s.routes[r].to; to != none && !reached[to] {
				reached[to] = true
				todo = append(todo, to)
			}
		}
	}
	return reached
}

// checkTransitions returns an error for each route whose states cannot give its
// transition the frames that it needs.
func (d *Definition) checkTransitions() (list []Diagnostic) {
	for i := range d.system.routes {
		r := &d.system.routes[i]
		if r.to == none || r.to == r.from {
			continue // Neither kind of route runs a transition.
		}
		side, lack := d.system.plans[r.plan].lack(d.states[r.from].offers, d.states[r.to].offers)
		if lack == "" {
			continue
		}

		culprit := r.From
		if side == handover.Target {
			culprit = r.To
		}
		err := fmt.Errorf("transition %q needs %s of state %q, which its factory does not offer",
			r.Transition, lack, culprit)
		list = append(list, r.below("transition").diagnose(Error, err)...)
	}
	return list
}

// Check is the function [Check] for a graph whose factories are known, so it
// also finds the transitions that need frames which a factory does not offer.
func (d *Definition) Check() []Diagnostic {
	return sorted(slices.Concat(d.system.warnings, d.system.checkShape(), d.checkTransitions()))
}
