package graph

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/plain"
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

func read[T any](s *Setup, key, want string, fallback T, convert func(any) (T, bool)) T {
	s.asked = append(s.asked, key)
	i := slices.IndexFunc(s.params, func(p param) bool { return p.key == key })
	if i < 0 || s.params[i].value == nil {
		return fallback
	}
	x, ok := convert(s.params[i].value)
	if !ok {
		s.diagnostics = append(s.diagnostics, s.params[i].diagnose(Error, fmt.Errorf("expected %s, found %v", want, s.params[i].value))...)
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
		return int(x), ok && x == math.Floor(x) && math.Abs(x) <= math.MaxInt32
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
			list = append(list, p.diagnose(Error, fmt.Errorf("the factory does not read this: %w", names.Unknown("param", p.key, s.asked)))...)
		}
	}
	return list
}

// Gains is the stiffness and damping of each joint's drive, indexed by [anim.Joint].
type Gains struct {
	_ struct{}

	Kp, Kd []float32
}

// Frame is what a state's code fills in. It arrives as the rest pose and the
// gains that the state's file gives, and must not be kept.
type Frame struct {
	_ struct{}

	Pose *anim.Pose
	Gains
}

// Tick is what a state's code is told.
type Tick struct {
	Elapsed  time.Duration // On the state's own clock, which transitions can stop.
	Delta    time.Duration // Since the last Update.
	Velocity Velocity      // The host's command, shaped by this state's speed profile.

	graph *Graph
	state *state
}

// Request is [Graph.Request], except that bare names are looked for in the
// state's own mod, and that it takes effect at the present instant. From Update,
// that is as the next tick starts.
func (t Tick) Request(state string, o RequestOptions) error {
	if t.graph == nil {
		return errors.New("graph: only a Tick that a graph gave can make a request")
	}
	return t.graph.request(t.state.mod, state, o)
}

// Behavior is a [Code] of any type of data.
type Behavior interface{ compile() (*behavior, error) }

// Code is a state written in Go. It needs Entry, Update or both.
//
// Each character has its own data, which is zero when a transition to the state
// begins and is saved with the rest, so T must hold no pointers, slices or
// strings. For a restored character to go on alike, the functions must keep
// nothing anywhere else. Characters on other goroutines may be calling them too.
type Code[T any] struct {
	_ struct{}

	// Entry fills in the frame at time 0, once for all characters. Without it, only
	// instant and hold transitions can lead to the state.
	Entry func(Frame)
	// Update fills in the frame at the end of each tick in which the state's clock
	// has run, and with no Entry, also when its first is needed. Without it, the
	// state keeps its entry frame.
	Update func(t Tick, data *T, f Frame)
	// Running lets blends show and advance the state's updated frames.
	Running bool

	// Enter and Exit are called as the state becomes and ceases to be current, and
	// Cancel when a transition to it is dropped. Each may be nil.
	Enter, Exit, Cancel func(t Tick, data *T)
	// Action gets the actions that the host leaves, and reports whether it took one.
	Action func(t Tick, data *T, action string) bool
}

// behavior is a Code whose data is words.
type behavior struct {
	offers
	size, words         int // Of the data, in bytes, and of its room.
	entry               func(Frame)
	update              func(Tick, []uint64, Frame) // Nil if the frame never changes.
	enter, exit, cancel func(Tick, []uint64)
	action              func(Tick, []uint64, string) bool
	save                func(dst []byte, data []uint64) []byte
	restore             func(data []uint64, saved []byte) (whole bool)
}

func (c Code[T]) compile() (*behavior, error) {
	type room struct {
		data T
		_    uint64 // Rounds the size up to whole words.
	}
	if t := reflect.TypeFor[T](); !plain.Is(t) {
		return nil, fmt.Errorf("a state's data must hold no pointers, and %v does", t)
	} else if c.Entry == nil && c.Update == nil {
		return nil, errors.New("a state's code needs Entry, Update or both")
	}
	in := func(words []uint64) *room { return (*room)(unsafe.Pointer(&words[0])) }
	optional := func(f func(Tick, *T)) func(Tick, []uint64) {
		return func(t Tick, words []uint64) {
			if f != nil {
				f(t, &in(words).data)
			}
		}
	}
	packer := plain.NewPacker[room]()
	b := &behavior{
		offers: offers{entry: c.Entry != nil, running: c.Running || c.Update == nil},
		size:   int(reflect.TypeFor[T]().Size()), words: int(unsafe.Sizeof(room{})+7) / 8,
		entry: c.Entry, enter: optional(c.Enter), exit: optional(c.Exit), cancel: optional(c.Cancel),
		action: func(t Tick, words []uint64, action string) bool {
			return c.Action != nil && c.Action(t, &in(words).data, action)
		},
		save: func(dst []byte, words []uint64) []byte { return packer.Append(dst, in(words), nil) },
		restore: func(words []uint64, saved []byte) bool {
			rest, err := packer.Read(in(words), nil, saved) // Any value is the code's own affair, an infinity too.
			return err == nil && len(rest) == 0
		},
	}
	if c.Update != nil {
		b.update = func(t Tick, words []uint64, f Frame) { c.Update(t, &in(words).data, f) }
	}
	return b, nil
}
