package layers

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// Never is the due time of a layer that has nothing coming.
const Never = playback.Never

// Layer is one of the things that move a character's body. Yours join the six through
// [NewStack], and are stepped and arbitrated just as they are.
//
// A tick is cut into steps that end wherever a layer has something due. Every
// layer advances through each step, and after the last they make their requests.
// Each character needs a layer of its own.
//
// The interface will not grow: what a layer may also do is asked for by further
// interfaces, as with [SlotOwner], [Seeded] and [Shifter]. Package feature puts a layer in every
// character of a definition, and gives it commands.
type Layer interface {
	// Ports names the layer's ports, and the most requests and goals that it
	// makes on them in a tick. It is called once.
	Ports() ([]string, arbiter.Capacity)
	// Due returns when the layer next needs a step to end, or [Never].
	Due(now time.Duration) time.Duration
	// Advance moves the layer to the end of a step.
	Advance(s *Step)
	// Request asks for what the layer wants shown at s.Now, on its ports in the
	// order that it named them. It must not change the layer, except to fill its
	// slots afresh from what it and other layers hold.
	Request(s *Step, ports []*arbiter.Port)
	// Save appends all of the layer's state to dst. Equal states must give equal
	// bytes, on any platform, since checksums are made of them.
	Save(dst []byte) []byte
	// Restore takes on a state that Save wrote, or fails and changes nothing.
	Restore(saved []byte) error
}

// SlotOwner is a layer that plays poses of its own making. Its requests name
// them by [anim.SlotSource] or [anim.AdditiveSlotSource] of their index here. They
// belong to its state, and it changes them only in a tick or a restore.
type SlotOwner interface {
	Layer
	// Slots is called once.
	Slots() []anim.Slot
}

// Step is a span of a tick. It is valid only during the call that it is given to.
type Step struct {
	_         [0]func()
	From, Now time.Duration
	Last      bool // Whether it ends the tick.

	tickStart time.Duration
	advancing *member
	body      *body
	door
}

// Emit adds an event to the tick's, at the end of the step. With no port, it gets
// the layer's first.
func (s *Step) Emit(e Event) { s.EmitAt(s.Now, e) }

// EmitAt is [Step.Emit] at an earlier time, limited to the tick so far.
func (s *Step) EmitAt(at time.Duration, e Event) {
	e.Time = min(max(at, s.tickStart), s.Now)
	if e.Port == "" && s.advancing != nil && len(s.advancing.names) > 0 {
		e.Port = s.advancing.names[0]
	}
	s.body.emit(e)
}

// Root returns the character's root.
func (s *Step) Root() Root { return s.body.publicRoot() }

// Dialogue returns the dialogue state. It changes only between steps.
func (s *Step) Dialogue() Dialogue { return s.body.dialogue }

// Partner returns where in the world the partner is, or false if there is none.
func (s *Step) Partner() (position mgl32.Vec3, present bool) {
	return s.body.partner, s.body.hasPartner
}

// Energy returns the speech's energy as last given, from 0 to 1, or false if none
// ever was.
func (s *Step) Energy() (energy float32, given bool) {
	talk := &backstage.Of(s).s.talk
	if !talk.given {
		return 0, false
	}
	return float32(talk.heard), true
}

// Exposure returns how much of a joint the ranks above one leave uncovered, from 0
// to 1. It is 0 for [anim.NoJoint].
//
// In Advance that is by the last plan. In Request it is by the requests so far: those
// of the six layers but pointing, and of the layers whose ports sort before this one's.
// Goals need not ask, since the arbiter scales them by the finished plan.
func (s *Step) Exposure(rank anim.Rank, joint anim.Joint) float32 {
	if joint < 0 {
		return 0
	}
	return s.body.arbiter.Exposure(rank, joint)
}

// Move adds root motion for this step, already weighted by the layer's desired
// weight. It counts as far as the ranks above left the root joint uncovered in
// the last plan. Motion that is not finite is ignored.
func (s *Step) Move(m anim.Motion, rank anim.Rank) {
	if checkNumbers("", m.Travel[0], m.Travel[1], m.Travel[2], m.Yaw) == nil {
		s.body.move(exact.Place{}.Plus(exact.Place{
			Position: exact.V(m.Travel),
			Yaw:      float64(m.Yaw),
		}, s.body.exposure(rank)))
	}
}
