package conversation

import (
	"time"

	ctl "github.com/poise/poise/controller"
)

// A fact is a parameter by which the lifecycle's controller knows of the stream,
// the action and the tickets.
type fact uint8

const (
	hasFrames fact = iota
	hasEnded
	isStarved
	isClosed
	actionOver
	isFresh // No request has been made since the queue's answers were posted.
)

var factNames = []string{"frames", "ended", "starved", "closed", "actionOver", "fresh"}

func (f fact) holds() ctl.Test { return isSet(factNames[f]) }

// The lifecycle's events, beside the conditions.
const (
	eventStale  = "stale"  // Stands in the queue for an answer with a stale ticket.
	eventChunk  = "chunk"  // Frames have been taken.
	eventRecall = "recall" // Offers the conditions that wait to a new state.
	eventNext   = "next"   // Leaves a state before any condition can meet it.
)

// leaf is a state of the controller. Where one of the 18 must know how it was
// reached, it has several.
type leaf struct {
	state  State
	task   Task
	cause  Cause
	reason string // In place of the host's.
}

// The leaves that are not named after their state.
const (
	stillRecording = "stillRecording"
	replyTimedOut  = "replyTimedOut"
	replyEmpty     = "replyEmpty"
	exitLeft       = "exitLeft"
	exitQuit       = "exitQuit"
	exitTimedOut   = "exitTimedOut"
	exitEmpty      = "exitEmpty"
)

const (
	emptyReply   = "the reply has no frames"
	emptyOpening = "the opening line has no frames"
)

// leaves are the controller's innermost states, by name.
var leaves = func() map[string]leaf {
	all := map[string]leaf{
		stillRecording: {state: WaitingForUserStopRecording},
		replyTimedOut:  {state: AlgorithmGenerationFailed, task: Apologize, cause: CauseTimedOut},
		replyEmpty:     {state: AlgorithmGenerationFailed, task: Apologize, cause: CauseFailed, reason: emptyReply},
		exitLeft:       {state: Exit, task: Release, cause: CauseLeft},
		exitQuit:       {state: Exit, task: Release, cause: CauseQuit},
		exitTimedOut:   {state: Exit, task: Release, cause: CauseTimedOut},
		exitEmpty:      {state: Exit, task: Release, cause: CauseFailed, reason: emptyOpening},
	}

	tasks := [...]Task{
		WaitingForFrontendReady:                StartScene,
		SpawnEnvironment:                       LoadEnvironment,
		SpawnCharacter:                         LoadCharacter,
		WaitingForAlgorithmReadyOnStart:        CheckService,
		CheckAndUpdateAssets:                   SyncAssets,
		WaitingForUserStopRecording:            Record,
		WaitingForLocalAnimationInterrupted:    Reply,
		WaitingForStreamedAnimationInterrupted: BargeIn,
		WaitingForActorLeavingFinished:         Farewell,
		AlgorithmGenerationFailed:              Apologize,
		Exit:                                   Release,
	}
	for s := Init; s <= Exit; s++ {
		l := leaf{state: s, task: tasks[s]}
		if s == AlgorithmGenerationFailed || s == Exit {
			l.cause = CauseFailed
		}
		all[s.String()] = l
	}
	return all
}()

// timeoutReasons are by state, and made ahead so that a tick allocates nothing.
var timeoutReasons = func() (reasons [Exit + 1]string) {
	for s := range reasons {
		reasons[s] = "timed out in " + State(s).String()
	}
	return reasons
}()

// tests returns what must hold for a condition to count.
func (c Condition) tests(more ...ctl.Test) []ctl.Test {
	if c.ticketed() {
		return append(more, isFresh.holds())
	}
	return more
}

// leadsTo returns the response by which a condition enters a state.
func (c Condition) leadsTo(s State, when ...ctl.Test) ctl.Response {
	return enter(c.String(), s.String(), c.tests(when...)...)
}

// waits returns the response that keeps one of a condition for a later state. A
// parameter of the condition's name says that it is waiting.
func (c Condition) waits() ctl.Response {
	name := c.String()
	notWaiting := not(isSet(name))
	return beside(name, c.tests(notWaiting), set(name))
}

