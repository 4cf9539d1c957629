package anim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// bentChain is six joints in a random pose, under a root that is scaled and may be mirrored.
func bentChain(r *rand.Rand) *anim.Pose {
	pose := anim.NewPose(chain(6).Turned(r.IntN(4)))
	for j := range anim.Joint(6) {
		local := pose.Local(j)
		if local.Rotation = randomTurn(r, 2); j == 0 {
			local.Scale = mgl32.Vec3{float32(2*r.IntN(2) - 1), 1, 1}.Mul(0.5 + r.Float32())
		}
		pose.SetLocal(j, local)
	}
	return pose
}

func TestAimPointsTheLineAtTheTarget(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		pose, target := bentChain(r), randomVec(r, 6)
		angle := func() float64 {
			from := wide(pose.Position(1))
			line, to := wide(pose.Position(4)).Sub(from), wide(target).Sub(from)
			return math.Atan2(line.Cross(to).Len(), line.Dot(to))
		}
		before := angle()
		pose.Solve(&anim.Goal{Kind: anim.Aim, Joint: 1, Tip: 4, Target: target, Weight: 0.25})
		if before < 0.75*math.Pi {
			require.InDelta(t, 0.75*before, angle(), 1e-4)
		}
		pose.Solve(&anim.Goal{Kind: anim.Aim, Joint: 1, Tip: 4, Target: target, Weight: 1})
		require.InDelta(t, 0, angle(), 1e-4)

		pose.Solve(&anim.Goal{Kind: anim.Aim, Joint: 5, Tip: 5, Axis: mgl32.Vec3{0, 0, 1}, Target: target, Weight: 1})
		m := pose.Matrices(nil)[5]
		require.InDelta(t, 1, m.Col(2).Vec3().Normalize().Dot(target.Sub(m.Col(3).Vec3()).Normalize()), 1e-5)
	}
}

func TestReachPlacesTheTipAndKeepsItsOrientation(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 500 {
		pose := bentChain(r)
		root, bone := pose.Position(1), pose.Position(2).Sub(pose.Position(1)).Len()
		way := randomVec(r, 1).Normalize()
		distance := bone * (0.2 + 2.5*r.Float32())
		foot := pose.Position(4).Sub(pose.Position(3))
		goal := anim.Goal{Kind: anim.Reach, Joint: 1, Middle: 2, Tip: 3, End: 4, Weight: 1, Target: root.Add(way.Mul(distance)).Add(foot)}
		pose.Solve(&goal)
		require.Less(t, pose.Position(3).Sub(root.Add(way.Mul(min(distance, 2*bone)))).Len(), float32(1e-4))
		require.Less(t, pose.Position(4).Sub(pose.Position(3)).Sub(foot).Len(), float32(1e-4))
	}
}

func TestReachBendsAStraightOrBackwardLimbTowardsItsHint(t *testing.T) {
	for _, bend := range []float32{0, 0.02, -0.02, 0.4, -0.4} {
		pose := anim.NewPose(chain(4))
		knee := pose.Local(2)
		knee.Rotation = mgl32.QuatRotate(bend, mgl32.Vec3{1, 0, 0})
		pose.SetLocal(2, knee)
		pose.Solve(&anim.Goal{Kind: anim.Reach, Joint: 1, Middle: 2, Tip: 3, Axis: mgl32.Vec3{0, 0, 1}, Target: mgl32.Vec3{0, 2.2, 0}, Weight: 1})
		got := pose.Position(2)
		assert.InDeltaSlice(t, []float32{0, 1.6, 0.8}, got[:], 1e-5, "bent by %g", bend)
	}
}

func TestTurnAndShiftActInModelSpace(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 200 {
		pose := bentChain(r)
		pivot, arm := pose.Position(2), pose.Position(4).Sub(pose.Position(2))
		pose.Solve(&anim.Goal{Kind: anim.Turn, Joint: 2, Axis: mgl32.Vec3{0, 1, 0}, Angle: math.Pi, Weight: 0.5})
		pose.Solve(&anim.Goal{Kind: anim.Shift, Joint: 2, Axis: mgl32.Vec3{0, -2, 0}, Weight: 0.5})
		require.Less(t, pose.Position(4).Sub(pivot.Add(mgl32.Vec3{arm[2], arm[1] - 1, -arm[0]})).Len(), float32(1e-4))
	}
}

