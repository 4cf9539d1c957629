package conversation_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
)

const (
	ms  = time.Millisecond
	sec = time.Second
)

// toy is a model that compiles at once: a body with an arm, and a face with three
// morph targets, one of which its teeth share. Each action lasts a second, and
// slides the arm along y from 0 to its own distance.
var toy = sync.OnceValue(func() *clips.Model {
	node := func(name string, parent int, morphs ...anim.Morph) anim.Node {
		return anim.Node{Name: name, Parent: parent, Rest: anim.Identity(), Morphs: morphs}
	}
	s := must(anim.NewSkeleton([]anim.Node{
		node("body", -1), node("arm", 0), node("face", 0, anim.Morph{Name: "jaw"}, anim.Morph{Name: "smile"}, anim.Morph{Name: "blink"}),
		node("teeth", 2, anim.Morph{Name: "jaw"}),
	}))
	slide := func(name string, to float32) *anim.Clip {
		return must(anim.Bake(s, anim.Animation{Name: name, Channels: []anim.Channel{
			{Joint: arm, Property: anim.Translation, Times: []time.Duration{0, sec}, Values: []float32{0, 0, 0, 0, to, 0}},
			{Joint: face, Property: anim.Weights, Times: []time.Duration{0}, Values: []float32{0.25, 0.25, 0.25}},
		}}))
	}
	return &clips.Model{Skeleton: s, Clips: []*anim.Clip{slide("Idle", 0), slide("Listen", 1), slide("Sorry", 2), slide("Bye", 3)}}
})

const body, arm, face, teeth anim.Joint = 0, 1, 2, 3

func must[T any](v T, err error) T { return testtools.Must(v, err) }

// toySpec streams the toy's arm alone.
func toySpec(edits ...func(*cv.Spec)) poise.Spec {
	spec := cv.DefaultSpec()
	spec.Stream.Joints = []string{"arm"}
	for _, edit := range edits {
		edit(&spec)
	}
	return poise.Spec{Model: toy(), Conversation: &spec, Set: &layers.Set{
		Idle: []layers.Variant{{Clip: "Idle"}},
		// The lifecycle decides how often each plays, whatever the set says.
		Actions: map[string]layers.Action{"listen": {Clip: "Listen"}, "sorry": {Clip: "Sorry", Loop: layers.LoopHold}, "bye": {Clip: "Bye", Loop: 3}},
	}}
}

func withActions(s *cv.Spec) { s.Listen, s.Apology, s.Leave = "listen", "sorry", "bye" }

func only(parts ...cv.Part) func(*cv.Spec) { return func(s *cv.Spec) { s.Only = parts } }

// host drives a character and keeps its events.
type host struct {
	*cv.Conversation
	t      testing.TB
	c      *poise.Character
	events []layers.Event
}

func newHost(t testing.TB, edits ...func(*cv.Spec)) *host {
	t.Helper()
	def, err := poise.Define(toySpec(edits...))
	require.NoError(t, err)
	return hostOf(t, def)
}

func hostOf(t testing.TB, def *poise.Definition) *host {
	c := def.New(1)
	return &host{Conversation: c.Conversation(), t: t, c: c}
}

func (h *host) tick(dt time.Duration) {
	h.t.Helper()
	require.NoError(h.t, h.c.Tick(dt))
	h.events = append(h.events, h.c.Events()...)
}

// queue posts conditions with the present ticket.
func (h *host) queue(conditions ...cv.Condition) {
	h.t.Helper()
	for _, c := range conditions {
		require.NoError(h.t, h.Post(cv.Message{Condition: c, Ticket: h.Status().Ticket, Reason: "as the test says"}))
	}
}

// say gives each condition a tick of its own.
func (h *host) say(conditions ...cv.Condition) {
	h.t.Helper()
	for _, c := range conditions {
		h.queue(c)
		h.tick(10 * ms)
	}
}

