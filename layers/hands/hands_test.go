package hands_test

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
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/hands"
)

const quaternius = "set: {idle: Idle_Loop, locomotion: {walk: Walk_Loop}}"

func eachRig(t *testing.T, test func(t *testing.T, def *poise.Definition)) {
	t.Run("guide", func(t *testing.T) { test(t, poise.Guide()) })
	t.Run("quaternius", func(t *testing.T) { test(t, actor.Load(t, testassets.Quaternius, quaternius)) })
	t.Run("knight", func(t *testing.T) {
		test(t, actor.Load(t, testassets.Knight, "set: {idle: Idle, locomotion: {walk: Walking_A}}"))
	})
}

// arm is where an arm's joints are in the world.
type arm struct{ shoulder, elbow, hand mgl32.Vec3 }

func armOf(a *actor.Actor, side anim.Side) arm {
	at := func(r anim.Role) mgl32.Vec3 { return a.World(a.Joint(r.On(side))).Col(3).Vec3() }
	return arm{shoulder: at(anim.LeftUpperArm), elbow: at(anim.LeftLowerArm), hand: at(anim.LeftHand)}
}

func (m arm) length() float32 { return m.elbow.Sub(m.shoulder).Len() + m.hand.Sub(m.elbow).Len() }

func (m arm) bend() float64 { return degreesBetween(m.elbow.Sub(m.shoulder), m.hand.Sub(m.elbow)) }

func (m arm) plane() mgl32.Vec3 { return m.elbow.Sub(m.shoulder).Cross(m.hand.Sub(m.elbow)) }

func degreesBetween(a, b mgl32.Vec3) float64 {
	return math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b))) * 180 / math.Pi
}

func direction(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(math.Abs(r.NormFloat64()))}.Normalize()
}

func reach(a *actor.Actor, to hands.Target) { actor.Give(a, hands.Reach{To: to}) }

func TestAHandGetsToAnyTransformInRangeWithoutAPop(t *testing.T) {
	eachRig(t, func(t *testing.T, def *poise.Definition) {
		a := actor.New(t, def, 1)
		require.NoError(t, a.Warp(mgl32.Vec3{3, 0, -2}, 0.4))
		a.Run(0.1)
		rest := [2]arm{armOf(a, anim.Left), armOf(a, anim.Right)}
		var restTurns [2]mgl32.Quat
		for side := range anim.Side(2) {
			restTurns[side] = mgl32.QuatRotate(0.4, mgl32.Vec3{0, 1, 0}).Mul(a.Pose().Orientation(a.Joint(anim.LeftHand.On(side))))
		}
		watch := a.Watch()

		r := rand.New(rand.NewPCG(1, 2))
		for i := range 24 {
			side := anim.Side(i / 12)
			position := rest[side].shoulder.Add(direction(r).Mul(rest[side].length() * (0.45 + 0.5*r.Float32())))

			// The hand is turned up to a radian from how the arm would carry it there.
			carried := mgl32.QuatBetweenVectors(rest[side].hand.Sub(rest[side].shoulder), position.Sub(rest[side].shoulder))
			rotation := mgl32.QuatRotate(r.Float32(), direction(r)).Mul(carried).Mul(restTurns[side])
			reach(a, hands.Target{Hand: side, Position: position, Rotation: rotation})
			a.Run(0.45, watch.Observe)

			hand := a.World(a.Joint(anim.LeftHand.On(side)))
			assert.Less(t, hand.Col(3).Vec3().Sub(position).Len(), float32(0.001), "target %d", i)
			assert.Less(t, degreesBetween(hand.Col(1).Vec3(), rotation.Rotate(mgl32.Vec3{0, 1, 0})), 0.1, "target %d", i)
			assert.Less(t, degreesBetween(hand.Col(0).Vec3(), rotation.Rotate(mgl32.Vec3{1, 0, 0})), 0.1, "target %d", i)
			if i%4 == 3 {
				actor.Give(a, hands.StopReaching{Hand: hands.Both})
				a.Run(0.4, watch.Observe)
			}
		}

		report := watch.Report()
		t.Log(report.Reach, report.Jump, report.JumpAngle)
		assert.True(t, report.Reach.Measured())
		assert.Less(t, report.Reach.Value, 0.001)
		assert.Less(t, report.Jump.Value, 0.02)
		assert.Less(t, report.JumpAngle.Value, 5.0)
	})
}

func TestTheBodyHelpsAnArmThatNeverSnapsStraight(t *testing.T) {
	eachRig(t, func(t *testing.T, def *poise.Definition) {
		a := actor.New(t, def, 1)
		a.Run(0.1)
		rest := armOf(a, anim.Right)
		at := func(lengths float32) mgl32.Vec3 { return rest.shoulder.Add(mgl32.Vec3{0, 0, lengths * rest.length()}) }
		reach(a, hands.Target{Hand: anim.Right, Position: at(0.6)})
		a.Run(0.5)

		// The target draws away at half an arm a second.
		bend := armOf(a, anim.Right).bend()
		for lengths := float32(0.6); lengths < 3; lengths += 0.5 / 60 {
			reach(a, hands.Target{Hand: anim.Right, Position: at(lengths)})
			a.Run(1.0 / 60)
			now := armOf(a, anim.Right)
			require.Greater(t, now.bend(), 10.0)
			require.InDelta(t, bend, now.bend(), 2.5, "at %g lengths", lengths)
			if lengths < 1.1 {
				require.Less(t, now.hand.Sub(at(lengths)).Len(), float32(0.001), "at %g lengths", lengths)
			}
			bend = now.bend()
		}
		assert.Greater(t, armOf(a, anim.Right).shoulder.Z(), rest.shoulder.Z()+0.2*rest.length())
	})
}

