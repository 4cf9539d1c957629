package layers_test

import (
	"math"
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

const talk, walkingTalk = layers.PortTalk, layers.PortWalkingTalk

func oneTalk(t testing.TB, change func(set *layers.Set, c *layers.Config)) *sim {
	if change == nil {
		return start(t, plain(t), 100)
	}
	return start(t, define(t, func(set *layers.Set, c *layers.Config, _ *poise.Spec) {
		set.Talk = set.Talk[:1]
		change(set, c)
	}), 100)
}

func TestDialogueStatePicksThePool(t *testing.T) {
	for state, want := range map[layers.Dialogue][]string{
		layers.Speaking: {"Talk"}, layers.Listening: {"Listen"}, layers.Attending: {"Listen"}, layers.Thinking: {"Think"},
		layers.Idle: nil, layers.Reacting: nil, layers.Interrupted: nil, layers.Settling: nil,
	} {
		s := oneTalk(t, nil)
		s.say(state)
		assert.Equal(t, want, s.until(2).clips(talk), "%v", state)
	}
	s := oneTalk(t, func(set *layers.Set, _ *layers.Config) { set.Listen = nil })
	s.say(layers.Listening)
	assert.Zero(t, s.until(2).weight(talk), "an absent pool means idle")
	s.say(layers.Thinking)
	assert.Zero(t, s.until(2.4).weight(talk), "thinking waits")
	assert.InDelta(t, 0.45/2, s.until(2.8).weight(talk), 1e-6)
}

func TestTalkWeight(t *testing.T) {
	s := oneTalk(t, nil)
	s.say(layers.Speaking)
	assert.InDelta(t, 0.45*smoothstep(0.2), s.until(0.1).weight(talk), 1e-6, "the energy factor is 1 until energy is given")
	s.until(1).ok(s.SetEnergy(0))
	assert.InDelta(t, 0.45*(0.2+0.8/math.E), s.until(1.1).weight(talk), 1e-6, "one time constant on")
	assert.InDelta(t, 0.45*0.2, s.until(3).weight(talk), 1e-6)
	s.ok(s.SetEnergy(0.5))
	for i, c := range [][2]float64{{1, 0.85}, {3.75, 1}, {10, 1.15}} {
		s.ok(s.SetPartner(mgl32.Vec3{0, 0, float32(c[0])}))
		assert.InDelta(t, 0.45*c[1]*0.6, s.until(float64(10*i+13)).weight(talk), 1e-5, "partner at %g m", c[0])
	}
	s.ClearPartner()
	s.say(layers.Listening)
	assert.InDelta(t, 0.45, s.until(45).weight(talk), 1e-5, "energy does not scale listening")

	s = oneTalk(t, func(_ *layers.Set, c *layers.Config) { c.Liveliness, c.Talk.Weight = 2, 0.8 })
	s.ok(s.SetEnergy(0.5))
	s.say(layers.Speaking)
	assert.InDelta(t, 0.6, s.until(1).weight(talk), 1e-6, "the cap comes before the energy factor")
}

func TestReleaseSlowsHoldsAndFades(t *testing.T) {
	for name, end := range map[string]func(s *sim){
		"when Speaking ends":        func(s *sim) { s.until(2).say(layers.Idle) },
		"ahead of the speech's end": func(s *sim) { s.until(1).ok(s.SetSpeechLeft(1600 * ms)) },
	} {
		s := oneTalk(t, nil)
		s.say(layers.Speaking)
		end(s)
		assert.InDelta(t, 0.45, s.until(2.16).weight(talk), 1e-6, name)
		assert.InDelta(t, 0.45/2, s.until(2.61).weight(talk), 1e-6, name)
		assert.Equal(t, 2*time.Second+610*ms/5, s.playing(talk)["Talk"].Time, name)
		assert.Empty(t, s.until(3.06).playing(talk), name)
	}
}

func TestTalkResumesFromWhereItHasFadedTo(t *testing.T) {
	s := oneTalk(t, nil)
	s.say(layers.Speaking)
	s.ok(s.SetSpeechLeft(2600 * ms))
	s.until(2.61).ok(s.SetSpeechLeft(5 * time.Second))
	assert.InDelta(t, 0.45*0.75, s.until(2.86).weight(talk), 1e-6)
	assert.Equal(t, (2000+122+250)*ms, s.playing(talk)["Talk"].Time)
	s.say(layers.Idle)
	s.say(layers.Speaking)
	assert.InDelta(t, 0.45, s.until(10).weight(talk), 1e-6, "the time left is forgotten when Speaking ends")
}

func TestInterruptionFreezesThenDrops(t *testing.T) {
	for port, weight := range map[string]float64{talk: 0.45, walkingTalk: 0.7} {
		s := oneTalk(t, nil)
		if port == walkingTalk {
			s.goTo(0, 20, layers.MoveOptions{Gait: layers.GaitWalk})
		}
		s.say(layers.Speaking)
		s.until(2).say(layers.Interrupted)
		s.ok(s.SetEnergy(0))
		assert.InDelta(t, weight, s.until(2.25).weight(port), 1e-6)
		s.say(layers.Settling)
		assert.InDelta(t, weight/2, s.until(2.52).weight(port), 1e-6)
		assert.Equal(t, 2*time.Second, s.playing(port)["Talk"].Time)
		assert.Zero(t, s.until(2.79).weight(port))
	}
}

func TestSpeakingAgainThawsAnInterruptedGesture(t *testing.T) {
	s := oneTalk(t, nil).say(layers.Speaking).wait(1).say(layers.Interrupted).wait(0.4).say(layers.Speaking)
	assert.Equal(t, 2*time.Second, s.wait(1).playing(talk)["Talk"].Time)
	assert.InDelta(t, 0.45, s.weight(talk), 1e-6)
}

func TestTalkVariantsAlternateAtEachLoop(t *testing.T) {
	for _, switches := range []bool{true, false} {
		s := start(t, define(t, func(_ *layers.Set, c *layers.Config, _ *poise.Spec) { c.Talk.SwitchOnLoop = switches }), 30)
		s.say(layers.Speaking)
		var seen []string
		s.after = func() {
			if clips := s.clips(talk); len(clips) == 1 {
				seen = append(seen, clips[0])
			}
		}
		assert.InDelta(t, 0.45, s.until(20).weight(talk), 1e-6)
		assert.Len(t, slices.Compact(seen), map[bool]int{true: 5, false: 1}[switches])
	}
}

// framed talks between an intro of 0.5 s and an outro of 2.4 s.
func framed(t testing.TB) *poise.Definition {
	return cached(t, "framed", func() (*poise.Definition, error) {
		return only(t, layers.Set{Talk: []layers.Gesture{{Variant: layers.Variant{Clip: "Talk"}, Intro: "Beat", Outro: "Wave"}}}), nil
	})
}

func TestIntroAndOutro(t *testing.T) {
	s := start(t, framed(t), 100)
	s.say(layers.Speaking)
	assert.Equal(t, []string{"Beat"}, s.until(0.5-0.01).clips(talk))
	assert.Equal(t, []string{"Talk"}, s.until(0.7).clips(talk))
	s.until(2).say(layers.Idle)
	assert.InDelta(t, 0.45, s.until(2.7).playing(talk)["Wave"].Weight, 1e-6)
	assert.Equal(t, 700*ms, s.until(3).playing(talk)["Wave"].Time, "the outro is cut")
	s.say(layers.Speaking)
	assert.Equal(t, []string{"Talk"}, s.until(3.5).clips(talk))
}

func TestFullBodyTalkOnlyWhileStanding(t *testing.T) {
	s := oneTalk(t, func(set *layers.Set, _ *layers.Config) { set.Talk[0].Mask = "full" })
	s.say(layers.Speaking)
	assert.InDelta(t, 0.45, s.until(1).share(talk, anim.LeftFoot), 1e-6)
	s.goTo(0, 3, layers.MoveOptions{})
	assert.Zero(t, s.until(2).share(talk, anim.LeftFoot)+s.share(walkingTalk, anim.LeftFoot))
	s.until(5).play("sit")
	assert.Zero(t, s.until(7).share(talk, anim.LeftFoot))
	assert.InDelta(t, 0.45, s.share(talk, anim.LeftHand), 1e-6)
}

func TestWalkingTalk(t *testing.T) {
	for mode, want := range map[layers.WalkingMode]float64{layers.WalkingAuto: 0.7, layers.WalkingSoftened: 0.45, layers.WalkingSuppress: 0} {
		s := oneTalk(t, func(_ *layers.Set, c *layers.Config) { c.WalkingTalk.Mode, c.Talk.Weight = mode, 0.8 })
		s.say(layers.Speaking)
		s.until(1).goTo(0, 3, layers.MoveOptions{})
		s.after = func() {
			if want > 0 {
				require.InDelta(t, 1, s.weight(talk)/0.8+s.weight(walkingTalk)/want, 1e-5, "%v: one crosses into the other", mode)
			}
		}
		assert.InDelta(t, want, s.until(2).weight(walkingTalk), 1e-6, "%v", mode)
		assert.Zero(t, s.weight(talk)+s.share(walkingTalk, anim.Head))
		if e, ok := s.playing(walkingTalk)["Talk"]; ok {
			assert.Equal(t, 2*time.Second, e.Time)
			assert.Equal(t, mode == layers.WalkingAuto, s.Definition().Rig().Additive(e.Source))
		}
		assert.InDelta(t, 0.8, s.until(5).weight(talk), 1e-6)
	}
}

func TestDerivedWalkingTalkIsTheGestureLessTheIdle(t *testing.T) {
	s := oneTalk(t, func(_ *layers.Set, c *layers.Config) { c.WalkingTalk.Weight = 1 })
	s.say(layers.Speaking)
	s.goTo(0, 9, layers.MoveOptions{Gait: layers.GaitWalk})
	rig, added := s.Definition().Rig(), s.until(2).playing(walkingTalk)["Talk"]
	idle := s.Definition().New(1).Plan().Entries[0]
	idle.Source = 0 // The first idle.
	got, want := anim.NewPose(rig.Skeleton()), anim.NewPose(rig.Skeleton())
	got.Evaluate(rig, &anim.Plan{Entries: []anim.Entry{idle, added}})
	clip, _ := s.Definition().Model().Clip("Talk")
	want.Sample(clip, added.Time)
	elbow := s.joint(anim.RightLowerArm)
	assert.InDelta(t, 1, math.Abs(float64(got.Local(elbow).Rotation.Dot(want.Local(elbow).Rotation))), 1e-6)
}

func TestTalkVariantsAreDrawnByWeightAndEmotion(t *testing.T) {
	variant := func(clip string, weight, whenSad float64) layers.Gesture {
		return layers.Gesture{Variant: layers.Variant{Clip: clip, Weight: &weight, Emotions: map[string]float64{"sad": whenSad}}}
	}
	def := only(t, layers.Set{Talk: []layers.Gesture{variant("Talk", 1, 9), variant("TalkOpen", 3, 1), variant("Think", 0, 1)}})
	for emotion, want := range map[string]float64{"": 0.25, "sad": 0.75} {
		first := map[string]float64{}
		for seed := range uint64(400) {
			s := &sim{Character: def.New(seed), t: t, stepper: poise.Stepper{Rate: 1}}
			s.SetEmotion(emotion)
			clip := s.say(layers.Speaking).wait(1).clips(talk)[0]
			first[clip] += 1.0 / 400
			require.NotEqual(t, clip, s.say(layers.Idle).wait(2).say(layers.Speaking).wait(1).clips(talk)[0], "never the same twice running")
		}
		assert.InDeltaMapValues(t, map[string]float64{"Talk": want, "TalkOpen": 1 - want}, first, 0.06, emotion)
	}
}

func TestListeningCarriesOnUntilThinkingBegins(t *testing.T) {
	s := start(t, plain(t), 10).say(layers.Listening)
	s.ok(s.SetEnergy(0))
	assert.InDelta(t, 0.45, s.wait(1).say(layers.Thinking).wait(0.4).weightOf(talk, "Listen"), 1e-6)
	assert.InDelta(t, 0.45/2, s.wait(0.4).weightOf(talk, "Think"), 1e-6)
	assert.InDelta(t, 0.45, s.weight(talk), 1e-6, "the two make one crossfade")
	assert.InDelta(t, 0.45, s.wait(1).weightOf(talk, "Think"), 1e-6, "energy does not scale thinking")
}

func TestTalkHasTheUpperBodyAndMayAddToIt(t *testing.T) {
	s := start(t, plain(t), 10).say(layers.Speaking).wait(1)
	for role, want := range map[anim.Role]float64{anim.Hips: 0, anim.Spine: 0.15, anim.Head: 0.45, anim.LeftHand: 0.45, anim.LeftFoot: 0} {
		assert.InDelta(t, want, s.share(talk, role), 1e-6, "%v", role)
		assert.InDelta(t, 1-want, s.share(locomotion, role), 1e-6, "%v", role)
	}

	s = start(t, only(t, layers.Set{Talk: []layers.Gesture{{Variant: layers.Variant{Clip: "Talk"}, Additive: true}}}), 10)
	assert.InDelta(t, 0.45, s.say(layers.Speaking).wait(1).share(talk, anim.LeftHand), 1e-6)
	assert.InDelta(t, 1, s.share(locomotion, anim.LeftHand), 1e-6, "an additive entry covers nothing")
}

func TestEnergyAndProximityScaleTalkWithinTheirLimits(t *testing.T) {
	s := start(t, plain(t), 10).tune(func(c *layers.Config) { c.Talk.Weight = 0.95 }).say(layers.Speaking)
	s.ok(s.SetEnergy(7))
	s.ok(s.SetPartner(mgl32.Vec3{0, 0, 9}))
	assert.InDelta(t, 1, s.wait(9).weight(talk), 1e-5, "0.95 × 1.15 is capped")
	s.ok(s.SetEnergy(-7))
	s.ok(s.Warp(mgl32.Vec3{0, 0, 8}, 0))
	assert.InDelta(t, 0.95*0.85*0.2, s.wait(9).weight(talk), 1e-5, "the distance is from where the character now is")
	s.goTo(0, -100, layers.MoveOptions{})
	assert.InDelta(t, 0.7*1.15*0.2, s.wait(12).weight(walkingTalk), 1e-5)
}

func TestWalkingTalkFadesAndReleasesAsTalkDoes(t *testing.T) {
	for mode, full := range map[layers.WalkingMode]float64{layers.WalkingAuto: 0.7, layers.WalkingSoftened: 0.3} {
		s := start(t, plain(t), 100).tune(func(c *layers.Config) { c.WalkingTalk.Mode, c.Talk.Weight = mode, 0.3 })
		s.goTo(0, 50, layers.MoveOptions{})
		s.ok(s.SetEnergy(0.5))
		assert.InDelta(t, full*0.6/2, s.wait(1).say(layers.Speaking).wait(0.25).weight(walkingTalk), 1e-6, "%v", mode)
		assert.InDelta(t, full*0.6/2, s.wait(1).say(layers.Idle).wait(0.16+0.45).weight(walkingTalk), 1e-6, "%v", mode)
		assert.InDelta(t, 0.2, s.rateOf(walkingTalk, "Talk"), 1e-6, "%v", mode)
	}
}

func TestAnAuthoredWalkingTalkKeepsThePhaseOfItsGesture(t *testing.T) {
	s := start(t, only(t, layers.Set{
		Locomotion: layers.Locomotion{Walk: "Walk"}, Talk: []layers.Gesture{{Variant: layers.Variant{Clip: "Talk"}, Walking: "Wave"}},
	}), 10)
	s.say(layers.Speaking).goTo(0, 9, layers.MoveOptions{})
	e := s.wait(2).playing(walkingTalk)["Wave"]
	assert.InDelta(t, 2.4*2/4, e.Time.Seconds(), 1e-6)
	assert.InDelta(t, 0.7, s.share(walkingTalk, anim.LeftHand), 1e-6)
	assert.InDelta(t, 1, s.share(locomotion, anim.LeftHand), 1e-6, "it adds to the swing")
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
