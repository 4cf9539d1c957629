package poisetest_test

import (
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/poisetest"
)

var _ = flag.Bool("update", false, "rewrite the golden files")

// spy keeps what a test would have failed with.
type spy struct {
	testing.TB
	failures string
}

func (s *spy) Errorf(format string, args ...any) { s.failures += fmt.Sprintf(format, args...) + "\n" }
func (s *spy) Name() string                      { return "TestUser/a case: <1>" }

// as runs a user's test with a value of POISE_UPDATE, and returns its failures.
func as(t *testing.T, update string, test func(t testing.TB)) string {
	s := &spy{}
	t.Run("", func(t *testing.T) {
		t.Setenv("POISE_UPDATE", update)
		s.TB = t
		test(s)
	})
	return s.failures
}

func write(t *testing.T, name, text string) {
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
}

// afterChange records a scenario, changes its character, and returns the failure.
func afterChange(t *testing.T, character, scenario, from, to string) string {
	t.Chdir(t.TempDir())
	test := func(t testing.TB) { poisetest.Scenario(t, "s.scenario.yaml", nil) }
	write(t, "c.yaml", character)
	write(t, "s.scenario.yaml", "character: c.yaml\n"+scenario)
	require.Empty(t, as(t, "1", test))
	require.Empty(t, as(t, "", test))

	require.Contains(t, character, from)
	write(t, "c.yaml", strings.Replace(character, from, to, 1))
	failure := as(t, "0", test)
	t.Log(failure)
	picture, err := os.Open("s.golden.diff.png")
	require.NoError(t, err)
	defer picture.Close()
	_, err = png.DecodeConfig(picture)
	require.NoError(t, err)

	write(t, "c.yaml", character)
	require.Empty(t, as(t, "", test))
	require.NoFileExists(t, "s.golden.diff.png")
	return failure
}

func TestAFadeThatIsATenthLongerIsNamed(t *testing.T) {
	failure := afterChange(t, "model: builtin:mannequin\nset: {idle: Idle, actions: {wave: Wave}}\nconfig: {action: {fadeIn: 0.25}}",
		"duration: 1\nscript: [{at: 0.3, action: wave}]", "0.25", "0.275")
	assert.Regexp(t, `s.golden:\d+: first differs at tick 20 \(0.333 s\); the worst joint is "right\w+", by [\d.]+ mm and [\d.]+°`, failure)
	assert.Contains(t, failure, `likely cause: clip "Wave" on port "action" takes about 10% more time to fade in (0.275 s, expected 0.25 s)`)
	assert.Contains(t, failure, `POISE_UPDATE=1 go test -run '^TestUser$/^a case: <1>$'`)
}

const twoMachines = `model: builtin:mannequin
controller:
  machines:
    - {name: greet, mask: upper, rank: 1, initial: a, states: {a: {timeline: {steps: [{type: play, clip: Wave}]}}}}
    - {name: ponder, mask: arms, rank: 2, initial: a, states: {a: {timeline: {steps: [{type: play, clip: Think}]}}}}
`

func TestSwappedRanksAreNamed(t *testing.T) {
	swapped := strings.NewReplacer("rank: 1", "rank: 2", "rank: 2", "rank: 1").Replace(twoMachines)
	failure := afterChange(t, twoMachines, "duration: 1", twoMachines, swapped)
	assert.Regexp(t, `first differs at tick 1 \(0.017 s\); the worst joint is "right\w+"`, failure)
	assert.Contains(t, failure, `likely cause: ranks have changed: port "greet" is now above port "ponder", and was below it`)
	assert.Regexp(t, `ponder +1 +Think .* greet 1.000`, failure, "it shows who took the joint")
}

func speak(energy float32, o *poisetest.Options) func(testing.TB) {
	return func(t testing.TB) {
		c := poise.Mannequin().New(1)
		poisetest.Run(t, c, o, func(r *poisetest.Recorder) {
			r.TickFor(100 * time.Millisecond)
			_, _ = c.SetDialogue(layers.Speaking), c.SetEnergy(energy)
			r.Tick(7 * time.Millisecond)
			_ = c.Tick(43 * time.Millisecond)
			r.Observe()
			r.Rate = 20
			for range 30 {
				r.TickFor(time.Second / 60)
			}
		})
	}
}

