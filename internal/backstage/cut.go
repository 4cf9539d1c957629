package backstage

import "github.com/poise/poise/internal/exact"

// These describe an inertial transition to a rig's door. Plan and Joint are those of package anim.

// Samples is a motion, as two plans that are a short time apart. At and Span count in that time.
type Samples[Plan any] struct {
	Plans [2]*Plan
	At    float32 // From the first plan to the cut.
	Span  float32 // A third of the transition.
}

// Rebase is a leap of the root that must not show.
type Rebase[Joint any] struct {
	Pelvis Joint
	Move   exact.Place // In the old root's model space.
}
