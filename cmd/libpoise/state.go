package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/layers"
)

//export poise_get_state
func poise_get_state(h C.poise_character, out *C.poise_state) C.poise_status {
	return with(h, func(c *character) error {
		root := c.Root()
		motion := c.Motion()
		probes := c.Probes()
		walk, jog := c.Speeds()
		origin := c.Origin()
		phase, frequency := c.Cycle()
		target, arm := c.PointingAt()

		return write("state", out, &cState{
			now:                 C.int64_t(c.Now()),
			action:              C.poise_handle(c.Action()),
			moving:              C.poise_handle(c.Moving()),
			pointing:            C.poise_handle(c.Pointing()),
			position:            toVec3(root.Position),
			yaw:                 C.float(root.Yaw),
			scale:               C.float(root.Scale),
			motion_displacement: toVec3(motion.Displacement),
			motion_yaw:          C.float(motion.Yaw),
			motion_locked:       flag(motion.Locked),
			probes:              [2]cVec3{toVec3(probes[0]), toVec3(probes[1])},
			walk_speed:          C.float(walk),
			jog_speed:           C.float(jog),
			dialogue:            C.int32_t(c.Dialogue()),
			event_count:         C.uint32_t(len(c.Events())),
			grounded:            flag(c.Grounded()),
			stance:              C.int32_t(slices.Index(c.def.stances, c.Stance())),
			origin:              [3]C.double{C.double(origin[0]), C.double(origin[1]), C.double(origin[2])},
			cycle_phase:         C.double(phase),
			cycle_frequency:     C.double(frequency),
			pointing_at:         toVec3(target),
			pointing_arm:        C.int32_t(arm),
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
		*desired = C.float(asked)
		*weight = C.float(got)
		return nil
	})
}

//export poise_get_weights
func poise_get_weights(h C.poise_character, firstDesired, firstWeight *C.float, capacity C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		ports := c.Ports()
		desired, badDesired := buffer[float32]("desired", firstDesired, capacity, len(ports))
		weights, badWeights := buffer[float32]("weights", firstWeight, capacity, len(ports))
		if err := cmp.Or(badDesired, badWeights); err != nil {
			return err
		}

		for i, port := range ports {
			desired[i], weights[i] = c.Weight(port)
		}
		return nil
	})
}

//export poise_get_events
func poise_get_events(
	h C.poise_character, first *C.poise_event, capacity, eventSize C.size_t, count *C.size_t,
) C.poise_status {
	return with(h, func(c *character) error {
		// The caller learns the count even if the size is wrong, but hears of the size first.
		events := c.Events()
		_, badBuffer := announcedBuffer[cEvent]("events", first, capacity, len(events), count)
		badSize := checkSize[cEvent]("an event", eventSize)
		if err := cmp.Or(badSize, badBuffer); err != nil {
			return err
		}
		if len(events) == 0 {
			return nil
		}

		textSize := 0
		for i := range events {
			e := &events[i]
			textSize += sizeOf(string(e.Type), e.Port, e.Name, e.Detail, e.State)
		}
		c.eventText.reset(textSize)

		// The caller's events are as far apart as its own version's are.
		out := bytesOf(first, uintptr(len(events))*uintptr(eventSize))
		for i := range events {
			writeEvent(next(&out, int(eventSize)), &events[i], &c.eventText)
		}
		return nil
	})
}

// writeEvent fills one of a caller's events. The arena must have room for its strings.
func writeEvent(dst []byte, e *layers.Event, text *arena) {
	fill(dst, &cEvent{
		id:          C.uint64_t(e.ID),
		time:        C.int64_t(e.Time),
		duration:    C.int64_t(e.Duration),
		handle:      C.poise_handle(e.Handle),
		_type:       text.add(string(e.Type)),
		port:        text.add(e.Port),
		name:        text.add(e.Name),
		detail:      text.add(e.Detail),
		position:    toVec3(e.Position),
		number:      C.uint32_t(e.Number),
		has_payload: flag(e.Payload != nil),
		state:       text.add(e.State),
		args:        toArgs(e.Args),
	})
}

//export poise_get_event_payload
func poise_get_event_payload(
	h C.poise_character, index C.size_t, text *C.char, capacity C.size_t, size *C.size_t,
) C.poise_status {
	return with(h, func(c *character) error {
		events := c.Events()
		if index >= cSize(len(events)) {
			return fmt.Errorf("there is no event %d: the last tick had %d", index, len(events))
		}
		return writeJSON(text, capacity, size, events[index].Payload)
	})
}

//export poise_get_window
func poise_get_window(h C.poise_character, marker C.poise_id, joint C.int32_t, out *C.poise_window) C.poise_status {
	return withName(h, "marker", marker, func(c *character, name string) error {
		if anim.Joint(joint) != anim.NoJoint {
			if err := c.def.checkJoint(anim.Joint(joint)); err != nil {
				return err
			}
		}

		w := c.Window(name, anim.Joint(joint))
		return write("window", out, &cWindow{open: flag(w.Open), weight: C.float(w.Weight), progress: C.float(w.Progress)})
	})
}

//export poise_get_curve
func poise_get_curve(h C.poise_character, curve C.poise_id, value *C.float) C.poise_status {
	return withName(h, "curve", curve, func(c *character, name string) error {
		return answer("value", value, cFloat(c.Curve(name)))
	})
}
