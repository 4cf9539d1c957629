package layers

import (
	"time"

	"github.com/poise/poise/internal/group"
)

func init() { group.New = func() group.Group { return new(stacks) } }

// stacks is a [group.Group].
type stacks struct {
	members []*Stack
	room    [group.Size]*Stack
	stances [group.Size]stance
}

func (g *stacks) Begin(stack, later any, dt time.Duration) error {
	s := stack.(*Stack)
	if err := s.prepare(dt); err != nil || dt == 0 {
		return err
	}
	s.later = later.(*Stack)
	s.beginTick(dt)
	g.members = g.room[:len(g.members)+1]
	g.members[len(g.members)-1] = s
	return nil
}

func (g *stacks) Finish() {
	members := g.members
	g.members = nil
	for i, s := range members {
		s.stand(&g.stances[i])
	}
	for i, s := range members {
		s.endTick(&g.stances[i])
	}
}
