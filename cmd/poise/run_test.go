package main

import (
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/tool/scenario"
)

type object = map[string]any

func keysOf(v any) []string { return slices.Sorted(maps.Keys(v.(object))) }

const talking = "duration: 1\nscript: [{dialogue: speaking, warp: {position: [0, 0, 1.5], yaw: 90}}, {at: 0.5, beat: 1}]"

func TestTheTraceHasTheFixedFormat(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": talking})
	lines := decodeLines[object](t, succeed(t, "run s.yaml --trace -"))
	require.Len(t, lines, 60)
	for i, line := range lines {
		assert.Equal(t, []string{"dialogue", "events", "hash", "ports", "root", "tick", "time"}, keysOf(line))
		assert.EqualValues(t, i+1, line["tick"])
		assert.InDelta(t, float64(i+1)/60, line["time"], 1e-9)
		assert.Equal(t, "speaking", line["dialogue"])
		assert.Equal(t, object{"position": []any{0.0, 0.0, 1.5}, "yaw": 90.0}, line["root"])
		assert.Regexp(t, "^[0-9a-f]{16}$", line["hash"])
		assert.Equal(t, sixPorts, keysOf(line["ports"]))
	}
	assert.Equal(t, []any{}, lines[29]["events"])
	assert.Equal(t, []any{object{"id": "67e46c93b4de83da", "time": 0.5, "type": "beat", "port": "beat", "name": "Beat"}}, lines[30]["events"])
	ports := lines[44]["ports"].(object)
	assert.Equal(t, object{"desired": 0.0, "weight": 0.0, "clips": []any{}}, ports["point"])
	assert.Equal(t, object{"desired": 1.0, "weight": 1.0, "clips": []any{object{"name": "Beat", "time": 0.25, "weight": 1.0}}}, ports["beat"])
}

func TestRunTakesARateAndAddsPoses(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": talking})
	lines := decodeLines[object](t, succeed(t, "run s.yaml --trace - --poses --rate 4"))
	require.Len(t, lines, 4)
	joint := lines[3]["joints"].([]any)[2].(object)
	assert.Equal(t, []string{"matrix", "name", "node"}, keysOf(joint))
	assert.EqualValues(t, 2, joint["node"])
	assert.Len(t, joint["matrix"], 16)
}

func TestPosesAreInModelSpaceAndTheHashIsOfTheirBitsAndTheRoots(t *testing.T) {
	inFolder(t, map[string]string{
		"m.gltf": strings.Replace(tiny, `{"name": "hand.L"}],`, `{"name": "hand.L", "mesh": 0}],
			"meshes": [{"weights": [0.25], "primitives": [{"attributes": {"POSITION": 1}, "targets": [{"POSITION": 1}]}]}],`, 1),
		"c.yaml": "model: m.gltf\ncontroller: {initial: a, states: {a: {timeline: {steps: [{type: play, clip: 0, options: {speedRatio: 0}}]}}}}",
		"s.yaml": "{character: c.yaml, duration: 0.25, rate: 4, script: [warp: {position: [5, 6, 7], yaw: 90}]}",
	})
	line := decodeLines[scenario.Line](t, succeed(t, "run s.yaml --trace - --poses"))[0]
	rest := mgl32.Translate3D(0, 1, 0)
	require.Equal(t, []scenario.Joint{{Node: 0, Name: "base", Matrix: rest}, {Node: 1, Name: "hand.L", Matrix: rest, Morphs: []float32{0.25}}}, line.Joints)
	assert.Equal(t, []string{"controller"}, slices.Collect(maps.Keys(line.Ports)), "there is no set")

	want, root := fnv.New64a(), []float32{5, 6, 7, math.Pi / 2, 1}
	require.NoError(t, binary.Write(want, binary.LittleEndian, slices.Concat(root, line.Joints[0].Matrix[:], line.Joints[1].Matrix[:], line.Joints[1].Morphs)))
	assert.Equal(t, hex.EncodeToString(want.Sum(nil)), line.Hash)
}

func TestTheSummaryIsTheSameWithATraceFile(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": talking})
	summary := succeed(t, "run s.yaml")
	assert.Equal(t, summary, succeed(t, "run s.yaml --trace t.jsonl"))
	assert.Equal(t, succeed(t, "run s.yaml --trace -"), contents(t, "t.jsonl"))
	hash := decodeLines[object](t, contents(t, "t.jsonl"))[59]["hash"].(string)
	for _, want := range []string{
		`^60 ticks at 60 Hz, 1 s, seed 0\n`, `\nlocomotion +1.00 +1.0\n`, `\njump +0\.\d{4} m +\d+ +\w+\n`, `\npointing +not measured`,
		`\nnan +none`, `\nevents +1 beat\n`, `\nhash +` + hash,
	} {
		assert.Regexp(t, want, summary)
	}
}

func TestALimitFailsTheRunButNotItsOutput(t *testing.T) {
	const head = "character: c.yaml\nduration: 2\nlimits:\n  jump: 0.1\n  jump-angle: 20\n  rest: 0\n"
	inFolder(t, map[string]string{
		"c.yaml":      "model: builtin:mannequin\nset: {idle: Idle, actions: {sit: Sit}}",
		"smooth.yaml": head + "script: [{at: 1, action: sit}]",
		"pop.yaml":    head + "script: [{at: 1, action: sit, fadeIn: 0}]",
	})
	succeed(t, "run smooth.yaml")
	for line, output := range map[string]string{"": "120 ticks", "--trace t.jsonl": "120 ticks", "--trace -": `"tick":120`} {
		r := call("run pop.yaml " + line)
		assert.Equal(t, 1, r.status)
		assert.Contains(t, r.out, output)
		assert.Regexp(t, `^pop.yaml:4: limits.jump: 0\.\d+ m is over the limit of 0.1, at tick 61, joint "\w+"\n`+
			`pop.yaml:5: limits.jumpAngle: [\d.]+° is over the limit of 20, at tick 61, joint "\w+"\n$`, r.messages)
	}
	assert.Len(t, decodeLines[object](t, contents(t, "t.jsonl")), 120)
}

func TestALimitWithNothingToMeasureIsAWarning(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "duration: 1\nlimits: {pointing: 2}"})
	r := call("run s.yaml")
	assert.Zero(t, r.status)
	assert.Contains(t, r.messages, "warning: the limit pointing was not tested")
}
