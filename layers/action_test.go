package layers_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

const action, locomotion = layers.PortAction, layers.PortLocomotion

func withActions(t testing.TB) *poise.Definition {
	return cached(t, "actions", func() (*poise.Definition, error) {
		return define(t, func(set *layers.Set, _ *layers.Config, spec *poise.Spec) {
			set.Actions["three beats"] = layers.Action{Clip: "Beat", Loop: 3, Aliases: []string{"drum_roll"}}
			set.Actions["stubborn"] = layers.Action{Clip: "Beat", Interruptible: new(false)}
			set.Actions["march"] = layers.Action{Clip: "Step", Loop: 3}
			spec.Markers = map[string][]anim.Marker{"Beat": {{Name: "hit", Time: 100 * ms, Duration: 200 * ms}}}
		}), nil
	})
}

func TestActionRunsItsLoopsAndReports(t *testing.T) {
	for _, rate := range []int{7, 60, 1000} {
		s := start(t, withActions(t), rate)
		h := s.until(1).play("Drum-Roll")
		assert.Equal(t, layers.PhaseMain, s.until(2).Phase(h))
		assert.InDelta(t, 1, s.weight(action), 1e-6)
		assert.Zero(t, s.weight(locomotion))
		assert.Equal(t, layers.PhaseOver, s.until(3).Phase(h))
		for kind, want := range map[layers.EventType][]float64{
			layers.EventStarted: {1}, layers.EventEnding: {2.5}, layers.EventCompleted: {2.85},
			layers.EventMarker: {1.1, 1.6, 2.1}, layers.EventWindowClose: {1.3, 1.8, 2.3},
		} {
			assert.InDeltaSlice(t, want, s.times(action, kind), 1e-9, "%s at %d Hz", kind, rate)
			assert.Len(t, s.times(action, kind), len(want))
		}
	}
}

func TestCallOverridesSpeedWeightAndFades(t *testing.T) {
	s := start(t, withActions(t), 100)
	s.got(s.Play("wave", layers.PlayOptions{Speed: new(2.0), Weight: new(0.5), FadeIn: new(time.Second), FadeOut: new(2 * time.Second)}))
	assert.InDelta(t, 0.25, s.until(0.5).weight(action), 1e-6)
	assert.Equal(t, time.Second, s.playing(action)["Wave"].Time)
	assert.InDelta(t, 0.25, s.until(2.2).weight(action), 1e-6)
}

func TestRefusalsChangeNothing(t *testing.T) {
	s, twin := start(t, withActions(t), 60), start(t, withActions(t), 60)
	s.play("stubborn")
	twin.play("stubborn")
	_, err := s.until(0.2).Play("wave", layers.PlayOptions{})
	assert.ErrorIs(t, err, layers.ErrBusy)
	_, err = s.Play("wvae", layers.PlayOptions{})
	assert.ErrorContains(t, err, `the closest is "wave"`)
	assert.Equal(t, twin.until(0.4).Plan(), s.until(0.4).Plan())
	assert.Len(t, s.times(action, layers.EventRejected), 2)
	s.until(0.6).play("wave") // It is only fading by now.
}

func TestStopping(t *testing.T) {
	s := start(t, withActions(t), 100)
	sit := s.play("sit")
	assert.Equal(t, layers.PhaseIntro, s.until(1).Phase(sit))
	assert.Equal(t, []string{"Sit"}, s.until(30).clips(action))
	s.Stop(sit)
	assert.Equal(t, layers.PhaseOutro, s.until(30.5).Phase(sit))
	assert.Equal(t, []string{"StandUp"}, s.clips(action))

	again := s.until(33).play("sit")
	s.StopNow(sit)
	assert.Equal(t, layers.PhaseMain, s.until(36).Phase(again), "a stale handle is harmless")
	s.StopNow(again)
	assert.InDelta(t, 1-smoothstep(0.1/0.35), s.until(36.1).weight(action), 1e-6)
	assert.Equal(t, []string{"started sit", "ending sit", "completed sit", "started sit", "interrupted sit"}, s.story(action))

	s.until(40).got(s.Play("sit", layers.PlayOptions{Hold: time.Second}))
	assert.InDelta(t, 40+1.7+1, s.await(layers.EventEnding).Time.Seconds(), 1e-6)

	s.Stop(s.until(50).play("sit"))
	assert.Equal(t, []string{"StandUp"}, s.until(52).clips(action), "the intro finishes, so that the outro joins it")
}

