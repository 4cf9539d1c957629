package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// This file has what the ragdoll and the aim may ask of a stack, and users' features may not.

// Tumbling reports whether an action is playing whose hips turn over.
func (in insider) Tumbling() bool { return in.s.tumbling() }

// Leap puts the root somewhere else in an inertial transition, which then begins from where the
// body was in the world. A host that applies the tick's motion follows.
func (in insider) Leap(to exact.Place) {
	b := &in.s.body
	from := b.shown()
	if b.keepsPlans {
		move := from.To(to)
		b.inertia.leap = exact.Place{Position: move.Position.Scale(1 / b.scale), Yaw: exact.Wrap(move.Yaw)}
	}

	b.shift(to.Position.Sub(b.root.Position), exact.Wrap(to.Yaw-b.root.Yaw))
	if b.hosted {
		b.reported = b.root
	}
	in.s.locomotion.footing.carry(b.root)
}

// KnowsHeight reports whether a host or a ground function decides the root's height.
func (in insider) KnowsHeight() bool { return in.s.body.hosted || in.s.body.ground != nil }

// TickStart returns when the present tick began.
func (in insider) TickStart() time.Duration { return in.s.step.tickStart }

// Interrupt ends the running action, even one that no other may interrupt.
func (in insider) Interrupt() { in.s.action.stop(false) }
