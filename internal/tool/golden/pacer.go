package golden

import (
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

const (
	// The poses of a clip with 30 keys a second fall on keys and between them in turn.
	posesPerSecond = 2.4
	fadeShown      = 0.2 // How far a fade has come when its pose is taken.
)

// pacer chooses the ticks that have poses: the first, one every so often, and
// one in each fade, so that a changed fade shows in the joints too.
type pacer struct {
	every   int64 // Zero to choose.
	started bool
	period  float64 // Which of the run's periods between poses the last tick was in.
	fades   map[track]fade
}

// fade is a stretch in which a weight only rises or only falls.
type fade struct {
	from, now float64
	shown     bool
}

// advance takes in the next state, and reports whether it is due a pose.
func (p *pacer) advance(s *state) (due bool) {
	first := !p.started
	p.started = true
	if p.every > 0 {
		return first || s.tick%p.every == 0
	}

	const slack = 0.001 // Seconds, for a tick that rounding leaves just short of a period.
	period := math.Floor(exact.Mul(s.time+slack, posesPerSecond))
	due = first || period != p.period
	p.period = period

	weights := s.weights()
	if first {
		p.fades = map[track]fade{}
		for t, w := range weights {
			p.fades[t] = fade{from: w, now: w}
		}
	}
	for _, t := range slices.AppendSeq(slices.Collect(maps.Keys(p.fades)), maps.Keys(weights)) {
		f := p.fades[t]
		show := f.advance(weights[t])
		p.fades[t] = f
		due = due || show
	}
	return due
}

// advance takes in the next weight, and reports whether the fade has just come far enough to show.
func (f *fade) advance(weight float64) (show bool) {
	if weight == f.now {
		return false
	}

	rises := weight > f.now
	rose := f.now > f.from
	if rises != rose || f.now == f.from {
		*f = fade{from: f.now} // A new fade starts where the weight turns or sets off.
	}
	f.now = weight

	show = !f.shown && math.Abs(weight-f.from) >= fadeShown
	f.shown = f.shown || show
	return show
}
