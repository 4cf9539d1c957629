package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/exact"
)

// staging is what a directed machine has beyond any other: the handover under
// way, and a second visit, for its target. It is the director's [handover.Driver].
type staging struct {
	m        *machine          `state:"-"`
	director handover.Director `state:"-"`

	status handover.Status
	target visit   // It has no state until its clock first runs.
	unsent []int32 // The target's sends, which wait until it is current.
}

func (c *Controller) direct(d handover.Director) handover.Driver {
	m := &c.machines[0]
	m.staging = &staging{
		m:        m,
		director: d,
		status:   handover.Status{State: none},
		target:   newVisit(m),
		unsent:   make([]int32, 0, c.def.capacities.Deferred),
	}
	return m.staging
}

// incoming returns the visit of a handover's target, once it has begun, or nil.
func (m *machine) incoming() *visit {
	if s := m.staging; s != nil && s.target.state != none {
		return &s.target
	}
	return nil
}

func (s *staging) Status() *handover.Status { return &s.status }

func (s *staging) State() int32 { return s.m.visit.state }

func (s *staging) Order(o handover.Order) bool {
	k := order{
		kind:   callHandover,
		time:   o.Delay,
		change: change{state: o.State, rule: o.Plan},
	}
	return s.m.postpone(&call{order: k})
}

func (s *staging) Fire(event string) bool {
	m, _ := s.m.c.message(event, nil) // The graph has checked the name.
	return s.m.postpone(&call{order: order{kind: callDispatch}, message: m})
}

func (s *staging) Awaits(event string) bool {
	number := s.m.c.def.events.number(event)
	return s.m.visit.awaits(number)
}

func (s *staging) side(side handover.Side) *visit {
	if side == handover.Target {
		return &s.target
	}
	return &s.m.visit
}

// sides returns both visits, by [handover.Side].
func (s *staging) sides() [2]*visit { return [2]*visit{&s.m.visit, &s.target} }

func (s *staging) Clock(side handover.Side) (time.Duration, bool) {
	if v := s.side(side); v.state != none {
		return v.clock(), true
	}
	return 0, false
}

func (s *staging) Requests(dst []arbiter.Request, side handover.Side) []arbiter.Request {
	plays := playLists{s.side(side).plays}
	s.m.requests(plays, s.m.c.now, func(r arbiter.Request) { dst = append(dst, r) })
	return dst
}

func (s *staging) Opening() (o handover.Opening) {
	for _, p := range s.m.visit.plays {
		o.Plays = append(o.Plays, p.def)
		o.Synced = o.Synced || s.m.c.def.plays[p.def].sync.set
	}
	return o
}

// Preview borrows the room of the target's visit, which has not begun.
func (s *staging) Preview(dst []arbiter.Request, o handover.Opening) []arbiter.Request {
	c := s.m.c
	v := &s.target
	for _, index := range o.Plays {
		def := &c.def.plays[index]
		p := c.newPlay(index)
		p.Weight.To(c.now, def.weight, def.fadeIn, anim.EaseLinear)
		if sync := def.sync; sync.toStride {
			c.syncToStride(&p)
		} else if sync.set {
			sync.follow = false // Only its place is wanted.
			c.sync(&p, &sync, v.syncSource(&sync))
		}
		v.plays = append(v.plays, p)
	}

	dst = s.Requests(dst, handover.Target)
	v.plays = v.plays[:0]
	return dst
}

// order drops the handover under way and starts another. One to the current
// state only drops it.
func (s *staging) order(o handover.Order) {
	m := s.m
	replacing := s.status.Staged() && o.Delay == 0
	stays := o.State == m.visit.state
	if !stays && !s.director.Allow(o, replacing) {
		return
	}

	s.director.Hear(handover.Changing)
	if s.status.State != none {
		s.cancel()
	}
	if stays {
		return
	}

	s.status = handover.Status{
		End:       m.c.now + o.Delay,
		State:     o.State,
		Plan:      o.Plan,
		Stage:     none,
		Replacing: replacing,
	}
	if o.Delay > 0 {
		s.director.Hear(handover.Delaying)
	} else {
		s.advance()
	}
}

// cancel drops the handover under way, and lets its source run again.
func (s *staging) cancel() {
	s.director.Hear(handover.Cancelling)
	for i := range s.target.plays {
		s.target.stop(&s.target.plays[i], 0, anim.EaseLinear) // Its windows close.
	}
	s.reset()
	s.m.visit.setRunning(true)
}

