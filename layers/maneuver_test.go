package layers_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/layers"
)

// record notes each start, stop, turn and change of gait that gets full weight.
func (s *sim) record() *[]string {
	var seen []string
	s.after = func() {
		for name, e := range s.playing(locomotion) {
			if e.Weight > 0.99 && !strings.HasPrefix(name, "Idle") && name != "Walk" && name != "Jog" {
				seen = slices.Compact(append(seen, name))
			}
		}
	}
	return &seen
}

func TestStartsAreChosenByAngleAndSpeed(t *testing.T) {
	for degrees, want := range map[float64]string{0: "", -50: "", 70: "Left90", -130: "Right90", 140: "Left180", -179: "Right180"} {
		for gait, prefix := range map[layers.Gait]string{layers.GaitWalk: "WalkStart", layers.GaitJog: "JogStart"} {
			s := start(t, poise.Mannequin(), 60)
			seen := s.record()
			target := mgl32.Vec3{float32(math.Sin(degrees * degree)), 0, float32(math.Cos(degrees * degree))}.Mul(30)
			s.got(s.MoveTo([]mgl32.Vec3{target}, layers.MoveOptions{Gait: gait}))
			s.until(0.5).timeUntil(func() bool { return len(s.clips(locomotion)) > 1 })
			assert.Less(t, angleBetween(s.Root().Matrix().Col(2).Vec3(), target.Sub(s.Root().Position)), 0.5, "the clip is bent to face the way by its handoff")
			s.until(3)
			assert.Equal(t, []string{prefix + want}, *seen, "%g°", degrees)
			assert.Less(t, angleBetween(s.Motion().Displacement, target.Sub(s.Root().Position)), 0.1)
		}
	}
}

func TestTurnsEndAtTheAskedFacing(t *testing.T) {
	for degrees, want := range map[float32][]string{40: nil, 65: {"TurnLeft90"}, -120: {"TurnRight90"}, 150: {"TurnLeft180"}, -178: {"TurnRight180"}} {
		s := start(t, poise.Mannequin(), 60)
		seen := s.record()
		s.got(s.Face(degrees * degree))
		s.await(layers.EventArrived)
		assert.InDelta(t, degrees, wrapped(s.until(3).Root().Yaw), 1e-3)
		assert.Zero(t, s.Root().Position)
		assert.Equal(t, want, *seen)
	}
}

func TestPlantedStopsEndAtTheAskedPlace(t *testing.T) {
	for _, c := range []struct {
		o    layers.MoveOptions
		want []string
	}{
		{layers.MoveOptions{Gait: layers.GaitWalk}, []string{"WalkStopLeft", "WalkStopRight"}},
		{layers.MoveOptions{Gait: layers.GaitJog}, []string{"JogStop"}},
		{layers.MoveOptions{Speed: 0.65}, []string{"WalkStopSlow"}},
	} {
		var stops []string
		for i := range 20 {
			s, distance := start(t, poise.Mannequin(), 60), 9+float32(i)/9
			seen := s.record()
			s.goTo(0, distance, c.o)
			s.await(layers.EventArrived)
			assert.Less(t, s.until(s.Now().Seconds()+1).Root().Position.Sub(mgl32.Vec3{0, 0, distance}).Len(), float32(1e-5))
			stops = append(stops, slices.DeleteFunc(*seen, func(name string) bool { return !strings.Contains(name, "Stop") })...)
		}
		assert.Len(t, stops, 20, "%+v: the strides are timed to meet a stop", c.o)
		assert.Equal(t, c.want, slices.Compact(slices.Sorted(slices.Values(stops))))
	}
}

func TestWalksPlantTheirStopsOnlyIfAsked(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	config, seen := s.Config(), s.record()
	config.Locomotion.PlantedWalkStops = false
	s.ok(s.SetConfig(config))
	s.goTo(0, 5, layers.MoveOptions{})
	s.await(layers.EventArrived)
	assert.Equal(t, []string{"WalkStart"}, *seen)
}

func TestGaitChangesAndHalts(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	seen := s.record()
	s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
	s.until(3).goTo(0, 100, layers.MoveOptions{Gait: layers.GaitJog})
	h := s.until(6).goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
	s.until(9).Stop(h)
	h = s.until(12).goTo(0, 100, layers.MoveOptions{Gait: layers.GaitJog})
	at := s.until(15).Root()
	s.StopNow(h)
	assert.Equal(t, at, s.until(18).Root())
	assert.Regexp(t, `^WalkStart WalkToJog\w+ JogToWalk\w+ WalkStop(Left|Right) JogStart JogStopAbrupt$`, strings.Join(*seen, " "))
}

