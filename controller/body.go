package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/playback/warping"
	"github.com/poise/poise/internal/snapshot"
)

// body is the character that a controller is part of, through one of its steps. Most of
// these are the methods of a layers.Step.
type body interface {
	Move(m anim.Motion, rank anim.Rank)
	LockMovement(locked bool)
	SetStance(name string) bool

	Speed() float64
	Grounded() bool
	Stance() string
	Cycle() (phase, frequency float64)

	// Deciding reports whether the step ends on one of locomotion's sixtieths of a
	// second. What is read only then is the same at any tick rate.
	Deciding() bool
	WarpBody(rank anim.Rank) warping.Body
	FollowWarp(out warping.Outcome)
}

// embodiment is the state that only the controllers of an embodied definition have.
type embodiment struct {
	bodyState
	suppression []playback.Fade // By overlay.
	warpTargets []warping.Target

	joined bool `state:"-"` // Whether it is part of a character.
	body   body `state:"-"` // Nil outside that character's steps.
}

// bodyState is the fixed-size struct of an embodiment.
type bodyState struct {
	random exact.Rand
	cut    time.Duration // The length of an inertial transition that the body has yet to be told of.
	stride stride        // As of the end of the last step.
	warp   warping.Run
	warped uint32 // The playback that the warp is of.

	stance       int32 // The one that a state has imposed, or none,
	stanceBefore int32 // and the character's own that this replaced.
	_            [4]byte
}

const (
	// usualInertia is the time of an inertial change or play that gives none.
	usualInertia = 200 * time.Millisecond
	// suppressTime is how long an overlay takes to go, and to come back.
	suppressTime = 200 * time.Millisecond
)

func newEmbodiment(def *Definition, seed uint64) embodiment {
	return embodiment{
		bodyState:   bodyState{random: exact.NewRand(seed, "controller"), stance: none, stanceBefore: none},
		suppression: make([]playback.Fade, len(def.overlays.names)),
		warpTargets: slices.Clone(def.warpTargets),
	}
}

func (e *embodiment) storeBody(dst []byte) []byte {
	dst = snapshot.Append(dst, &e.bodyState)
	dst = snapshot.AppendList(dst, e.suppression)
	return snapshot.AppendList(dst, e.warpTargets)
}

func (e *embodiment) loadBody(r *snapshot.Reader, def *Definition) {
	snapshot.Read(r, &e.bodyState)
	r.Require(len(snapshot.List(r, e.suppression)) == len(e.suppression))
	r.Require(len(snapshot.List(r, e.warpTargets)) == len(e.warpTargets))
	r.Require(noneOr(e.stance, len(def.stances.names)) && noneOr(e.stanceBefore, len(def.ownStances)))
	r.Require(isSpan(e.cut) && e.stride.valid())
}

// advanceIn is advance through a step of a character, which ends at the latest when the controller is due.
func (c *Controller) advanceIn(b body, to time.Duration, endsTick bool) error {
	c.body = b
	c.stride.take(b)
	err := c.advance(to, endsTick)
	c.body = nil

	b.LockMovement(c.locks())
	c.imposeStance(b)
	return err
}

// sense ends a step by taking in what the body is doing, and settling what comes of that.
func (c *Controller) sense() {
	if c.body.Deciding() {
		for _, s := range c.def.senses {
			if value := s.read(c.body); value != c.values[s.parameter] {
				c.written[s.parameter] = value
				c.unsettled = true
			}
		}
		if c.def.follows {
			c.keepStep()
		}
	}
	if c.unsettled {
		c.settle()
	}
}

func (s *sense) read(b body) float64 {
	if s.kind == senseSpeed {
		return b.Speed()
	}
	if s.kind == senseGrounded && b.Grounded() || s.kind == senseStance && b.Stance() == s.stance {
		return 1
	}
	return 0
}

// claiming returns the states whose claims hold: the machine's own, and while a graph's
// transition shows it, the next. Either may be none.
func (m *machine) claiming() [2]int32 {
	if s := m.staging; s != nil && s.status.Staged() {
		return [2]int32{m.visit.state, s.status.State}
	}
	return [2]int32{m.visit.state, none}
}

// eachClaim visits the claims that hold, from the first machine's to the last's.
func (c *Controller) eachClaim(visit func(*claims)) {
	for i := range c.machines {
		m := &c.machines[i]
		for _, state := range m.claiming() {
			if state != none {
				visit(&m.def.states[state].claims)
			}
		}
	}
}

// locks reports whether a state or a warp has the root.
func (c *Controller) locks() (locked bool) {
	c.eachClaim(func(held *claims) { locked = locked || held.locked })
	_, warped := c.warpedPlay()
	return locked || warped != nil
}

// imposeStance changes the stance as states that have one come and go. After the last, the
// character goes back to the one that it had, unless the host has chosen another meanwhile.
func (c *Controller) imposeStance(b body) {
	wanted := int32(none)
	c.eachClaim(func(held *claims) {
		if held.stance != none {
			wanted = held.stance
		}
	})
	if wanted == c.stance {
		return
	}

	present := b.Stance()
	if c.stance == none || present != c.def.stances.names[c.stance] {
		c.stanceBefore = int32(slices.Index(c.def.ownStances, present))
	}
	c.stance = wanted
	switch {
	case wanted != none:
		b.SetStance(c.def.stances.names[wanted])
	case c.stanceBefore != none:
		b.SetStance(c.def.ownStances[c.stanceBefore])
	}
}

// easeOverlays starts the fades of the overlays that states have begun or ceased to suppress.
func (c *Controller) easeOverlays() {
	over := suppressTime
	if c.now == 0 {
		over = 0 // Nothing has been shown yet.
	}

	for i := range c.suppression {
		wanted := 0.0
		c.eachClaim(func(held *claims) {
			if slices.Contains(held.overlays, int32(i)) {
				wanted = 1
			}
		})
		if fade := &c.suppression[i]; fade.Target() != wanted {
			fade.To(c.now, wanted, over, anim.EaseSmoothstep)
		}
	}
}

// suppressionOf returns how much the states take from a port.
func (c *Controller) suppressionOf(port string) (most float64) {
	for i := range c.suppression {
		if fade := &c.suppression[i]; !fade.Out(c.now) && slices.Contains(c.def.overlayPorts[i], port) {
			most = max(most, fade.At(c.now))
		}
	}
	return most
}

// cutOver has the body smooth a cut over a time, and reports whether it can. Where
// it cannot, the caller crossfades.
func (c *Controller) cutOver(length time.Duration) bool {
	if !c.joined || !c.def.inertial {
		return false
	}
	c.cut = max(c.cut, length)
	return true
}