// reset leaves no handover, and a target that has not begun.
func (s *staging) reset() {
	v := &s.target
	v.stay = vacant
	v.branches = v.branches[:0]
	v.plays = v.plays[:0]
	v.crossings = v.crossings[:0]

	s.status = handover.Status{State: none}
	s.unsent = s.unsent[:0]
}

// takeEvent takes an event of the target's playbacks, or the end of the delay or stage.
func (s *staging) takeEvent() bool {
	if s.target.takeEvent() {
		return true
	}
	if s.status.State == none || s.status.End > s.m.c.now {
		return false
	}

	if s.status.Delayed() {
		s.director.Hear(handover.Changing)
	} else {
		s.director.Hear(handover.StageEnding)
	}
	s.advance()
	return true
}

// advance begins the next stage, or after the last, makes the change.
func (s *staging) advance() {
	m := s.m
	status := &s.status
	if status.Delayed() {
		s.director.Hear(handover.Beginning)
	}
	stages := s.director.Stages(status.Plan)
	if int(status.Stage+1) == len(stages) {
		s.finish()
		return
	}

	status.Stage++
	stage := &stages[status.Stage]
	status.End = m.c.now + stage.Duration
	s.director.Hear(handover.StageBeginning)

	m.visit.setRunning(stage.Runs[handover.Source] && !status.Replacing)
	if v := &s.target; v.state != none {
		v.setRunning(stage.Runs[handover.Target])
	} else if stage.Runs[handover.Target] {
		v.begin(status.State, 0, 0)
		v.blendEnd = never // It has not blended in until it is current.
		v.start(m.def.states[v.state].timeline, mainFlow, nil)
	}
}

// finish makes the target current. It needs no fade, since the stages were one.
func (s *staging) finish() {
	m := s.m
	s.director.Hear(handover.Entering)
	m.enter(s.status.State, fade{}, 0)
	for _, pc := range s.unsent {
		m.effect(pc)
	}
	s.reset()
}

// adopt makes the target's visit the current one, once the source's has been retired.
func (s *staging) adopt() {
	m := s.m
	m.visit, s.target = s.target, m.visit
	m.outgoing = m.outgoing[:0]
	m.visit.blendEnd = m.c.now
	m.visit.setRunning(true)
}

// effect is the machine's, for the target. Its routes are not live yet, so what
// it sends would go astray.
func (s *staging) effect(pc int32) {
	m := s.m
	switch {
	case m.c.def.ops[pc].kind != opSend:
		m.effectIn(s.target.stateName(), pc)
	case len(s.unsent) == cap(s.unsent):
		m.limit(limitDeferred)
	default:
		s.unsent = append(s.unsent, pc)
	}
}

// due returns the next time at which anything happens on either side. The fades
// of a side that stands still never end.
func (s *staging) due() time.Duration {
	due := never
	if s.status.State != none {
		due = s.status.End
	}

	for _, v := range s.sides() {
		due = min(due, v.due())
		if v.frozenAt == none {
			due = min(due, fadesDue(v.plays, s.m.c.now))
		}
	}
	return due
}

// move passes time in which nothing happens. A side that stands still does so
// altogether, fades included, and each moves the root by its weight in the blend,
// which is taken half way through the time.
func (s *staging) move(from, to time.Duration) {
	m := s.m
	weights := [2]float64{handover.Source: 1, handover.Target: 0}
	if s.status.Staged() {
		stage := &s.director.Stages(s.status.Plan)[s.status.Stage]
		middle := from + (to-from)/2
		remaining := s.status.End - middle
		w := stage.Curve.At(1 - float64(remaining)/float64(stage.Duration))
		weights = [2]float64{handover.Source: 1 - w, handover.Target: w}
	}

	var sum exact.Place
	for side, v := range s.sides() {
		v.forgetCrossings()
		if v.frozenAt == none {
			travelled := m.travel(playLists{v.plays}, from, to, 0)
			sum = sum.Plus(travelled, weights[side])
			continue
		}
		for k := range v.plays {
			v.plays[k].Weight.Postpone(to - from)
		}
	}
	m.motion = m.motion.Then(sum)
}

// sweep drops the playbacks that have gone. A state with nothing else to show
// keeps those that have completed, and so holds its last pose.
func (s *staging) sweep() {
	c := s.m.c
	s.m.outgoing = s.m.outgoing[:0]
	for _, v := range s.sides() {
		shows := slices.ContainsFunc(v.plays, func(p play) bool {
			return p.Live() && !c.def.plays[p.def].additive
		})

		before := len(v.plays)
		v.plays = slices.DeleteFunc(v.plays, func(p play) bool {
			return p.Gone(c.now) || p.holding && shows
		})
		c.stale = c.stale || len(v.plays) < before
	}
}
