package layers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

// swappable has a profile "other", with another idle, listen and talk weight,
// and a profile "deaf" that has only an idle.
func swappable(t testing.TB) *poise.Definition {
	return cached(t, "swappable", func() (*poise.Definition, error) {
		return define(t, func(set *layers.Set, c *layers.Config, spec *poise.Spec) {
			set.Idle, set.Talk = set.Idle[:1], set.Talk[:1]
			other := layers.Profile{Set: layers.Set{Idle: []layers.Variant{{Clip: "IdleShift"}}, Listen: []layers.Gesture{gesture("TalkOpen")}}, Config: *c}
			other.Config.Talk.Weight, other.Config.Talk.Crossfade = 0.9, time.Second
			deaf := layers.Profile{Set: layers.Set{Idle: set.Idle}, Config: *c}
			deaf.Config.Talk.FadeOut = 2 * time.Second
			spec.Profiles = map[string]layers.Profile{"other": other, "deaf": deaf}
		}), nil
	})
}

func TestASetWaitsForWhateverIsRunning(t *testing.T) {
	for name, begin := range map[string]func(s *sim){
		"talk":      func(s *sim) { s.say(layers.Speaking).ok(s.SetSpeechLeft(2 * time.Second)) },
		"thinking":  func(s *sim) { s.say(layers.Thinking).wait(1).say(layers.Idle) },
		"an action": func(s *sim) { s.play("wave") },
		"a point":   func(s *sim) { s.got(s.PointAt(s.toward(20, 0), layers.PointOptions{Hold: time.Second})) },
		"a cue":     func(s *sim) { s.Cue("you") },
		"a route":   func(s *sim) { s.goTo(0, 2, layers.MoveOptions{}) },
		"a turn":    func(s *sim) { s.got(s.Face(3)) },
	} {
		s, twin := start(t, swappable(t), 20), start(t, swappable(t), 20)
		begin(s)
		begin(twin)
		s.wait(0.1).ok(s.SetProfile("other"))
		assert.Equal(t, 0.9, s.Config().Talk.Weight, "the config does not wait")
		busy := twin.timeUntil(func() bool {
			return twin.Moving() == 0 && len(twin.Plan().Entries) == 1 && twin.Now() > s.Now()
		})
		assert.Greater(t, busy, 0.5, name)
		assert.InDelta(t, twin.Now().Seconds(), s.await(layers.EventSwapped).Time.Seconds(), 0.05, name)
		assert.InDelta(t, 0.5, s.wait(0.3).weightOf(locomotion, "IdleShift"), 0.13, "%s: the idles crossfade", name)
	}
}

func TestAListenerCrossesToTheNewSet(t *testing.T) {
	s := start(t, swappable(t), 20).say(layers.Listening)
	s.wait(1).ok(s.SetProfile("other"))
	assert.InDelta(t, 0.9/2, s.wait(0.5).weightOf(talk, "Listen"), 1e-6)
	assert.Equal(t, []string{"TalkOpen"}, s.wait(1).clips(talk))

	s.ok(s.SetProfile(""))
	assert.Equal(t, []string{"Listen"}, s.wait(1).clips(talk))
	assert.Equal(t, []string{"swapped other", "swapped"}, s.story(locomotion))

	s.ok(s.SetProfile("deaf"))
	assert.InDelta(t, 2, s.timeToWeigh(talk, 0), 1e-9, "with no such pool, it fades out")
	s.ok(s.SetProfile(""))
	assert.InDelta(t, 0.8, s.timeToWeigh(talk, 0.45), 1e-9, "and in again")
}

func TestANewConfigCutsNoGesture(t *testing.T) {
	s, twin := start(t, plain(t), 20), start(t, plain(t), 20)
	for _, s := range []*sim{s, twin} {
		s.say(layers.Speaking).play("wave")
		s.Cue("you")
		s.pointAt(20, 0)
		s.wait(0.1)
	}
	s.tune(func(c *layers.Config) {
		c.Action.Weight, c.Action.FadeIn, c.Talk.FadeIn, c.Point.Fade, c.Beat.Enabled, c.Beat.Weight = 0, 0, 0, 0, false, 0
	})
	for range 20 {
		assert.Equal(t, twin.wait(0.05).Plan(), s.wait(0.05).Plan())
	}
}

func TestSetConfigLeavesOtherCharactersAlone(t *testing.T) {
	s, other := start(t, plain(t), 10), start(t, plain(t), 10)
	s.tune(func(c *layers.Config) { c.Talk.Weight = 1 })
	assert.InDelta(t, 1, s.say(layers.Speaking).wait(1).weight(talk), 1e-6)
	assert.InDelta(t, 0.45, other.say(layers.Speaking).wait(1).weight(talk), 1e-6)
}

func TestListeningEndsRightAfterASwap(t *testing.T) {
	s := start(t, swappable(t), 20).say(layers.Listening)
	s.wait(1).ok(s.SetProfile("other"))
	assert.Zero(t, s.say(layers.Idle).wait(3).weight(talk))
}

func TestNewSpeedsApplyToARouteUnderWay(t *testing.T) {
	for want, o := range map[float64]layers.MoveOptions{0.8: {Gait: layers.GaitWalk}, 3.5: {}, 2: {Speed: 2}} {
		s := start(t, plain(t), 20)
		s.goTo(0, 100, o)
		s.wait(1).tune(func(c *layers.Config) { c.Locomotion.WalkSpeed, c.Locomotion.JogSpeed = 0.8, 3.5 })
		assert.InDelta(t, want, s.wait(1).speed(), 1e-3)
	}
}

func TestAConfigThatIsSetOnEveryTickStillTakesOver(t *testing.T) {
	s := start(t, plain(t), 240).say(layers.Speaking).wait(1)
	s.before = func(time.Duration) { s.tune(func(c *layers.Config) { c.Talk.Weight = 1 }) }
	assert.InDelta(t, 1, s.wait(0.2).weight(talk), 1e-6)
	s.before = func(time.Duration) { s.tune(func(c *layers.Config) { c.Talk.Weight = s.Now().Seconds() / 1000 }) }
	assert.Less(t, s.wait(0.6).weight(talk), 0.1, "also while it keeps changing")
}

func TestAProfileKeepsWhatItLeavesOut(t *testing.T) {
	def := define(t, func(_ *layers.Set, c *layers.Config, spec *poise.Spec) {
		quiet := *c
		c.Talk.Weight, quiet.Talk.Weight = 0.7, 0.1
		spec.Profiles = map[string]layers.Profile{"quiet": {Config: quiet}, "shifty": {Set: layers.Set{Idle: []layers.Variant{{Clip: "IdleShift"}}}}}
	})
	s := start(t, def, 10)
	s.ok(s.SetProfile("quiet"))
	assert.InDelta(t, 0.1, s.wait(1).say(layers.Speaking).wait(2).weight(talk), 1e-6)
	s.ok(s.SetProfile("shifty"))
	assert.Equal(t, []string{"IdleShift"}, s.say(layers.Idle).wait(5).clips(locomotion))
	assert.InDelta(t, 0.7, s.Config().Talk.Weight, 1e-9)
}
