package main

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/render"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// rolledBack returns a recording of 2 s that begins 10 s into a character's life.
// At 1 s it goes back to its start and waves, and its ticks grow from 10 ms to 50.
func rolledBack(t *testing.T) string {
	c := poise.Mannequin().New(1)
	tick := func(n int, dt time.Duration) {
		for range n {
			require.NoError(t, c.Tick(dt))
		}
	}
	tick(10, time.Second)
	var start poise.Snapshot
	require.NoError(t, c.Save(&start))
	recording, err := c.Record()
	require.NoError(t, err)
	tick(100, 10*time.Millisecond)
	require.NoError(t, c.Restore(&start))
	_, err = c.Play("wave", layers.PlayOptions{FadeIn: new(300 * time.Millisecond)})
	require.NoError(t, err)
	tick(20, 50*time.Millisecond)
	text, err := recording.Scenario("")
	require.NoError(t, err)
	return string(text)
}

func shootFile(t *testing.T, path string, p picture) (times []time.Duration, captions []string, chart []float32) {
	s, err := scenario.Load(path, scenario.Options{})
	require.NoError(t, err)
	scene, err := p.shoot(s.Start(), func() {})
	require.NoError(t, err)
	for _, f := range scene.Frames {
		times, captions = append(times, f.Time), append(captions, f.Caption)
	}
	return times, captions, scene.Chart.Weight[0]
}

func TestCommandsGoByTheTimeOfARecording(t *testing.T) {
	text := rolledBack(t)
	inFolder(t, map[string]string{"s.yaml": text, "slower.yaml": strings.Replace(text, "fadeIn: 0.3", "fadeIn: 0.33", 1)})

	x := decodeLines[explained](t, succeed(t, "explain s.yaml --at 1.5 --joint rightHand --json"))[0]
	assert.Equal(t, []any{int64(110), 1.5, "Wave", 0.5}, []any{x.Tick, x.Time, x.Clips[0].Clip, x.Clips[0].Time})

	succeed(t, "bake s.yaml -o s.glb")
	baked, err := clips.Load("s.glb", clips.Options{})
	require.NoError(t, err)
	assert.Equal(t, 2*time.Second, baked.Clips[0].Duration())
	pose := anim.NewPose(baked.Skeleton)
	pose.Sample(baked.Clips[0], 1500*time.Millisecond)
	assert.Less(t, pose.Position(baked.Humanoid.Joint(anim.RightHand)).Sub(x.Position).Len(), float32(0.001))

	times, _, action := shootFile(t, "s.yaml", picture{frames: 3})
	assert.Equal(t, []time.Duration{10 * time.Millisecond, time.Second, 2 * time.Second}, times)
	assert.Zero(t, action[len(action)*49/100])
	assert.InDelta(t, 0.5, action[len(action)*115/200], 0.01)

	succeed(t, "golden record s.yaml")
	assert.Contains(t, contents(t, "s.golden"), "event 1 started port action")
	out := call("golden check slower.yaml --file s.golden").out
	assert.Contains(t, out, "first differs at tick 101 (1.050 s)")
	assert.Contains(t, out, "10% more time to fade in (0.33 s, expected 0.3 s)")
}

func TestFramesHaveTheTargetsOfTheirMoment(t *testing.T) {
	s, err := scenario.Parse("s.yaml", []byte("duration: 1\nscript: [{moveTo: [[0, 0, 1], [0, 0, 2]], pointAt: [1, 1, 2]}, {at: 0.5, stopMoving: now, stopPointing: now}]"), scenario.Options{})
	require.NoError(t, err)
	scene, err := (&picture{frames: 2}).shoot(s.Start(), func() {})
	require.NoError(t, err)
	assert.Equal(t, []render.Target{
		{Kind: render.Waypoint, Position: mgl32.Vec3{0, 0, 1}}, {Kind: render.Waypoint, Position: mgl32.Vec3{0, 0, 2}}, {Kind: render.PointTarget, Position: mgl32.Vec3{1, 1, 2}},
	}, scene.Frames[0].Targets)
	assert.Empty(t, scene.Frames[1].Targets)
}

func TestFramesAreCaptionedWithTheirStates(t *testing.T) {
	_, captions, _ := shootFile(t, "../../examples/mods/tour.scenario.yaml", picture{frames: 12})
	assert.Subset(t, captions, []string{"stand", "wave", "walk", "sit"})

	inFolder(t, map[string]string{
		"c.yaml": "model: builtin:mannequin\nset: {idle: Idle}\ncontroller: {initial: calm, states: {calm: {}, alert: {}}}",
		"s.yaml": "character: c.yaml\nduration: 0.2\nscript: [{at: 0.1, setState: alert, dialogue: thinking}]",
	})
	_, captions, _ = shootFile(t, "s.yaml", picture{frames: 2})
	assert.Equal(t, []string{"calm", "alert, thinking"}, captions)
}