func TestAHostsHintsChooseStartsAndStops(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	host, seen := s.host(), s.record()
	host.DesiredSpeed, host.Steering, host.velocity = new(float32(1.3)), new(float32(90*degree)), mgl32.Vec3{1.3, 0, 0}
	assert.True(t, s.until(0.5).Motion().Locked)
	assert.InDelta(t, 90, wrapped(s.until(3).Root().Yaw), 0.1)
	assert.False(t, s.Motion().Locked)

	host.Steering, host.DistanceLeft = nil, new(float32)
	s.between = func() {
		if *host.DistanceLeft = max(8-host.Position[0]-s.Motion().Displacement[0], 0); *host.DistanceLeft < 0.01 {
			host.velocity, host.DesiredSpeed = mgl32.Vec3{}, nil
		}
	}
	s.between()
	assert.InDelta(t, 8, s.until(10).Root().Position[0], 0.03)
	assert.Regexp(t, `^WalkStartLeft90 WalkStop(Left|Right)$`, strings.Join(*seen, " "))
}

func TestClipsWithNoRootMotionAreMeasuredByTheirFeet(t *testing.T) {
	spec := poise.MannequinSpec()
	for _, name := range []*string{&spec.Set.Locomotion.Turns.Left90, &spec.Set.Locomotion.WalkStarts.Forward} {
		inPlace, err := clips.NewLibrary(spec.Model).Prepare(*name, clips.PrepareOptions{})
		assert.NoError(t, err)
		a := inPlace.Clip.Animation()
		a.Name = "InPlace" + *name
		clip, err := anim.Bake(spec.Model.Skeleton, a)
		assert.NoError(t, err)
		*name, spec.Clips = a.Name, append(spec.Clips, clip)
	}
	def, err := poise.Define(spec)
	assert.NoError(t, err)
	for _, order := range []func(s *sim){func(s *sim) { s.got(s.Face(90 * degree)) }, func(s *sim) { s.goTo(0, 9, layers.MoveOptions{Gait: layers.GaitWalk}) }} {
		got, want := start(t, def, 60), start(t, poise.Mannequin(), 60)
		order(got)
		order(want)
		assert.Contains(t, got.until(0.6).clips(locomotion)[0], "InPlace")
		assert.Less(t, got.Root().Position.Sub(want.until(0.6).Root().Position).Len(), float32(0.03))
		assert.InDelta(t, wrapped(want.Root().Yaw), wrapped(got.Root().Yaw), 15, "the feet swivel a little, which hides part of the turn")
	}
}

func TestEachOptionalClipWorksAlone(t *testing.T) {
	walkOn := func(s *sim, gait layers.Gait) layers.Handle {
		h := s.goTo(0, 100, layers.MoveOptions{Gait: gait})
		s.wait(3)
		return h
	}
	var halves [2]layers.Locomotion // Each has one of every pair, and lacks whatever the other has.
	halves[0].WalkStarts.Right90, halves[1].JogStarts.Forward = "WalkStartRight90", "JogStart"
	halves[0].WalkToJog.Left, halves[1].WalkToJog.Right = "WalkToJogLeft", "WalkToJogRight"
	halves[0].JogToWalk.Right, halves[1].JogToWalk.Left = "JogToWalkRight", "JogToWalkLeft"
	halves[0].WalkStops.Abrupt, halves[1].JogStops.Plant = "WalkStopAbrupt", "JogStop"
	halves[0].Turns.Left90, halves[1].Turns.Left180 = "TurnLeft90", "TurnLeft180"
	for i, want := range [][]string{
		{"TurnLeft90", "WalkStartRight90", "WalkToJogLeft", "JogToWalkRight", "WalkStopAbrupt", "WalkToJogLeft"},
		{"TurnLeft180", "WalkToJogRight", "JogToWalkLeft", "JogStart", "JogStop"},
	} {
		halves[i].Walk, halves[i].Jog = "Walk", "Jog"
		s := start(t, only(t, layers.Set{Locomotion: halves[i]}), 30)
		seen := s.record()
		s.got(s.Face(140 * degree))
		assert.InDelta(t, 140, wrapped(s.wait(3).Root().Yaw), 1e-3)
		s.ok(s.Warp(mgl32.Vec3{}, 90*degree))
		walkOn(s, layers.GaitWalk)
		walkOn(s, layers.GaitJog)
		s.StopNow(walkOn(s, layers.GaitWalk))
		s.Stop(walkOn(s.wait(2), layers.GaitJog))
		s.wait(3)
		assert.Equal(t, want, *seen)
	}
}

