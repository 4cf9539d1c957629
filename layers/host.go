package layers

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Host is what a host that owns the root says of it.
type Host struct {
	_        [0]func()
	Position mgl32.Vec3
	Yaw      float32
	Scale    float32    // Zero means 1.
	Velocity mgl32.Vec3 // In world space.

	// What the host means to do, if it knows. These choose starts and stops.
	DesiredSpeed *float32
	Steering     *float32 // The yaw from the facing to the way it wants to go.
	DistanceLeft *float32
}

// keys returns the report as a scenario has it.
func (h *Host) keys() journal.Keys {
	return journal.Keys{
		"position", h.Position, "yaw", journal.Degrees(h.Yaw), "scale", journal.If(h.Scale != 0, h.Scale), "velocity", h.Velocity,
		"desiredSpeed", journal.Given(h.DesiredSpeed), "distanceLeft", journal.Given(h.DistanceLeft),
		"steering", journal.If(h.Steering != nil, journal.Degrees(valueOr(h.Steering, 0))),
	}
}

// Report gives the root to the host, as with an engine's character controller,
// and says where it is. Call it before each tick. The legs follow the velocity,
// and the root changes only by reports: whatever would move it is output by
// [Stack.Motion] instead, and the host is free to do otherwise.
func (s *Stack) Report(h Host) error {
	err := cmp.Or(
		checkNumbers("position", h.Position[:]...), checkNumbers("yaw", h.Yaw), checkNumbers("velocity", h.Velocity[:]...),
		named("scale", checkRange(float64(cmp.Or(h.Scale, 1)), 1e-6, 1e6)), checkNumbers("steering", valueOr(h.Steering, 0)),
		named("desired speed", checkRange(float64(valueOr(h.DesiredSpeed, 0)), 0, farthest)),
		named("distance left", checkRange(float64(valueOr(h.DistanceLeft, 0)), 0, farthest)))
	if err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add("report", h.keys())
	}
	b := &s.body
	l := &s.locomotion
	b.reported = exact.Place{Position: exact.V(h.Position), Yaw: exact.Wrap(float64(h.Yaw))}
	if !b.hosted && s.hasSix {
		l.host.smoothed = l.mover.velocity.Turned(-b.root.Yaw)
		l.halt(false)
		l.feet.carry(b.reported)
	}
	b.root, b.hosted, b.scale = b.reported, true, float64(cmp.Or(h.Scale, 1))
	if !s.hasSix {
		return nil
	}
	l.host.velocity = exact.V(h.Velocity).Level()
	l.host.desired, l.host.left = float64(valueOr(h.DesiredSpeed, -1)), float64(valueOr(h.DistanceLeft, -1))
	l.host.steering = exact.Wrap(float64(valueOr(h.Steering, 0)))
	// Motion that was asked of the host may be an ambient action's own.
	if l.host.desired > 0 || b.motion == (exact.Place{}) && l.host.velocity.Len() > exact.Mul(10*b.def.centimetre, b.scale) {
		s.action.restartAmbient()
	}
	return nil
}

// TakeRoot takes the root back from the host, where it was last reported.
func (s *Stack) TakeRoot() {
	l := &s.locomotion
	if s.body.hosted {
		if j := journal.Of(&s.tap); j != nil {
			j.Add("takeRoot", true)
		}
		if s.hasSix {
			l.mover.velocity = l.host.velocity
		}
		s.body.hosted = false
		l.host = host{}
	}
}

// host is what the legs know of a root that the host owns.
type host struct {
	velocity      exact.Vec // As reported.
	smoothed      exact.Vec // In the root's frame.
	desired, left float64   // Negative if not known.
	steering      float64
}

// legs returns the velocity for the legs to show over dt. While an action has
// them, the host's velocity is the action's doing, and not a reason to walk.
func (h *host) legs(b *body, dt time.Duration, suspended bool) exact.Vec {
	target := h.velocity.Turned(-b.reported.Yaw)
	smoothing := b.config.Locomotion.SpeedSmoothing
	if suspended {
		target = exact.Vec{}
	}
	h.smoothed = target.Lerp(h.smoothed, approach(1, 0, dt, smoothing))
	if h.smoothed.Sub(target).Len() < exact.Mul(b.def.centimetre, b.scale) {
		h.smoothed = target
	}
	return h.smoothed
}
