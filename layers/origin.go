package layers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Shifter is a layer, or a feature's stage, that keeps positions in the world.
type Shifter interface {
	// ShiftOrigin subtracts the new origin from each of them.
	ShiftOrigin(origin mgl32.Vec3)
}

// ShiftOrigin makes a point of the world its new origin, for a host that keeps its
// coordinates small. It subtracts the point from every position that the character
// has: the root, the route, the partner, targets, the ground, events, and those of
// each [Shifter]. Nothing changes to the eye, and handles stay valid.
//
// Positions are float32, so feet begin to slide some kilometres from the origin.
// From this call on, give positions and the ground in the new coordinates. It fails
// inside a tick.
func (s *Stack) ShiftOrigin(origin mgl32.Vec3) error {
	b := &s.body
	if err := checkNumbers("origin", origin[:]...); err != nil {
		return err
	}
	root := b.root.Position.Sub(exact.V(origin)).Vec3()
	if err := checkNumbers("the root from that origin", root[:]...); err != nil {
		return err
	}
	if s.ticking {
		return errInTick
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(shiftOriginCommand{ShiftOrigin: origin})
	}

	to := exact.V(origin)
	b.shiftOrigin(to)
	s.locomotion.shiftOrigin(to)
	s.action.shiftOrigin(to)
	s.point.shiftOrigin(to)
	for i := range s.memberCount() {
		if m := s.member(i); m.shifter != nil {
			m.shifter.ShiftOrigin(origin)
		}
	}
	return nil
}

// Origin returns the sum of the shifts: where the origin now is, in the coordinates
// that the character began with. A snapshot holds it, so after restoring one from
// before a shift, it tells which coordinates the character is in.
func (s *Stack) Origin() [3]float64 { return s.body.origin.Array() }

// shifted returns a position as seen from a new origin.
func shifted(position mgl32.Vec3, origin exact.Vec) mgl32.Vec3 {
	return exact.V(position).Sub(origin).Vec3()
}

func (b *body) shiftOrigin(to exact.Vec) {
	b.origin = b.origin.Add(to)
	b.root.Position = b.root.Position.Sub(to)
	b.reported.Position = b.reported.Position.Sub(to)
	if b.hasPartner {
		b.partner = shifted(b.partner, to)
	}

	for i := range b.events {
		if e := &b.events[i]; e.hasPosition() {
			e.Position = shifted(e.Position, to)
		}
	}
}

// hasPosition tells an event that is at the origin from one that is nowhere.
func (e *Event) hasPosition() bool {
	if e.Position != (mgl32.Vec3{}) {
		return true
	}
	switch e.Type {
	case EventArrived, EventCancelled, EventFootstep:
		return e.Port == PortLocomotion
	case EventStarted, EventEnding, EventCompleted, EventInterrupted, EventRejected, EventGlance:
		return e.Port == PortPoint
	}
	return false
}

func (p *point) shiftOrigin(to exact.Vec) {
	if p.run.phase != PhaseOver {
		p.run.target = shifted(p.run.target, to)
	}
	for i := range p.arms {
		if arm := &p.arms[i]; arm.clip != 0 {
			arm.target = shifted(arm.target, to)
		}
	}
}
