package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
)

// arm is a model that a test may change before it is built: a chain of three
// joints a metre apart, whose elbow bends through 90° in a second.
type arm struct {
	nodes []anim.Node
	clips []anim.Animation
}

func turnZ(degrees float64) []float32 {
	q := exact.AxisAngle(exact.Vec{Z: 1}, exact.Radians(degrees)).Quat32()
	return append(q.V[:], q.W)
}

func newArm() *arm {
	bone := anim.Identity()
	bone.Translation = mgl32.Vec3{1, 0, 0}
	bend, blink := anim.Channel{Joint: 1, Property: anim.Rotation}, anim.Channel{Joint: 2, Property: anim.Weights}
	for key := range 31 {
		bend.Times, bend.Values = append(bend.Times, time.Duration(key)*time.Second/30), append(bend.Values, turnZ(3*float64(key))...)
	}
	blink.Times, blink.Values = bend.Times, make([]float32, 31)
	return &arm{
		[]anim.Node{
			{Name: "rig:shoulder", Parent: -1, Rest: anim.Identity()}, {Name: `left "elbow"`, Parent: 0, Rest: bone},
			{Name: "hand", Parent: 1, Rest: bone, Morphs: []anim.Morph{{Name: "fist"}}},
		},
		[]anim.Animation{{Name: "bend", Channels: []anim.Channel{bend, blink}, Markers: []anim.Marker{{Name: "half", Time: time.Second / 2, Payload: map[string]int{"a": 1}}}}},
	}
}

func (a *arm) runs(t testing.TB) []Run {
	s, err := anim.NewSkeleton(a.nodes)
	require.NoError(t, err)
	m := &clips.Model{Skeleton: s}
	for _, animation := range a.clips {
		clip, err := anim.Bake(s, animation)
		require.NoError(t, err)
		m.Clips = append(m.Clips, clip)
	}
	return clipRuns(m)
}

// script returns the run of a scenario on the mannequin.
func script(t testing.TB, text string) []Run {
	s, err := scenario.Parse("s.yaml", []byte(text), scenario.Options{})
	require.NoError(t, err)
	return []Run{scenarioRun(s)}
}

func recorded(t testing.TB, runs []Run, o Options) string {
	text, _, err := encode(runs, o)
	require.NoError(t, err)
	return string(text)
}

// compared checks runs against a file's text, without a picture.
func compared(text string, runs []Run, o Options) (*Report, error) {
	f, err := parse("f", []byte(text))
	if err != nil {
		return nil, err
	}
	c := newChecker("f", f, &o)
	return c.report, c.check(runs, &o)
}

func mustCompare(t *testing.T, text string, runs []Run, o Options) *Report {
	t.Helper()
	report, err := compared(text, runs, o)
	require.NoError(t, err)
	return report
}

func replaced(t *testing.T, text, from, to string) string {
	t.Helper()
	require.Contains(t, text, from)
	return strings.Replace(text, from, to, 1)
}

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