func TestSittingTalksAndLetsNoIdleThrough(t *testing.T) {
	for _, other := range []string{"three beats", "wave"} {
		s := start(t, withActions(t), 240)
		s.play("sit")
		s.say(layers.Speaking)
		assert.InDelta(t, 0.45, s.until(3).weight(talk), 1e-6)
		s.after = func() { require.InDelta(t, 0, s.share(locomotion, anim.LeftHand), 1e-5, "%s at %v", other, s.Now()) }
		s.play(other)
		assert.Zero(t, s.until(3.5).share(talk, anim.LeftHand))
		s.play("sit")
		s.until(4)
	}
}

func TestFullBodyActionSuspendsTheMover(t *testing.T) {
	s := start(t, withActions(t), 60)
	s.goTo(0, 5, layers.MoveOptions{})
	s.until(1).play("wave")
	assert.InDelta(t, 1.3/60, s.until(1.5).Motion().Displacement[2], 1e-3, "an upper-body action walks on")
	s.play("three beats")
	held := s.until(1.8).Root()
	assert.True(t, s.Motion().Locked)
	assert.Equal(t, held, s.until(2.9).Root())
	s.await(layers.EventArrived)
	assert.InDelta(t, 5, s.Root().Position[2], 1e-5)

	s.tune(func(c *layers.Config) { c.Locomotion.Acceleration = 100 }).goTo(0, 50, layers.MoveOptions{})
	s.wait(1).play("three beats")
	assert.Zero(t, s.wait(0.05).speed(), "it brakes at least as hard as the config says")
}

func TestRootMotionAddsUpToTheClips(t *testing.T) {
	for _, rate := range []int{1, 7, 60, 240} {
		for _, speed := range []float64{1, -1.5} {
			s := start(t, withActions(t), rate)
			s.ok(s.Warp(mgl32.Vec3{}, 90*degree))
			s.got(s.Play("march", layers.PlayOptions{FadeIn: new(time.Duration(0)), Speed: &speed}))
			var sum mgl32.Vec3
			s.after = func() {
				sum = sum.Add(s.Motion().Displacement)
				require.Less(t, s.Pose().Position(s.joint(anim.Hips)).Sub(mgl32.Vec3{0, 0.9, 0}).Len(), float32(0.2), "the pose stays over the root")
			}
			want := []float32{float32(2.1 * min(max(speed, -1), 1)), 0, 0}
			at := s.until(5).Root().Position
			assert.InDeltaSlice(t, want, at[:], 1e-4, "%d Hz, speed %g", rate, speed)
			assert.InDeltaSlice(t, want, sum[:], 1e-4)
		}
	}
}

func TestHostBlockedInMidRoll(t *testing.T) {
	for name, c := range map[string]struct {
		def    func(testing.TB) *poise.Definition
		action string
		total  float32
	}{"quaternius": {quaternius, "roll", 4.99}, "mannequin": {withActions, "march", 2.1}} {
		t.Run(name, func(t *testing.T) {
			s := start(t, c.def(t), 60)
			host := s.host()
			host.wall = 1
			s.got(s.Play(c.action, layers.PlayOptions{FadeIn: new(time.Duration(0))}))
			var wanted float32
			s.after = func() {
				wanted += s.Motion().Displacement[2]
				require.Equal(t, host.Position, s.Root().Position, "only the host moves the root")
				require.Less(t, s.world(anim.Hips)[2], host.wall+0.6, "the body stays with it")
				require.True(t, s.weight(action) < 1 || len(s.clips(locomotion)) == 1 && s.legsPlay("Idle"), "the legs do not walk under it")
			}
			assert.True(t, s.until(1).Motion().Locked)
			s.await(layers.EventCompleted)
			assert.InDelta(t, c.total, wanted, 0.01, "the roll asks for its whole length")

			host.wall = 100
			s.until(s.Now().Seconds() + 1)
			assert.Equal(t, layers.Motion{}, s.Motion(), "and does not make up for it afterwards")
			assert.InDelta(t, 1, host.Position[2], 1e-6)
			assert.Len(t, s.clips(locomotion), 1, "the legs are idle")
		})
	}
}

