package clips_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// richDocument uses most of what the loader reads.
func richDocument() *document {
	d := newDocument()
	square(d)
	d.set(primitive0+".targets", "[{},{}]")
	d.set("meshes[0].weights", "[0.5,0]")
	d.set("meshes[0].extras.targetNames", `["a","b"]`)
	d.set("nodes[2]", `{"matrix":[0,2,0,0, 2,0,0,0, 0,0,2,0, 1,2,3,1]}`)
	d.set("nodes[3]", `{"translation":[0,1,0],"rotation":[0,0,0,1],"scale":[0,0,0]}`)
	d.set("skins[0].inverseBindMatrices", d.accessor("MAT4", slices.Repeat([]float32{0: 1, 5: 1, 10: 1, 15: 1}, 5), false))
	d.set("accessors[1].sparse", fmt.Sprintf(`{"count":1,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}`,
		d.view([]uint8{1}), d.view([]float32{1, 2, 3})))
	d.set("bufferViews[1].byteStride", "12")
	d.channel(1, "weights", "STEP", []float32{0, 0.4}, []uint8{0, 255, 255, 0})
	d.channel(3, "rotation", "LINEAR", []float32{0, 0.5, 0.5}, []int16{0, 0, 0, 9, 0, 3, 0, 9, 9, 0, 0, 9})
	d.channel(4, "scale", "CUBICSPLINE", []float32{0.1, 1}, []float32{0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 1, 1, 1, 0, 0, 0})
	d.set("extensions.VRM.humanoid.humanBones", `[{"bone":"hips","node":0}, {"bone":"head","node":4}]`)
	return d
}

// survives loads data and, if that works, poses, writes and reloads the model.
func survives(t *testing.T, data []byte) (loaded bool) {
	m, err := clips.Decode(data, clips.Options{Limits: clips.Limits{Bytes: 1 << 18}, Meshes: true, TrimLeadIn: len(data)%2 == 0})
	if err != nil {
		require.Nil(t, m)
		require.NotContains(t, err.Error(), "%!")
		return false
	}
	pose := anim.NewPose(m.Skeleton)
	for _, c := range m.Clips {
		pose.Sample(c, c.Duration()/3)
		for _, skin := range m.Skins {
			require.Len(t, skin.Matrices(nil, pose.Matrices(nil)), len(skin.Joints))
		}
	}
	var file bytes.Buffer
	if clips.Write(&file, m) == nil {
		again, err := clips.Decode(file.Bytes(), clips.Options{Meshes: true})
		require.NoError(t, err)
		require.Len(t, again.Clips, len(m.Clips))
	}
	return true
}

func FuzzDecode(f *testing.F) {
	f.Add(newDocument().json())
	f.Add(richDocument().json())
	f.Add(richDocument().glb())
	packed := newDocument()
	compressed("KHR_meshopt_compression")(packed)
	f.Add(packed.glb())
	f.Add(rigDocument(schemes[0].rig).json())
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, data) })
}

// paths lists every place in a JSON value.
func paths(at any, path string) []string {
	list := []string{path}
	switch at := at.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(at)) {
			list = append(list, paths(at[key], path+"."+key)...)
		}
	case []any:
		for i, item := range at {
			list = append(list, paths(item, fmt.Sprintf("%s[%d]", path, i))...)
		}
	}
	return list
}

func TestMutatedFilesNeverPanic(t *testing.T) {
	const rounds = 700
	values := []string{"null", "0", "1", "2", "3", "-1", "0.5", "5121", "5126", "2e9", "9e15", "3e38", "1e999", `""`, `"VEC4"`, `"weights"`, "true", "[]", "[0]", "{}"}
	random, places, loaded := rand.New(rand.NewPCG(1, 2)), paths(richDocument().root, ""), 0
	for range rounds {
		d := richDocument()
		if random.IntN(3) > 0 {
			d.set(places[random.IntN(len(places))], values[random.IntN(len(values))])
		}
		for range random.IntN(3) {
			d.bin[random.IntN(len(d.bin))] = byte(random.Uint32())
		}
		data := d.glb()
		if random.IntN(8) == 0 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		if survives(t, data) {
			loaded++
		}
	}
	assert.InDelta(t, rounds/2, loaded, rounds/3, "the mutations should reach both outcomes")
}
