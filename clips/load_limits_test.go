package clips_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
)

func TestEachLimitIsExact(t *testing.T) {
	d := newDocument()
	d.set("animations[1]", `{"samplers":[{"input":0,"output":1}],"channels":[{"sampler":0,"target":{"node":1,"path":"scale"}}]}`)
	const brackets = `{"asset":{"version":"2.0"},"nodes":[{"name":"[[[\",,,"}],"extras":[[[0,1]]]}`
	for _, c := range []struct {
		data   []byte
		limits func(n int64) clips.Limits
		needs  int64
		want   string
	}{
		{d.json(), func(n int64) clips.Limits { return clips.Limits{Nodes: n} }, 2,
			"nodes: over the limit of 1 nodes in a model; raise it with --max-nodes on the command line, or in a Go program's options"},
		{d.json(), func(n int64) clips.Limits { return clips.Limits{Keys: n} }, 4, "animations[1]: over the limit of 3 keys"},
		{[]byte(brackets), func(n int64) clips.Limits { return clips.Limits{Depth: n} }, 4, "JSON line 1, column 69: over the limit of 3 levels"},
		{[]byte(brackets), func(n int64) clips.Limits { return clips.Limits{Values: n} }, 10, "JSON line 1, column 71: over the limit of 9 values"},
	} {
		_, err := clips.Decode(c.data, clips.Options{Limits: c.limits(c.needs)})
		require.NoError(t, err, c.want)
		_, err = clips.Decode(c.data, clips.Options{Limits: c.limits(c.needs - 1)})
		require.ErrorIs(t, err, clips.ErrLimit, c.want)
		assertPrefix(t, c.want, err.Error())
	}
}

func TestDefaultLimits(t *testing.T) {
	runCases(t, []loadCase{
		{name: "keys, before any is read", set: []string{"accessors[0].count", "20000001"}, err: "animations[0]: over the limit of 20000000 keys"},
		{name: "nodes", set: []string{"nodes", "[" + strings.Repeat("0,", 100_000) + "0]"}, err: "nodes: over the limit of 100000 nodes"},
		{name: "clips times nodes, before any is baked", set: []string{
			"nodes", "[" + strings.Repeat("{},", 9000) + "{}]", "animations", "[" + strings.Repeat("{},", 9000) + "{}]"}, err: "animations: over the limit"},
		{name: "nesting", file: literal(`{"a":` + strings.Repeat("[", 1e5)), err: "JSON line 1, column 205: over the limit of 200 levels"},
	})
}

func TestFilesOfTheWrongKind(t *testing.T) {
	var cases []loadCase
	for text, want := range map[string]string{
		"Kaydara FBX Binary  \x00": "this is an FBX file",
		"PK\x03\x04":               "this is a zip archive",
		"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 32\n": "this is a Git LFS pointer",
		"\n\n<!DOCTYPE html>": "this is a web page",
	} {
		cases = append(cases, loadCase{name: "model", file: literal(text), err: want}, loadCase{
			name: "buffer", edit: func(d *document) { d.opts.Files = fstest.MapFS{"a.bin": {Data: []byte(text)}} },
			set: []string{"buffers[0].uri", `"a.bin"`}, err: `buffers[0].uri: "a.bin": ` + want,
		})
	}
	runCases(t, append(cases, loadCase{name: "numbers that look like a zip", edit: func(d *document) {
		d.opts.Files = fstest.MapFS{"a.bin": {Data: append([]byte("PK\x03\x04"), d.bin[4:]...)}}
	}, set: []string{"buffers[0].uri", `"a.bin"`}}))
}

// compressed replaces the clip's values with a meshopt stream whose exponential
// filter gives the same: it starts from zeros, and adds 2, 4 and 6 to the mantissas.
func compressed(extension string) func(*document) {
	return func(d *document) {
		stream := append([]byte{0xa1, 0xab, 0xab, 0xab, 0, 2 * 2, 0, 2 * 4, 0, 2 * 6}, make([]byte, 24)...)
		offset := len(d.bin)
		d.view(stream)
		d.set("bufferViews[1]", fmt.Sprintf(`{"buffer":1,"byteLength":24,"extensions":{%q:{"buffer":0,"byteOffset":%d,"byteLength":%d,
			"byteStride":12,"count":2,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"}}}`, extension, offset, len(stream)))
		d.set("buffers[1]", `{"byteLength":24}`)
		d.set("extensionsRequired[0]", `"`+extension+`"`)
	}
}

func TestMeshopt(t *testing.T) {
	const packed = "bufferViews[1].extensions.KHR_meshopt_compression"
	khr := compressed("KHR_meshopt_compression")
	runCases(t, []loadCase{
		{name: "KHR", edit: khr},
		{name: "EXT in a GLB", edit: compressed("EXT_meshopt_compression"), file: (*document).glb},
		{name: "the fallback is not opened", edit: khr, set: []string{"buffers[1].uri", `"gone.bin"`}},
		{name: "damaged", edit: khr, set: []string{packed + ".byteLength", "33"}, err: packed + ": the compressed data is damaged"},
		{name: "past its buffer", edit: khr, set: []string{packed + ".byteLength", "35"}, err: packed + ": 35 bytes from offset 32 do not fit"},
		{name: "unknown mode", edit: khr, set: []string{packed + ".mode", `"X"`}, err: packed + `: the mode "X"`},
		{name: "other size", edit: khr, set: []string{packed + ".count", "3"}, err: "bufferViews[1].byteLength: 24 is not the size"},
		{name: "vast", edit: khr, set: []string{packed + ".count", "1e8", "bufferViews[1].byteLength", "12e8"}, err: packed + ": over the limit"},
	})
}

// The file rests in the pose that it was bound in, so its skinning matrices agree.
func TestMeshoptBindMatrices(t *testing.T) {
	m := asset(t, "assets/quaternius/AnimationLibrary_meshopt.glb")
	skinning := m.Skins[0].Matrices(nil, atRest(m).world)
	assert.NotEqual(t, m.Skins[0].InverseBind[0], m.Skins[0].InverseBind[1])
	for _, matrix := range skinning {
		assert.InDeltaSlice(t, skinning[0][:], matrix[:], 1e-3)
	}
}

// The hash changes with any change to baking or posing, but not with the platform.
func TestLoadingGivesTheSameBitsEverywhere(t *testing.T) {
	h := fnv.New64a()
	for _, data := range [][]byte{richDocument().json(), wideRig(20, 5)} {
		m, err := clips.Decode(data, clips.Options{})
		require.NoError(t, err)
		fmt.Fprint(h, m.Warnings)
		pose := anim.NewPose(m.Skeleton)
		for i := range 7 {
			pose.Sample(m.Clips[0], m.Clips[0].Duration()/7*time.Duration(i))
			require.NoError(t, binary.Write(h, binary.LittleEndian, pose.Matrices(nil)))
		}
	}
	assert.Equal(t, uint64(0x46740947fa54e0f6), h.Sum64())
}

func TestEveryLimitHasAFlagAndADefault(t *testing.T) {
	var limits clips.Limits
	fields := 0
	for field, value := range reflect.ValueOf(&limits).Elem().Fields() {
		if field.IsExported() {
			fields++
			value.SetInt(int64(fields))
		}
	}
	require.Len(t, files.All, fields)
	for i, limit := range files.All {
		assert.EqualValues(t, i+1, limit.In(files.LimitsOf(limits)), limit.Flag)
	}
}
