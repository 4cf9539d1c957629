package controller

import (
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

var (
	errBusy  = errors.New("controller: a listener or hook cannot tick, save or restore")
	errOwned = errors.New("controller: it belongs to a character, which ticks, poses and restores it")
)

// Controller is one character's run of a definition. It belongs to one goroutine
// at a time. A call with a bad argument returns an error and changes nothing.
type Controller struct {
	door    `state:"-"`
	tap     journal.Tap `state:"-"`
	def     *Definition
	options Options
	owned   bool // By a character.

	progress
	machines []machine
	written  []float64 // The parameters as last written.
	values   []float64 // The parameters as of the last settling.
	mail     []message
	deferred []call
	pending  []Notification // Since the last tick ended.
	origins  []origin       // Of their payloads.

	// The rest is not saved.
	mixtures  []mixture        `state:"-"`
	version   uint64           `state:"-"` // Of values, to date the mixtures.
	lowest    int              `state:"-"` // The machine with the lowest rank.
	arbiter   *arbiter.Arbiter `state:"-"`
	ports     []*arbiter.Port  `state:"-"` // In it, by machine.
	reported  []Notification   `state:"-"`
	listeners []*listener      `state:"-"`
	undo      []byte           `state:"-"` // For a restore that fails half way.
	hearing   int              `state:"-"` // The pending notification that listeners are being told, or none.
	busy      bool             `state:"-"` // Inside a call, so that any other is from a listener or hook.

	embodiment // Saved if the definition is embodied.
}

// progress is the fixed-size struct of a controller's state.
type progress struct {
	now       time.Duration
	tickStart time.Duration
	due       time.Duration // The next instant at which anything happens.
	serial    uint32        // The last number given to a playback or a flow.
	items     int32         // Done in this instant.
	inTick    bool
	unsettled bool // Something waits for the next settling.
	stale     bool // The speeds of playbacks must be worked out again.
	halted    bool // A limit has put work off to the next tick.
	_         [4]byte
}

// Options says how a controller fits into a character.
type Options struct {
	_ [0]func()

	// OverLocomotion says that something lies below the machines. Otherwise the
	// lowest machine's weights are raised to total 1, so that the rest pose never
	// shows through a fade.
	OverLocomotion bool
	// Seed decides the plays' random phases and speeds. A character's controller has the character's.
	Seed uint64
}

// New returns a controller at time 0 whose machines have no state yet.
func New(def *Definition, options Options) *Controller {
	const usualNotifications = 16 // In a tick. The lists grow if there are more.
	capacity := def.capacities
	c := &Controller{
		def:      def,
		options:  options,
		progress: progress{due: never},
		version:  1,
		hearing:  none,
		machines: make([]machine, len(def.machines)),
		mixtures: make([]mixture, len(def.blends)),
		written:  make([]float64, len(def.parameters)),
		values:   make([]float64, len(def.parameters)),
		mail:     make([]message, 0, capacity.Mailbox),
		deferred: make([]call, 0, capacity.Deferred),
		pending:  make([]Notification, 0, usualNotifications),
		reported: make([]Notification, 0, usualNotifications),
		origins:  make([]origin, 0, usualNotifications),
	}
	c.door = backstage.NewDoor(insider{c})
	if def.embodied {
		c.embodiment = newEmbodiment(def, options.Seed)
	}

	for i, p := range def.parameters {
		c.written[i] = p.Default
		c.values[i] = p.Default
	}
	for i := range c.mixtures {
		c.mixtures[i].weights = make([]float64, len(def.blends[i].clips))
	}

	for i := range c.machines {
		m := &c.machines[i]
		*m = machine{
			c:        c,
			def:      &def.machines[i],
			outgoing: make([]play, 0, capacity.Playbacks),
			stack:    make([]returnPoint, 0, capacity.Stack),
		}
		m.visit = newVisit(m)
		if m.def.rank < def.machines[c.lowest].rank {
			c.lowest = i
		}
	}
	return c
}

// Definition returns what the controller runs.
func (c *Controller) Definition() *Definition { return c.def }

// Now returns the controller's clock: the sum of its ticks.
func (c *Controller) Now() time.Duration { return c.now }

// Tick moves time on by dt. A character's controller refuses it: tick the character.
func (c *Controller) Tick(dt time.Duration) error {
	switch {
	case c.owned:
		return errOwned
	case dt < 0 || dt > exact.MaxDuration:
		return fmt.Errorf("controller: a tick cannot last %v", dt)
	}
	return c.advance(c.now+dt, true)
}

// advance is a step of a tick. It stops at each instant at which something is due
// and settles it, which is why the tick rate changes no result.
func (c *Controller) advance(to time.Duration, endsTick bool) error {
	switch {
	case c.busy:
		return errBusy
	case to < c.now || to > exact.MaxDuration:
		return fmt.Errorf("controller: the clock cannot go from %v to %v", c.now, to)
	}

	c.busy = true
	if !c.inTick {
		c.beginTick()
	}
	for i := range c.machines {
		c.machines[i].motion = exact.Place{}
	}
	if c.unsettled {
		c.settle()
	}

	for c.now < to {
		c.move(min(c.due, to))
		if c.now == c.due {
			c.settle()
		}
	}

	if c.body != nil {
		c.sense()
	}
	if endsTick {
		c.runHooks()
		if c.unsettled {
			c.settle()
		}
		c.endTick()
	}
	c.busy = false
	return nil
}

// beginTick renews the limits, so that the work which they put off can go on.
func (c *Controller) beginTick() {
	c.unsettled = c.unsettled || c.halted
	c.inTick = true
	c.halted = false
	c.tickStart = c.now
	c.items = 0
	for i := range c.machines {
		c.machines[i].changes = 0
	}
}

// endTick publishes the tick's notifications, and reuses the last tick's list.
func (c *Controller) endTick() {
	c.inTick = false
	c.reported, c.pending = c.pending, c.reported[:0]
	c.origins = c.origins[:0]
}

// move passes time in which nothing happens.
func (c *Controller) move(to time.Duration) {
	c.items = 0
	if c.body != nil {
		c.moveBody(to)
		return
	}

	for i := range c.machines {
		c.machines[i].move(c.now, to, 0)
	}
	c.now = to
}

// applyParameters makes the values that the host has written take effect.
func (c *Controller) applyParameters() {
	for i, value := range c.written {
		c.setParameter(int32(i), value)
	}
}

// setParameter writes a parameter with effect at once.
func (c *Controller) setParameter(i int32, value float64) {
	c.written[i] = value
	if c.values[i] != value {
		c.values[i] = value
		c.stale = true
		c.version++
	}
}

// nextSerial numbers a new playback or flow. The numbers wrap round.
func (c *Controller) nextSerial() uint32 {
	c.serial = max(c.serial+1, 1) // Zero means none.
	return c.serial
}
