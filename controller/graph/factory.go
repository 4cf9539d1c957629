package graph

import (
	"fmt"
	"math"
	"slices"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/names"
)

// Factory makes the behaviour of a state that has no clip or timeline. It is
// called once for each such state, when the graph is compiled.
type Factory func(*Setup) (Behavior, error)

// Setup is what a factory is told. It must read each of the state's params. A
// read gives its fallback if the key is absent, or has a value of another type,
// which is then reported with its line.
type Setup struct {
	Name  string // In full.
	ID    int32
	Model *clips.Model

	params      []param
	asked       []string
	diagnostics []Diagnostic
}

type param struct {
	place
	key   string
	value any
}

// read returns a param as convert gives it. If convert refuses it, the diagnostic
// says that want was expected.
func read[T any](s *Setup, key, want string, fallback T, convert func(any) (T, bool)) T {
	s.asked = append(s.asked, key)
	i := slices.IndexFunc(s.params, func(p param) bool { return p.key == key })
	if i < 0 || s.params[i].value == nil {
		return fallback
	}

	p := &s.params[i]
	x, ok := convert(p.value)
	if !ok {
		err := fmt.Errorf("expected %s, found %v", want, p.value)
		s.diagnostics = append(s.diagnostics, p.diagnose(Error, err)...)
		return fallback
	}
	return x
}

func is[T any](v any) (T, bool) {
	x, ok := v.(T)
	return x, ok
}

// Float reads a number.
func (s *Setup) Float(key string, fallback float64) float64 {
	return read(s, key, "a number", fallback, is[float64])
}

// Int reads a whole number that fits in 32 bits.
func (s *Setup) Int(key string, fallback int) int {
	return read(s, key, "a whole number", fallback, func(v any) (int, bool) {
		x, ok := v.(float64)
		whole := x == math.Floor(x)
		fits := math.Abs(x) <= math.MaxInt32
		return int(x), ok && whole && fits
	})
}

// Bool reads true or false.
func (s *Setup) Bool(key string, fallback bool) bool {
	return read(s, key, "true or false", fallback, is[bool])
}

// Text reads a string.
func (s *Setup) Text(key, fallback string) string { return read(s, key, "text", fallback, is[string]) }

// Floats reads a list of numbers.
func (s *Setup) Floats(key string, fallback []float64) []float64 {
	return read(s, key, "a list of numbers", fallback, func(v any) (numbers []float64, ok bool) {
		list, ok := v.([]any)
		for _, item := range list {
			x, isNumber := item.(float64)
			numbers = append(numbers, x)
			ok = ok && isNumber
		}
		return numbers, ok
	})
}

// Any reads a value as encoding/json would give it, or nil. The caller must not change it.
func (s *Setup) Any(key string) any { return read(s, key, "", nil, is[any]) }

// unread returns an error for each of the params that the factory did not ask for.
func (s *Setup) unread() (list []Diagnostic) {
	for _, p := range s.params {
		if !slices.Contains(s.asked, p.key) {
			err := fmt.Errorf("the factory does not read this: %w", names.Unknown("param", p.key, s.asked))
			list = append(list, p.diagnose(Error, err)...)
		}
	}
	return list
}
