package clips_test

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

func write(t *testing.T, m *clips.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, m))
	return file.Bytes()
}

// reload writes a model, loads it and checks that its poses are the same.
func reload(t *testing.T, m *clips.Model) *clips.Model {
	t.Helper()
	again, err := clips.Decode(write(t, m), clips.Options{Meshes: true})
	require.NoError(t, err)
	assert.Empty(t, again.Warnings)
	require.Len(t, again.Clips, len(m.Clips))
	var e poseError
	s, want, got := m.Skeleton, anim.NewPose(m.Skeleton), anim.NewPose(again.Skeleton)
	for i, c := range m.Clips {
		assert.Equal(t, c.Name(), again.Clips[i].Name())
		assert.Equal(t, c.Duration(), again.Clips[i].Duration(), c.Name())
		for step := range time.Duration(8) {
			want.Sample(c, c.Duration()*step/7)
			got.Sample(again.Clips[i], c.Duration()*step/7)
			nodes := make([]nodePose, s.Len())
			for j, matrix := range want.Matrices(nil) {
				nodes[j] = nodePose{Node: s.Node(anim.Joint(j)), Matrix: matrix}
				for k := range s.Morphs(anim.Joint(j)) {
					nodes[j].Morphs = append(nodes[j].Morphs, want.Morph(anim.Joint(j), k))
				}
			}
			e.add(t, got, nodes)
		}
	}
	assert.LessOrEqual(t, e.worst(), 1.0, "%+v", e)
	t.Logf("worst share of the allowance: %+.3v", e)
	return again
}

func TestRealFilesSurviveWriting(t *testing.T) {
	for _, name := range referenceFiles {
		t.Run(path.Base(name), func(t *testing.T) {
			m := asset(t, name)
			again := reload(t, m)
			assert.Equal(t, m.Humanoid, again.Humanoid)
			require.NotEmpty(t, m.Meshes)
			require.Len(t, again.Meshes, len(m.Meshes))
			for i, mesh := range m.Meshes {
				assert.True(t, slices.Equal(mesh.Positions, again.Meshes[i].Positions) && slices.Equal(mesh.Indices, again.Meshes[i].Indices), mesh.Name)
				assert.Equal(t, mesh.Color, again.Meshes[i].Color)
			}
		})
	}
}

func TestWriteKeepsJumpsMorphsAndZeroScale(t *testing.T) {
	m := richDocument().load(t)
	again := reload(t, m)
	assert.Equal(t, m.Skins, again.Skins)
	assert.Equal(t, m.Skeleton.Morphs(1), again.Skeleton.Morphs(1))
	assert.Equal(t, mgl32.Vec3{}, again.Skeleton.Rest(3).Scale)
	assert.InDelta(t, 0, sample(again, 0.3999999).Morph(1, 0), 1e-6)
	assert.InDelta(t, 1, sample(again, 0.4).Morph(1, 0), 1e-6)

	m.Meshes = nil
	assert.Equal(t, m.Skeleton.Morphs(1), reload(t, m).Skeleton.Morphs(1))
}

func TestWriteKeepsTheLengthOfAStillClip(t *testing.T) {
	m := newDocument().load(t)
	still, err := anim.Bake(m.Skeleton, anim.Animation{Name: "still", Duration: 2500 * time.Millisecond})
	require.NoError(t, err)
	m.Clips[0] = still
	lasts(2.5)(t, reload(t, m))
}

func TestWriteAddsARootOnlyWhereNeeded(t *testing.T) {
	d := newDocument()
	d.set("nodes[+]", `{"translation":[1,0,0]}`)
	m := d.load(t)
	assert.Equal(t, 3, reload(t, m).Skeleton.Len())
	m.Skeleton = m.Skeleton.Turned(1)
	assert.Equal(t, 4, reload(t, m).Skeleton.Len())
	d.set("skins", `[{"joints":[1,2]}]`)
	assert.Equal(t, 4, reload(t, d.load(t)).Skeleton.Len())
}

func TestWriteTidiesMeshes(t *testing.T) {
	m := richDocument().load(t)
	mesh := &m.Meshes[0]
	mesh.Joints[0], mesh.Weights[0], mesh.Normals[0] = [4]uint16{2, 3, 2, 4}, [4]float32{1, 0, 2, 1}, mgl32.Vec3{0, 0, 5}
	blue := *mesh
	blue.Color = [4]float32{0, 0, 1, 1}
	m.Meshes = append(m.Meshes, blue, *mesh)

	got := reload(t, m).Meshes[0]
	assert.Equal(t, [4]uint16{2, 0, 0, 4}, got.Joints[0])
	assert.Equal(t, [4]float32{0.75, 0, 0, 0.25}, got.Weights[0])
	assert.Equal(t, mgl32.Vec3{0, 0, 1}, got.Normals[0])
	var doc gltf.Document
	require.NoError(t, gltf.NewDecoder(bytes.NewReader(write(t, m))).Decode(&doc))
	assert.Len(t, doc.Meshes[0].Primitives, 3)
	assert.Len(t, doc.Materials, 2)
}

func TestWriteRefusesWhatGLTFCannotHold(t *testing.T) {
	for want, spoil := range map[string]func(m *clips.Model){
		"the model has no skeleton":            func(m *clips.Model) { m.Skeleton = nil },
		"clip 0 was not baked for":             func(m *clips.Model) { m.Clips = newDocument().load(t).Clips },
		`clip 0 "clip" is additive`:            func(m *clips.Model) { m.Clips[0], _ = m.Clips[0].Difference(anim.NewPose(m.Skeleton)) },
		"skin 0: it has 5 joints and 0":        func(m *clips.Model) { m.Skins[0].InverseBind = nil },
		"skin 0: joint 1 does not exist or is": func(m *clips.Model) { m.Skins[0].Joints[0] = 1 },
		`mesh 0 "square": joint -1`:            func(m *clips.Model) { m.Meshes[0].Joint = anim.NoJoint },
		`mesh 0 "square": there is no vertex`:  func(m *clips.Model) { m.Meshes[0].Indices[0] = 4 },
		`mesh 0 "square": a position`:          func(m *clips.Model) { m.Meshes[0].Positions[0][0] = nan },
		`mesh 0 "square": skin 1`:              func(m *clips.Model) { m.Meshes[0].Skin = 1 },
		`mesh 0 "square": vertex 2`:            func(m *clips.Model) { m.Meshes[0].Joints[2][0] = 5 },
		`mesh 1 "square": another mesh`:        func(m *clips.Model) { m.Meshes = append(m.Meshes, m.Meshes[0]); m.Meshes[1].Skin = -1 },
	} {
		m := richDocument().load(t)
		spoil(m)
		var file bytes.Buffer
		require.ErrorContains(t, clips.Write(&file, m), "writing GLB: "+want)
		assert.Zero(t, file.Len())
	}
}

func TestWriteReportsAFailedWriter(t *testing.T) {
	full := errors.New("the disk is full")
	r, w := io.Pipe()
	r.CloseWithError(full)
	require.ErrorIs(t, clips.Write(w, newDocument().load(t)), full)
}
