package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// requestTurn asks for a joint to be turned about an axis in model space. The goal
// counts as much as the rank's share of the joint by.
func requestTurn(
	port *arbiter.Port, j anim.Joint, axis exact.Vec, angle float64,
	weight float32, rank anim.Rank, by anim.Joint,
) {
	goal := anim.Goal{Kind: anim.Turn, Joint: j, Angle: float32(angle), Weight: weight}
	axis.Store(&goal.Axis)
	port.Goal(&goal, rank, by)
}

// twistSpine turns the chest about the vertical, with at most two goals.
func (b *body) twistSpine(port *arbiter.Port, angle float64, weight float32, rank anim.Rank, by anim.Joint) {
	each := angle / float64(len(b.def.twisters))
	for _, j := range b.def.twisters {
		requestTurn(port, j, exact.Up, each, weight, rank, by)
	}
}
