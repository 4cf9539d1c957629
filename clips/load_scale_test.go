package clips_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
)

type object = map[string]any

// library returns a GLB with the Quaternius clips several times over, each time
// with accessors, views and data of their own.
func library(t testing.TB, times int) []byte {
	path := testassets.Path(t, testassets.Quaternius)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	data, err := os.ReadFile(path[:len(path)-len(filepath.Ext(path))] + ".bin")
	require.NoError(t, err)
	var root object
	for n := range times {
		var more object
		require.NoError(t, json.Unmarshal(text, &more))
		if n == 0 {
			root = more
			continue
		}
		shift := func(items any, by int, keys ...string) {
			for _, item := range items.([]any) {
				for _, key := range keys {
					old, _ := item.(object)[key].(float64)
					item.(object)[key] = old + float64(by)
				}
			}
		}
		for _, animation := range more["animations"].([]any) {
			shift(animation.(object)["samplers"], len(root["accessors"].([]any)), "input", "output")
		}
		shift(more["accessors"], len(root["bufferViews"].([]any)), "bufferView")
		shift(more["bufferViews"], n*len(data), "byteOffset")
		for _, key := range []string{"animations", "accessors", "bufferViews"} {
			root[key] = append(root[key].([]any), more[key].([]any)...)
		}
	}
	d := document{root: root, bin: slices.Repeat(data, times)}
	d.set("buffers[0].byteLength", fmt.Sprint(len(d.bin)))
	return d.glb()
}

// wideRig returns a GLB in which every joint turns and moves, and no two channels
// share a key time. Joints hang in limbs of the given length.
func wideRig(joints, limb int) []byte {
	const keys = 30
	var nodes, accessors, samplers, channels []any
	var numbers []float32
	accessor := func(shape string, value func(key float64) []float32) int {
		accessors = append(accessors, object{"bufferView": 0, "byteOffset": 4 * len(numbers), "type": shape, "componentType": 5126, "count": keys})
		for key := range keys {
			numbers = append(numbers, value(float64(key))...)
		}
		return len(accessors) - 1
	}
	children := make([][]int, joints)
	for j := 1; j < joints; j++ {
		parent := (j - 1) * min((j-1)%limb, 1)
		children[parent] = append(children[parent], j)
	}
	for j := range joints {
		nodes = append(nodes, object{"name": fmt.Sprint("bone", j), "translation": []float32{0, 0.1, 0}, "children": children[j]})
		for _, path := range []string{"rotation", "translation"} {
			late := float64(len(channels)) / float64(2*joints)
			input := accessor("SCALAR", func(key float64) []float32 { return []float32{float32((key + late) / 30)} })
			output := accessor(map[string]string{"rotation": "VEC4", "translation": "VEC3"}[path], func(key float64) []float32 {
				sway := float32(0.1 * exact.Sin(key/5+float64(j)))
				if path == "rotation" {
					return []float32{sway, sway / 2, -sway, 1}
				}
				return []float32{sway / 10, 0.1, 0}
			})
			channels = append(channels, object{"sampler": len(samplers), "target": object{"node": j, "path": path}})
			samplers = append(samplers, object{"input": input, "output": output})
		}
	}
	d := document{root: object{"nodes": nodes, "accessors": accessors, "animations": []any{object{"samplers": samplers, "channels": channels}}}}
	d.set("asset.version", `"2.0"`)
	d.view(numbers)
	return d.glb()
}

func clipBytes(m *clips.Model) (n int) {
	for _, c := range m.Clips {
		n += c.Bytes()
	}
	return n
}

func TestTheQuaterniusClipsFitIn1300KB(t *testing.T) {
	m := asset(t, testassets.Quaternius)
	require.Len(t, m.Clips, 46)
	assert.LessOrEqual(t, clipBytes(m), 1_300_000)
}

func TestMemoryGrowsLinearlyWithJoints(t *testing.T) {
	perJoint := func(joints int) (allocated, kept float64) {
		data := wideRig(joints, 8)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := clips.Decode(data, clips.Options{})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(joints), float64(clipBytes(m)) / float64(joints)
	}
	allocated, kept := perJoint(40)
	moreAllocated, moreKept := perJoint(400)
	assert.Less(t, moreAllocated, 1.3*allocated)
	assert.Less(t, moreKept, 1.3*kept)
}

// benchmarkLoad reports time and memory for each of a file's units, so that they
// stay level if loading is linear.
func benchmarkLoad(b *testing.B, data []byte, units int, unit string) {
	var m *clips.Model
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		var err error
		m, err = clips.Decode(data, clips.Options{})
		require.NoError(b, err)
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*units), "ns/"+unit)
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*units), "allocated-B/"+unit)
	b.ReportMetric(float64(clipBytes(m))/float64(units), "kept-B/"+unit)
}

func BenchmarkGrowingLibrary(b *testing.B) {
	for _, times := range []int{1, 3, 10} {
		b.Run(fmt.Sprint("copies=", times), func(b *testing.B) { benchmarkLoad(b, library(b, times), times, "copy") })
	}
}

func BenchmarkGrowingRig(b *testing.B) {
	for _, limb := range []int{8, 1000} {
		for _, joints := range []int{100, 300, 1000} {
			b.Run(fmt.Sprintf("limb=%d/joints=%d", limb, joints), func(b *testing.B) { benchmarkLoad(b, wideRig(joints, limb), joints, "joint") })
		}
	}
}
