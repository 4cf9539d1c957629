package layers_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

const gravity = 9.81

func TestAJumpIsAParabolaAndTheBodyRisesOnce(t *testing.T) {
	onPlayers(t, func(t *testing.T, def *poise.Definition) {
		const speed = 5
		s := start(t, def, 60)
		standing := s.wait(1).world(anim.Hips).Y()
		s.ok(s.Jump(speed))
		assert.False(t, s.Grounded())

		for s.tick(); !s.Grounded(); s.tick() {
			flown := s.Now().Seconds() - 1
			height := s.Root().Position.Y()
			require.InDelta(t, speed*flown-gravity*flown*flown/2, height, 1e-4)
			require.Greater(t, s.world(anim.Hips).Y(), standing, "it does not crouch first")
			require.Less(t, s.world(anim.Hips).Y()-height, standing+0.13, "nor rise by the clip as well")
			if flown > 0.15 {
				require.True(t, s.legsPlay("Jump") && !s.legsPlay("Idle_Loop"))
			}
		}

		landed := s.Events()[0]
		assert.Equal(t, []string{"takeoff jump", "landed Jump_Land"}, s.story(locomotion))
		assert.InDelta(t, 1+2*speed/gravity, landed.Time.Seconds(), 1.0/60)
		assert.InDelta(t, speed, landed.Args[0], 1e-6)
		assert.InDelta(t, 0, s.Root().Position.Y(), 1e-6)
		assert.Empty(t, s.times(locomotion, layers.EventFootstep))

		assert.Less(t, s.wait(0.12).world(anim.Hips).Y(), standing-0.05, "the knees give at once")
		assert.False(t, s.wait(2).legsPlay("Jump"))
	})
}

func TestTheLandingIsChosenByTheImpact(t *testing.T) {
	for speed, clip := range map[float32]string{1.5: "", 4: "Jump_Land", 9: "Jump_Full_Short"} {
		s := start(t, knightPlayer(t), 60)
		s.ok(s.Jump(speed))
		assert.Equal(t, clip, s.await(layers.EventLanded).Name)
	}
}

func TestAtARunTheLandingIsAddedToTheStride(t *testing.T) {
	s := start(t, quaterniusPlayer(t), 60)
	lowest := func(span float64) float32 {
		low := float32(math.MaxFloat32)
		s.after = func() { low = min(low, s.world(anim.Hips).Y()) }
		s.wait(span).after = nil
		return low
	}
	s.steer(0, 5.8).wait(1)
	running := lowest(1)

	s.ok(s.Jump(5))
	s.await(layers.EventLanded)
	s.events = nil
	assert.Less(t, lowest(0.3), running-0.03)
	assert.InDelta(t, 1, s.weightOf(locomotion, "Jog_Fwd_Loop"), 0.01)
	assert.InDelta(t, 5.8, s.speed(), 1e-3)
	assert.Len(t, s.times(locomotion, layers.EventFootstep), 1)
}

// ledge is ground that is at a height beyond a distance along Z, and at 0 before it.
func ledge(from, height float32) layers.GroundFunc {
	return func(at mgl32.Vec3) (layers.Ground, bool) {
		if at.Z() > from {
			return layers.Ground{Height: height}, true
		}
		return layers.Ground{}, true
	}
}

func TestAJumpLandsOnTheGroundFunctionsGround(t *testing.T) {
	for _, height := range []float32{0.8, -2} {
		s := start(t, quaterniusPlayer(t), 60)
		s.SetGroundFunc(ledge(3.5, height))
		s.steer(0, 3).wait(1).ok(s.Jump(5))

		landed := s.await(layers.EventLanded)
		assert.InDelta(t, height, landed.Position.Y(), 1e-5)
		assert.InDelta(t, math.Sqrt(25-2*gravity*float64(height)), landed.Args[0], 1e-4)
	}
}

func TestTheMoverFallsOffALedgeIfAskedTo(t *testing.T) {
	for _, rate := range []int{10, 60, 240} {
		s := start(t, quaterniusPlayer(t), rate).tune(func(c *layers.Config) { c.Locomotion.FallHeight = 0.4 })
		s.SetGroundFunc(ledge(2, -3))
		s.steer(0, 2)
		left := s.await(layers.EventTakeOff)
		assert.Equal(t, "fall", left.Name)
		assert.InDelta(t, 2, left.Position.Z(), 0.04)
		assert.Equal(t, []string{"Jump_Loop"}, s.wait(0.4).clips(locomotion))

		landed := s.await(layers.EventLanded)
		assert.InDelta(t, math.Sqrt(2*3/gravity), (landed.Time - left.Time).Seconds(), 1.0/60)
		assert.InDelta(t, -3, s.Root().Position.Y(), 1e-5)
	}

	for fallHeight, drop := range map[float64]float32{0: -3, 0.4: -0.2} {
		s := start(t, quaterniusPlayer(t), 60).tune(func(c *layers.Config) { c.Locomotion.FallHeight = fallHeight })
		s.SetGroundFunc(ledge(2, drop))
		assert.Empty(t, s.steer(0, 2).wait(4).story(locomotion))
	}
}

func TestAHostsFlightPlaysTheClips(t *testing.T) {
	s := start(t, knightPlayer(t), 60)
	e := s.host()
	e.Airborne = true
	e.velocity[1] = 4
	s.wait(0.2)
	assert.True(t, s.legsPlay("Jump_Start") && !s.Grounded())
	assert.Equal(t, layers.Motion{}, s.Motion(), "the host has its own gravity")

	e.velocity[1] = -9
	assert.Equal(t, []string{"Jump_Idle"}, s.wait(1).clips(locomotion))
	e.Airborne = false
	e.velocity[1] = 0
	assert.InDelta(t, 9, s.await(layers.EventLanded).Args[0], 1e-3)
	assert.Equal(t, []string{"takeoff jump", "landed Jump_Full_Short"}, s.story(locomotion))
}

func TestAJumpUnderAHostIsOutputAndKeepsItsVelocity(t *testing.T) {
	s := start(t, knightPlayer(t), 60)
	e := s.host()
	e.velocity[2] = 2
	s.wait(1).ok(s.Jump(4))
	s.wait(0.4)
	assert.InDelta(t, 16/(2*gravity), e.Position.Y(), 0.02)
	assert.InDelta(t, 2, e.Velocity.Z(), 1e-3)

	s.await(layers.EventLanded)
	assert.False(t, s.wait(0.1).Motion().Locked)
	assert.InDelta(t, 0, e.Position.Y(), 1e-4)
}

func TestAFlightFollowsTheOriginAndEndsAtAWarp(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	s.ok(s.Jump(4))
	s.wait(0.2).ok(s.ShiftOrigin(mgl32.Vec3{0, 10, 0}))
	assert.InDelta(t, -10, s.await(layers.EventLanded).Position.Y(), 1e-5)

	s.ok(s.Jump(4))
	s.wait(0.2).ok(s.Warp(mgl32.Vec3{1, 2, 3}, 0))
	assert.True(t, s.Grounded())
	assert.Equal(t, mgl32.Vec3{1, 2, 3}, s.wait(1).Root().Position)
}
