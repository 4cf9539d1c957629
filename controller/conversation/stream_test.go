package conversation_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
)

func newStream(t *testing.T, edits ...func(*cv.Spec)) *host {
	h := newHost(t, append(edits, only(cv.PartStream))...)
	h.open()
	return h
}

func smooth(r float64) float64 {
	r = max(0, min(r, 1))
	return 3*r*r - 2*r*r*r
}

func TestAStreamStartsRunsDryResumesAndEnds(t *testing.T) {
	// 16 frames start it at 1 and last until 1.5. The next 60 come by 1.9, and last until 3.9.
	want := func(at float64) (playhead, weight float64) {
		switch {
		case at <= 1.5:
			return max(at-1, 0), smooth((at - 1) / 0.3)
		case at <= 1.9:
			return 0.5, smooth(1 - (at-1.5)/0.8)
		case at <= 3.9:
			return at - 1.4, smooth(0.5 + (at-1.9)/0.3)
		}
		return 2.5, smooth(1 - (at-3.9)/0.8)
	}
	for _, dt := range []time.Duration{ms, 20 * ms, 100 * ms} {
		h := newStream(t)
		for h.c.Now() < 5*sec {
			switch h.c.Now() {
			case 0:
				h.feed(15)
			case sec, 1900 * ms:
				h.feed(1)
			case 1600 * ms:
				h.feed(59)
			case 3 * sec, 4 * sec:
				h.end()
			}
			h.tick(dt)
			playhead, weight := want(h.c.Now().Seconds())
			require.InDelta(t, playhead, h.Stream().Playhead.Seconds(), 1e-8, h.c.Now())
			require.InDelta(t, weight, h.Stream().Weight, 1e-6, h.c.Now())
			require.InDelta(t, weight*playhead*30, h.arm(0), 1e-4, h.c.Now())
		}
		assert.Equal(t, []string{"1.000 started", "1.500 underrun", "1.900 resumed", "4.700 finished"}, h.timed(cv.PortStream))
		assert.ErrorIs(t, h.Push(h.next(1)), cv.ErrEnded)
	}
}

func TestAChunkThatComesJustInTimeAvoidsAnUnderrun(t *testing.T) {
	h := newStream(t)
	h.feed(16)
	h.tick(500 * ms)
	assert.Zero(t, h.Stream().Ahead)
	h.feed(3)
	h.tick(100 * ms)
	assert.Equal(t, []string{"started"}, h.take(cv.PortStream))
	h.tick(ms)
	assert.Equal(t, []string{"0.600 underrun"}, h.timed(cv.PortStream))
	h.end()
	h.tick(sec)
	assert.Equal(t, []string{"0.601 resumed", "1.400 finished"}, h.timed(cv.PortStream), "the end mark resumes it")
}

func TestTheShortestStreams(t *testing.T) {
	h := newStream(t)
	h.end()
	h.tick(ms)
	assert.Equal(t, []string{"finished"}, h.take(cv.PortStream))
	require.NoError(t, h.Push(cv.Chunk{Ticket: h.open(), Frames: armFrames(0, 1), End: true}))
	h.tick(ms)
	assert.Equal(t, []string{"started", "finished"}, h.take(cv.PortStream))
}

func TestRefusalsChangeNothing(t *testing.T) {
	h := newStream(t, func(s *cv.Spec) { s.Stream.Buffer = 3 * sec })
	h.feed(80)
	h.tick(100 * ms)
	require.Equal(t, 14, h.Stream().Room, "played frames free their room")
	spoiled := func(at int, x float32) cv.Chunk {
		c := h.next(2)
		c.Frames[at], c.End = x, true
		return c
	}
	from := func(first int64) cv.Chunk { return cv.Chunk{Ticket: 1, First: first, Frames: armFrames(0, 2)} }
	before := h.Layer().Save(nil)
	for _, test := range []struct {
		chunk cv.Chunk
		err   error
		text  string
	}{
		{h.next(15), cv.ErrFull, ""},
		{h.next(92), cv.ErrTooLarge, "it has 92 frames, and the buffer holds 91"},
		{from(81), cv.ErrGap, "it begins with frame 81, and the next is 80"},
		{from(math.MaxInt64), cv.ErrGap, ""},
		{from(79), cv.ErrOverlap, ""},
		{from(-1), cv.ErrOverlap, ""},
		{h.next(0), cv.ErrSize, ""},
		{cv.Chunk{Ticket: 1, First: 80, Frames: make([]float32, 11)}, cv.ErrSize, "it has 11 numbers, and a frame has 10"},
		{spoiled(10, float32(math.NaN())), cv.ErrValue, `frame 81: joint "arm": NaN is not a number`},
		{spoiled(9, float32(math.Inf(-1))), cv.ErrValue, "frame 80"},
		{spoiled(0, math.MaxFloat32), cv.ErrValue, ""},
		{spoiled(16, 0), cv.ErrValue, "the rotation is zero"},
	} {
		err := h.Push(test.chunk)
		assert.ErrorIs(t, err, test.err)
		assert.ErrorContains(t, err, test.text)
		assert.Equal(t, before, h.Layer().Save(nil), err)
	}
	assert.ErrorContains(t, h.Push(cv.Chunk{End: true}), "must quote a ticket")
	h.feed(14)
}

