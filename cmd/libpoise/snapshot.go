package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"unsafe"

	"github.com/poise/poise"
	"github.com/poise/poise/cmd/internal/fault"
)

// snapshotScratch is a character's scratch for saving and restoring.
type snapshotScratch struct {
	poise.Snapshot
	bytes []byte
}

func (c *character) snapshotScratch() *snapshotScratch {
	if c.snapshot == nil {
		c.snapshot = &snapshotScratch{}
	}
	return c.snapshot
}

//export poise_save
func poise_save(h C.poise_character, data unsafe.Pointer, capacity C.size_t, size *C.size_t) C.poise_status {
	return with(h, func(c *character) (err error) {
		s := c.snapshotScratch()
		if err := c.Save(&s.Snapshot); err != nil {
			return err
		}
		if s.bytes, err = s.AppendBinary(s.bytes[:0]); err != nil {
			return err
		}

		dst, err := announcedBuffer[byte]("data", (*byte)(data), capacity, len(s.bytes), size)
		if err != nil {
			return err
		}
		copy(dst, s.bytes)
		return nil
	})
}

//export poise_restore
func poise_restore(h C.poise_character, data C.in_bytes, size C.size_t) C.poise_status {
	return with(h, func(c *character) error {
		saved, err := array[byte]("data", (*byte)(data), size)
		if err != nil {
			return err
		}

		s := c.snapshotScratch()
		if err := s.UnmarshalBinary(saved); err != nil {
			return fault.With(fault.Snapshot, err)
		}
		return fault.With(fault.Snapshot, c.Restore(&s.Snapshot))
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
func poise_recording_get_scenario(
	h C.poise_character, path *C.in_char, text *C.char, capacity C.size_t, size *C.size_t,
) C.poise_status {
	return with(h, func(c *character) error {
		file, err := borrow("character_path", path)
		if err != nil {
			return err
		}
		if c.recording == nil {
			return errors.New("the character has no recording; start one with poise_record")
		}
		scenario, err := c.recording.Scenario(file)
		if err != nil {
			return err
		}
		return writeText(text, capacity, size, scenario)
	})
}
