package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/group"
)

func init() {
	group.New = func() group.Group { return new(stacks) }
	group.StackOf = func(character any) any { return character.(Stacked).stack() }
}

// stacks is a [group.Group].
type stacks struct {
	members             [group.Size]*Stack
	stances             [group.Size]stance
	begun, stood, ended int    // How many members have been through each stage.
	working             *Stack // The one inside a stage.
}

func (g *stacks) Begin(stack, later any, dt time.Duration) error {
	s := stack.(*Stack)
	if err := s.prepare(dt); err != nil || dt == 0 {
		return err
	}
	s.later, g.members[g.begun], g.working = later.(*Stack), s, s
	g.begun++
	s.beginTick(dt)
	g.working = nil
	return nil
}

func (g *stacks) Finish() {
	for ; g.stood < g.begun; g.stood++ {
		if g.working = g.members[g.stood]; g.working != nil {
			g.working.stand(&g.stances[g.stood])
		}
	}
	for ; g.ended < g.begun; g.ended++ {
		if g.working = g.members[g.ended]; g.working != nil {
			g.working.endTick(&g.stances[g.ended])
		}
	}
	clear(g.members[:])
	g.begun, g.stood, g.ended, g.working = 0, 0, 0, nil
}

func (g *stacks) Recover() {
	if g.begun == 0 {
		return
	}
	defer g.Recover() // Members often share the callback that panicked.
	if g.working != nil {
		g.members[slices.Index(g.members[:], g.working)] = nil
	}
	g.Finish()
}

func (*stacks) Damaged(stack any) bool { return stack.(*Stack).ticking }
