package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/poise/poise/internal/names"
)

//export poise_get_state
func poise_get_state(h C.poise_character, out *C.poise_state) C.poise_status {
	return with(h, func(c *character) error {
		root, motion, probes := c.Root(), c.Motion(), c.Probes()
		pointing := c.Pointing()
		walk, jog := c.Speeds()
		return write("state", out, &cState{
			now:    C.int64_t(c.Now()),
			action: C.poise_handle(c.Action()), moving: C.poise_handle(c.Moving()), pointing: C.poise_handle(pointing),
			position: toVec3(root.Position), yaw: C.float(root.Yaw), scale: C.float(root.Scale),
			motion_displacement: toVec3(motion.Displacement), motion_yaw: C.float(motion.Yaw), motion_locked: flag(motion.Locked),
			probes:     [2]cVec3{toVec3(probes[0]), toVec3(probes[1])},
			walk_speed: C.float(walk), jog_speed: C.float(jog),
			dialogue: C.int32_t(c.Dialogue()), event_count: C.uint32_t(len(c.Events())),
		})
	})
}

//export poise_get_weight
func poise_get_weight(h C.poise_character, port *C.in_char, desired, weight *C.float) C.poise_status {
	return with(h, func(c *character) error {
		name, err := borrow("port", port)
		switch {
		case err != nil:
			return err
		case desired == nil || weight == nil:
			return null("desired or weight")
		case !slices.Contains(c.Ports(), name):
			return names.Unknown("port", name, c.Ports())
		}
		asked, got := c.Weight(name)
		*desired, *weight = C.float(asked), C.float(got)
		return nil
	})
}

//export poise_get_events
func poise_get_events(h C.poise_character, first *C.poise_event, capacity, eventSize C.size_t, count *C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		events := c.Events()
		_, err := room[cEvent]("events", first, capacity, len(events), count)
		if err = cmp.Or(checkSize[cEvent]("an event", eventSize), err); err != nil || len(events) == 0 {
			return err
		}
		size := 0
		for i := range events {
			e := &events[i]
			size += sizeOf(string(e.Type), e.Port, e.Name, e.Detail, e.State)
		}
		a, out := &c.events, bytesOf(first, uintptr(len(events))*uintptr(eventSize))
		a.reset(size)
		for i := range events {
			e := &events[i]
			fill(next(&out, int(eventSize)), &cEvent{
				id: C.uint64_t(e.ID), time: C.int64_t(e.Time), duration: C.int64_t(e.Duration), handle: C.poise_handle(e.Handle),
				_type: a.add(string(e.Type)), port: a.add(e.Port), name: a.add(e.Name), detail: a.add(e.Detail),
				position: toVec3(e.Position), number: C.uint32_t(e.Number), has_payload: flag(e.Payload != nil),
				state: a.add(e.State), args: [4]C.double{C.double(e.Args[0]), C.double(e.Args[1]), C.double(e.Args[2]), C.double(e.Args[3])},
			})
		}
		return nil
	})
}

//export poise_get_event_payload
func poise_get_event_payload(h C.poise_character, index C.size_t, text *C.char, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		events := c.Events()
		if index >= cSize(len(events)) {
			return fmt.Errorf("there is no event %d: the last tick had %d", index, len(events))
		}
		payload, err := json.Marshal(events[index].Payload)
		if err != nil {
			return fmt.Errorf("the payload of event %d: %w", index, err)
		}
		return writeText(text, capacity, size, payload)
	})
}
