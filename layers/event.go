package layers

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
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

// A controller's or graph's events, beside the three for markers. Port is the machine.
const (
	EventStateChange   EventType = "statechange"   // Name is the new state, and Detail the old.
	EventStateComplete EventType = "statecomplete" // The state in Name has nothing left to do.
	EventEnter         EventType = "enter"         // Name is the state, parents included.
	EventExit          EventType = "exit"
	EventBlended       EventType = "blended" // The crossfade into the state in Name ended.
	EventEmit          EventType = "emit"    // An emit step sent Name.
	// EventDispatch says that Name was offered to the machines. Detail is the policy.
	EventDispatch EventType = "event"
	// These two are about a playback, whose id is Name and whose clip is Detail.
	EventPlaybackLoop     EventType = "loop"
	EventPlaybackComplete EventType = "complete"
	EventLimit            EventType = "limit" // There was no room; Name is the limit's key.
)

// Event is something that happened during a tick, or in a command before it.
type Event struct {
	// ID tells it from the character's other events. It comes from the time, type
	// and names, so an event that happens again when ticks are simulated again has
	// the same ID, even if those around it differ.
	ID       uint64
	Time     time.Duration // On the character's clock.
	Type     EventType
	Port     string
	Name     string
	Detail   string // More of what happened, from a layer that has more to say.
	Handle   Handle // Of the command that it is about, if any.
	Number   uint32 // One that another layer gave, such as a conversation's ticket.
	Position mgl32.Vec3
	Duration time.Duration
	State    string     // Of a machine, as in its notification.
	Args     [4]float64 // What the host dispatched or posted.
	Payload  any        // A marker's, or one that another layer gave.

	origin origin // Until it is delivered.
}

// origin is the marker whose payload an event has, so that a snapshot can store it.
type origin struct {
	clip   clipID
	marker int32
}

// identify sorts a tick's events and gives them their IDs.
func identify(events []Event, tickStart time.Duration) {
	if len(events) > 1 {
		slices.SortStableFunc(events, func(x, y Event) int { return cmp.Compare(x.Time, y.Time) })
	}
	for i := range events {
		e := &events[i]
		if twin := lastTwin(events[:i], e); twin != nil {
			e.ID = exact.Mix(twin.ID, 0)
		} else {
			e.ID = e.hash(tickStart)
		}
		e.origin = origin{}
	}
}

// hash returns the ID of an event that is the first of its kind at its time.
func (e *Event) hash(tickStart time.Duration) uint64 {
	// One instant ends a tick and starts the next, and each may have such an event.
	id := uint64(e.Time) << 1
	if e.Time == tickStart {
		id++
	}

	id = exact.Mix(id, uint64(e.Number))
	for _, text := range [...]string{string(e.Type), e.Port, e.Name, e.Detail} {
		id = exact.MixText(id, text)
	}
	return id
}

// lastTwin returns the latest of some sorted events that has the same hash as e, or nil.
func lastTwin(earlier []Event, e *Event) *Event {
	for i := len(earlier) - 1; i >= 0 && earlier[i].Time == e.Time; i-- {
		twin := &earlier[i]
		sameKind := twin.Type == e.Type && twin.Port == e.Port && twin.Number == e.Number
		if sameKind && twin.Name == e.Name && twin.Detail == e.Detail {
			return twin
		}
	}
	return nil
}
