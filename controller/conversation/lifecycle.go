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
	queued    uint16        // How many conditions have been posted since the last tick.
	state     State
	cause     Cause
	told      uint8 // The facts that the controller has, a bit for each.
	fresh     bool  // An answer has quoted the present ticket; see isFresh.
	fed       bool  // Frames have been taken since the last tick.
	failing   bool  // The queue holds a Failed with a fresh ticket.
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

// post queues a condition, or if its ticket is stale, an event that will report it in its turn.
func (l *lifecycle) post(m *Message) error {
	if int(l.queued) == l.c.def.queue {
		return ErrFull
	}
	l.queued++

	if m.Condition.ticketed() {
		if m.Ticket != l.c.ticket {
			return l.machine.Post(eventStale, 0, float64(m.Condition))
		}
		l.fresh = true
	}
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
		l.tellFacts() // In a longer step they would be acted on at the start.
	}
	switch {
	case l.state == Init:
		_ = l.machine.Start()
	case l.fed:
		_, _ = l.machine.Dispatch(eventChunk)
	}
	l.settle()

	// The queue is now empty.
	l.queued = 0
	l.fed = false
	l.failing = false
	l.reported = ""

	// A new state can move the stream, and the stream's facts can change the state.
	for {
		l.c.stream.settle(s)
		if changed := l.tellFacts(); !changed {
			break
		}
		l.settle()
	}

	l.direct()
	l.step = nil
}

// settle brings the controller to the step's end with nothing left to do.
func (l *lifecycle) settle() {
	for {
		l.halted = false
		l.machine.advance(l.step.Now)
		if !l.halted {
			return
		}
	}
}

// tellFacts gives the controller the facts that have changed, and reports whether any had.
func (l *lifecycle) tellFacts() bool {
	stream := l.c.stream
	facts := [...]bool{
		hasFrames:  stream.next > 0,
		hasEnded:   stream.ended,
		isStarved:  stream.starved(),
		isClosed:   stream.phase == StreamClosed,
		actionOver: !l.acting(l.step),
		isFresh:    l.fresh,
	}

	before := l.told
	for f, holds := range facts {
		bit := uint8(1) << f
		held := l.told&bit != 0
		if holds != held {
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

// hear follows the controller's notifications.
func (l *lifecycle) hear(n controller.Notification) {
	switch {
	case n.Kind == controller.KindLimit:
		l.halted = true
	case n.Kind == controller.KindStateChange && n.Previous != "":
		l.enter(leaves[n.Name])
	case n.Kind == controller.KindEvent && !n.Policy.Handled():
		l.reportIgnored(&n)
	}
}

// reportIgnored tells the host of an event that no state took, if it was a condition.
func (l *lifecycle) reportIgnored(n *controller.Notification) {
	if n.Name == eventStale {
		l.emit(EventIgnored, Condition(n.Args[0]).String(), stale, 0)
		return
	}

	i := slices.Index(conditionNames, n.Name)
	if i <= 0 {
		return // It is one of the lifecycle's own events.
	}
	detail := ""
	if Condition(i).ticketed() && !l.fresh {
		detail = stale // A new request was made while it stood in the queue.
	}
	l.emit(EventIgnored, n.Name, detail, 0)
}

// enter does what a new state asks of the host, the stream, the driver and the action layer.
func (l *lifecycle) enter(to leaf) {
	c := l.c
	from := l.state
	l.state = to.state
	l.emit(EventStateChange, to.state.String(), from.String(), 0)
	l.blame(to, from)

	// A request cancels the one before, and with it the stream that was its answer.
	if to.task != noTask || to.state == Idle {
		if t := c.stream.interrupt(); t != 0 {
			l.step.Emit(streamEvent(EventInterrupted, t))
		}
	}
	if to.task != noTask {
		c.ticket++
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
	l.tellFacts()
}

// blame keeps a cause and its reason through the apology, or for good at the exit.
func (l *lifecycle) blame(to leaf, from State) {
	if to.state == WaitingForActorApologizeFinished {
		return
	}

	l.cause = to.cause
	switch {
	case to.cause == CauseTimedOut:
		l.reason = timeoutReasons[from]
	case to.cause == CauseFailed && to.reason == "":
		l.reason = l.reported
	default:
		l.reason = to.reason
	}
}

// act plays a new state's action, and stops the last one unless it carries on.
func (l *lifecycle) act(from State) {
	// The apology began in the state before, and the farewell holds its last pose.
	if l.state == WaitingForActorApologizeFinished || from == WaitingForActorLeavingFinished {
		return
	}

	next := l.perform()
	if l.acting(l.step) {
		stack := backstage.Of(l.step).Stack()
		stack.Stop(stack.Action())
	}

	// This state waits for the action that was just stopped to fade out.
	if l.state != WaitingForLocalAnimationInterrupted {
		l.action = next
	}
}

// perform plays the state's action and returns its serial number. That is 0 if the
// state has none or it is refused, which counts as over.
func (l *lifecycle) perform() (serial uint32) {
	def := l.c.def
	loop := layers.Loop(1)
	stays := false
	var name string
	switch l.state {
	case WaitingForUserStopRecording:
		name = def.listen
		loop = layers.LoopHold
	case AlgorithmGenerationFailed:
		name = def.apology
	case WaitingForActorLeavingFinished:
		name = def.leave
		stays = true
	}

	if name == "" {
		return 0
	}
	return backstage.Of(l.step).Perform(name, loop, def.format.fadeIn, def.format.fadeOut, stays)
}

// direct gives the driver its levels, and the talk layer the speech that is left.
func (l *lifecycle) direct() {
	driver := l.c.driver
	stream := l.c.stream
	s := l.state
	// The character speaks either a streamed reply or a set line, which goes with an action.
	replying := s == ActorAnimationStreaming || s == WaitingForActorAnimationFinished && stream.speaking()
	reciting := s == WaitingForActorLeavingFinished || s == WaitingForActorApologizeFinished

	driver.signal(Ready, s >= Idle && s != Exit)
	driver.signal(UserSpeaking, s == WaitingForUserStopRecording)
	driver.signal(CharacterSpeaking, replying || reciting)
	driver.decide(l.step)

	end := layers.Never
	left := layers.Never
	switch {
	case driver.state != layers.Speaking:
	case stream.phase == StreamPlaying && stream.ended:
		left = stream.ahead()
		end = l.step.Now + left
	case reciting:
		// A gesture begun under the action would show as that fades.
		end = 0
		left = 0
	}

	// The talk layer counts down by itself, so it is told only when the end moves.
	if end != l.speechEnd {
		l.speechEnd = end
		_ = backstage.Of(l.step).Stack().SetSpeechLeft(left) // The stream's times are in range.
	}
}
