package conversation_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
)

// path is states by their numbers in the manual.
type path = []cv.State

func TestEveryConditionInEveryState(t *testing.T) {
	type exits map[cv.Condition]path
	waits := path{} // Neither a change nor an event.
	table := map[cv.State]exits{
		2:  {cv.FrontendReady: {3}, cv.Failed: {18}, cv.UserStartGame: waits},
		3:  {cv.Done: {4}, cv.Failed: {18}, cv.UserStartGame: waits},
		4:  {cv.Done: {5}, cv.Failed: {18}, cv.UserStartGame: waits},
		5:  {cv.Done: {6}, cv.Failed: {16, 17}, cv.UserStartGame: waits},
		6:  {cv.Done: {7}, cv.Failed: {18}, cv.UserStartGame: waits},
		7:  {cv.UserStartGame: {12}, cv.Failed: {18}},
		8:  {cv.UserStartRecording: {9}},
		9:  {cv.UserStopRecording: {10}, cv.Failed: {16, 17}},
		10: {cv.AnimationFinished: {11}, cv.Failed: {16, 17}, cv.Leave: waits},
		11: {cv.Leave: {15}, cv.UserStartRecording: {9}, cv.UserInterruptAnimation: {13}, cv.Failed: {16, 17}},
		12: {cv.AnimationFinished: {14}, cv.UserInterruptAnimation: {13}, cv.Failed: {16, 17}},
		13: {cv.Done: {9}, cv.Failed: {16, 17}, cv.UserStopRecording: waits},
		14: {cv.AnimationFinished: {8}, cv.UserInterruptAnimation: {13}},
		15: {cv.AnimationFinished: {18}},
		17: {cv.AnimationFinished: {8}},
	}
	def := must(poise.Define(toySpec(withActions)))
	for from, row := range table {
		row[cv.Quit] = path{18}
		for c := cv.FrontendReady; c <= cv.AnimationFinished; c++ {
			t.Run(fmt.Sprint(from, "/", c), func(t *testing.T) {
				h := hostOf(t, def).reach(from)
				h.say(c)
				switch want, listed := row[c]; {
				case !listed:
					assert.Equal(t, []string{"ignored " + c.String()}, h.take(cv.PortConversation))
				case len(want) == 0:
					assert.Empty(t, h.take(cv.PortConversation))
				default:
					assert.Equal(t, want, h.visited())
				}
			})
		}
	}
}

func TestExitsThatNoConditionCauses(t *testing.T) {
	wait := func(d time.Duration) func(*host) { return func(h *host) { h.tick(d) } }
	for _, test := range []struct {
		name   string
		from   cv.State
		do     func(*host)
		want   path
		cause  cv.Cause
		reason string
	}{
		{"initialised", 1, wait(ms), path{2}, cv.CauseNone, ""},
		{"the opening line has all come", 7, func(h *host) { h.end(); h.say(cv.UserStartGame) }, path{14}, cv.CauseNone, ""},
		{"the opening line is missing", 6, func(h *host) { h.say(cv.Done, cv.UserStartGame) }, path{7, 18}, cv.CauseFailed, "the opening line has no frames"},
		{"the listening has faded", 10, wait(790 * ms), path{11}, cv.CauseNone, ""},
		{"the listening has nearly faded", 10, wait(789 * ms), nil, cv.CauseNone, ""},
		{"the reply is ready", 11, func(h *host) { h.feed(16); h.tick(ms) }, path{12}, cv.CauseNone, ""},
		{"the reply is a frame short", 11, func(h *host) { h.feed(15); h.tick(ms) }, nil, cv.CauseNone, ""},
		{"the reply is short and whole", 11, func(h *host) { h.feed(3); h.end(); h.tick(ms) }, path{12, 14}, cv.CauseNone, ""},
		{"the reply came early", 10, func(h *host) { h.feed(60); h.tick(sec) }, path{11, 12}, cv.CauseNone, ""},
		{"the reply is empty", 11, func(h *host) { h.end(); h.tick(ms) }, path{16, 17}, cv.CauseFailed, "the reply has no frames"},
		{"the stream ends", 12, func(h *host) { h.end(); h.tick(ms) }, path{14}, cv.CauseNone, ""},
		{"the stream runs dry", 12, wait(5 * sec), nil, cv.CauseNone, ""},
		{"the stream has faded", 14, wait(3 * sec), path{8}, cv.CauseNone, ""},
		{"the farewell is over", 15, wait(990 * ms), path{18}, cv.CauseLeft, ""},
		{"the apology has nearly faded", 17, wait(1789 * ms), nil, cv.CauseFailed, "as the test says"},
		{"the apology has faded", 17, wait(1790 * ms), path{8}, cv.CauseNone, ""},
		{"a failure at the start skips the opening line", 5, func(h *host) { h.say(cv.Failed); h.tick(time.Minute) }, path{16, 17, 8}, cv.CauseNone, ""},
		{"quitting", 8, func(h *host) { h.say(cv.Quit) }, path{18}, cv.CauseQuit, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := newHost(t, withActions).reach(test.from)
			test.do(h)
			assert.Equal(t, test.want, h.visited())
			assert.Equal(t, test.cause, h.Status().Cause)
			assert.Equal(t, test.reason, h.Status().Reason)
		})
	}
}

