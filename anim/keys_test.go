package anim_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func bakeKeys(t *testing.T, channels ...anim.Channel) (*anim.Pose, *anim.Clip, error) {
	t.Helper()
	s, err := anim.NewSkeleton([]anim.Node{{Name: "only", Parent: -1, Rest: anim.Identity(), Morphs: make([]anim.Morph, 2)}})
	require.NoError(t, err)
	clip, err := anim.Bake(s, anim.Animation{Name: "keys", Channels: channels})
	return anim.NewPose(s), clip, err
}

func overTwoSeconds[T any](from, to T) []anim.Key[T] {
	return []anim.Key[T]{{Value: from}, {Time: 2 * time.Second, Value: to}}
}

func TestKeysMakeLinearChannels(t *testing.T) {
	up := mgl32.Vec3{0, 1, 0}
	pose, clip, err := bakeKeys(t,
		anim.TranslationKeys(0, overTwoSeconds(mgl32.Vec3{}, mgl32.Vec3{2, 4, 6})),
		anim.RotationKeys(0, overTwoSeconds(mgl32.QuatIdent(), mgl32.QuatRotate(1, up))),
		anim.ScaleKeys(0, overTwoSeconds(mgl32.Vec3{1, 1, 1}, mgl32.Vec3{3, 1, 1})),
		anim.MorphKeys(0, overTwoSeconds([]float32{0, 1}, []float32{1, 0.5})))
	require.NoError(t, err)
	pose.Sample(clip, time.Second)
	local := pose.Local(0)
	assert.InDeltaSlice(t, []float32{1, 2, 3, 2, 1, 1, 0.5, 0.75},
		append(append(local.Translation[:], local.Scale[:]...), pose.Morph(0, 0), pose.Morph(0, 1)), 1e-4)
	assert.Less(t, exact.Q(local.Rotation).Angle(exact.Q(mgl32.QuatRotate(0.5, up))), 0.002)
}

func TestEulerKeysInterpolateTheAngles(t *testing.T) {
	for name, to := range map[string]mgl32.Vec3{
		"a whole turn":         {0, 2 * math.Pi, 0},
		"three turns backward": {-6 * math.Pi, 0, 0},
		"about every axis":     {3, -7, 2},
	} {
		pose, clip, err := bakeKeys(t, anim.EulerKeys(0, overTwoSeconds(mgl32.Vec3{}, to)))
		require.NoError(t, err, name)
		for at := time.Duration(0); at <= 2*time.Second; at += 10 * time.Millisecond {
			angles := to.Mul(float32(at.Seconds() / 2))
			want := mgl32.AnglesToQuat(angles.Z(), angles.Y(), angles.X(), mgl32.ZYX)
			pose.Sample(clip, at)
			require.Less(t, exact.Q(pose.Local(0).Rotation).Angle(exact.Q(want)), 0.0025, "%s at %v", name, at)
		}
	}
}

func TestBakeReportsBadEulerKeys(t *testing.T) {
	for want, keys := range map[string][]anim.Key[mgl32.Vec3]{
		"there are no keys":            nil,
		"time decreases":               {{Time: time.Second}, {Value: mgl32.Vec3{9, 0, 0}}},
		"key 0: a value is not finite": {{Value: mgl32.Vec3{float32(math.Inf(1))}}, {Time: time.Second}},
		"key 1: a value is not finite": overTwoSeconds(mgl32.Vec3{}, mgl32.Vec3{1e30, 0, 0}),
	} {
		_, _, err := bakeKeys(t, anim.EulerKeys(0, keys))
		assert.ErrorContains(t, err, want)
	}
}
