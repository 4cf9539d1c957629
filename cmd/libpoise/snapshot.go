package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"unsafe"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
)

// snapshotRoom is a character's scratch for saving and restoring.
type snapshotRoom struct {
	poise.Snapshot
	bytes []byte
}

func (c *character) snapshotRoom() *snapshotRoom {
	if c.snapshot == nil {
		c.snapshot = &snapshotRoom{}
	}
	return c.snapshot
}

//export poise_save
func poise_save(h C.poise_character, data unsafe.Pointer, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) (err error) {
		s := c.snapshotRoom()
		if err = c.Save(&s.Snapshot); err == nil {
			s.bytes, err = s.AppendBinary(s.bytes[:0])
		}
		if err != nil {
			return err
		}
		dst, err := room[byte]("data", (*byte)(data), capacity, len(s.bytes), size)
		copy(dst, s.bytes)
		return err
	})
}

//export poise_restore
func poise_restore(h C.poise_character, data C.in_bytes, size C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		saved, err := array[byte]("data", (*byte)(data), size)
		if err != nil {
			return err
		}
		s := c.snapshotRoom()
		if err = s.UnmarshalBinary(saved); err == nil {
			err = c.Restore(&s.Snapshot)
		}
		return fault.With(fault.Snapshot, err)
	})
}

//export poise_get_checksum
func poise_get_checksum(h C.poise_character, out *C.uint64_t) C.poise_status {
	return with(h, func(c *character) error {
		if out == nil {
			return null("checksum")
		}
		sum, err := c.Checksum()
		if err == nil {
			*out = C.uint64_t(sum)
		}
		return err
	})
}

//export poise_record
func poise_record(h C.poise_character) C.poise_status {
	return with(h, func(c *character) error {
		recording, err := c.Record()
		if err == nil {
			c.recording = recording
		}
		return err
	})
}

//export poise_recording_stop
func poise_recording_stop(h C.poise_character) C.poise_status {
	return with(h, func(c *character) error {
		if c.recording != nil {
			c.recording.Stop()
		}
		return nil
	})
}

//export poise_recording_get_scenario
func poise_recording_get_scenario(h C.poise_character, path *C.in_char, text *C.char, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		file, err := borrow("character_path", path)
		if c.recording == nil || err != nil {
			return cmp.Or(err, errors.New("the character has no recording; start one with poise_record"))
		}
		scenario, err := c.recording.Scenario(file)
		if err != nil {
			return err
		}
		return writeText(text, capacity, size, scenario)
	})
}
