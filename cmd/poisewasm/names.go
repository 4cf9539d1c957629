//go:build js && wasm

package main

import (
	"github.com/poise/poise/cmd/internal/fault"
)

// nameTable numbers names, so that no text is passed in a tick. The id of "" is 0.
type nameTable struct {
	all []string
	ids map[string]int
}

var names = nameTable{all: []string{""}, ids: map[string]int{"": 0}}

func (t *nameTable) id(name string) (int, error) {
	const mostNames = 1 << 16
	id, known := t.ids[name]
	if known {
		return id, nil
	}
	if len(t.all) == mostNames {
		return 0, fault.Errorf(fault.Full, "poise: %d different names have been used already", mostNames)
	}

	t.ids[name] = len(t.all)
	t.all = append(t.all, name)
	return len(t.all) - 1, nil
}

//go:wasmexport nameID
func nameID() int32 {
	return call(func() error { return putNames(string(arguments[0])) })
}

//go:wasmexport nameOf
func nameOf(id uint32) int32 {
	return call(func() error { return putBytes([]byte(names.all[id]), nil) })
}
