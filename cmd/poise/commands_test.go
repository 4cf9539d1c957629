package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image/gif"
	"image/png"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
)

// tiny is a model whose second node goes from x = 0 to 2 in a second, under a
// parent at y = 1.
const tiny = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "base", "translation": [0, 1, 0], "children": [1]}, {"name": "hand.L"}],
"buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABAAAAAAAAAAAA="}],
"bufferViews": [{"buffer": 0, "byteLength": 32}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
 {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
"animations": [{"name": "Slide", "samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]}`

func TestSampleHasTheFixedFormatAndLimitsItsTimes(t *testing.T) {
	inFolder(t, map[string]string{"m.gltf": tiny})
	const line = `{"time":%g,"joints":[{"node":0,"name":"base","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]},
		{"node":1,"name":"hand.L","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,%g,1,0,1]}]}`
	out := succeed(t, "sample m.gltf --clip Slide --time 0.25,-1,9 --json")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	require.Len(t, lines, 3)
	for i, want := range [][2]float64{{0.25, 0.5}, {-1, 0}, {9, 2}} {
		assert.JSONEq(t, fmt.Sprintf(line, want[0], want[1]), lines[i])
	}
	assert.Equal(t, out, succeed(t, "sample m.gltf --clip 0 --time 0.25,-1,9 --json"))
	assert.Regexp(t, `1 +hand.L +0.5000 +1.0000 +0.0000`, succeed(t, "sample m.gltf --clip 0 --time 0.25"))
}

func TestSampleAgreesWithThreeJS(t *testing.T) {
	type pose struct {
		Clip   int
		Time   float64
		Joints []struct {
			Node           int
			Matrix, Morphs []float64
		}
	}
	for model, reference := range map[string]string{testassets.Knight: "Knight", "assets/khronos/MorphStressTest.gltf": "MorphStressTest"} {
		f, err := os.Open(testassets.Path(t, "reference/"+reference+".jsonl.gz"))
		require.NoError(t, err)
		defer f.Close()
		unzipped, err := gzip.NewReader(f)
		require.NoError(t, err)
		text, err := io.ReadAll(unzipped)
		require.NoError(t, err)
		lines := strings.Split(string(text), "\n")
		want := decodeLines[pose](t, lines[len(lines)/2])[0]

		r := call(fmt.Sprintf("sample --json --clip %d --time %g", want.Clip, want.Time), testassets.Path(t, model))
		require.Zero(t, r.status, r.messages)
		got := decodeLines[pose](t, r.out)[0]
		require.NotEmpty(t, want.Joints)
		for _, joint := range want.Joints {
			assert.Equal(t, joint.Node, got.Joints[joint.Node].Node)
			assert.InDeltaSlice(t, joint.Matrix, got.Joints[joint.Node].Matrix, 2e-3, "%s, node %d", reference, joint.Node)
			assert.InDeltaSlice(t, joint.Morphs, got.Joints[joint.Node].Morphs, 2e-3, "%s, node %d", reference, joint.Node)
		}
	}
}

func TestMutatedModelsLoadOrNameTheFile(t *testing.T) {
	inFolder(t, nil)
	const signs = `0123456789-e.,:"[]{}A`
	random, statuses := exact.NewRand(1, "models"), map[int]int{}
	for range 400 {
		model := []byte(tiny)
		model[int(random.Float()*float64(len(model)))] = signs[int(random.Float()*float64(len(signs)))]
		require.NoError(t, os.WriteFile("m.gltf", model, 0o600))
		for _, line := range []string{"inspect m.gltf --json", "sample m.gltf --clip 0 --time 0.5 --json"} {
			r := call(line)
			if statuses[r.status]++; r.status != 0 {
				require.Contains(t, r.messages, "m.gltf", string(model))
			}
		}
	}
	assert.Positive(t, statuses[0])
	assert.Positive(t, statuses[1])
	assert.Len(t, statuses, 2)
}

func TestInspectDescribesAModelAndACharacter(t *testing.T) {
	inFolder(t, map[string]string{"m.gltf": tiny, "c.yaml": "model: m.glb\nset: {idle: Idle, locomotion: {walk: Walk}}"})
	model := decodeLines[inspection](t, succeed(t, "inspect m.gltf --json"))[0]
	assert.Equal(t, []jointFacts{{Node: 0, Name: "base", Parent: -1}, {Node: 1, Name: "hand.L", Parent: 0}}, model.Joints)
	require.Len(t, model.Clips, 1)
	assert.Equal(t, 1.0, model.Clips[0].Duration)
	assert.Empty(t, model.Features)

	succeed(t, "mannequin -o m.glb")
	character := decodeLines[inspection](t, succeed(t, "inspect c.yaml --json"))[0]
	assert.Equal(t, "leftHand", character.Roles["leftHand"])
	assert.Contains(t, character.Features, featureFacts{"idle", "working", "Idle"})
	text := succeed(t, "inspect c.yaml")
	assert.Regexp(t, `\d +Walk +[\d.]+ +[\d.]+ m/s, contacts left`, text)
	assert.Regexp(t, `\nwalk +working`, text)
}

func TestRenderWritesAFilmOrASheet(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "duration: 1\nscript: [{moveTo: [0, 0, 1], pointAt: [1, 1, 2]}]"})
	assert.Empty(t, succeed(t, "render s.yaml -o a.GIF --to 0.25 --width 96 --height 96"))
	film, err := gif.DecodeAll(strings.NewReader(contents(t, "a.GIF")))
	require.NoError(t, err)
	assert.Len(t, film.Image, 6)

	succeed(t, "render s.yaml -o a.png --frames 6 --columns 3 --width 120 --height 100")
	sheet, err := png.DecodeConfig(strings.NewReader(contents(t, "a.png")))
	require.NoError(t, err)
	assert.InDelta(t, 360, sheet.Width, 10)
	assert.Greater(t, sheet.Height, 200)
}

func TestEachCameraFlagLeavesTheOtherAndZeroIsReal(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "duration: 0.1"})
	seen := func(flags string) string {
		succeed(t, "render s.yaml -o a.png --frames 1 --width 64 --height 64 "+flags)
		return contents(t, "a.png")
	}
	usual := seen("")
	assert.True(t, usual == seen("--yaw 32") && usual == seen("--pitch 14"))
	assert.False(t, usual == seen("--yaw 0 --pitch 0"))
}

