package clips_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
)

const primitive0 = "meshes[0].primitives[0]"

// square gives node 1 a red, skinned square. Its positions are accessor 2.
func square(d *document) {
	d.opts.Meshes = true
	d.set(primitive0+".attributes.POSITION", d.accessor("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, false))
	d.set(primitive0+".attributes.NORMAL", d.accessor("VEC3", []int8{0, 0, 127, 0, 0, 127, 0, 0, 127, 0, 0, 127}, true))
	d.set(primitive0+".attributes.JOINTS_0", d.accessor("VEC4", []uint8{0, 9, 9, 9, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 3}, false))
	d.set(primitive0+".attributes.WEIGHTS_0", d.accessor("VEC4", []uint8{255, 0, 0, 0, 99, 33, 0, 0, 255, 0, 0, 0, 8, 2, 8, 8}, true))
	d.set(primitive0+".indices", d.accessor("SCALAR", []uint16{0, 1, 2, 2, 1, 3}, false))
	d.set(primitive0+".material", "0")
	d.set("materials[0].pbrMetallicRoughness.baseColorFactor", "[1,0,0,0.5]")
	d.set("nodes", `[{"children":[1,2,3,4]}, {"name":"square","mesh":0,"skin":0}, {}, {}, {}]`)
	d.set("skins", `[{"joints":[0,1,2,3,4]}]`)
}

func TestMeshes(t *testing.T) {
	mesh := func(check func(t *testing.T, m clips.Mesh)) check {
		return func(t *testing.T, m *clips.Model) {
			require.Len(t, m.Meshes, 1)
			check(t, m.Meshes[0])
		}
	}
	corners := func(want ...uint32) check {
		return mesh(func(t *testing.T, m clips.Mesh) { assert.Equal(t, want, m.Indices) })
	}
	none := all(unchanged, func(t *testing.T, m *clips.Model) { assert.Empty(t, m.Meshes) })
	const draco = primitive0 + ".extensions.KHR_draco_mesh_compression"
	runCases(t, []loadCase{
		{name: "whole", edit: square, check: mesh(func(t *testing.T, m clips.Mesh) {
			assert.Equal(t, clips.Mesh{
				Name: "square", Joint: 1, Color: [4]float32{1, 0, 0, 0.5},
				Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
				Normals:   []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
				Joints:    [][4]uint16{{0}, {1, 0}, {1}, {0, 1, 2, 3}},
				Weights:   [][4]float32{{1}, {0.75, 0.25}, {1}, {8.0 / 26, 2.0 / 26, 8.0 / 26, 8.0 / 26}},
				Indices:   []uint32{0, 1, 2, 2, 1, 3},
			}, m)
		})},
		{name: "a fifth joint replaces the lightest", edit: func(d *document) {
			square(d)
			d.set(primitive0+".attributes.JOINTS_1", d.accessor("VEC4", []uint8{12: 4, 15: 0}, false))
			d.set(primitive0+".attributes.WEIGHTS_1", d.accessor("VEC4", []uint8{12: 8, 15: 0}, true))
		}, check: mesh(func(t *testing.T, m clips.Mesh) {
			assert.Equal(t, [4]uint16{0, 4, 2, 3}, m.Joints[3])
			assert.Equal(t, [4]float32{0.25, 0.25, 0.25, 0.25}, m.Weights[3])
		})},
		{name: "no skin or material", edit: square, set: []string{"nodes[1].skin", "null", primitive0 + ".material", "null"},
			check: mesh(func(t *testing.T, m clips.Mesh) {
				assert.Equal(t, -1, m.Skin)
				assert.Nil(t, m.Joints)
				assert.Equal(t, [4]float32{1, 1, 1, 1}, m.Color)
			})},
		{name: "strip", edit: square, set: []string{primitive0 + ".indices", "null", primitive0 + ".mode", "5"}, check: corners(0, 1, 2, 1, 3, 2)},
		{name: "fan", edit: square, set: []string{primitive0 + ".indices", "null", primitive0 + ".mode", "6"}, check: corners(1, 2, 0, 2, 3, 0)},
		{name: "not asked for", edit: func(d *document) { square(d); d.opts.Meshes = false }, set: []string{"accessors[2]", "null"}, check: none},
		{name: "lines", edit: square, set: []string{primitive0 + ".mode", "1"},
			warns: []string{primitive0 + ".mode: mode 1 does not make triangles; the mesh is left out"}, check: none},
		{name: "Draco", edit: square, set: []string{draco, "{}", "accessors[2].bufferView", "null"}, warns: []string{draco + ": Draco"}, check: none},
		{name: "index past the vertices", edit: square, set: []string{"accessors[2].count", "3", "accessors[3].count", "3"},
			warns: []string{primitive0 + ".indices: there is no vertex 3"}, check: none},
		{name: "joint past the skin", edit: square, set: []string{"skins[0].joints", "[0,1]"},
			warns: []string{primitive0 + ".attributes.JOINTS_0: vertex 3 uses joint 2"}, check: none},
		{name: "past the size limit", edit: square, set: []string{"accessors[2].bufferView", "null", "accessors[2].count", "1e9"},
			err: "accessors[2]: over the limit"},
	})
}
