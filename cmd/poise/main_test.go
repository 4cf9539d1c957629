package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/exact"
)

type result struct {
	status        int
	out, messages string
}

// call runs a command line, whose words are parted by spaces, and then more words.
func call(line string, more ...string) result {
	var out, messages strings.Builder
	status := execute(append(strings.Fields(line), more...), &out, &messages)
	return result{status, out.String(), messages.String()}
}

// succeed returns the output of a command that must work and have nothing to say.
func succeed(t *testing.T, line string) string {
	t.Helper()
	r := call(line)
	require.Equal(t, result{out: r.out}, r, line)
	return r.out
}

// inFolder moves the test to a new folder that has these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func contents(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func decodeLines[T any](t *testing.T, text string) (all []T) {
	for line := range strings.Lines(text) {
		var v T
		require.NoError(t, json.Unmarshal([]byte(line), &v))
		all = append(all, v)
	}
	return all
}

func TestWrongUsageExitsWith2(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "duration: 1"})
	for line, want := range map[string]string{
		"":                                  "Usage:",
		"rnu":                               `unknown command "rnu"`,
		"run":                               "accepts 1 arg",
		"run s.yaml --fast":                 "unknown flag",
		"run s.yaml --poses":                "--poses goes with --trace",
		"run s.yaml --rate 0":               "--rate: 0 is out of range",
		"render s.yaml":                     `"output" not set`,
		"render s.yaml -o a.jpg":            "a .gif or a .png",
		"render s.yaml -o a.png --from -1":  "--from",
		"sample m.glb --clip 0":             `"time" not set`,
		"sample m.glb --clip 0 --time NaN":  "--time takes numbers",
		"bench --workload sevn":             `the closest is "seven"`,
		"bench --ticks 0":                   "--ticks",
		"bench --compression -1":            "--compression: -1 is out of range",
		"render s.yaml -o a.png --pitch 90": "not from 0 to 89",
		"help rnu":                          `unknown command "rnu"`,
		"completion":                        "one of: bash",
		"graph draw":                        `unknown command "draw"`,
		"-v":                                "unknown shorthand",
		"demo --max-nodes 1":                "unknown flag",
		"render s.yaml -o a.png --frames 0": "--frames must be above 0",
		"run s.yaml --trace ./s.yaml":       "is the scenario itself",
		"demo extra":                        "accepts 0 arg",
	} {
		r := call(line)
		assert.Equal(t, result{status: 2, messages: r.messages}, r, line)
		assert.Contains(t, r.messages, want, line)
	}
	assert.Contains(t, succeed(t, "--help"), "inspect")
	assert.Contains(t, succeed(t, "help golden record"), "--every")
	assert.Contains(t, succeed(t, "completion bash"), "complete")
}

func TestVersion(t *testing.T) {
	assert.Regexp(t, `^poise \S+, arithmetic \d+\n$`, succeed(t, "--version"))
	installed := &debug.BuildInfo{Main: debug.Module{Version: "v1.2.3"}}
	assert.Equal(t, fmt.Sprint("v1.2.3, arithmetic ", exact.Version), describeBuild(installed))
}

func TestBadInputExitsWith1AndSaysWhere(t *testing.T) {
	inFolder(t, map[string]string{
		"s.yaml":    "duration: 1",
		"typo.yaml": "duration: 1\nscript:\n  - action: wove\n  - dialog: idle\n",
		"c.yaml":    "model: builtin:mannequin\nset:\n  idle: Idel\nconfig: {calmnes: 1}\n",
		"uses.yaml": "character: c.yaml\nduration: 1",
		"lost.yaml": "model: none.glb\nset: {idle: Idle}",
		"text.gltf": "hello",
		"loop.gltf": `{"asset": {"version": "2.0"}, "nodes": [{"children": [7]}]}`,
	})
	succeed(t, "mannequin -o m.glb")
	require.NoError(t, os.WriteFile("cut.glb", []byte(contents(t, "m.glb")[:5000]), 0o600))
	character := []string{`c.yaml:3: set.idle[0].clip: unknown clip "Idel"; the closest is "Idle"`, `c.yaml:4: config: unknown key "calmnes"; the closest is "calmness"`}
	for line, wants := range map[string][]string{
		"run none.yaml":                     {"none.yaml"},
		"run typo.yaml":                     {`typo.yaml:3: script[0].action: unknown action "wove"; the closest is "wave"`, `typo.yaml:4: script[1]: unknown key "dialog"; the closest is "dialogue"`},
		"run uses.yaml":                     character,
		"inspect c.yaml":                    character,
		"run m.glb":                         {"m.glb: this is a glTF model"},
		"run s.yaml --trace none/t.jsonl":   {"cannot write none/t.jsonl"},
		"inspect lost.yaml":                 {"lost.yaml:1: model: ", "none.glb"},
		"inspect text.gltf":                 {"text.gltf"},
		"inspect loop.gltf":                 {"loop.gltf", "nodes[0]"},
		"inspect cut.glb":                   {"cut.glb"},
		"sample m.glb --clip Wlak --time 0": {`m.glb: unknown clip "Wlak"; the closest is "Walk"`},
		"bench --character c.yaml":          character,
	} {
		r := call(line)
		assert.Equal(t, result{status: 1, messages: r.messages}, r, line)
		for _, want := range wants {
			assert.Contains(t, r.messages, want, line)
		}
	}
}

func TestAFailedCommandLeavesFilesWhole(t *testing.T) {
	files := map[string]string{
		"early.yaml": "duration: 0",
		"late.yaml":  "duration: 2\nscript: [config: {idle: {intervalMin: 12}}, {at: 1, config: {idle: {intervalMax: 9}}}]",
		"t.jsonl":    "old", "p.png": "old", "b.glb": "old", "g.golden": "old", "c.yaml": "old",
	}
	inFolder(t, files)
	for _, scenario := range []string{"early.yaml", "late.yaml"} {
		assert.Equal(t, 1, call("run --trace t.jsonl", scenario).status)
		assert.Equal(t, 1, call("render -o p.png", scenario).status)
		assert.Equal(t, 1, call("bake -o b.glb", scenario).status)
		assert.Equal(t, 1, call("golden record --file g.golden", scenario).status)
	}
	assert.Equal(t, 1, call("init early.yaml -o c.yaml").status)
	assert.Error(t, new(app).writeFile("p.png", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return errors.New("half way")
	}))
	left, err := os.ReadDir(".")
	require.NoError(t, err)
	for _, f := range left {
		assert.Equal(t, files[f.Name()], contents(t, f.Name()), f.Name())
	}
	assert.Len(t, left, len(files))
}

func TestWritingFollowsALink(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "duration: 0.1", "real.jsonl": "old"})
	if err := os.Symlink("real.jsonl", "link.jsonl"); err != nil {
		t.Skip(err)
	}
	succeed(t, "run s.yaml --trace link.jsonl")
	assert.Contains(t, contents(t, "real.jsonl"), `"tick":6`)
	target, err := filepath.EvalSymlinks("link.jsonl")
	require.NoError(t, err)
	assert.Equal(t, "real.jsonl", target)
}
