package conversation

import "github.com/poise/poise/internal/names"

// State is one of the lifecycle's 18. Zero means that there is no lifecycle.
type State uint8

// The states. Those up to WaitingForUserStartGame are passed once, at the start.
const (
	Init State = iota + 1
	WaitingForFrontendReady
	SpawnEnvironment
	SpawnCharacter
	WaitingForAlgorithmReadyOnStart
	CheckAndUpdateAssets
	WaitingForUserStartGame
	Idle
	WaitingForUserStopRecording
	WaitingForLocalAnimationInterrupted
	WaitingForActorRespondGenerationFinished
	ActorAnimationStreaming
	WaitingForStreamedAnimationInterrupted
	WaitingForActorAnimationFinished
	WaitingForActorLeavingFinished
	AlgorithmGenerationFailed
	WaitingForActorApologizeFinished
	Exit
)

var stateNames = []string{
	"none", "init", "waitingForFrontendReady", "spawnEnvironment", "spawnCharacter", "waitingForAlgorithmReadyOnStart",
	"checkAndUpdateAssets", "waitingForUserStartGame", "idle", "waitingForUserStopRecording",
	"waitingForLocalAnimationInterrupted", "waitingForActorRespondGenerationFinished", "actorAnimationStreaming",
	"waitingForStreamedAnimationInterrupted", "waitingForActorAnimationFinished", "waitingForActorLeavingFinished",
	"algorithmGenerationFailed", "waitingForActorApologizeFinished", "exit",
}

// String returns the state's name in events and traces.
func (s State) String() string { return names.Of(s, stateNames) }

// Cause is why the lifecycle is apologizing or has exited.
type Cause uint8

// The causes.
const (
	CauseNone Cause = iota
	CauseLeft       // The character took its leave.
	CauseQuit
	CauseFailed
	CauseTimedOut
)

// String returns the cause's name in traces.
func (c Cause) String() string {
	return names.Of(c, []string{"none", "left", "quit", "failed", "timedOut"})
}

// Status is where the lifecycle stands.
type Status struct {
	_ struct{}

	State  State
	Ticket Ticket // Of the last request.
	Cause  Cause
	Reason string // For CauseFailed and CauseTimedOut.
}

// Condition is something that the host tells the lifecycle.
type Condition uint8

// The conditions. Done, Failed and Leave answer a request, and quote its ticket.
const (
	FrontendReady Condition = iota + 1
	Done
	Failed
	Leave // The service's reply is to end the conversation.
	Quit
	UserStartGame
	UserStartRecording
	UserStopRecording
	UserInterruptAnimation
	// AnimationFinished ends the wait for an action or for the stream's last frames.
	// While frames are still expected, it is the end mark.
	AnimationFinished
)

// conditionNames are also the lifecycle's events.
var conditionNames = []string{
	"none", "frontendReady", "done", "failed", "leave", "quit",
	"userStartGame", "userStartRecording", "userStopRecording", "userInterruptAnimation", "animationFinished",
}

// String returns the condition's name in files and events.
func (c Condition) String() string { return names.Of(c, conditionNames) }

// MarshalText returns what UnmarshalText reads.
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a condition's name.
func (c *Condition) UnmarshalText(text []byte) error {
	// The first name, "none", is not one that a file may give.
	var index Condition
	if err := names.Parse(&index, "condition", text, conditionNames[1:]); err != nil {
		return err
	}
	*c = index + 1
	return nil
}

// ticketed reports whether a condition answers a request, and so must quote its ticket.
func (c Condition) ticketed() bool { return c == Done || c == Failed || c == Leave }

// Message is a condition on its way to the lifecycle.
type Message struct {
	_ [0]func()

	Condition Condition
	Ticket    Ticket // For Done, Failed and Leave; the others ignore it.
	Reason    string // For Failed. The first 256 bytes are kept.
}
