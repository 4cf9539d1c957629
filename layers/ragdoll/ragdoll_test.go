package ragdoll_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/ragdoll"
)

// The Knight falls on his back in one death, and on his face in the other.
const knight = `
cuts:
  FromBack: {clip: Death_A, reverse: true}
  FromFront: {clip: Death_B, reverse: true}
set:
  idle: Idle
  locomotion: {walk: Walking_A}
  actions:
    fallBack: {clip: Death_A, end: hold}
    fallFront: {clip: Death_B, end: hold}
    fromBack: FromBack
    fromFront: FromFront
    cheer: Cheer
ragdoll: {getUp: [fromBack, fromFront], masks: [leftArm]}`

var roles = []anim.Role{
	anim.Head, anim.Chest, anim.Spine, anim.Hips, // Children may come before their parents.
	anim.LeftUpperArm, anim.LeftLowerArm, anim.RightUpperArm, anim.RightLowerArm,
	anim.LeftUpperLeg, anim.LeftLowerLeg, anim.RightUpperLeg, anim.RightLowerLeg,
}

// bodiesOf stands in for physics, with another character's joints.
func bodiesOf(a *actor.Actor) (bodies []ragdoll.Body) {
	for _, role := range roles {
		rotation := mgl32.QuatRotate(a.Root().Yaw, mgl32.Vec3{0, 1, 0}).Mul(a.Pose().Orientation(a.Joint(role)))
		bodies = append(bodies, ragdoll.Body{Joint: role.String(), Position: a.Place(role), Rotation: rotation})
	}
	return bodies
}

// leap returns the most that any joint's step in the world differs from its step before.
type leap struct {
	places, steps []mgl32.Vec3
	most          float32
}

func (l *leap) watch(a *actor.Actor) func() {
	return func() {
		var places, steps []mgl32.Vec3
		for i, role := range append(roles, anim.LeftHand, anim.RightFoot) {
			places = append(places, a.Place(role))
			if l.places != nil {
				steps = append(steps, places[i].Sub(l.places[i]))
			}
			if l.steps != nil {
				l.most = max(l.most, steps[i].Sub(l.steps[i]).Len())
			}
		}
		l.places = places
		l.steps = steps
	}
}

func TestItShowsThePhysicsAndGetsUpFromEitherSide(t *testing.T) {
	def := actor.Load(t, testassets.Knight, knight)
	for fall, rising := range map[string]string{"fallBack": "fromBack", "fallFront": "fromFront"} {
		// The physics drifts and turns as it falls.
		physics := actor.New(t, def, 1)
		physics.Stepper.Rate = 240
		physics.Act(fall)

		a := actor.New(t, def, 1)
		report := a.Watch()
		var world leap
		for range 3 * 240 {
			root := physics.Root()
			if physics.Seconds() < 1 {
				require.NoError(t, physics.SetRoot(root.Position.Add(mgl32.Vec3{0.004, 0, 0}), root.Yaw+0.01))
			}
			physics.Run(1.0 / 240)
			actor.Give(a, ragdoll.Pose{Bodies: bodiesOf(physics)})
			a.Run(1.0/240, report.Observe)
			if a.Seconds() > 0.1 {
				require.Less(t, a.Place(anim.Hips).Sub(physics.Place(anim.Hips)).Len(), float32(1e-4))
				for _, role := range roles {
					require.InDelta(t, 1, mgl32.Abs(a.Turn(role).Dot(physics.Turn(role))), 1e-5, "%v at %v", role, a.Now())
				}
			}
		}
		assert.True(t, a.Motion().Locked)
		hips := a.Place(anim.Hips)

		a.Run(0.05, world.watch(a), report.Observe)
		actor.Give(a, ragdoll.GetUp{})
		a.Run(1.0/240, world.watch(a), report.Observe)
		started := a.Events()[len(a.Events())-1]
		assert.Equal(t, layers.EventStarted, started.Type)
		assert.Equal(t, rising, started.Name)

		a.Run(4, world.watch(a), report.Observe)
		assert.Less(t, world.most, float32(0.02))
		assert.Less(t, report.Report().Jump.Value, 0.02)
		assert.False(t, a.Motion().Locked)
		assert.Less(t, a.Root().Position.Sub(hips).Len(), float32(1.5))
		assert.InDelta(t, 2.4, a.Root().Yaw, 0.2)
	}
}

