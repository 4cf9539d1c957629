package layers_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

func TestGesturesWithNoWeightOrSpeedRunTheirCourse(t *testing.T) {
	s := start(t, basic(t), 60).tune(func(c *layers.Config) { c.Point.Weight = 0 })
	s.got(s.Play("wave", layers.PlayOptions{Weight: new(0.0)}))
	s.got(s.PointAt(s.toward(0, 0), layers.PointOptions{Hold: time.Second}))
	assert.Equal(t, []float64{2.75}, s.until(5).times(action, layers.EventCompleted))
	assert.Len(t, s.times(point, layers.EventCompleted), 1)

	s.Stop(s.got(s.Play("sit", layers.PlayOptions{Speed: new(0.0)})))
	assert.Equal(t, []float64{2.75, 5.35}, s.until(6).times(action, layers.EventCompleted))
}

func TestZeroFadesInALongTick(t *testing.T) {
	s := start(t, basic(t), 1).tune(func(c *layers.Config) { c.Idle.Crossfade, c.Calmness, c.Locomotion.Crossfade = 0, 0, 0 })
	s.goTo(0, -30, layers.MoveOptions{Gait: layers.GaitWalk})
	s.ok(s.Tick(time.Minute))
	assert.InDelta(t, -30, s.Root().Position[2], 1e-4)
}

func TestSharesStayFreshThroughALongTick(t *testing.T) {
	stepping := define(t, func(set *layers.Set, _ *layers.Config, spec *poise.Spec) {
		set.Actions["stand"] = layers.Action{Clip: "Wave"}
		spec.Controller = &controller.Spec{Initial: "a", States: []controller.State{{Name: "a", Timeline: controller.Steps{controller.Play{Clip: "Step"}}}}}
	})
	long, short := start(t, stepping, 60), start(t, stepping, 60)
	long.play("stand")
	short.play("stand")
	long.until(1).ok(long.Tick(20 * time.Second))
	assert.InDelta(t, short.until(21).Root().Position[2], long.Root().Position[2], 0.15)

	long, short = start(t, basic(t), 60), start(t, basic(t), 60)
	for _, s := range []*sim{long, short} {
		s.play("step")
		s.goTo(0, 10, layers.MoveOptions{})
	}
	long.until(0.5).ok(long.Tick(20 * time.Second))
	long.events = long.Events()
	assert.InDelta(t, len(short.until(20.5).times(locomotion, layers.EventFootstep)), len(long.times(locomotion, layers.EventFootstep)), 2)
}

func TestAHostThatWillNotTurn(t *testing.T) {
	for name, order := range map[string]func(s *sim){
		"a route":   func(s *sim) { s.goTo(4, 0, layers.MoveOptions{}) },
		"a turn":    func(s *sim) { s.got(s.Face(2)) },
		"an anchor": func(s *sim) { s.got(s.Play("sit", layers.PlayOptions{Anchor: &layers.Anchor{Yaw: 3}})) },
	} {
		s := start(t, basic(t), 60)
		s.host().defiant = true
		order(s)
		assert.Equal(t, []string{"cancelled"}, s.until(4).story(locomotion), name)
		assert.Equal(t, layers.Motion{}, s.Motion(), name)
	}
}

func TestATurnEndsAtItsYawWhateverElseTurnsTheRoot(t *testing.T) {
	s := start(t, define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) {
		set.Actions["turn"] = layers.Action{Clip: "TurnLeft90"}
	}), 60)
	s.play("turn")
	s.until(0.2).got(s.Face(30 * degree))
	s.await(layers.EventArrived)
	assert.InDelta(t, 30, wrapped(s.Root().Yaw), 1e-3)

	s.got(s.Face(120 * degree))
	s.until(s.Now().Seconds() + 0.2).ok(s.SetRoot(mgl32.Vec3{}, -1))
	s.await(layers.EventArrived)
	assert.InDelta(t, 120, wrapped(s.Root().Yaw), 1e-3)

	h := s.got(s.Play("sit", layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{0, 0, 3}}}))
	s.got(s.Face(0))
	s.tick()
	assert.Equal(t, layers.PhaseOver, s.Phase(h), "an anchor's yaw is never quietly replaced")
}

