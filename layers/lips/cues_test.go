package lips_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// eachSecond returns timing with a word at each second from the second on.
func eachSecond(words ...string) *lips.Timing {
	var timing lips.Timing
	for i, word := range words {
		start := time.Duration(i+2) * time.Second
		timing.Words = append(timing.Words, lips.Word{Text: word, Start: start, End: start + 300*ms})
	}
	return &timing
}

func TestTheStrokeLandsOnTheWord(t *testing.T) {
	s := newSpeaker(t)
	s.say(silence(4*time.Second), eachSecond("“Hello!”"))
	plain := newSpeaker(t)
	plain.say(silence(4*time.Second), eachSecond("table"))

	// The gesture is what sets the hands apart from those of a character without it.
	var atWord, farthest float32
	for s.Now() < 3500*ms {
		s.step(tick)
		plain.step(tick)
		for _, role := range []anim.Role{anim.LeftHand, anim.RightHand} {
			hand := s.Definition().Model().Humanoid.Joint(role)
			apart := s.Pose().Position(hand).Sub(plain.Pose().Position(hand)).Len()
			farthest = max(farthest, apart)
			if s.Now() == 2*time.Second {
				atWord = max(atWord, apart)
			}
		}
	}
	assert.Greater(t, farthest, float32(0.1))
	assert.Greater(t, atWord, 0.7*farthest)

	cues := s.eventsOf(layers.EventCue)
	require.Len(t, cues, 1)
	assert.Equal(t, "greeting", cues[0].Name)
	assert.Empty(t, plain.eventsOf(layers.EventCue))

	slow := newSpeaker(t)
	slow.say(silence(4*time.Second), eachSecond("hi"))
	slow.playAt(7, 3*time.Second)
	assert.Equal(t, cues[0].Time, slow.eventsOf(layers.EventCue)[0].Time, "at any tick rate")
}

func TestADroppedCueSendsAnEvent(t *testing.T) {
	s := newSpeaker(t)
	line := s.say(silence(6*time.Second), eachSecond("hello", "hi", "table", "bye"))
	s.until(3500 * ms)
	require.NoError(t, line.SetPlayhead(5500*ms))
	s.until(3600 * ms)

	var reasons []string
	for _, e := range s.eventsOf(layers.EventCueDropped) {
		reasons = append(reasons, e.Name+" "+e.Detail)
	}
	assert.Equal(t, []string{"greeting cooldown", "greeting late"}, reasons)
}

func TestTimingThatComesAfterItsWordSendsAnEvent(t *testing.T) {
	s := newSpeaker(t)
	line := s.say(silence(4*time.Second), nil)
	s.until(3 * time.Second)
	require.NoError(t, line.AddTiming(eachSecond("hello"), 0))
	s.until(3100 * ms)
	require.NoError(t, line.AddTiming(evenly(ms, lips.O), 3500*ms))
	s.until(4 * time.Second)

	dropped := s.eventsOf(layers.EventCueDropped)
	require.Len(t, dropped, 1)
	assert.Equal(t, "late", dropped[0].Detail)
}

func TestTheWordsCanBeReplaced(t *testing.T) {
	config := lips.DefaultConfig()
	config.Words["greeting"] = []string{"Olá"}
	def, err := define(config)
	require.NoError(t, err)
	s := speakerOf(t, def)
	s.say(nil, eachSecond("hello", "table", "OLÁ"))
	s.until(2500 * ms)
	assert.Empty(t, s.eventsOf(layers.EventCue))
	s.until(4 * time.Second)
	assert.Len(t, s.eventsOf(layers.EventCue), 1)

	config.Words["greeting"] = []string{"you"}
	_, err = define(config)
	assert.ErrorContains(t, err, `words.you: "you" also cues "greeting"`)
}

func TestAWordMaySpanTwoChunksOfCharacters(t *testing.T) {
	for rest, want := range map[string]int{"!": 1, "d": 0} {
		s := newSpeaker(t)
		line := s.open(silence(3*time.Second), parse(t, `{"chars": ["h", "i"], "charStartTimesMs": [2000, 2100], "charDurationsMs": [100, 100]}`))
		s.until(100 * ms)
		next := parse(t, `{"chars": ["`+rest+`", " "], "charStartTimesMs": [0, 100], "charDurationsMs": [100, 100]}`)
		require.NoError(t, line.AddTiming(next, 2200*ms))
		s.until(2500 * ms)
		assert.Len(t, s.eventsOf(layers.EventCue), want, rest)
	}
}

func TestTalkGivesWayToAWaveButNotToANod(t *testing.T) {
	talkOn := func(word string) float32 {
		s := newSpeaker(t)
		s.say(syllables(4*time.Second), eachSecond(word))
		s.until(2200 * ms)
		_, weight := s.Weight(layers.PortTalk)
		return weight
	}
	usual := talkOn("table")
	assert.Greater(t, usual, float32(0.5))
	assert.Equal(t, usual, talkOn("yes"))
	assert.Zero(t, talkOn("hello"))
	assert.Less(t, talkOn("me"), usual/10)
}
