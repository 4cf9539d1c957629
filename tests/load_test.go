package tests

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/layers"
)

// load reads a character file and more files, given as name then text.
func load(text string, more ...string) (*poise.Definition, error) {
	files := fstest.MapFS{"people/c.yaml": {Data: []byte(text)}}
	for file := range slices.Chunk(more, 2) {
		files[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return poise.LoadWith("people/c.yaml", poise.LoadOptions{Files: files})
}

const builtin = "model: builtin:mannequin\n"

// glb writes the mannequin with some of its clips.
func glb(skeleton *anim.Skeleton, names ...string) string {
	m := *poise.MannequinSpec().Model
	m.Skeleton, m.Meshes = skeleton, nil
	m.Clips = slices.DeleteFunc(slices.Clone(m.Clips), func(c *anim.Clip) bool { return !slices.Contains(names, c.Name()) })
	var out bytes.Buffer
	if err := clips.Write(&out, &m); err != nil {
		panic(err)
	}
	return out.String()
}

func TestEveryProblemIsReportedWithItsLine(t *testing.T) {
	_, err := load(builtin+`profile: ../base.yaml
set:
  idle: [Idel]
  talk:
    - {clip: Talk, mask: uper, weight: -1}
  actions:
    wave: {clip: Wave, loop: often}
    Wave_: {clip: Wave}
config:
  talk: {weight: 1.5, fadIn: 1}
  locomotion: {rateMin: fast}
roles: {head: skull}
masks: {mine: {hed: 1}}
markers:
  Wave: [{name: late, time: 9}]
controller:
  initial: nowhere
  states: {here: {}}
`, "base.yaml", "set:\n  think: Thunk\nconfig: {calmness: 3}\n")
	require.Error(t, err)
	assert.Equal(t, strings.Split(`people/c.yaml:4: set.idle[0].clip: unknown clip "Idel"; the closest is "Idle"
people/c.yaml:6: set.talk[0].mask: unknown mask "uper"; the closest is "upper"
people/c.yaml:6: set.talk[0].weight: -1 is out of range: it must be from 0 to 1e+09
people/c.yaml:8: set.actions.wave.loop: expected "once", "hold" or a count from 1, found "often"
people/c.yaml:8: set.actions.wave: "wave" already names action "Wave_"
people/c.yaml:11: config.talk: unknown key "fadIn"; the closest is "fadeIn"
people/c.yaml:11: config.talk.weight: 1.5 is out of range: it must be from 0 to 1
people/c.yaml:12: config.locomotion.rateMin: expected a number, found "fast"
people/c.yaml:13: roles.head: unknown joint "skull"; the closest is "spine"
people/c.yaml:14: masks.mine.hed: unknown joint "hed"; the closest is "head"
people/c.yaml:16: markers.Wave[0]: marker "late" at 9s, lasting 0s, is outside clip "Wave", which is 2.4s long
people/c.yaml:18: controller.initial: unknown state "nowhere"; the closest is "here"
base.yaml:2: set.think[0].clip: unknown clip "Thunk"; the closest is "Think"
base.yaml:3: config.calmness: 3 is out of range: it must be from 0 to 2`, "\n"), strings.Split(err.Error(), "\n"))
}

func TestFilesThatCannotBeUsed(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "people/c.yaml: the file is empty",
		"set: {idle: Idle}":             "people/c.yaml:1: model: the path of a glTF or BVH file is required",
		"model: none.glb":               "people/none.glb",
		"model: ../bad.glb":             "bad.glb",
		builtin:                         "needs a set, a controller or a graph",
		builtin + "set: {talk: Talk}":   "people/c.yaml:2: set.idle: a set needs an idle clip",
		builtin + "version: 2":          "people/c.yaml:2: version: this is version 2",
		builtin + "set: [":              "not valid YAML",
		builtin + "profile: none.yaml":  "people/c.yaml:2: profile: open people/none.yaml",
		`{"asset": {"version": "2.0"}}`: "this is a glTF model",
		builtin + "set: {idle: Idle}\ncontroller: {machines: [{name: talk, states: {a: {}}}]}": `people/c.yaml:3: controller.machines: arbiter: two ports are named "talk"`,
	} {
		_, err := load(text, "bad.glb", "glTF\x02\x00\x00\x00")
		assert.ErrorContains(t, err, want, "%q", text)
	}
}

const fullCharacter = builtin + `Profile: ..\base.yaml
set:
  actions: {nod: {clip: Nod, mask: Just-Head, FADE_IN: "0"}}
config: {talk: {fade-in: 0.25}}
masks: {just head: {neck: 0.5, head: 1}, hands: [leftHand, right_hand]}
markers: {Nod: [{name: a, frame: 3}, {name: b, time: end}]}
profiles:
  slow: {set: {idle: IdleShift, talk: TalkOpen}, config: {talk: {weight: 0.2}}}
  filed: other.yaml
`

func loadFull(text string) (*poise.Definition, error) {
	return load(text, "people/other.yaml", "config: {calmness: 2}",
		"base.yaml", "set: {idle: Idle, talk: Talk, actions: {wave: Wave}}\nconfig: {talk: {weight: 0.8, fadeIn: 9}}")
}

func TestACharacterOverridesItsProfile(t *testing.T) {
	def := must(loadFull(fullCharacter))
	c := def.New(1)
	assert.Equal(t, []string{"nod", "wave"}, def.Actions())
	assert.Equal(t, []any{0.8, time.Second / 4}, []any{c.Config().Talk.Weight, c.Config().Talk.FadeIn})

	must(c.Play("nod", layers.PlayOptions{}))
	events := run(t, c, 1)
	mask, h := def.Rig().Mask(c.Plan().Entries[1].Mask), def.Model().Humanoid
	assert.Equal(t, []float32{0, 0.5, 1}, []float32{mask.Weight(h.Joint(anim.Chest)), mask.Weight(h.Joint(anim.Neck)), mask.Weight(h.Joint(anim.Head))})
	var markers []time.Duration
	for _, e := range append(events, run(t, c, 90)...) {
		if e.Type == layers.EventMarker {
			markers = append(markers, e.Time)
		}
	}
	assert.Equal(t, []time.Duration{100 * time.Millisecond, 1100 * time.Millisecond}, markers)
}

func TestLiveSwap(t *testing.T) {
	c := must(loadFull(fullCharacter)).New(1)
	playing := func() (names []string) {
		for _, e := range c.Plan().Entries {
			names = append(names, c.Definition().Rig().Clip(e.Source).Name())
		}
		return names
	}
	require.NoError(t, c.SetDialogue(layers.Speaking))
	run(t, c, 60)
	require.NoError(t, c.SetProfile("Slow"))
	run(t, c, 6)
	assert.InDelta(t, 0.5, weight(c, layers.PortTalk), 1e-6, "the config eases in at once")
	run(t, c, 120)
	assert.Equal(t, []string{"Idle", "Talk"}, playing(), "the set waits for the gesture")

	require.NoError(t, c.SetDialogue(layers.Idle))
	events := run(t, c, 80)
	require.Len(t, events, 1)
	assert.Equal(t, layers.Event{Time: 4160 * time.Millisecond, Type: layers.EventSwapped, Port: layers.PortLocomotion, Name: "slow"}, events[0])
	assert.Equal(t, []string{"Idle", "IdleShift"}, playing())
	require.NoError(t, c.SetDialogue(layers.Speaking))
	run(t, c, 60)
	assert.Equal(t, []string{"IdleShift", "TalkOpen"}, playing())

	require.NoError(t, c.SetProfile("filed"))
	assert.Equal(t, []float64{2, 0.8}, []float64{c.Config().Calmness, c.Config().Talk.Weight})
	assert.ErrorContains(t, c.SetProfile("slwo"), `the closest is "slow"`)
}

func TestFeatureReport(t *testing.T) {
	status := func(def *poise.Definition) map[string]layers.Status {
		all := map[string]layers.Status{}
		for _, f := range def.Features() {
			all[f.Name] = f.Status
		}
		return all
	}
	for name, s := range status(poise.Mannequin()) {
		assert.Equal(t, name == "ambient", s != layers.StatusWorking, name)
	}
	def := must(load(builtin + "set: {idle: Idle}\nroles: {leftHand: none, rightHand: none}\nconfig: {locomotion: {footIK: off}}"))
	bare := status(def)
	assert.Equal(t, []layers.Status{layers.StatusWorking, layers.StatusOff, layers.StatusLacking, layers.StatusLacking, layers.StatusLacking},
		[]layers.Status{bare["idle"], bare["footIK"], bare["walk"], bare["talk"], bare["point"]})

	c, still := def.New(1), def.New(1)
	require.NoError(t, c.SetDialogue(layers.Speaking))
	require.NoError(t, c.SetEnergy(1))
	run(t, c, 60)
	run(t, still, 60)
	assert.Equal(t, still.Plan(), c.Plan(), "missing content leaves the idle alone")
}

func TestAModelThatFacesAnotherWayIsCorrected(t *testing.T) {
	skeleton := poise.MannequinSpec().Model.Skeleton
	for quarters := range 4 {
		def := must(load("model: m.glb\nclips: more.glb\nset: {idle: Idle, actions: {step: Step}, locomotion: {walk: Walk}}",
			"people/m.glb", glb(skeleton.Turned(quarters), "Idle", "Step"), "people/more.glb", glb(skeleton, "Walk")))
		c := def.New(1)
		assert.Greater(t, c.Pose().Position(def.Model().Humanoid.Joint(anim.LeftHand))[0], float32(0.15))
		walk, _ := c.Speeds()
		assert.InDelta(t, 1.3, walk, 0.01)
		must(c.Play("step", layers.PlayOptions{FadeIn: new(time.Duration(0))}))
		run(t, c, 120)
		assert.Less(t, c.Root().Position.Sub(mgl32.Vec3{0, 0, 0.7}).Len(), float32(1e-4))
	}
}

func TestDamagedFilesNeverPanic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	junk := []string{"", "[", "{}", "[]", "-1", "1e99", "~", "*a", "&a x", ": ", "\n", "\t", "Walk", ".nan", "[[]]", "0"}
	words := strings.SplitAfter(strings.NewReplacer(",", " ,", "}", " }", "]", " ]", "\n", " \n").Replace(fullCharacter), " ")
	loaded := 0
	for range 150 {
		damaged := slices.Clone(words)
		damaged[2+r.IntN(len(words)-2)] = junk[r.IntN(len(junk))] + " "
		def, err := loadFull(strings.Join(damaged, ""))
		if err != nil {
			require.Regexp(t, `^\S+\.yaml:\d+: `, err.Error())
			continue
		}
		loaded++
		c := def.New(1)
		run(t, c, 2)
		require.False(t, math.IsNaN(float64(c.Pose().Matrices(nil)[5][13])))
	}
	assert.Positive(t, loaded)
}