func TestTheTurnToPointFollowsTheTarget(t *testing.T) {
	s := start(t, basic(t), 60)
	h := s.got(s.PointAt(mgl32.Vec3{3, 1.5, -4}, layers.PointOptions{}))
	s.until(0.2).ok(s.Track(h, mgl32.Vec3{-3, 1.5, -1}))
	assert.Less(t, s.until(4).aimError(), 2.0)
}

func TestAmbientActionsGiveWayToPointing(t *testing.T) {
	for _, at := range []float64{11, 12.5} {
		s := start(t, poise.Mannequin(), 60).tune(func(c *layers.Config) { c.Ambient.Enabled = true })
		s.until(at).pointAt(20, 0)
		assert.InDelta(t, 1, s.until(13.5).weight(point), 1e-6, "pointing from %g s", at)
	}
}

func TestASetSwapsEvenIfIdlesNeverRest(t *testing.T) {
	s := start(t, define(t, func(_ *layers.Set, c *layers.Config, spec *poise.Spec) {
		c.Calmness = 0
		spec.Profiles = map[string]layers.Profile{"b": {Set: layers.Set{Idle: []layers.Variant{{Clip: "Listen"}}}, Config: *c}}
	}), 60)
	s.until(1).ok(s.SetProfile("b"))
	assert.Equal(t, []string{"Listen"}, s.until(3).clips(locomotion))
}

func TestConfigChangesApplyAtOnce(t *testing.T) {
	s := start(t, basic(t), 60).tune(func(c *layers.Config) {
		c.Liveliness, c.Idle.IntervalMin, c.Idle.IntervalMax = 0.01, time.Hour, time.Hour
	})
	s.pointAt(20, 0)
	s.say(layers.Speaking)
	s.ok(s.SetEnergy(1))
	s.until(1).ok(s.SetEnergy(0))
	before := s.until(2).clips(locomotion)
	s.tune(func(c *layers.Config) {
		c.Liveliness, c.Point.Weight, c.Idle.IntervalMin, c.Idle.IntervalMax = 1, 0.3, time.Second, time.Second
	})
	s.ok(s.SetEnergy(1))
	assert.InDelta(t, 0.3, s.until(2.2).weight(point), 1e-6)
	assert.Equal(t, []float64{0, 2}, s.times(beat, layers.EventBeat))
	assert.NotEqual(t, before, s.until(3.7).clips(locomotion))
}

func TestTurningFootIKOffInMidStepIsSmooth(t *testing.T) {
	s, watch := start(t, basic(t), 2000), microscope{shares: anim.NewShares(basic(t).Rig(), 0)}
	s.got(s.Face(3))
	for s.Now() < time.Second {
		if s.Now() == 200*ms {
			s.tune(func(c *layers.Config) { c.Locomotion.FootIK = false })
		}
		watch.tick(t, s.Character)
	}
}

func TestSpeechStateBetweenTicks(t *testing.T) {
	s := oneTalk(t, nil)
	s.ok(s.SetSpeechLeft(0))
	s.until(1).say(layers.Speaking)
	assert.InDelta(t, 0.45, s.until(2).weight(talk), 1e-6, "a time left that ran out in silence is forgotten")
	s.say(layers.Interrupted)
	s.say(layers.Idle)
	assert.Equal(t, time.Second, s.until(2.2).playing(talk)["Talk"].Time, "the interruption still freezes it")
}

func TestAControllerAloneLocksItsHost(t *testing.T) {
	s := start(t, fromFile(t, poise.MannequinModel, "controller: {initial: a, states: {a: {timeline: [{type: play, clip: Step}]}}}"), 60)
	s.host()
	assert.InDelta(t, 1.4, s.until(2.45).Root().Position[2], 0.01)
}