func TestWithoutActionsNothingWaitsForThem(t *testing.T) {
	h := newHost(t).reach(9)
	h.say(cv.UserStopRecording)
	assert.Equal(t, path{10, 11}, h.visited())
	h.say(cv.Failed)
	assert.Equal(t, path{16, 17, 8}, h.visited())
	h.say(cv.UserStartRecording, cv.UserStopRecording, cv.Leave)
	assert.Equal(t, path{9, 10, 11, 15, 18}, h.visited())
	assert.ErrorIs(t, h.Post(cv.Message{Condition: cv.Quit}), cv.ErrExited)
	assert.ErrorIs(t, h.Push(cv.Chunk{Ticket: 1, End: true}), cv.ErrExited)
	assert.ErrorIs(t, h.Signal(cv.React, true), cv.ErrExited)
}

func TestRequestsHaveRisingTickets(t *testing.T) {
	h := newHost(t)
	h.tick(ms)
	h.say(cv.FrontendReady, cv.Done, cv.Done, cv.Done)
	h.feed(30)
	h.say(cv.Done, cv.UserStartGame, cv.UserInterruptAnimation, cv.Done, cv.UserStopRecording, cv.Failed,
		cv.UserStartRecording, cv.UserStopRecording, cv.Leave)
	var got []string
	for _, e := range h.events {
		if r, ok := cv.RequestIn(e); ok {
			got = append(got, strings.TrimSpace(fmt.Sprint(r.Ticket, " ", r.Task, " ", r.Reason)))
		}
	}
	assert.Equal(t, []string{
		"1 startScene", "2 loadEnvironment", "3 loadCharacter", "4 checkService", "5 syncAssets",
		"6 bargeIn", "7 reply", // The barge-in has begun the recording.
		"8 apologize as the test says", "9 record", "10 reply", "11 farewell", "12 release",
	}, got)
}

func TestTimeouts(t *testing.T) {
	for _, test := range []struct {
		state, to cv.State
		after     time.Duration // From where reach leaves it.
		limit     func(*cv.Timeouts) *time.Duration
	}{
		{2, 18, 60*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.StartScene }},
		{3, 18, 60*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.LoadEnvironment }},
		{4, 18, 60*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.LoadCharacter }},
		{5, 17, 10*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.CheckService }},
		{6, 18, 60*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.SyncAssets }},
		{11, 17, 10*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.Reply }},
		{12, 17, 10*sec - 500*ms, func(t *cv.Timeouts) *time.Duration { return &t.Stall }},
		{13, 17, 10*sec - 10*ms, func(t *cv.Timeouts) *time.Duration { return &t.BargeIn }},
	} {
		t.Run(test.state.String(), func(t *testing.T) {
			h := newHost(t, withActions).reach(test.state)
			h.tick(test.after - 1)
			require.Equal(t, test.state, h.state())
			h.tick(1)
			assert.Equal(t, cv.Status{State: test.to, Ticket: h.Status().Ticket, Cause: cv.CauseTimedOut, Reason: "timed out in " + test.state.String()}, h.Status())

			h = newHost(t, withActions, func(s *cv.Spec) { *test.limit(&s.Timeouts) = 0 }).reach(test.state)
			h.tick(2 * time.Minute)
			assert.Equal(t, test.state, h.state(), "zero disables it")
		})
	}
	for _, patient := range []cv.State{7, 8, 9} {
		h := newHost(t).reach(patient)
		h.tick(2 * time.Minute)
		assert.Equal(t, patient, h.state())
	}
	hasty := func(s *cv.Spec) {
		s.Timeouts = cv.Timeouts{StartScene: sec, LoadEnvironment: sec, LoadCharacter: sec, CheckService: sec, SyncAssets: sec, BargeIn: sec, Reply: sec, Stall: sec}
	}
	slow := func(s *cv.Spec) { s.Stream.FadeOut = time.Minute }
	h := newHost(t, withActions, hasty, slow).reach(5)
	for _, c := range []cv.Condition{cv.Failed, cv.AnimationFinished, cv.UserStartRecording, cv.UserStopRecording} {
		h.say(c)
		h.tick(30 * sec)
	}
	h.say(cv.AnimationFinished)
	h.feed(60)
	h.end()
	h.tick(30 * sec)
	assert.Equal(t, path{16, 17, 8, 9, 10, 11, 12, 14}, h.visited(), "nor do those that wait for a fade")
}