// recalled returns the response that sends a waiting condition again, to a new state.
func (c Condition) recalled() ctl.Response {
	name := c.String()
	return beside(eventRecall, []ctl.Test{isSet(name)}, unset(name), ctl.Send{Event: name})
}

// The parent states, which hold the exits that their children share.
const (
	running  = "running"  // The parent of the other three. It can be quit.
	starting = "starting" // A failure here ends the conversation.
	serving  = "serving"  // A failure here leads to an apology.
	failing  = "failing"  // It leads straight on to the apology.
)

// paramOverdue is the parameter that says that a state's timer has run out.
const paramOverdue = "overdue"

// timer returns the steps that make a state overdue after a limit, or with 0, never.
func timer(limit time.Duration) ctl.Steps {
	steps := ctl.Steps{unset(paramOverdue)}
	if limit > 0 {
		steps = append(steps, ctl.Wait(limit), set(paramOverdue))
	}
	return steps
}

// lifecycleSpec returns the lifecycle as a controller. Snapshots have its states,
// steps and events by number, so their order must stay.
func lifecycleSpec(spec *Spec) ctl.Spec {
	var states stateList
	states.addParents()
	states.addStartup(&spec.Timeouts)
	states.addTurn(&spec.Timeouts)
	states.addEndings()

	parameters := append([]string{paramOverdue}, factNames...)
	responses := []ctl.Response{{Event: eventStale, Target: ctl.Ignore{}}}
	for _, c := range []Condition{UserStartGame, Leave, UserStopRecording} { // Those that can wait.
		parameters = append(parameters, c.String())
		responses = append(responses, c.recalled())
	}

	return ctl.Spec{
		Machines: []ctl.Machine{{
			Name:      PortConversation,
			Initial:   Init.String(),
			States:    states,
			Responses: responses,
		}},
		Parameters: booleans(parameters),
		Capacities: capacities(spec.Queue),
	}
}

// stateList collects the states of the lifecycle's controller.
type stateList []ctl.State

func (l *stateList) addParent(name, parent string, responses ...ctl.Response) {
	*l = append(*l, ctl.State{Name: name, Parent: parent, Responses: responses})
}

// addLeaf adds a state that is overdue after a limit, unless that is 0.
func (l *stateList) addLeaf(name, parent string, limit time.Duration, responses ...ctl.Response) {
	s := ctl.State{
		Name:      name,
		Parent:    parent,
		Timeline:  timer(limit),
		Responses: responses,
		OnEnter:   ctl.Steps{ctl.Send{Event: eventRecall}},
	}
	if parent == failing || name == Init.String() {
		s.OnEnter = append(s.OnEnter, ctl.Send{Event: eventNext})
	}
	*l = append(*l, s)
}

// add is addLeaf for a leaf that is named after its state.
func (l *stateList) add(s State, parent string, limit time.Duration, responses ...ctl.Response) {
	l.addLeaf(s.String(), parent, limit, responses...)
}

func (l *stateList) addParents() {
	overdue := isSet(paramOverdue)
	streaming := ctl.Test{State: ActorAnimationStreaming.String()} // It times out only while it is starved.

	l.addParent(running, "",
		enter(Quit.String(), exitQuit))
	l.addParent(starting, running,
		Failed.leadsTo(Exit),
		once(exitTimedOut, overdue))
	l.addParent(serving, running,
		Failed.leadsTo(AlgorithmGenerationFailed),
		once(replyTimedOut, overdue, not(streaming)))
	l.addParent(failing, running,
		enter(eventNext, WaitingForActorApologizeFinished.String()))
}