func TestAnchoredAction(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		anchor := layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{-2, 0, 1}, Yaw: 120 * degree}}
		for _, hosted := range []bool{false, true} {
			s := start(t, def, 60)
			if hosted {
				s.host()
			}
			h := s.got(s.Play("sit", anchor))
			phases := []layers.Phase{s.Phase(h)}
			s.after = func() { phases = slices.Compact(append(phases, s.Phase(h))) }
			s.await(layers.EventStarted)
			s.tick()
			assert.Equal(t, []layers.Phase{layers.PhaseApproach, layers.PhaseAlign, layers.PhaseIntro}, phases)
			assert.Less(t, s.Root().Position.Sub(anchor.Anchor.Position).Len(), float32(0.01), "hosted: %v", hosted)
			assert.InDelta(t, 120, wrapped(s.Root().Yaw), 1, "hosted: %v", hosted)
		}
		for _, phase := range []layers.Phase{layers.PhaseApproach, layers.PhaseAlign} {
			s := start(t, def, 60)
			h := s.got(s.Play("sit", anchor))
			s.timeUntil(func() bool { return s.Phase(h) == phase })
			s.Stop(h)
			assert.Equal(t, []string{"interrupted sit"}, s.until(10).story(action))
			assert.Equal(t, layers.Motion{}, s.Motion())
		}
	})
}

func TestAnchorBehindAWallIsGivenUp(t *testing.T) {
	s := start(t, basic(t), 60)
	s.host().wall = 1
	s.got(s.Play("sit", layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{0, 0, 3}}}))
	assert.Equal(t, []string{"interrupted sit"}, s.until(5).story(action))
	assert.False(t, s.Motion().Locked)
}

func TestAmbientActions(t *testing.T) {
	def := define(t, func(set *layers.Set, c *layers.Config, _ *poise.Spec) {
		set.Actions, c.Ambient.Enabled = map[string]layers.Action{"a": {Clip: "Wave", Tags: []string{"ambient"}}}, true
		c.Ambient.Delay = 11 * time.Second
	})
	s := start(t, def, 2)
	started := s.until(1000).times(action, layers.EventStarted)
	assert.InDelta(t, 11, started[0], 1e-9)
	assert.InDelta(t, 50, len(started), 5)
	for i := range started[1:] {
		assert.InDelta(t, 20, started[i+1]-started[i], 8)
	}
	for name, occupy := range map[string]func(s *sim){
		"with the partner near": func(s *sim) { s.ok(s.SetPartner(mgl32.Vec3{0, 0, 3.9})) },
		"while listening":       func(s *sim) { s.say(layers.Listening) },
		"while pointing":        func(s *sim) { s.pointAt(20, 0) },
		"while walking":         func(s *sim) { s.goTo(0, 1000, layers.MoveOptions{}) },
	} {
		s := start(t, def, 2)
		occupy(s)
		assert.Empty(t, s.until(100).story(action), name)
	}
	s = start(t, def, 2)
	s.until(12.5).say(layers.Listening)
	assert.Zero(t, s.until(13).weight(action), "it gives way to a conversation")
}

func TestActionsAreFoundHoweverTheyAreSpelled(t *testing.T) {
	s := start(t, withActions(t), 10)
	for _, name := range []string{"three beats", "THREE_BEATS", "Three-Beats", "threebeats", "drum roll"} {
		s.play(name)
		assert.Equal(t, "three beats", s.await(layers.EventStarted).Name, name)
	}
}

