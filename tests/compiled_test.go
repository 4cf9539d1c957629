package tests

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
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
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/propose"
	"github.com/poise/poise/internal/tool/scenario"
)

var everyRig = flag.Bool("every-rig", false, "compile a proposal for each of the third-party rigs, with meshes")

// withFactories has the code that the repository's graphs name.
var withFactories = poise.LoadOptions{GraphHost: graph.Host{Factories: map[string]graph.Factory{
	"sway": func(s *graph.Setup) (graph.Behavior, error) {
		_ = []any{s.Float("rate", 0), s.Text("axis", ""), s.Bool("even", false), s.Floats("limits", nil)}
		return graph.Code[int]{Entry: func(graph.Frame) {}}, nil
	},
}}}

func characterFiles(t *testing.T) (paths []string) {
	require.NoError(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".character.yaml") {
			paths = append(paths, filepath.ToSlash(path))
		}
		return err
	}))
	require.Greater(t, len(paths), 25)
	return append(paths, "states/testdata/player.yaml")
}

func TestEveryCharacterFileCompilesToTheSameBits(t *testing.T) {
	for _, path := range characterFiles(t) {
		t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) {
			t.Parallel()
			if strings.Contains(string(must(os.ReadFile(path))), "shared/assets") {
				testassets.Path(t, "assets")
			}
			source, compiled := loadBothWays(t, path, withFactories)

			for _, script := range must(filepath.Glob(filepath.Join(filepath.Dir(path), "*.scenario.yaml"))) {
				if strings.Contains(string(must(os.ReadFile(script))), "character: "+filepath.Base(path)) {
					requireSameRun(t, script, source, compiled)
				}
			}
		})
	}
}

func TestProposalsForRealRigsCompileToTheSameBits(t *testing.T) {
	rigs := [][]string{
		{"khronos/Fox.glb"},
		{"faces/cool_loops.vrm", "vrm/test.vrma", "cmu/16_15.bvh"},
	}
	if *everyRig {
		rigs = append(rigs, [][]string{
			{"quaternius/AnimationLibrary_Godot_Standard.gltf"},
			{"quaternius/AnimationLibrary_meshopt.glb"},
			{"kaykit/Knight.glb"},
			{"khronos/cesium_man.gltf"},
			{"mesh2motion/fox-animations.glb"},
			{"mesh2motion/human-male.glb", "quaternius/AnimationLibrary_Godot_Standard.gltf"},
			{"faces/Godette_vrm_v4.vrm"},
			{"faces/makehuman_arkit_oculus.glb"},
			{"faces/valid_AIAN_F_1_Casual.glb", "kaykit/Knight.glb"},
			{"vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"},
			{"cmu/16_15.bvh", "cmu/16_01.bvh", "cmu/16_17.bvh", "cmu/16_33.bvh", "cmu/16_35.bvh"},
		}...)
	}

	for _, names := range rigs {
		t.Run(names[0], func(t *testing.T) {
			t.Parallel()
			var sources []propose.Source
			for _, name := range names {
				path := testassets.Path(t, "assets/"+name)
				sources = append(sources, propose.Source{Path: path, Model: must(clips.Load(path, clips.Options{}))})
			}

			path := filepath.Join(t.TempDir(), "rig.character.yaml")
			require.NoError(t, os.WriteFile(path, []byte(must(propose.From(sources)).Text), 0o600))
			o := poise.LoadOptions{Model: clips.Options{Meshes: *everyRig, Appearance: *everyRig}}
			if sources[0].Model.Humanoid.Has(anim.Head) {
				o.Features = poise.Presence()
			}
			loadBothWays(t, path, o)
		})
	}
}

// loadBothWays also requires that the two definitions have the same data, and play alike.
func loadBothWays(t *testing.T, path string, o poise.LoadOptions) (source, compiled *poise.Definition) {
	source, err := poise.LoadWith(path, o)
	require.NoError(t, err)
	data, err := poise.Compile(path, o)
	require.NoError(t, err)
	compiled, err = poise.LoadCompiled(data, o)
	require.NoError(t, err)
	clear(data) // Nothing may refer to it.

	want := *source.Model()
	got := *compiled.Model()
	requireSameClips(t, want.Clips, got.Clips, want.Skeleton, got.Skeleton)
	requireSameClips(t, source.Rig().Clips(), compiled.Rig().Clips(), want.Skeleton, got.Skeleton)
	want.Clips = got.Clips
	want.File = ""
	if !o.Model.Meshes {
		want.Meshes = nil
	}
	require.Empty(t, statetest.Differences(&want, &got))
	require.Equal(t, source.Features(), compiled.Features())

	requireSameUnderAMonkey(t, source, compiled)
	return source, compiled
}

