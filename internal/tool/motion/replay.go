package motion

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// playAgain fills the replay with the clips of one frame, the last before the
// judged step or the first after it, played through all four at that frame's weights.
func (d *jumps) playAgain(side int) {
	d.plan.Entries = d.plan.Entries[:0]
	d.times = d.times[:0]
	for _, e := range d.frames[side].entries {
		if clip := d.rig.Clip(e.Source); clip != nil {
			d.plan.Entries = append(d.plan.Entries, e)
			d.times = append(d.times, d.trace(e, side, clip.Duration()))
		}
	}

	for i := range d.frames {
		for k := range d.plan.Entries {
			d.plan.Entries[k].Time = d.times[k][i]
		}
		d.pose.Evaluate(d.rig, &d.plan)
		d.matrices = d.pose.Matrices(d.matrices)
		d.replay.push(d.pose, d.matrices)
	}
}

// trace returns an entry's time in each frame. A leap of the time in the judged
// step is left out, since that is the player's pop and not the clip's.
func (d *jumps) trace(e anim.Entry, side int, length time.Duration) (times [4]time.Duration) {
	var steps [4]time.Duration // Into each frame.
	later := e
	for i := side + 1; i < len(steps); i++ {
		steps[i] = follow(&later, d.frames[i].entries, length)
	}
	earlier := e
	for i := side; i > 0; i-- {
		steps[i] = -follow(&earlier, d.frames[i-1].entries, length)
	}

	// The judged step is held between its neighbours, once they are scaled to its duration.
	dt := float64(d.frames[2].dt)
	a := exact.Scale(steps[1], dt/float64(d.frames[1].dt))
	b := exact.Scale(steps[3], dt/float64(d.frames[3].dt))
	steps[2] = min(max(steps[2], min(a, b)), max(a, b))

	for i := 1; i < len(times); i++ {
		times[i] = times[i-1] + steps[i]
	}
	start := e.Time - times[side]
	for i := range times {
		times[i] += start
		if times[i] < 0 {
			times[i] += length
		} else if times[i] > length {
			times[i] -= length
		}
	}
	return times
}

// follow moves an entry to the nearest time at which its port plays its clip in
// another frame, going round the loop if that is nearer, and returns the change.
func follow(e *anim.Entry, entries []anim.Entry, length time.Duration) (change time.Duration) {
	from := e.Time
	found := false
	for i := range entries {
		other := &entries[i]
		if other.Port != e.Port || other.Source != e.Source {
			continue
		}

		by := other.Time - from
		if by > length/2 {
			by -= length
		} else if by < -length/2 {
			by += length
		}
		if !found || by.Abs() < change.Abs() {
			e.Time = other.Time
			change = by
			found = true
		}
	}
	return change
}
