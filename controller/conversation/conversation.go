package conversation

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/layers"
)

// Conversation is one character's run of a definition. It belongs to the
// character's goroutine; others go through an [Inbox].
//
// Its inputs take effect at the start of the next tick, and one that returns an
// error changes nothing. Its events are among the character's.
type Conversation struct {
	door   `state:"-"`
	tap    journal.Tap   `state:"-"`
	resets atomic.Uint64 `state:"-"` // Tells an inbox that its character has been reset.
	def    *Definition
	progress
	// Each is nil if its part is left out.
	lifecycle *lifecycle
	stream    *stream
	driver    *driver

	notices []notice // For the next tick to tell.
	undo    []byte   `state:"-"`
}

// progress is the saved state that belongs to none of the three parts.
type progress struct {
	ticket    Ticket // The last that was issued.
	unsettled bool   // The next tick must begin with an empty step.
	_         [3]byte
}

// notice is something that an input did, of which an event must tell.
type notice struct {
	ticket Ticket
	kind   uint32
}

// event returns the event that tells of a notice.
func (n notice) event() layers.Event {
	if n.kind == noticeInterrupted {
		return streamEvent(EventInterrupted, n.ticket)
	}

	e := streamEvent(EventIgnored, n.ticket)
	e.Detail = stale
	e.Name = "chunk"
	if n.kind == noticeStaleEnd {
		e.Name = "end"
	}
	return e
}

const (
	noticeInterrupted = iota
	noticeStaleChunk
	noticeStaleEnd

	// mostNotices bounds them for a host that gives input and never ticks.
	mostNotices = 64
)

// ErrExited refuses any input once the lifecycle has reached [Exit].
var ErrExited = errors.New("conversation: it is over")

var (
	errNoLifecycle = errors.New("conversation: the lifecycle is left out")
	errNoStream    = errors.New("conversation: the stream is left out")
	errNoDriver    = errors.New("conversation: the driver is left out")
	errOwnedStream = errors.New("conversation: the lifecycle opens and interrupts the stream")
)

// New returns a conversation at time 0, with its whole buffer allocated. Package
// poise does this for each character; without it, join [Conversation.Layer] to a stack.
func New(def *Definition) *Conversation {
	c := &Conversation{def: def, progress: progress{unsettled: true}, notices: make([]notice, 0, mostNotices)}
	c.door = backstage.NewDoor(insider{c})
	if def.format != nil {
		c.stream = newStream(def.format)
	}
	if def.driver != nil {
		c.driver = newDriver(def)
	}
	if def.lifecycle != nil {
		c.lifecycle = newLifecycle(c)
	}
	return c
}

// Definition returns what the conversation runs.
func (c *Conversation) Definition() *Definition { return c.def }

func (c *Conversation) exited() bool { return c.lifecycle != nil && c.lifecycle.state == Exit }

// Post queues a condition for the lifecycle, or returns [ErrFull]. Each meets the
// state that the one before left. One that has no exit there, or whose ticket is
// stale by then, is dropped with [EventIgnored].
func (c *Conversation) Post(m Message) error {
	if err := c.def.checkMessage(&m); err != nil {
		return err
	}
	if c.exited() {
		return ErrExited
	}

	m.Reason = shorten(m.Reason)
	if err := c.lifecycle.post(&m); err != nil {
		return err
	}
	c.unsettled = true
	c.recordMessage(&m)
	return nil
}

func (d *Definition) checkMessage(m *Message) error {
	if d.lifecycle == nil {
		return errNoLifecycle
	}
	return m.check()
}

// Push copies a chunk into the stream's buffer, whole or not at all. One with a
// stale ticket is no error, since that is the way of networks: it is dropped with
// [EventIgnored].
func (c *Conversation) Push(chunk Chunk) error {
	if c.stream == nil {
		return errNoStream
	}
	n, err := c.def.format.count(&chunk)
	if err != nil {
		return err
	}
	if c.exited() {
		return ErrExited
	}

	switch {
	case chunk.Ticket != c.stream.ticket && n == 0:
		c.note(noticeStaleEnd, chunk.Ticket)
	case chunk.Ticket != c.stream.ticket:
		c.note(noticeStaleChunk, chunk.Ticket)
	default:
		if err := c.stream.push(&chunk, n); err != nil {
			return err
		}
		if n > 0 && c.lifecycle != nil {
			c.lifecycle.fed = true
		}
	}

	c.unsettled = true
	c.recordChunk(&chunk)
	return nil
}

// note keeps a notice for the next tick. If there is no room, an old one goes.
func (c *Conversation) note(kind uint32, t Ticket) {
	if len(c.notices) == mostNotices {
		// A host stops its audio by an interruption, so those are the last to go.
		i := slices.IndexFunc(c.notices, func(n notice) bool { return n.kind != noticeInterrupted })
		if i < 0 {
			i = 0
		}
		c.notices = slices.Delete(c.notices, i, i+1)
	}
	c.notices = append(c.notices, notice{ticket: t, kind: kind})
}

// OpenStream interrupts any stream and opens another, which plays as soon as it has
// enough frames. It is for a stream without the lifecycle.
func (c *Conversation) OpenStream() (Ticket, error) {
	if err := c.interrupt(openStreamCommand{OpenStream: true}); err != nil {
		return 0, err
	}

	c.ticket++
	c.stream.open(c.ticket)
	c.stream.released = true
	return c.ticket, nil
}

// InterruptStream empties the buffer and fades out the pose that the stream is showing.
// It is for a stream without the lifecycle.
func (c *Conversation) InterruptStream() error {
	return c.interrupt(interruptStreamCommand{InterruptStream: true})
}

// interrupt closes the stream for the host, and records the call as a command.
func (c *Conversation) interrupt(command any) error {
	switch {
	case c.stream == nil:
		return errNoStream
	case c.lifecycle != nil:
		return errOwnedStream
	}

	if t := c.stream.interrupt(); t != 0 {
		c.note(noticeInterrupted, t)
	}
	c.unsettled = true
	if j := journal.Of(&c.tap); j != nil {
		j.Add(command)
	}
	return nil
}

// Signal turns a level on or off, or with on set, gives a pulse. The lifecycle
// gives the driver its own signals, and leaves a host only Attend and React.
func (c *Conversation) Signal(s Signal, on bool) error {
	if err := c.def.checkSignal(s); err != nil {
		return err
	}
	if c.exited() {
		return ErrExited
	}

	if changed := c.driver.signal(s, on); changed {
		c.unsettled = true
		c.recordSignal(s, on)
	}
	return nil
}

// Status returns where the lifecycle stands, or zero without one.
func (c *Conversation) Status() Status {
	if l := c.lifecycle; l != nil {
		return Status{State: l.state, Ticket: c.ticket, Cause: l.cause, Reason: l.reason}
	}
	return Status{}
}

// Stream returns where the stream stands, or zero without one.
func (c *Conversation) Stream() StreamReading {
	if c.stream == nil {
		return StreamReading{}
	}
	return c.stream.read()
}

// Driver returns where the driver stands, or zero without one.
func (c *Conversation) Driver() DriverReading {
	if c.driver == nil {
		return DriverReading{}
	}
	return c.driver.read(c.def.blend)
}