// requireSameClips samples every clip, and compares the smallest in full, which shows a field
// that is not stored.
func requireSameClips(t *testing.T, want, got []*anim.Clip, wantOn, gotOn *anim.Skeleton) {
	require.Len(t, got, len(want))
	if len(want) == 0 {
		return
	}

	labels := func(c *anim.Clip) []any {
		return []any{c.Name(), c.Duration(), c.FrameRate(), c.Bytes(), c.Rooting(), c.Borrowed(), c.Additive(), c.Curves(), fmt.Sprint(c.Markers())}
	}
	middle := func(c *anim.Clip, s *anim.Skeleton) []mgl32.Mat4 {
		pose := anim.NewPose(s)
		if !c.Additive() {
			pose.Sample(c, c.Duration()/2)
		}
		return pose.Matrices(nil)
	}

	smallest := 0
	for i := range want {
		require.Equal(t, labels(want[i]), labels(got[i]))
		require.True(t, slices.Equal(middle(want[i], wantOn), middle(got[i], gotOn)), want[i].Name())
		if want[i].Bytes() < want[smallest].Bytes() {
			smallest = i
		}
	}

	// A clip's own skeleton may be turned or scaled in any way, and sheets have lanes that nothing reads.
	harmless := func(path string) bool {
		return strings.HasPrefix(path, ".skeleton.") || strings.Contains(path, ".still[")
	}
	require.Empty(t, slices.DeleteFunc(statetest.Differences(want[smallest], got[smallest]), harmless))
}

func requireSameUnderAMonkey(t *testing.T, source, compiled *poise.Definition) {
	play := func(d *poise.Definition) (all []outcome, snapshot []byte) {
		c := d.New(7)
		presenter := poise.NewPresenter(c)
		monkey := statetest.NewMonkey(d, 7)
		for tick := range 120 {
			if tick%3 == 0 && len(d.Actions()) > 0 {
				_ = monkey.Poke(c) // A character may lack what a command needs.
			}
			require.NoError(t, c.Tick(time.Second/20))
			now := outcomeOf(c, false)
			now.Pose = presenter.Pose().Matrices(nil)
			all = append(all, now)
		}
		return all, bytesOf(t, c)
	}

	want, wantSnapshot := play(source)
	got, gotSnapshot := play(compiled)
	for tick := range want {
		require.Equal(t, want[tick], got[tick], "tick %d", tick)
	}
	require.Equal(t, wantSnapshot, gotSnapshot, "a snapshot has the fingerprints too")
}

func requireSameRun(t *testing.T, path string, source, compiled *poise.Definition) {
	trace := func(d *poise.Definition) (lines []string) {
		run := must(scenario.Load(path, scenario.Options{Definition: d})).Start()
		require.NoError(t, run.Play(func() error {
			line, err := run.Line(false).MarshalJSON()
			lines = append(lines, string(line))
			return err
		}))
		return lines
	}

	want := trace(source)
	require.NotEmpty(t, want)
	require.True(t, slices.Equal(want, trace(compiled)), "the traces of %s differ", path)
}

func TestCompilingGivesTheSameBytesWhereverTheFilesAre(t *testing.T) {
	const folder = "../compat/testdata/v1"
	elsewhere := fstest.MapFS{}
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "made/") {
			elsewhere["far/away/"+name] = &fstest.MapFile{Data: must(os.ReadFile(filepath.Join(folder, name)))}
		}
		return err
	}))

	for _, name := range []string{"/graph.character.yaml", "/layers.character.yaml"} {
		here := must(poise.Compile(must(filepath.Abs(folder+name)), poise.LoadOptions{}))
		there := must(poise.Compile("far/away"+name, poise.LoadOptions{Files: elsewhere}))
		assert.True(t, slices.Equal(here, there), name)
	}
}

func TestACompiledCharacterTakesCodeThatItWasNotCompiledWith(t *testing.T) {
	const path = "../compat/testdata/v1/stream.character.yaml"
	var prepared []clips.Playable
	o := poise.LoadOptions{Prepare: func(lib *clips.Library) error {
		require.NoError(t, lib.AddMarkers("Idle", anim.Marker{Name: "late"}))
		for _, c := range lib.Model().Clips {
			prepared = append(prepared, must(lib.Prepare(c.Name(), clips.PrepareOptions{})))
			prepared = append(prepared, must(lib.Prepare(c.Name(), clips.PrepareOptions{Additive: true, Reference: "Idle"})))
		}
		return nil
	}}

	must(poise.LoadWith(path, o))
	want := prepared
	prepared = nil
	must(poise.LoadCompiled(must(poise.Compile(path, poise.LoadOptions{})), o))

	require.Len(t, prepared, len(want))
	for i, p := range prepared {
		assert.Equal(t, want[i].Source, p.Source)
		assert.Equal(t, want[i].Clip.Animation(), p.Clip.Animation())
		assert.Equal(t, want[i].Motion(0, time.Second), p.Motion(0, time.Second))
	}
}
