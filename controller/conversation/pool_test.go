package conversation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/testkit/statetest"
)

func TestACrowdsSeatKeepsNothingOfItsLastConversation(t *testing.T) {
	def := must(poise.Define(toySpec(withActions)))
	for _, state := range []cv.State{2, 7, 9, 12, 13, 14, 15, 17} {
		crowd := must(def.NewCrowd(poise.CrowdOptions{Capacity: 1}))
		var member poise.Member
		assert.Zero(t, statetest.Allocations(func() { member = must(crowd.Add(5)) }))
		c := crowd.Character(member)
		used := (&host{Conversation: c.Conversation(), t: t, c: c}).reach(state)
		used.queue(cv.Failed)
		require.NoError(t, used.Signal(cv.React, true))
		require.NoError(t, used.Push(cv.Chunk{Ticket: 99, End: true}))
		require.NoError(t, c.SetEnergy(0.9))

		crowd.Remove(member)
		assert.Zero(t, statetest.Allocations(func() { member = must(crowd.Add(1)) }), state)
		fresh := hostOf(t, def)
		require.Empty(t, statetest.Differences(fresh.Conversation, used.Conversation), state)
		require.Equal(t, fresh.arm(0), used.arm(0), state)
		used.reach(cv.ActorAnimationStreaming)
		require.Equal(t, must(fresh.reach(cv.ActorAnimationStreaming).c.Checksum()), must(c.Checksum()), state)
	}
}

func TestAKeptFrameOutlastsTheStreams(t *testing.T) {
	h := newHost(t, withActions).reach(cv.ActorAnimationStreaming)
	var kept poise.Frame
	h.c.Keep(&kept)
	then, pose := h.c.Pose().Local(arm), anim.NewPose(toy().Skeleton)
	h.tick(100 * ms)
	kept.PoseInto(pose)
	assert.Equal(t, then, pose.Local(arm))
	assert.InDelta(t, 15, then.Translation[0], 1e-3)
	assert.Zero(t, statetest.Allocations(func() { h.c.Keep(&kept) }))
}

func TestRollingBackOverAFailureAllocatesNothing(t *testing.T) {
	for name, fail := range map[string]func(*host){
		"reported":  func(h *host) { h.say(cv.Failed) },
		"queued":    func(h *host) { h.queue(cv.Failed) },
		"timed out": func(h *host) { h.tick(10 * sec) },
		"empty":     func(h *host) { h.end(); h.tick(ms) },
	} {
		h := newHost(t, withActions).reach(cv.WaitingForActorRespondGenerationFinished)
		before := h.Layer().Save(nil)
		fail(h)
		after, status := h.Layer().Save(nil), h.Status()
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			require.NoError(t, h.Layer().Restore(before))
			require.NoError(t, h.Layer().Restore(after))
		}), name)
		assert.Equal(t, status, h.Status(), name)
	}
}

func TestAnInboxEndsWithItsCharactersReset(t *testing.T) {
	h := newHost(t).reach(cv.WaitingForFrontendReady)
	old, quit := cv.NewInbox(h.Conversation), cv.Message{Condition: cv.Quit}
	for range 64 {
		require.NoError(t, old.Post(t.Context(), quit))
	}
	waiting := make(chan error)
	go func() { waiting <- old.Post(t.Context(), quit) }()

	require.NoError(t, h.c.Reset(1))
	assert.ErrorContains(t, old.Deliver(), "make a new inbox")
	assert.ErrorIs(t, <-waiting, cv.ErrExited)
	h.reach(cv.WaitingForFrontendReady)

	inbox := cv.NewInbox(h.Conversation)
	require.NoError(t, inbox.Post(t.Context(), cv.Message{Condition: cv.FrontendReady}))
	require.NoError(t, inbox.Deliver())
	h.tick(ms)
	assert.Equal(t, cv.SpawnEnvironment, h.state())
}
