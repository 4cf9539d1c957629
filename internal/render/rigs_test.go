package render

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testassets"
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
