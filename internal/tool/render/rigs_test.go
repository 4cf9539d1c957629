package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
)

func TestRealRigsAreFramed(t *testing.T) {
	for _, name := range []string{testassets.Knight, "assets/khronos/Fox.glb", "assets/khronos/cesium_man.gltf"} {
		t.Run(name, func(t *testing.T) {
			m, err := clips.Load(testassets.Path(t, name), clips.Options{Meshes: true})
			require.NoError(t, err)
			require.NotEmpty(t, m.Meshes)
			for i := range m.Meshes {
				m.Meshes[i].Color = [4]float32{0, 0, 1, 1}
			}
			s := still(m)
			s.View.Yaw = 60
			assertFramed(t, picture(t, s), blue)
		})
	}
}

func TestLimbsThatMoveNoMeshAreDrawnAsSticks(t *testing.T) {
	m, err := clips.Load(testassets.Path(t, "assets/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"), clips.Options{Meshes: true})
	require.NoError(t, err)
	require.NotEmpty(t, m.Meshes)
	moved, pose := still(m), anim.NewPose(m.Skeleton)
	leg := m.Humanoid.Joint(anim.LeftUpperLeg)
	raised := pose.Local(leg)
	raised.Rotation = mgl32.QuatRotate(1, mgl32.Vec3{0, 0, 1})
	pose.SetLocal(leg, raised)
	moved.Frames[0].Joints = pose.Matrices(nil)
	require.Positive(t, differing(picture(t, still(m)), picture(t, moved), 30))
}
