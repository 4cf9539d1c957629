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

// maxItems is how much may happen in one instant before the rest is put off.
const maxItems = 1000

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
}

// progress is the fixed-size part of a controller's state.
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
}

// New returns a controller at time 0 whose machines have no state yet.
func New(def *Definition, options Options) *Controller {
	room := def.capacities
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
		mail:     make([]message, 0, room.Mailbox),
		deferred: make([]call, 0, room.Deferred),
		pending:  make([]Notification, 0, 16),
		reported: make([]Notification, 0, 16),
		origins:  make([]origin, 0, 16),
	}
	c.door = backstage.NewDoor(insider{c})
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
			outgoing: make([]play, 0, room.Playbacks),
			stack:    make([]frame, 0, room.Stack),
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

// advance is a step of a tick.
func (c *Controller) advance(to time.Duration, endsTick bool) error {
	switch {
	case c.busy:
		return errBusy
	case to < c.now || to > exact.MaxDuration:
		return fmt.Errorf("controller: the clock cannot go from %v to %v", c.now, to)
	}
	c.busy = true
	if !c.inTick {
		c.unsettled = c.unsettled || c.halted
		c.inTick = true
		c.halted = false
		c.tickStart = c.now
		c.items = 0
		for i := range c.machines {
			c.machines[i].changes = 0
		}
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
	if endsTick {
		c.runHooks()
		if c.unsettled {
			c.settle()
		}
		c.inTick, c.reported, c.pending, c.origins = false, c.pending, c.reported[:0], c.origins[:0]
	}
	c.busy = false
	return nil
}

// move passes time in which nothing happens.
func (c *Controller) move(to time.Duration) {
	for i := range c.machines {
		m := &c.machines[i]
		if m.staging != nil {
			m.staging.move(c.now, to)
		} else if m.def.travels {
			m.motion = m.motion.Then(m.travel(m.plays(), c.now, to))
		}
		m.visit.forgetCrossings()
	}
	c.now = to
	c.items = 0
}

// settle does all that is due in this instant, one item at a time, always of the
// most urgent kind.
func (c *Controller) settle() {
	c.applyParameters()
	for {
		if c.takeEvent() || c.retime() || c.runFlow() || c.takeWork() {
			c.items++
		} else if !c.sweep() {
			break
		}
	}
	c.due = never
	c.unsettled = false
	for i := range c.machines {
		c.due = min(c.due, c.machines[i].due())
	}
	for i := range c.mail {
		if expires := c.mail[i].expires; expires > c.now {
			c.due = min(c.due, expires)
		}
	}
}

func (c *Controller) takeEvent() bool {
	for i := range c.machines {
		if m := &c.machines[i]; m.visit.takeEvent() || m.staging != nil && m.staging.takeEvent() {
			return true
		}
	}
	return false
}

func (c *Controller) runFlow() bool {
	for i := range c.machines {
		if m := &c.machines[i]; m.visit.runAny() || m.staging != nil && m.staging.target.runAny() {
			return true
		}
	}
	return false
}

// takeWork does one item of the kinds that can breed more without end, and that
// limits therefore put off: calls, mail and changes of state.
func (c *Controller) takeWork() bool {
	if c.halted {
		return false
	}
	if len(c.deferred) > 0 {
		return c.attempt(c.takeCall)
	}
	for i := range c.mail {
		if c.deliverable(&c.mail[i]) {
			return c.attempt(func() { c.takeMail(i) })
		}
	}
	for i := range c.machines {
		if r := c.machines[i].automatic(); r != nil {
			return c.attempt(func() { c.machines[i].takeAutomatic(r) })
		}
	}
	for i := range c.machines {
		if v := &c.machines[i].visit; v.completing() {
			return c.attempt(v.complete)
		}
	}
	for i := range c.machines {
		if m := &c.machines[i]; m.visit.leaving() {
			return c.attempt(m.leave)
		}
	}
	return false
}

// attempt does an item if the limits allow it, and otherwise halts the tick.
func (c *Controller) attempt(item func()) (done bool) {
	for i := range c.machines {
		if m := &c.machines[i]; m.changes >= m.def.maxChanges {
			c.halted = true
			m.limit("maxTransitions")
			return false
		}
	}
	c.halted = c.items >= maxItems
	if c.halted {
		c.machines[0].limit("items")
		return false
	}
	item()
	return true
}

// sweep drops the playbacks that have gone, and reports whether that left work.
func (c *Controller) sweep() bool {
	for i := range c.machines {
		c.machines[i].sweep()
	}
	return c.stale
}

func (c *Controller) applyParameters() {
	for i, value := range c.written {
		c.setParameter(int32(i), value)
	}
}

func (c *Controller) setParameter(i int32, value float64) {
	c.written[i] = value
	if c.values[i] != value {
		c.values[i] = value
		c.stale = true
		c.version++
	}
}

func (c *Controller) nextSerial() uint32 {
	c.serial = max(c.serial+1, 1) // Zero means none.
	return c.serial
}
