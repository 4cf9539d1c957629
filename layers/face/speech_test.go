package face_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips"
)

// holding queues a line that holds one phoneme for a second.
func holding(t *testing.T, speech *lips.Speech, phoneme string) *lips.Line {
	t.Helper()
	line := testtools.Must(speech.AddMute())
	timing := fmt.Appendf(nil, `{"phonemes": [{"phoneme": %q, "start": 0, "end": 1}]}`, phoneme)
	require.NoError(t, line.AddTiming(testtools.Must(lips.ParseTiming(timing)), 0))
	require.NoError(t, line.End())
	return line
}

func speak(t *testing.T, c *poise.Character, speech *lips.Speech, d time.Duration) {
	t.Helper()
	for range d / (10 * time.Millisecond) {
		testtools.Must(speech.Drive(c, 10*time.Millisecond))
		require.NoError(t, c.Tick(10*time.Millisecond))
	}
}

func TestAnExpressionYieldsItsMouthToSpeech(t *testing.T) {
	model := head(nil, "viseme_aa viseme_PP happy happyMouth")
	for phoneme, mouth := range map[string]float32{"AA": 0.2, "P": 0} {
		c := wearing(t, model, "")
		assertWeights(t, weights{"happy": 1, "happyMouth": 1}, expressing(t, c, weights{"happy": 1}))

		var speech lips.Speech
		holding(t, &speech, phoneme)
		speak(t, c, &speech, 500*time.Millisecond)
		assert.InDelta(t, 1, showing(c)["happy"], 1e-3, phoneme)
		assert.InDelta(t, mouth, showing(c)["happyMouth"], 1e-3, phoneme)

		speak(t, c, &speech, time.Second)
		assertWeights(t, weights{"happy": 1, "happyMouth": 1}, showing(c), phoneme)
	}
}

func TestVisemesShowOnEveryKindOfFace(t *testing.T) {
	cases := []struct {
		name, targets, phoneme string
		want                   []string
	}{
		{name: "Oculus", targets: "viseme_aa viseme_PP", phoneme: "M", want: []string{"viseme_PP"}},
		{name: "five vowels, shut", targets: "A I U E O", phoneme: "B"},
		{name: "five vowels, open", targets: "A I U E O", phoneme: "UW", want: []string{"U"}},
		{name: "ARKit, shut", targets: "jawOpen mouthPucker", phoneme: "P"},
		{name: "ARKit, open", targets: "jawOpen mouthPucker", phoneme: "AA", want: []string{"jawOpen"}},
	}
	for _, tc := range cases {
		c := wearing(t, head(nil, tc.targets), "")
		var speech lips.Speech
		holding(t, &speech, tc.phoneme)
		speak(t, c, &speech, 500*time.Millisecond)

		var strong []string
		for name, weight := range showing(c) {
			if weight > 0.1 {
				strong = append(strong, name)
			}
		}
		assert.Equal(t, tc.want, strong, tc.name)
	}
}

func TestACharacterSpeaksWhileItDances(t *testing.T) {
	c := wearing(t, head(nil, "smile viseme_aa"), "")
	testtools.Must(c.Play("dance", layers.PlayOptions{}))
	var speech lips.Speech
	holding(t, &speech, "AA")
	speak(t, c, &speech, 700*time.Millisecond)
	assert.Greater(t, showing(c)["viseme_aa"], float32(0.6))
}

func TestFramesFollowThePlayheadOfEachSpeech(t *testing.T) {
	c := wearing(t, head(nil, "jaw_open"), "")
	var speech lips.Speech
	for range 2 {
		line := holding(t, &speech, "M")
		require.NoError(t, feature.Give(c, rising(0, 0.1, 9)))
		speak(t, c, &speech, 200*time.Millisecond)
		assertWeights(t, weights{"jaw_open": 0.3}, showing(c))

		require.NoError(t, line.SetPlayhead(600*time.Millisecond))
		speak(t, c, &speech, 50*time.Millisecond)
		assertWeights(t, weights{"jaw_open": 0.75}, showing(c), "after the sound has skipped")
		speak(t, c, &speech, time.Second)
	}
}
