package propose

import (
	"bytes"
	"maps"
	"path/filepath"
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
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtakes"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
)

// proposed proposes a character from a model and more files, and loads it.
func proposed(t *testing.T, model []byte, more map[string][]byte) (*Proposal, *poise.Definition) {
	t.Helper()
	folder := fstest.MapFS{"model.glb": {Data: model}}
	for name, data := range more {
		folder[name] = &fstest.MapFile{Data: data}
	}
	var sources []Source
	for _, name := range append([]string{"model.glb"}, slices.Sorted(maps.Keys(more))...) {
		sources = append(sources, Source{Path: name, Model: testtools.Must(clips.LoadFS(folder, name, clips.Options{}))})
	}

	p, err := From(sources)
	require.NoError(t, err)
	folder["c.yaml"] = &fstest.MapFile{Data: []byte(p.Text)}
	def, err := poise.LoadWith("c.yaml", poise.LoadOptions{Files: folder})
	require.NoError(t, err, p.Text)
	return p, def
}

// uses returns the first clip at each path.
// It leaves out the gestures that the mannequin lends.
func uses(p *Proposal) map[string]string {
	found := map[string]string{}
	for _, g := range slices.Backward(p.Guesses) {
		if g.Path == "idle" || !strings.HasPrefix(g.Clip, "builtin/") {
			found[g.Path] = g.Clip
		}
	}
	return found
}

// lentActions is how many of the gestures that the mannequin lends are actions.
const lentActions = 6

func encoded(m *clips.Model) []byte {
	var file bytes.Buffer
	if err := clips.Write(&file, m); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// mannequinWith returns the mannequin's skeleton with clips, each given as "NEW=ITS".
func mannequinWith(names ...string) *clips.Model {
	whole := poise.MannequinSpec().Model
	m := &clips.Model{Skeleton: whole.Skeleton, Humanoid: whole.Humanoid}
	for _, pair := range names {
		name, own, _ := strings.Cut(pair, "=")
		m.Clips = append(m.Clips, testtools.Must(whole.Clip(own)).WithName(name))
	}
	return m
}

// roam has a character stand, walk and jog.
func roam(t *testing.T, def *poise.Definition) motion.Report {
	t.Helper()
	c := def.New(1)
	observer := motion.New(c, nil)
	for tick := range 720 {
		switch tick {
		case 60:
			testtools.Must(c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{Gait: layers.GaitWalk}))
		case 330:
			testtools.Must(c.MoveTo([]mgl32.Vec3{{6, 0, 8}, {10, 0, 4}}, layers.MoveOptions{Gait: layers.GaitJog}))
		}
		require.NoError(t, c.Tick(time.Second/60))
		observer.Observe()
	}
	assert.InDelta(t, 10, c.Root().Position[0], 0.01)
	return observer.Report()
}

func TestTakesAreCutByWhatTheyDo(t *testing.T) {
	start := exact.Place{Position: exact.Vec{X: -2, Y: 0.1, Z: 3}, Yaw: -1}
	p, def := proposed(t, encoded(mannequinWith()), map[string][]byte{
		"a.bvh":    testtakes.Take{Clip: "Walk", Seconds: 3, Speed: 1.3, TurnRate: 0.4, Start: start}.BVH(),
		"b.bvh":    testtakes.Take{Clip: "Jog", Seconds: 2, Speed: 2.8, Start: start, Jitter: 0.001}.BVH(),
		"c.bvh":    testtakes.Take{Clip: "Walk", Seconds: 3, Speed: 1.3, Start: start, Jitter: 0.001}.BVH(),
		"d.bvh":    testtakes.Take{Clip: "Idle", Seconds: 2, Start: start, Jitter: 0.001}.BVH(),
		"e.bvh":    testtakes.Take{Clip: "WalkBack", Seconds: 3, Speed: -0.9, Start: start}.BVH(),
		"wave.bvh": testtakes.Take{Clip: "Wave", Seconds: 1.5, Start: start}.BVH(),
	})
	for _, cut := range []string{"Jog: {clip: b,", "Walk: {clip: c,", "Idle: {clip: d,", "WalkBack: {clip: e,", "wave: {clip: wave, mask: upper"} {
		assert.Contains(t, p.Text, cut)
	}
	assert.Equal(t, map[string]string{"idle": "Idle", "locomotion.walk": "Walk", "locomotion.jog": "Jog", "locomotion.backward": "WalkBack"}, uses(p))
	assert.Equal(t, []Left{{Clips: []string{"a"}, Why: "walking or running, for which another clip was chosen"}}, p.Left)
	assert.NotContains(t, p.Text, "a.bvh")

	report := roam(t, def)
	assert.Less(t, report.Slide.Value, 0.02)
	assert.Less(t, report.Drift.Value, 0.1)
}

func TestRealCaptureMakesACharacter(t *testing.T) {
	read := func(path string) []byte { return testtools.Must(files.Read(nil, path, files.Bytes, files.Limits{})) }
	takes := map[string][]byte{}
	for _, number := range []string{"06", "11", "15", "35", "42", "47"} {
		path := testassets.Path(t, "assets/cmu/16_"+number+".bvh")
		takes[filepath.Base(path)] = read(path)
	}
	p, def := proposed(t, read(testassets.Path(t, "assets/mesh2motion/human-male.glb")), takes)
	assert.Equal(t, map[string]string{"idle": "Idle", "locomotion.walk": "Walk", "locomotion.jog": "Jog"}, uses(p))
	assert.Equal(t, 1+lentActions, p.Actions, "the jump")

	report := roam(t, def)
	assert.Less(t, report.Slide.Value, 0.02)
	assert.Less(t, report.Drift.Value, 0.3)
	assert.InDelta(t, report.Contacts[anim.Left], report.Contacts[anim.Right], 2, "both feet reach the ground")
}

func TestOneTakeCanHoldSeveralThings(t *testing.T) {
	start := exact.Place{Position: exact.Vec{X: 5}, Yaw: 2}
	after := func(metres float64) exact.Place { return start.Then(exact.Place{Position: exact.Vec{Z: metres}}) }
	take := testtakes.Joined(
		testtakes.Take{Clip: "Idle", Seconds: 20, Start: start},
		testtakes.Take{Clip: "Walk", Seconds: 4, Speed: 1.3, Start: start},
		testtakes.Take{Clip: "Jog", Seconds: 3, Speed: 2.8, Start: after(5.2)},
		testtakes.Take{Clip: "WalkBack", Seconds: 15, Speed: -0.9, Start: after(13.6)},
	)
	p, def := proposed(t, encoded(mannequinWith()), map[string][]byte{"day one.bvh": take})
	assert.Equal(t, map[string]string{"idle": "Idle", "locomotion.walk": "Walk", "locomotion.jog": "Jog", "locomotion.backward": "WalkBack"}, uses(p))
	assert.Equal(t, lentActions, p.Actions)
	assert.Less(t, roam(t, def).Slide.Value, 0.02)
}
