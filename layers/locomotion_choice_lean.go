package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// lean tips the body into a turn. A tilt is a level vector in model space: the way
// that the body tips, by its length in radians.
type lean struct {
	previous, next exact.Vec // The tilt at the ends of the control interval.
	lagging        exact.Vec // The root's velocity in the world, smoothed.
}

const (
	// leanSmoothing is the time constant of the velocity, and again of the tilt.
	leanSmoothing = 80 * time.Millisecond
	// A runner leans by less than a rigid pole would, since the legs go out to the side too.
	leanFraction = 0.7
	// leanGravity is what a turn's acceleration is weighed against, in centimetres a second squared.
	leanGravity = 981
)

// plan sets the tilt for the end of an interval in which the root has a velocity in the
// world, and reports whether there is anything left to show or to smooth.
func (l *lean) plan(b *body, span interval, velocity exact.Vec, wanted bool) (leaning bool) {
	kept := approach(1, 0, span.length(), leanSmoothing)
	l.lagging = velocity.Lerp(l.lagging, kept)

	var target exact.Vec
	if wanted && velocity != (exact.Vec{}) {
		acceleration := velocity.Sub(l.lagging).Scale(1 / exact.Seconds(leanSmoothing))
		inwards := acceleration.Reject(velocity.Unit())
		angle := exact.Mul(leanFraction, exact.Atan2(inwards.Len(), leanGravity*b.def.centimetre*b.scale))
		angle = min(angle, exact.Radians(b.config.Locomotion.LeanAngle))

		// Setting off round a corner is not yet a turn.
		angle = exact.Mul(angle, exact.Smoothstep(velocity.Len()/b.walkingPace()))
		target = inwards.Unit().Scale(angle).Turned(-b.root.Yaw)
	}

	l.previous = l.next
	l.next = target.Lerp(l.next, kept)
	if l.next.Len() < negligible {
		l.next = exact.Vec{}
	}
	return wanted && velocity != exact.Vec{} || l.next != exact.Vec{} || l.previous != exact.Vec{}
}

// at returns the tilt at a time in the control interval.
func (l *lean) at(now time.Duration, span interval) exact.Vec {
	if now >= span.to {
		return l.next
	}
	return l.previous.Lerp(l.next, float64(now-span.from)/float64(span.length()))
}

// planLean leans the body for an interval, if it is wanted to or has yet to come upright.
func (c *choice) planLean(b *body, span interval, velocity exact.Vec, wanted bool) {
	if !c.leaning {
		c.lean = lean{lagging: velocity}
	}
	c.leaning = c.lean.plan(b, span, velocity, wanted)
}
