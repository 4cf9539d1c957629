package layers_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/layers"
)

func TestListeningEndsRightAfterASwap(t *testing.T) {
	s := start(t, swappable(t), 20).say(layers.Listening)
	s.wait(1).ok(s.UseProfile("other"))
	assert.Zero(t, s.say(layers.Idle).wait(3).weight(talk))
}

func TestAmbientActionsGiveWayToTurningAndToAMovingHost(t *testing.T) {
	for name, order := range map[string]func(s *sim){
		"a turn":             func(s *sim) { s.got(s.Face(2)) },
		"a host that moves":  func(s *sim) { e := s.host(); e.velocity, e.defiant = mgl32.Vec3{0, 0, 1}, true },
		"a host that wishes": func(s *sim) { s.host().DesiredSpeed = new(float32(1)) },
	} {
		s := start(t, plain(t), 20).tune(func(c *layers.Config) { c.Ambient.Enabled = true })
		assert.Positive(t, s.until(12.5).weight(action))
		order(s)
		assert.Zero(t, s.wait(0.5).weight(action), name)
	}
}

func TestStopNowHaltsTheWalkToAnAnchor(t *testing.T) {
	s := start(t, plain(t), 20)
	h := s.got(s.Play("sit", layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{0, 0, 20}}}))
	at := s.wait(2).Root()
	s.StopNow(h)
	assert.Equal(t, at, s.wait(1).Root())
	assert.Equal(t, []string{"interrupted sit"}, s.story(action))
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

func TestWalkingTalkIsNotDerivedFromADisabledIdle(t *testing.T) {
	var poses [2][]mgl32.Mat4
	for i, idles := range [][]layers.Variant{{{Clip: "Idle"}}, {{Clip: "Think", Weight: new(0.0)}, {Clip: "Idle"}}} {
		s := start(t, only(t, layers.Set{Idle: idles, Locomotion: layers.Locomotion{Walk: "Walk"}, Talk: []layers.Gesture{gesture("Talk")}}), 10)
		s.say(layers.Speaking).goTo(0, 9, layers.MoveOptions{})
		poses[i] = s.wait(2).Pose().Matrices(nil)
	}
	assert.True(t, assert.ObjectsAreEqual(poses[0], poses[1]))
}

func TestTheReportIsTrueOfASetWithoutAWalk(t *testing.T) {
	jog := only(t, layers.Set{Locomotion: layers.Locomotion{Jog: "Jog"}}).Features()[2]
	assert.Contains(t, jog.Detail, "either alone serves as the walk")
	backward := only(t, layers.Set{Locomotion: layers.Locomotion{Backward: "WalkBack"}})
	assert.Contains(t, featuresThatAre(layers.Lacking, backward), "backward", "with no walk or jog, the legs never move")
}
