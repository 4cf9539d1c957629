package scenario

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSubtitlesFollowTheQueue(t *testing.T) {
	speech := fstest.MapFS{
		"a.json": {Data: []byte(`{"words": [{"word": "Good", "start": 0, "end": 0.4}, {"word": " day!", "start": 0.4, "end": 0.9},
			{"word": "Uncharacteristically", "start": 1, "end": 2}, {"word": "unaccommodating", "start": 2, "end": 2.5},
			{"word": "weather.", "start": 2.9, "end": 3.9}]}`)},
		"b.json": {Data: []byte(`{"words": [{"word": "Indeed.", "start": 0, "end": 5}]}`)},
	}
	s, err := Parse("s.yaml", []byte(`{character: "builtin:guide", duration: 8, rate: 1,
		script: [{at: 1, say: {timing: a.json}}, {at: 2, say: {timing: b.json}}, {at: 6, stopAudio: true}]}`), Options{Speech: speech})
	require.NoError(t, err)

	var shown []string
	run := s.Start()
	require.NoError(t, run.Play(func() error {
		shown = append(shown, run.Subtitle())
		return nil
	}))
	const long = "Uncharacteristically unaccommodating"
	assert.Equal(t, []string{"", long, long, "weather.", "Indeed.", "Indeed.", "", ""}, shown)
}
