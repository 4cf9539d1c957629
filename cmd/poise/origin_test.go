package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
)

func TestSceneryPicturesAndBakesIgnoreAShift(t *testing.T) {
	const start = "duration: 2\nground: {slope: 10}\nwalls: {point: [0, 0, 1.5], normal: [0, 0, -1]}\n" +
		"script:\n- host: {velocity: [0, 0, 1]}\n"
	inFolder(t, map[string]string{"still.yaml": start, "shifted.yaml": start + "- {at: 1, shiftOrigin: [8, 4, 2]}"})

	// end returns where the root ends by a trace, a picture and a baked file.
	end := func(path string) (all []mgl32.Vec3) {
		lines := decodeLines[scenario.Line](t, succeed(t, "run --trace - "+path))
		last := lines[len(lines)-1]
		all = append(all, last.Root.Position.Add(exact.FromArray(last.Origin).Vec3()))

		s, err := scenario.Load(path, scenario.Options{})
		require.NoError(t, err)
		scene, err := (&picture{frames: 2}).shoot(s.Start(), func() {})
		require.NoError(t, err)
		all = append(all, scene.Frames[1].Root.Col(3).Vec3())

		baked, err := clips.Decode([]byte(succeed(t, "bake -o - "+path)), clips.Options{})
		require.NoError(t, err)
		pose := anim.NewPose(baked.Skeleton)
		pose.Sample(baked.Clips[0], baked.Clips[0].Duration())
		carrier, err := baked.Skeleton.Find("root motion")
		require.NoError(t, err)
		return append(all, pose.Position(carrier))
	}

	const heightAtTheWall = 0.26449 // 1.5 × tan 10°.
	for _, path := range []string{"still.yaml", "shifted.yaml"} {
		for i, got := range end(path) {
			assert.InDeltaSlice(t, []float32{0, heightAtTheWall, 1.5}, got[:], 1e-3, "%s, output %d", path, i)
		}
	}
}
