package graph

import (
	"time"

	"github.com/poise/poise/controller/internal/handover"
)

// run is the state on one side of a transition, with what its code needs. Outside
// a transition, the current state is the source.
type run struct {
	state   *stateDef     // Nil if there is no such side.
	updated time.Duration // On the state's clock; none until it has a frame of its own.
	data    []uint64      `state:"-"` // It is saved without its padding.
	frame   frame
}

// begin gives the run to a state, or with nil, to none.
func (r *run) begin(s *stateDef) {
	clear(r.data)
	r.frame.clear()
	r.state = s
	r.updated = 0
	if !r.coded() {
		return
	}

	r.frame.set(&s.first)
	if !s.entry {
		r.updated = none
	}
}

// coded reports whether the run has a state, and that state is written in Go.
func (r *run) coded() bool { return r.state != nil && r.state.code != nil }

// tick returns what a side's code is told at the present instant.
func (g *Graph) tick(side handover.Side) Tick {
	r := &g.runs[side]
	elapsed, _ := g.driver.Clock(side)
	return Tick{
		Elapsed:  elapsed,
		Delta:    elapsed - max(r.updated, 0),
		Velocity: r.state.speed.shape(g.command),
		graph:    g,
		state:    r.state.state,
	}
}

// update has a side's code make its frame.
func (g *Graph) update(side handover.Side) {
	r := &g.runs[side]
	t := g.tick(side)
	r.updated = t.Elapsed
	if r.state.code.update == nil {
		return
	}

	blank := g.canvas.begin(r.state.gains)
	r.state.code.update(t, r.data, blank)
	if !g.canvas.finish(&r.frame) {
		g.emit(EventBadFrame, r.state.Name, "", 0)
	}
}
