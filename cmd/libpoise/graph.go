package main

// #include "bridge.h"
import "C"

import (
	"cmp"

	"github.com/poise/poise/controller/graph"
)

var errNoGraph = failf(C.POISE_ERROR_NO_CONTENT, "the character has no graph")

func withGraph(h cCharacter, body func(*character) error) cStatus {
	return with(h, func(c *character) error {
		if c.Graph() == nil {
			return errNoGraph
		}
		return body(c)
	})
}

//export poise_graph_set_slot
func poise_graph_set_slot(h C.poise_character, slot *C.in_char, value C.int32_t) C.poise_status {
	return withGraph(h, func(c *character) error {
		name, err := c.name("slot", slot)
		if err != nil {
			return err
		}
		return c.Graph().SetSlot(name, int32(value))
	})
}

//export poise_graph_set_velocity
func poise_graph_set_velocity(h C.poise_character, vx, vy, yaw C.float) C.poise_status {
	return withGraph(h, func(c *character) error {
		return c.Graph().SetVelocity(graph.Velocity{VX: float32(vx), VY: float32(vy), Yaw: float32(yaw)})
	})
}

//export poise_graph_status
func poise_graph_status(h C.poise_character, out *C.poise_graph) C.poise_status {
	return withGraph(h, func(c *character) error {
		if _, err := sized("graph", out); err != nil {
			return err
		}
		state, v := c.Graph().State(), c.Graph().Velocity()
		c.graphWords.reset(sizeOf(state.Name))
		return write("graph", out, &cGraph{
			state: c.graphWords.add(state.Name), state_id: C.int32_t(state.ID), vx: cFloat(v.VX), vy: cFloat(v.VY), yaw: cFloat(v.Yaw),
		})
	})
}

//export poise_graph_gains
func poise_graph_gains(h C.poise_character, firstKp, firstKd *C.float, capacity C.size_t) C.poise_status {
	return withGraph(h, func(c *character) error {
		gains := c.Graph().Gains()
		kp, badKp := buffer[float32]("kp", firstKp, capacity, len(gains.Kp))
		kd, badKd := buffer[float32]("kd", firstKd, capacity, len(gains.Kd))
		if err := cmp.Or(badKp, badKd); err != nil {
			return err
		}
		copy(kp, gains.Kp)
		copy(kd, gains.Kd)
		return nil
	})
}
