package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"time"

	"github.com/poise/poise/controller"
)

var errNoController = lacks("controller")

// withController runs the body of an export that names a parameter or an event.
func withController(h cCharacter, what string, name *cChar, body func(*controller.Controller, string) error) cStatus {
	return with(h, func(c *character) error {
		if c.Controller() == nil {
			return errNoController
		}
		kept, err := c.name(what, name)
		if err != nil {
			return err
		}
		return body(c.Controller(), kept)
	})
}

//export poise_controller_set
func poise_controller_set(h C.poise_character, parameter *C.in_char, value C.double) C.poise_status {
	return withController(h, "parameter", parameter, func(c *controller.Controller, name string) error {
		return c.Set(name, float64(value))
	})
}

//export poise_controller_get_parameter
func poise_controller_get_parameter(h C.poise_character, parameter *C.in_char, out *C.double) C.poise_status {
	return withController(h, "parameter", parameter, func(c *controller.Controller, name string) error {
		return answerParameter(out, c, name)
	})
}

func answerParameter(out *C.double, c *controller.Controller, name string) error {
	value, err := c.Parameter(name)
	if err != nil {
		return err
	}
	return answer("value", out, C.double(value))
}

//export poise_controller_get_motion
func poise_controller_get_motion(h C.poise_character, travel *C.poise_vec3, yaw *C.float) C.poise_status {
	return with(h, func(c *character) error {
		switch {
		case c.Controller() == nil:
			return errNoController
		case travel == nil || yaw == nil:
			return null("travel or yaw")
		}

		motion := c.Controller().Motion()
		*travel = toVec3(motion.Travel)
		*yaw = cFloat(motion.Yaw)
		return nil
	})
}

//export poise_controller_dispatch
func poise_controller_dispatch(
	h C.poise_character, event *C.in_char, first *C.in_double, count C.size_t, handled *C.int32_t,
) C.poise_status {
	return withController(h, "event", event, func(c *controller.Controller, name string) error {
		args, err := array[float64]("args", first, count)
		if err != nil {
			return err
		}
		policy, err := c.Dispatch(name, args...)
		if err == nil {
			give(handled, flag(policy.Handled()))
		}
		return err
	})
}

//export poise_controller_post
func poise_controller_post(
	h C.poise_character, event *C.in_char, ttl C.int64_t, first *C.in_double, count C.size_t,
) C.poise_status {
	return withController(h, "event", event, func(c *controller.Controller, name string) error {
		args, err := array[float64]("args", first, count)
		if err != nil {
			return err
		}
		return c.Post(name, time.Duration(ttl), args...)
	})
}

// withMachine runs the body of an export that counts a machine.
func withMachine(h cCharacter, machine cSize, body func(c *controller.Controller, machine int) error) cStatus {
	return with(h, func(c *character) error {
		if err := c.checkMachine(machine); err != nil {
			return err
		}
		return body(c.Controller(), int(machine))
	})
}

func (c *character) checkMachine(machine cSize) error {
	switch count := c.def.description.machine_count; {
	case count == 0:
		return errNoController
	case machine >= count:
		return fmt.Errorf("there is no machine %d: the controller has %d, counted from 0", machine, count)
	}
	return nil
}

//export poise_controller_get_state
func poise_controller_get_state(
	h C.poise_character, machine C.size_t, text *C.char, capacity C.size_t, size *C.size_t,
) C.poise_status {
	return withMachine(h, machine, func(c *controller.Controller, machine int) error {
		return writeText(text, capacity, size, c.State(machine))
	})
}

//export poise_controller_get_window_open
func poise_controller_get_window_open(
	h C.poise_character, machine C.size_t, marker *C.in_char, open *C.int32_t,
) C.poise_status {
	return withMachine(h, machine, func(c *controller.Controller, machine int) error {
		if open == nil {
			return null("open")
		}
		name, err := borrow("marker", marker)
		if err == nil {
			*open = flag(c.WindowOpen(machine, name))
		}
		return err
	})
}
