package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

// parameter is a value for a controller's parameter: a number or a boolean.
type parameter float64

func (p *parameter) UnmarshalText(text []byte) error {
	x, err := strconv.ParseFloat(string(text), 64)
	if truth := slices.Index([]string{"false", "true"}, strings.ToLower(string(text))); truth >= 0 {
		x, err = float64(truth), nil
	}
	if *p = parameter(x); err != nil {
		return fmt.Errorf("expected a number, true or false, found %q", text)
	}
	return nil
}

func (r *Run) applyController(it *item, problems *problem.List) {
	c := r.Character.Controller()
	give := func(key string, given bool, call func() error) {
		if given && c == nil {
			problems.Add(key, errors.New("the character has no controller"))
		} else if given {
			problems.Add(key, call())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(it.Set)) {
		give("set."+name, true, func() error { return c.Set(name, float64(it.Set[name])) })
	}
	give("setState", it.SetState != "", func() error { return c.SetState(it.SetState) })
	give("dispatch", it.Dispatch != "", func() error {
		_, err := c.Dispatch(it.Dispatch)
		return err
	})
	give("post", it.Post != "", func() error { return c.Post(it.Post, it.TTL) })
}

// Unhandled returns a message for each event of the script that no state could
// handle. That is allowed, but it is usually a misspelling.
func (s *Scenario) Unhandled() (messages []string) {
	def := s.Definition.Controller()
	if def == nil {
		return nil
	}
	known := def.Events()
	for i := range s.script {
		for _, event := range []string{s.script[i].Dispatch, s.script[i].Post} {
			if event != "" && !slices.Contains(known, event) {
				messages = append(messages, fmt.Sprintf("%s: %v", s.script[i].path, names.Unknown("event", event, known)))
			}
		}
	}
	return messages
}
