package layers_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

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
		inPlace, err := clips.NewLibrary(spec.Model).Play(*name)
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
