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

func TestAListOfGaitsIsBlendedBySpeed(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 60)
	walk := s.GaitSpeed("walk")
	jog := s.GaitSpeed("jog")
	sprint := s.GaitSpeed("sprint")
	require.True(t, walk < jog && jog < sprint)

	for _, c := range []struct {
		speed float32
		clips []string
	}{
		{speed: walk, clips: []string{"Walk_Loop"}},
		{speed: (walk + jog) / 2, clips: []string{"Jog_Fwd_Loop", "Walk_Loop"}},
		{speed: jog * 1.05, clips: []string{"Jog_Fwd_Loop"}},
		{speed: sprint * 0.9, clips: []string{"Jog_Fwd_Loop", "Sprint_Loop"}},
		{speed: sprint * 1.05, clips: []string{"Sprint_Loop"}},
	} {
		s.steer(0, c.speed).wait(1.5)
		assert.Equal(t, c.clips, s.clips(locomotion), "at %g m/s", c.speed)
		assert.InDelta(t, c.speed, s.speed(), 1e-3)
	}
}

func TestARouteTakesAnyGaitByName(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 60)
	sprint := s.GaitSpeed("sprint")
	s.goTo(0, 200, layers.MoveOptions{GaitName: "Sprint"})
	assert.InDelta(t, sprint, s.wait(3).speed(), 1e-3)

	s.stance("crouch").wait(3)
	assert.InDelta(t, 0.73, s.speed(), 0.02, "a crouch has no sprint")
	assert.Equal(t, []string{"Crouch_Fwd_Loop"}, s.clips(locomotion))
	assert.InDelta(t, sprint, s.stance("stand").wait(3).speed(), 1e-3)
}

// turnedWalk returns the mannequin's walk with the whole body turned, so that it travels at that yaw.
func turnedWalk(t *testing.T, name string, degrees float32) *anim.Clip {
	model := poise.MannequinSpec().Model
	walk, err := model.Clip("Walk")
	require.NoError(t, err)

	turn := mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 1, 0})
	animation := walk.Animation()
	animation.Name = name
	animation.Channels = slices.Clone(animation.Channels)
	for i := range animation.Channels {
		channel := &animation.Channels[i]
		values := slices.Clone(channel.Values)
		channel.Values = values
		switch {
		case channel.Property == anim.Translation && channel.Joint == model.Humanoid.Joint(anim.Hips),
			channel.Property == anim.Translation && model.Skeleton.Parent(channel.Joint) == anim.NoJoint:
			for v := range slices.Chunk(values, 3) {
				turned := turn.Rotate(mgl32.Vec3(v))
				copy(v, turned[:])
			}
		case channel.Property == anim.Rotation && channel.Joint == model.Humanoid.Joint(anim.Hips):
			for v := range slices.Chunk(values, 4) {
				turned := turn.Mul(mgl32.Quat{V: mgl32.Vec3(v[:3]), W: v[3]})
				copy(v, turned.V[:])
				v[3] = turned.W
			}
		}
	}

	clip, err := anim.Bake(model.Skeleton, animation)
	require.NoError(t, err)
	return clip
}

func TestEachOfEightDirectionsHasItsLoop(t *testing.T) {
	gait := layers.GaitClips{
		Forward: "Walk", Backward: "WalkBack", Left: "StrafeLeft", Right: "StrafeRight",
		ForwardLeft: "FL", ForwardRight: "FR", BackwardLeft: "BL", BackwardRight: "BR",
	}
	def := only(t, layers.Set{Locomotion: layers.Locomotion{Gaits: []layers.GaitClips{gait}}},
		turnedWalk(t, "FL", 45), turnedWalk(t, "FR", -45), turnedWalk(t, "BL", 135), turnedWalk(t, "BR", -135))

	s := start(t, def, 60)
	s.ok(s.SetFacing(0))
	for i, clip := range []string{"Walk", "FL", "StrafeLeft", "BL", "WalkBack", "BR", "StrafeRight", "FR"} {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		s.steer(float32(1.2*sin), float32(1.2*cos)).wait(1)
		assert.Equal(t, []string{clip}, s.clips(locomotion))
		assert.Less(t, s.watch(s.Now().Seconds()+2, nil).Slide.Value, 0.02, clip)
	}
	assert.Zero(t, s.Root().Yaw)
}

