package layers_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

const actionLimit = 0.02 // Metres.

func assertGrounded(t *testing.T, r trial, where string) {
	t.Helper()
	require.True(t, r.ActionSlip.Measured(), where)
	assert.Less(t, r.ActionSlip.Value, actionLimit, "%s\n%v", where, r.Report)
	assert.Less(t, r.ActionPenetration.Value, actionLimit, "%s\n%v", where, r.Report)
}

func TestFeetHoldUnderActions(t *testing.T) {
	actors := map[string]actor{"quaternius": quaterniusActor, "knight": knightActor, "fox": largeFox}
	onActors(t, actors, func(t *testing.T, a actor, def *poise.Definition) {
		var slip, sink float64
		for _, ground := range []string{levelGround, crossSlope, halfwayUp} {
			for _, action := range a.actions {
				for _, before := range []string{"{at: 0}", "{moveTo: [0, 0, 30], gait: walk}"} {
					r := try(t, def, 60, 3.6, ground, "{config: {feet: {actions: true, stairs: true}}}", before, "{at: 1.1, action: "+action+"}")
					assertGrounded(t, r, fmt.Sprint(action, ", ", ground, ", ", before))
					slip = max(slip, r.ActionSlip.Value)
					sink = max(sink, r.ActionPenetration.Value)
				}
			}
		}
		t.Logf("actionSlip %.1f mm, actionPenetration %.1f mm", 1000*slip, 1000*sink)
	})
}

func TestFeetHoldThroughAControllersFade(t *testing.T) {
	onActors(t, bipeds, func(t *testing.T, _ actor, def *poise.Definition) {
		var without float64
		for _, at := range []float64{1, 1.1, 1.2, 1.3} {
			script := []string{"{at: 0.3, setState: fast}", fmt.Sprintf("{at: %g, setState: low}", at), "{at: 2, setState: free}"}
			without = max(without, try(t, def, 60, 2.6, levelGround, script...).ActionPenetration.Value)
			for _, ground := range []string{levelGround, crossSlope, halfwayUp} {
				r := try(t, def, 60, 2.6, ground, append(script, "{config: {feet: {actions: true}}}")...)
				assertGrounded(t, r, fmt.Sprint(at, ", ", ground))
			}
		}
		t.Logf("without the key, a toe sinks %.0f mm", 1000*without)
		assert.Greater(t, without, 2*actionLimit, "the report sees the fault")
	})
}

func TestFeetHoldAndDoNotPopThroughInertialTransitions(t *testing.T) {
	onActors(t, bipeds, func(t *testing.T, a actor, def *poise.Definition) {
		for _, ground := range []string{levelGround, crossSlope} {
			r := try(t, def, 240, 3, ground, "{config: {feet: {actions: true}, transitions: inertial}}",
				"{moveTo: [0, 0, 30], gait: walk}", "{at: 0.7, action: "+a.actions[0]+"}")
			assertGrounded(t, r, ground)
			assert.Less(t, r.Penetration.Value, 0.01, "on the way back\n%v", r.Report)
			assert.Less(t, r.Jump.Value, 0.02, "%s\n%v", ground, r.Report)
		}
	})
}

func TestActionsSendFootsteps(t *testing.T) {
	def := quaterniusActor.define(t)
	assert.Empty(t, try(t, def, 60, 2.3, levelGround, "{at: 0.2, setState: fast}").footsteps)

	// The sprint is a loop of two steps in 0.667 s.
	for _, rate := range []int{30, 240} {
		r := try(t, def, rate, 3, levelGround, carefulFeetOn, "{at: 0.2, setState: fast}")
		var steps []layers.Event
		for _, e := range r.footsteps {
			if e.Time > time.Second {
				steps = append(steps, e)
			}
		}
		require.Len(t, steps, 6, "at %d Hz", rate)
		for i := 1; i < len(steps); i++ {
			assert.NotEqual(t, steps[i-1].Name, steps[i].Name)
		}
	}
}

func TestABodyLiesOnTheSlope(t *testing.T) {
	def := quaterniusActor.define(t)
	heights := func(ground string) (all []float64) {
		r := try(t, def, 60, 2.2, ground, carefulFeetOn, "{action: Death01}")
		s := &sim{Character: r.run.Character}
		for _, role := range []anim.Role{anim.Head, anim.Hips, anim.LeftHand, anim.RightHand, anim.LeftFoot} {
			at := s.world(role)
			all = append(all, float64(at[1])-r.run.GroundHeight(float64(at[0]), float64(at[2])))
		}
		return all
	}
	assert.InDeltaSlice(t, heights(levelGround), heights(crossSlope), 0.03)
}

