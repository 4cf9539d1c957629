package command

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/poise/poise/internal/yamlfile"
)

// CheckCommand returns an error unless a type could be a command: a struct with a
// key, all of which can be written to a file and read back.
func CheckCommand(t reflect.Type) error {
	if t.Kind() != reflect.Struct || len(keysOf(t)) == 0 {
		return errors.New("a command is a struct with an exported field")
	}
	return CheckForm(t)
}

// CheckForm returns an error unless the whole of a type's values can be written to
// a file and read back.
func CheckForm(t reflect.Type) error { return checkForm(t, nil) }

// checkForm is given the types that t lies within.
func checkForm(t reflect.Type, outer []reflect.Type) error {
	if slices.Contains(outer, t) {
		return fmt.Errorf("%v contains itself", t)
	}
	outer = append(slices.Clip(outer), t)

	switch kind := t.Kind(); {
	case readsItself(t) && kind != reflect.Map: // A map may take short forms, and is still written as one.
		if !t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
			return fmt.Errorf("%v has UnmarshalText, so it needs MarshalText too", t)
		}
	case kind == reflect.Struct:
		return checkFieldForms(t, outer)
	case kind == reflect.Map && t.Key() != reflect.TypeFor[string]():
		return fmt.Errorf("the keys of %v are not strings", t)
	case kind == reflect.Map, kind == reflect.Slice, kind == reflect.Array:
		if t.Elem().Kind() == reflect.Pointer {
			return fmt.Errorf("the items of %v could be nil, which a file cannot say", t)
		}
		return checkForm(t.Elem(), outer)
	case kind == reflect.Pointer:
		return checkForm(t.Elem(), outer)
	case kind == reflect.Int, kind == reflect.Uint:
		return fmt.Errorf("a file holds only 32 bits of an %v; give it a size", t)
	case kind != reflect.String && kind > reflect.Float64, kind == reflect.Uintptr:
		return fmt.Errorf("a file cannot hold a %v", t)
	}
	return nil
}

func checkFieldForms(t reflect.Type, outer []reflect.Type) error {
	for f := range t.Fields() {
		name, _ := yamlfile.Key(f)
		embedded := f.Anonymous && f.Type.Kind() == reflect.Struct
		switch {
		case f.Name == "_":
			continue
		case name == "" && !embedded:
			return fmt.Errorf("%s has no key, so a file would lose it", f.Name)
		}
		if err := checkForm(f.Type, outer); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}
