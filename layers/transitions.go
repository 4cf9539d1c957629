package layers

import (
	"time"

	"github.com/poise/poise/internal/names"
)

// Transitions is how the layers go from one motion to another.
type Transitions uint8

// The kinds of transition.
const (
	// TransitionsCrossfade plays both motions, as the weight passes from one to the other.
	TransitionsCrossfade Transitions = iota
	// TransitionsInertial cuts to the new motion, and lets the difference from the old die away.
	TransitionsInertial
)

var transitionsNames = []string{"crossfade", "inertial"}

// String returns the kind's name in files.
func (t Transitions) String() string { return names.Of(t, transitionsNames) }

// MarshalText returns what UnmarshalText reads.
func (t Transitions) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a kind's name.
func (t *Transitions) UnmarshalText(text []byte) error {
	return names.Parse(t, "kind of transition", text, transitionsNames)
}

// Inertialize says that the layer's requests cut to another motion in this tick. The
// difference that this makes to the pose and its velocity then dies away over a time. The
// layer's capacity must say that it is Inertial.
func (s *Step) Inertialize(over time.Duration) { s.body.inertialize(over) }

// inertialize has the cuts of this tick, or of the next one, smoothed over a time.
func (b *body) inertialize(over time.Duration) {
	if !b.keepsPlans || over <= 0 {
		return
	}
	cut := &b.inertia.cut
	if cut.length == 0 {
		cut.began = b.now
	}
	cut.length = max(cut.length, min(over, longest))
}

// inertial reports whether an inertial transition is dying away, or begins in this tick.
func (b *body) inertial() bool {
	return b.keepsPlans && (b.inertia.cut.length > 0 || b.inertia.running.progress(b.now) < 1)
}

// fadeOrCut returns how long a weight should take to change. With inertial transitions that
// is no time, and the pose takes the time instead.
func (b *body) fadeOrCut(fade time.Duration) time.Duration {
	if b.config.Transitions != TransitionsInertial {
		return fade
	}
	b.inertialize(fade)
	return 0
}
