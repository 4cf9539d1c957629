//go:build js && wasm

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/history"
)

var socketMethods = map[string]func(*character) error{
	"sockets": (*character).sockets,
	"bodies":  (*character).bodies,
}

func (c *character) history() *history.History {
	if c.past == nil {
		c.past = history.New(c.Character)
	}
	return c.past
}

// namedSockets returns the sockets that the rest of the input names.
func (c *character) namedSockets() (all []anim.Socket, err error) {
	for in.more() {
		socket, err := c.Definition().Socket(in.name())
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

// sockets takes a time, which is the present if it is absent, and gives a matrix for each name.
func (c *character) sockets() error {
	t := c.Now()
	if in.given() {
		t = in.seconds()
	}
	named, err := c.namedSockets()
	if err != nil {
		return err
	}

	world, err := c.history().Sockets(nil, t, named)
	for _, matrix := range world {
		putAll(matrix[:]...)
	}
	return err
}

// bodies gives each name's position, rotation, velocity and spin, which is in degrees.
func (c *character) bodies() error {
	named, err := c.namedSockets()
	if err != nil {
		return err
	}

	all, err := c.history().Bodies(nil, named)
	for _, b := range all {
		putAll(b.Position[:]...)
		putRotation(b.Rotation)
		putAll(b.Velocity[:]...)
		putAll(mgl32.RadToDeg(b.Spin[0]), mgl32.RadToDeg(b.Spin[1]), mgl32.RadToDeg(b.Spin[2]))
	}
	return err
}

// putSocket gives a socket's node, or -1 for a place in the world, and its position and rotation.
func putSocket(d *poise.Definition, s anim.Socket) {
	node := -1
	if s.Joint != anim.NoJoint {
		node = d.Rig().Skeleton().Node(s.Joint)
	}
	put(float64(node))
	putAll(s.Position[:]...)
	putRotation(s.Rotation)
}