func TestAnActionsOwnSettingsComeBetweenTheCallsAndTheConfigs(t *testing.T) {
	def := fromFile(t, poise.MannequinModel, `
set:
  idle: Idle
  actions:
    tuned: {clip: Wave, speed: 2, weight: 0.5, fadeIn: 0.4, fadeOut: 0.8}
    once: {clip: Beat, loop: once}
    twice: {clip: Beat, loop: 2}
    held: {clip: Beat, loop: hold}`)
	for _, c := range []struct {
		o                              layers.PlayOptions
		speed, weight, fadeIn, fadeOut float64
	}{
		{layers.PlayOptions{}, 2, 0.5, 0.4, 0.8},
		{layers.PlayOptions{Speed: new(0.5), Weight: new(0.9), FadeIn: new(200 * ms), FadeOut: new(100 * ms)}, 0.5, 0.9, 0.2, 0.1},
	} {
		s := start(t, def, 10)
		s.got(s.Play("tuned", c.o))
		assert.InDelta(t, c.fadeIn, s.timeToWeigh(action, c.weight), 1e-9)
		assert.InDelta(t, 2.4/c.speed+c.fadeOut, s.await(layers.EventCompleted).Time.Seconds(), 1e-6)
	}
	for name, want := range map[string][]float64{"once": {0.5}, "twice": {1}, "held": nil} {
		s := start(t, def, 1)
		s.play(name)
		assert.Equal(t, want, s.wait(100).times(action, layers.EventEnding), name)
	}
}

func TestAClipThatEndsElsewhereFadesBetweenItsPasses(t *testing.T) {
	s := start(t, only(t, layers.Set{Actions: map[string]layers.Action{"a": {Clip: "SitDown", Loop: 2}}}), 10)
	s.tune(func(c *layers.Config) { c.Action.Chain = 400 * ms }).play("a")
	times := map[time.Duration]float32{}
	for _, e := range s.until(1.9).Plan().Entries[1:] {
		times[e.Time] = e.Weight
	}
	assert.Equal(t, map[time.Duration]float32{1700 * ms: 0.5, 200 * ms: 0.5}, times)
	assert.Equal(t, 3400*ms, s.await(layers.EventEnding).Time)
}

func TestANewActionInterruptsTheRunningOne(t *testing.T) {
	s := start(t, withActions(t), 20)
	first := s.play("wave")
	second := s.wait(1).play("three beats")
	assert.Equal(t, []layers.Phase{layers.PhaseOver, layers.PhaseMain}, []layers.Phase{s.Phase(first), s.Phase(second)})
	s.Stop(first)
	assert.Equal(t, layers.PhaseFade, s.wait(1.6).Phase(second))
	s.events = slices.DeleteFunc(s.wait(1).events, func(e layers.Event) bool { return e.Name == "hit" })
	assert.Equal(t, []string{"started wave", "interrupted wave", "started three beats", "ending three beats", "completed three beats"}, s.story(action))
	for i, e := range s.events {
		assert.Equal(t, []layers.Handle{first, second}[min(i/2, 1)], e.Handle, e.Type)
	}

	s.Stop(s.play("stubborn"))
	assert.Equal(t, layers.PhaseFade, s.Phase(s.Action()), "its own handle stops an action that nothing may interrupt")
}

func TestASeatedCharacterPointsBeatsAndStaysPut(t *testing.T) {
	s := start(t, plain(t), 20)
	sit := s.play("sit")
	behind := s.wait(2).pointAt(150, 0)
	s.wait(2).ok(s.Beat(1))
	assert.InDelta(t, 1, s.wait(0.2).share(point, anim.LeftHand), 1e-6)
	assert.InDelta(t, 1, s.share(beat, anim.RightHand), 1e-6)
	s.Stop(behind)
	s.Stop(sit)
	assert.Equal(t, layers.Root{Scale: 1}, s.wait(5).Root(), "it does not turn to point, then or afterwards")

	sit = s.play("sit")
	s.goTo(0, 2, layers.MoveOptions{})
	assert.Equal(t, layers.Root{Scale: 1}, s.wait(5).Root())
	s.Stop(sit)
	assert.Equal(t, mgl32.Vec3{0, 0, 2}, s.await(layers.EventArrived).Position)
}

