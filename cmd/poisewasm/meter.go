//go:build js && wasm

package main

import (
	"math"

	"github.com/poise/poise/layers"
)

var meterMethods = map[string]func(*layers.Meter) error{
	"meter.write":       func(m *layers.Meter) error { return m.Write(numbers[float32](arguments[0])) },
	"meter.writeInt16":  func(m *layers.Meter) error { return m.WriteInt16(numbers[int16](arguments[0])) },
	"meter.setPlayhead": func(m *layers.Meter) error { return m.SetPlayhead(in.seconds()) },
	"meter.end":         sure((*layers.Meter).End),
	"meter.cancel":      sure((*layers.Meter).Cancel),
	"meter.read":        sure(readMeter),
	"meter.drive":       driveByMeter,
}

//go:wasmexport newMeter
func newMeter(id uint32) int32 {
	return call(func() error {
		m, err := layers.NewMeter(in.whole(), in.whole())
		if err == nil {
			objects.add(id, m)
		}
		return err
	})
}

func readMeter(m *layers.Meter) {
	r := m.Read(in.seconds())
	putSeconds(r.Playhead)
	putAll(r.Energy)
	putAnswer(r.Playing)
	if r.Left == layers.Never {
		put(math.Inf(1))
	} else {
		putSeconds(r.Left)
	}
}

func driveByMeter(m *layers.Meter) error {
	return using(uint32(in.whole()), func(c *character) error {
		playing, err := m.Drive(c.Character, in.seconds())
		putAnswer(playing)
		return err
	})
}
