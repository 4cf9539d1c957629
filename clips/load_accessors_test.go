package clips_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/clips"
)

var nan = float32(math.NaN())

func TestAccessorChecks(t *testing.T) {
	runCases(t, []loadCase{
		{name: "no such accessor", set: []string{sampler0 + ".input", "2"}, err: sampler0 + ".input: there is no accessors[2]"},
		{name: "no such view", set: []string{"accessors[1].bufferView", "9"}, err: "accessors[1].bufferView: there is no bufferViews[9]"},
		{name: "no such buffer", set: []string{"bufferViews[1].buffer", "1"}, err: "bufferViews[1].buffer: there is no buffers[1]"},
		{name: "offset past the view", set: []string{"accessors[1].byteOffset", "400"}, err: "accessors[1]: 2 elements, 12 bytes apart from offset 400, do not fit"},
		{name: "one byte short", set: []string{"bufferViews[1].byteLength", "23"}, err: "accessors[1]: 2 elements"},
		{name: "view past the buffer", set: []string{"bufferViews[1].byteOffset", "9"}, err: "bufferViews[1]: 24 bytes from offset 9 do not fit in buffers[0]"},
		{name: "negative offset", set: []string{"accessors[1].byteOffset", "-4"}, err: "accessors[1].byteOffset: want a whole number"},
		{name: "negative stride", set: []string{"bufferViews[1].byteStride", "-12"}, err: "bufferViews[1].byteStride: want a whole number"},
		{name: "narrow stride", set: []string{"bufferViews[1].byteStride", "8"}, err: "bufferViews[1].byteStride: 8 is less than the 12 bytes"},
		{name: "vast stride", set: []string{"bufferViews[1].byteStride", "2e9"}, err: "accessors[1]: 2 elements"},
		{name: "vast count", set: []string{"accessors[0].count", "2e7"}, err: "accessors[0]: 20000000 elements"},
		{name: "zero count", set: []string{"accessors[0].count", "0"}, err: "accessors[0].count: an accessor needs at least one"},
		{name: "wrong type", set: []string{"accessors[1].type", `"VEC2"`}, err: "accessors[1].type: " + sampler0 + `.output needs VEC3, not "VEC2"`},
		{name: "unknown component", set: []string{"accessors[1].componentType", "5124"}, err: "accessors[1].componentType: 5124 is not"},
		{name: "integer times", set: []string{"accessors[0].componentType", "5125"}, err: "accessors[0].componentType: " + sampler0 + ".input needs floats"},
	})
}

func TestSizeLimit(t *testing.T) {
	// swing is small in the file, but needs many frames.
	swing := func(limit int64) func(*document) {
		return func(d *document) {
			d.animate("translation", "CUBICSPLINE", []float32{0, 1}, []float32{0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0})
			d.opts.Limits.Bytes = limit
		}
	}
	const tooLarge = "over the limit"
	runCases(t, []loadCase{
		{name: "the file", edit: func(d *document) { d.opts.Limits.Bytes = 100 }, err: tooLarge + " of 100 bytes"},
		{name: "zeros with no view", edit: func(d *document) { d.opts.Limits.Keys = 2e9 }, set: []string{"accessors[0].bufferView", "null", "accessors[0].count", "2e9"}, err: "accessors[0]: " + tooLarge},
		{name: "sparse values, each time they are read", edit: func(d *document) {
			d.set("skins", "["+strings.Repeat(`{"joints":[1],"inverseBindMatrices":2},`, 99)+`{"joints":[1]}]`)
			d.set("accessors[2]", fmt.Sprintf(
				`{"type":"MAT4","componentType":5126,"count":500,"sparse":{"count":500,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}}`,
				d.view(make([]uint8, 500)), d.view(make([]float32, 16*500))))
			d.opts.Limits.Bytes = 200_000
		}, err: "accessors[2].sparse: " + tooLarge},
		{name: "baked frames", edit: swing(6000), err: "animations[0]: " + tooLarge},
		{name: "room for them", edit: swing(1 << 20), check: movesTo(0.5, 1.125, -1.125, 0)},
		{name: "clips add up", edit: func(d *document) {
			for range 100 {
				d.set("animations[+]", "{}")
			}
			d.opts.Limits.Bytes = 20_000
		}, err: "animations["},
	})
}

