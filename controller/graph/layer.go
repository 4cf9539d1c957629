package graph

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/controllerlink"
	"github.com/poise/poise/layers"
)

// Layer returns the graph as a layer, which is how a stack ticks, poses, saves and
// restores it. It must join one new stack, and no other.
func (g *Graph) Layer() layers.SlotOwner {
	if backstage.Of(g.controller).Embodied() {
		return embodiedLayer{layer: layer{g}, Claims: controllerlink.Claims{Controller: g.controller}}
	}
	return layer{g}
}

type layer struct{ *Graph }

// embodiedLayer is that of a graph whose states hold more of the body than its pose.
type embodiedLayer struct {
	layer
	controllerlink.Claims
}

func (g layer) Ports() ([]string, arbiter.Capacity) {
	return []string{Port}, arbiter.Capacity{Requests: g.def.mostClips() + 1}
}

func (g layer) Slots() []anim.Slot { return []anim.Slot{g.shown.pose} }

func (g layer) Due(now time.Duration) time.Duration { return controllerlink.Due(g.controller, now) }

// Advance runs the controller through a step. It drops the controller's errors,
// since that refuses only a time that the stack has already refused.
func (g layer) Advance(s *layers.Step) {
	g.step = s
	engine := backstage.Of(g.controller)

	// Slots are compared as a tick starts, but after the events that were fired,
	// since the host's action may write a slot.
	slotsMayFire := g.moved || g.def.action != nil
	if !g.ticking && slotsMayFire {
		_ = engine.Advance(s.From, false)
		if g.moved {
			g.compareSlots()
		}
	}

	controllerlink.Advance(g.controller, 1, s)

	// A tick that ends just as a transition's step does still shows that step's last frame.
	keepsPinned := g.pinned && g.shownAt == s.Now
	if s.Last && !keepsPinned {
		g.capture()
	}

	g.step = nil
	g.ticking = !s.Last
}

// compareSlots fires the events of the slots that have changed: those that the
// current state's timeline may take, and of the rest, that of its first route.
func (g *Graph) compareSlots() {
	system := g.def.system
	s := g.current()
	fired := func(e *event) bool {
		value := g.slots[e.slot]
		changed := value != g.seen[e.slot]
		return changed && (e.AnyChange || value == e.Value)
	}

	for _, number := range s.awaited {
		e := &system.events[number]
		if !fired(e) {
			continue
		}
		routed := slices.ContainsFunc(s.routes, func(r int32) bool { return system.routes[r].event == number })
		if !routed || g.driver.Awaits(e.Name) {
			g.driver.Fire(e.Name)
		}
	}

	for _, r := range s.routes {
		e := &system.events[system.routes[r].event]
		if fired(e) && !g.driver.Awaits(e.Name) {
			g.driver.Fire(e.Name)
			break
		}
	}

	copy(g.seen, g.slots)
	g.moved = false
}

func (g layer) Request(s *layers.Step, ports []*arbiter.Port) {
	// The stack looks a moment ahead at an inertial transition. Only clips can tell of that.
	if s.Now > g.controller.Now() && g.shown.weight == 0 && !g.pinned && !g.driver.Status().Staged() {
		backstage.Of(g.controller).Request(ports, s.Now)
		return
	}

	for i, r := range g.shown.clips {
		r.Age = int32(i)
		ports[0].Request(r)
	}
	if g.shown.weight > 0 {
		ports[0].Request(arbiter.Request{
			Source: anim.SlotSource(0),
			Weight: g.shown.weight,
			Rank:   arbiter.RankController,
			Age:    int32(len(g.shown.clips)),
		})
	}
}

// forward passes on a notification of the controller's. Between ticks there is
// only that of a full queue, which the caller is told of.
func (g *Graph) forward(n controller.Notification) {
	if g.step != nil {
		g.step.EmitAt(n.Time, controllerlink.EventOf(&n))
	}
}

func (g *Graph) emit(t layers.EventType, name, detail string, d time.Duration) {
	g.step.EmitAt(g.controller.Now(), layers.Event{Type: t, Port: Port, Name: name, Detail: detail, Duration: d})
}
