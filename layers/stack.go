package layers

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/journal"
)

// Stack is one character's layers and arbiter. It belongs to one goroutine at a time.
type Stack struct {
	body
	step        Step `state:"-"`
	members     []member
	delivered   int    // How many of the body's events belong to the last tick.
	extras      int    // How many of the members, the last, are not among the six.
	firstStates []byte // Of the extra layers, for Reset.
	ticking     bool
	fingerprint uint64    // Of the definition and the ports.
	spare       *Snapshot `state:"-"` // For a checksum, or a restore that fails half way.

	locomotion  locomotion
	action      action
	talk        talk
	walkingTalk walkingTalk
	beat        beat
	point       point
}

type member struct {
	Layer
	names []string
	ports []*arbiter.Port
}

// eventRoom is how many events a tick can have before their buffer grows.
const eventRoom = 16

// NewStack returns a character at the origin, idle, at time 0. The seed decides
// every random choice. Extra layers join the six, in any order.
func NewStack(def *Definition, seed uint64, extra ...Layer) (*Stack, error) {
	s := &Stack{extras: len(extra)}
	b := &s.body
	b.def, b.events, s.step = def, make([]Event, 0, eventRoom), Step{body: b, stack: s}
	s.locomotion.body, s.locomotion.action = b, &s.action
	s.action.body, s.action.locomotion, s.action.point = b, &s.locomotion, &s.point
	s.talk.body, s.talk.locomotion, s.talk.action = b, &s.locomotion, &s.action
	s.walkingTalk.talk = &s.talk
	s.beat.body, s.beat.tagFree = b, make([]time.Duration, len(def.tags.names))
	s.point.body, s.point.locomotion = b, &s.locomotion
	s.start(seed)

	var room arbiter.Capacity
	var ports []string
	join := func(l Layer) {
		names, needs := l.Ports()
		s.members, ports = append(s.members, member{Layer: l, names: names}), append(ports, names...)
		room = arbiter.Capacity{Requests: room.Requests + max(needs.Requests, 0), Goals: room.Goals + max(needs.Goals, 0)}
	}
	if len(def.sets) > 0 {
		// Locomotion advances first, since the others read where the character has got to.
		for _, l := range [...]Layer{&s.locomotion, &s.action, &s.talk, &s.walkingTalk, &s.beat, &s.point} {
			join(l)
		}
	}
	six := len(s.members)
	for i, l := range extra {
		if l == nil {
			return nil, fmt.Errorf("layers: extra layer %d is nil", i)
		}
		join(l)
	}
	slices.SortStableFunc(s.members[six:], func(a, b member) int { return slices.Compare(a.names, b.names) })

	var err error
	if b.arbiter, err = arbiter.New(def.rig, ports, room); err != nil {
		return nil, err
	}
	for i := range s.members {
		m := &s.members[i]
		m.ports = make([]*arbiter.Port, len(m.names))
		var slots []anim.Slot
		if owner, ok := m.Layer.(SlotOwner); ok {
			slots = owner.Slots()
		}
		for k, name := range m.names {
			if m.ports[k], err = b.arbiter.Claim(name); err != nil {
				return nil, err
			}
			m.ports[k].UseSlots(slots)
		}
	}
	for _, m := range s.members[six:] {
		s.firstStates = appendPart(s.firstStates, m.Save(nil))
	}
	s.fingerprint = def.fingerprint()
	for _, name := range s.Ports() {
		s.fingerprint = exact.MixText(s.fingerprint, name)
	}
	s.request()
	return s, nil
}

// start gives the body and the six their first state.
func (s *Stack) start(seed uint64) {
	b := &s.body
	b.bodyState, b.config, b.ground, b.stamps = bodyState{scale: 1, emotion: -1}, &b.def.config, nil, [owners]uint32{}
	b.events, s.delivered = b.events[:0], 0
	s.locomotion.locomotionState, s.action.actionState = locomotionState{}, actionState{}
	s.talk.talkState, s.beat.beatState, s.point.pointState = talkState{}, beatState{}, pointState{}
	if len(b.def.sets) == 0 {
		return
	}
	s.locomotion.start(exact.NewRand(seed, PortLocomotion))
	s.action.start(exact.NewRand(seed, PortAction))
	s.talk.start(seed)
	s.beat.start(exact.NewRand(seed, PortBeat))
}