func TestRunRecordsTheUsersOwnTicks(t *testing.T) {
	t.Chdir(t.TempDir())
	const file = "testdata/TestUser/a%20case%3A%20%3C1%3E.golden"
	assert.Contains(t, as(t, "", speak(0.3, nil)), "the golden file is missing\nto record it: POISE_UPDATE=1 go test -run")
	assert.NoDirExists(t, "testdata")
	assert.Contains(t, as(t, "maybe", speak(0.3, nil)), `POISE_UPDATE must be 1 or 0, not "maybe"`)

	require.Empty(t, as(t, "true", speak(0.3, nil)))
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, want := range []string{"tick 6 0.1 ", "tick 7 0.107 ", "tick 8 0.15 ", "tick 18 0.65 ", "last 18\n"} {
		assert.Contains(t, string(text), want)
	}
	assert.Empty(t, as(t, "", speak(0.3, nil)))
	assert.Contains(t, as(t, "", speak(0.35, nil)), `port "talk" has a weight of`)
	assert.Empty(t, as(t, "", speak(0.35, &poisetest.Options{Millimetres: 99, Degrees: 20, Weight: 0.2})))

	require.NoError(t, flag.Set("update", "true"))
	assert.Empty(t, as(t, "", speak(0.35, nil)))
	require.NoError(t, flag.Set("update", "false"))
	assert.Empty(t, as(t, "", speak(0.35, nil)))
}

func TestMisuseFails(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(drive func(*poisetest.Recorder)) func(testing.TB) {
		return func(t testing.TB) { poisetest.Run(t, poise.Mannequin().New(1), nil, drive) }
	}
	for want, test := range map[string]func(testing.TB){
		"the run had no ticks":             run(func(*poisetest.Recorder) {}),
		"dt":                               run(func(r *poisetest.Recorder) { r.Tick(-1); r.TickFor(time.Hour) }),
		"none.yaml":                        func(t testing.TB) { poisetest.Scenario(t, "none.yaml", nil) },
		"none.glb":                         func(t testing.TB) { poisetest.Model(t, "none.glb", nil) },
		`the closest is "head"`:            speak(0, &poisetest.Options{Joints: []string{"haed"}}),
		"no tick 99: the last is 18":       speak(0, &poisetest.Options{Ticks: []int{3, 99}}),
		"an exact comparison has no toler": speak(0, &poisetest.Options{Exact: true, Degrees: 1}),
	} {
		assert.Contains(t, as(t, "1", test), want)
	}
	assert.NoDirExists(t, "testdata")
	assert.Contains(t, as(t, "1", func(t testing.TB) { speak(0, nil)(t); speak(1, nil)(t) }), "two comparisons would write this file")
}

// The meshopt file is the same library, which another tool has quantized and resampled.
func TestModelNoticesAnotherExport(t *testing.T) {
	original, packed := testassets.Path(t, testassets.Quaternius), testassets.Path(t, "assets/quaternius/AnimationLibrary_meshopt.glb")
	if testing.Short() {
		t.Skip("it loads the library twice")
	}
	t.Chdir(t.TempDir())
	model := func(path string) func(testing.TB) {
		return func(t testing.TB) {
			poisetest.Model(t, path, &poisetest.Options{Millimetres: 5, Degrees: 1, Joints: []string{"leftHand", "head"}, Ticks: []int{0, 10}})
		}
	}
	require.Empty(t, as(t, "1", model(original)))
	failure := as(t, "", model(packed))
	assert.Contains(t, failure, "Death01: first differs at tick 143 (2.383 s)\n  likely cause: the length has changed")
	assert.NotContains(t, failure, "worst joint", "the poses are the same")
}

func TestTimeGoesOnThroughARestore(t *testing.T) {
	t.Setenv("POISE_UPDATE", "1")
	c, file := poise.Mannequin().New(1), filepath.Join(t.TempDir(), "rollback.golden")
	require.NoError(t, c.Tick(time.Minute))
	poisetest.Run(t, c, &poisetest.Options{File: file}, func(r *poisetest.Recorder) {
		var start poise.Snapshot
		require.NoError(t, c.Save(&start))
		r.Tick(time.Second)
		require.NoError(t, c.Restore(&start))
		r.Tick(time.Second / 2)
		r.Tick(time.Second / 2)
		require.NoError(t, c.Restore(&start))
		require.NoError(t, c.Tick(time.Second/2))
		r.Observe()
	})
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)tick 1 1 .*tick 2 1.5 .*tick 3 2 .*tick 4 2.5 `, string(text))
}