func TestFramesPutOffTheTimeout(t *testing.T) {
	h := newHost(t, withActions).reach(11)
	for range 3 {
		h.tick(9 * sec)
		h.feed(1)
	}
	h.tick(9 * sec)
	require.Equal(t, cv.State(11), h.state())
	assert.ErrorIs(t, h.Push(cv.Chunk{Ticket: h.Status().Ticket, Frames: armFrames(0, 1)}), cv.ErrOverlap)
	require.NoError(t, h.Push(cv.Chunk{Ticket: 1, Frames: armFrames(0, 1)}))
	h.tick(sec)
	assert.Equal(t, cv.CauseTimedOut, h.Status().Cause, "a refused or stale chunk does not")

	h = newHost(t, withActions).reach(12)
	h.tick(9 * sec)
	h.feed(1)
	h.tick(10*sec - 1)
	require.Equal(t, cv.State(12), h.state())
	h.tick(1)
	assert.Equal(t, cv.CauseTimedOut, h.Status().Cause)

	h = newHost(t, withActions).reach(12)
	h.feed(600)
	h.tick(21 * sec)
	require.Equal(t, cv.State(12), h.state(), "a stream that is playing does not time out")
	h.tick(sec)
	assert.Equal(t, cv.CauseTimedOut, h.Status().Cause)
}

func TestAConditionBeatsATimeoutInTheSameTick(t *testing.T) {
	h := newHost(t).reach(5)
	h.tick(10*sec - 10*ms - 1)
	h.queue(cv.Done)
	h.tick(sec)
	assert.Equal(t, path{6}, h.visited())
}

func TestTheQueueComesBeforeAutomaticExits(t *testing.T) {
	h := newHost(t).reach(11)
	h.feed(60)
	h.say(cv.Leave)
	assert.Equal(t, path{15, 18}, h.visited())
}

func TestEachConditionMeetsTheStateThatTheLastLeft(t *testing.T) {
	h := newHost(t)
	h.queue(cv.FrontendReady)
	h.tick(ms)
	assert.Equal(t, path{2, 3}, h.visited(), "even before the first tick")

	h = newHost(t, withActions).reach(8)
	h.queue(cv.UserStartRecording, cv.UserStopRecording, cv.AnimationFinished, cv.UserInterruptAnimation)
	assert.Equal(t, cv.Idle, h.state(), "nothing happens before the tick")
	h.tick(ms)
	assert.Equal(t, path{9, 10, 11, 13}, h.visited())
}

func TestAFullQueueRefuses(t *testing.T) {
	for _, size := range []int{64, 1500} { // The second is more than the controller does in one instant.
		h := newHost(t, func(s *cv.Spec) { s.Queue = size }).reach(11)
		for range size / 4 {
			h.queue(cv.UserStartRecording, cv.UserStopRecording, cv.Done, cv.AnimationFinished)
		}
		assert.ErrorIs(t, h.Post(cv.Message{Condition: cv.Quit}), cv.ErrFull)
		h.tick(ms)
		assert.Len(t, h.visited(), size/4*3)
		h.say(cv.Quit)
		assert.Equal(t, cv.Exit, h.state())
	}
}

