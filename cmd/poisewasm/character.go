//go:build js && wasm

package main

import (
	"fmt"
	"math"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/history"
	"github.com/poise/poise/cmd/internal/talker"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// snapshot is scratch that all characters share.
var snapshot poise.Snapshot

// character is a character with the presenter that draws each of its ticks.
type character struct {
	*poise.Character
	presenter     *poise.Presenter
	speech        *talker.Speech   // Nil until it has been given a line.
	past          *history.History // Nil until its sockets are read.
	stopListening func()           // Nil unless JavaScript is listening to its controller.

	crowd  *crowd // Nil unless it is a member.
	member poise.Member
}

//go:wasmexport newCharacter
func newCharacter(definition, id uint32, seed uint64) int32 {
	return on(definition, func(d *poise.Definition) error {
		objects.add(id, wrap(d.New(seed)))
		return nil
	})
}

func wrap(c *poise.Character) *character {
	return &character{Character: c, presenter: poise.NewPresenter(c)}
}

// dropSpeech drops a character's lines, so that whatever is writing to one hears of it.
func (c *character) dropSpeech() {
	if c.speech != nil {
		c.speech.Interrupt()
		c.speech = nil
	}
}

// duration rounds to the nanosecond, so that a duration survives being seconds.
func duration(seconds float64) (time.Duration, error) {
	if !(math.Abs(seconds) <= exact.MaxDuration.Seconds()) {
		return 0, fmt.Errorf("poise: %g seconds is out of range", seconds)
	}
	return time.Duration(math.Round(seconds * 1e9)), nil
}

//go:wasmexport tick
func tick(id uint32, seconds float64) int32 {
	return onAlone(id, func(c *character) error {
		dt, err := duration(seconds)
		if err != nil {
			return err
		}
		if err := c.speech.Prepare(c.Character, dt); err != nil {
			return err
		}
		return c.Tick(dt)
	})
}

//go:wasmexport command
func command(id uint32) int32 {
	return on(id, func(c *character) error { return scenario.CommandJSON(c.Character, arguments[0]) })
}

//go:wasmexport root
func root(id uint32) int32 {
	return on(id, func(c *character) error {
		putRoot(c.Root())
		return nil
	})
}

// putRoot gives the position, the yaw in degrees, the scale and then the matrix.
func putRoot(r layers.Root) {
	matrix := r.Matrix()
	putFloats(r.Position[0], r.Position[1], r.Position[2], scenario.Degrees(r.Yaw), r.Scale)
	putFloats(matrix[:]...)
}

// motion gives the displacement, the yaw in degrees, and 1 or 0 for whether it is locked.
//
//go:wasmexport motion
func motion(id uint32) int32 {
	return on(id, func(c *character) error {
		m := c.Motion()
		putFloats(m.Displacement[0], m.Displacement[1], m.Displacement[2], scenario.Degrees(m.Yaw))
		putFlag(m.Locked)
		return nil
	})
}

//go:wasmexport weight
func weight(id, port uint32) int32 {
	return on(id, func(c *character) error {
		putFloats(c.Weight(c.Ports()[port]))
		return nil
	})
}

// events gives nothing at all if there are none, as on most ticks.
//
//go:wasmexport events
func events(id uint32) int32 {
	return on(id, func(c *character) error {
		if len(c.Events()) == 0 {
			return nil
		}
		type eventWithHandle struct {
			scenario.Event
			Handle layers.Handle `json:"handle,omitzero,string"`
		}

		var all []eventWithHandle
		for i, e := range scenario.Events(c.Character) {
			all = append(all, eventWithHandle{Event: e, Handle: c.Events()[i].Handle})
		}
		return putJSON(all)
	})
}

//go:wasmexport now
func now(id uint32) int32 {
	return on(id, func(c *character) error {
		putSeconds(c.Now())
		return nil
	})
}

//go:wasmexport hash
func hash(id uint32) int32 {
	return on(id, func(c *character) error {
		result = append(result, scenario.Hash(c.Character)...)
		return nil
	})
}

//go:wasmexport save
func save(id uint32) int32 {
	return on(id, func(c *character) error {
		if err := c.Save(&snapshot); err != nil {
			return err
		}
		return putBytes(snapshot.MarshalBinary())
	})
}

//go:wasmexport restore
func restore(id uint32) int32 {
	return on(id, func(c *character) error {
		if err := snapshot.UnmarshalBinary(arguments[0]); err != nil {
			return fault.With(fault.Snapshot, err)
		}
		return fault.With(fault.Snapshot, c.Restore(&snapshot))
	})
}

//go:wasmexport checksum
func checksum(id uint32) int32 {
	return on(id, func(c *character) error {
		sum, err := c.Checksum()
		result = fmt.Appendf(result, "%016x", sum)
		return err
	})
}

//go:wasmexport record
func record(of, id uint32) int32 {
	return on(of, func(c *character) error {
		r, err := c.Record()
		if err == nil {
			objects.add(id, r)
		}
		return err
	})
}

//go:wasmexport scenario
func recordedScenario(id uint32) int32 {
	return on(id, func(r *poise.Recording) error { return putBytes(r.Scenario(string(arguments[0]))) })
}

//go:wasmexport stop
func stop(id uint32) int32 {
	return on(id, func(r *poise.Recording) error {
		r.Stop()
		return nil
	})
}
