package layers

import (
	"cmp"
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/journal"
)

// Root is where a character stands in the world: world = root × model.
type Root struct {
	_        struct{}
	Position mgl32.Vec3
	Yaw      float32 // From -π to π.
	Scale    float32
}

// Matrix returns the transform from model space to the world.
func (r Root) Matrix() mgl32.Mat4 {
	sin, cos := exact.Sincos(float64(r.Yaw))
	s, c, p := float32(sin*float64(r.Scale)), float32(cos*float64(r.Scale)), r.Position
	return mgl32.Mat4{c, 0, -s, 0, 0, r.Scale, 0, 0, s, 0, c, 0, p[0], p[1], p[2], 1}
}

// Motion is what one tick did to the root, or under a host, wanted done to it.
type Motion struct {
	_            struct{}
	Displacement mgl32.Vec3 // In world space.
	Yaw          float32
	// Locked is set while a full-body action holds the character, and under a
	// host also while a route or turn of ours is under way. The host should then
	// apply this motion in place of its own.
	Locked bool
}

// Root returns the character's root; under a host, as last reported.
func (s *Stack) Root() Root { return s.body.publicRoot() }

// Motion returns the last tick's motion: the mover's and the clips' together.
func (s *Stack) Motion() Motion {
	b := &s.body
	locked := s.action.suspends() || b.hosted && (s.locomotion.mover.busy() || b.motion != exact.Place{})
	return Motion{Displacement: b.motion.Position.Vec3(), Yaw: float32(b.motion.Yaw), Locked: locked}
}

var errHosted = errors.New("the host owns the root: report the new place instead")

// SetRoot overwrites the root, as after resolving a collision. A route carries
// on from there, and planted feet stay planted if they can.
func (s *Stack) SetRoot(position mgl32.Vec3, yaw float32) error {
	return s.setRoot("setRoot", position, yaw)
}

func (s *Stack) setRoot(key string, position mgl32.Vec3, yaw float32) error {
	if err := checkNumbers("root", position[0], position[1], position[2], yaw); err != nil {
		return err
	}
	if s.body.hosted {
		return errHosted
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(key, journal.Keys{"position", position, "yaw", journal.Degrees(yaw)})
	}
	s.body.root = exact.Place{Position: exact.V(position), Yaw: exact.Wrap(float64(yaw))}
	s.locomotion.mover.finished = false
	return nil
}

// Warp puts the character somewhere else, standing still, and cancels its route.
func (s *Stack) Warp(position mgl32.Vec3, yaw float32) error {
	if err := s.setRoot("warp", position, yaw); err != nil {
		return err
	}
	if s.hasSix {
		s.locomotion.halt(false)
		s.locomotion.feet.carry(s.body.root)
	}
	return nil
}

// Host is what a host that owns the root says of it.
type Host struct {
	_        struct{}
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
	b, l := &s.body, &s.locomotion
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
	if l := &s.locomotion; s.body.hosted {
		if j := journal.Of(&s.tap); j != nil {
			j.Add("takeRoot", true)
		}
		if s.hasSix {
			l.mover.velocity = l.host.velocity
		}
		s.body.hosted, l.host = false, host{}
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
	target, smoothing := h.velocity.Turned(-b.reported.Yaw), b.config.Locomotion.SpeedSmoothing
	if suspended {
		target = exact.Vec{}
	}
	h.smoothed = target.Lerp(h.smoothed, approach(1, 0, dt, smoothing))
	if h.smoothed.Sub(target).Len() < exact.Mul(b.def.centimetre, b.scale) {
		h.smoothed = target
	}
	return h.smoothed
}
