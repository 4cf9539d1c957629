package aim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/aim"
)

const pistol = `
sockets: {muzzle: {joint: rightHand, position: [0, 0.2, 0.05]}}
set:
  idle: Idle_Loop
  locomotion: {walk: Walk_Loop, jog: Jog_Fwd_Loop}
  actions: {dance: Dance_Loop}
  aim: {with: muzzle, level: Pistol_Aim_Neutral, up: Pistol_Aim_Up, down: Pistol_Aim_Down, twoHanded: true}`

var rigs = []struct{ name, model, keys string }{
	{"three poses", testassets.Quaternius, pistol},
	{"one pose", testassets.Knight, `
set:
  idle: Idle
  locomotion: {walk: Walking_A, jog: Running_B, backward: Walking_Backwards}
  actions: {dance: Cheer}
  aim: {level: 2H_Ranged_Aiming, twoHanded: true}`},
	{"no pose", poise.GuideModel, `
presence: {}
set:
  idle: Idle
  locomotion: {walk: Walk, jog: Jog, strafeLeft: StrafeLeft, strafeRight: StrafeRight}
  actions: {dance: Stretch}
  aim: {with: rightHand, axis: [-1, 0, 0]}`},
}

// miss returns the degrees between the line and a target, from the pose's matrices.
func miss(a *actor.Actor, target mgl32.Vec3) float64 {
	socket, axis := actor.Layer[*aim.Layer](a).Line()
	joint := a.World(socket.Joint)
	way := target.Sub(mgl32.TransformCoordinate(socket.Position, joint))
	line := mgl32.TransformNormal(socket.Rotation.Rotate(axis), joint)
	return math.Atan2(float64(line.Cross(way).Len()), float64(line.Dot(way))) * 180 / math.Pi
}

func TestTheLineIsOnTargetOverAnyMotion(t *testing.T) {
	for _, rig := range rigs {
		t.Run(rig.name, func(t *testing.T) {
			a := actor.New(t, actor.Load(t, rig.model, rig.keys), 1)
			watch := a.Watch()
			r := rand.New(rand.NewPCG(3, 4))
			require.NoError(t, a.SetFacing(0))

			sticks := []mgl32.Vec3{{}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -0.8}, {2.5, 0, 1}, {0, 0, 3}, {}}
			for i := range 2 * len(sticks) {
				require.NoError(t, a.Steer(sticks[i/2]))
				if i == 2*len(sticks)-2 {
					a.Act("dance")
				}

				// The target keeps pace with the character.
				yaw := (2*r.Float64() - 1) * 80 * math.Pi / 180
				offset := mgl32.Vec3{float32(math.Sin(yaw)), 2*r.Float32() - 0.8, float32(math.Cos(yaw))}.Mul(3 + 10*r.Float32())
				var target mgl32.Vec3
				follow := func() {
					target = a.Root().Position.Add(offset)
					actor.Give(a, aim.At{Aim: target})
				}
				follow()
				a.Run(0.45, watch.Observe, follow)
				a.Run(0.3, watch.Observe, func() { require.Less(t, miss(a, target), 0.1, "target %d", i) }, follow)
			}
			actor.Give(a, aim.Stop{})
			a.Run(0.5, watch.Observe)

			report := watch.Report()
			t.Log(report.Aim, report.Jump, report.JumpAngle)
			assert.True(t, report.Aim.Measured())
			assert.Less(t, report.Aim.Value, 1.0)
			assert.Less(t, report.Jump.Value, 0.02)
			assert.Less(t, report.JumpAngle.Value, 5.0)
		})
	}
}

func TestARollLetsGoOfTheAimAndTakesItAgain(t *testing.T) {
	const rolling = `
set:
  idle: Idle_Loop
  aim: {level: Pistol_Aim_Neutral, twoHanded: true}
  actions: {roll: Roll_RM}
`
	a := actor.New(t, actor.Load(t, testassets.Quaternius, rolling), 1)
	a.Stepper.Rate = 240
	watch := motion.New(a.Character, nil)
	target := mgl32.Vec3{2, 1.5, 30}
	actor.Give(a, aim.At{Aim: target})
	a.Run(0.5, watch.Observe)

	a.Act("roll")
	a.Run(0.7, watch.Observe)
	_, weight := a.Weight("aim")
	assert.Zero(t, weight)
	a.Run(1.8, watch.Observe)

	report := watch.Report()
	assert.Less(t, miss(a, target), 0.1)
	assert.Less(t, report.Aim.Value, 1.0)
	assert.Less(t, report.Jump.Value, 0.02)
	assert.Less(t, report.JumpAngle.Value, 5.0)
}

func TestTheSecondHandKeepsItsGrip(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, pistol), 1)
	grip := func() mgl32.Vec3 {
		return a.World(a.Joint(anim.RightHand)).Inv().Mul4(a.World(a.Joint(anim.LeftHand))).Col(3).Vec3()
	}
	actor.Give(a, aim.At{Aim: mgl32.Vec3{0, 1.4, 500}})
	a.Run(0.5)
	level := grip()

	a.Go(layers.GaitJog, mgl32.Vec3{0, 0, 50})
	actor.Give(a, aim.At{Aim: mgl32.Vec3{400, 1.4, 300}})
	a.Run(2, func() { require.Less(t, grip().Sub(level).Len(), float32(0.002)) })
}

func TestItStepsRoundToATargetBehindIt(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, pistol), 1)
	watch := a.Watch()
	target := mgl32.Vec3{1, 1.5, -6}
	actor.Give(a, aim.At{Aim: target})
	a.Run(0.25, watch.Observe)
	_, onTarget := actor.Layer[*aim.Layer](a).Target(a.Now())
	assert.False(t, onTarget)

	a.Run(2.5, watch.Observe)
	_, onTarget = actor.Layer[*aim.Layer](a).Target(a.Now())
	assert.True(t, onTarget)
	assert.Less(t, miss(a, target), 0.1)
	assert.Less(t, watch.Report().Jump.Value, 0.02)
}

func TestATargetThatPassesBehindIsEasedTo(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, pistol), 1)
	watch := a.Watch()
	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 50})
	a.Run(3, watch.Observe, func() { actor.Give(a, aim.At{Aim: mgl32.Vec3{float32(a.Seconds()) - 1.5, 1.5, -4}}) })
	assert.Less(t, watch.Report().Jump.Value, 0.02)
}

func TestMistakesNameTheirKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"{with: muzle}":                 `set.aim.with`,
		"{level: Nothing}":              `set.aim.level`,
		"{up: PointRight}":              `needs a level one too`,
		"{level: PointRight, up: Idle}": `which is not up`,
		"{maxYaw: 200}":                 `set.aim.maxYaw`,
	} {
		_, err := actor.TryLoad(t, poise.MannequinModel, "set: {idle: Idle, aim: "+keys+"}")
		assert.ErrorContains(t, err, want)
	}
	assert.ErrorIs(t, feature.Give(poise.Mannequin().New(1), aim.At{}), layers.ErrNoContent)
}