func TestRootMotionTurnsAndIsBlendedThroughFades(t *testing.T) {
	def := only(t, layers.Set{Actions: map[string]layers.Action{
		"turn": {Clip: "TurnLeft90", Loop: 3}, "jog": {Clip: "WalkToJogLeft"}, "twice": {Clip: "WalkToJogLeft", Loop: 2},
		"arms": {Clip: "Step", Mask: "upper"},
	}})
	cut := new(time.Duration(0))
	for _, rate := range []int{1, 30, 240} {
		for speed, want := range map[float64]float64{1: 270, -2: -270} {
			s, yaw := start(t, def, rate), 0.0
			s.after = func() { yaw += float64(s.Motion().Yaw) / degree }
			s.got(s.Play("turn", layers.PlayOptions{FadeIn: cut, Speed: &speed}))
			s.wait(5)
			assert.InDelta(t, want, yaw, 1e-3, "%d Hz", rate)
		}
	}

	travel := func(rate int, name string, o layers.PlayOptions) float64 {
		s := start(t, def, rate)
		s.got(s.Play(name, o))
		return float64(s.wait(3).Root().Position[2])
	}
	whole := travel(60, "jog", layers.PlayOptions{FadeIn: cut})
	assert.InDelta(t, whole/4, travel(60, "jog", layers.PlayOptions{FadeIn: cut, Weight: new(0.25)}), 1e-4)
	assert.InDelta(t, 2*whole, travel(60, "twice", layers.PlayOptions{FadeIn: cut}), 0.01, "a pass that fades in over a seam travels in full")
	assert.Zero(t, travel(60, "arms", layers.PlayOptions{}), "an action without the hips does not travel")
	for _, rate := range []int{1, 30, 240} {
		// The clip starts at about 1.3 m/s, and a fade has half the weight on average.
		assert.InDelta(t, whole-1.3*0.1/2, travel(rate, "jog", layers.PlayOptions{FadeIn: new(100 * ms)}), 1e-3, "%d Hz", rate)
	}
}

func TestAnAnchoredActionCanBeCancelledInEachPhase(t *testing.T) {
	anchor := layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{0, 0, 2}, Yaw: 3}}
	for _, phase := range []layers.Phase{layers.PhaseApproach, layers.PhaseAlign, layers.PhaseIntro, layers.PhaseMain} {
		for name, cancel := range map[string]func(s *sim, h layers.Handle){
			"Stop":           func(s *sim, h layers.Handle) { s.Stop(h) },
			"StopNow":        func(s *sim, h layers.Handle) { s.StopNow(h) },
			"another action": func(s *sim, _ layers.Handle) { s.play("wave") },
		} {
			s := start(t, plain(t), 10)
			h := s.got(s.Play("sit", anchor))
			s.timeUntil(func() bool { return s.Phase(h) == phase })
			cancel(s, h)
			assert.Equal(t, layers.PhaseOver, s.wait(5).Phase(h), "%s in %v", name, phase)
			assert.Zero(t, s.weight(action), "%s in %v", name, phase)
			assert.Equal(t, phase > layers.PhaseAlign, slices.Contains(s.story(locomotion), "arrived"), "%s in %v", name, phase)
		}
	}
}

func TestOtherOrdersInterruptTheWalkToAnAnchor(t *testing.T) {
	for name, order := range map[string]func(s *sim){
		"a route": func(s *sim) { s.goTo(1, 1, layers.MoveOptions{}) },
		"a warp":  func(s *sim) { s.ok(s.Warp(mgl32.Vec3{}, 0)) },
	} {
		s := start(t, plain(t), 10)
		s.got(s.Play("sit", layers.PlayOptions{Anchor: &layers.Anchor{Position: mgl32.Vec3{0, 0, 3}}}))
		order(s.wait(1))
		assert.Equal(t, []string{"interrupted sit"}, s.wait(5).story(action), name)
	}
}

func TestAmbientActionsTakeTurnsAndAHeldOneEnds(t *testing.T) {
	tags := []string{"ambient"}
	s := start(t, only(t, layers.Set{Actions: map[string]layers.Action{
		"a": {Clip: "Wave", Tags: tags}, "b": {Clip: "Listen", Loop: layers.LoopHold, Tags: tags}, "c": {Clip: "Beat"},
	}}), 1).tune(func(c *layers.Config) { c.Ambient.Enabled = true })
	names := ""
	for range 8 {
		names += s.await(layers.EventCompleted).Name
	}
	assert.Contains(t, []string{"abababab", "babababa"}, names)

	h := s.got(s.Play("c", layers.PlayOptions{Hold: time.Hour}))
	assert.Equal(t, layers.PhaseMain, s.wait(100).Phase(h), "none interrupts the host's")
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
