package tests

import (
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// madeClips is a character with a few clips of every kind: its own, retargeted, cut, mirrored,
// in place and additive. Its model is in centimetres.
const madeClips = `model: small.glb
scale: 0.01
clips: [more.glb]
cuts: {Backwards: {clip: Walk, reverse: true}}
mirror: {PointLeft: PointRight}
set:
  idle: Idle
  locomotion: {walk: Walk, backward: Backwards, walkStarts: {forward: WalkStart}}
  talk: Talk
  pointing: [PointLeft, PointRight]
`

func loadMadeClips(more string) (*poise.Definition, error) {
	s := poise.MannequinSpec().Model.Skeleton
	return load(madeClips+more,
		"people/small.glb", glb(must(s.Scaled(100)), "Idle", "Walk", "WalkStart"),
		"people/more.glb", glb(s, "Talk", "PointRight"))
}

// skinGap returns the most millimetres between two poses, at points 3 cm from each joint.
func skinGap(a, b *anim.Pose) (gap float64) {
	others := b.Matrices(nil)
	for j, m := range a.Matrices(nil) {
		for _, way := range [...]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}} {
			point := way.Mul(0.03 / m.Col(0).Len()).Vec4(1)
			gap = max(gap, 1000*float64(m.Mul4x1(point).Sub(others[j].Mul4x1(point)).Len()))
		}
	}
	return gap
}

func TestEveryClipOfACharacterKeepsTheBound(t *testing.T) {
	t.Parallel()
	plain := must(loadMadeClips(""))
	small := must(loadMadeClips("compression: 2"))
	pose := func(d *poise.Definition, source int, at time.Duration) *anim.Pose {
		p := anim.NewPose(d.Rig().Skeleton())
		p.Evaluate(d.Rig(), &anim.Plan{Entries: []anim.Entry{{Source: anim.Source(source), Weight: 1, Time: at}}})
		return p
	}

	var compressed []string
	for i, clip := range small.Rig().Clips() {
		if strings.HasPrefix(clip.Name(), "procedural") { // It has a few frames, made from the compressed idle.
			continue
		}

		worst := 0.0
		for at := time.Duration(0); at <= clip.Duration(); at += 37 * time.Millisecond {
			worst = max(worst, skinGap(pose(plain, i, at), pose(small, i, at)))
		}
		assert.LessOrEqual(t, worst, clip.CompressionError(), clip.Name())
		assert.LessOrEqual(t, clip.CompressionError(), 2.0, clip.Name())

		if worst > 0 && clip.Additive() {
			compressed = append(compressed, "additive "+clip.Name())
		} else if worst > 1 {
			compressed = append(compressed, clip.Name())
		}
	}
	assert.Subset(t, compressed, []string{"Walk", "WalkStart", "Backwards", "Talk", "PointLeft", "additive Talk"})
}

// Speeds are measured from feet, so they would change with them, and so would all that follows.
func TestCompressionLeavesACharacterOnItsWay(t *testing.T) {
	t.Parallel()
	path := testassets.Path(t, "examples/quaternius.character.yaml")
	const millimetres = 1.7
	o := poise.LoadOptions{Compression: anim.Compression{Error: millimetres}}
	plain := must(poise.Load(path)).New(1)
	compiled := must(poise.LoadCompiled(must(poise.Compile(path, o)), poise.LoadOptions{}))
	small := compiled.New(1)
	for _, c := range []*poise.Character{plain, small} {
		must(c.MoveTo([]mgl32.Vec3{{0, 0, 3}, {2, 0, 4}}, layers.MoveOptions{}))
	}

	worst := 0.0
	for tick := range 400 {
		require.NoError(t, plain.Tick(time.Second/60))
		require.NoError(t, small.Tick(time.Second/60))
		require.Less(t, plain.Root().Position.Sub(small.Root().Position).Len(), float32(0.0001), "tick %d", tick)
		require.Equal(t, timesOfEvents(plain), timesOfEvents(small), "tick %d", tick)
		worst = max(worst, skinGap(plain.Pose(), small.Pose()))

		if tick == 100 {
			saved := bytesOf(t, small)
			small = compiled.New(2)
			require.NoError(t, restoreBytes(small, saved))
		}
	}
	assert.InDelta(t, millimetres, worst, 1.2, "the legs' IK may add a little")

	_, err := poise.LoadCompiled(nil, o)
	assert.ErrorContains(t, err, "give the compression when compiling")
}

func timesOfEvents(c *poise.Character) (times []time.Duration) {
	for _, e := range c.Events() {
		times = append(times, e.Time)
	}
	return times
}

func TestADefinitionKeepsNoneOfTheOriginals(t *testing.T) {
	m := must(clips.Decode([]byte(glb(poise.MannequinSpec().Model.Skeleton, "Idle", "Walk", "Talk")), clips.Options{}))
	var originals []weak.Pointer[anim.Clip]
	for _, c := range m.Clips {
		originals = append(originals, weak.Make(c))
	}

	set := &layers.Set{Idle: []layers.Variant{{Clip: "Idle"}}, Locomotion: layers.Locomotion{Walk: "Walk"}}
	d := must(poise.Define(poise.Spec{Model: m, Set: set, Compression: anim.Compression{Error: 1}}))
	assert.False(t, m.Clips[0].Compressed(), "the caller's model must not change")

	runtime.GC()
	for i, c := range d.Model().Clips {
		assert.True(t, c.Compressed(), c.Name())
		assert.Nil(t, originals[i].Value(), c.Name())
	}
}

func TestBadCompressionHasItsPlace(t *testing.T) {
	const idle = "model: builtin:dog\nset: {idle: Idle}\ncompression: "
	for text, want := range map[string]string{
		"0":                       "c.yaml:3: compression: it needs an error of more than 0",
		"{shell: 30}":             "c.yaml:3: compression: it needs an error",
		"-1":                      "c.yaml:3: compression.error: -1 is out of range",
		"{error: 1, shell: 0.03}": "c.yaml:3: compression.shell: 0.03 is out of range",
		"{error: 1, morph: 0}":    "c.yaml:3: compression.morph: it must be more than 0",
	} {
		_, err := load(idle + text)
		assert.ErrorContains(t, err, want, text)
	}

	spec := poise.MannequinSpec()
	spec.Compression.Error = 2000
	_, err := poise.Define(spec)
	assert.ErrorContains(t, err, "compression.error: 2000 is out of range")
}
