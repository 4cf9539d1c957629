package tests

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

func TestKeptFramesRewindJoints(t *testing.T) {
	onEveryKind(t, func(t *testing.T, _ string, def *poise.Definition) {
		c, g, h := def.New(1), newGame(def, 1), def.Model().Humanoid
		joints := []anim.Joint{h.Joint(anim.Head), h.Joint(anim.LeftFoot), h.Joint(anim.RightHand)}
		frames, want := make([]poise.Frame, 300), make([][]mgl32.Mat4, 300)
		for i := range frames {
			g.tick(t, c)
			c.Keep(&frames[i])
			want[i] = c.Pose().World(nil, c.Root().Matrix(), joints...)
			for k, j := range joints {
				product := c.Root().Matrix().Mul4(c.Pose().Matrices(nil)[j])
				require.InDeltaSlice(t, product[:], want[i][k][:], 1e-5)
			}
		}
		scratch := anim.NewPose(def.Model().Skeleton)
		var got []mgl32.Mat4
		for i := range frames {
			got = frames[i].World(got, scratch, joints...)
			require.Equal(t, want[i], got, "tick %d", i)
		}
		assert.Zero(t, testing.AllocsPerRun(5, func() {
			c.Keep(&frames[0])
			frames[100].World(got, scratch, joints[0], joints[2])
		}))
		assert.Equal(t, c.Now(), frames[0].Time())
	})
}

func TestAnInterpolatorFollowsAFinerRun(t *testing.T) {
	const tick = 40 * time.Millisecond
	coarse, fine := poise.Mannequin().New(1), poise.Mannequin().New(1)
	for _, c := range []*poise.Character{coarse, fine} {
		require.NoError(t, c.Warp(mgl32.Vec3{}, 3))
		must(c.MoveTo([]mgl32.Vec3{{-4, 0, -6}}, layers.MoveOptions{Gait: layers.GaitWalk})) // It turns through π.
	}
	view, hand := poise.NewInterpolator(coarse), coarse.Definition().Model().Humanoid.Joint(anim.LeftHand)
	at := func(p *anim.Pose, root layers.Root) mgl32.Vec4 { return p.World(nil, root.Matrix(), hand)[0].Col(3) }
	var between, held float64
	for range 100 {
		require.NoError(t, coarse.Tick(tick))
		require.NoError(t, fine.Tick(tick/2))
		view.Capture()
		truth := at(fine.Pose(), fine.Root())
		between = math.Max(between, float64(at(view.At(fine.Now())).Sub(truth).Len()))
		held = math.Max(held, float64(at(coarse.Pose(), coarse.Root()).Sub(truth).Len()))
		require.Equal(t, at(coarse.Pose(), coarse.Root()), at(view.At(time.Hour)))
		require.NoError(t, fine.Tick(tick/2))
	}
	assert.Less(t, between, 0.005)
	assert.Greater(t, held, 0.03)
	assert.Zero(t, testing.AllocsPerRun(5, func() { view.Capture(); view.At(0) }))

	require.NoError(t, coarse.Warp(mgl32.Vec3{50, 0, 0}, 0))
	view.Cut()
	_, root := view.At(0)
	assert.Equal(t, coarse.Root(), root)
}
