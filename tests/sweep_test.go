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

const blade = "sockets: {tip: {joint: rightHand, position: [0, 0.1, 1]}}\n"

// The reference is the same character, ticked eight times as often.
func TestASweepFollowsTheBladeBetweenTwoTicks(t *testing.T) {
	const parts = 8
	for name, config := range map[string]string{"crossfade": "", "inertial": inertial} {
		def := actor.Load(t, testassets.Quaternius, rolling+blade+config)
		tip, err := def.Socket("tip")
		require.NoError(t, err)
		coarse := actor.New(t, def, 1)
		fine := actor.New(t, def, 1)
		fine.Stepper.Rate = 60 * parts

		var earlier, later, between poise.Frame
		scratch := anim.NewPose(def.Rig().Skeleton())
		tipIn := func(f *poise.Frame) mgl32.Vec3 { return f.Sockets(nil, scratch, tip)[0].Col(3).Vec3() }

		var worst, worstChord, longest float32
		for tick := range 330 {
			for _, a := range []*actor.Actor{coarse, fine} {
				switch tick {
				case 10:
					a.Act("other")
				case 130: // The loop's seam is swept too.
					a.Act("dance")
				}
			}
			coarse.Keep(&earlier)
			coarse.Run(1.0 / 60)
			coarse.Keep(&later)
			from, to := tipIn(&earlier), tipIn(&later)
			longest = max(longest, to.Sub(from).Len())

			for part := range parts {
				fine.Run(1.0 / (60 * parts))
				want := mgl32.TransformCoordinate(tip.Position, fine.World(tip.Joint))
				between.Between(&earlier, &later, fine.Now())
				worst = max(worst, tipIn(&between).Sub(want).Len())
				worstChord = max(worstChord, from.Add(to.Sub(from).Mul(float32(part+1)/parts)).Sub(want).Len())
			}
			assert.Equal(t, to, tipIn(&between))
		}

		t.Logf("%s: the tip goes %.2f m in a tick; a sweep misses by %.4f m, and a straight line by %.3f", name, longest, worst, worstChord)
		assert.Greater(t, worstChord, float32(0.1))
		assert.Less(t, worst, float32(0.02), name)

		matrices := later.Sockets(nil, scratch, tip)
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			between.Between(&earlier, &later, earlier.Time()+time.Millisecond)
			between.Sockets(matrices, scratch, tip)
		}))
	}
}

func TestASocketAtRestIsGivenAlongTheCharactersAxes(t *testing.T) {
	def := actor.Load(t, testassets.Quaternius, `
cuts: {Rest: {still: true}}
set: {idle: Rest}
sockets: {hat: {joint: leftHand, position: [0, 0.2, 0.1], rotation: [0, 90, 0], atRest: true}}`)
	hat, err := def.Socket("hat")
	require.NoError(t, err)
	pose := def.New(1).Pose()

	at := pose.Socket(hat)
	assert.Less(t, at.Translation.Sub(pose.Position(hat.Joint)).Sub(mgl32.Vec3{0, 0.2, 0.1}).Len(), float32(1e-5))
	assert.Less(t, at.Rotation.Rotate(mgl32.Vec3{0, 0, 1}).Sub(mgl32.Vec3{1, 0, 0}).Len(), float32(1e-5))

	_, err = def.Socket("hatt")
	assert.ErrorContains(t, err, `"hat"`)
	_, err = actor.TryLoad(t, poise.MannequinModel, "set: {idle: Idle}\nsockets: {hat: {joint: head, rotation: [1, 2]}}")
	assert.ErrorContains(t, err, "sockets.hat.rotation: expected a quaternion")
}

func TestBodiesHaveTheVelocitiesOfTheirJoints(t *testing.T) {
	a := actor.New(t, poise.Mannequin(), 1)
	a.Stepper.Rate = 500
	a.Go(layers.GaitJog, mgl32.Vec3{30, 0, 0})
	a.Run(2.1)
	shin, err := a.Definition().Socket("leftLowerLeg")
	require.NoError(t, err)

	var earlier, later poise.Frame
	a.Keep(&earlier)
	foot := a.Place(anim.LeftFoot)
	a.Run(0.002)
	a.Keep(&later)
	footVelocity := a.Place(anim.LeftFoot).Sub(foot).Mul(500)

	// The foot is a point of the shin's rigid body.
	body := later.Bodies(nil, anim.NewPose(a.Definition().Rig().Skeleton()), &earlier, shin)[0]
	assert.Less(t, body.Position.Sub(a.Place(anim.LeftLowerLeg)).Len(), float32(1e-5))
	assert.Greater(t, body.Spin.Len(), float32(1))
	carried := body.Velocity.Add(body.Spin.Cross(a.Place(anim.LeftFoot).Sub(body.Position)))
	assert.Less(t, carried.Sub(footVelocity).Len(), float32(0.05))
}
