//go:build js && wasm

package main

import (
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// input is the numbers of one call or one callback's reply, which are read in order.
// JavaScript has checked them, and gives NaN for an option that is absent.
type input struct {
	numbers []float64
	at      int
}

var in input

// inputRoom makes the input this long, and returns where to write it.
//
//go:wasmexport inputRoom
func inputRoom(count uint32) unsafe.Pointer {
	in = input{numbers: slices.Grow(in.numbers[:0], int(count)+1)[:count]}
	return unsafe.Pointer(unsafe.SliceData(in.numbers))
}

func (in *input) number() float64 {
	in.at++
	return in.numbers[in.at-1]
}

// more reports whether any numbers are left. A call that clears something has none.
func (in *input) more() bool { return in.at < len(in.numbers) }

// given reports whether the next option is there, and passes over one that is not.
func (in *input) given() bool {
	absent := math.IsNaN(in.numbers[in.at])
	if absent {
		in.at++
	}
	return !absent
}

// optional reads an option into some room, or returns nil.
func optional[T any](room *T, read func() T) *T {
	if !in.given() {
		return nil
	}
	*room = read()
	return room
}

func (in *input) float() float32 { return float32(in.number()) }

func (in *input) whole() int { return int(in.number()) }

func (in *input) flag() bool { return in.number() != 0 }

func (in *input) name() string { return names.all[in.whole()] }

func (in *input) angle() float32 { return float32(exact.Radians(in.number())) }

func (in *input) vec3() mgl32.Vec3 { return mgl32.Vec3{in.float(), in.float(), in.float()} }

func (in *input) quat() mgl32.Quat { return mgl32.Quat{V: in.vec3(), W: in.float()} }

// seconds reads a time. One that no duration can hold becomes one that every call refuses.
func (in *input) seconds() time.Duration {
	if d, err := duration(in.number()); err == nil {
		return d
	}
	return exact.MaxDuration
}

// bits reads 64 bits as two halves, the high one first.
func (in *input) bits() uint64 { return uint64(in.number())<<32 | uint64(in.number()) }

func (in *input) handle() layers.Handle { return layers.Handle(in.bits()) }
