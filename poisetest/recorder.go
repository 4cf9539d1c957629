package poisetest

import (
	"cmp"
	"testing"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/tool/golden"
)

// Run calls drive, which commands a character and ticks it through the
// recorder, and compares those ticks with a golden file. If the file is missing
// or damaged, drive is not called.
//
//	c := poise.Mannequin().New(1)
//	poisetest.Run(t, c, nil, func(r *poisetest.Recorder) {
//		c.SetDialogue(layers.Speaking)
//		r.TickFor(2 * time.Second)
//	})
func Run(t testing.TB, c *poise.Character, o *Options, drive func(r *Recorder)) {
	t.Helper()
	o = cmp.Or(o, &Options{})
	run := golden.Drive(c, func(observe func(time.Duration)) error {
		r := &Recorder{character: c, observe: observe, clock: c.Now()}
		drive(r)
		return r.err
	})
	compare(t, cmp.Or(o.File, fileOf(t)), []golden.Run{run}, o)
}

// Recorder takes in a character's ticks, until the function that was given it
// returns. A tick that fails ends the recording and fails the test.
type Recorder struct {
	// Rate is the ticks a second of TickFor. Zero means 60.
	Rate int

	character *poise.Character
	observe   func(elapsed time.Duration)
	stepper   poise.Stepper
	owed      time.Duration // What TickFor has yet to tick; at most zero between calls.
	err       error

	elapsed time.Duration // The sum of the ticks.
	dt      time.Duration // The last tick.
	clock   time.Duration // The character's, at its end.
}

// TickFor ticks the character until a length of time has passed. What the last
// tick overshoots counts towards the next call.
func (r *Recorder) TickFor(d time.Duration) {
	if r.Rate != r.stepper.Rate {
		r.stepper = poise.Stepper{Rate: r.Rate}
	}

	const slack = time.Microsecond // For lengths such as time.Second/60, which are rounded.
	r.owed += d
	for r.owed > slack && r.err == nil {
		dt := r.stepper.Next()
		r.owed -= dt
		r.Tick(dt)
	}
}

// Tick ticks the character once.
func (r *Recorder) Tick(dt time.Duration) {
	r.clock = r.character.Now()
	if r.err == nil {
		r.err = r.character.Tick(dt)
	}
	r.Observe()
}

// Observe takes in a tick that your own code has made, as an engine's update
// does. Call it once after each. If a restore has left the clock earlier than at
// the last call, the tick counts as being as long as the one before it.
func (r *Recorder) Observe() {
	now := r.character.Now()
	if now >= r.clock {
		r.dt = now - r.clock
	}
	r.clock = now
	r.elapsed += r.dt
	if r.err == nil {
		r.observe(r.elapsed)
	}
}