// Told to retry, a sender would wait for room while playback waited for frames.
func TestAChunkThatCouldNeverFitIsNotToBeRetried(t *testing.T) {
	h := newStream(t, func(s *cv.Spec) { s.Stream.Buffer = 3 * sec })
	h.feed(10)
	assert.ErrorIs(t, h.Push(h.next(85)), cv.ErrTooLarge)
	h.feed(10)
	assert.ErrorIs(t, h.Push(h.next(85)), cv.ErrFull)
}

func TestTheRingWraps(t *testing.T) {
	for _, rate := range []float64{30, 29.97, 7} {
		h := newStream(t, func(s *cv.Spec) { s.Stream.Rate, s.Stream.Buffer = rate, 2*sec })
		for stepper := (poise.Stepper{Rate: 24}); stepper.Now() < 10*sec; {
			if room := h.Stream().Room; room > 0 {
				h.feed(room)
			}
			if h.tick(stepper.Next()); h.c.Now() > sec {
				require.InDelta(t, h.c.Now().Seconds()*rate, h.arm(0), 1e-4)
			}
		}
		assert.Equal(t, []string{"started"}, h.take(cv.PortStream))
	}
}

func TestFramesAreCopiedAndRotationsTakeTheShortWay(t *testing.T) {
	h := newStream(t, func(s *cv.Spec) { s.Stream.Rate, s.Stream.FadeIn = 1, 0 })
	// No turn, too long; then 90° about y, tiny and with the other sign.
	frames := []float32{0, 0, 0, 0, 0, 0, 5, 1, 1, 1, 0, 0, 0, 0, -1e-30, 0, -1e-30, 3, 3, 3}
	require.NoError(t, h.Push(cv.Chunk{Ticket: 1, Frames: frames}))
	clear(frames)
	h.tick(500 * ms)
	got := h.c.Pose().Local(arm)
	assert.InDelta(t, math.Tan(math.Pi/8), got.Rotation.V[1]/got.Rotation.W, 1e-6)
	assert.InDelta(t, 2, got.Scale[0], 1e-6)
}

func TestInterruptingFreezesAndFades(t *testing.T) {
	h := newStream(t)
	h.feed(90)
	h.tick(sec)
	require.NoError(t, h.InterruptStream())
	require.NoError(t, h.InterruptStream())
	assert.InDelta(t, 30, h.arm(0), 1e-5, "the last tick's pose stands")
	h.tick(400 * ms)
	assert.Equal(t, cv.StreamReading{Room: 901, Weight: 0.5}, h.Stream())
	assert.InDelta(t, 15, h.arm(0), 1e-5)

	// The next begins from there: its weight rises from a half, as its frames replace the frozen one.
	h.open()
	h.feed(90)
	for range 15 {
		h.tick(10 * ms)
		at := h.Stream().Playhead.Seconds()
		require.InDelta(t, smooth(0.5+at/0.3)*(30+(at*30-30)*smooth(at/0.3)), h.arm(0), 1e-4)
	}
	before := h.arm(0)
	h.open()
	h.feed(90)
	h.tick(time.Microsecond)
	assert.InDelta(t, before, h.arm(0), 1e-4, "and so does one that interrupts that blend")
	assert.Equal(t, []string{"0.000 started", "1.000 interrupted", "1.400 started", "1.550 interrupted", "1.550 started"}, h.timed(cv.PortStream))
}

