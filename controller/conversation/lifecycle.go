package conversation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

// longestReason bounds what a failure adds to a snapshot.
const longestReason = 256

// lifecycle connects the lifecycle's controller to the stream, the driver and the
// action layer. It counts the queue before posting to it.
type lifecycle struct {
	lifecycleState
	c        *Conversation
	machine  machine
	reason   string // Of the cause.
	reported string // By the first Failed in the queue with a fresh ticket. No later one can take effect.

	step   *layers.Step `state:"-"` // While it advances.
	halted bool         `state:"-"` // The controller has put work off.
	recent [2]string    `state:"-"` // The host's last reasons, newest first.
}

type lifecycleState struct {
	speechEnd time.Duration // What the talk layer was last told.
	action    uint32        // The serial number of the state's action; 0 for none.
	queued    uint16
	state     State
	cause     Cause
	told      uint8 // The facts that the controller has, a bit for each.
	fresh     bool
	fed       bool // Frames have been taken since the last tick.
	failing   bool // The queue holds a Failed with a fresh ticket.
	_         [4]byte
}

func newLifecycle(c *Conversation) *lifecycle {
	l := &lifecycle{c: c, machine: newMachine(c.def.lifecycle)}
	l.state = Init
	l.speechEnd = layers.Never
	l.machine.Listen(l.hear)
	return l
}

var errNoTicket = errors.New("conversation: this must quote a ticket")

func (m *Message) check() error {
	switch {
	case m.Condition < FrontendReady || m.Condition > AnimationFinished:
		return fmt.Errorf("conversation: there is no condition %d", m.Condition)
	case m.Condition.ticketed() && m.Ticket == 0:
		return errNoTicket
	}
	return nil
}

func (l *lifecycle) post(m *Message) error {
	if int(l.queued) == l.c.def.queue {
		return ErrFull
	}
	l.queued++
	if m.Condition.ticketed() && m.Ticket != l.c.ticket {
		return l.machine.Post(eventStale, 0, float64(m.Condition))
	}
	l.fresh = l.fresh || m.Condition.ticketed()
	if m.Condition == Failed && !l.failing {
		l.failing = true
		l.reported = m.Reason
		l.remember(m.Reason)
	}
	return l.machine.Post(m.Condition.String(), 0)
}

// shorten cuts a reason to size, between two characters, and makes it fit for a file.
func shorten(reason string) string {
	reason = strings.ToValidUTF8(reason, "?")
	n := min(len(reason), longestReason)
	for n > 0 && n < len(reason) && !utf8.RuneStart(reason[n]) {
		n--
	}
	return reason[:n]
}

// advance takes the queue, then the timeouts and whatever follows from the stream
// and the action.
func (l *lifecycle) advance(s *layers.Step) {
	l.step = s
	if s.From == s.Now {
		l.tell() // In a longer step it would be acted on at the start.
	}
	switch {
	case l.state == Init:
		_ = l.machine.Start()
	case l.fed:
		_, _ = l.machine.Dispatch(eventChunk)
	}
	l.settle()
	l.queued = 0
	l.fed = false
	l.failing = false
	l.reported = ""
	for l.c.stream.settle(s); l.tell(); l.c.stream.settle(s) {
		l.settle()
	}
	l.direct()
	l.step = nil
}

// settle brings the controller to the step's end with nothing left to do.
func (l *lifecycle) settle() {
	for l.halted = true; l.halted; {
		l.halted = false
		l.machine.advance(l.step.Now)
	}
}

// tell writes the facts that have changed, and reports whether any had.
func (l *lifecycle) tell() bool {
	stream := l.c.stream
	before := l.told
	for f, holds := range [...]bool{
		hasFrames: stream.next > 0, hasEnded: stream.ended, isStarved: stream.starved(), isClosed: stream.phase == StreamClosed,
		actionOver: !l.acting(l.step), isFresh: l.fresh,
	} {
		if bit := uint8(1) << f; holds != (l.told&bit != 0) {
			l.told ^= bit
			_ = l.machine.SetBool(factNames[f], holds)
		}
	}
	return l.told != before
}

// acting reports whether the state's action is still playing.
func (l *lifecycle) acting(s *layers.Step) bool {
	return l.action != 0 && backstage.Of(s).Stack().Action().Serial() == l.action
}

func (l *lifecycle) emit(kind layers.EventType, name, detail string, t Ticket) {
	l.step.Emit(layers.Event{Type: kind, Port: PortConversation, Name: name, Detail: detail, Number: uint32(t)})
}

