package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/backstage"
)

// group ticks several stacks in step, for crowds and the C library.
//
// A tick has more code than a processor's nearest caches hold. A group runs each
// stage of it for all its members before the next, which takes a tenth off
// BenchmarkCrowd, and meanwhile fetches the state of the group after it.
type group struct {
	members             [backstage.GroupSize]*Stack
	stances             [backstage.GroupSize]stance
	begun, stood, ended int    // How many members have been through each stage.
	working             *Stack // The one inside a stage.
}

func (g *group) Begin(s, later *Stack, dt time.Duration) error {
	if err := s.prepare(dt); err != nil || dt == 0 {
		return err
	}
	s.later, g.members[g.begun], g.working = later, s, s
	g.begun++
	s.beginTick(dt)
	g.working = nil
	return nil
}

func (g *group) Finish() {
	for ; g.stood < g.begun; g.stood++ {
		g.working = g.members[g.stood]
		if g.working != nil {
			g.working.stand(&g.stances[g.stood])
		}
	}
	for ; g.ended < g.begun; g.ended++ {
		g.working = g.members[g.ended]
		if g.working != nil {
			g.working.endTick(&g.stances[g.ended])
		}
	}
	clear(g.members[:])
	g.begun = 0
	g.stood = 0
	g.ended = 0
	g.working = nil
}

func (g *group) Recover() {
	if g.begun == 0 {
		return
	}
	defer g.Recover() // Members often share the callback that panicked.
	if g.working != nil {
		g.members[slices.Index(g.members[:], g.working)] = nil
	}
	g.Finish()
}

func (*group) Damaged(s *Stack) bool { return s.ticking }
