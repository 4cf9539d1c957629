package feature

import (
	"fmt"
	"reflect"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/layers"
)

// Command is one of the commands of a feature whose layers are of type L.
type Command[L layers.Layer] struct {
	_ [0]L
	declaration
}

// declaration is a command, whatever its types.
type declaration struct {
	kind   command.Kind[layers.Stacked]
	rules  *command.Rules
	handle any // A handler of the command's type.
	fault  error
}

type handler[C any] func(layer layers.Layer, s *layers.Step, command C) error

// On declares the command C, which handle carries out on a character's layer.
//
// A command is a struct whose fields are keys of a scenario's item. The first gives
// the command, unless it is false, "" or nil. Any others go with it, and may share
// a key with other commands, as hold does:
//
//	type By struct {
//		Degrees float64       `yaml:"game.lean" range:"-30,60"`
//		Hold    time.Duration `range:"0,3600"`
//	}
//
// A key is its field's name with a small first letter, or what a yaml tag says. A
// range tag gives the least and the most, of which either may be left out. Fields
// are exported, and hold sized numbers, booleans, strings, durations, types with
// MarshalText and UnmarshalText, or structs, lists, maps and pointers of those. So
// every command can be written in a file, where times are in seconds.
//
// handle gets only commands that are finite and in range, and an empty step at the
// present time. If it returns an error it must have changed nothing. It must not
// keep the command's slices or maps. An event that it sends waits for the next tick, and
// meanwhile a snapshot's bytes hold it without its State, Args and Payload.
func On[L layers.Layer, C any](handle func(layer L, s *layers.Step, command C) error) Command[L] {
	d := declaration{
		kind:  command.Declare(func(c *C, to layers.Stacked) error { return Give(to, *c) }),
		fault: command.CheckCommand(reflect.TypeFor[C]()),
		handle: handler[C](func(layer layers.Layer, s *layers.Step, c C) error {
			return handle(layer.(L), s, c)
		}),
	}
	if d.fault == nil {
		d.rules = command.RulesOf(d.kind.Type)
	}
	return Command[L]{declaration: d}
}

// Give gives a character a feature's command. It takes effect at the character's
// present time, and shows in the next tick's plan. If the character lacks the
// feature, the error wraps [layers.ErrNoContent].
//
// If its first field is a bool, that is set, so Stop{} is enough.
//
// A command that holds no list, map or pointer allocates nothing, unless a recording
// is running.
func Give[C any](character layers.Stacked, c C) (err error) {
	in, number := takerOf[C](character)
	if in == nil {
		return fmt.Errorf("%w: none of its features takes %s", layers.ErrNoContent, commandName(reflect.TypeFor[C]()))
	}
	declared := &in.feature.commands[number]

	// Reflection would move c to the heap, so it looks at a copy that is there already.
	scratch := in.scratch[number].(*C)
	*scratch = c
	value := reflect.ValueOf(scratch).Elem()
	declared.rules.SwitchOn(value)
	c = *scratch
	if err := declared.rules.Check(value); err != nil || !declared.rules.Gives(value) {
		return err
	}

	stack := backstage.Of(stackOf(character))
	if j := stack.Journal(); j != nil {
		defer j.Call(c).Done(&err)
	}
	step, interrupted := stack.BeginCommand(in)
	defer stack.EndCommand(&interrupted)
	return declared.handle.(handler[C])(in.Layer, step, c)
}

// takerOf returns the character's feature that takes a command, or nil, and the
// command's number there.
func takerOf[C any](character layers.Stacked) (*instance, int) {
	for in := range instancesOf(character) {
		for i := range in.feature.commands {
			if _, takes := in.feature.commands[i].handle.(handler[C]); takes {
				return in, i
			}
		}
	}
	return nil, 0
}

// commandName names a command by its key, which hosts in any language know.
func commandName(t reflect.Type) string {
	if command.CheckCommand(t) != nil {
		return "a " + t.String()
	}
	kind := command.Kind[any]{Type: t}
	return "the command " + kind.Key()
}
