package layers

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/names"
)

// The six layers' ports.
const (
	PortLocomotion  = "locomotion"
	PortTalk        = "talk"
	PortAction      = "action"
	PortPoint       = "point"
	PortWalkingTalk = "walkingTalk"
	PortBeat        = "beat"
)

// EventType says what happened. Other layers may send types of their own.
type EventType string

// The six layers' events.
const (
	// An action or a pointing gesture starts, then either is interrupted or
	// passes through ending to completed. Name is the action or the clip.
	EventStarted     EventType = "started"
	EventEnding      EventType = "ending"
	EventCompleted   EventType = "completed"
	EventInterrupted EventType = "interrupted"
	EventRejected    EventType = "rejected"

	EventArrived     EventType = "arrived"   // A route or a turn reached its end.
	EventCancelled   EventType = "cancelled" // It was stopped, replaced or blocked first.
	EventFootstep    EventType = "footstep"  // Name is "left" or "right".
	EventBeat        EventType = "beat"      // Name is the clip.
	EventCue         EventType = "cue"       // The gesture for the tag in Name began.
	EventCueMissing  EventType = "cuemissing"
	EventGlance      EventType = "glance"  // The gaze should go to Position for Duration.
	EventSwapped     EventType = "swapped" // The profile in Name took over.
	EventMarker      EventType = "marker"  // A clip crossed the marker in Name.
	EventWindowOpen  EventType = "windowopen"
	EventWindowClose EventType = "windowclose"
)

// Event is something that happened during a tick, or in a command before it.
type Event struct {
	Time     time.Duration // On the character's clock.
	Type     EventType
	Port     string
	Name     string
	Detail   string // More of what happened, from a layer that has more to say.
	Handle   Handle // Of the command that it is about, if any.
	Number   uint32 // One that another layer gave, such as a conversation's ticket.
	Position mgl32.Vec3
	Duration time.Duration
	Payload  any // A marker's, or one that another layer gave.
}

// Handle refers to one action, pointing gesture, route or turn. Once that is
// over the handle is stale, which is harmless. The zero value is stale.
type Handle struct{ generation uint32 }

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
