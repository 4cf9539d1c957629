package layers_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// movingRig loads a real rig with a set, once.
func movingRig(t testing.TB, model, text string) *poise.Definition {
	path := testassets.Path(t, model)
	return cached(t, path+text, func() (*poise.Definition, error) { return fromFile(t, path, text), nil })
}

func quaterniusPlayer(t testing.TB) *poise.Definition {
	return movingRig(t, testassets.Quaternius, `
set:
  idle: Idle_Loop
  locomotion:
    gaits:
      - {name: sprint, forward: Sprint_Loop}
      - {name: walk, forward: Walk_Loop}
      - {name: jog, forward: Jog_Fwd_Loop}
    stances:
      crouch: {idle: Crouch_Idle_Loop, gaits: Crouch_Fwd_Loop}
      swim: {idle: Swim_Idle_Loop, gaits: {forward: Swim_Fwd_Loop, speed: 1.2}, afloat: true}
    air: {takeOff: Jump_Start, fall: Jump_Loop, landings: Jump_Land}
  actions: {roll: Roll_RM}
`)
}

func knightPlayer(t testing.TB) *poise.Definition {
	return movingRig(t, testassets.Knight, `
set:
  idle: Idle
  locomotion:
    gaits:
      - {name: sneak, forward: Walking_C}
      - {name: walk, forward: Walking_A, backward: Walking_Backwards}
      - {name: jog, forward: Running_B}
      - {name: sprint, forward: Running_A, left: Running_Strafe_Left, right: Running_Strafe_Right}
    stances:
      crouch: {idle: 2H_Melee_Idle, gaits: Walking_B}
    air:
      takeOff: Jump_Start
      fall: Jump_Idle
      landings: [{clip: Jump_Land, speed: 2}, {clip: Jump_Full_Short, speed: 8}]
  actions: {roll: Dodge_Forward}
`)
}

func onPlayers(t *testing.T, test func(t *testing.T, def *poise.Definition)) {
	for name, def := range map[string]func(testing.TB) *poise.Definition{"quaternius": quaterniusPlayer, "knight": knightPlayer} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, def(t))
		})
	}
}

func (s *sim) steer(x, z float32) *sim {
	s.ok(s.Steer(mgl32.Vec3{x, 0, z}))
	return s
}

func (s *sim) stance(name string) *sim {
	s.ok(s.SetStance(name))
	return s
}

// velocity returns the root's in the last tick.
func (s *sim) velocity() mgl32.Vec3 { return s.Motion().Displacement.Mul(float32(s.stepper.Rate)) }

// orderAtRandom gives one of locomotion's commands, or none.
func orderAtRandom(t testing.TB, c *poise.Character, r *rand.Rand) {
	number := func(most float32) float32 { return most * (2*r.Float32() - 1) }
	point := mgl32.Vec3{number(8), 0, number(8)}
	stances := []string{"stand", "crouch"}

	var err error
	switch r.IntN(60) {
	case 0, 1, 2, 3, 4, 5:
		err = c.Steer(point)
	case 6:
		err = c.Steer(mgl32.Vec3{})
	case 7:
		err = c.SetFacing(number(4))
	case 8:
		c.FaceTravel()
	case 9, 10, 11:
		err = c.SetStance(stances[r.IntN(2)])
	case 12, 13:
		_ = c.Jump(3 + number(2)) // An action may have the root.
	case 14:
		_, err = c.Follow(point, layers.FollowOptions{Distance: 1})
	case 15:
		_, err = c.MoveTo([]mgl32.Vec3{point}, layers.MoveOptions{GaitName: "sprint"})
	case 16:
		c.StopNow(c.Moving())
	case 17:
		err = c.Report(layers.Host{Position: c.Root().Position, Velocity: point, Airborne: r.IntN(2) == 0})
	case 18, 19:
		c.TakeRoot()
	case 20:
		err = c.ShiftOrigin(point)
	case 21:
		if r.IntN(4) == 0 {
			_, _ = c.Play("roll", layers.PlayOptions{})
		}
	}
	noError(t, err)
}

func TestRandomMovingSurvivesSnapshots(t *testing.T) {
	onPlayers(t, func(t *testing.T, def *poise.Definition) {
		c := def.New(3)
		config := c.Config()
		config.StartPhase = layers.StartPhaseRandom
		config.SpeedSpread = 0.1
		config.Locomotion.Lean = true
		require.NoError(t, c.SetConfig(config))

		play := func(c *poise.Character, seed uint64) {
			r := rand.New(rand.NewPCG(seed, 1))
			for range 60 {
				orderAtRandom(t, c, r)
				noError(t, c.Tick(time.Duration(1+r.IntN(40))*ms))
			}
		}

		for seed := range uint64(100) {
			var saved, read layers.Snapshot
			require.NoError(t, c.Save(&saved))
			data, err := saved.MarshalBinary()
			require.NoError(t, err)
			require.NoError(t, read.UnmarshalBinary(data))
			twin := def.New(0)
			require.NoError(t, twin.Restore(&read), "seed %d", seed)

			play(c, seed)
			play(twin, seed)
			matrices := c.Pose().Matrices(nil)
			require.Equal(t, matrices, twin.Pose().Matrices(nil), "seed %d", seed)
			require.Equal(t, c.Root(), twin.Root(), "seed %d", seed)
			require.False(t, math.IsNaN(float64(matrices[len(matrices)-1][12]+c.Root().Position.Len())), "seed %d", seed)
		}
	})
}

func TestMovingAllocatesNothing(t *testing.T) {
	c := quaterniusPlayer(t).New(1)
	r := rand.New(rand.NewPCG(1, 1))
	assert.Zero(t, statetest.Allocations(func() {
		for range 3000 {
			orderAtRandom(t, c, r)
			noError(t, c.Tick(16*ms))
		}
	}))
}

func TestBadOrdersToMoveAreRefused(t *testing.T) {
	c := quaterniusPlayer(t).New(1)
	nan := float32(math.NaN())
	assert.ErrorContains(t, c.Steer(mgl32.Vec3{nan, 0, 0}), "velocity")
	assert.ErrorContains(t, c.SetFacing(nan), "yaw")
	assert.ErrorContains(t, c.Jump(0), "above 0")
	assert.ErrorContains(t, c.Jump(-1), "speed")
	assert.ErrorContains(t, c.SetStance("crouhc"), `the closest is "crouch"`)

	_, err := c.Follow(mgl32.Vec3{}, layers.FollowOptions{Distance: -1})
	assert.ErrorContains(t, err, "distance")
	_, err = c.MoveTo([]mgl32.Vec3{{}}, layers.MoveOptions{GaitName: "sprnt"})
	assert.ErrorContains(t, err, `the closest is "sprint"`)
	assert.ErrorIs(t, only(t, layers.Set{}).New(1).Steer(mgl32.Vec3{1, 0, 0}), layers.ErrNoContent)
}

func BenchmarkSteering(b *testing.B) {
	c := poise.Mannequin().New(1)
	for i := 0; b.Loop(); i++ {
		sin, cos := math.Sincos(float64(i) / 60)
		noError(b, c.Steer(mgl32.Vec3{float32(2 * sin), 0, float32(2 * cos)}))
		noError(b, c.Tick(time.Second/60))
	}
}