func TestAStopOrAChangeOfGaitBeginsOnItsOwnFoot(t *testing.T) {
	for name, order := range map[string]func(s *sim){
		"WalkStop":  func(s *sim) { s.Stop(s.Moving()) },
		"WalkToJog": func(s *sim) { s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitJog}) },
	} {
		sides := map[string]bool{}
		for i := range 6 {
			s := start(t, poise.Mannequin(), 60)
			s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
			order(s.wait(3 + float64(i)/6))
			assert.Less(t, s.timeUntil(func() bool { return s.legsPlay(name) }), 0.56, "within one step")
			side := map[bool]string{true: "left", false: "right"}[s.legsPlay(name+"Left")]
			assert.Equal(t, side, s.await(layers.EventFootstep).Name)
			assert.NotEqual(t, side, s.events[len(s.events)-2].Name, "the feet go on alternating")
			sides[side] = true
		}
		assert.Len(t, sides, 2, name)
	}
}

func TestAStartIsScaledToTheSpeedAndLeftIfTheHostDoesOtherwise(t *testing.T) {
	travel := func(speed float32) float32 {
		s := start(t, poise.Mannequin(), 20)
		s.goTo(0, 9, layers.MoveOptions{Speed: speed})
		assert.Equal(t, []string{"WalkStart"}, s.wait(0.8).clips(locomotion))
		return s.Root().Position[2]
	}
	assert.InDelta(t, 1.5/1.1, travel(1.5)/travel(1.1), 1e-3)

	s := start(t, poise.Mannequin(), 20)
	host := s.host()
	host.defiant, host.DesiredSpeed, host.velocity = true, new(float32(1.3)), mgl32.Vec3{0, 0, 2.8}
	assert.True(t, s.wait(0.1).legsPlay("WalkStart"))
	assert.False(t, s.wait(0.5).legsPlay("WalkStart"))
	assert.Equal(t, layers.Motion{}, s.Motion())
}

func TestAStartHandsOverInStepWithItsGait(t *testing.T) {
	rig := poise.Mannequin().Rig()
	from, to := anim.NewPose(rig.Skeleton()), anim.NewPose(rig.Skeleton())
	for _, gait := range []layers.Gait{layers.GaitWalk, layers.GaitJog} {
		for _, goal := range []mgl32.Vec3{{0, 0, 30}, {30, 0, 0}, {-30, 0, 0}, {-1, 0, -30}} {
			s := start(t, poise.Mannequin(), 60)
			s.got(s.MoveTo([]mgl32.Vec3{goal}, layers.MoveOptions{Gait: gait}))
			s.until(0.5).timeUntil(func() bool { return len(s.clips(locomotion)) > 1 })
			entries, toe := s.Plan().Entries, s.joint(anim.LeftToes)
			from.Sample(rig.Clip(entries[0].Source), entries[0].Time)
			to.Sample(rig.Clip(entries[1].Source), entries[1].Time)
			assert.Less(t, from.Position(toe).Sub(to.Position(toe)).Len(), float32(0.05), "%v", s.clips(locomotion))
		}
	}
}

func TestStartsAndStopsKeepToTheConfig(t *testing.T) {
	for i := range 8 {
		s := start(t, poise.Mannequin(), 60).tune(func(c *layers.Config) {
			c.Locomotion.RateMin, c.Locomotion.RateMax = 0.97, 1.03
		})
		s.goTo(0, 6+float32(i)/10, layers.MoveOptions{Gait: layers.GaitWalk})
		for s.wait(1.5); s.Moving() != 0 && !s.legsPlay("Stop"); {
			if rate := s.rateOf(locomotion, "Walk"); s.weightOf(locomotion, "Walk") > 0.8 && !s.legsPlay("Stop") {
				require.InDelta(t, 1, rate, 0.0301, "while the strides are timed for a stop")
			}
		}
	}
	for name, c := range map[string]struct {
		distance float32
		change   func(c *layers.LocomotionConfig)
		starts   bool
	}{
		"with room to stop after it":   {2, func(*layers.LocomotionConfig) {}, true},
		"with weak brakes":             {2, func(c *layers.LocomotionConfig) { c.Acceleration = 0.5 }, false},
		"with no room":                 {1, func(*layers.LocomotionConfig) {}, false},
		"with an early enough handoff": {1, func(c *layers.LocomotionConfig) { c.Handoff = 0.4 }, true},
	} {
		s := start(t, poise.Mannequin(), 10).tune(func(config *layers.Config) { c.change(&config.Locomotion) })
		s.goTo(0, c.distance, layers.MoveOptions{})
		assert.Equal(t, c.starts, s.wait(0.2).legsPlay("Start"), name)
	}
}
