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

func (f fact) holds() ctl.Test { return ctl.Test{Parameter: factNames[f]} }

func not(t ctl.Test) ctl.Test {
	t.Not = true
	return t
}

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

var leaves = func() map[string]leaf {
	all := map[string]leaf{
		stillRecording: {state: WaitingForUserStopRecording},
		replyTimedOut:  {state: AlgorithmGenerationFailed, task: Apologize, cause: CauseTimedOut, reason: ""},
		replyEmpty:     {state: AlgorithmGenerationFailed, task: Apologize, cause: CauseFailed, reason: emptyReply},
		exitLeft:       {state: Exit, task: Release, cause: CauseLeft, reason: ""},
		exitQuit:       {state: Exit, task: Release, cause: CauseQuit, reason: ""},
		exitTimedOut:   {state: Exit, task: Release, cause: CauseTimedOut, reason: ""},
		exitEmpty:      {state: Exit, task: Release, cause: CauseFailed, reason: emptyOpening},
	}
	tasks := [...]Task{
		WaitingForFrontendReady: StartScene, SpawnEnvironment: LoadEnvironment, SpawnCharacter: LoadCharacter,
		WaitingForAlgorithmReadyOnStart: CheckService, CheckAndUpdateAssets: SyncAssets, WaitingForUserStopRecording: Record,
		WaitingForLocalAnimationInterrupted: Reply, WaitingForStreamedAnimationInterrupted: BargeIn,
		WaitingForActorLeavingFinished: Farewell, AlgorithmGenerationFailed: Apologize, Exit: Release,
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

// enter returns a response that enters a leaf on an event, or with none, as soon
// as its tests hold.
func enter(event, state string, when ...ctl.Test) ctl.Response {
	return ctl.Response{Event: event, When: when, Target: ctl.To{State: state}}
}

// beside returns a response that runs steps and leaves the state's timer alone.
func beside(event string, when []ctl.Test, steps ...ctl.Step) ctl.Response {
	return ctl.Response{Event: event, When: when, Target: ctl.Steps(steps), OnActive: ctl.OnActive{Keep: true}}
}

// tests returns what must hold for a condition to count.
func (c Condition) tests(more ...ctl.Test) []ctl.Test {
	if c.ticketed() {
		return append(more, isFresh.holds())
	}
	return more
}

func (c Condition) leadsTo(s State, when ...ctl.Test) ctl.Response {
	return enter(c.String(), s.String(), c.tests(when...)...)
}

// waits returns the response that keeps one of a condition for a later state. A
// parameter of the condition's name says that it is waiting.
func (c Condition) waits() ctl.Response {
	return beside(c.String(), c.tests(not(ctl.Test{Parameter: c.String()})), ctl.Set{
		Parameter: c.String(),
		Value:     1,
	})
}

// lifecycleSpec returns the lifecycle as a controller.
func lifecycleSpec(spec *Spec) ctl.Spec {
	// The parents, which hold the exits that states share.
	const running, starting, serving, failing = "running", "starting", "serving", "failing"
	overdue := ctl.Test{Parameter: "overdue"}
	timer := func(limit time.Duration) ctl.Steps {
		steps := ctl.Steps{ctl.Set{Parameter: overdue.Parameter}}
		if limit > 0 {
			steps = append(steps, ctl.Wait(limit), ctl.Set{Parameter: overdue.Parameter, Value: 1})
		}
		return steps
	}
	states := []ctl.State{
		{Name: running, Responses: []ctl.Response{enter(Quit.String(), exitQuit)}},
		{
			Name:      starting,
			Parent:    running,
			Responses: []ctl.Response{Failed.leadsTo(Exit), enter("", exitTimedOut, overdue)},
		},
		{
			Name:   serving,
			Parent: running,
			Responses: []ctl.Response{
				Failed.leadsTo(AlgorithmGenerationFailed), enter("", replyTimedOut, overdue, not(ctl.Test{State: ActorAnimationStreaming.String()})),
			},
		},
		{
			Name:      failing,
			Parent:    running,
			Responses: []ctl.Response{enter(eventNext, WaitingForActorApologizeFinished.String())},
		},
	}
	add := func(name, parent string, limit time.Duration, responses ...ctl.Response) {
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
		states = append(states, s)
	}
	row := func(s State, parent string, limit time.Duration, responses ...ctl.Response) {
		add(s.String(), parent, limit, responses...)
	}
	once := func(s State, when ...ctl.Test) ctl.Response { return enter("", s.String(), when...) }
	fed := func(limit time.Duration) ctl.Response { return ctl.Response{Event: eventChunk, Target: timer(limit)} }
	t := &spec.Timeouts
	early := UserStartGame.waits()
	bargeIn := UserInterruptAnimation.leadsTo(WaitingForStreamedAnimationInterrupted)

	row(Init, running, 0, enter(eventNext, WaitingForFrontendReady.String()))
	row(WaitingForFrontendReady, starting, t.StartScene, FrontendReady.leadsTo(SpawnEnvironment), early)
	row(SpawnEnvironment, starting, t.LoadEnvironment, Done.leadsTo(SpawnCharacter), early)
	row(SpawnCharacter, starting, t.LoadCharacter, Done.leadsTo(WaitingForAlgorithmReadyOnStart), early)
	row(WaitingForAlgorithmReadyOnStart, serving, t.CheckService, Done.leadsTo(CheckAndUpdateAssets), early)
	row(CheckAndUpdateAssets, starting, t.SyncAssets, Done.leadsTo(WaitingForUserStartGame), early)
	row(WaitingForUserStartGame, starting, 0,
		enter(UserStartGame.String(), exitEmpty, not(hasFrames.holds())),
		UserStartGame.leadsTo(WaitingForActorAnimationFinished, hasEnded.holds()),
		UserStartGame.leadsTo(ActorAnimationStreaming))
	row(Idle, running, 0, UserStartRecording.leadsTo(WaitingForUserStopRecording))
	for _, name := range []string{WaitingForUserStopRecording.String(), stillRecording} {
		add(name, serving, 0, UserStopRecording.leadsTo(WaitingForLocalAnimationInterrupted))
	}
	row(WaitingForLocalAnimationInterrupted, serving, 0,
		AnimationFinished.leadsTo(WaitingForActorRespondGenerationFinished), Leave.waits(),
		once(WaitingForActorRespondGenerationFinished, actionOver.holds()))
	row(WaitingForActorRespondGenerationFinished, serving, t.Reply,
		Leave.leadsTo(WaitingForActorLeavingFinished), UserStartRecording.leadsTo(WaitingForUserStopRecording), bargeIn, fed(t.Reply),
		once(ActorAnimationStreaming, hasFrames.holds(), not(isStarved.holds())), enter("", replyEmpty, hasEnded.holds()))
	row(ActorAnimationStreaming, serving, t.Stall,
		AnimationFinished.leadsTo(WaitingForActorAnimationFinished), bargeIn, fed(t.Stall),
		once(WaitingForActorAnimationFinished, hasEnded.holds()), enter("", replyTimedOut, overdue, isStarved.holds()))
	row(WaitingForStreamedAnimationInterrupted, serving, t.BargeIn,
		enter(Done.String(), stillRecording, Done.tests()...), UserStopRecording.waits())
	row(WaitingForActorAnimationFinished, running, 0, AnimationFinished.leadsTo(Idle), bargeIn, once(Idle, isClosed.holds()))
	row(WaitingForActorLeavingFinished, running, 0, enter(AnimationFinished.String(), exitLeft), enter("", exitLeft, actionOver.holds()))
	for _, name := range []string{AlgorithmGenerationFailed.String(), replyTimedOut, replyEmpty} {
		add(name, failing, 0)
	}
	row(WaitingForActorApologizeFinished, running, 0, AnimationFinished.leadsTo(Idle), once(Idle, actionOver.holds()))
	for _, name := range []string{Exit.String(), exitLeft, exitQuit, exitTimedOut, exitEmpty} {
		add(name, "", 0)
	}

	flags := append([]string{overdue.Parameter}, factNames...)
	responses := []ctl.Response{{Event: eventStale, Target: ctl.Ignore{}}}
	for _, c := range []Condition{UserStartGame, Leave, UserStopRecording} {
		flags = append(flags, c.String())
		responses = append(responses, beside(eventRecall, []ctl.Test{{Parameter: c.String()}}, ctl.Set{Parameter: c.String()}, ctl.Send{Event: c.String()}))
	}
	return ctl.Spec{
		Machines: []ctl.Machine{{
			Name:      PortConversation,
			Initial:   Init.String(),
			States:    states,
			Responses: responses,
		}},
		Parameters: booleans(flags),
		Capacities: capacities(spec.Queue),
	}
}

func booleans(names []string) (all []ctl.Parameter) {
	for _, name := range names {
		all = append(all, ctl.Parameter{Name: name, Bool: true})
	}
	return all
}

// capacities are the least for machines that play nothing.
func capacities(mailbox int) ctl.Capacities {
	return ctl.Capacities{Playbacks: 1, SideFlows: 1, Queue: 1, Stack: 1, Mailbox: mailbox, Deferred: 24}
}
