package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/history"
)

// socketReader is what a character needs once its host reads sockets.
type socketReader struct {
	*history.History
	sockets []anim.Socket
	bodies  []poise.Body
}

func (c *character) socketReader() *socketReader {
	if c.reader == nil {
		c.reader = &socketReader{History: history.New(c.Character)}
	}
	return c.reader
}

// withSockets runs the body of an export once the reader has the caller's sockets.
func withSockets(h cCharacter, first *cSocket, count cSize, body func(*socketReader) error) cStatus {
	return with(h, func(c *character) error {
		given, err := array[cSocket]("sockets", first, count)
		if err != nil {
			return err
		}

		r := c.socketReader()
		r.sockets = r.sockets[:0]
		for i, s := range given {
			joint := anim.Joint(s.joint)
			if err := c.def.checkJoint(joint); err != nil {
				return fmt.Errorf("sockets[%d]: %w", i, err)
			}
			r.sockets = append(r.sockets, anim.Socket{Joint: joint, Position: goVec3(s.position), Rotation: goQuat(s.rotation)})
		}
		return body(r)
	})
}

func (d *definition) checkJoint(joint anim.Joint) error {
	if joint >= 0 && cSize(joint) < d.description.joint_count {
		return nil
	}
	return fmt.Errorf("there is no joint %d: the character has %d, counted from 0", joint, d.description.joint_count)
}

//export poise_find_socket
func poise_find_socket(h C.poise_definition, name *C.in_char, out *C.poise_socket) C.poise_status {
	return withDefinition(h, definitions.find, func(d *definition) error {
		if out == nil {
			return null("socket")
		}
		borrowed, err := borrow("name", name)
		if err != nil {
			return err
		}
		s, err := d.Socket(borrowed)
		if err != nil {
			return err
		}

		*out = toSocket(s)
		return nil
	})
}

//export poise_keep
func poise_keep(h C.poise_character, frames C.int32_t) C.poise_status {
	return with(h, func(c *character) error { return c.socketReader().Keep(int(frames)) })
}

//export poise_get_sockets
func poise_get_sockets(
	h C.poise_character, at C.int64_t, sockets *C.in_socket, count C.size_t, matrices *C.poise_mat4,
) C.poise_status {
	return withSockets(h, sockets, count, func(r *socketReader) error {
		dst, err := array[mgl32.Mat4]("matrices", matrices, count)
		if err != nil {
			return err
		}
		_, err = r.Sockets(dst, time.Duration(at), r.sockets)
		return err
	})
}

//export poise_get_bodies
func poise_get_bodies(h C.poise_character, sockets *C.in_socket, count C.size_t, bodies *C.poise_body) C.poise_status {
	return withSockets(h, sockets, count, func(r *socketReader) error {
		dst, err := array[cBody]("bodies", bodies, count)
		if err != nil {
			return err
		}
		if r.bodies, err = r.Bodies(r.bodies, r.sockets); err != nil {
			return err
		}

		for i, b := range r.bodies {
			dst[i] = cBody{
				position: toVec3(b.Position),
				rotation: toQuat(b.Rotation),
				velocity: toVec3(b.Velocity),
				spin:     toVec3(b.Spin),
			}
		}
		return nil
	})
}
