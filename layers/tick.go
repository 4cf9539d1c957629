package layers

import (
	"errors"
	"slices"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// The six are called directly here, and only the extra layers through their
// interface, which BenchmarkDecide shows to be worth the repetition.

var errInTick = errors.New("layers: not allowed from inside a tick")

// Tick advances time by dt, from 0 to 24 hours, and makes a new plan. A dt of 0
// changes nothing, and leaves no events or motion to read. A tick allocates
// only if it has more events than any before it, and more than 16.
func (s *Stack) Tick(dt time.Duration) error {
	if err := s.prepare(dt); err != nil || dt == 0 {
		return err
	}
	var st stance
	s.beginTick(dt)
	s.stand(&st)
	s.endTick(&st)
	return nil
}

// prepare checks a tick's length, and drops the last tick's output.
func (s *Stack) prepare(dt time.Duration) error {
	b := &s.body
	switch {
	case dt < 0 || dt > longest:
		return named("layers: dt", checkTime(dt))
	case b.now+dt > exact.MaxDuration:
		return errors.New("layers: the character's clock has run out")
	case s.ticking:
		return errInTick
	case s.delivered > 0:
		b.events = slices.Delete(b.events, 0, s.delivered)
		s.delivered = 0
	}
	b.motion = exact.Place{}
	return nil
}

// beginTick is the first of a tick's three stages: it advances the layers.
func (s *Stack) beginTick(dt time.Duration) {
	b := &s.body
	s.warm(0)
	s.ticking = true
	s.step.tickStart = b.now
	if j := journal.Attached(&s.tap); j != nil {
		b.journal = j
		j.BeginTick()
	}
	s.advance(b.now + dt)
	s.warm(3)
	if b.hosted {
		b.root = b.reported
	}
}

// stand is the second: it places the feet.
func (s *Stack) stand(st *stance) {
	if s.hasSix {
		s.locomotion.stance(st)
		s.warm(4)
		s.locomotion.placeFeet(st)
		s.warm(5)
	}
}

// endTick is the third: it makes the plan and delivers the events.
func (s *Stack) endTick(st *stance) {
	b := &s.body
	s.warmOutside()
	s.requestWith(st)
	s.ticking = false
	s.later = nil
	s.delivered = len(b.events)
	if s.delivered > 0 {
		identify(b.events, s.step.tickStart)
	}
	if j := b.journal; j != nil {
		b.journal = nil
		j.EndTick(b.now - s.step.tickStart)
	}
}

func (s *Stack) advance(end time.Duration) {
	b := &s.body
	step := &s.step
	// Empty steps settle what is due now. They are counted so that no layer can stall time.
	const mostEmpty = 4
	// Root motion counts by the last plan's shares, so in a long tick the plan is kept fresh.
	const stalest = 40 * time.Millisecond
	for empty, planned := 0, b.now; b.now < end; empty++ {
		now := b.now
		next := end
		stopAt := func(due time.Duration) {
			if due < next && (due > now || empty < mostEmpty) {
				next = max(due, now)
			}
		}
		if s.hasSix {
			if now >= b.calm {
				b.calm = s.voicesDue()
			}
			stopAt(b.calm)
			stopAt(s.locomotion.Due(now))
			stopAt(s.action.Due(now))
			stopAt(s.talk.Due(now))
			stopAt(s.point.Due(now))
		}
		for i := range s.extras {
			stopAt(s.extras[i].Due(now))
		}
		if next > now {
			empty = -1
			if next-planned > stalest {
				s.request()
				planned = now
			}
		}
		step.From = now
		step.Now = next
		step.Last = next == end
		b.now = next
		if s.hasSix {
			// Locomotion goes first, since the others read where the character has got to.
			s.locomotion.Advance(step)
			s.warm(1)
			s.action.Advance(step)
			s.talk.Advance(step)
			s.warm(2)
			s.beat.Advance(step)
			s.point.Advance(step)
		}
		for i := range s.extras {
			step.advancing = &s.extras[i]
			s.extras[i].Advance(step)
		}
		if b.nextSet != b.set {
			s.swapIfIdle()
		}
	}
}

// voicesDue returns when any voice next has an event or has faded out.
func (s *Stack) voicesDue() time.Duration {
	b := &s.body
	l := &s.locomotion
	due := min(voices(l.idle.voices[:]).due(b), voices(l.maneuver.voices[:]).due(b), voices(s.action.voices[:]).due(b), voices(s.beat.voices[:]).due(b))
	for i := range s.talk.players {
		due = min(due, s.talk.players[i].due(b))
	}
	for i := range s.point.arms {
		if a := &s.point.arms[i]; a.clip != 0 {
			due = min(due, a.due(b))
		}
	}
	return due
}

// request makes the plan for the present time.
func (s *Stack) request() {
	var st stance
	if s.hasSix {
		s.locomotion.stance(&st)
	}
	s.requestWith(&st)
}

// requestWith goes from the lowest rank up, which spares the arbiter most of its sorting.
func (s *Stack) requestWith(st *stance) {
	b := &s.body
	step := &s.step
	step.From = b.now
	step.Now = b.now
	step.Last = true
	b.arbiter.Begin()
	if s.hasSix {
		s.locomotion.request(s.ports[0], st)
		s.warm(6)
		s.talk.request(s.ports[2], s.ports[3])
		s.warm(7)
		s.beat.request(s.ports[4])
		s.action.request(s.ports[1])
	}
	for i := range s.extras {
		s.extras[i].Request(step, s.extras[i].ports)
	}
	if s.hasSix {
		s.point.request(s.ports[5]) // Last, since its aim depends on what covers the arm.
	}
	s.warm(8)
	b.arbiter.Resolve()
	s.warm(9)
}

// sixPorts names the stack's own ports, in the order that it holds them.
var sixPorts = [...]string{PortLocomotion, PortAction, PortTalk, PortWalkingTalk, PortBeat, PortPoint}

// sixRoom is the most that the six ask for in a tick.
func (s *Stack) sixRoom() arbiter.Capacity {
	def := s.body.def
	return arbiter.Capacity{
		Requests: len(stance{}.clips) + len(s.action.voices) + def.backingRequests + 2*def.gestureRequests + len(s.beat.voices) + len(s.point.arms),
		Goals:    legGoalCount + 4*len(s.point.arms),
	}
}
