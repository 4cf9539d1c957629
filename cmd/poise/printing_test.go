package main

import (
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inFolderNaming moves the test to files in which every name holds some text, given as JSON escapes it.
func inFolderNaming(t *testing.T, text string) {
	name := func(start string) string { return `"` + start + text + `"` }
	named := strings.NewReplacer(
		"CLIP", name("clip"), "STATE", name("state"), "EVENT", name("event"), "MARKER", name("marker"), "OTHER", name("other"),
	).Replace

	inFolder(t, map[string]string{
		"m.gltf": slideModel(name("joint"), name("clip"), slideKeysURI(), ""),
		"c.yaml": named(`model: m.gltf
markers: {CLIP: {name: MARKER, time: 0.05}}
controller:
  initial: STATE
  states:
    STATE: {timeline: {steps: [{type: play, clip: CLIP}]}, responses: [{event: EVENT, target: {targetState: STATE}}]}
    OTHER: {}`),
		"s.yaml":   named("character: c.yaml\nduration: 0.2\nscript: [dispatch: EVENT, dispatch: OTHER]"),
		"bad.yaml": named("model: m.gltf\nset: {idle: CLIP, actions: {OTHER: {clip: none}, STATE: {clip: none}}}"),
		"system.yaml": named(`{initial_state: my.mod/a, mod_paths: [.],
			default_transition: OTHER, transition_profiles: {OTHER: {type: instant}, STATE: {type: instant, EVENT: 1}}}`),
		"mod.yaml": named("id: my.mod\nstates: {a: , STATE: }"),
	})
}

// printingCommands print names from the files of inFolderNaming.
var printingCommands = []string{
	"inspect m.gltf", "inspect m.gltf --json", "inspect c.yaml", "inspect bad.yaml",
	"sample m.gltf --clip 0 --time 0", "sample m.gltf --clip 0 --time 0 --json",
	"init m.gltf -o -", "convert c.yaml -o out.glb", "run s.yaml", "run s.yaml --trace - --poses",
	"explain s.yaml --at 0.1 --joint 0", "explain s.yaml --at 0.1 --joint 0 --json",
	"graph check c.yaml", "graph dot c.yaml", "graph mermaid c.yaml", "graph check system.yaml",
	"golden check s.yaml", "golden check s.yaml --json",
}

// printed returns all that each of printingCommands prints, with the golden check failing.
func printed(t *testing.T) map[string]string {
	r := call("golden record s.yaml")
	require.Zero(t, r.status, r.messages)
	faster := strings.Replace(contents(t, "c.yaml"), "type: play,", "type: play, speed: 2,", 1)
	require.NoError(t, os.WriteFile("c.yaml", []byte(faster), 0o600))

	all := map[string]string{}
	for _, line := range printingCommands {
		r := call(line)
		all[line] = r.out + r.messages
	}
	return all
}

// assertInert checks text that came from a name with "\nFORGED" and other controls in it.
func assertInert(t *testing.T, text, line string) {
	t.Helper()
	assert.Contains(t, text, "FORGED", line)
	assert.NotContains(t, text, "\nFORGED", line)
	control := func(r rune) bool { return unicode.IsControl(r) && r != '\n' }
	assert.False(t, strings.ContainsFunc(text, control), "%s printed %q", line, text)
}

func TestNamesCannotActOnATerminal(t *testing.T) {
	inFolderNaming(t, `\u001b[2J\u009b\u007f\t\r\nFORGED`)
	for line, text := range printed(t) {
		assertInert(t, text, line)
	}
}

func TestNamesInAnyScriptArePrintedAsTheyAre(t *testing.T) {
	const ordinary = "歩くПоклонسلامनमस्ते"
	inFolderNaming(t, ordinary)
	for line, text := range printed(t) {
		assert.Contains(t, text, ordinary, line)
	}
}

func TestFileNamesCannotActOnATerminal(t *testing.T) {
	const name = "\x1b[2J\nFORGED"
	inFolder(t, map[string]string{"s.yaml": "duration: 0.1"})
	if err := os.WriteFile(name, []byte("old"), 0o600); err != nil {
		t.Skip(err)
	}

	for line, path := range map[string]string{
		"inspect":                     name,
		"run":                         name + ".missing",
		"run s.yaml --trace":          name + "/t.jsonl",
		"init builtin:mannequin -o":   name,
		"golden record s.yaml --file": name + ".golden",
		"golden check s.yaml --file":  name + ".none",
		"render s.yaml -o":            name,
		"bake s.yaml --root . -o":     name + ".fbx",
	} {
		r := call(line, path)
		assertInert(t, r.out+r.messages, line)
	}
}
