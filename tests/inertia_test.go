package tests

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

const rolling = `
set:
  idle: Idle_Loop
  locomotion: {walk: Walk_Loop, jog: Jog_Fwd_Loop}
  actions: {roll: Roll_RM, other: Sword_Attack, dance: {clip: Dance_Loop, loop: hold}}
`

const tumbling = `
set:
  idle: Idle
  locomotion: {walk: Walking_A, jog: Running_B}
  actions: {roll: 2H_Melee_Attack_Spin, other: Death_A}
`

const inertial = "config: {transitions: inertial}"

func TestNoJointFlipsOnLeavingARollAtAnyMoment(t *testing.T) {
	for _, c := range []struct{ model, keys string }{
		{testassets.Quaternius, rolling + inertial},
		{testassets.Quaternius, rolling},
		{testassets.Knight, tumbling + inertial},
		{testassets.Knight, tumbling},
	} {
		model := c.model
		def := actor.Load(t, model, c.keys)
		var jump, angle float64
		for moment := range 30 {
			a := actor.New(t, def, 1)
			watch := a.Watch()
			a.Run(0.02, watch.Observe)
			roll := a.Act("roll")
			a.Run(0.05*float64(moment)+0.01, watch.Observe)
			if moment%2 == 0 {
				a.StopNow(roll)
			} else {
				a.Act("other")
			}

			// The report excuses what the clips do at steady weights, so the hips are watched too.
			hips := a.Turn(anim.Hips)
			a.Run(0.4, watch.Observe, func() {
				require.Greater(t, mgl32.Abs(hips.Dot(a.Turn(anim.Hips))), float32(0.995), "%s, moment %d", model, moment)
				hips = a.Turn(anim.Hips)
			})

			report := watch.Report()
			assert.Less(t, report.Jump.Value, 0.02, "%s, moment %d: %v", model, moment, report.Jump)
			assert.Less(t, report.JumpAngle.Value, 5.0, "%s, moment %d: %v", model, moment, report.JumpAngle)
			jump = max(jump, report.Jump.Value)
			angle = max(angle, report.JumpAngle.Value)
		}
		t.Logf("%s: jump %.4f m, %.2f°", model, jump, angle)
	}
}

func TestAStateIsNotCrossfadedOutOfARoll(t *testing.T) {
	def := actor.Load(t, testassets.Quaternius, `
set: {idle: Idle_Loop}
controller:
  initial: roll
  states:
    roll: {timeline: [{type: play, clip: Roll_RM}], responses: [{event: stop, target: {targetState: stand}}]}
    stand: {transition: 0.3}`)
	for moment := range 15 {
		a := actor.New(t, def, 1)
		watch := a.Watch()
		a.Run(0.05*float64(moment)+0.01, watch.Observe)
		_, err := a.Controller().Dispatch("stop")
		require.NoError(t, err)
		a.Run(0.4, watch.Observe)
		assert.Less(t, watch.Report().Jump.Value, 0.02, "moment %d", moment)
		assert.Less(t, watch.Report().JumpAngle.Value, 5.0, "moment %d", moment)
	}
}

func TestACutKeepsThePoseAndItsVelocityAndThenPlaysOnlyTheNewClip(t *testing.T) {
	const rate = 1000
	a := actor.New(t, actor.Load(t, testassets.Quaternius, rolling+inertial), 1)
	a.Stepper.Rate = rate
	a.Act("dance")
	a.Run(0.6)

	hand := func() mgl32.Vec3 { return a.Pose().Position(a.Joint(anim.LeftHand)) }
	velocity := func() mgl32.Vec3 {
		before := hand()
		a.Run(1.0 / rate)
		return hand().Sub(before).Mul(rate)
	}

	// The later cuts interrupt the first.
	for _, action := range []string{"other", "dance", "other"} {
		before := velocity()
		require.Greater(t, before.Len(), float32(0.3))
		a.Act(action)
		assert.Less(t, velocity().Sub(before).Len(), 0.15*before.Len()+0.1, "to %s", action)

		for _, e := range a.Plan().Entries {
			if a.Ports()[e.Port] == layers.PortAction {
				assert.EqualValues(t, 1, e.Weight)
			}
		}
		a.Run(0.1)
	}

	a.Run(0.16)
	clip, err := a.Definition().Model().Clip("Sword_Attack")
	require.NoError(t, err)
	want := anim.NewPose(a.Definition().Rig().Skeleton())
	want.Sample(clip, 261*time.Millisecond)
	assert.Less(t, hand().Sub(want.Position(a.Joint(anim.LeftHand))).Len(), float32(1e-4))
}

func TestTransitionsCanBeTurnedOnAndOffWhileRunning(t *testing.T) {
	a := actor.New(t, poise.Mannequin(), 1)
	watch := a.Watch()
	config := a.Config()
	config.Transitions = layers.TransitionsInertial
	require.NoError(t, a.SetConfig(config))
	a.Act("sit")
	a.Run(0.7, watch.Observe)
	a.Act("stretch")
	a.Run(0.05, watch.Observe)

	// A character that has never had them takes the snapshot, and a kept frame has the offset too.
	config.Transitions = layers.TransitionsCrossfade
	require.NoError(t, a.SetConfig(config))
	var saved, read poise.Snapshot
	require.NoError(t, a.Save(&saved))
	data, err := saved.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, read.UnmarshalBinary(data))
	other := poise.Mannequin().New(2)
	require.NoError(t, other.Restore(&read))
	assert.Equal(t, a.Pose().Matrices(nil), other.Pose().Matrices(nil))

	var frame poise.Frame
	a.Keep(&frame)
	kept := anim.NewPose(a.Definition().Rig().Skeleton())
	frame.PoseInto(kept)
	assert.Equal(t, a.Pose().Matrices(nil), kept.Matrices(nil))

	a.Run(0.5, watch.Observe)
	assert.Less(t, watch.Report().Jump.Value, 0.005)
}

// BenchmarkTransition ticks and poses a quarter of a second in which a jog gives way to a roll,
// and then one in which an attack gives way to a dance.
func BenchmarkTransition(b *testing.B) {
	for _, from := range []string{"jog", "action"} {
		for _, kind := range []string{"crossfade", "inertial"} {
			b.Run(from+"/"+kind, func(b *testing.B) {
				a := actor.New(b, actor.Load(b, testassets.Quaternius, rolling+"config: {transitions: "+kind+"}"), 1)
				if from == "jog" {
					a.Go(layers.GaitJog, mgl32.Vec3{0, 0, 100})
				} else {
					a.Act("dance")
				}
				a.Run(2)
				var saved poise.Snapshot
				require.NoError(b, a.Save(&saved))
				matrices := a.Pose().Matrices(nil)

				for b.Loop() {
					_ = a.Restore(&saved)
					_, _ = a.Play("roll", layers.PlayOptions{})
					for range 15 {
						_ = a.Tick(a.Stepper.Next())
						a.Pose().Matrices(matrices)
					}
				}
			})
		}
	}
}
