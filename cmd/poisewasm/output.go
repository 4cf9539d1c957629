//go:build js && wasm

package main

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// These add 64-bit numbers to the result of a method or the arguments of a callback.

func put(numbers ...float64) {
	for _, x := range numbers {
		result = binary.LittleEndian.AppendUint64(result, math.Float64bits(x))
	}
}

func putAll(numbers ...float32) {
	for _, x := range numbers {
		put(float64(x))
	}
}

func putAnswer(yes bool) {
	if yes {
		put(1)
	} else {
		put(0)
	}
}

func putSeconds(d time.Duration) { put(exact.Seconds(d)) }

func putAngle(radians float32) { putAll(scenario.Degrees(radians)) }

// putHandle adds to the result the handle that a command returned, and passes its error on.
func putHandle(h layers.Handle, err error) error {
	put(float64(h>>32), float64(uint32(h)))
	return err
}

// putNames gives the ids of some names.
func putNames(all ...string) error {
	for _, name := range all {
		id, err := names.id(name)
		if err != nil {
			return err
		}
		put(float64(id))
	}
	return nil
}

func putRotation(q mgl32.Quat) { putAll(q.X(), q.Y(), q.Z(), q.W) }