// armFrames returns frames in which the arm's x is the frame's index.
func armFrames(first int64, n int) (frames []float32) {
	for i := range n {
		frames = append(frames, float32(first)+float32(i), 0, 0, 0, 0, 0, 1, 1, 1, 1)
	}
	return frames
}

func (h *host) next(n int) cv.Chunk {
	s := h.Stream()
	return cv.Chunk{Ticket: s.Ticket, First: s.Next, Frames: armFrames(s.Next, n)}
}

func (h *host) feed(n int) {
	h.t.Helper()
	require.NoError(h.t, h.Push(h.next(n)))
}

func (h *host) end() {
	h.t.Helper()
	require.NoError(h.t, h.Push(cv.Chunk{Ticket: h.Stream().Ticket, End: true}))
}

func (h *host) open() cv.Ticket { return must(h.OpenStream()) }

func (h *host) state() cv.State { return h.Status().State }

// arm returns the arm's place along an axis: the stream moves x, and actions y.
func (h *host) arm(axis int) float64 { return float64(h.c.Pose().Local(arm).Translation[axis]) }

// take returns the events of a port since the last call, as "type name detail".
func (h *host) take(port string) []string { return h.list(port, false) }

// timed is take, with each event's time in seconds first.
func (h *host) timed(port string) []string { return h.list(port, true) }

func (h *host) list(port string, times bool) (lines []string) {
	for _, e := range h.events {
		line := strings.TrimSpace(fmt.Sprint(e.Type, " ", e.Name, " ", e.Detail))
		if e.Type == cv.EventStateChange {
			line = e.Name
		}
		if times {
			line = fmt.Sprintf("%.3f %s", e.Time.Seconds(), line)
		}
		if e.Port == port {
			lines = append(lines, line)
		}
	}
	h.events = nil
	return lines
}

// reach takes a new character to a state by the usual way. States that last only
// while an action plays need withActions.
func (h *host) reach(s cv.State) *host {
	h.t.Helper()
	switch s {
	case cv.WaitingForFrontendReady:
		h.tick(10 * ms)
	case cv.SpawnEnvironment:
		h.reach(s - 1).say(cv.FrontendReady)
	case cv.SpawnCharacter, cv.WaitingForAlgorithmReadyOnStart, cv.CheckAndUpdateAssets:
		h.reach(s - 1).say(cv.Done)
	case cv.WaitingForUserStartGame:
		h.reach(s - 1).feed(30)
		h.say(cv.Done)
	case cv.Idle:
		h.reach(s - 1).end()
		h.say(cv.UserStartGame)
		h.tick(3 * sec)
	case cv.WaitingForUserStopRecording:
		h.reach(s - 1).say(cv.UserStartRecording)
	case cv.WaitingForLocalAnimationInterrupted:
		h.reach(s - 1).say(cv.UserStopRecording)
	case cv.WaitingForActorRespondGenerationFinished:
		h.reach(s - 2).say(cv.UserStopRecording)
		h.tick(800 * ms)
	case cv.ActorAnimationStreaming:
		h.reach(s - 1).feed(60)
		h.tick(500 * ms)
	case cv.WaitingForStreamedAnimationInterrupted:
		h.reach(s - 1).say(cv.UserInterruptAnimation)
	case cv.WaitingForActorAnimationFinished:
		h.reach(cv.ActorAnimationStreaming).end()
		h.tick(10 * ms)
	case cv.WaitingForActorLeavingFinished:
		h.reach(cv.WaitingForActorRespondGenerationFinished).say(cv.Leave)
	case cv.WaitingForActorApologizeFinished:
		h.reach(cv.WaitingForActorRespondGenerationFinished).say(cv.Failed)
	}
	require.Equal(h.t, s.String(), h.state().String())
	h.events = nil
	return h
}

// visited returns the numbers of the states entered since the last take.
func (h *host) visited() (states []cv.State) {
	for _, line := range h.take(cv.PortConversation) {
		for s := cv.Init; s <= cv.Exit; s++ {
			if line == s.String() {
				states = append(states, s)
			}
		}
	}
	return states
}
