package graph

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/controllerevent"
	"github.com/poise/poise/layers"
)

// Layer returns the graph as a layer, which is how a stack ticks, poses, saves and
// restores it. It must join one new stack, and no other.
func (g *Graph) Layer() layers.SlotOwner { return layer{g} }

type layer struct{ *Graph }

func (g layer) Ports() ([]string, arbiter.Capacity) {
	return []string{Port}, arbiter.Capacity{Requests: g.def.mostClips() + 1}
}

func (g layer) Slots() []anim.Slot { return []anim.Slot{g.shown.pose} }

// Due is never, since the controller keeps exact time inside a step by itself.
func (layer) Due(time.Duration) time.Duration { return layers.Never }

func (g layer) Advance(s *layers.Step) {
	// The controller refuses only a time that the stack has already refused.
	if g.step = s; !g.ticking && g.moved {
		_ = g.controller.Advance(s.From, false)
		g.compareSlots()
	}
	_ = g.controller.Advance(s.Now, s.Last)
	if motion := g.controller.MachineMotion(0); motion != (anim.Motion{}) {
		s.Move(motion, arbiter.RankController)
	}
	if s.Last && (!g.pinned || g.shownAt != s.Now) {
		g.capture()
	}
	g.step, g.ticking = nil, !s.Last
}

// compareSlots fires the event of the current state's first route whose slot has
// changed, or with none, those that its timeline may be waiting for.
func (g *Graph) compareSlots() {
	fire := func(number int32) bool {
		e := &g.def.system.events[number]
		value := g.slots[e.slot]
		return value != g.seen[e.slot] && (e.AnyChange || value == e.Value) && g.driver.Fire(e.Name)
	}
	s := g.current()
	if !slices.ContainsFunc(s.routes, func(r int32) bool { return fire(g.def.system.routes[r].event) }) {
		for _, e := range s.awaited {
			fire(e)
		}
	}
	copy(g.seen, g.slots)
	g.moved = false
}

func (g layer) Request(_ *layers.Step, ports []*arbiter.Port) {
	for i, r := range g.shown.clips {
		r.Age = int32(i)
		ports[0].Request(r)
	}
	if g.shown.weight > 0 {
		ports[0].Request(arbiter.Request{Source: anim.SlotSource(0), Weight: g.shown.weight, Rank: arbiter.RankController, Age: int32(len(g.shown.clips))})
	}
}

// forward passes on a notification of the controller's. Between ticks there is
// only that of a full queue, which the caller is told of.
func (g *Graph) forward(n controller.Notification) {
	if g.step != nil {
		g.step.Emit(controllerevent.Of(&n))
	}
}

func (g *Graph) emit(t layers.EventType, name, detail string, d time.Duration) {
	g.step.Emit(layers.Event{Time: g.controller.Now(), Type: t, Port: Port, Name: name, Detail: detail, Duration: d})
}
