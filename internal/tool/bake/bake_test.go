package bake_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/bake"
	"github.com/poise/poise/layers"
)

// roundTrip bakes uneven ticks of a character that is warped and then moves,
// and checks that the file plays them.
func roundTrip(t *testing.T, d *poise.Definition, o clips.Options) (glb []byte, warnings []clips.Warning) {
	t.Helper()
	c := d.New(1)
	require.NoError(t, c.Warp(mgl32.Vec3{1, 0, 2}, 2.5))
	_, _ = c.MoveTo([]mgl32.Vec3{{-2, 0, 0}}, layers.MoveOptions{}) // A rig that cannot walk stands.
	animation, want := bake.NewAnimation(c), map[time.Duration][]mgl32.Mat4{}
	for tick := range 24 {
		require.NoError(t, c.Tick(time.Duration([]int{30, 0, 110}[tick%3])*time.Millisecond))
		require.NoError(t, animation.Add(c.Now(), c.Pose()))
		want[c.Now()] = c.Pose().Matrices(nil)
		for j, m := range want[c.Now()] {
			want[c.Now()][j] = c.Root().Matrix().Mul4(m)
		}
	}
	glb, warnings, err := animation.Encode("run", o)
	require.NoError(t, err)

	baked, err := clips.Decode(glb, clips.Options{Meshes: true})
	require.NoError(t, err)
	require.Len(t, baked.Clips, 1)
	assert.InDelta(t, c.Now(), baked.Clips[0].Duration(), 1e3)
	s, pose := d.Model().Skeleton, anim.NewPose(baked.Skeleton)
	for at, matrices := range want {
		pose.Sample(baked.Clips[0], at)
		got := pose.Matrices(nil)
		for j, m := range matrices {
			if s.Name(anim.Joint(j)) == "backstage" { // It is in another scene, which the root does not move.
				continue
			}
			require.InDeltaSlice(t, m[:], got[baked.Skeleton.Joint(s.Node(anim.Joint(j)))][:], 2e-4*max(s.Size(), 1), "joint %d at %v", j, at)
		}
	}
	require.Len(t, baked.Meshes, len(d.Model().Meshes))
	for i, mesh := range d.Model().Meshes {
		assert.Equal(t, mesh.Positions, baked.Meshes[i].Positions)
		assert.Equal(t, mesh.Indices, baked.Meshes[i].Indices)
	}
	return glb, warnings
}

func idling(t *testing.T, path string, o clips.Options) *poise.Definition {
	o.Meshes = true
	model, err := clips.Load(path, o)
	require.NoError(t, err)
	d, err := poise.Define(poise.Spec{Model: model, Set: &layers.Set{Idle: []layers.Variant{{Clip: "0"}}}})
	require.NoError(t, err)
	return d
}

func TestTheMannequinPlaysItsRun(t *testing.T) { roundTrip(t, poise.Mannequin(), clips.Options{}) }

func TestAModelThatFacesSidewaysIsTurned(t *testing.T) {
	model := *poise.MannequinSpec().Model
	model.Skeleton, model.Clips = model.Skeleton.Turned(1), model.Clips[:1]
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, &model))
	path := filepath.Join(t.TempDir(), "sideways.glb")
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
	d := idling(t, path, clips.Options{})
	hand := anim.NewPose(d.Model().Skeleton).Position(d.Model().Humanoid.Joint(anim.LeftHand))
	require.Greater(t, hand.X(), float32(0.5), "a character turns it back")
	roundTrip(t, d, clips.Options{})

	d.Model().File = "" // As if it had been made in memory.
	roundTrip(t, d, clips.Options{})
}

func TestRealRigsPlayTheirRuns(t *testing.T) {
	for _, name := range []string{"assets/khronos/Fox.glb", "assets/khronos/cesium_man.gltf", "assets/khronos/MorphStressTest.gltf"} {
		roundTrip(t, idling(t, testassets.Path(t, name), clips.Options{}), clips.Options{})
	}
}