func TestGettingUpAtOnceLeapsTheRootButNotTheBody(t *testing.T) {
	def := actor.Load(t, testassets.Knight, knight)
	physics := actor.New(t, def, 1)
	require.NoError(t, physics.Warp(mgl32.Vec3{4, 0, 1}, 3))
	physics.Act("fallBack")
	physics.Run(2)

	a := actor.New(t, def, 1)
	a.Stepper.Rate = 240
	actor.Give(a, ragdoll.Pose{Bodies: bodiesOf(physics)})
	a.Run(0.1)

	var world leap
	a.Run(0.02, world.watch(a))
	before := a.Root().Yaw
	actor.Give(a, ragdoll.GetUp{})
	a.Run(1.0/240, world.watch(a))
	assert.Greater(t, mgl32.Abs(a.Root().Yaw-before), float32(1))
	a.Run(0.3, world.watch(a))
	assert.Less(t, world.most, float32(0.02))
}

func TestAMaskAndAWeightLeaveTheRestToTheClips(t *testing.T) {
	def := actor.Load(t, testassets.Knight, knight)
	physics := actor.New(t, def, 1)
	physics.Act("cheer")
	physics.Run(0.8)
	pose := ragdoll.Pose{Bodies: bodiesOf(physics), Mask: "leftArm", Weight: new(float32(0.5))}

	a := actor.New(t, def, 1)
	plain := actor.New(t, def, 1)
	actor.Give(a, pose)
	for _, each := range []*actor.Actor{a, plain} {
		each.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 9})
		each.Run(1)
	}
	assert.Equal(t, plain.Place(anim.RightHand), a.Place(anim.RightHand))

	elbowOf := func(a *actor.Actor) mgl32.Quat { return a.Pose().Local(a.Joint(anim.LeftLowerArm)).Rotation }
	assert.InDelta(t, 1, mgl32.Abs(mgl32.QuatNlerp(elbowOf(plain), elbowOf(physics), 0.5).Dot(elbowOf(a))), 1e-5)
	assert.ErrorContains(t, feature.Give(a.Character, ragdoll.GetUp{}), "nothing to get up from")

	assert.Zero(t, statetest.Allocations(func() {
		_ = feature.Give(a.Character, pose)
		_ = a.Tick(a.Stepper.Next())
	}))
	plain.Run(1.0 / 60)

	actor.Give(a, ragdoll.Stop{})
	a.Run(0.5)
	plain.Run(0.5)
	assert.Equal(t, plain.Pose().Matrices(nil), a.Pose().Matrices(nil))
}

func TestMistakesAreNamed(t *testing.T) {
	c := actor.Load(t, poise.MannequinModel, "set: {idle: Idle}\nragdoll: {}").New(1)
	hips := ragdoll.Body{Joint: "hips", Rotation: mgl32.QuatIdent()}
	for want, pose := range map[string]ragdoll.Pose{
		"at least one body":  {},
		"on the same joint":  {Bodies: []ragdoll.Body{hips, hips}},
		"needs a rotation":   {Bodies: []ragdoll.Body{{Joint: "hips"}}},
		`"hip"`:              {Bodies: []ragdoll.Body{{Joint: "hip"}}},
		"under ragdoll.mask": {Bodies: []ragdoll.Body{hips}, Mask: "arms"},
	} {
		assert.ErrorContains(t, feature.Give(c, pose), want)
	}
	assert.ErrorIs(t, feature.Give(c, ragdoll.GetUp{}), layers.ErrNoContent)

	_, err := actor.TryLoad(t, poise.MannequinModel, "set: {idle: Idle}\nragdoll: {getUp: rise}")
	assert.ErrorContains(t, err, "ragdoll.getUp")
}
