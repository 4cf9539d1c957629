package layers

import (
	"errors"
	"slices"
	"time"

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

	// A group runs the same stages, each for several stacks in turn.
	var fw footwork
	s.beginTick()
	s.advance(dt)
	s.takeFootwork(&fw)
	s.placeFeet(&fw)
	s.requestAll(&fw)
	s.finishPlan(&fw)
	s.endTick()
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
	}

	if s.delivered > 0 {
		b.events = slices.Delete(b.events, 0, s.delivered)
		s.delivered = 0
	}
	b.motion = exact.Place{}
	return nil
}

func (s *Stack) beginTick() {
	b := &s.body
	s.ticking = true
	s.step.tickStart = b.now
	if j := journal.Attached(&s.tap); j != nil {
		b.journal = j
		j.BeginTick()
	}
	if b.keepsPlans || s.tumbling() {
		s.keepPlans()
	}
}

const (
	// Empty steps settle what is due now. There are at most this many in a row, so
	// that no layer can stall time.
	mostEmptySteps = 4
	// Root motion counts by the last plan's shares, so a long tick makes a new plan
	// before one is this old.
	stalestPlan = 40 * time.Millisecond
)

// advance takes every layer through dt, in steps that end wherever one has something due.
func (s *Stack) advance(dt time.Duration) {
	s.ride(dt)

	b := &s.body
	end := b.now + dt
	planned := b.now
	emptySteps := 0
	for b.now < end {
		next := s.stepEnd(end, emptySteps < mostEmptySteps)
		if next == b.now {
			emptySteps++
		} else {
			emptySteps = 0
			if next-planned > stalestPlan {
				s.replanInTick()
				planned = b.now
			}
		}

		s.step.From = b.now
		s.step.Now = next
		s.step.Last = next == end
		b.now = next
		s.advanceLayers(&s.step)
	}

	// Under a host, the motion was only a wish.
	if b.hosted {
		b.root = b.reported
	}
}

// stepEnd returns the first time, up to end, at which a layer has something due.
// What is due already makes the step an empty one if that is allowed, and
// otherwise has to wait.
func (s *Stack) stepEnd(end time.Duration, mayBeEmpty bool) time.Duration {
	b := &s.body
	now := b.now
	stopAt := func(due time.Duration) {
		if due < end && (due > now || mayBeEmpty) {
			end = max(due, now)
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
		stopAt(s.extras[i].ticked.Due(now))
	}
	if s.stirred {
		stopAt(s.standby.due(now))
	}
	return end
}

// voicesDue returns when any voice next has an event or has faded out.
func (s *Stack) voicesDue() time.Duration {
	return min(
		s.locomotion.voicesDue(),
		s.action.voicesDue(),
		s.talk.voicesDue(),
		s.beat.voicesDue(),
		s.point.voicesDue(),
	)
}

func (s *Stack) advanceLayers(step *Step) {
	if s.hasSix {
		// Locomotion goes first, since the others read where the character has got to.
		s.locomotion.Advance(step)
		s.action.Advance(step)
		s.talk.Advance(step)
		s.beat.Advance(step)
		s.point.Advance(step)
	}
	for i := range s.extras {
		step.advancing = &s.extras[i]
		s.extras[i].ticked.Advance(step)
	}
	if s.stirred {
		s.standby.advance(step)
		s.stirred = s.standby.anyAwake()
	}

	if s.body.nextSet != s.body.set {
		s.swapIfIdle()
	}
}

func (s *Stack) takeFootwork(fw *footwork) {
	if s.hasSix {
		s.locomotion.takeFootwork(fw)
	}
}

func (s *Stack) placeFeet(fw *footwork) {
	if s.hasSix {
		s.locomotion.placeFeet(fw)
	}
}

// replan makes the plan for the present time, outside the stages of a tick.
func (s *Stack) replan() {
	var fw footwork
	s.takeFootwork(&fw)
	s.requestAll(&fw)
	s.groundPlan(&fw)
	s.body.arbiter.Resolve()
}

// replanInTick makes a plan for the rest of a long tick. Mostly nothing will read more of it
// than how far joints are covered, so the six leave out their goals (BenchmarkDistant).
func (s *Stack) replanInTick() {
	b := &s.body
	if s.stirred || b.keepsPlans || s.overlays.machines != nil {
		s.replan()
		return
	}

	s.beginPlan()
	if s.hasSix && len(s.extras) > 0 { // Only an extra layer can lie under locomotion.
		var fw footwork
		s.takeFootwork(&fw)
		fw.request(b, s.ports.locomotion)
	}
	s.requestTalk()
	s.requestOthers(withoutGoals)
}

// extent is how much of its plan a layer is to ask for.
type extent bool

const (
	withGoals    extent = true
	withoutGoals extent = false
)

// requestAll has the layers make their requests. It goes from the lowest rank up,
// which spares the arbiter most of its sorting.
func (s *Stack) requestAll(fw *footwork) {
	s.beginPlan()
	s.requestLocomotion(fw)
	s.requestTalk()
	s.requestOthers(withGoals)
}

func (s *Stack) beginPlan() {
	s.body.arbiter.Begin()
	s.suppressOverlays()
}

// finishPlan does what needs all of a tick's requests, and has the arbiter resolve them.
func (s *Stack) finishPlan(fw *footwork) {
	s.followPlan(fw)
	if s.body.keepsPlans && s.body.inertia.cut.length > 0 {
		s.peek()
		s.requestAll(fw)
	}
	s.groundPlan(fw)
	s.body.arbiter.Resolve()
	if s.body.keepsPlans {
		s.coast()
	}
}

func (s *Stack) requestLocomotion(fw *footwork) {
	if s.hasSix {
		s.locomotion.request(s.ports.locomotion, fw, s.action.hidesLegs())
	}
}

func (s *Stack) requestTalk() {
	if s.hasSix {
		s.talk.request(s.ports.talk, s.ports.walkingTalk, s.beat.leftForTalk())
	}
}

func (s *Stack) requestOthers(pointing extent) {
	if s.hasSix {
		s.beat.request(s.ports.beat)
		s.action.request(s.ports.action)
	}

	s.step.From = s.body.now
	s.step.Now = s.body.now
	s.step.Last = true
	for i := range s.extras {
		s.extras[i].ticked.Request(&s.step, s.extras[i].ports)
	}
	if s.stirred {
		s.standby.request(&s.step)
	}

	if s.hasSix {
		s.point.request(s.ports.point, pointing) // Last, since its aim depends on what covers the arm.
	}
	if s.body.keepsPlans {
		s.body.inertia.request(s.body.now)
	}
}

// endTick delivers the events.
func (s *Stack) endTick() {
	b := &s.body
	s.ticking = false
	s.delivered = len(b.events)
	if s.delivered > 0 {
		identify(b.events, s.step.tickStart)
	}

	if j := b.journal; j != nil {
		b.journal = nil
		j.EndTick(b.now - s.step.tickStart)
	}
}
