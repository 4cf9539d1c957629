package layers

import (
	"cmp"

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

	// Airborne says that the root is off the ground. Velocity's Y then tells a jump from
	// a fall, and how hard the landing is.
	Airborne bool
}

func (h *Host) check() error {
	return cmp.Or(
		checkNumbers("position", h.Position[:]...),
		checkNumbers("yaw", h.Yaw),
		checkNumbers("velocity", h.Velocity[:]...),
		named("scale", checkRange(h.scale(), 1e-6, 1e6)),
		checkNumbers("steering", valueOr(h.Steering, 0)),
		named("desired speed", checkRange(float64(valueOr(h.DesiredSpeed, 0)), 0, farthest)),
		named("distance left", checkRange(float64(valueOr(h.DistanceLeft, 0)), 0, farthest)),
	)
}

func (h *Host) scale() float64 { return float64(cmp.Or(h.Scale, 1)) }

// Report gives the root to the host, as with an engine's character controller,
// and says where it is. Call it before each tick. The legs follow the velocity,
// and the root changes only by reports: whatever would move it is output by
// [Stack.Motion] instead, and the host is free to do otherwise.
func (s *Stack) Report(h Host) error {
	if err := h.check(); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(h.command())
	}

	b := &s.body
	l := &s.locomotion
	b.reported = exact.Place{Position: exact.V(h.Position), Yaw: exact.Wrap(float64(h.Yaw))}
	if !b.hosted && s.hasSix {
		l.intent.giveRoot(b)
		l.handToHost()
		l.footing.carry(b.reported)
	}
	b.root = b.reported
	b.hosted = true
	b.scale = h.scale()
	if !s.hasSix {
		return nil
	}

	l.intent.host.take(&h)
	l.footing.noteReport(&l.intent.host)
	l.reportFlight(&h)
	if l.intent.host.purposeful(b) {
		s.action.restartAmbient()
	}
	return nil
}

// TakeRoot takes the root back from the host, where it was last reported.
func (s *Stack) TakeRoot() {
	if !s.body.hosted {
		return
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(takeRootCommand{TakeRoot: true})
	}

	s.body.hosted = false
	if s.hasSix {
		s.locomotion.intent.takeRoot()
	}
}