func TestTheElbowKeepsTheClipsPlane(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, "set: {idle: Pistol_Aim_Neutral}"), 1)
	a.Run(0.1)
	before := armOf(a, anim.Right)

	// The target is nearer, in that plane.
	reach(a, hands.Target{Hand: anim.Right, Position: before.hand.Add(before.elbow.Sub(before.hand).Mul(0.3))})
	a.Run(0.5)
	after := armOf(a, anim.Right)
	assert.Greater(t, after.bend(), before.bend()+10)
	assert.Less(t, degreesBetween(before.plane(), after.plane()), 1.0)
}

func TestASecondHandStaysOnASocketOfTheFirst(t *testing.T) {
	const keys = quaternius + "\nsockets: {foregrip: {joint: rightHand, position: [0, 0.15, 0]}}"
	a := actor.New(t, actor.Load(t, testassets.Quaternius, keys), 1)
	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 20})
	reach(a, hands.Target{Hand: anim.Left, RelativeTo: "foregrip", Position: mgl32.Vec3{0.02, 0, 0}})
	reach(a, hands.Target{Hand: anim.Right, RelativeTo: "hips", Position: mgl32.Vec3{-0.05, 0.3, 0.2}})
	a.Run(0.5)

	a.Run(2, func() {
		want := mgl32.TransformCoordinate(mgl32.Vec3{0.02, 0.15, 0}, a.World(a.Joint(anim.RightHand)))
		require.Less(t, armOf(a, anim.Left).hand.Sub(want).Len(), float32(0.001))
	})
}

func TestHandsThatAreDoneLeaveNoTrace(t *testing.T) {
	used := actor.New(t, poise.Mannequin(), 1)
	unused := actor.New(t, poise.Mannequin(), 1)
	reach(used, hands.Target{Position: mgl32.Vec3{0.3, 1.2, 0.3}})
	actor.Give(used, hands.Make{Shape: hands.Fist})
	used.Run(1)
	actor.Give(used, hands.StopReaching{Hand: hands.Left})
	actor.Give(used, hands.Make{Shape: hands.None})
	used.Run(1)
	unused.Run(2)

	want, _ := unused.Checksum()
	got, _ := used.Checksum()
	assert.Equal(t, want, got)
}

func TestBadTargetsAreRefused(t *testing.T) {
	c := poise.Mannequin().New(1)
	give := func(to hands.Target) error { return feature.Give(c, hands.Reach{To: to}) }
	assert.ErrorContains(t, give(hands.Target{RelativeTo: "leftHand"}), "moves with the left arm")
	assert.ErrorContains(t, give(hands.Target{RelativeTo: "rightHnad"}), "rightHand")
	assert.ErrorContains(t, give(hands.Target{Position: mgl32.Vec3{float32(math.NaN())}}), "position")
	assert.Error(t, give(hands.Target{Hand: 2}))

	fox := actor.Load(t, testassets.Fox, "set: {idle: Idle}").New(1)
	assert.ErrorIs(t, feature.Give(fox, hands.Reach{}), layers.ErrNoContent)
	assert.ErrorIs(t, feature.Give(fox, hands.Make{Shape: hands.Fist}), layers.ErrNoContent)
}

// curlOf returns the degrees from the back of a hand to the second bone of a finger.
func curlOf(a *actor.Actor, side anim.Side, finger anim.Role) float64 {
	at := func(r anim.Role) mgl32.Vec3 { return a.Place(r.On(side)) }
	return degreesBetween(at(finger).Sub(at(anim.LeftHand)), at(finger+2).Sub(at(finger+1)))
}

func TestShapesCurlTheFingersTowardsThePalm(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, "set: {idle: A_TPose}"), 1)
	for _, c := range []struct {
		shape         hands.Shape
		index, middle float64
	}{
		{hands.Open, 0, 0}, {hands.Relaxed, 32, 45}, {hands.Grip, 110, 118}, {hands.Fist, 170, 170}, {hands.Point, 0, 165},
	} {
		actor.Give(a, hands.Make{Shape: c.shape})
		a.Run(0.2)
		for side := range anim.Side(2) {
			assert.InDelta(t, c.index, curlOf(a, side, anim.LeftIndexProximal), 20, "%v", c.shape)
			assert.InDelta(t, c.middle, curlOf(a, side, anim.LeftMiddleProximal), 20, "%v", c.shape)
			if c.middle > 0 { // The palms face down.
				assert.Less(t, a.Place(anim.LeftMiddleDistal.On(side)).Y(), a.Place(anim.LeftMiddleProximal.On(side)).Y()-0.02)
			}
		}
	}
}

func TestProceduralPointingExtendsTheIndexFinger(t *testing.T) {
	a := actor.New(t, actor.Load(t, testassets.Quaternius, quaternius+"\nconfig: {point: {finger: true}}"), 1)
	a.Run(0.1)
	require.Greater(t, curlOf(a, anim.Left, anim.LeftIndexProximal), 90.0, "the idle has fists")

	_, err := a.PointAt(mgl32.Vec3{2, 1.5, 3}, layers.PointOptions{})
	require.NoError(t, err)
	a.Run(1)
	assert.Less(t, curlOf(a, anim.Left, anim.LeftIndexProximal), 20.0)
	assert.Greater(t, curlOf(a, anim.Left, anim.LeftMiddleProximal), 140.0)
}
