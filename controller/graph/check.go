package graph

import (
	"errors"
	"fmt"
	"slices"
)

// checkShape returns warnings of what can be reached and used.
func (s *System) checkShape() (list []Diagnostic) {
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
	for i := range s.states {
		state := &s.states[i]
		if !reached[i] {
			list = append(list, state.diagnose(Warning, fmt.Errorf("no route leads here from %q", s.Initial()))...)
		}
		if len(state.routes) == 0 {
			list = append(list, state.diagnose(Warning, errors.New("the state has no routes or actions"))...)
		}
	}
	for i := range s.events {
		if e := &s.events[i]; !e.used {
			list = append(list, e.diagnose(Warning, errors.New("nothing uses the event"))...)
		}
	}
	return list
}

// checkTransitions returns an error for each route whose states cannot give its
// transition the frames that it needs.
func (d *Definition) checkTransitions() (list []Diagnostic) {
	for i := range d.system.routes {
		r := &d.system.routes[i]
		if r.to == none || r.to == r.from {
			continue
		}
		if side, lack := d.system.plans[r.plan].lack(d.states[r.from].offers, d.states[r.to].offers); lack != "" {
			err := fmt.Errorf("transition %q needs %s of state %q, which its factory does not offer", r.Transition, lack, [...]string{r.From, r.To}[side])
			list = append(list, r.below("transition").diagnose(Error, err)...)
		}
	}
	return list
}

// Check is the function [Check] for a graph whose factories are known, so it
// also finds the transitions that need frames which a factory does not offer.
func (d *Definition) Check() []Diagnostic {
	return sorted(slices.Concat(d.system.warnings, d.system.checkShape(), d.checkTransitions()))
}
