package main

// #include "bridge.h"
import "C"

import "time"

//export poise_pose
func poise_pose(h C.poise_character, output *C.in_output) C.poise_status {
	return with(h, func(c *character) error {
		w, err := newWriter(output, countsOf(c.def))
		if err == nil {
			w.write(c)
			w.close()
		}
		return err
	})
}

//export poise_capture
func poise_capture(h C.poise_character) C.poise_status {
	return with(h, func(c *character) error {
		c.presenter.Capture()
		return nil
	})
}

//export poise_cut
func poise_cut(h C.poise_character) C.poise_status {
	return with(h, func(c *character) error {
		c.presenter.Cut()
		return nil
	})
}

//export poise_present
func poise_present(h C.poise_character, at C.int64_t, output *C.in_output) C.poise_status {
	return with(h, func(c *character) error {
		w, err := newWriter(output, countsOf(c.def))
		if err != nil {
			return err
		}

		pose, root := c.presenter.At(time.Duration(at))
		w.writeRoot(root)
		w.usePoser(c.def)
		w.writePose(pose)
		w.close()
		return nil
	})
}
