package tests

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

func replay(t *testing.T, text []byte, want []outcome) {
	s, err := scenario.Parse("recorded.yaml", text, scenario.Options{})
	require.NoError(t, err)
	require.EqualValues(t, len(want), s.Ticks())
	r := s.Start()
	require.NoError(t, r.Play(func() error {
		require.Equal(t, want[r.Stepper.Tick-1], outcomeOf(r.Character, r.Stepper.Tick%16 == 0), "tick %d", r.Stepper.Tick)
		return nil
	}))
}

func TestARecordingReplaysBitForBit(t *testing.T) {
	onEveryKind(t, func(t *testing.T, path string, def *poise.Definition) {
		for seed := range uint64(4) {
			c, g := def.New(seed), newGame(def, seed)
			if ctl := c.Controller(); ctl != nil {
				ctl.On(controller.KindEmit, func(n controller.Notification) {
					require.NoError(t, c.Beat(0.5))
					if n.Name == "planted" {
						must(ctl.Dispatch("rest"))
					}
				})
			}
			if seed%2 == 1 { // From the middle of its life.
				c.SetGroundFunc(hills)
				for range 100 {
					g.tick(t, c)
				}
			}
			recording := must(c.Record())
			var want []outcome
			var earlier poise.Snapshot
			for n := 1; n <= 900; n++ {
				switch g.tick(t, c); {
				case n%200 == 100:
					c.SetGroundFunc([]layers.GroundFunc{hills, nil}[g.IntN(2)])
					require.NoError(t, c.Save(&earlier))
					fallthrough
				case g.IntN(30) == 0:
					g.command(t, c)
					require.NoError(t, c.SetGround(layers.Ground{Height: g.Float32() / 9}, layers.Ground{Normal: mgl32.Vec3{0.1, 1, 0}}))
				}
				if want = append(want, outcomeOf(c, n%16 == 0)); n%200 == 110 {
					require.NoError(t, c.Restore(&earlier))
				}
			}
			recording.Stop()
			g.tick(t, c)
			replay(t, must(recording.Scenario(path)), want)
		}
	})
}

func TestARecordingIsPlainToRead(t *testing.T) {
	c := poise.Mannequin().New(3)
	recording := must(c.Record())
	_, err := recording.Scenario("")
	require.ErrorContains(t, err, "no ticks")
	var want []outcome
	for stepper := (poise.Stepper{}); stepper.Tick < 120; want = append(want, outcomeOf(c, stepper.Tick%16 == 0)) {
		switch stepper.Tick {
		case 10:
			must(c.Face(mgl32.DegToRad(90)))
		case 30:
			must(c.Play("wave", layers.PlayOptions{Hold: 1500 * time.Millisecond}))
		case 60:
			c.StopNow(c.Action())
		}
		require.NoError(t, c.Tick(stepper.Next()))
	}
	text := must(recording.Scenario(""))
	assert.Equal(t, `version: 1
seed: 3
recorded: true
arithmetic: `+strconv.Itoa(exact.Version)+`
duration: 2
rate: 60
script:
  - {at: 0.166, face: 90}
  - {at: 0.5, action: wave, hold: 1.5}
  - {at: 1, stopAction: now}
`, string(text))
	replay(t, text, want)
}

func TestListedTicksAreChecked(t *testing.T) {
	for text, want := range map[string]string{
		"duration: 1\nticks: [500000000]":           "add up to 500ms",
		"duration: 1\nticks: [0, 1000000000]":       "nanoseconds above 0",
		"duration: 1\nticks: [9x9000000000000000]":  "at most a day",
		"duration: 1\nrate: 1\nticks: [1000000000]": "not both",
		"duration: 1\nscript: [restore: cG9pc2U=]":  "not a snapshot",
		"duration: 1\nscript: [setGround: [[], 1]]": "expected a height",
	} {
		path := filepath.Join(t.TempDir(), "s.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := scenario.Load(path, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
	s := must(scenario.Parse("s.yaml", []byte("duration: 1\nticks: [250000000x4]"), scenario.Options{}))
	assert.ErrorContains(t, s.SetRate(30), "lists its ticks")
}

func TestLayersOfYourOwnCannotBeRecorded(t *testing.T) {
	_, err := must(poise.Mannequin().NewWith(1, newLookAt("look", 1))).Record()
	assert.ErrorContains(t, err, "layers of your own")
}
