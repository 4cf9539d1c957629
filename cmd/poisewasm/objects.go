//go:build js && wasm

package main

import (
	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/layers/lips"
)

// object is something that JavaScript holds by a number.
type object struct {
	value any
	use   use
}

// use is what is being done with an object.
type use uint8

const (
	vacant use = iota
	taken      // It is inside a call.
	lent       // It is inside a call, but its listener may use it.
	broken     // A panic left it half way through a call.
)

type objectTable map[uint32]*object

var objects = objectTable{}

func (t objectTable) add(id uint32, value any) { t[id] = &object{value: value} }

var (
	errDisposed = fault.Errorf(fault.Handle, "poise: the object has been disposed of")
	errBroken   = fault.Errorf(fault.Internal, "poise: an internal error has damaged the object, which can only be disposed of")
	errInUse    = fault.Errorf(fault.Refused, "poise: that cannot be done from inside a callback")
)

// on is call for a method of an object. A character's listener may call it too.
func on[T any](id uint32, body func(T) error) int32 {
	return call(func() error { return using(id, body) })
}

// onAlone is on for a method that no listener may call.
func onAlone[T any](id uint32, body func(T) error) int32 {
	return call(func() error {
		if o := objects[id]; o != nil && o.use == lent {
			return errInUse
		}
		return using(id, body)
	})
}

// using runs a body on an object, which stays broken if that panics.
func using[T any](id uint32, body func(T) error) error {
	o := objects[id]
	if o == nil {
		return errDisposed
	}
	value, fits := o.value.(T)
	switch {
	case !fits:
		return errDisposed
	case o.use == broken:
		return errBroken
	case o.use == taken:
		return errInUse
	}

	before := o.use
	after := broken
	o.use = taken
	defer func() { o.use = after }()

	err := body(value)
	after = before
	return err
}

// dispose forgets an object. JavaScript does not call it from inside a callback.
//
//go:wasmexport dispose
func dispose(id uint32) {
	o := objects[id]
	if o == nil {
		return
	}
	delete(objects, id)

	switch value := o.value.(type) {
	case *poise.Recording:
		value.Stop() // Its character would go on adding to what nothing can read.
	case *lips.Line:
		_ = value.End() // Its character would wait for more for ever.
	case *character:
		value.dropSpeech()
		if value.crowd != nil {
			value.crowd.remove(value.member)
		}
	}
}