func (l *lifecycle) hear(n controller.Notification) {
	switch {
	case n.Kind == controller.KindLimit:
		l.halted = true
	case n.Kind == controller.KindStateChange && n.Previous != "":
		l.enter(leaves[n.Name])
	case n.Kind != controller.KindEvent || n.Policy.Handled():
	case n.Name == eventStale:
		l.emit(EventIgnored, Condition(n.Args[0]).String(), stale, 0)
	default:
		if c := Condition(max(slices.Index(conditionNames, n.Name), 0)); c.ticketed() && !l.fresh {
			l.emit(EventIgnored, n.Name, stale, 0)
		} else if c != 0 {
			l.emit(EventIgnored, n.Name, "", 0)
		}
	}
}

func (l *lifecycle) enter(to leaf) {
	c := l.c
	from := l.state
	l.state = to.state
	l.emit(EventStateChange, to.state.String(), from.String(), 0)
	l.blame(to, from)
	if to.task != noTask || to.state == Idle {
		if t := c.stream.interrupt(); t != 0 {
			l.step.Emit(streamEvent(EventInterrupted, t))
		}
	}
	if to.task != noTask {
		c.ticket = c.ticket + 1
		l.fresh = false
		l.emit(EventRequest, to.task.String(), l.reason, c.ticket)
	}
	switch to.state {
	case CheckAndUpdateAssets:
		c.stream.open(c.ticket)
	case WaitingForLocalAnimationInterrupted:
		c.stream.open(c.ticket)
		c.driver.signal(Commit, true)
	case ActorAnimationStreaming:
		c.stream.released = true
	case WaitingForActorAnimationFinished:
		c.stream.released = true
		c.stream.ended = true
	case WaitingForStreamedAnimationInterrupted:
		c.driver.signal(Interrupt, true)
	case AlgorithmGenerationFailed:
		c.driver.signal(React, true)
	}
	l.act(from)
	l.direct()
	l.tell()
}

// blame keeps a cause and its reason through the apology, or for good at the exit.
func (l *lifecycle) blame(to leaf, from State) {
	if to.state == WaitingForActorApologizeFinished {
		return
	}
	switch l.cause, l.reason = to.cause, to.reason; {
	case to.cause == CauseTimedOut:
		l.reason = timeoutReasons[from]
	case to.cause == CauseFailed && to.reason == "":
		l.reason = l.reported
	}
}

// act plays a new state's action, and stops the last one unless it carries on.
func (l *lifecycle) act(from State) {
	def := l.c.def
	loop := layers.Loop(1)
	stays := false
	var name string
	switch {
	case l.state == WaitingForActorApologizeFinished || from == WaitingForActorLeavingFinished:
		return
	case l.state == WaitingForUserStopRecording:
		name = def.listen
		loop = layers.LoopHold
	case l.state == AlgorithmGenerationFailed:
		name = def.apology
	case l.state == WaitingForActorLeavingFinished:
		name = def.leave
		stays = true
	}
	var next uint32
	if name != "" {
		next = backstage.Of(l.step).Perform(name, loop, def.format.fadeIn, def.format.fadeOut, stays) // One that is refused counts as over.
	}
	if l.acting(l.step) {
		stack := backstage.Of(l.step).Stack()
		stack.Stop(stack.Action())
	}
	if l.state != WaitingForLocalAnimationInterrupted {
		l.action = next
	}
}

// direct gives the driver its levels, and the talk layer the speech that is left.
func (l *lifecycle) direct() {
	driver := l.c.driver
	stream := l.c.stream
	s := l.state
	driver.signal(Ready, s >= Idle && s != Exit)
	driver.signal(UserSpeaking, s == WaitingForUserStopRecording)
	driver.signal(CharacterSpeaking, s == ActorAnimationStreaming || s == WaitingForActorAnimationFinished && stream.speaking() ||
		s == WaitingForActorLeavingFinished || s == WaitingForActorApologizeFinished)
	driver.decide(l.step)

	end := layers.Never
	left := layers.Never
	switch {
	case driver.state != layers.Speaking:
	case stream.phase == StreamPlaying && stream.ended:
		end = l.step.Now + stream.ahead()
		left = stream.ahead()
	case s == WaitingForActorLeavingFinished || s == WaitingForActorApologizeFinished:
		// A gesture begun under the action would show as that fades.
		end = 0
		left = 0
	}
	if end != l.speechEnd {
		l.speechEnd = end
		_ = backstage.Of(l.step).Stack().SetSpeechLeft(left) // The stream's times are in range.
	}
}