func TestALoopOfTheWrongSpeedIsPassedOver(t *testing.T) {
	s := start(t, knightPlayer(t), 60)
	s.ok(s.SetFacing(0))
	assert.Equal(t, []string{"Running_Strafe_Left"}, s.steer(4.5, 0).wait(2).clips(locomotion))
	assert.NotContains(t, s.steer(0.7, 0).wait(2).clips(locomotion), "Running_Strafe_Left")
	assert.Contains(t, s.steer(0, -0.7).wait(2).clips(locomotion), "Walking_Backwards")
	assert.NotContains(t, s.steer(0, -4.5).wait(2).clips(locomotion), "Walking_Backwards")
}

func TestAStanceChangesOnTheMoveAndKeepsThePhase(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 240)
	standing := s.steer(0, 0.9).wait(2).world(anim.Hips).Y()

	before, _ := s.Cycle()
	s.stance("crouch")
	for range 240 {
		s.tick()
		phase, frequency := s.Cycle()
		require.InDelta(t, frequency/240, math.Remainder(phase-before, 1), 1e-3, "at %v", s.Now())
		before = phase
	}
	assert.Equal(t, "crouch", s.Stance())
	assert.Less(t, s.world(anim.Hips).Y(), standing-0.2)
	assert.Equal(t, []string{"Crouch_Idle_Loop"}, s.steer(0, 0).wait(1).clips(locomotion))
}

func TestAStanceThatIsToggledQuicklyEndsAsAskedWithNoPop(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 240)
	stances := []string{"crouch", "stand", "swim"}
	s.before = func(time.Duration) {
		if tick := int(s.stepper.Tick); tick < 200 && tick%12 == 1 {
			s.stance(stances[tick/12%3])
		}
	}
	report := s.watch(1.3, nil)
	assert.Less(t, report.Jump.Value, 0.02)
	assert.False(t, report.Rest.Measured())
	assert.Equal(t, []string{"Idle_Loop"}, s.clips(locomotion))
}

func TestASwimmerTakesNoSteps(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 60)
	s.stance("swim").wait(0.5).events = nil
	s.steer(0, 1.2).wait(4)
	assert.Equal(t, []string{"Swim_Fwd_Loop"}, s.clips(locomotion))
	assert.InDelta(t, 1, s.rateOf(locomotion, "Swim_Fwd_Loop"), 0.01)
	assert.Empty(t, s.times(locomotion, layers.EventFootstep))
}

func TestAStanceOutlastsAChangeOfProfileThatHasIt(t *testing.T) {
	stance := func(idle string) layers.Stance { return layers.Stance{Idle: []layers.Variant{{Clip: idle}}} }
	def := define(t, func(set *layers.Set, _ *layers.Config, spec *poise.Spec) {
		set.Locomotion.Stances = map[string]layers.Stance{"ready": stance("Think")}
		other := layers.Set{Idle: set.Idle}
		other.Locomotion.Stances = map[string]layers.Stance{"alert": stance("Talk"), "ready": stance("Listen")}
		spec.Profiles = map[string]layers.Profile{"other": {Set: other}}
	})

	s := start(t, def, 60)
	s.stance("ready").ok(s.SetProfile("other"))
	assert.Equal(t, []string{"Listen"}, s.wait(2).clips(locomotion))
	s.stance("alert").ok(s.SetProfile(""))
	assert.Equal(t, layers.StanceStand, s.wait(2).Stance())
}

func TestMistakesInGaitsAndStancesHaveTheirPlace(t *testing.T) {
	_, err := poise.Define(poise.Spec{Model: poise.MannequinSpec().Model, Set: &layers.Set{
		Idle: []layers.Variant{{Clip: "Idle"}},
		Locomotion: layers.Locomotion{
			Walk:    "Walk",
			Gaits:   []layers.GaitClips{{Name: "walk", Forward: "Jog"}, {Left: "StrafeLeft"}, {Forward: "Idle"}},
			Stances: map[string]layers.Stance{"stand": {}, "empty": {}},
			Air:     layers.Air{Landings: []layers.Landing{{Clip: "Step", Speed: -1}}},
		},
	}})
	for _, place := range []string{
		"gaits[0].name", "gaits[1].forward", "gaits[2].forward", "stances.stand", "stances.empty", "landings[0].speed",
	} {
		assert.ErrorContains(t, err, place)
	}
}
