package clips_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// document is a small glTF file that a test edits.
type document struct {
	root any
	bin  []byte
	opts clips.Options
}

// Paths in the document that newDocument makes.
const (
	sampler0 = "animations[0].samplers[0]"
	channel0 = "animations[0].channels[0]"
)

// newDocument has a node "root" with a child "tip", and a clip in which root
// moves from the origin to (2, 4, 6) in a second. Accessor and view 0 hold the
// times; accessor and view 1 hold the values.
func newDocument() *document {
	d := &document{}
	d.set("asset.version", `"2.0"`)
	d.set("nodes", `[{"name":"root","children":[1]}, {"name":"tip","translation":[0,1,0]}]`)
	d.animate("translation", "LINEAR", []float32{0, 1}, []float32{0, 0, 0, 2, 4, 6})
	return d
}

// set puts JSON text at a path such as "nodes[0].scale", or at an array's end
// for "nodes[+]", and returns the last index used.
func (d *document) set(path, text string) (index int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	var put func(at any, steps []string) any
	put = func(at any, steps []string) any {
		if len(steps) == 0 {
			return value
		}
		if step, isIndex := strings.CutSuffix(steps[0], "]"); isIndex {
			items, _ := at.([]any)
			i, err := strconv.Atoi(step)
			if err != nil || i == len(items) {
				i, items = len(items), append(items, nil)
			}
			index = i
			items[i] = put(items[i], steps[1:])
			return items
		}
		members, isObject := at.(map[string]any)
		if !isObject {
			members = map[string]any{}
		}
		if members[steps[0]] = put(members[steps[0]], steps[1:]); members[steps[0]] == nil {
			delete(members, steps[0])
		}
		return members
	}
	d.root = put(d.root, strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' }))
	return index
}

// view adds a slice of numbers to the buffer.
func (d *document) view(values any) int {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	index := d.set("bufferViews[+]", fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(d.bin), len(data)))
	d.bin = append(d.bin, data...)
	d.set("buffers[0].byteLength", strconv.Itoa(len(d.bin)))
	d.embed("application/octet-stream")
	return index
}

func (d *document) embed(mediaType string) {
	d.set("buffers[0].uri", `"data:`+mediaType+`;base64,`+base64.StdEncoding.EncodeToString(d.bin)+`"`)
}

// accessor adds an accessor with its own view, and returns its index as JSON.
func (d *document) accessor(shape string, values any, normalized bool) string {
	component := map[string][2]int{
		"[]int8": {5120, 1}, "[]uint8": {5121, 1}, "[]int16": {5122, 2}, "[]uint16": {5123, 2}, "[]uint32": {5125, 4}, "[]float32": {5126, 4},
	}[fmt.Sprintf("%T", values)]
	count := binary.Size(values) / component[1] / map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[shape]
	return strconv.Itoa(d.set("accessors[+]", fmt.Sprintf(`{"bufferView":%d,"type":%q,"componentType":%d,"count":%d,"normalized":%t}`,
		d.view(values), shape, component[0], count, normalized)))
}

// animate replaces the clip with one channel on node 0.
func (d *document) animate(path, interpolation string, times []float32, values any) {
	d.set("animations", `[{"name":"clip"}]`)
	d.channel(0, path, interpolation, times, values)
}

func (d *document) channel(node int, path, interpolation string, times []float32, values any) {
	shape := map[string]string{"translation": "VEC3", "scale": "VEC3", "rotation": "VEC4", "weights": "SCALAR"}[path]
	_, isFloat := values.([]float32)
	sampler := d.set("animations[0].samplers[+]", fmt.Sprintf(`{"input":%s,"output":%s,"interpolation":%q}`,
		d.accessor("SCALAR", times, false), d.accessor(shape, values, !isFloat), interpolation))
	d.set("animations[0].channels[+]", fmt.Sprintf(`{"sampler":%d,"target":{"node":%d,"path":%q}}`, sampler, node, path))
}

// morphs gives node 0 a mesh with two morph targets.
func (d *document) morphs() {
	d.set("meshes", `[{"primitives":[{"targets":[{},{}]}]}]`)
	d.set("nodes[0].mesh", "0")
}

