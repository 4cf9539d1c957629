package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// graphKeys is an item's calls on a state graph, in the order that they apply.
type graphKeys struct {
	SyncSlots, Slots map[string]slotValue
	Velocity         *Velocity
	Fire             string
	Request          *struct {
		State      string `yaml:",short"`
		Transition string
		Delay      time.Duration
	}
}

// slotValue takes the whole range of a slot.
type slotValue int32

func (v *slotValue) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 32)
	*v = slotValue(n)
	if err != nil {
		return fmt.Errorf("expected a whole number of 32 bits, found %q", text)
	}
	return nil
}

// Velocity is a graph's velocity command, in the host's own units.
type Velocity struct {
	VX  float32 `yaml:"vx" json:"vx"`
	VY  float32 `yaml:"vy" json:"vy"`
	Yaw float32 `json:"yaw"`
}

func (r *Run) applyGraph(it *item, problems *problem.List) {
	g := r.Character.Graph()
	give := r.giver("graph", g != nil, problems)
	for _, name := range slices.Sorted(maps.Keys(it.SyncSlots)) {
		give("syncSlots."+name, true, func() error { return g.SyncSlot(name, int32(it.SyncSlots[name])) })
	}
	for _, name := range slices.Sorted(maps.Keys(it.Slots)) {
		give("slots."+name, true, func() error { return g.SetSlot(name, int32(it.Slots[name])) })
	}
	give("velocity", it.Velocity != nil, func() error { return g.SetVelocity(graph.Velocity(*it.Velocity)) })
	give("fire", it.Fire != "", func() error { return g.Fire(it.Fire) })
	give("request", it.Request != nil, func() error {
		return g.Request(it.Request.State, graph.RequestOptions{
			Transition: it.Request.Transition,
			Delay:      it.Request.Delay,
		})
	})
}

// Graph is a state graph at the end of a tick.
type Graph struct {
	State    string   `json:"state"`
	Pending  *Pending `json:"pending,omitempty"`
	Velocity Velocity `json:"velocity"`
	// Each of the gains is one number if every joint has the same, or else a list by node.
	Kp any `json:"kp"`
	Kd any `json:"kd"`
}

// Pending is a graph's delay or transition.
type Pending struct {
	State      string  `json:"state"`
	Transition string  `json:"transition"`
	Delay      float64 `json:"delay,omitempty"`
	Progress   float64 `json:"progress"`
}

// graphLine describes the character's graph, or is nil if it has none.
func (r *Run) graphLine() *Graph {
	g := r.Character.Graph()
	skeleton := r.Definition.Rig().Skeleton()
	if g == nil {
		return nil
	}
	line := &Graph{
		State:    g.State().Name,
		Velocity: Velocity(g.Velocity()),
		Kp:       byNode(g.Gains().Kp, skeleton),
		Kd:       byNode(g.Gains().Kd, skeleton),
	}
	if p, ok := g.Pending(); ok {
		line.Pending = &Pending{
			State:      p.State,
			Transition: p.Transition,
			Delay:      exact.Seconds(p.Delay),
			Progress:   p.Progress,
		}
	}
	return line
}

func byNode(gains []float32, s *anim.Skeleton) any {
	if slices.Min(gains) == slices.Max(gains) {
		return gains[0]
	}
	list := make([]float32, len(gains))
	for node := range list {
		list[node] = gains[s.Joint(node)]
	}
	return list
}
