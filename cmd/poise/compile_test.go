package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// besideAnAvatar moves to a folder with a character file, and a scenario for it and for its compiled file.
func besideAnAvatar(t *testing.T) {
	const script = "duration: 0.5\nscript: [{action: hop}]\n"
	stored := func(name string) string { return contents(t, filepath.Join("../../compat/testdata/v2", name)) }
	inFolder(t, map[string]string{
		"avatar.gltf":   stored("avatar.gltf"),
		"avatar.yaml":   stored("avatar.character.yaml"),
		"source.yaml":   "character: avatar.yaml\n" + script,
		"compiled.yaml": "character: avatar.poise\n" + script,
	})
}

func TestACompiledFileStandsInForItsSource(t *testing.T) {
	besideAnAvatar(t)
	assert.Contains(t, succeed(t, "compile avatar.yaml -o avatar.poise --meshes"), "Wrote avatar.poise: 23 joints, 3 clips, 1 meshes")
	assert.Equal(t, contents(t, "avatar.poise"), succeed(t, "compile avatar.yaml -o - --meshes"))
	succeed(t, "compile avatar.yaml -o unnamed")

	const picture = " -o - --format png --frames 2 --width 64 --height 64"
	wantTrace := succeed(t, "run source.yaml --trace - --poses")
	wantFacts := succeed(t, "inspect avatar.yaml")
	wantPicture := succeed(t, "render source.yaml"+picture)
	succeed(t, "golden record source.yaml --exact --file hop.golden")
	require.NoError(t, os.Remove("avatar.gltf"))
	require.NoError(t, os.Remove("avatar.yaml"))

	assert.Equal(t, wantTrace, succeed(t, "run compiled.yaml --trace - --poses"))
	assert.Equal(t, wantFacts, succeed(t, "inspect avatar.poise"))
	assert.Equal(t, wantFacts, succeed(t, "inspect unnamed"))
	assert.Equal(t, wantPicture, succeed(t, "render compiled.yaml"+picture))
	succeed(t, "golden check compiled.yaml --file hop.golden")

	succeed(t, "bake compiled.yaml -o baked.glb")
	assert.Contains(t, succeed(t, "inspect baked.glb"), "compiled")
	succeed(t, "convert avatar.poise -o converted.glb")
	assert.Contains(t, succeed(t, "inspect converted.glb"), "Hop")
}

func TestCommandsSayWhyACompiledFileHasNoMeshes(t *testing.T) {
	besideAnAvatar(t)
	assert.Contains(t, succeed(t, "compile avatar.yaml -o avatar.poise"), "0 meshes")
	succeed(t, "run compiled.yaml")

	for _, line := range []string{
		"render compiled.yaml -o x.png --frames 1 --width 64 --height 64",
		"bake compiled.yaml -o baked.glb",
		"convert avatar.poise -o converted.glb",
	} {
		r := call(line)
		assert.Equal(t, exitSuccess, r.status, line)
		assert.Contains(t, r.messages, "with --meshes", line)
	}
}

func TestWhatCannotBeCompiled(t *testing.T) {
	besideAnAvatar(t)
	succeed(t, "compile avatar.yaml -o avatar.poise")
	for line, want := range map[string]string{
		"compile avatar.gltf -o x.poise":   "this is a glTF model",
		"compile avatar.poise -o x.poise":  "this is compiled already",
		"compile builtin:guide -o x.poise": "compile a character file that has it as its model",
		"compile source.yaml -o x.poise":   `source.yaml:1: unknown key "character"`,
		"compile avatar.yaml -o x.glb":     "the output must be a .poise",
		"run avatar.poise":                 "goes only where a character file does",
	} {
		r := call(line)
		assert.NotEqual(t, exitSuccess, r.status, line)
		assert.Contains(t, r.messages, want, line)
	}
	assert.NoFileExists(t, "x.poise")
}
