//go:build js && wasm

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/history"
)

func (c *character) history() *history.History {
	if c.past == nil {
		c.past = history.New(c.Character)
	}
	return c.past
}

// namedSockets returns the sockets that the arguments name.
func (c *character) namedSockets() (all []anim.Socket, err error) {
	for _, name := range arguments {
		socket, err := c.Definition().Socket(string(name))
		if err != nil {
			return nil, err
		}
		all = append(all, socket)
	}
	return all, nil
}

//go:wasmexport keep
func keep(id uint32, frames int32) int32 {
	return on(id, func(c *character) error { return c.history().Keep(int(frames)) })
}

// sockets takes names, and gives a matrix for each.
//
//go:wasmexport sockets
func sockets(id uint32, seconds float64) int32 {
	return on(id, func(c *character) error {
		t, err := duration(seconds)
		if err != nil {
			return err
		}
		named, err := c.namedSockets()
		if err != nil {
			return err
		}

		world, err := c.history().Sockets(nil, t, named)
		for _, matrix := range world {
			putFloats(matrix[:]...)
		}
		return err
	})
}

// bodies takes names, and gives each one's position, rotation, velocity and spin, which is in degrees.
//
//go:wasmexport bodies
func bodies(id uint32) int32 {
	return on(id, func(c *character) error {
		named, err := c.namedSockets()
		if err != nil {
			return err
		}

		all, err := c.history().Bodies(nil, named)
		for _, b := range all {
			putFloats(b.Position[:]...)
			putFloats(b.Rotation.X(), b.Rotation.Y(), b.Rotation.Z(), b.Rotation.W)
			putFloats(b.Velocity[:]...)
			putFloats(mgl32.RadToDeg(b.Spin[0]), mgl32.RadToDeg(b.Spin[1]), mgl32.RadToDeg(b.Spin[2]))
		}
		return err
	})
}
