package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/cmd/libpoise/internal/fpenv"
	"github.com/poise/poise/layers"
)

//export poise_report
func poise_report(h C.poise_character, host *C.in_host) C.poise_status {
	return with(h, func(c *character) error {
		r, err := read("host", host)
		if err != nil {
			return err
		}
		given := uint64(r.given)
		if err := checkGiven("host", given, C.POISE_HOST_DISTANCE_LEFT); err != nil {
			return err
		}

		return c.Report(layers.Host{
			Position:     goVec3(r.position),
			Yaw:          float32(r.yaw),
			Scale:        float32(r.scale),
			Velocity:     goVec3(r.velocity),
			DesiredSpeed: ifGiven(given, C.POISE_HOST_DESIRED_SPEED, (*float32)(&r.desired_speed)),
			Steering:     ifGiven(given, C.POISE_HOST_STEERING, (*float32)(&r.steering)),
			DistanceLeft: ifGiven(given, C.POISE_HOST_DISTANCE_LEFT, (*float32)(&r.distance_left)),
			Airborne:     r.airborne != 0,
		})
	})
}

//export poise_set_root
func poise_set_root(h C.poise_character, position *C.in_vec3, yaw C.float) C.poise_status {
	return with(h, func(c *character) error {
		if position == nil {
			return null("position")
		}
		return c.SetRoot(goVec3(*position), float32(yaw))
	})
}

func goGround(g cGround) layers.Ground {
	return layers.Ground{Height: float32(g.height), Normal: goVec3(g.normal)}
}

//export poise_set_ground
func poise_set_ground(h C.poise_character, left, right *C.in_ground) C.poise_status {
	return with(h, func(c *character) error {
		if left == nil || right == nil {
			return null("left or right")
		}
		return c.SetGround(goGround(*left), goGround(*right))
	})
}

//export poise_get_leg_probes
func poise_get_leg_probes(h C.poise_character, probes *C.poise_vec3, capacity C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		dst, err := buffer[mgl32.Vec3]("probes", probes, capacity, int(c.def.description.leg_count))
		if err == nil {
			c.LegProbes(dst)
		}
		return err
	})
}

//export poise_set_leg_ground
func poise_set_leg_ground(h C.poise_character, first *C.in_ground, count C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		given, err := array[cGround]("grounds", first, count)
		if err != nil {
			return err
		}

		c.grounds = c.grounds[:0]
		for _, g := range given {
			c.grounds = append(c.grounds, goGround(g))
		}
		return c.SetLegGround(c.grounds)
	})
}

// A host may pass a small number as its pointer, and Go stops the process if it
// meets one while growing a stack. So user becomes a number before that can happen.
//
//export poise_set_ground_func
//go:nosplit
func poise_set_ground_func(h C.poise_character, function C.poise_ground_func, user unsafe.Pointer) C.poise_status {
	return setGroundFunc(h, function, C.uintptr_t(uintptr(user)))
}

func setGroundFunc(h cCharacter, function C.poise_ground_func, user C.uintptr_t) cStatus {
	return with(h, func(c *character) error {
		if function == nil {
			c.SetGroundFunc(nil)
			return nil
		}
		c.SetGroundFunc(func(at mgl32.Vec3) (layers.Ground, bool) {
			answer := C.bridge_ask_ground(function, user, toVec3(at))
			fpenv.Reset() // A physics engine may have set its own modes.
			return goGround(answer.ground), answer.known != 0
		})
		return nil
	})
}
