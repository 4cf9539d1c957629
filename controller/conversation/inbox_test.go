package conversation_test

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	cv "github.com/poise/poise/controller/conversation"
)

func smallBuffer(s *cv.Spec) { s.Stream.Buffer = 2 * sec }

// However the goroutines are scheduled, a host that makes the same calls before
// the same ticks gets the same bits.
func TestOnlyTheTickThatAChunkPrecedesMatters(t *testing.T) {
	const chunks, size = 200, 7
	h, direct := newHost(t, smallBuffer).reach(11), newHost(t, smallBuffer).reach(11)
	inbox, ticket := cv.NewInbox(h.Conversation), h.Status().Ticket
	var senders sync.WaitGroup
	defer senders.Wait()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	senders.Go(func() {
		var frames []float32
		for i := range int64(chunks) {
			frames = append(frames[:0], armFrames(i*size, size)...) // The inbox must have copied the last.
			assert.NoError(t, inbox.Push(ctx, cv.Chunk{Ticket: ticket, First: i * size, Frames: frames, End: i == chunks-1}))
		}
	})
	for h.state() != cv.Idle {
		require.NoError(t, inbox.Deliver())
		if s := h.Stream(); !s.Ended && s.Ahead < sec {
			runtime.Gosched() // The clock waits for the network, so that the test cannot time out.
			continue
		}
		for direct.Stream().Next < h.Stream().Next {
			direct.feed(size)
		}
		if h.Stream().Ended && !direct.Stream().Ended {
			direct.end()
		}
		h.tick(250 * ms)
		direct.tick(250 * ms)
		require.Equal(t, direct.Layer().Save(nil), h.Layer().Save(nil))
	}
	assert.Equal(t, direct.timed(cv.PortStream), h.timed(cv.PortStream))
	assert.Greater(t, h.c.Now(), chunks*size*sec/30)
}

func TestAFullInboxHoldsBackChunksButNotABargeIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, smallBuffer).reach(11)
		inbox, ticket, sent := cv.NewInbox(h.Conversation), h.Status().Ticket, make(chan int64, 100)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer close(sent)
			for first := int64(0); inbox.Push(ctx, cv.Chunk{Ticket: ticket, First: first, Frames: armFrames(first, 20)}) == nil; first += 20 {
				sent <- first
			}
		}()
		deliver := func() int {
			synctest.Wait()
			require.NoError(t, inbox.Deliver())
			synctest.Wait()
			return len(sent)
		}
		assert.Equal(t, 6, deliver(), "three in the buffer and three in the inbox")
		assert.Equal(t, 6, deliver())
		h.tick(sec)
		assert.Equal(t, 7, deliver())

		require.NoError(t, inbox.Post(ctx, cv.Message{Condition: cv.AnimationFinished}))
		deliver()
		h.tick(ms)
		assert.Equal(t, cv.ActorAnimationStreaming, h.state(), "an end mark waits for the frames before it")
		require.NoError(t, inbox.Post(ctx, cv.Message{Condition: cv.UserInterruptAnimation}))
		deliver()
		h.tick(ms)
		assert.Equal(t, cv.WaitingForStreamedAnimationInterrupted, h.state())

		cancel()
		synctest.Wait()
		assert.Equal(t, 7, deliver(), "the sender has given up")
		h.tick(ms)
		assert.Equal(t, []string{"started", "interrupted", "ignored chunk stale", "ignored chunk stale", "ignored chunk stale"}, h.take(cv.PortStream))
	})
}

func TestAnInboxKeepsConditionsInOrderThroughAFullQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, func(s *cv.Spec) { s.Queue = 3 }).reach(11)
		inbox, done := cv.NewInbox(h.Conversation), make(chan bool, 1)
		go func() {
			for range 50 {
				for _, c := range []cv.Condition{cv.UserStartRecording, cv.UserStopRecording} {
					assert.NoError(t, inbox.Post(t.Context(), cv.Message{Condition: c}))
				}
			}
			done <- true
		}()
		synctest.Wait()
		assert.Empty(t, done, "the inbox is bounded")
		for range 100 {
			require.NoError(t, inbox.Deliver())
			h.tick(ms)
			synctest.Wait()
		}
		assert.Len(t, done, 1)
		heard := 0
		for _, e := range h.events {
			if e.Type == cv.EventIgnored || e.Type == cv.EventRequest {
				heard++
			}
		}
		assert.Equal(t, 100, heard)
	})
}

func TestAnInboxReportsRefusals(t *testing.T) {
	h := newHost(t).reach(11)
	inbox, ctx := cv.NewInbox(h.Conversation), t.Context()
	chunk := h.next(5)
	assert.ErrorIs(t, inbox.Push(ctx, cv.Chunk{Ticket: 1, Frames: make([]float32, 10)}), cv.ErrValue)
	assert.ErrorIs(t, inbox.Push(ctx, h.next(902)), cv.ErrTooLarge)
	assert.Error(t, inbox.Post(ctx, cv.Message{Condition: cv.Done}))
	assert.Error(t, inbox.Signal(ctx, cv.Commit, true))
	for _, chunk.First = range []int64{0, 0, 10, 5} {
		require.NoError(t, inbox.Push(ctx, chunk))
	}
	require.NoError(t, inbox.Signal(ctx, cv.React, true))
	assert.Zero(t, h.Stream().Next)
	err := inbox.Deliver()
	assert.ErrorIs(t, err, cv.ErrOverlap)
	assert.ErrorIs(t, err, cv.ErrGap)
	assert.EqualValues(t, 10, h.Stream().Next)
	h.tick(ms)
	assert.Equal(t, []string{"reacting"}, h.take(cv.PortDialogue))

	h.say(cv.Quit)
	require.NoError(t, inbox.Push(ctx, chunk))
	assert.NoError(t, inbox.Deliver(), "what comes after the exit is nobody's fault")
}
