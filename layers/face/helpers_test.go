package face_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers/face"
)

type object = map[string]any

// head returns a glTF file of meshes, each given as the names of its morph targets. It has
// the clips Idle and Dance, which key no morph, and Grin, which raises the first to 1.
func head(extensions object, meshes ...string) []byte {
	doc := object{
		"asset":       object{"version": "2.0"},
		"extensions":  extensions,
		"buffers":     []object{{"byteLength": 8, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8="}}, // 0 and 1.
		"bufferViews": []object{{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 4, "byteLength": 4}, {"buffer": 0, "byteLength": 4}},
	}
	nodes := []object{{"name": "body"}}
	var described []object
	for i, names := range meshes {
		targets := strings.Fields(names)
		nodes = append(nodes, object{"name": fmt.Sprint("mesh", i), "mesh": i})
		primitive := object{"attributes": object{}, "targets": slices.Repeat([]object{{}}, len(targets))}
		described = append(described, object{"primitives": []object{primitive}, "extras": object{"targetNames": targets}})
	}
	doc["nodes"] = nodes
	doc["meshes"] = described

	// An accessor with no view is zeros, but for what its sparse part says.
	one := object{"count": 1, "indices": object{"bufferView": 2, "componentType": 5125}, "values": object{"bufferView": 1}}
	doc["accessors"] = []object{
		{"bufferView": 1, "componentType": 5126, "count": 1, "type": "SCALAR"},
		{"componentType": 5126, "count": 1, "type": "VEC3"},
		{"componentType": 5126, "count": len(strings.Fields(meshes[0])), "type": "SCALAR", "sparse": one},
	}
	clip := func(name string, node int, path string, output int) object {
		return object{
			"name":     name,
			"channels": []object{{"sampler": 0, "target": object{"node": node, "path": path}}},
			"samplers": []object{{"input": 0, "output": output}},
		}
	}
	doc["animations"] = []object{clip("Idle", 0, "translation", 1), clip("Dance", 0, "translation", 1), clip("Grin", 1, "weights", 2)}
	return testtools.Must(json.Marshal(doc))
}

const actions = "set: {idle: Idle, actions: {dance: {clip: Dance, loop: hold}, grin: {clip: Grin, loop: hold}}}\n"

func define(model []byte, keys string) (*poise.Definition, error) {
	files := fstest.MapFS{"m.gltf": {Data: model}, "c.yaml": {Data: []byte("model: m.gltf\n" + actions + keys)}}
	return poise.LoadWith("c.yaml", poise.LoadOptions{Files: files})
}

// wearing returns a character of a model, whose face does only what it is told.
func wearing(t *testing.T, model []byte, faceKeys string) *poise.Character {
	t.Helper()
	keys := "face: {" + faceKeys + "}"
	for _, f := range poise.Presence() {
		if f.Name() != "face" && f.Name() != "lips" {
			keys += ", " + f.Name() + ": off"
		}
	}
	def, err := define(model, "presence: {"+keys+"}")
	require.NoError(t, err)
	return def.New(1)
}

type weights = map[string]float32

// showing returns the morph weights that are not zero, by name, with "'" after the name
// for each mesh past the first.
func showing(c *poise.Character) weights {
	found := weights{}
	pose := c.Pose()
	for j := range anim.Joint(pose.Skeleton().Len()) {
		for i, morph := range pose.Skeleton().Morphs(j) {
			if weight := pose.Morph(j, i); weight != 0 {
				found[morph.Name+strings.Repeat("'", int(j)-1)] = weight
			}
		}
	}
	return found
}

func wait(t *testing.T, c *poise.Character, d time.Duration) {
	t.Helper()
	for range d / (10 * time.Millisecond) {
		require.NoError(t, c.Tick(10*time.Millisecond))
	}
}

// expressing gives an expression, and returns what shows once it is fully in.
func expressing(t *testing.T, c *poise.Character, expression weights) weights {
	t.Helper()
	require.NoError(t, feature.Give(c, face.Express{Expression: expression}))
	wait(t, c, 300*time.Millisecond)
	return showing(c)
}

func assertWeights(t *testing.T, want, got weights, what ...any) {
	t.Helper()
	require.ElementsMatch(t, slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got)), what...)
	require.InDeltaMapValues(t, want, got, 1e-3, what...)
}

// avatar returns a VRM 1.0 extension with preset expressions, each as JSON in which
// "binds": [i, weight, ...] stands for morph targets of the first mesh.
func avatar(presets map[string]string) object {
	all := object{}
	for name, text := range presets {
		var e object
		if err := json.Unmarshal([]byte(text), &e); err != nil {
			panic(err)
		}
		short, _ := e["binds"].([]any)
		var binds []object
		for pair := range slices.Chunk(short, 2) {
			binds = append(binds, object{"node": 1, "index": pair[0], "weight": pair[1]})
		}
		e["morphTargetBinds"] = binds
		all[name] = e
	}
	return object{"VRMC_vrm": object{"specVersion": "1.0", "expressions": object{"preset": all}}}
}
