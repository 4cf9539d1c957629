package layers

import (
	"time"

	"github.com/poise/poise/internal/backstage"
)

// group ticks several stacks in step, for crowds and the C library.
//
// A tick has more code than a processor's nearest caches hold. A group runs the
// stages of [Stack.Tick] in three rounds, each for all its members before the next,
// which takes a tenth off BenchmarkCrowd. Between the stages it fetches the state
// of the group after it.
type group struct {
	members [backstage.GroupSize]groupMember

	// These count the members that have been through each round. They are kept here
	// so that Recover can carry on from where a panic left off.
	begun, stood, ended int
	working             *groupMember // The one inside a round.
}

// groupMember is a stack in the middle of its tick.
type groupMember struct {
	stack    *Stack // Nil once it has panicked.
	later    *Stack // The one to fetch into the cache, or nil.
	footwork footwork
}

// begin is the first round.
func (m *groupMember) begin(dt time.Duration) {
	m.fetch(beforeAdvance)
	m.stack.beginTick()
	m.stack.advance(dt)
	m.fetch(afterAdvance)
}

// stand is the second round.
func (m *groupMember) stand() {
	m.fetchMembers()
	m.stack.takeFootwork(&m.footwork)
	m.fetch(afterFootwork)
	m.stack.placeFeet(&m.footwork)
	m.fetch(afterFeet)
}

// end is the third round: the stages of [Stack.requestAll], and the end of the tick.
func (m *groupMember) end() {
	s := m.stack
	m.fetchOutside()
	s.beginPlan()
	s.requestLocomotion(&m.footwork)
	m.fetch(afterLocomotion)
	s.requestTalk()
	m.fetch(afterTalk)
	s.requestOthers(withGoals)
	m.fetch(afterRequests)
	m.fetchFeatures()
	s.finishPlan(&m.footwork)
	m.fetch(afterResolve)
	s.endTick()
}

func (g *group) Begin(s, later *Stack, dt time.Duration) error {
	if err := s.prepare(dt); err != nil || dt == 0 {
		return err
	}

	m := &g.members[g.begun]
	m.stack = s
	m.later = later
	g.begun++

	g.working = m
	m.begin(dt)
	g.working = nil
	return nil
}

func (g *group) Finish() {
	for ; g.stood < g.begun; g.stood++ {
		g.working = &g.members[g.stood]
		if g.working.stack != nil {
			g.working.stand()
		}
	}
	for ; g.ended < g.begun; g.ended++ {
		g.working = &g.members[g.ended]
		if g.working.stack != nil {
			g.working.end()
		}
	}

	for i := range g.begun {
		g.members[i].stack = nil
		g.members[i].later = nil
	}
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
		g.working.stack = nil
	}
	g.Finish()
}

func (*group) Damaged(s *Stack) bool { return s.ticking }
