package layers

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Handle refers to one action, pointing gesture, route or turn. Once that is
// over the handle is stale, which is harmless. Zero is stale.
//
// Restoring a snapshot brings back the handles that were live in it. Those given
// out since it was saved are stale, and stay so even if the same commands are
// given again. A handle's value therefore depends on the restores before it.
type Handle uint64

// Serial returns the half of the handle that does not depend on restores: the
// count of handles before it. Put this, not the handle, in state that is compared.
func (h Handle) Serial() uint32 { return uint32(h) }

// serial is a handle as the layers' state holds it. Zero is none.
type serial uint32

// owner is a kind of thing that has handles. Each has one live at a time.
type owner uint8

const (
	actionOwner owner = iota
	pointOwner
	moveOwner
	owners
)

// newSerial begins a handle. What it is for goes into its stamp, so that another
// machine's snapshot does not revive a handle of ours that meant something else.
func (b *body) newSerial(o owner, what mgl32.Vec3) serial {
	b.handles = max(b.handles+1, 1) // It passes over 0 when it wraps.

	stamp := exact.Mix(exact.Mix(b.restores, uint64(b.now)), uint64(o))
	for _, x := range what {
		stamp = exact.Mix(stamp, uint64(math.Float32bits(x)))
	}
	b.stamps[o] = uint32(stamp)
	return b.handles
}

func (b *body) handle(o owner, s serial) Handle {
	if s == 0 {
		return 0
	}
	return Handle(b.stamps[o])<<32 | Handle(s)
}

// Action returns the handle of the running action, which is stale if there is none.
func (s *Stack) Action() Handle { return s.body.handle(actionOwner, s.action.run.handle) }

// Moving returns the handle of the route or turn, which is stale if there is none.
func (s *Stack) Moving() Handle { return s.body.handle(moveOwner, s.locomotion.order()) }

func (p *point) handle() Handle { return p.body.handle(pointOwner, p.run.handle) }

// Phase is how far the thing behind a handle has come.
type Phase uint8

// The phases.
const (
	PhaseOver     Phase = iota // The handle is stale.
	PhaseApproach              // Following a route, or walking to an anchor.
	PhaseAlign                 // Turning on the spot.
	PhaseIntro                 // Playing the intro, or raising the arm.
	PhaseMain                  // Playing the main clip, or holding the point.
	PhaseOutro                 // Playing the outro, or lowering the arm.
	PhaseFade                  // Fading out.
)

// String returns the phase's name, such as "intro".
func (p Phase) String() string {
	return names.Of(p, []string{"over", "approach", "align", "intro", "main", "outro", "fade"})
}

// Phase returns how far the thing behind a handle has come.
func (s *Stack) Phase(h Handle) Phase {
	switch h {
	case 0:
	case s.Action():
		return s.action.phase()
	case s.point.handle():
		return s.point.run.phase
	case s.Moving():
		return s.locomotion.phase()
	}
	return PhaseOver
}

// Stop ends what a handle refers to gracefully: an action plays its outro, the
// pointing arm is lowered, and a moving character brakes.
func (s *Stack) Stop(h Handle) { s.stop(h, stopGracefully) }

// StopNow ends what a handle refers to at once. An action or pointing gesture
// fades out from where it is, and the root stands still.
func (s *Stack) StopNow(h Handle) { s.stop(h, stopAtOnce) }

func (s *Stack) stop(h Handle, how stopping) {
	j := journal.Of(&s.tap)
	gracefully := how == stopGracefully
	switch h {
	case 0:
	case s.Action():
		if j != nil {
			j.Add(stopActionCommand{StopAction: how})
		}
		s.action.stop(gracefully)
	case s.point.handle():
		if j != nil {
			j.Add(stopPointingCommand{StopPointing: how})
		}
		s.point.stop(gracefully)
	case s.Moving():
		if j != nil {
			j.Add(stopMovingCommand{StopMoving: how})
		}
		s.locomotion.halt(gracefully)
	}
}
