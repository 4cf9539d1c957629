package layers_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

const carousel = "{platform: {position: [2, 0, 0], velocity: [1.5, 0.4, -1], turnRate: 40}}"

func TestAPlatformCarriesAStandingCharacter(t *testing.T) {
	s := start(t, basic(t), 60).until(0.5)
	toe := s.world(anim.LeftToes)

	// A quarter turn about a point 2 m to the left, which itself goes 3 m up.
	s.before = func(dt time.Duration) {
		done := float32((s.Now()+dt).Seconds()-0.5) / 2
		s.ok(s.SetPlatform(layers.Platform{Position: mgl32.Vec3{2, 3 * done, 0}, Yaw: done * math.Pi / 2}))
	}
	s.ok(s.SetPlatform(layers.Platform{Position: mgl32.Vec3{2, 0, 0}}))
	s.until(2.5)

	root := s.Root()
	assert.InDeltaSlice(t, []float32{2, 3, 2}, root.Position[:], 1e-3)
	assert.InDelta(t, math.Pi/2, root.Yaw, 1e-3)
	got := s.world(anim.LeftToes)
	assert.InDeltaSlice(t, []float32{2 + toe[2], 3 + toe[1], 2 - toe[0]}, got[:], 3e-3)
	assert.Empty(t, s.times(locomotion, layers.EventFootstep))

	s.before = nil
	s.LeavePlatform()
	assert.Equal(t, root, s.wait(1).Root())
}

func TestAWalkOnAPlatformIsTheWalkOnTheGround(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		still := try(t, def, 60, 5, levelGround, "{moveTo: [[0, 0, 2], [1, 0, 2]]}")
		moving := try(t, def, 60, 5, levelGround, carousel, "{moveTo: [[0, 0, 2], [1, 0, 2]]}", "{at: 2, shiftOrigin: [5, 1, 5]}")
		assert.Len(t, moving.footsteps, len(still.footsteps))
		assert.InDelta(t, still.Slip.Value, moving.Slip.Value, 0.002)
		assert.Less(t, moving.Slide.Value, 0.02)
	})
}

func TestUnderAHostTheGaitGoesByTheVelocityOverThePlatform(t *testing.T) {
	def := basic(t)
	standing := try(t, def, 60, 4, levelGround, carousel, "{host: {velocity: [0, 0, 0]}}")
	assert.Empty(t, standing.footsteps)
	assert.Less(t, standing.Slip.Value, 0.002)
	assert.Greater(t, standing.run.Character.Root().Position.Len(), float32(4))

	const walk = "{host: {velocity: [0, 0, 1.2]}}"
	walking := try(t, def, 60, 4, levelGround, "{platform: {velocity: [0, 0, -1.2]}}", walk)
	assert.Len(t, walking.footsteps, len(try(t, def, 60, 4, levelGround, walk).footsteps))
	assert.Less(t, walking.Slide.Value, 0.02)
	assert.Less(t, walking.run.Character.Root().Position.Len(), float32(0.01))
}

func TestAJumpInALiftIsTheJumpOnTheGround(t *testing.T) {
	const speed = 3
	for _, rate := range []int{8, 60, 144, 1000} {
		for _, climb := range []float32{1, -2, 5} {
			for _, sensed := range []bool{false, true} {
				what := fmt.Sprintf("%d Hz, %v m/s, ground function %v", rate, climb, sensed)
				s := start(t, poise.Mannequin(), rate)
				var deck layers.Platform
				s.ok(s.SetPlatform(deck))
				s.before = func(dt time.Duration) {
					deck.Position[1] = climb * float32((s.Now() + dt).Seconds())
					s.ok(s.SetPlatform(deck))
				}
				if sensed {
					s.SetGroundFunc(func(mgl32.Vec3) (layers.Ground, bool) { return layers.Ground{Height: deck.Position.Y()}, true })
				}

				s.until(0.5).ok(s.Jump(speed))
				assert.InDelta(t, speed*0.25-gravity*0.25*0.25/2, s.until(0.75).Root().Position.Y()-0.75*climb, 1e-3, what)
				landed := s.await(layers.EventLanded)
				assert.InDelta(t, 0.5+2*speed/gravity, landed.Time.Seconds(), 1.0/60, what)
				assert.InDelta(t, speed, landed.Args[0], 1e-4, what)
				assert.InDelta(t, 2*climb, s.until(2).Root().Position.Y(), 1e-4, what)
			}
		}
	}
}

func TestAHostsFlightInALiftGoesByItsSpeedOverTheDeck(t *testing.T) {
	for _, climb := range []float32{3, -3} {
		for name, leaves := range map[string]float32{"jump": 2, "fall": -0.1} {
			s := start(t, poise.Mannequin(), 60)
			s.ok(s.SetPlatform(layers.Platform{Velocity: mgl32.Vec3{0, climb, 0}}))
			e := s.host()
			e.velocity[1] = climb
			s.wait(0.5)

			e.Airborne = true
			e.velocity[1] = climb + leaves
			s.wait(0.2)
			e.velocity[1] = climb - 2
			s.wait(0.2)
			e.Airborne = false
			e.velocity[1] = climb
			assert.InDelta(t, 2, s.await(layers.EventLanded).Args[0], 1e-3)
			assert.Equal(t, "takeoff "+name, s.story(locomotion)[0])
		}
	}
}

func TestAPlatformIsRecorded(t *testing.T) {
	c := poise.Mannequin().New(1)
	recording, err := c.Record()
	require.NoError(t, err)
	for tick := range 40 {
		require.NoError(t, c.SetPlatform(layers.Platform{Position: mgl32.Vec3{0.013 * float32(tick), 0, 1}, Yaw: 0.01 * float32(tick)}))
		if tick == 25 {
			c.LeavePlatform()
		}
		require.NoError(t, c.Tick(20*ms))
	}

	text, err := recording.Scenario("")
	require.NoError(t, err)
	s, err := scenario.Parse("recorded.yaml", text, scenario.Options{})
	require.NoError(t, err)
	run := s.Start()
	require.NoError(t, run.Play(func() error { return nil }))
	assert.Equal(t, c.Root(), run.Character.Root())

	assert.ErrorContains(t, c.SetPlatform(layers.Platform{Yaw: float32(math.NaN())}), "platform yaw")
}

func ExampleStack_SetPlatform() {
	c := poise.Mannequin().New(1)
	for tick := range 51 {
		lift := mgl32.Vec3{0, 0.02 * float32(tick), 0}
		_ = c.SetPlatform(layers.Platform{Position: lift})
		_ = c.Tick(time.Second / 50)
	}
	c.LeavePlatform()
	fmt.Printf("%.2f\n", c.Root().Position)
	// Output: [0.00 1.00 0.00]
}