func TestAccessorLayouts(t *testing.T) {
	sparse := func(component int, indices any, values ...float32) func(*document) {
		return func(d *document) {
			d.set("accessors[1].sparse", fmt.Sprintf(`{"count":%d,"indices":{"bufferView":%d,"componentType":%d},"values":{"bufferView":%d}}`,
				len(values)/3, d.view(indices), component, d.view(values)))
		}
	}
	runCases(t, []loadCase{
		{name: "interleaved in one view", edit: func(d *document) { d.view([]float32{0, 0, 0, 0, 1, 2, 4, 6}) }, set: []string{
			"bufferViews[2].byteStride", "16", "accessors[0].bufferView", "2", "accessors[1].bufferView", "2", "accessors[1].byteOffset", "4"}},
		{name: "stride of zero", set: []string{"bufferViews[1].byteStride", "0"}},
		{name: "strided bytes", edit: func(d *document) {
			d.morphs()
			d.animate("weights", "LINEAR", []float32{0}, []uint8{255, 9, 9, 9, 51})
		}, set: []string{"accessors[3].count", "2", "bufferViews[3].byteStride", "4"}, check: weighs(0, 1, 0.2)},
		{name: "no view", set: []string{"accessors[1].bufferView", "null", "nodes[0].translation", "[5,5,5]"}, check: movesTo(1, 0, 0, 0)},
		{name: "sparse 8", edit: sparse(5121, []uint8{0}, 2, 0, 0), check: movesTo(0.5, 2, 2, 3)},
		{name: "sparse 16", edit: sparse(5123, []uint16{0, 1}, 2, 0, 0, 4, 0, 0), check: movesTo(0.5, 3, 0, 0)},
		{name: "sparse 32 over zeros", edit: sparse(5125, []uint32{1}, 8, 0, 0), set: []string{"accessors[1].bufferView", "null"}, check: movesTo(0.5, 4, 0, 0)},
		{name: "sparse past the bind matrices in use", edit: func(d *document) {
			d.set("skins[0]", fmt.Sprintf(`{"joints":[1],"inverseBindMatrices":%d}`, d.set("accessors[+]", fmt.Sprintf(
				`{"type":"MAT4","componentType":5126,"count":2,"sparse":{"count":1,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}}`,
				d.view([]uint8{1}), d.view(slices.Repeat([]float32{7}, 16))))))
		}, check: func(t *testing.T, m *clips.Model) { assert.Zero(t, m.Skins[0].InverseBind[0]) }},
		{name: "sparse out of range", edit: sparse(5121, []uint8{2}, 1, 1, 1), err: "accessors[1].sparse.indices: index 0 is 2, but the accessor has 2"},
		{name: "sparse too many", edit: sparse(5121, []uint8{0, 1, 1}, make([]float32, 9)...), err: "accessors[1].sparse.count: 3 is more"},
		{name: "sparse signed", edit: sparse(5120, []int8{0}, 1, 1, 1), err: "accessors[1].sparse.indices.componentType: "},
		{name: "sparse too short", edit: sparse(5121, []uint8{0}, 1, 1, 1, 1, 1, 1), err: "accessors[1].sparse.indices: 2 elements"},
	})
}

func TestNormalizedIntegers(t *testing.T) {
	weights := func(values any) func(*document) {
		return func(d *document) {
			d.morphs()
			d.animate("weights", "LINEAR", []float32{0}, values)
		}
	}
	quarterTurn := func(d *document) { d.animate("rotation", "LINEAR", []float32{0}, []int16{0, 0, 23170, 23170}) }
	runCases(t, []loadCase{
		{name: "int8", edit: weights([]int8{-128, 64}), check: weighs(0, -1, 64.0/127)},
		{name: "uint8", edit: weights([]uint8{255, 64}), check: weighs(0, 1, 64.0/255)},
		{name: "int16", edit: weights([]int16{-32768, 16384}), check: weighs(0, -1, 16384.0/32767)},
		{name: "uint16", edit: weights([]uint16{65535, 16384}), check: weighs(0, 1, 16384.0/65535)},
		{name: "rotation", edit: quarterTurn, check: turnsTo(0, 90)},
		{name: "not marked", edit: quarterTurn, set: []string{"accessors[3].normalized", "false"}, err: "accessors[3].componentType: "},
	})
}

func TestNonFiniteData(t *testing.T) {
	runCases(t, []loadCase{
		{name: "value", edit: func(d *document) { d.animate("scale", "STEP", []float32{0, 1}, []float32{1, 1, 1, 1, nan, 1}) },
			err: "accessors[3]: element 1 holds NaN"},
		{name: "time", edit: func(d *document) { d.animate("scale", "STEP", []float32{float32(math.Inf(1))}, []float32{1, 1, 1}) },
			err: "accessors[2]: element 0 holds +Inf"},
		{name: "node", set: []string{"nodes[1].scale", "[1,1e39,1]"}, err: "nodes[1].scale[1]: 1e39 is too large"},
		{name: "unused bind matrix", edit: func(d *document) {
			d.set("skins[0].inverseBindMatrices", d.accessor("MAT4", append(make([]float32, 16), slices.Repeat([]float32{nan}, 16)...), false))
		}, set: []string{"skins[0].joints", "[1]"}, check: func(t *testing.T, m *clips.Model) { assert.Len(t, m.Skins[0].InverseBind, 1) }},
	})
}