func TestTheLifecycleHoldsAndInterruptsTheStream(t *testing.T) {
	h := newHost(t).reach(7)
	h.tick(5 * sec)
	assert.Equal(t, cv.StreamBuffering, h.Stream().Phase)
	h.say(cv.UserStartGame, cv.UserInterruptAnimation)
	assert.Equal(t, []string{"started", "interrupted"}, h.take(cv.PortStream))

	h = newHost(t).reach(14)
	h.say(cv.AnimationFinished)
	assert.Equal(t, []string{"interrupted"}, h.take(cv.PortStream))

	h = newHost(t).reach(12)
	h.say(cv.AnimationFinished)
	assert.ErrorIs(t, h.Push(h.next(1)), cv.ErrEnded)
	h.tick(3 * sec)
	assert.Equal(t, []string{"finished"}, h.take(cv.PortStream))
	assert.ErrorContains(t, h.InterruptStream(), "the lifecycle opens and interrupts")
}

func TestAReplyBuffersUntilTheListeningHasFaded(t *testing.T) {
	h := newHost(t, withActions).reach(10)
	h.feed(60)
	h.tick(700 * ms)
	assert.Equal(t, cv.StreamReading{Ticket: h.Status().Ticket, Phase: cv.StreamBuffering, Ahead: 1966666667, Next: 60, Room: 841}, h.Stream())
}

func TestEveryRequestInterruptsTheStream(t *testing.T) {
	for _, c := range []cv.Condition{cv.UserStartRecording, cv.UserInterruptAnimation, cv.Leave, cv.Failed, cv.Quit} {
		h := newHost(t, withActions).reach(11)
		ticket := h.Stream().Ticket
		h.feed(3)
		h.say(c)
		i := slices.IndexFunc(h.events, func(e layers.Event) bool { return e.Port == cv.PortStream })
		require.GreaterOrEqual(t, i, 0, c)
		assert.Equal(t, []any{cv.EventInterrupted, ticket}, []any{h.events[i].Type, cv.Ticket(h.events[i].Number)}, c)
		assert.Zero(t, h.Stream().Next, c)
	}
}

func TestTheStreamLiesBetweenPointingAndActions(t *testing.T) {
	h := newStream(t)
	h.feed(90)
	h.tick(sec)
	i := slices.IndexFunc(h.c.Plan().Entries, func(e anim.Entry) bool { return e.Source < 0 })
	assert.Greater(t, h.c.Plan().Entries[i].Rank, arbiter.RankPoint)
	must(h.c.Play("sorry", layers.PlayOptions{}))
	h.tick(500 * ms)
	assert.InDelta(t, 0, h.arm(0), 1e-5)
	assert.InDelta(t, 1, h.arm(1), 1e-4)
}

func TestAMaskWeighsTheStream(t *testing.T) {
	spec := toySpec(only(cv.PartStream), func(s *cv.Spec) { s.Stream.Mask = "half" })
	spec.Masks = map[string]*anim.Mask{"half": anim.NewMask(toy().Skeleton, func(anim.Joint) float32 { return 0.5 })}
	h := hostOf(t, must(poise.Define(spec)))
	h.open()
	h.feed(90)
	h.tick(sec)
	assert.InDelta(t, 15, h.arm(0), 1e-4)
}

func TestMorphWeights(t *testing.T) {
	morphs := func(h *host) []float32 {
		p := h.c.Pose()
		return []float32{p.Morph(face, 0), p.Morph(face, 1), p.Morph(face, 2), p.Morph(teeth, 0)}
	}
	play := func(joints, names []string, frames ...float32) *host {
		h := newStream(t, func(s *cv.Spec) { s.Stream.Rate, s.Stream.Joints, s.Stream.Morphs = 1, joints, names })
		require.NoError(t, h.Push(cv.Chunk{Ticket: 1, Frames: frames}))
		h.tick(500 * ms)
		return h
	}
	h := play([]string{}, []string{"blink", "jaw"}, 0, 0.5, 1, 1)
	assert.Equal(t, []float32{0.75, 0.25, 0.5, 0.75}, morphs(h), "a name drives each target that has it, and the smile stays the idle's")
	assert.Equal(t, []float32{0.5, 0.75}, h.Definition().Format().Append(nil, h.c.Pose()))
	assert.Equal(t, []float32{0.5, 1, 0, 0}, morphs(play([]string{}, []string{"face"}, 0, 1, 0, 1, 1, 0)))

	h = play([]string{"face", "body"}, nil, armFrames(0, 4)...)
	assert.Equal(t, []float32{0.25, 0.25, 0.25, 0}, morphs(h), "streaming a joint leaves its morph targets alone")
	assert.Equal(t, []float32{1, 2, 0}, []float32{h.c.Pose().Local(face).Translation[0], h.c.Pose().Local(body).Translation[0], float32(h.arm(0))})
}
