package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/names"
)

// Kind is what a notification is about.
type Kind uint8

// The kinds, with what a notification's Name is for each.
const (
	KindStateChange   Kind = iota // The new state; empty on stopping.
	KindStateComplete             // The state, which has nothing left to do.
	KindEnter                     // The state, parents included.
	KindExit                      // The state, parents included.
	KindBlended                   // The state whose crossfade has ended.
	KindEmit                      // The event of an [Emit] step.
	KindEvent                     // The event that was offered to the machines.
	KindMarker                    // The marker.
	KindWindowOpen                // The marker.
	KindWindowClose               // The marker.
	KindLoop                      // The playback's id.
	KindComplete                  // The playback's id.
	KindLimit                     // The limit's key: one of the capacities, "maxTransitions" or "items".
	KindWarpLimit                 // The id of a playback whose target is beyond its limit of stretch.
	KindWarpEnd                   // The id of a playback whose warp has ended.
)

var kindNames = []string{
	"statechange", "statecomplete", "enter", "exit", "blended", "emit", "event",
	"marker", "windowopen", "windowclose", "loop", "complete", "limit", "warplimit", "warpend",
}

// String returns the kind's name in traces, such as "statechange".
func (k Kind) String() string { return names.Of(k, kindNames) }

// Policy is what became of an event.
type Policy uint8

// The policies.
const (
	PolicyNone       Policy = iota // Nothing matched.
	PolicyTransition               // It matched a change of state or a pop.
	PolicySteps                    // It started steps.
	PolicyEnqueue                  // Its response was queued.
	PolicyConsume                  // A [Consume] response or a waiting step took it.
	PolicyIgnore                   // An [Ignore] response matched.
	PolicyRejected                 // There was no room for it.
	PolicyDeferred                 // It came from a listener or hook, and is dispatched later in the instant.
)

var policyNames = []string{"none", "transition", "steps", "enqueue", "consume", "ignore", "rejected", "deferred"}

// String returns the policy's name in traces.
func (p Policy) String() string { return names.Of(p, policyNames) }

// Handled reports whether a machine acted on the event or took it.
func (p Policy) Handled() bool { return p >= PolicyTransition && p <= PolicyConsume }

// Notification is one thing that happened.
type Notification struct {
	_ struct{}

	Time    time.Duration // Exact, on the controller's clock.
	Kind    Kind
	Policy  Policy // For KindEvent.
	Machine string // For KindEvent, the one that decided the policy, or else the first.
	State   string // The machine's leaf state; for KindEnter and KindExit, the state in question.
	Name    string // See [Kind].

	Previous       string     // For KindStateChange.
	Playback, Clip string     // For markers, windows, KindLoop and KindComplete.
	MarkerID       string     // For markers and windows.
	Payload        any        // Of a marker, an [Emit] or a [Send]. It must not be changed.
	Args           [4]float64 // What the host dispatched or posted with the event. For a warp, the first is the metres that it misses by.
}

// Notifications returns what happened in the last whole tick, and in calls made
// since the tick before it, in order. The slice lasts until the next tick ends.
func (c *Controller) Notifications() []Notification { return c.reported }

// listener is a function that hears notifications, or nil once it has been removed.
type listener struct{ hear func(Notification) }

// Listen adds a function that is called with each notification as it happens,
// until stop is called.
//
// Calls that a listener makes on the controller are checked at once and carried
// out later in the same instant. It cannot tick, save or restore.
func (c *Controller) Listen(hear func(Notification)) (stop func()) {
	// The list is copied, since it may be in the middle of being told.
	listeners := slices.Clone(c.listeners)
	listeners = slices.DeleteFunc(listeners, func(l *listener) bool { return l.hear == nil })

	l := &listener{hear}
	listeners = append(listeners, l)
	c.listeners = listeners
	return func() { l.hear = nil }
}

// On is [Controller.Listen] for one kind of notification.
func (c *Controller) On(kind Kind, hear func(Notification)) (stop func()) {
	return c.Listen(func(n Notification) {
		if n.Kind == kind && hear != nil {
			hear(n)
		}
	})
}

// origin says whose payload a notification has, so that it can be saved: a clip's
// marker's, or with no clip, an op's.
type origin struct{ clip, index int32 }

var noPayload = origin{clip: none, index: none}

// opOrigin returns the origin of an emit or send step's payload.
func opOrigin(pc int32) origin { return origin{clip: none, index: pc} }

func (d *Definition) payload(o origin) any {
	switch {
	case o.index == none:
		return nil
	case o.clip == none:
		return d.ops[o.index].payload
	}
	return d.clips[o.clip].markers[o.index].Payload
}

func (m *machine) notify(n Notification) { m.notifyWith(n, noPayload) }

// notifyWith stamps a notification, adds it to the pending ones and tells the
// listeners. One that a listener causes waits until all have heard the one before.
func (m *machine) notifyWith(n Notification, from origin) {
	c := m.c
	n.Time = c.now
	n.Machine = m.def.name
	n.Payload = c.def.payload(from)
	if n.State == "" {
		n.State = m.stateName()
	}
	c.pending = append(c.pending, n)
	c.origins = append(c.origins, from)

	if c.hearing != none {
		return // The loop below is running already, and will come to this one.
	}
	if len(c.listeners) == 0 && journal.Attached(&c.tap) == nil {
		return
	}

	wasBusy := c.busy
	c.busy = true
	for c.hearing = len(c.pending) - 1; c.hearing < len(c.pending); c.hearing++ {
		c.tell()
	}
	c.hearing = none
	c.busy = wasBusy
}

// tell gives every listener the notification that is being heard.
func (c *Controller) tell() {
	if j := journal.Attached(&c.tap); j != nil {
		defer j.Hear().Done()
	}
	for _, l := range c.listeners {
		if l.hear != nil {
			l.hear(c.pending[c.hearing])
		}
	}
}

// The keys of the limits, which notifications of [KindLimit] have as their names.
const (
	limitPlaybacks   = "playbacks"
	limitSideFlows   = "sideFlows"
	limitQueue       = "queue"
	limitStack       = "stack"
	limitMailbox     = "mailbox"
	limitDeferred    = "deferred"
	limitTransitions = "maxTransitions"
	limitItems       = "items"
)

// limit notifies that there was no room, unless the attempt came from a listener
// hearing just that, which could go on for ever.
func (m *machine) limit(key string) {
	c := m.c
	if c.hearing != none && c.pending[c.hearing].Kind == KindLimit {
		return
	}
	m.notify(Notification{Kind: KindLimit, Name: key})
}
