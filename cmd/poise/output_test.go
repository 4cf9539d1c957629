package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
)

// slideKeys is the buffer of slideModel: two times, and a translation for each.
func slideKeys() []byte {
	keys, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 1, 0, 0, 0, 0, 1, 0})
	return keys
}

func slideKeysURI() string { return "data:;base64," + base64.StdEncoding.EncodeToString(slideKeys()) }

// slideModel is glTF with one joint and one clip. The names are JSON strings, and more is further members.
func slideModel(joint, clip, uri, more string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"name": %s}],
		"buffers": [{"uri": %q, "byteLength": 32}], "bufferViews": [{"buffer": 0, "byteLength": 32}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
			{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": 2}],
		"animations": [{"name": %s, "samplers": [{"input": 0, "output": 1}],
			"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}] %s}`, joint, uri, clip, more)
}

// silence is a WAV file of 100 samples.
func silence() string {
	const samples = 100
	file := []byte("RIFF\xec\x00\x00\x00WAVEfmt ")
	file, _ = binary.Append(file, binary.LittleEndian, []uint32{16, 1<<16 | 1, 8000, 16000, 16<<16 | 2})
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), 2*samples)
	return string(file) + strings.Repeat("\x00", 2*samples)
}

// folderContents returns every regular file in and below the current folder.
func folderContents(t *testing.T) map[string]string {
	all := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all[path] = contents(t, path)
		}
		return err
	}))
	return all
}

const exportingSystem = "initial_state: my.mod/a\ndefault_transition: now\n" +
	"transition_profiles: {now: {type: instant}}\nmod_paths: [.]\ngraph: {export: {dot: out.dot}}"

// inProject moves the test to a folder where s.yaml needs every other file, and returns them all.
func inProject(t *testing.T) map[string]string {
	files := map[string]string{
		"s.yaml":       "character: c.yaml\nduration: 0.1\nscript: [audio: voice.wav]",
		"c.yaml":       "model: model.gltf\nclips: [more.gltf]\nprofile: profile.yaml\ngraph: system.yaml",
		"profile.yaml": "set: {idle: Slide}",
		"system.yaml":  exportingSystem,
		"mod.yaml":     "id: my.mod\nstates: {a: {clip: More}}",
		"model.gltf":   slideModel(`"hips"`, `"Slide"`, "model.bin", `, "images": [{"uri": "the%20skin.png"}]`),
		"more.gltf":    slideModel(`"hips"`, `"More"`, "more.bin", ""),
		"model.bin":    string(slideKeys()),
		"more.bin":     string(slideKeys()),
		"the skin.png": "\x89PNG and so on",
		"voice.wav":    silence(),
	}
	inFolder(t, files)
	return files
}

func TestNoCommandWritesOverItsInput(t *testing.T) {
	files := inProject(t)
	everything := func(string) bool { return true }
	ofTheCharacter := func(input string) bool { return input != "s.yaml" && input != "voice.wav" }
	ofTheLine := func(input string) bool { return input != "s.yaml" }
	ofTheModels := func(input string) bool { return !strings.HasSuffix(input, ".yaml") && input != "voice.wav" }
	ofTheModelsOrCharacter := func(input string) bool { return input == "c.yaml" || ofTheModels(input) }

	for _, c := range []struct {
		line, output string
		reads        func(input string) bool
	}{
		{line: "run s.yaml --trace out.jsonl", output: "out.jsonl", reads: everything},
		{line: "render s.yaml --frames 1 --width 32 --height 32 -o out.png", output: "out.png", reads: everything},
		{line: "bake s.yaml -o out.glb", output: "out.glb", reads: everything},
		{line: "say c.yaml voice.wav -o out.glb", output: "out.glb", reads: ofTheLine},
		{line: "golden record s.yaml --file out.golden", output: "out.golden", reads: everything},
		{line: "golden record .", output: "s.golden", reads: everything},
		{line: "graph export c.yaml", output: "out.dot", reads: ofTheCharacter},
		{line: "convert c.yaml -o out.glb", output: "out.glb", reads: ofTheModelsOrCharacter},
		{line: "convert model.gltf more.gltf -o out.glb", output: "out.glb", reads: ofTheModels},
		{line: "init model.gltf more.gltf -o out.yaml", output: "out.yaml", reads: ofTheModels},
	} {
		t.Run(c.line, func(t *testing.T) {
			r := call(c.line)
			require.Zero(t, r.status, r.messages)
			require.NoError(t, os.Remove(c.output))

			for input := range files {
				if !c.reads(input) {
					continue
				}
				for _, link := range []func(string, string) error{os.Symlink, os.Link} {
					if err := link(input, c.output); err != nil {
						t.Skip(err)
					}
					r := call(c.line)
					assert.NotZero(t, r.status, input)
					assert.Contains(t, r.messages, c.output, input)
					require.NoError(t, os.Remove(c.output))
					require.Equal(t, files, folderContents(t), input)
				}
			}
		})
	}
}

func TestAnInputIsKnownByAnyPath(t *testing.T) {
	files := inProject(t)
	whole, err := filepath.Abs("voice.wav")
	require.NoError(t, err)

	for _, path := range []string{"c.yaml", "./more.bin", whole, "the skin.png"} {
		r := call("run s.yaml --trace", path)
		assert.Equal(t, 2, r.status, path)
		assert.Contains(t, r.messages, "an input of this command", path)
	}
	assert.Equal(t, files, folderContents(t))
}

func TestReplacedWorkIsKept(t *testing.T) {
	for _, line := range []string{"mannequin -o out", "init builtin:mannequin -o out", "convert builtin:mannequin --clip Wave -o out"} {
		t.Run(line, func(t *testing.T) {
			inFolder(t, map[string]string{"out": "first"})
			assert.Contains(t, succeed(t, line), "Kept the old out as out.bak\n")
			written := contents(t, "out")
			assert.NotContains(t, succeed(t, line), "Kept")

			require.NoError(t, os.WriteFile("out", []byte("second"), 0o600))
			assert.Contains(t, succeed(t, line), "Kept the old out as out.bak2\n")
			require.NoError(t, os.WriteFile("out", []byte("first"), 0o600))
			assert.Contains(t, succeed(t, line), "Kept the old out as out.bak\n")

			want := map[string]string{"out": written, "out.bak": "first", "out.bak2": "second"}
			assert.Equal(t, want, folderContents(t))
		})
	}
}

func TestADashIsStandardOutput(t *testing.T) {
	files := map[string]string{"s.yaml": "duration: 0.1"}
	inFolder(t, files)
	output := func(line string) []byte {
		r := call(line + " -o -")
		require.Zero(t, r.status, r.messages)
		return []byte(r.out)
	}

	for _, line := range []string{"mannequin", "bake s.yaml", "convert builtin:mannequin"} {
		_, err := clips.Decode(output(line), clips.Options{})
		assert.NoError(t, err, line)
	}
	_, err := gif.DecodeAll(bytes.NewReader(output("render s.yaml --frames 2")))
	assert.NoError(t, err)
	_, err = png.Decode(bytes.NewReader(output("render s.yaml --frames 2 --format png")))
	assert.NoError(t, err)
	assert.Equal(t, 2, call("golden record s.yaml --file -").status)
	character := output("init builtin:mannequin")
	assert.Equal(t, files, folderContents(t))

	succeed(t, "init builtin:mannequin -o c.yaml")
	assert.Equal(t, contents(t, "c.yaml"), string(character))
}
