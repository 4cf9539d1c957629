package graph

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/plain"
)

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

// behavior is a Code with its type of data erased. The data lives in 64-bit words,
// which are aligned for any type, so one buffer can serve each state in turn.
type behavior struct {
	offers
	size  int // Of the data, in bytes.
	words int // The room that the data needs.

	entry               func(Frame)
	update              func(Tick, []uint64, Frame) // Nil if the frame never changes.
	enter, exit, cancel func(Tick, []uint64)
	action              func(Tick, []uint64, string) bool

	save    func(dst []byte, data []uint64) []byte
	restore func(data []uint64, saved []byte) (whole bool)
}

func (c Code[T]) compile() (*behavior, error) {
	dataType := reflect.TypeFor[T]()
	if !plain.Is(dataType) {
		return nil, fmt.Errorf("a state's data must hold no pointers, and %v does", dataType)
	}
	if c.Entry == nil && c.Update == nil {
		return nil, errors.New("a state's code needs Entry, Update or both")
	}

	type padded struct {
		data T
		_    uint64 // Rounds the size up to whole words, of which there is at least one.
	}
	const wordSize = 8
	view := func(words []uint64) *padded { return (*padded)(unsafe.Pointer(&words[0])) }
	optional := func(f func(Tick, *T)) func(Tick, []uint64) {
		return func(t Tick, words []uint64) {
			if f != nil {
				f(t, &view(words).data)
			}
		}
	}

	b := &behavior{
		// A frame that never changes is its own running frame.
		offers: offers{entry: c.Entry != nil, running: c.Running || c.Update == nil},
		size:   int(dataType.Size()),
		words:  int(unsafe.Sizeof(padded{})+wordSize-1) / wordSize,
		entry:  c.Entry,
		enter:  optional(c.Enter),
		exit:   optional(c.Exit),
		cancel: optional(c.Cancel),
	}
	if c.Update != nil {
		b.update = func(t Tick, words []uint64, f Frame) { c.Update(t, &view(words).data, f) }
	}
	b.action = func(t Tick, words []uint64, action string) bool {
		return c.Action != nil && c.Action(t, &view(words).data, action)
	}

	packer := plain.NewPacker[padded]()
	b.save = func(dst []byte, words []uint64) []byte { return packer.Append(dst, view(words), nil) }
	b.restore = func(words []uint64, saved []byte) bool {
		rest, err := packer.Read(view(words), nil, saved) // Any value is the code's own affair, an infinity too.
		return err == nil && len(rest) == 0
	}
	return b, nil
}