// addStartup adds the states that are passed once, up to the opening line.
func (l *stateList) addStartup(t *Timeouts) {
	earlyStart := UserStartGame.waits()

	l.add(Init, running, 0,
		enter(eventNext, WaitingForFrontendReady.String()))
	l.add(WaitingForFrontendReady, starting, t.StartScene,
		FrontendReady.leadsTo(SpawnEnvironment),
		earlyStart)
	l.add(SpawnEnvironment, starting, t.LoadEnvironment,
		Done.leadsTo(SpawnCharacter),
		earlyStart)
	l.add(SpawnCharacter, starting, t.LoadCharacter,
		Done.leadsTo(WaitingForAlgorithmReadyOnStart),
		earlyStart)
	l.add(WaitingForAlgorithmReadyOnStart, serving, t.CheckService,
		Done.leadsTo(CheckAndUpdateAssets),
		earlyStart)
	l.add(CheckAndUpdateAssets, starting, t.SyncAssets,
		Done.leadsTo(WaitingForUserStartGame),
		earlyStart)
	l.add(WaitingForUserStartGame, starting, 0,
		enter(UserStartGame.String(), exitEmpty, not(hasFrames.holds())),
		UserStartGame.leadsTo(WaitingForActorAnimationFinished, hasEnded.holds()),
		UserStartGame.leadsTo(ActorAnimationStreaming))
}

// addTurn adds the states of one exchange: the user speaks, and the character replies.
func (l *stateList) addTurn(t *Timeouts) {
	stopRecording := UserStopRecording.leadsTo(WaitingForLocalAnimationInterrupted)
	bargeIn := UserInterruptAnimation.leadsTo(WaitingForStreamedAnimationInterrupted)
	restartOnChunk := func(limit time.Duration) ctl.Response {
		return ctl.Response{Event: eventChunk, Target: timer(limit)}
	}

	l.add(Idle, running, 0,
		UserStartRecording.leadsTo(WaitingForUserStopRecording))
	l.add(WaitingForUserStopRecording, serving, 0,
		stopRecording)
	l.addLeaf(stillRecording, serving, 0,
		stopRecording)
	l.add(WaitingForLocalAnimationInterrupted, serving, 0,
		AnimationFinished.leadsTo(WaitingForActorRespondGenerationFinished),
		Leave.waits(),
		once(WaitingForActorRespondGenerationFinished.String(), actionOver.holds()))
	l.add(WaitingForActorRespondGenerationFinished, serving, t.Reply,
		Leave.leadsTo(WaitingForActorLeavingFinished),
		UserStartRecording.leadsTo(WaitingForUserStopRecording),
		bargeIn,
		restartOnChunk(t.Reply),
		once(ActorAnimationStreaming.String(), hasFrames.holds(), not(isStarved.holds())),
		once(replyEmpty, hasEnded.holds()))
	l.add(ActorAnimationStreaming, serving, t.Stall,
		AnimationFinished.leadsTo(WaitingForActorAnimationFinished),
		bargeIn,
		restartOnChunk(t.Stall),
		once(WaitingForActorAnimationFinished.String(), hasEnded.holds()),
		once(replyTimedOut, isSet(paramOverdue), isStarved.holds()))
	l.add(WaitingForStreamedAnimationInterrupted, serving, t.BargeIn,
		enter(Done.String(), stillRecording, Done.tests()...),
		UserStopRecording.waits())
	l.add(WaitingForActorAnimationFinished, running, 0,
		AnimationFinished.leadsTo(Idle),
		bargeIn,
		once(Idle.String(), isClosed.holds()))
}

// addEndings adds the farewell, the failures with their apology, and the exits.
func (l *stateList) addEndings() {
	l.add(WaitingForActorLeavingFinished, running, 0,
		enter(AnimationFinished.String(), exitLeft),
		once(exitLeft, actionOver.holds()))

	for _, name := range []string{AlgorithmGenerationFailed.String(), replyTimedOut, replyEmpty} {
		l.addLeaf(name, failing, 0)
	}
	l.add(WaitingForActorApologizeFinished, running, 0,
		AnimationFinished.leadsTo(Idle),
		once(Idle.String(), actionOver.holds()))

	for _, name := range []string{Exit.String(), exitLeft, exitQuit, exitTimedOut, exitEmpty} {
		l.addLeaf(name, "", 0)
	}
}
