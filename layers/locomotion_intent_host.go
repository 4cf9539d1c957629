package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// host is what locomotion knows of a root that the host owns.
type host struct {
	velocity exact.Vec // As reported, but level.
	smoothed exact.Vec // In the root's frame.

	// These are the host's hints.
	desired  float64 // The speed that it wants; negative if not known.
	left     float64 // The distance that it has to go; negative if not known.
	steering float64 // The yaw from the facing to the way that it wants to go.

	reversed time.Duration // Until when it is picking up speed after a reversal.
}

// take notes a report.
func (h *host) take(report *Host) {
	h.velocity = exact.V(report.Velocity).Level()
	h.desired = float64(valueOr(report.DesiredSpeed, -1))
	h.left = float64(valueOr(report.DistanceLeft, -1))
	h.steering = exact.Wrap(float64(valueOr(report.Steering, 0)))
}

// going reports whether the host has said that it wants to move.
func (h *host) going() bool { return h.desired > 0 }

// purposeful reports whether the host is moving the character of its own accord,
// and not with motion that was asked of it, such as an ambient action's.
func (h *host) purposeful(b *body) bool {
	if h.going() {
		return true
	}
	leastSpeed := exact.Mul(10*b.def.centimetre, b.scale)
	return b.motion == (exact.Place{}) && h.velocity.Len() > leastSpeed
}

func (h *host) wish(b *body) wish {
	w := wish{going: h.going(), cruise: h.desired, off: h.steering, left: farthest}
	if h.left >= 0 {
		w.left = h.left
		w.end = exact.Heading(b.root.Yaw).Scale(h.left)
		w.final = true
	}
	return w
}

// smooth returns the velocity for the legs to show after dt, in the root's frame.
// While an action has the legs, the host's velocity is the action's doing, and
// not a reason to walk.
func (h *host) smooth(b *body, dt time.Duration, suspended, steered bool) exact.Vec {
	var target exact.Vec
	if !suspended {
		target = h.velocity.Turned(-b.reported.Yaw)
	}

	smoothing := b.config.Locomotion.SpeedSmoothing
	if target.Dot(h.smoothed) < 0 {
		h.reversed = b.now + recoveryTime
	}
	if steered || b.now < h.reversed {
		// What the mover asked for is smooth already, and legs that lag in a reversal are left behind.
		smoothing /= 4
	}
	kept := approach(1, 0, dt, smoothing)
	h.smoothed = target.Lerp(h.smoothed, kept)

	// Smoothing alone would never get there, and so the gait would never rest.
	if h.smoothed.Sub(target).Len() < exact.Mul(b.def.centimetre, b.scale) {
		h.smoothed = target
	}
	return h.smoothed
}
