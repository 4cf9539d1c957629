//go:build js && wasm

package main

import (
	"github.com/poise/poise/anim"
)

//go:wasmexport grounded
func grounded(id uint32) int32 {
	return on(id, func(c *character) error {
		putFlag(c.Grounded())
		return nil
	})
}

//go:wasmexport stance
func stance(id uint32) int32 {
	return on(id, func(c *character) error {
		result = append(result, c.Stance()...)
		return nil
	})
}

//go:wasmexport probes
func probes(id uint32) int32 {
	return on(id, func(c *character) error {
		for _, probe := range c.LegProbes(nil) {
			putFloats(probe[:]...)
		}
		return nil
	})
}

// window takes a marker and a socket, which may be empty. It gives whether the window is open,
// its weight and its progress.
//
//go:wasmexport window
func window(id uint32) int32 {
	return on(id, func(c *character) error {
		joint := anim.NoJoint
		if name := string(arguments[1]); name != "" {
			socket, err := c.Definition().Socket(name)
			if err != nil {
				return err
			}
			joint = socket.Joint
		}

		w := c.Window(string(arguments[0]), joint)
		putFlag(w.Open)
		putFloats(w.Weight, w.Progress)
		return nil
	})
}

//go:wasmexport curve
func curve(id uint32) int32 {
	return on(id, func(c *character) error {
		putFloats(c.Curve(string(arguments[0])))
		return nil
	})
}