func TestUnsolvableGoalsChangeNothing(t *testing.T) {
	nan := float32(math.NaN())
	for name, g := range map[string]anim.Goal{
		"aim at NaN":      {Kind: anim.Aim, Joint: 1, Tip: 3, Target: mgl32.Vec3{nan, 0, 0}, Weight: 1},
		"aim at itself":   {Kind: anim.Aim, Joint: 1, Tip: 3, Target: mgl32.Vec3{0, 1, 0}, Weight: 1},
		"aim upstream":    {Kind: anim.Aim, Joint: 3, Tip: 1, Target: mgl32.Vec3{1, 0, 0}, Weight: 1},
		"NaN weight":      {Kind: anim.Aim, Joint: 1, Tip: 3, Target: mgl32.Vec3{1, 0, 0}, Weight: nan},
		"reach for NaN":   {Kind: anim.Reach, Joint: 1, Middle: 2, Tip: 3, Target: mgl32.Vec3{nan, 0, 0}, Weight: 1},
		"reach unchained": {Kind: anim.Reach, Joint: 1, Middle: 3, Tip: 2, Weight: 1},
		"turn no joint":   {Kind: anim.Turn, Joint: anim.NoJoint, Axis: mgl32.Vec3{1, 0, 0}, Angle: 1, Weight: 1},
		"turn by NaN":     {Kind: anim.Turn, Joint: 1, Axis: mgl32.Vec3{1, 0, 0}, Angle: nan, Weight: 1},
		"shift by NaN":    {Kind: anim.Shift, Joint: 1, Axis: mgl32.Vec3{nan, 0, 0}, Weight: 1},
	} {
		pose := anim.NewPose(chain(4))
		before := pose.Matrices(nil)
		pose.Solve(&g)
		assert.Equal(t, before, pose.Matrices(nil), name)
	}
}

func TestPartialAimDoesNotFlipAsATargetPassesBehind(t *testing.T) {
	var tips [2]mgl32.Vec3
	for i, x := range []float32{-0.01, 0.01} {
		pose := anim.NewPose(chain(2))
		pose.Solve(&anim.Goal{Kind: anim.Aim, Tip: 1, Target: mgl32.Vec3{x, -5, 0}, Weight: 0.5})
		tips[i] = pose.Position(1)
	}
	assert.Less(t, tips[0].Sub(tips[1]).Len(), float32(0.001))
}

func TestGoalsWorkInAnyUnits(t *testing.T) {
	for _, unit := range []float32{1e-6, 0.01, 100, 1e6} {
		pose := anim.NewPose(chain(5))
		for j := range anim.Joint(5) {
			local := anim.Transform{Translation: mgl32.Vec3{0, 1 / unit, 0}, Rotation: mgl32.QuatRotate(0.3, mgl32.Vec3{1, 0, 0}), Scale: mgl32.Vec3{1, 1, 1}}
			if j == 0 {
				local.Translation, local.Scale = mgl32.Vec3{}, local.Scale.Mul(unit)
			}
			pose.SetLocal(j, local)
		}
		target := mgl32.Vec3{0.5, 2, 0.7}
		pose.Solve(&anim.Goal{Kind: anim.Reach, Joint: 1, Middle: 2, Tip: 3, Target: target, Weight: 1})
		assert.Less(t, pose.Position(3).Sub(target).Len(), float32(1e-5), "unit %g", unit)
		pose.Solve(&anim.Goal{Kind: anim.Aim, Joint: 3, Tip: 4, Target: target.Add(mgl32.Vec3{1e9, 0, 0}), Weight: 1})
		assert.Less(t, pose.Position(4).Sub(target.Add(mgl32.Vec3{1, 0, 0})).Len(), float32(1e-5), "unit %g", unit)
	}
}