// The triangle's buffer is two key times, two translations, three positions and three sets of weights.
const triangle = `{
 "asset": {"version": "2.0", "copyright": "a <b>"}, "extras": {"big": 12345678901234567890},
 "extensionsUsed": ["KHR_materials_unlit", "KHR_animation_pointer"],
 "scene": 1, "scenes": [{"nodes": [0, 1]}, {"nodes": [0]}],
 "nodes": [{"mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1]}, {"name": "backstage", "children": [2]}, {"name": "backstage"}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 2, "WEIGHTS_0": 3}, "material": 0}]}],
 "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
 "images": [{"uri": "my%20skin.png"}, {"uri": "my%20skin.png"}],
 "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 0, "output": 1}]}],
 "accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 2, "componentType": 5126, "count": 3, "type": "VEC4"}],
 "bufferViews": [{"buffer": 0, "byteLength": 32}, {"buffer": 0, "byteOffset": 32, "byteLength": 36}, {"buffer": 0, "byteOffset": 68, "byteLength": 48}],
 "buffers": [{"uri": "data.bin", "byteLength": 116}]}`

const skin = "\x89PNG and so on"

func floats(xs ...float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, xs)
	return data
}

// writeTriangle writes the model with some of its text replaced, in a folder inside one that has another image.
func writeTriangle(t *testing.T, replacements ...string) string {
	folder := filepath.Join(t.TempDir(), "model")
	require.NoError(t, os.Mkdir(folder, 0o700))
	for name, data := range map[string][]byte{
		"t.gltf": []byte(strings.NewReplacer(replacements...).Replace(triangle)), "my skin.png": []byte(skin), "../far.png": []byte(skin),
		"data.bin": floats(0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0.25, 0.25, 0, 0, 0.5, 0.5, 0, 0),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return filepath.Join(folder, "t.gltf")
}

func document(t *testing.T, glb []byte) (parts map[string]json.RawMessage) {
	require.NoError(t, json.Unmarshal(glb[20:][:binary.LittleEndian.Uint32(glb[12:])], &parts))
	return parts
}

func TestTheDocumentIsCarriedOver(t *testing.T) {
	glb, warnings := roundTrip(t, idling(t, writeTriangle(t), clips.Options{}), clips.Options{})
	assert.Empty(t, warnings)
	parts := document(t, glb)
	for key, want := range map[string]string{
		"asset":          `{"copyright":"a <b>","version":"2.0"}`,
		"extras":         `{"big":12345678901234567890}`,
		"extensionsUsed": `["KHR_materials_unlit"]`,
		"materials":      `[{"extensions":{"KHR_materials_unlit":{}}}]`,
		"meshes":         `[{"primitives":[{"attributes":{"POSITION":0,"WEIGHTS_0":1},"material":0}]}]`,
		"images":         `[{"bufferView":2,"mimeType":"image/png"},{"bufferView":2,"mimeType":"image/png"}]`,
		"scenes":         `[{"nodes":[1,3]},{"nodes":[3]}]`,
	} {
		assert.Equal(t, want, string(parts[key]))
	}
	assert.Contains(t, string(parts["nodes"]), `[{"mesh":0,"rotation":[0,0,0,1],"scale":[2,2,2],"translation":[0,0,0]},`)
	assert.Equal(t, 1, bytes.Count(glb, []byte(skin)))
	assert.True(t, bytes.Contains(glb, floats(1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0)), "weights sum to 1")
}

func TestAnUnknownExtensionKeepsItsIndices(t *testing.T) {
	glb, _ := roundTrip(t, idling(t, writeTriangle(t, "KHR_animation_pointer", "ACME_cloth"), clips.Options{}), clips.Options{})
	assert.Contains(t, string(document(t, glb)["meshes"]), `"POSITION":2`)
}

func TestImagesThatCannotBeKept(t *testing.T) {
	_, warnings := roundTrip(t, idling(t, writeTriangle(t, "my%20skin", "lost"), clips.Options{}), clips.Options{})
	require.NotEmpty(t, warnings)
	assert.Regexp(t, `images\[0\].uri: "lost.png".*a white pixel stands in`, warnings[0].String())

	for uri, want := range map[string]string{"../far.png": "outside the folder", "data.bin": "is not a PNG", "file:/a.png": "not supported"} {
		c := idling(t, writeTriangle(t, "my%20skin.png", uri), clips.Options{}).New(1)
		animation := bake.NewAnimation(c)
		require.NoError(t, animation.Add(0, c.Pose()))
		_, _, err := animation.Encode("run", clips.Options{})
		assert.ErrorContains(t, err, "t.gltf: images[0].uri")
		assert.ErrorContains(t, err, want)
	}
	path := writeTriangle(t, "my%20skin", "../far")
	wider := clips.Options{Root: filepath.Dir(filepath.Dir(path))}
	glb, _ := roundTrip(t, idling(t, path, wider), wider)
	assert.True(t, bytes.Contains(glb, []byte(skin)))
}
