// Package command is the one vocabulary in which a character is told things by
// scenarios, recordings, C and JavaScript.
//
// A command is a struct, declared beside what it commands. Its fields are keys of a
// scenario's item. The first gives the command, and any others go with it:
//
//	type pointAtCommand struct {
//		PointAt mgl32.Vec3    // A position to point at.
//		Hold    time.Duration // Seconds to go on pointing.
//	}
//
// That struct is all that the rest is derived from. A [Vocabulary] reads it from
// YAML or JSON, package journal writes it into recordings, and the schema's generator
// takes its types, comments and tags for the JSON Schema and for TypeScript.
//
// A first field that is false, "" or nil does not give the command, so use a
// pointer where that value means something. A field may have these tags:
//
//	yaml:"name"      its key, if that is not its name with a small first letter
//	range:"0,1"      the least and the most that it may be; either may be left out
//	command:"takes"  where later commands of the item have this key too, they go without
//	required:"true"  within a key's map, it must be given
//
// and for the schema alone, is, default and ts, which the generator describes.
package command

import (
	"reflect"

	"github.com/poise/poise/internal/yamlfile"
)

// Kind is one type of command, for targets of type T.
type Kind[T any] struct {
	Type reflect.Type // The struct.
	// Part names what it commands, if a character may lack that.
	Part string

	give func(command any, target T) error
}

// Declare returns the kind of command that a function gives. That is usually the
// struct's method, as in Declare((*pointAtCommand).give). The problems in its
// error have paths below the command's key.
func Declare[C, T any](give func(*C, T) error) Kind[T] {
	return Kind[T]{
		Type: reflect.TypeFor[C](),
		give: func(command any, target T) error { return give(command.(*C), target) },
	}
}

// Key returns the key that gives the command.
func (k *Kind[T]) Key() string { return keysOf(k.Type)[0].name }

// Via returns kinds whose target is found from another, such as a controller from
// its character. A command that is an empty list or map needs no target.
func Via[From, To any](kinds []Kind[To], part string, find func(From) (To, error)) []Kind[From] {
	all := make([]Kind[From], len(kinds))
	for i, kind := range kinds {
		all[i] = Kind[From]{Type: kind.Type, Part: kind.Part}
		if part != "" {
			all[i].Part = part
		}
		all[i].give = func(command any, from From) error {
			target, err := find(from)
			switch {
			case err == nil:
				return kind.give(command, target)
			case isEmpty(command):
				return nil
			}
			return err
		}
	}
	return all
}

// key is one field of a command.
type key struct {
	name  string
	index []int
	takes bool
}

// keysOf returns a command's keys in the order of its fields.
func keysOf(t reflect.Type) (keys []key) {
	for _, f := range reflect.VisibleFields(t) {
		if name, _ := yamlfile.Key(f); name != "" {
			keys = append(keys, key{name: name, index: f.Index, takes: f.Tag.Get("command") == "takes"})
		}
	}
	return keys
}

func isEmpty(command any) bool {
	v := reflect.ValueOf(command).Elem()
	first := v.FieldByIndex(keysOf(v.Type())[0].index)
	return (first.Kind() == reflect.Slice || first.Kind() == reflect.Map) && first.Len() == 0
}

// gives reports whether a value of a command's first field gives the command.
func gives(first reflect.Value) bool {
	switch first.Kind() {
	case reflect.Bool, reflect.String, reflect.Pointer:
		return !first.IsZero()
	}
	return true
}