func TestTheDemoUsesAllSixPorts(t *testing.T) {
	inFolder(t, nil)
	r := call("demo -o demo.png")
	require.Equal(t, result{0, r.out, "wrote demo.png\n"}, r)
	for _, port := range sixPorts {
		assert.Regexp(t, `\n`+port+` +(1\.\d\d|0\.[3-9]\d) `, r.out)
	}
	assert.FileExists(t, "demo.png")
	assert.Contains(t, succeed(t, "demo --help"), `(default "demo.gif")`) // The film itself is slow to draw.
}

func TestBenchPrintsItsFigures(t *testing.T) {
	report := decodeLines[object](t, succeed(t, "bench --workload ONE --characters 3 --ticks 5 --json"))[0]
	assert.Subset(t, report, object{"workload": "one", "characters": 3.0, "ticks": 5.0, "threads": 1.0})
	assert.Subset(t, keysOf(report), []string{"nsPerCharacterTick", "allocsPerTick", "kernel", "clipBytes", "stateBytes"})
	assert.Regexp(t, `\nticks +5\n`, succeed(t, "bench --characters 3 --ticks 5"))
}

func TestBenchCompresses(t *testing.T) {
	for _, flags := range []string{"--workload seven", "--character ../../compat/testdata/v1/layers.character.yaml"} {
		command := "bench --characters 1 --ticks 1 --json " + flags
		plain := decodeLines[object](t, succeed(t, command))[0]
		small := decodeLines[object](t, succeed(t, command+" --compression 2"))[0]
		assert.Less(t, small["clipBytes"], plain["clipBytes"], flags)
		assert.Less(t, small["derivedClipBytes"], plain["derivedClipBytes"], flags)
	}
}

func TestBenchWritesAProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	assert.Regexp(t, `\nticks +5\n`, succeed(t, "bench --characters 3 --ticks 5 --cpuprofile ticks.prof"))

	packed, err := os.ReadFile("ticks.prof")
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	profile, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Contains(t, string(profile), "nanoseconds")
}
