//go:build js && wasm

// Poisewasm is the WebAssembly module behind the JavaScript package in the folder
// web. That package is the interface to use: the exports here may change with it.
// The package builds it with the tag poisesimd, and runs it with or without.
//
// A call takes numbers directly, and text and bytes as arguments that were copied
// into memory beforehand. It returns the length of its result, or for an error,
// the complement of the length of its code, a space and its message. The caller
// numbers the objects.
package main

import (
	"encoding/json"
	"fmt"
	"unsafe"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/layers/lips"
)

var (
	objects   = map[uint32]any{}      // By the caller's numbers.
	arguments [][]byte                // For the next call.
	result    = make([]byte, 0, 4096) // Of the last call. It always has room, so that it has an address.
)

// Linters do not know that an export is a use.
var _ = []any{
	argument, resultAddress, dispose, kernel, loadCompiled, newCharacter,
	tick, command, pose, root, motion, weight, events, now, hash, save, restore, checksum, record,
	recordedScenario, stop, newPresenter, capture, cut, at, locals, localsAt,
	addLine, interrupt, speechState, write, writeInt16, addTiming, end, setPlayhead, expressions,
	grounded, stance, probes, window, curve, keep, sockets, bodies,
}

func main() { select {} }

// argument adds an argument for the next call, and returns where to write it.
//
//go:wasmexport argument
func argument(size uint32) unsafe.Pointer {
	data := make([]byte, size)
	arguments = append(arguments, data)
	return unsafe.Pointer(unsafe.SliceData(data))
}

//go:wasmexport result
func resultAddress() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(result)) }

//go:wasmexport kernel
func kernel() int32 {
	return call(func() error { return putBytes([]byte(anim.Kernel()), nil) })
}

//go:wasmexport dispose
func dispose(id uint32) {
	switch object := objects[id].(type) {
	case *poise.Recording:
		object.Stop() // Its character would go on adding to what nothing can read.
	case *lips.Line:
		_ = object.End() // Its character would wait for more for ever.
	case *character:
		if object.speech != nil {
			object.speech.Interrupt() // So that whatever is writing to a line hears of it.
		}
	}
	delete(objects, id)
}

// call runs the body of an export, and makes a message of an error or a panic.
func call(body func() error) int32 {
	result = result[:0]
	err := recovering(body)
	arguments = nil

	if err != nil {
		result = fmt.Append(result[:0], fault.CodeOf(err), " ", err)
		return ^int32(len(result))
	}
	return int32(len(result))
}

// recovering runs a body, and makes an error of its panic.
func recovering(body func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fault.Errorf(fault.Internal, "poise: internal error: %v", panicked)
		}
	}()
	return body()
}

// broken stands for an object that a panic left half way through a call.
type broken struct{}

// on is call for a method of an object.
func on[T any](id uint32, body func(T) error) int32 {
	return call(func() error {
		switch object := objects[id].(type) {
		case broken:
			return fault.Errorf(fault.Internal,
				"poise: an internal error has damaged the object, which can only be disposed of")
		case T:
			objects[id] = broken{} // It stays so if the body panics.
			err := body(object)
			objects[id] = object
			return err
		}
		return fault.Errorf(fault.Handle, "poise: the object has been disposed of")
	})
}

func putFloats(xs ...float32) { result = append(result, plain.Slice(xs)...) }

// putFlag adds 1 or 0, as a float.
func putFlag(set bool) {
	if set {
		putFloats(1)
	} else {
		putFloats(0)
	}
}

// putBytes adds to the result what a call returned, and passes its error on.
func putBytes(data []byte, err error) error {
	result = append(result, data...)
	return err
}

func putJSON(v any) error { return putBytes(json.Marshal(v)) }
