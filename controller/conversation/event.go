package conversation

import (
	"slices"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/layers"
)

// What events give as their Port. Only the stream has a port in the arbiter too.
const (
	PortConversation = "conversation"
	PortStream       = "stream"
	PortDialogue     = "dialogue"
)

// A conversation's events.
const (
	// EventStateChange is the lifecycle's or the driver's. Name is the new state
	// and Detail the one before.
	EventStateChange layers.EventType = "statechange"
	// EventRequest asks the host for work; read it with [RequestIn].
	EventRequest layers.EventType = "request"
	// EventIgnored says that an input was dropped. Name is the condition, "chunk"
	// or "end". Detail is "stale" if its ticket was to blame.
	EventIgnored layers.EventType = "ignored"

	// These are the stream's, with its ticket as their Number. Start, pause, resume
	// and stop its audio by them.
	EventStarted                      = layers.EventStarted
	EventUnderrun    layers.EventType = "underrun"
	EventResumed     layers.EventType = "resumed"
	EventInterrupted                  = layers.EventInterrupted
	EventFinished    layers.EventType = "finished"
)

// stale is the Detail of an input that was ignored for its ticket.
const stale = "stale"

func streamEvent(kind layers.EventType, t Ticket) layers.Event {
	return layers.Event{Type: kind, Port: PortStream, Number: uint32(t)}
}

// Ticket numbers a request, or a stream that the host opened. Each is higher than
// the last and cancels it, and zero is none.
type Ticket uint32

// Task is what a request asks the host to do.
type Task uint8

// The tasks, with the answers that they expect. Those up to BargeIn may also be
// answered with [Failed].
const (
	noTask          Task = iota
	StartScene           // Answer [FrontendReady].
	LoadEnvironment      // Answer [Done].
	LoadCharacter        // Answer [Done].
	CheckService         // Check the service and its streaming, and answer [Done].
	SyncAssets           // Sync assets and stream the opening line. Answer [Done] after its first chunk.
	Record               // Record the user.
	Reply                // Stop recording and stream a reply, or answer [Leave].
	BargeIn              // Stop the audio, record the user, and answer [Done].
	Farewell             // Play the farewell's audio.
	Apologize            // Stop the audio and the recording, and play the apology's audio.
	Release              // Release everything and tell the user.
)

var taskNames = []string{
	"none", "startScene", "loadEnvironment", "loadCharacter", "checkService", "syncAssets",
	"record", "reply", "bargeIn", "farewell", "apologize", "release",
}

// String returns the task's name in events.
func (t Task) String() string { return names.Of(t, taskNames) }

// Request is work that the lifecycle wants of the host, in place of any that it
// asked for before.
type Request struct {
	_ struct{}

	Task   Task
	Ticket Ticket // For the answer and the chunks to quote.
	Reason string // What went wrong, for Apologize and Release.
}

// RequestIn returns the request that one of a character's events carries, if any.
func RequestIn(e layers.Event) (Request, bool) {
	if e.Type != EventRequest || e.Port != PortConversation {
		return Request{}, false
	}

	r := Request{Ticket: Ticket(e.Number), Reason: e.Detail}
	if i := slices.Index(taskNames, e.Name); i >= 0 {
		r.Task = Task(i)
	}
	return r, r.Task != noTask
}
