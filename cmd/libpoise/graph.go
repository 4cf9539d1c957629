package main

// #include "bridge.h"
import "C"

import (
	"cmp"

	"github.com/poise/poise/controller/graph"
)

var errNoGraph = lacks("graph")

// withGraph runs the body of an export that needs a graph.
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

//export poise_graph_set_slot_by_id
func poise_graph_set_slot_by_id(h C.poise_character, slot C.poise_id, value C.int32_t) C.poise_status {
	return withSlot(h, slot, func(g *graph.Graph, name string) error { return g.SetSlot(name, int32(value)) })
}

//export poise_graph_get_slot
func poise_graph_get_slot(h C.poise_character, slot C.poise_id, out *C.int32_t) C.poise_status {
	return withSlot(h, slot, func(g *graph.Graph, name string) error {
		value, err := g.Slot(name)
		if err != nil {
			return err
		}
		return answer("value", out, C.int32_t(value))
	})
}

func withSlot(h cCharacter, slot cID, body func(*graph.Graph, string) error) cStatus {
	return withGraph(h, func(c *character) error {
		s, err := spellingOf("slot", slot)
		if err != nil {
			return err
		}
		return body(c.Graph(), s.name)
	})
}

//export poise_graph_set_velocity
func poise_graph_set_velocity(h C.poise_character, vx, vy, yaw C.float) C.poise_status {
	return withGraph(h, func(c *character) error {
		return c.Graph().SetVelocity(graph.Velocity{VX: float32(vx), VY: float32(vy), Yaw: float32(yaw)})
	})
}

//export poise_graph_get_state
func poise_graph_get_state(h C.poise_character, out *C.poise_graph_state) C.poise_status {
	return withGraph(h, func(c *character) error {
		if _, err := sized("state", out); err != nil {
			return err
		}

		state := c.Graph().State()
		c.graphText.reset(sizeOf(state.Name))
		pending, _ := c.Graph().Pending()
		value := cGraph{
			name:             c.graphText.add(state.Name),
			id:               C.int32_t(state.ID),
			pending_delay:    C.int64_t(pending.Delay),
			pending_progress: C.double(pending.Progress),
		}

		var badState, badTransition error
		value.pending_state, badState = idOf(pending.State)
		value.pending_transition, badTransition = idOf(pending.Transition)
		if err := cmp.Or(badState, badTransition); err != nil {
			return err
		}
		return write("state", out, &value)
	})
}

//export poise_graph_get_velocity
func poise_graph_get_velocity(h C.poise_character, vx, vy, yaw *C.float) C.poise_status {
	return withGraph(h, func(c *character) error {
		if vx == nil || vy == nil || yaw == nil {
			return null("vx, vy or yaw")
		}
		v := c.Graph().Velocity()
		*vx = cFloat(v.VX)
		*vy = cFloat(v.VY)
		*yaw = cFloat(v.Yaw)
		return nil
	})
}

//export poise_graph_get_gains
func poise_graph_get_gains(h C.poise_character, firstKp, firstKd *C.float, capacity C.size_t) C.poise_status {
	return withGraph(h, func(c *character) error {
		gains := c.Graph().Gains()
		kp, err := buffer[float32]("kp", firstKp, capacity, len(gains.Kp))
		if err != nil {
			return err
		}
		kd, err := buffer[float32]("kd", firstKd, capacity, len(gains.Kd))
		if err != nil {
			return err
		}
		copy(kp, gains.Kp)
		copy(kd, gains.Kd)
		return nil
	})
}
