package tests

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
)

func TestCurvesBlendAsThePoseDoes(t *testing.T) {
	a := actor.New(t, actor.Load(t, poise.MannequinModel, `
mirror: {LeftWave: Wave}
cuts: {Back: {clip: Wave, from: 0.5, to: 1, reverse: true}}
curves:
  Idle: {glow: 10, noise: 3}
  Wave: {glow: [[0, 0], [1, 100]]}
config: {curve: linear, action: {fadeIn: 0.2}}
set:
  idle: Idle
  actions: {wave: {clip: LeftWave, mask: upper}, stretch: Stretch, back: {clip: Back, fadeIn: 0}}`), 1)
	expect := func(glow, noise float64) {
		t.Helper()
		assert.InDelta(t, glow, a.Curve("glow"), 1e-3)
		assert.InDelta(t, noise, a.Curve("noise"), 1e-3)
	}
	expect(10, 3)
	assert.Zero(t, a.Curve("other"))

	// A masked clip takes over the curves that it has, and leaves the others.
	wave := a.Act("wave")
	a.Run(0.1)
	expect(0.5*10+0.5*10, 3)
	a.Run(0.4)
	expect(50, 3)
	a.StopNow(wave)
	a.Run(1)

	// A clip of the whole body takes all of them, and counts as 0 in those that it lacks.
	a.Act("stretch")
	a.Run(0.1)
	expect(5, 1.5)
	a.Act("back")
	a.Run(0.1)
	expect(90, 0)
}

func TestBadCurvesNameTheirPlace(t *testing.T) {
	for curves, want := range map[string]string{
		"{Wvae: {a: 1}}":                `curves.Wvae: `,
		"{Wave: {a: [[1, 0], [0, 1]]}}": "curves.Wave.a: curve \"a\": key 1: time decreases",
		"{Wave: {a: [[100, 0]]}}":       "curves.Wave.a[0]: 100 s is past the end",
		"{Wave: {a: []}}":               "curves.Wave.a",
		"{Wave: {a: high}}":             "curves.Wave.a",
	} {
		_, err := actor.TryLoad(t, poise.MannequinModel, "set: {idle: Idle}\ncurves: "+curves)
		assert.ErrorContains(t, err, want)
	}
}

func TestMirrorImagesAndCutsKeepTheMarkersOfTheFile(t *testing.T) {
	a := actor.New(t, actor.Load(t, poise.MannequinModel, `
cuts: {Late: {clip: Wave, from: 0.5}}
mirror: {LeftWave: Wave}
markers:
  Wave: [{name: rightHand, time: 0.6, duration: 0.2}, {name: done, time: 1}]
  LeftWave: [{name: done, time: 1.2}]
set: {idle: Idle, actions: {wave: LeftWave, late: Late}}`), 1)

	markersOf := func(action string) map[string][]time.Duration {
		began := a.Now()
		a.Act(action)
		require.NoError(t, a.Tick(10*time.Second))
		times := map[string][]time.Duration{}
		for _, e := range a.Events() {
			if e.Type == layers.EventMarker {
				times[e.Name] = append(times[e.Name], e.Time-began)
			}
		}
		return times
	}
	const ms = time.Millisecond
	assert.Equal(t, map[string][]time.Duration{"leftHand": {600 * ms}, "done": {1200 * ms}}, markersOf("wave"))
	assert.Equal(t, map[string][]time.Duration{"rightHand": {100 * ms}, "done": {500 * ms}}, markersOf("late"))
}
