package tests

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/layers"
)

func TestOddCallsReplayBitForBit(t *testing.T) {
	minusZero := float32(math.Copysign(0, -1))
	type C = *poise.Character
	calls := map[string]func(C){
		"empty cue":          func(c C) { c.Cue("") },
		"empty action":       func(c C) { _, _ = c.Play("", layers.PlayOptions{}) },
		"empty action, held": func(c C) { _, _ = c.Play("", layers.PlayOptions{Hold: time.Second}) },
		"empty dispatch":     func(c C) { _, _ = c.Controller().Dispatch("") },
		"minus zero partner": func(c C) { _ = c.SetPartner(mgl32.Vec3{minusZero, 0, 1}) },
		"minus zero route":   func(c C) { _, _ = c.MoveTo([]mgl32.Vec3{{minusZero, 0, -1}}, layers.MoveOptions{}) },
		"minus zero yaw":     func(c C) { _ = c.Warp(mgl32.Vec3{}, minusZero) },
		"minus zero normal":  func(c C) { _ = c.SetGround(layers.Ground{Normal: mgl32.Vec3{minusZero, 0, 0}}, layers.Ground{}) },
		"large and small":    func(c C) { _ = c.Warp(mgl32.Vec3{1e6, 1e-30, 1e-44}, 1e5) },
		"same config":        func(c C) { _ = c.SetConfig(c.Config()) },
		"odd times":          func(c C) { _, _ = c.Play("wave", layers.PlayOptions{Hold: 1, FadeIn: new(time.Duration(0))}) },
		"empty tick":         func(c C) { c.Cue("greeting"); _ = c.Tick(0) },
		"empty tick, ground": func(c C) { _ = c.Tick(0); _ = c.SetGround(layers.Ground{Height: 0.1}, layers.Ground{}) },
		"restore then ground": func(c C) {
			_ = restoreBytes(c, bytesOf(t, c))
			_ = c.SetGround(layers.Ground{Height: 0.1}, layers.Ground{})
		},
		"controller restore": func(c C) {
			saved := must(c.Controller().Save(nil))
			_ = c.Controller().Restore(saved)
		},
	}
	for _, name := range []string{"true", "no", "Null", "~", "a: b", "\x7f\a\x00", "\xff", "é\u2028😀", `a\b`, "_", "inf", "1"} {
		calls["cue "+name] = func(c C) { c.Cue(name) }
		calls["action "+name] = func(c C) { _, _ = c.Play(name, layers.PlayOptions{}) }
	}
	def := must(poise.Load(everything))
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			c := def.New(math.MaxUint64)
			recording := must(c.Record())
			var want []outcome
			for n := 1; n <= 32; n++ {
				require.NoError(t, c.Tick(time.Second/50))
				if want = append(want, outcomeOf(c, n%16 == 0)); n == 4 {
					call(c)
					if name == "minus zero normal" || name == "empty tick, ground" || name == "restore then ground" {
						want[3] = outcomeOf(c, false)
					}
				}
			}
			replay(t, must(recording.Scenario(everything)), want)
		})
	}
}

// choosy is a layer that refuses its next restore.
type choosy struct {
	lookAt
	refuses bool `state:"-"`
}

func (l *choosy) Restore(saved []byte) error {
	if l.refuses {
		l.refuses = false
		return errors.New("no")
	}
	return l.lookAt.Restore(saved)
}

func TestALayersRefusalLeavesTheLastTickToRead(t *testing.T) {
	for _, path := range []string{everything, "../examples/mods/robot.character.yaml", "../examples/avatar/avatar.character.yaml"} {
		def := must(poise.Load(path))
		t.Run(path, func(t *testing.T) {
			const port = "a" // Its layer is restored last.
			layer := &choosy{lookAt: *newLookAt(port, 1)}
			c, twin := must(def.NewWith(1, layer)), must(def.NewWith(1, &choosy{lookAt: *newLookAt(port, 1)}))
			var saved poise.Snapshot
			require.NoError(t, c.Save(&saved))
			one, other := newGame(def, 1), newGame(def, 1)
			for n := range 200 {
				if path == everything {
					one.tick(t, c)
					other.tick(t, twin)
				} else {
					run(t, c, 1)
					run(t, twin, 1)
				}
				var heard []controller.Notification
				if c.Controller() != nil {
					heard = slices.Clone(c.Controller().Notifications())
				}
				layer.refuses = true
				require.Error(t, c.Restore(&saved))
				if c.Controller() != nil {
					require.ElementsMatch(t, heard, c.Controller().Notifications(), "tick %d", n)
				}
				require.Equal(t, outcomeOf(twin, true), outcomeOf(c, true), "%s tick %d", path, n)
				if !assert.Empty(t, statetest.Differences(c, twin), "%s tick %d", path, n) {
					break
				}
			}
		})
	}
}

func TestATickOfNoLengthKeepsTheChecksum(t *testing.T) {
	c := must(poise.Load(everything)).New(1)
	must(c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{}))
	for n := range 60 {
		run(t, c, 1)
		before := must(c.Checksum())
		require.NoError(t, c.Tick(0))
		require.Equal(t, before, must(c.Checksum()), "tick %d", n)
	}
}

func TestARefusedPlanChangesNothing(t *testing.T) {
	def := poise.Mannequin()
	with := func(slots int) *poise.Character {
		return must(def.NewWith(1, steadyLayer{port: "own", request: arbiter.Request{Source: anim.SlotSource(slots - 1), Weight: 1}, slots: anim.NewSlots(def.Rig().Skeleton(), slots)}))
	}
	from, c := with(2), with(1)
	run(t, from, 9)
	var saved poise.Snapshot
	require.NoError(t, from.Save(&saved))
	before := bytesOf(t, c)
	require.Error(t, c.Restore(&saved))
	assert.Equal(t, before, bytesOf(t, c))
}