func TestAnActionThatNeedsNoHelpIsLeftAsAuthored(t *testing.T) {
	def := quaterniusActor.define(t)
	plain := try(t, def, 60, 1.2, levelGround, "{action: Roll_RM}").run.Character
	careful := try(t, def, 60, 1.2, levelGround, carefulFeetOn, "{action: Roll_RM}").run.Character
	for j := range anim.Joint(def.Model().Skeleton.Len()) {
		assert.Less(t, plain.Pose().Position(j).Sub(careful.Pose().Position(j)).Len(), float32(0.01), def.Model().Skeleton.Name(j))
	}
}

// stairsAt is a ground function for stairs that climb along +Z.
func stairsAt(at mgl32.Vec3) (layers.Ground, bool) {
	return layers.Ground{Height: 0.17 * float32(math.Ceil(float64(at[2])/0.28))}, true
}

func TestCarefulFeetRollBackAndAllocateNothing(t *testing.T) {
	onActors(t, map[string]actor{"quaternius": quaterniusActor, "fox": largeFox}, func(t *testing.T, a actor, def *poise.Definition) {
		// play gives a character the random commands of some ticks.
		play := func(c *poise.Character, from, to int) {
			for tick := from; tick < to; tick++ {
				random := rand.New(rand.NewPCG(7, uint64(tick)))
				point := mgl32.Vec3{6*random.Float32() - 3, 0, 6*random.Float32() - 3}
				switch random.IntN(120) {
				case 0, 1:
					_, _ = c.MoveTo([]mgl32.Vec3{point}, layers.MoveOptions{})
				case 2:
					_, _ = c.Play(a.actions[random.IntN(len(a.actions))], layers.PlayOptions{})
				case 3:
					noError(t, c.SetPlatform(layers.Platform{Velocity: point.Mul(0.2), TurnRate: 0.3}))
				case 4:
					c.LeavePlatform()
				}
				noError(t, c.Tick(time.Duration(5+random.IntN(30))*ms))
			}
		}
		create := func() *poise.Character {
			c := def.New(1)
			config := c.Config()
			config.Feet = layers.FeetConfig{Actions: true, Stairs: true}
			require.NoError(t, c.SetConfig(config))
			c.SetGroundFunc(stairsAt)
			return c
		}

		straight := create()
		rolled := create()
		var saved poise.Snapshot
		for tick := 0; tick < 900; tick += 30 {
			require.NoError(t, straight.Save(&saved))
			play(rolled, tick+1000, tick+1010)
			require.NoError(t, rolled.Restore(&saved))
			play(straight, tick, tick+30)
			play(rolled, tick, tick+30)
			require.Equal(t, straight.Pose().Matrices(nil), rolled.Pose().Matrices(nil), "tick %d", tick)
		}
	})

	for _, a := range []actor{quaterniusActor, largeFox} {
		t.Run("allocations", func(t *testing.T) {
			c := try(t, a.define(t), 60, 0.5, halfwayUp, carefulFeetOn, "{moveTo: [0, 0, 30], gait: walk}", "{at: 0.45, action: "+a.actions[0]+"}").run.Character
			assert.Zero(t, testing.AllocsPerRun(150, func() {
				_ = c.SetPlatform(layers.Platform{})
				_ = c.Tick(time.Second / 60)
				c.Pose()
			}))
		})
	}
}

func BenchmarkCarefulFeet(b *testing.B) {
	for name, feet := range map[string]layers.FeetConfig{"plain": {}, "actions": {Actions: true}, "stairs": {Stairs: true}} {
		b.Run(name, func(b *testing.B) {
			c := quaternius(b).New(1)
			config := c.Config()
			config.Feet = feet
			require.NoError(b, c.SetConfig(config))
			c.SetGroundFunc(stairsAt)
			for tick := 0; b.Loop(); tick++ {
				switch tick % 600 {
				case 0:
					_ = c.Warp(mgl32.Vec3{}, 0)
					_, _ = c.MoveTo([]mgl32.Vec3{{0, 0, 5}}, layers.MoveOptions{})
				case 300:
					_, _ = c.Play("dance", layers.PlayOptions{})
				}
				_ = c.Tick(time.Second / 60)
				c.Pose()
			}
		})
	}
}
