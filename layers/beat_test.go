package layers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

const beat = layers.PortBeat

func TestOnsetsFireBeats(t *testing.T) {
	square := func(low, high float32) func(float64) float32 {
		return func(t float64) float32 { return []float32{low, high}[int(t*2+1e-6)%2] }
	}
	for name, c := range map[string]struct {
		energy func(t float64) float32
		tune   func(c *layers.Config)
		want   []float64
	}{
		"once in each refractory period": {square(0.1, 0.9), nil, []float64{0.5, 2.5}},
		"livelier":                       {square(0.1, 0.9), func(c *layers.Config) { c.Liveliness = 2 }, []float64{0.5, 1.5, 2.5, 3.5}},
		"with no life":                   {square(0.1, 0.9), func(c *layers.Config) { c.Liveliness, c.Beat.Refractory = 0, 0 }, nil},
		"too quiet":                      {square(0.1, 0.41), nil, nil},
		"a step too small":               {square(0.35, 0.46), nil, nil},
		"a step just large enough":       {square(0.33, 0.46), nil, []float64{0.5, 2.5}},
		"a slow rise":                    {func(t float64) float32 { return float32(t) }, nil, nil},
		"disabled":                       {square(0.1, 0.9), func(c *layers.Config) { c.Beat.Enabled = false }, nil},
	} {
		for _, rate := range []int{30, 60, 240} {
			s := start(t, basic(t), rate)
			if config := s.Config(); c.tune != nil {
				c.tune(&config)
				s.ok(s.SetConfig(config))
			}
			s.say(layers.Speaking)
			s.before = func(time.Duration) { s.ok(s.SetEnergy(c.energy(s.Now().Seconds()))) }
			assert.Equal(t, c.want, s.until(4).times(beat, layers.EventBeat), "%s at %d Hz", name, rate)
		}
	}
}

func TestBeatsNeedSpeechUnlessTheHostFiresThem(t *testing.T) {
	s := start(t, basic(t), 60)
	s.ok(s.SetEnergy(0.9))
	assert.Zero(t, s.until(0.2).weight(beat))
	s.ok(s.Beat(0.6))
	assert.InDelta(t, 0.6, s.until(0.4).weight(beat), 1e-6)
	assert.Zero(t, s.share(beat, anim.Chest))
	assert.Empty(t, s.until(1).playing(beat))
}

func TestProceduralBeatLiftsTheForearm(t *testing.T) {
	def := define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) { set.Actions = nil })
	still, s := start(t, def, 60), start(t, def, 60)
	s.ok(s.Beat(1))
	lift := s.until(0.15).world(anim.RightHand).Sub(still.until(0.15).world(anim.RightHand))
	assert.InDelta(t, 0.07, lift.Len(), 0.02)
	assert.Positive(t, lift[2], "the elbow bends the right way")
	assert.Equal(t, still.until(1).Pose().Matrices(nil), s.until(1).Pose().Matrices(nil))
}

func TestCues(t *testing.T) {
	s := start(t, define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) {
		set.Actions = map[string]layers.Action{"a": {Clip: "Wave", Tags: []string{"greeting"}}, "b": {Clip: "Beat", Tags: []string{"my-own"}}}
	}), 10)
	assert.True(t, s.Cue("Greeting"))
	assert.Equal(t, []string{"Wave"}, s.until(1).clips(beat))
	assert.False(t, s.until(5.9).Cue("my own"), "within the gap")
	assert.False(t, s.until(6).Cue("greeting"), "within its cooldown")
	assert.True(t, s.Cue("my own"))
	assert.True(t, s.until(12).Cue("greeting"))
	assert.False(t, s.Cue("unsure"))
	assert.Equal(t, []string{"cue greeting", "cue my-own", "cue greeting", "cuemissing unsure"}, s.until(13).story(beat))
}

func TestAnOnsetPlaysATaggedClipAtItsStrength(t *testing.T) {
	s := start(t, plain(t), 10).say(layers.Speaking)
	s.ok(s.SetEnergy(0))
	s.wait(1).ok(s.SetEnergy(0.6))
	assert.InDelta(t, 0.6, s.wait(0.2).weightOf(beat, "Beat"), 1e-6)
	assert.Equal(t, []string{"beat Beat"}, s.story(beat))
	assert.InDelta(t, 0.6, s.share(beat, anim.RightHand), 1e-6)
	assert.InDelta(t, 1, s.share(talk, anim.RightHand)+s.share(locomotion, anim.RightHand), 1e-6, "it is added")
}

func TestARiseIsMeasuredOverATenthOfASecond(t *testing.T) {
	// Either step is too small alone.
	for apart, want := range map[float64][]float64{0.09: {1.09}, 0.1: nil} {
		s := start(t, plain(t), 100)
		s.ok(s.SetEnergy(0.5))
		s.wait(1).say(layers.Speaking).ok(s.SetEnergy(0.6))
		s.wait(apart).ok(s.SetEnergy(0.7))
		assert.Equal(t, want, s.wait(1).times(beat, layers.EventBeat), "%g s apart", apart)
	}
}

func TestTheMannequinHasAGestureForEveryMeaning(t *testing.T) {
	s := start(t, poise.Mannequin(), 2)
	for tag, clip := range map[string]string{
		"you": "GestureYou", "me": "GestureMe", "count": "GestureCount", "yes": "Nod", "no": "HeadShake", "greeting": "Wave", "unsure": "Shrug",
	} {
		assert.True(t, s.wait(6).Cue(tag), tag)
		assert.Equal(t, []string{clip}, s.wait(0.5).clips(beat))
		assert.Equal(t, clip[0] != 'G', s.share(beat, anim.Head) > 0, "%s has its action's mask", tag)
	}
}

func TestAnOnsetWaitsForACuedGesture(t *testing.T) {
	s := start(t, plain(t), 10).say(layers.Speaking)
	s.before = func(time.Duration) { s.ok(s.SetEnergy(float32(s.Now() / (100 * ms) % 2))) }
	s.Cue("you")
	assert.Equal(t, []float64{1.3}, s.wait(2).times(beat, layers.EventBeat))
}
