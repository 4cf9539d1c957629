package layers

import (
	"cmp"
	"time"
)

// actionRun is one call of Play. It has a zero handle once it is over.
type actionRun struct {
	handle          serial
	approach        serial // The route to its anchor.
	index           int32
	passes          int32 // Over a seam: those of the main clip still to start; negative is endless.
	phase           Phase
	waiting         bool // Whether the phase's clip still needs a free voice.
	ambient         bool
	stays           bool // Whether its last pose holds instead of fading.
	keepsEnd        bool // Whether the main phase holds its last frame until it is stopped,
	held            bool // and whether it has come to that.
	loop            Loop // In place of the action's, unless zero.
	speed, weight   float64
	fadeIn, fadeOut time.Duration
	fade            time.Duration // Into the phase's clip.
	hold            time.Duration // The main phase's length if it is timed; negative if it is to be skipped.
	until           time.Duration // When the phase ends, unless that is up to its clip.
}

// measurePhase sets how long a phase that begins now lasts: one pass, but for a
// main phase that is timed or loops.
func (run *actionRun) measurePhase(now time.Duration, def *actionDef) {
	run.until = Never
	run.passes = 1
	if run.phase != PhaseMain {
		return
	}

	switch {
	case run.hold > 0:
		run.until = now + run.hold
		run.passes = -1
	case run.loop != 0:
		run.passes = int32(run.loop)
	case def.Loop != 0:
		run.passes = int32(def.Loop)
	}
}

// endless reports whether the main clip has no count of passes.
func (run *actionRun) endless(def *actionDef) bool {
	return run.hold > 0 || cmp.Or(run.loop, def.Loop) == LoopHold
}
