package main

// #include "bridge.h"
import "C"

import (
	"sync"
	"unsafe"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
)

var definitions = table[definition]{kind: 'D'}

// definition is a loaded definition with what the library keeps for it.
type definition struct {
	*poise.Definition
	description cDescription
	expressions []string
	stances     []string
	blocks      []unsafe.Pointer // The C memory that the description points to.

	mu     sync.Mutex
	posers []*poser // Idle ones. There are as many as threads have posed at once.
}

// newDefinition loads and describes a definition, and gives the caller its handle.
func newDefinition(out *cDefinition, load func() (*poise.Definition, error)) error {
	if out == nil {
		return null("definition")
	}
	loaded, err := load()
	if err != nil {
		return err
	}

	e := &entry[definition]{value: definition{Definition: loaded}}
	d := &e.value
	d.describeJoints()
	d.describeMorphs()
	d.describeExpressions()
	d.describeSkins()
	d.describeContent()

	handle := definitions.add(e)
	if handle == 0 {
		d.free()
		return tooMany("definitions")
	}
	*out = cDefinition(handle)
	return nil
}

// tooMany returns the error for a table that is full.
func tooMany(what string) error {
	return fault.Errorf(fault.Full, "there are %d %s that have not been freed", mostCells, what)
}

// stale returns the error for a handle that its table lacks.
func stale(what string, kind uint8, handle uint64) error {
	switch {
	case handle == 0:
		return fault.Errorf(fault.Handle, "the %s is null", what)
	case uint8(handle>>kindShift) != kind:
		return fault.Errorf(fault.Handle, "%#x is not the handle of a %s", handle, what)
	}
	return fault.Errorf(fault.Handle, "the %s %#x has been freed", what, handle)
}

// withDefinition runs the body of an export on a definition. find is the table's find or remove.
func withDefinition(h cDefinition, find func(uint64) *definition, body func(*definition) error) cStatus {
	return guard(func() error {
		d := find(uint64(h))
		if d == nil {
			return stale("definition", definitions.kind, uint64(h))
		}
		return body(d)
	})
}

//export poise_describe
func poise_describe(h C.poise_definition, out *C.poise_description) C.poise_status {
	return withDefinition(h, definitions.find, func(d *definition) error {
		return write("description", out, &d.description)
	})
}

//export poise_definition_free
func poise_definition_free(h C.poise_definition) C.poise_status {
	return withDefinition(h, definitions.remove, func(d *definition) error {
		d.free()
		return nil
	})
}

// free leaves the description's counts, which characters go on using.
func (d *definition) free() {
	for _, block := range d.blocks {
		C.free(block)
	}
	d.blocks = nil
}
