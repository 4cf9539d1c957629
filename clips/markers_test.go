package clips_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

func TestMarkersInExtras(t *testing.T) {
	const extras, ms = "animations[0].extras", time.Millisecond
	marks := func(want ...anim.Marker) check {
		return func(t *testing.T, m *clips.Model) {
			assert.Equal(t, want, m.Clips[0].Markers())
			assert.Equal(t, want, reload(t, m).Clips[0].Markers())
		}
	}
	runCases(t, []loadCase{
		{
			name: "by time, frame and end",
			set: []string{extras, `{"frameRate": 20, "markers": [{"name": "done", "time": "end"}, {"name": "go", "time": 0},
				{"name": "hit", "id": "h", "frame": 5, "duration": 0.1, "payload": {"damage": 3}}]}`},
			check: marks(
				anim.Marker{Name: "go", ID: "go"},
				anim.Marker{Name: "hit", ID: "h", Time: 250 * ms, Duration: 100 * ms, Payload: map[string]any{"damage": 3.0}},
				anim.Marker{Name: "done", ID: "done", Time: time.Second}),
		},
		{
			name: "they move with a trimmed lead-in", edit: trimmed(slide("LINEAR", 0.5, 1.5)),
			set: []string{extras, `{"markers": [{"name": "a", "time": 0.75}]}`}, check: marks(anim.Marker{Name: "a", ID: "a", Time: 250 * ms}),
		},
		{
			name: "one in a trimmed lead-in moves to the start", edit: trimmed(slide("LINEAR", 0.5, 1.5)),
			set: []string{extras, `{"markers": [{"id": "a", "time": 0}]}`}, check: marks(anim.Marker{Name: "a", ID: "a"}),
		},
		{
			name: "on the last frame of a long clip", edit: slide("LINEAR", 0, 1202.0/30),
			set:   []string{extras, `{"markers": [{"name": "a", "frame": 1202}, {"name": "b", "time": 40.0667}]}`},
			warns: []string{extras + `.markers[1]: "b" is outside`},
			check: marks(anim.Marker{Name: "a", ID: "a", Time: 40066666 * time.Microsecond}),
		},
		{
			name: "a frame rate is written without markers", set: []string{extras, `{"frameRate": 24}`},
			check: func(t *testing.T, m *clips.Model) { assert.Equal(t, 24.0, reload(t, m).Clips[0].FrameRate()) },
		},
		{
			name:  "bad ones only warn",
			set:   []string{extras, `{"markers": [7, {"name": "a"}, {"name": "b", "time": 2}, {"name": "c", "time": 1e999}, {"name": "d", "time": []}]}`},
			warns: []string{extras + ".markers[0]: expected a name", extras + ".markers[1]: a marker needs a name, and either", extras + `.markers[2]: "b" is outside`, extras + ".markers[3]", extras + ".markers[4]"},
			check: marks(),
		},
		{name: "someone else's key", set: []string{extras, `{"markers": "red", "frameRate": "fast"}`}, check: marks()},
	})
}
