package lips_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/testkit/lipscore"
	"github.com/poise/poise/layers/lips"
)

func TestNeighboursOverlap(t *testing.T) {
	s := newSpeaker(t)
	s.say(nil, evenly(200*ms, lips.AA, lips.E))
	assert.Equal(t, float32(1), s.until(100 * ms)[lips.AA])
	between := s.until(200 * ms)
	assert.InDelta(t, 0.5, between[lips.AA], 1e-6)
	assert.InDelta(t, 0.5, between[lips.E], 1e-6)
}

func TestRoundingComesEarly(t *testing.T) {
	for next, want := range map[lips.Viseme]float32{lips.U: 0.3, lips.I: 0} {
		s := newSpeaker(t)
		s.say(nil, evenly(140*ms, lips.SS, next))
		middle := s.until(70 * ms)
		assert.InDelta(t, want, middle[next], 0.01)
		assert.Equal(t, lips.SS, strongest(middle))
	}
}

func TestContactsAreMadeHoweverShort(t *testing.T) {
	for _, ticksPerSecond := range []int{24, 30, 60, 144} {
		for start := 200 * ms; start < 245*ms; start += 4 * ms {
			s := newSpeaker(t)
			s.say(nil, &lips.Timing{Shapes: []lips.Shape{
				{Viseme: lips.AA, End: start},
				{Viseme: lips.PP, Start: start, End: start + ms},
				{Viseme: lips.FF, Start: start + ms, End: start + 2*ms},
				{Viseme: lips.AA, Start: start + 2*ms, End: 500 * ms},
			}})
			moments := s.playAt(ticksPerSecond, 400*ms)
			for _, contact := range []lips.Viseme{lips.PP, lips.FF} {
				made := func(m lipscore.Moment) bool { return m.Visemes[contact] == 1 && (m.Time-start).Abs() < 70*ms }
				assert.True(t, slices.ContainsFunc(moments, made), "%v at %v, %d Hz", contact, start, ticksPerSecond)
			}
		}
	}
}

func TestSilenceShutsTheMouth(t *testing.T) {
	timed := newSpeaker(t)
	timed.say(nil, &lips.Timing{Shapes: []lips.Shape{
		{Viseme: lips.AA, End: 400 * ms},
		{Viseme: lips.O, Start: time.Second, End: 1200 * ms},
	}})
	heard := newSpeaker(t)
	heard.say(append(syllables(400*ms), silence(time.Second)...), nil)

	for _, s := range []*speaker{timed, heard} {
		assert.Less(t, s.until(350 * ms)[lips.Sil], float32(0.2))
		weights := s.until(550 * ms)
		assert.Greater(t, weights[lips.Sil]+weights[lips.PP], float32(0.95))
		assert.True(t, s.lips.Speaking())
	}
}

func TestTheTickRateDoesNotChangeTheShapes(t *testing.T) {
	fine := newSpeaker(t)
	coarse := newSpeaker(t)
	for _, s := range []*speaker{fine, coarse} {
		s.say(nil, evenly(70*ms, lips.KK, lips.AA, lips.DD, lips.U, lips.SS, lips.I))
	}
	for range 10 {
		coarse.step(40 * ms)
		assert.Equal(t, fine.until(coarse.Now()), coarse.lips.Visemes(), coarse.Now())
	}
}

func TestLoudnessFollowsTheSound(t *testing.T) {
	s := newSpeaker(t)
	s.say(syllables(time.Second), evenly(time.Second, lips.AA))
	s.until(370 * ms)
	peak := s.lips.Loudness()
	s.until(500 * ms)
	assert.Greater(t, peak, float32(0.7))
	assert.Less(t, s.lips.Loudness(), 0.6*peak)
}

func TestWordsAloneFallBackOnTheSoundOrTheSpelling(t *testing.T) {
	words := &lips.Timing{Words: []lips.Word{{Text: "Moo!", Start: 0, End: 400 * ms}}}
	with := newSpeaker(t)
	with.say(syllables(400*ms), words)
	without := newSpeaker(t)
	without.say(syllables(400*ms), nil)
	assert.Equal(t, without.playAt(60, 500*ms), with.playAt(60, 500*ms))

	mute := newSpeaker(t)
	mute.say(nil, words)
	assert.Equal(t, lips.PP, strongest(mute.until(100*ms)))
	assert.Equal(t, lips.U, strongest(mute.until(300*ms)))
}
