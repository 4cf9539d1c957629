package layers

import (
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

// claims is what the extra layers hold of the body.
type claims struct {
	locks uint64 // A bit for each extra layer that has locked movement.
}

// LockMovement gives the layer the root from the end of this step, until it is called with
// false. The mover stands still at once and keeps its orders, so that only root motion moves
// the character, and [Motion.Locked] is set. No ambient action plays. Movement is locked
// while any layer has it so.
//
// Call it in Advance or in a feature's command. The stack's snapshots hold the lock.
func (s *Step) LockMovement(locked bool) {
	if s.advancing == nil {
		return
	}
	const lastBit = 63 // Any further layers share it.
	bit := uint64(1) << min(s.advancing.given, lastBit)

	c := &s.body.claims
	if !locked {
		c.locks &^= bit
		return
	}
	if stack := backstage.Of(s).s; c.locks == 0 && stack.hasSix {
		stack.locomotion.standStill()
		stack.action.restartAmbient()
	}
	c.locks |= bit
}

// suspended reports whether the mover must wait, because something else has the root.
func (l *locomotion) suspended() bool { return l.body.claims.locks != 0 || l.action.suspends() }

// standStill takes away the mover's momentum, and the rest of its move through the
// present interval. It keeps its orders.
func (l *locomotion) standStill() {
	l.intent.mover.velocity = exact.Vec{}
	l.intent.mover.spin = 0
	l.intent.displaced()
	l.step = exact.Place{}
}
