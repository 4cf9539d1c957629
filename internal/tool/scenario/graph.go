package scenario

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Velocity is a graph's velocity command, in the host's own units.
type Velocity struct {
	VX  float32 `json:"vx"`
	VY  float32 `json:"vy"`
	Yaw float32 `json:"yaw"`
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