// Reset makes the stack what [NewStack] would with this seed, without allocating.
// Its handles go stale and its ground function is dropped. Extra layers are
// restored to the state that they joined with.
func (s *Stack) Reset(seed uint64) (err error) {
	if s.ticking {
		return errInTick
	}
	states := parts{rest: s.firstStates}
	for _, m := range s.members[len(s.members)-s.extras:] {
		err = errors.Join(err, m.Restore(states.next()))
	}
	s.body.restores++
	s.start(seed)
	s.request()
	return err
}

var errInTick = errors.New("layers: not allowed from inside a tick")

// Tick advances time by dt, from 0 to 24 hours, and makes a new plan. A dt of 0
// changes nothing, and leaves no events or motion to read. A tick allocates
// only if it has more events than any before it, and more than 16.
func (s *Stack) Tick(dt time.Duration) error {
	b := &s.body
	if err := checkTime(dt); err != nil {
		return named("layers: dt", err)
	}
	if b.now+dt > exact.MaxDuration {
		return errors.New("layers: the character's clock has run out")
	}
	if s.ticking {
		return errInTick
	}
	b.events, s.delivered, b.motion = slices.Delete(b.events, 0, s.delivered), 0, exact.Place{}
	if dt == 0 {
		return nil
	}
	j := journal.Attached(&s.tap)
	if s.ticking = true; j != nil {
		j.BeginTick()
	}
	s.advance(b.now + dt)
	if b.hosted {
		b.root = b.reported
	}
	if len(b.def.sets) > 0 {
		s.locomotion.placeFeet()
	}
	s.request()
	s.ticking, s.delivered = false, len(b.events)
	if identify(b.events, b.now-dt); j != nil {
		j.EndTick(dt)
	}
	return nil
}

func (s *Stack) advance(end time.Duration) {
	b := &s.body
	// Empty steps settle what is due now. They are counted so that no layer can stall time.
	const mostEmpty = 4
	// Root motion counts by the last plan's shares, so in a long tick the plan is kept fresh.
	const stalest = 40 * time.Millisecond
	for empty, planned := 0, b.now; b.now < end; empty++ {
		next := end
		for i := range s.members {
			if due := s.members[i].Due(b.now); due > b.now || empty < mostEmpty {
				next = min(next, max(due, b.now))
			}
		}
		if next > b.now {
			if empty = -1; next-planned > stalest {
				s.request()
				planned = b.now
			}
		}
		s.step.From, s.step.Now, s.step.Last, b.now = b.now, next, next == end, next
		for i := range s.members {
			s.members[i].Advance(&s.step)
		}
		if b.nextSet != b.set {
			s.swapIfIdle()
		}
	}
}

func (s *Stack) request() {
	s.step.From, s.step.Now, s.step.Last = s.body.now, s.body.now, true
	s.body.arbiter.Begin()
	for i := range s.members {
		s.members[i].Request(&s.step, s.members[i].ports)
	}
	s.body.arbiter.Resolve()
}

// Now returns the time on the character's clock: the sum of its ticks.
func (s *Stack) Now() time.Duration { return s.body.now }

// Events returns the last tick's events in order of time, with those of the
// commands before it. The slice lasts until the next tick.
func (s *Stack) Events() []Event { return s.body.events[:s.delivered:s.delivered] }

// Plan returns the last tick's plan. It lasts until the next tick.
func (s *Stack) Plan() *anim.Plan { return s.body.arbiter.Plan() }

// Ports returns the ports' names, in the order that plans number them. The
// caller must not change the slice.
func (s *Stack) Ports() []string { return s.body.arbiter.Ports() }

// Weight returns what a port asked for in the last tick, and its greatest share
// of any joint. Both are 0 for an unknown port.
func (s *Stack) Weight(port string) (desired, weight float32) {
	a := s.body.arbiter
	i := slices.Index(a.Ports(), port)
	if i < 0 {
		return 0, 0
	}
	return a.Desired(anim.Port(i)), a.Weight(anim.Port(i))
}

// ErrNoContent is wrapped by the error of a command that the set or the rig has
// nothing for.
var ErrNoContent = errors.New("the character lacks the content for this")

var errNoSet = fmt.Errorf("%w: it has no set", ErrNoContent)

// needSet returns an error for a character that has only extra layers.
func (s *Stack) needSet() error {
	if len(s.body.def.sets) == 0 {
		return errNoSet
	}
	return nil
}
