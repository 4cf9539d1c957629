package mannequin

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

func TestSkeleton(t *testing.T) {
	m := Model()
	assert.Same(t, m, Model())
	for j := range jointCount {
		require.Equal(t, bones[j].name, m.Skeleton.Name(j), "the constants must be in the skeleton's order")
	}
	for r := range anim.RightToes + 1 {
		assert.Equal(t, r.String(), m.Skeleton.Name(m.Humanoid.Joint(r)))
	}
	rest := frame(anim.NewPose(m.Skeleton).Matrices(nil))
	assert.Zero(t, rest.at(root))
	assert.Greater(t, rest.at(hand).X, 0.7, "the left arm is out along +X")
	assert.InDelta(t, rest.at(upperArm).Y, rest.at(hand).Y, mm)
	assert.Greater(t, rest.at(toes).Z, rest.at(ankle).Z, "it faces +Z")
	for j, skinning := range m.Skins[0].Matrices(nil, rest) {
		assert.InDelta(t, 0, skinning.Col(3).Vec3().Len(), 1e-6, "%s is bound at rest", bones[j].name)
	}
}

func TestMeshes(t *testing.T) {
	var low, high float32 = 1, 0
	triangles := 0
	for _, m := range Model().Meshes {
		for v, p := range m.Positions {
			low, high = min(low, p[1]), max(high, p[1])
			w := m.Weights[v]
			require.InDelta(t, 1, w[0]+w[1]+w[2]+w[3], 1e-6, "%s: vertex %d", m.Name, v)
			require.InDelta(t, 1, m.Normals[v].Len(), 1e-5, "%s: vertex %d", m.Name, v)
		}
		// On a closed surface wound one way, each edge is walked once in each direction.
		edges, volume := map[[2]uint32]int{}, 0.0
		for i := m.Indices; len(i) > 0; i = i[3:] {
			for k := range 3 {
				edges[[2]uint32{i[k], i[(k+1)%3]}]++
			}
			a, b, c := exact.V(m.Positions[i[0]]), exact.V(m.Positions[i[1]]), exact.V(m.Positions[i[2]])
			volume += a.Dot(b.Cross(c))
			triangles++
		}
		for e, n := range edges {
			require.Equal(t, [2]int{1, 1}, [2]int{n, edges[[2]uint32{e[1], e[0]}]}, "%s: edge %v", m.Name, e)
		}
		assert.Positive(t, volume, "%s faces outward", m.Name)
	}
	assert.Zero(t, low)
	assert.InDelta(t, 1.75, high, 0.01)
	assert.Less(t, triangles, 5000)
}

func TestGLBReloadsToTheSamePoses(t *testing.T) {
	m := Model()
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, m))
	loaded, err := clips.Decode(file.Bytes(), clips.Options{Meshes: true})
	require.NoError(t, err)
	assert.Empty(t, loaded.Warnings)
	assert.Equal(t, m.Humanoid, loaded.Humanoid)
	require.Len(t, loaded.Meshes, len(m.Meshes))
	for i := range m.Meshes {
		assert.Equal(t, m.Meshes[i].Positions, loaded.Meshes[i].Positions)
	}
	pose := anim.NewPose(loaded.Skeleton)
	for _, c := range m.Clips {
		again, err := loaded.Clip(c.Name())
		require.NoError(t, err)
		assert.InDelta(t, c.Duration().Seconds(), again.Duration().Seconds(), 1e-6, c.Name())
		for at, f := range frames(c, 23) {
			pose.Sample(again, exact.Duration(at))
			require.Less(t, f.gap(pose.Matrices(nil)), 0.05*mm, "%s at %.3f s", c.Name(), at)
		}
	}
}

// The hash changes with any edit to the figure or its clips, and must then be
// updated; it must not change with the platform.
func TestSameBitsEverywhere(t *testing.T) {
	h := fnv.New64a()
	write := func(data any) { require.NoError(t, binary.Write(h, binary.LittleEndian, data)) }
	for _, m := range Model().Meshes {
		write(m.Positions)
		write(m.Normals)
		write(m.Weights)
	}
	for _, e := range repertoire() {
		for _, c := range e.animation().Channels {
			write(c.Times)
			write(c.Values)
		}
	}
	assert.Equal(t, uint64(0x4ba84ccfd223d226), h.Sum64())
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		build()
	}
}