func TestStaleTicketsAreIgnored(t *testing.T) {
	h := newHost(t).reach(3)
	h.queue(cv.Done, cv.Done, cv.Failed)
	h.tick(ms)
	assert.Equal(t, []string{"spawnCharacter", "request loadCharacter", "ignored done stale", "ignored failed stale"}, h.take(cv.PortConversation))

	h = newHost(t).reach(11)
	old := h.Status().Ticket
	h.say(cv.UserStartRecording, cv.UserStopRecording)
	h.events = nil
	for _, c := range []cv.Condition{cv.Leave, cv.Failed} {
		require.NoError(t, h.Post(cv.Message{Condition: c, Ticket: old, Reason: "old"}))
	}
	require.NoError(t, h.Push(cv.Chunk{Ticket: old, Frames: armFrames(0, 60)}))
	require.NoError(t, h.Push(cv.Chunk{Ticket: old, End: true}))
	h.tick(ms)
	events := h.events
	assert.Equal(t, []string{"ignored leave stale", "ignored failed stale"}, h.take(cv.PortConversation))
	h.events = events
	assert.Equal(t, []string{"ignored chunk stale", "ignored end stale"}, h.take(cv.PortStream))
	assert.Equal(t, cv.StreamReading{Ticket: old + 2, Phase: cv.StreamBuffering, Room: 901}, h.Stream())

	assert.ErrorContains(t, h.Post(cv.Message{Condition: cv.Done}), "must quote a ticket")
	assert.ErrorContains(t, h.Post(cv.Message{}), "no condition 0")
}

func TestThreeConditionsWait(t *testing.T) {
	h := newHost(t).reach(2)
	h.say(cv.UserStartGame, cv.UserStartGame)
	assert.Equal(t, []string{"ignored userStartGame"}, h.take(cv.PortConversation), "one of each")
	h.say(cv.FrontendReady, cv.Done, cv.Done, cv.Done)
	h.feed(30)
	h.queue(cv.Done, cv.UserInterruptAnimation)
	h.tick(ms)
	assert.Equal(t, path{3, 4, 5, 6, 7, 12, 13}, h.visited(), "it keeps its place before later ones")
	h.say(cv.UserStopRecording, cv.Done)
	assert.Equal(t, path{9, 10, 11}, h.visited())

	h = newHost(t, withActions).reach(10)
	h.say(cv.Leave)
	h.feed(60)
	h.tick(sec)
	assert.Equal(t, path{11, 15}, h.visited())

	h = newHost(t).reach(5)
	h.say(cv.UserStartGame, cv.Failed)
	assert.Contains(t, h.take(cv.PortConversation), "ignored userStartGame", "a state with no exit for it drops it")
	h = newHost(t, withActions).reach(10)
	h.say(cv.Leave, cv.Failed, cv.AnimationFinished, cv.UserStartRecording, cv.UserStopRecording, cv.AnimationFinished)
	assert.Equal(t, path{16, 17, 8, 9, 10, 11}, h.visited(), "for good")
}

func TestALongReasonIsCut(t *testing.T) {
	h := newHost(t).reach(2)
	require.NoError(t, h.Post(cv.Message{Condition: cv.Failed, Ticket: 1, Reason: strings.Repeat("故", 1000)}))
	h.say(cv.Failed)
	assert.Len(t, h.Status().Reason, 255)
	assert.True(t, utf8.ValidString(h.Status().Reason))
}

func TestTheActions(t *testing.T) {
	weight := func(h *host) float32 {
		desired, _ := h.c.Weight(layers.PortAction)
		return desired
	}
	h := newHost(t, withActions).reach(9)
	h.tick(140 * ms)
	assert.InDelta(t, 0.5, weight(h), 1e-6, "half way through a fade of 0.3 s")
	h.tick(5350 * ms)
	assert.InDelta(t, 0.5, h.arm(1), 1e-4, "listening loops")
	h.say(cv.UserStopRecording)
	h.tick(390 * ms)
	assert.InDelta(t, 0.5, weight(h), 1e-6, "half way through a fade of 0.8 s")

	h = newHost(t, withActions, func(s *cv.Spec) { s.Stream.FadeIn = sec }).reach(9)
	h.tick(490 * ms)
	assert.InDelta(t, 0.5, weight(h), 1e-6, "the fade is the stream's")

	h = newHost(t, withActions).reach(17)
	h.tick(490 * ms)
	assert.InDelta(t, 1, h.arm(1), 1e-4)
	h.say(cv.AnimationFinished)
	h.tick(790 * ms)
	assert.Zero(t, weight(h), "an apology that is cut short fades")

	h = newHost(t, withActions).reach(15)
	h.tick(time.Minute)
	assert.Equal(t, cv.Exit, h.state())
	assert.InDelta(t, 3, h.arm(1), 1e-6, "the farewell holds its last pose")
	_, err := h.c.Play("listen", layers.PlayOptions{})
	require.NoError(t, err)
	h.tick(3 * sec)
	assert.Zero(t, h.arm(1), "until another action takes over")

	h = newHost(t, withActions).reach(17)
	own := must(h.c.Play("bye", layers.PlayOptions{}))
	at := h.c.Now()
	h.tick(sec)
	assert.Equal(t, []string{fmt.Sprintf("%.3f idle", at.Seconds())}, h.timed(cv.PortConversation), "the host's action ends the wait")
	assert.Equal(t, layers.PhaseMain, h.c.Phase(own), "and is left alone")
}

