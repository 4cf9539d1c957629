package clips_test

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
)

// painted gives the square a morph target, vertex colours and a texture.
func painted(d *document) {
	square(d)
	d.opts.Appearance = true
	d.set(primitive0+".attributes.TEXCOORD_0", d.accessor("VEC2", []float32{0, 0, 1, 0, 0, 1, 1, 1}, false))
	d.set(primitive0+".attributes.COLOR_0", d.accessor("VEC3", []float32{0: 1, 11: 0.5}, false))
	d.set(primitive0+".targets", `[{}]`)
	d.set(primitive0+".targets[0].POSITION", d.accessor("VEC3", []float32{11: 2}, false))
	d.set("materials[0].pbrMetallicRoughness.baseColorTexture", `{"index":0}`)
	d.set("materials[0].alphaMode", `"MASK"`)
	d.set("textures", `[{"source":0,"sampler":0}]`)
	d.set("samplers", `[{"wrapT":33071}]`)
	d.set("images", `[{"uri":"data:image/png;base64,iVBORw0K"}]`)
}

func TestAppearance(t *testing.T) {
	const info = "materials[0].pbrMetallicRoughness.baseColorTexture"
	whole := func(t *testing.T, m *clips.Model) {
		mesh := m.Meshes[0]
		assert.Equal(t, []clips.MeshMorph{{Positions: []mgl32.Vec3{3: {0, 0, 2}}}}, mesh.Morphs)
		assert.Equal(t, [][4]float32{{1, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0.5, 1}}, mesh.Colors)
		assert.Equal(t, &clips.Texture{Image: []byte("\x89PNG\r\n"), Wrap: [2]clips.Wrap{clips.WrapRepeat, clips.WrapClamp}}, mesh.Texture)
		assert.Equal(t, []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, mesh.UVs)
		assert.Equal(t, clips.AlphaMask, mesh.Alpha)
		assert.Equal(t, float32(0.5), mesh.Cutoff)
		assert.True(t, mesh.OneSided)
	}
	untextured := func(t *testing.T, m *clips.Model) { assert.Nil(t, m.Meshes[0].Texture) }

	runCases(t, []loadCase{
		{name: "whole", edit: painted, check: whole},
		{name: "written and read again", edit: painted, check: func(t *testing.T, m *clips.Model) {
			var file bytes.Buffer
			require.NoError(t, clips.Write(&file, m))
			again, err := clips.Decode(file.Bytes(), clips.Options{Meshes: true, Appearance: true})
			require.NoError(t, err)
			whole(t, again)

			m.Meshes[0].Morphs[0].Positions = make([]mgl32.Vec3, 3)
			assert.ErrorContains(t, clips.Write(&file, m), `mesh 0 "square": morph 0 needs`)
		}},
		{name: "not asked for", edit: func(d *document) { painted(d); d.opts.Appearance = false }, set: []string{"images", "[]"}, check: untextured},
		{name: "no image", edit: painted, set: []string{"images", "[]"}, warns: []string{"textures[0].source: there is no images[0]"}, check: untextured},

		// The example in the extension's specification, which shows the lower left quarter turned.
		{name: "transformed", edit: painted,
			set: []string{info + ".extensions.KHR_texture_transform", `{"offset":[0,1],"rotation":1.57079632679,"scale":[0.5,0.5]}`},
			check: func(t *testing.T, m *clips.Model) {
				assert.InDeltaSlice(t, []float32{0, 0.5}, m.Meshes[0].UVs[1][:], 1e-6)
				assert.InDeltaSlice(t, []float32{0.5, 1}, m.Meshes[0].UVs[2][:], 1e-6)
			}},
	})
}
