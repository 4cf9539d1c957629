//go:build js && wasm

package main

import (
	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/graph"
)

var graphMethods = partMethods((*poise.Character).Graph, map[string]func(*graph.Graph) error{
	"graph.setSlot":     func(g *graph.Graph) error { return g.SetSlot(in.name(), int32(in.whole())) },
	"graph.slot":        slot,
	"graph.setVelocity": func(g *graph.Graph) error { return g.SetVelocity(in.velocity()) },
	"graph.velocity":    sure(velocity),
	"graph.state":       func(g *graph.Graph) error { return putNames(g.State().Name) },
	"graph.pending":     pending,
})

func slot(g *graph.Graph) error {
	value, err := g.Slot(in.name())
	put(float64(value))
	return err
}

func (in *input) velocity() graph.Velocity {
	return graph.Velocity{VX: in.float(), VY: in.float(), Yaw: in.float()}
}

func putVelocity(v graph.Velocity) { putAll(v.VX, v.VY, v.Yaw) }

func velocity(g *graph.Graph) {
	putVelocity(g.Velocity())
}

// pending gives nothing if no change is under way.
func pending(g *graph.Graph) error {
	p, underWay := g.Pending()
	if !underWay {
		return nil
	}

	putSeconds(p.Delay)
	put(p.Progress)
	return putNames(p.State, p.Transition)
}

// gains gives each node's stiffness, and then each one's damping.
func (c *character) gains() error {
	putGains(c.Definition().Rig().Skeleton(), c.Graph().Gains())
	return nil
}

func putGains(s *anim.Skeleton, gains graph.Gains) {
	for _, byJoint := range [...][]float32{gains.Kp, gains.Kd} {
		for node := range s.Len() {
			putAll(byJoint[s.Joint(node)])
		}
	}
}