func TestTheDialogueFollowsTheLifecycle(t *testing.T) {
	h := newHost(t, withActions).reach(7)
	require.NoError(t, h.Signal(cv.Attend, true))
	h.tick(sec - h.c.Now())
	assert.Equal(t, layers.Idle, h.c.Dialogue(), "the driver is not ready yet")
	at := func(second time.Duration, conditions ...cv.Condition) {
		h.tick(second*sec - h.c.Now())
		h.queue(conditions...)
	}
	h.queue(cv.UserStartGame)
	at(4) // An underrun from 1.967.
	h.feed(31)
	h.end()
	at(8, cv.UserStartRecording)
	at(9, cv.UserStopRecording)
	at(13)
	h.feed(90)
	at(14, cv.UserInterruptAnimation)
	h.tick(ms)
	h.queue(cv.Done)
	at(15, cv.UserStopRecording)
	at(16, cv.Failed)
	at(20, cv.UserStartRecording)
	at(21, cv.UserStopRecording)
	at(22, cv.Leave)
	at(30)
	assert.Equal(t, []string{
		"1.000 speaking", "5.033 settling", "5.633 attending",
		"8.000 listening", "9.000 thinking", "11.500 attending", "13.000 speaking",
		"14.000 interrupted", "14.250 listening", "15.000 thinking",
		"16.000 reacting", "16.400 speaking", "17.800 settling", "18.400 attending",
		"20.000 listening", "21.000 thinking", "22.000 speaking", "23.000 idle",
	}, h.timed(cv.PortDialogue))
	assert.ErrorContains(t, h.Signal(cv.UserSpeaking, true), "the lifecycle gives the signal")
}

// The talk layer must do just what it would for a host that set the same states
// and time left by hand, between ticks.
func TestTalkFollowsInTheSameTick(t *testing.T) {
	spec := mannequinSpec()
	spec.Conversation = toySpec(func(s *cv.Spec) { s.Stream.Joints = []string{spec.Model.Skeleton.Name(0)} }).Conversation
	h, byHand := hostOf(t, must(poise.Define(spec))).reach(7), bareMannequin().New(1)
	require.NoError(t, byHand.Tick(h.c.Now()))
	most := float32(0)
	for tick := range 400 {
		switch tick {
		case 0:
			h.queue(cv.UserStartGame)
			require.NoError(t, byHand.SetDialogue(layers.Speaking))
		case 50:
			h.feed(46) // The last is at 2.5 s.
			h.end()
			require.NoError(t, byHand.SetSpeechLeft(2*sec))
		case 250:
			require.NoError(t, byHand.SetDialogue(layers.Settling))
		case 310:
			require.NoError(t, byHand.SetDialogue(layers.Attending))
		}
		h.tick(10 * ms)
		require.NoError(t, byHand.Tick(10*ms))
		want, _ := byHand.Weight(layers.PortTalk)
		got, _ := h.c.Weight(layers.PortTalk)
		require.Equal(t, want, got, "tick %d", tick)
		most = max(most, got)
	}
	assert.Greater(t, most, float32(0.9))

	h = hostOf(t, must(poise.Define(mannequinSpec())))
	h.reach(5).say(cv.Failed)
	h.tick(1500 * ms)
	talk, _ := h.c.Weight(layers.PortTalk)
	assert.Equal(t, layers.Speaking, h.c.Dialogue())
	assert.Zero(t, talk, "no gesture begins under the apology")
}
