package tests

import (
	"encoding/binary"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
)

const (
	pointerFile = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
	tinyModel   = `{"asset": {"version": "2.0"}, "nodes": [{"name": "腰"}], "animations": [{"name": "立つ"}, {"name": "🙂"}]}`
)

func inUTF16(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "model: модели/run.gltf\nset:\n  idle: 立つ\n  actions: {smile: 🙂}\nconfig:\n  talk: {weight: 0.5}\n"
	const asJSON = `{"model": "модели\\run.gltf", "set": {"idle": "\u7acb\u3064", "actions": {"smile": "\ud83d\ude42"}},` + "\n\t" + `"config": {"talk": {"weight": 0.5}}}`
	for name, save := range map[string]func(string) string{
		"clean":             func(s string) string { return s },
		"BOM":               func(s string) string { return "\ufeff" + s },
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"UTF-16":            func(s string) string { return inUTF16(binary.LittleEndian, s) },
		"big-endian UTF-16": func(s string) string { return inUTF16(binary.BigEndian, s) },
		"letter case":       strings.NewReplacer("model:", "Model:", "idle:", "IDLE:").Replace,
		"quoted number":     strings.NewReplacer("0.5", `"0.5"`).Replace,
		"backslash":         strings.NewReplacer("/", `\`).Replace,
		"quoted backslash":  strings.NewReplacer("модели/run.gltf", `"модели\run.gltf"`).Replace,
		"JSON with escapes": strings.NewReplacer(clean, asJSON).Replace,
		"escaped slash":     strings.NewReplacer(clean, strings.ReplaceAll(asJSON, `\\`, `\/`)).Replace,
	} {
		got, err := load(save(clean), "people/модели/run.gltf", save(tinyModel))
		if assert.NoError(t, err, name) {
			assert.Equal(t, []string{"smile"}, got.Actions(), name)
			assert.Equal(t, "🙂", got.Model().Clips[1].Name(), name)
			assert.EqualValues(t, 0.5, got.New(1).Config().Talk.Weight, name)
		}
	}
}

func TestFilesOfTheWrongKindAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"Kaydara FBX Binary  \x00\x1a\x00": "this is an FBX file, which poise does not read; convert it",
		"; FBX 7.4.0 project file\n":       "this is an FBX file",
		"PK\x03\x04\x14\x00":               "this is a zip archive; unpack it",
		pointerFile:                        "this is a Git LFS pointer, not the file that it stands for; install Git LFS and run git lfs pull",
	} {
		_, err := load(text)
		assert.ErrorContains(t, err, "people/c.yaml: "+want)
		_, err = load("model: m.glb", "people/m.glb", text)
		assert.ErrorContains(t, err, "people/c.yaml:1: model: people/m.glb: "+want)
		_, err = load(builtin+"profile: p.yaml", "people/p.yaml", text)
		assert.ErrorContains(t, err, "people/c.yaml:2: profile: people/p.yaml: "+want)
	}
	_, err := load(inUTF16(binary.LittleEndian, tinyModel))
	assert.ErrorContains(t, err, "this is a glTF model")
}

func TestLimitsReachEveryFileOfACharacter(t *testing.T) {
	files := fstest.MapFS{
		"c.yaml": {Data: []byte("model: m.gltf\nprofile: p.yaml")},
		"p.yaml": {Data: []byte("set: {idle: [&a 立つ, *a, *a]} # The longer of the two.")},
		"m.gltf": {Data: []byte(tinyModel)},
	}
	_, err := poise.LoadWith("c.yaml", poise.LoadOptions{Files: files})
	require.NoError(t, err)
	for want, limits := range map[string]clips.Limits{
		"c.yaml: over the limit of 9 bytes":  {TextBytes: 9},
		"p.yaml: over the limit of 40 bytes": {TextBytes: 40},
		"p.yaml:1: over the limit of 1 ":     {Aliases: 1},
		"m.gltf: over the limit of 50 bytes": {Bytes: 50},
	} {
		_, err := poise.LoadWith("c.yaml", poise.LoadOptions{Files: files, Model: clips.Options{Limits: limits}})
		assert.ErrorContains(t, err, want)
		assert.ErrorIs(t, err, clips.ErrLimit)
	}
}

func FuzzCharacter(f *testing.F) {
	f.Add("model: m.gltf\nclips: m.gltf\nprofile: p.yaml\nset: {idle: 0}\nroles: {hips: 腰}\nmasks: {a: {腰: 0.5}}\nmarkers: {0: [{name: a, time: end}]}")
	f.Add(builtin + `set:
  idle: [Idle, {clip: IdleShift, weight: 2}]
  locomotion: {walk: Walk, jog: Jog}
  actions:
    sit: &sit {intro: SitDown, clip: Sit, outro: StandUp, loop: hold}
config: {talk: {weight: 0.8}}
profiles: {host: {set: {actions: {rest: *sit}}}}
`)
	f.Add(`model: m.gltf
controller:
  parameters: {tired: false}
  states:
    up: {responses: [{event: rest, target: {targetState: down}}, {when: {parameter: tired}, target: {targetState: down}}]}
    down: {timeline: {steps: [{type: play, clip: 立つ}, {type: emit, event: sat}]}}
`)
	poise.Mannequin() // Built once, and too slowly for the time that one input gets on a busy machine.
	f.Fuzz(func(t *testing.T, text string) {
		def, err := load(text, "people/m.gltf", tinyModel, "people/p.yaml", "config: {talk: {weight: 0.5}}")
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "people/"), err)
			return
		}
		c := def.New(1)
		for range 3 {
			_ = c.Tick(time.Second / 2) // A controller may loop and say so; nothing may panic.
			c.Pose()
		}
	})
}