func (d *document) json() []byte {
	text, err := json.Marshal(d.root)
	if err != nil {
		panic(err)
	}
	return text
}

// bare returns the JSON for a GLB that holds the buffer.
func (d *document) bare() []byte {
	d.set("buffers[0].uri", "null")
	return d.json()
}

func chunk(kind string, body []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
}

func glb(chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return append(binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(12+len(body))), body...)
}

func (d *document) glb() []byte { return glb(chunk("JSON", d.bare()), chunk("BIN\x00", d.bin)) }

func (d *document) load(t *testing.T) *clips.Model {
	t.Helper()
	m, err := clips.Decode(d.json(), d.opts)
	require.NoError(t, err)
	return m
}

// loadCase is one edit of newDocument, and what loading it must give.
type loadCase struct {
	name  string
	edit  func(d *document)
	set   []string                 // Pairs of path and JSON, applied after edit.
	file  func(d *document) []byte // Nil means the JSON.
	err   string                   // How the error starts.
	warns []string                 // How each warning starts.
	check check                    // Nil means that the clip is as newDocument made it.
}

type check func(t *testing.T, m *clips.Model)

func runCases(t *testing.T, cases []loadCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := newDocument()
			if c.edit != nil {
				c.edit(d)
			}
			for pair := range slices.Chunk(c.set, 2) {
				d.set(pair[0], pair[1])
			}
			data := d.json()
			if c.file != nil {
				data = c.file(d)
			}
			m, err := clips.Decode(data, d.opts)
			if c.err != "" {
				require.Error(t, err)
				assertPrefix(t, c.err, err.Error())
				return
			}
			require.NoError(t, err)
			require.Len(t, m.Warnings, len(c.warns))
			for i, w := range m.Warnings {
				assertPrefix(t, c.warns[i], w.String())
			}
			if c.check == nil {
				c.check = unchanged
			}
			c.check(t, m)
		})
	}
}

func assertPrefix(t *testing.T, want, got string) {
	t.Helper()
	assert.True(t, strings.HasPrefix(got, want), "got  %s\nwant %s...", got, want)
}

func sample(m *clips.Model, seconds float64) *anim.Pose {
	pose := anim.NewPose(m.Skeleton)
	pose.Sample(m.Clips[0], exact.Duration(seconds))
	return pose
}

var unchanged = movesTo(0.5, 1, 2, 3)

func all(checks ...check) check {
	return func(t *testing.T, m *clips.Model) {
		for _, c := range checks {
			c(t, m)
		}
	}
}

// movesTo checks node 0's translation at a time of clip 0.
func movesTo(seconds float64, x, y, z float32) check {
	return func(t *testing.T, m *clips.Model) {
		got := sample(m, seconds).Local(m.Skeleton.Joint(0)).Translation
		assert.InDeltaSlice(t, []float32{x, y, z}, got[:], 2e-4, "at %v s", seconds)
	}
}

// turnsTo checks node 0's rotation, in degrees about Z.
func turnsTo(seconds, degrees float64) check {
	return func(t *testing.T, m *clips.Model) {
		got := exact.Q(sample(m, seconds).Local(m.Skeleton.Joint(0)).Rotation)
		assert.InDelta(t, 1, got.Dot(got), 1e-5)
		assert.Less(t, got.Angle(exact.AxisAngle(exact.Forward, exact.Radians(degrees))), 0.002, "%v at %v s", got, seconds)
	}
}

func lasts(seconds float64) check {
	return func(t *testing.T, m *clips.Model) { assert.Equal(t, exact.Duration(seconds), m.Clips[0].Duration()) }
}

func weighs(seconds float64, a, b float32) check {
	return func(t *testing.T, m *clips.Model) {
		pose := sample(m, seconds)
		assert.InDeltaSlice(t, []float32{a, b}, []float32{pose.Morph(0, 0), pose.Morph(0, 1)}, 1e-6)
	}
}

// restsAt checks a node's model-space matrix at rest.
func restsAt(node int, want mgl32.Mat4) check {
	return func(t *testing.T, m *clips.Model) {
		got := anim.NewPose(m.Skeleton).Matrices(nil)[m.Skeleton.Joint(node)]
		assert.InDeltaSlice(t, want[:], got[:], 1e-6)
	}
}
