package layers

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/prefetch"
	"github.com/poise/poise/internal/snapshot"
)

// Stack is one character's layers and arbiter. It belongs to one goroutine at a time.
type Stack struct {
	door      `state:"-"`
	tap       journal.Tap `state:"-"`
	step      Step        `state:"-"`
	delivered int         // How many of the body's events belong to the last tick.
	ticking   bool
	hasSix    bool
	stirred   bool `state:"-"` // Whether some sleeper may be awake.
	cuts      bool // Whether some extra layer makes inertial transitions.
	tumbles   bool // The definition's.
	overlays  overlays
	leaps     uint32 `state:"-"` // Warps and resets so far.
	ports     sixPorts
	extras    []member
	planRoom  [5]prefetch.Span `state:"-"` // The arbiter's.
	unfilled  filler           `state:"-"` // The layer whose slots are behind the plan, if any.
	body      body

	talk       talk
	beat       beat
	point      point
	action     action
	locomotion locomotion

	tuned       Config `state:"-"` // The config in force, if that is not the definition's.
	standby     standby
	firstStates []byte            // Of the extra layers, for Reset.
	identity    snapshot.Identity // Of the definition and the ports.
	spare       *Snapshot         `state:"-"` // For a checksum, or a restore that fails half way.
}

// Stacked is a *[Stack], or anything that embeds one, as a *poise.Character does.
type Stacked interface{ stack() *Stack }

func (s *Stack) stack() *Stack { return s }

// member is an extra layer.
type member struct {
	// ticked is the layer, or the one that it wraps if it is a feature's, to save a tick the detour.
	ticked Layer `state:"-"`
	ports  []*arbiter.Port
	room   memberRoom `state:"-"`

	// A tick reads none of the rest.
	Layer
	// part is the layer if it is one of this module's, which share the stack's version,
	// identity and checksum. It is found once, since a type assertion can allocate.
	part    snapshot.Part
	seeded  Seeded  // Likewise, the layer if it is one,
	shifter Shifter // and if it is one of these.
	given   int     // Its place among those given to NewStack.
	names   []string
}

// memberCount returns how many extra layers there are, with those on standby.
func (s *Stack) memberCount() int { return len(s.extras) + len(s.standby.members) }

// member returns one of those. The ones on standby come last.
func (s *Stack) member(i int) *member {
	if i < len(s.extras) {
		return &s.extras[i]
	}
	return &s.standby.members[i-len(s.extras)]
}

// extraGiven returns the index among the extras of the one that was given in a place.
func (s *Stack) extraGiven(given int) int {
	i := 0
	for s.extras[i].given != given {
		i++
	}
	return i
}

// eventRoom is how many events a tick can have before their buffer grows.
const eventRoom = 16

// NewStack returns a character at the origin, idle, at time 0. The seed decides
// every random choice. Extra layers join the six, in any order.
func NewStack(def *Definition, seed uint64, extra ...Layer) (*Stack, error) {
	s := &Stack{hasSix: len(def.sets) > 0, tumbles: def.tumbles}
	s.door = backstage.NewDoor(insider{s})
	b := &s.body
	b.def = def
	b.events = make([]Event, 0, eventRoom)
	s.step = Step{body: b, door: s.door}
	s.connect()
	s.start(seed)

	if err := s.join(extra); err != nil {
		return nil, err
	}
	s.seedExtras(seed)
	s.findRoom()
	s.findSuppressors()
	s.readyFeet()
	s.identity = s.identify()
	if s.tumbles {
		s.makeInertia()
	}
	s.readyInertia()
	s.replan()
	return s, nil
}

// connect gives each of the six the body, and the layers that it asks questions of.
func (s *Stack) connect() {
	b := &s.body
	s.locomotion = locomotion{body: b, action: &s.action}
	s.action = action{body: b, locomotion: &s.locomotion, point: &s.point}
	s.talk = talk{body: b, locomotion: &s.locomotion, action: &s.action}
	s.beat = beat{body: b, tagFree: make([]time.Duration, len(b.def.tags.names))}
	s.point = point{body: b, locomotion: &s.locomotion}
}

// start gives the body and the six their first state.
func (s *Stack) start(seed uint64) {
	b := &s.body
	b.bodyState = bodyState{scale: 1, emotion: -1}
	b.config = &b.def.config
	b.ground = nil
	b.stamps = [owners]uint32{}
	b.events = b.events[:0]
	b.motion = exact.Place{}
	b.calm = 0
	s.delivered = 0

	s.locomotion.locomotionState = locomotionState{}
	s.action.actionState = actionState{}
	s.talk.talkState = talkState{}
	s.beat.beatState = beatState{}
	s.point.pointState = pointState{}
	if !s.hasSix {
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

	states := snapshot.Own(s.firstStates)
	for _, m := range s.extras {
		err = errors.Join(err, m.load(states.Nested()))
		m.restored()
	}

	s.body.restores++
	s.leaps++
	s.start(seed)
	s.seedExtras(seed)
	s.standby.sleep()
	s.forgetInertia()
	s.readyInertia()
	s.replan()
	return err
}

// Now returns the time on the character's clock: the sum of its ticks.
func (s *Stack) Now() time.Duration { return s.body.now }

// Events returns the last tick's events in order of time, with those of the
// commands before it. The slice lasts until the next tick.
func (s *Stack) Events() []Event { return s.body.events[:s.delivered:s.delivered] }

// Plan returns the last tick's plan. It lasts until the next tick.
func (s *Stack) Plan() *anim.Plan {
	if s.unfilled != nil {
		s.unfilled.Fill()
		s.unfilled = nil
	}
	return s.body.arbiter.Plan()
}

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
	return a.Desired(anim.PortID(i)), a.Weight(anim.PortID(i))
}

// ErrNoContent is wrapped by the error of a command that the set or the rig has
// nothing for.
var ErrNoContent = errors.New("the character lacks the content for this")

var errNoSet = fmt.Errorf("%w: it has no set", ErrNoContent)

// needSet returns an error for a character that has only extra layers.
func (s *Stack) needSet() error {
	if !s.hasSix {
		return errNoSet
	}
	return nil
}
