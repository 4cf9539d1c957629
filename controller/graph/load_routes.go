package graph

import (
	"cmp"
	"time"
)

func (l *loader) readEvents(m *mod) {
	for _, p := range m.keys.values["events"].Pairs() {
		keys := as[struct {
			Slot  string `yaml:",short"`
			Value *int32
		}](p.Value)
		name, ok := declare(m.source, p)
		if !ok {
			continue
		}

		e := event{
			Event: Event{Name: name, Slot: keys.Slot, AnyChange: keys.Value == nil},
			place: m.source.at(p.Value),
		}
		if keys.Value != nil {
			e.Value = *keys.Value
		}
		if e.Slot == "" {
			e.below("slot").failf("an event needs a slot")
		}

		// A slot exists as soon as an event watches it.
		if !l.slotNames.has(e.Slot) {
			l.slotNames.put(e.Slot, int32(len(l.slotNames.names)))
		}
		e.slot = l.slotNames.numbers[e.Slot]

		l.eventNames.put(name, int32(len(l.events)))
		l.events = append(l.events, e)
	}
}

// actionKeys is what a route and an item of actions have in common.
type actionKeys struct{ From, Event, Action string }

func (l *loader) readRoutes(m *mod) {
	for _, item := range as[[]value](m.keys.values["routes"]) {
		l.readRoute(m, item)
	}
	for _, item := range as[[]value](m.keys.values["actions"]) {
		l.readAction(m, item)
	}
}

func (l *loader) readRoute(m *mod, item value) {
	keys := as[struct {
		actionKeys
		To         string
		Transition value
		Delay      *time.Duration
	}](item)
	if !item.IsMap() {
		return
	}

	r := l.newRoute(m, m.source.at(item), keys.actionKeys)
	switch {
	case keys.To != "":
		r.To = m.source.qualify(keys.To)
		r.to = l.resolve(m, r.below("to"), &l.stateNames, "state", keys.To)
		r.plan, r.Transition = l.readRouteTransition(m, keys.Transition)
	case keys.Action == "":
		r.below("to").failf("a route needs to, action or both")
	case keys.Transition.Present():
		r.below("transition").failf("this goes with to, which the route lacks")
	case keys.Delay != nil:
		r.below("delay").failf("this goes with to, which the route lacks")
	}

	if keys.Delay != nil {
		r.Delay = *keys.Delay
	}
	if r.Delay < 0 {
		r.below("delay").failf("a delay must not be negative")
	}
	l.addRoute(r)
}

func (l *loader) readAction(m *mod, item value) {
	keys := as[struct {
		actionKeys
		Manifest value
	}](item)
	if !item.IsMap() {
		return
	}

	r := l.newRoute(m, m.source.at(item), keys.actionKeys)
	manifest, _ := readManifest(m.source, keys.Manifest, &section{})
	r.manifest = &manifest
	if manifest.Label == "" {
		r.below("manifest.label").failf("an action needs a manifest with a label")
	}
	if r.Action == "" {
		r.below("action").failf("the name of the action is needed")
	}
	l.addRoute(r)
}

func (l *loader) newRoute(m *mod, at place, keys actionKeys) route {
	return route{
		Route: Route{From: m.source.qualify(keys.From), Event: m.source.qualify(keys.Event), Action: keys.Action},
		place: at,
		to:    none,
		from:  l.resolve(m, at.below("from"), &l.stateNames, "state", keys.From),
		event: l.resolve(m, at.below("event"), &l.eventNames, "event", keys.Event),
	}
}

// addRoute adds a route to the system, unless its source or its event is unknown.
func (l *loader) addRoute(r route) {
	if r.from == none || r.event == none {
		return
	}
	from := &l.states[r.from]
	from.routes = append(from.routes, int32(len(l.routes)))
	l.events[r.event].used = true
	l.routes = append(l.routes, r)
}

// checkRoutes finds the routes of a state that one change of a slot would fire
// together: their events watch the same slot, for the same value or for any change.
func (l *loader) checkRoutes() {
	type stateEvent struct{ from, event int32 }
	type stateSlot struct{ from, slot int32 }
	type trigger struct {
		stateSlot
		value     int32
		anyChange bool
	}
	byEvent := map[stateEvent]*route{}
	bySlot := map[stateSlot]*route{}
	byTrigger := map[trigger]*route{}

	for i := range l.routes {
		r := &l.routes[i]
		on := stateEvent{from: r.from, event: r.event}
		if twin := byEvent[on]; twin != nil {
			r.failf("there are two routes from %q on %q; the first is at %s", r.From, r.Event, twin.where())
			continue
		}

		e := &l.events[r.event]
		slot := stateSlot{from: r.from, slot: e.slot}
		own := trigger{stateSlot: slot, value: e.Value, anyChange: e.AnyChange}
		rival := bySlot[slot]
		if !e.AnyChange {
			rival = cmp.Or(byTrigger[own], byTrigger[trigger{stateSlot: slot, anyChange: true}])
		}
		if rival != nil && e.Slot != "" { // An event with no slot has been reported.
			r.failf("in state %q, event %q can fire together with %q, since both watch slot %q; its route is at %s",
				r.From, r.Event, rival.Event, e.Slot, rival.where())
		}

		byEvent[on] = r
		bySlot[slot] = r
		byTrigger[own] = r
	}
}
