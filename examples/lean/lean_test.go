package lean_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/examples/lean"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/poisetest"
)

func Example() {
	spec := poise.MannequinSpec()
	spec.Features = append(spec.Features, lean.New(lean.DefaultConfig()))
	def, err := poise.Define(spec)
	if err != nil {
		log.Fatal(err)
	}

	c := def.New(1)
	_ = feature.Give(c, lean.By{Degrees: 30, Hold: time.Second})
	_ = c.Tick(200 * time.Millisecond)
	layer, _ := feature.LayerOf[*lean.Layer](c)
	fmt.Println(layer.Degrees(c.Now()))
	// Output: 15
}

const tick = 20 * time.Millisecond

func leaning(t *testing.T) *poise.Definition {
	spec := poise.MannequinSpec()
	spec.Features = []*feature.Feature{lean.New(lean.DefaultConfig())}
	def, err := poise.Define(spec)
	require.NoError(t, err)
	return def
}

// direct makes the calls that come before a tick of a short scene.
func direct(c *poise.Character) {
	switch c.Now() {
	case 5 * tick:
		_ = c.SetPartner(mgl32.Vec3{0, 0, 2})
		_ = c.SetDialogue(layers.Listening)
	case 15 * tick:
		_ = feature.Give(c, lean.By{Degrees: 100.0 / 3, Hold: time.Second / 3})
	}
}

func play(t *testing.T, c *poise.Character, ticks int) []mgl32.Mat4 {
	for range ticks {
		direct(c)
		require.NoError(t, c.Tick(tick))
	}
	return c.Pose().Matrices(nil)
}

func TestTheChestTurnsByTheAngleThatWasAskedFor(t *testing.T) {
	c, upright := leaning(t).New(1), poise.Mannequin().New(1)
	chest := c.Definition().Model().Humanoid.Joint(anim.Chest)
	degreesApart := func(dt time.Duration) float64 {
		require.NoError(t, c.Tick(dt))
		require.NoError(t, upright.Tick(dt))
		turn := c.Pose().Orientation(chest).Mul(upright.Pose().Orientation(chest).Inverse())
		return 2 * math.Atan2(float64(turn.X()), float64(turn.W)) * 180 / math.Pi
	}

	require.NoError(t, feature.Give(c, lean.By{Degrees: 25, Hold: time.Second}))
	assert.InDelta(t, 25, degreesApart(time.Second/2), 0.01)
	assert.Greater(t, c.Pose().Position(chest).Z(), upright.Pose().Position(chest).Z(), "it leans forwards")
	assert.InDelta(t, 12.5, degreesApart(700*time.Millisecond), 0.01, "half way back, whatever the ticks")

	require.NoError(t, feature.Give(c, lean.By{Degrees: 25}))
	for _, each := range []*poise.Character{c, upright} {
		_, err := each.Play("stretch", layers.PlayOptions{})
		require.NoError(t, err)
	}
	assert.InDelta(t, 0, degreesApart(time.Second), 0.01, "an action takes the spine over")
}

func TestItRunsInACrowd(t *testing.T) {
	def := leaning(t)
	crowd, err := def.NewCrowd(poise.CrowdOptions{
		Capacity: 40, Threads: 2, Before: func(_ poise.Member, c *poise.Character) { direct(c) },
	})
	require.NoError(t, err)
	defer crowd.Close()

	// The second round's members take over the characters of the first.
	for round := range uint64(2) {
		seeds := map[poise.Member]uint64{}
		for i := range uint64(40) {
			member, err := crowd.Add(100*round + i)
			require.NoError(t, err)
			seeds[member] = 100*round + i
		}
		assert.Zero(t, testing.AllocsPerRun(49, func() { _ = crowd.Tick(tick) })) // With its warm-up, 50 ticks.

		var angles []float64
		for member, seed := range seeds {
			got := crowd.Matrices()[member.Index()*crowd.Stride():][:crowd.Stride()]
			require.Equal(t, play(t, def.New(seed), 50), got)
			layer, _ := feature.LayerOf[*lean.Layer](crowd.Character(member))
			angles = append(angles, layer.Degrees(50*tick))
			crowd.Remove(member)
		}
		assert.Greater(t, slices.Max(angles)-slices.Min(angles), 4.0, "each has its own keenness")
	}
}

func TestItSurvivesASnapshot(t *testing.T) {
	c := leaning(t).New(1)
	play(t, c, 20)
	var saved, received poise.Snapshot
	require.NoError(t, c.Save(&saved))
	data, err := saved.MarshalBinary()
	require.NoError(t, err)

	other := leaning(t).New(2)
	require.NoError(t, received.UnmarshalBinary(data))
	require.NoError(t, other.Restore(&received))
	for range 40 {
		require.Equal(t, play(t, c, 1), play(t, other, 1))
	}
	assert.Error(t, poise.Mannequin().New(1).Restore(&received))
}

func TestItReplaysFromARecording(t *testing.T) {
	def := leaning(t)
	c := def.New(1)
	recording, err := c.Record()
	require.NoError(t, err)

	// A golden file of the live run, bit for bit, is what the replay is held to.
	options := &poisetest.Options{File: filepath.Join(t.TempDir(), "live.golden"), Exact: true, Definition: def}
	t.Setenv("POISE_UPDATE", "1")
	poisetest.Run(t, c, options, func(r *poisetest.Recorder) {
		r.Rate = 50
		for range 50 {
			direct(c)
			r.TickFor(tick)
		}
	})

	text, err := recording.Scenario("")
	require.NoError(t, err)
	assert.Contains(t, string(text), `{at: 0.3, "demo.lean": 33.333333333333336, hold: 333333333ns}`)
	path := filepath.Join(t.TempDir(), "recorded.scenario.yaml")
	require.NoError(t, os.WriteFile(path, text, 0o600))
	t.Setenv("POISE_UPDATE", "0")
	poisetest.Scenario(t, path, options)
}
