package tests

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// everything has all six layers, another profile, markers and a controller.
const everything = "testdata/everything.character.yaml"

func onEveryKind(t *testing.T, test func(t *testing.T, path string, def *poise.Definition)) {
	t.Run("everything", func(t *testing.T) { test(t, everything, must(poise.Load(everything))) })
	t.Run("quaternius", func(t *testing.T) {
		path := testassets.Path(t, "examples/quaternius.character.yaml")
		test(t, path, must(poise.Load(path)))
	})
}

// game is a host that makes every kind of call at random, and ticks unevenly.
type game struct{ *statetest.Monkey }

func newGame(def *poise.Definition, seed uint64) game { return game{statetest.NewMonkey(def, seed)} }

func hills(at mgl32.Vec3) (layers.Ground, bool) {
	return layers.Ground{Height: float32(math.Sin(float64(at[0]))) / 7, Normal: mgl32.Vec3{-0.1, 1, 0}}, at[2] < 3
}

func (g game) command(t testing.TB, c *poise.Character) {
	ctl, root := c.Controller(), c.Root()
	var err error
	switch n := g.IntN(36); {
	case n == 0:
		config := c.Config()
		config.Talk.FadeIn, config.Liveliness, config.WalkingTalk.Mode = time.Duration(g.IntN(1e9)), g.Float64(), layers.WalkingMode(g.IntN(3))
		err = c.SetConfig(config)
	case n == 1 && ctl != nil:
		err = c.SetProfile([]string{"", "calm"}[g.IntN(2)])
	case n == 2:
		c.SetEmotion([]string{"joy", "", "a \"name\": with, marks\n"}[g.IntN(3)])
	case n == 3:
		err = c.Report(layers.Host{Position: g.Near(c, 0.1, 0), Yaw: root.Yaw + 0.01, Velocity: mgl32.Vec3{0, 0, g.Float32()}, Steering: new(g.Float32())})
	case n <= 6:
		c.TakeRoot()
		err = errors.Join(c.SetRoot(g.Near(c, 0.05, 0), root.Yaw), c.SetSpeechLeft(layers.Never))
	case n == 7:
		c.TakeRoot()
		c.ClearPartner()
		err = c.Warp(g.Near(c, 1, 0), 6*g.Float32())
	case n == 8:
		_, _ = c.Play("no such action", layers.PlayOptions{})
	case n <= 13 && ctl != nil:
		_, err = ctl.Dispatch([]string{"go", "rest", "unheard of"}[g.IntN(3)], g.Float64())
	case n <= 15 && ctl != nil:
		err = errors.Join(ctl.Set("pace", g.Float64()), ctl.Post("go", 300*time.Millisecond))
	case n == 16:
		err = c.ShiftOrigin(g.Near(c, 1, 0))
	default:
		err = g.Poke(c)
	}
	require.NoError(t, err)
}

func (g game) tick(t testing.TB, c *poise.Character) {
	for g.IntN(8) == 0 {
		g.command(t, c)
	}
	require.NoError(t, c.Tick(time.Duration(1+g.IntN(40e6))))
}

// outcome is all that a tick gives, with handles as their serials.
type outcome struct {
	Checksum uint64
	Root     layers.Root
	Events   []layers.Event
	Pose     []mgl32.Mat4
}

func outcomeOf(c *poise.Character, posed bool) outcome {
	o := outcome{Checksum: must(c.Checksum()), Root: c.Root()}
	for _, e := range c.Events() {
		e.Handle = layers.Handle(e.Handle.Serial())
		o.Events = append(o.Events, e)
	}
	if posed {
		o.Pose = c.Pose().Matrices(nil)
	}
	return o
}

func bytesOf(t testing.TB, c *poise.Character) []byte {
	var s poise.Snapshot
	require.NoError(t, c.Save(&s))
	return must(s.MarshalBinary())
}

func restoreBytes(c *poise.Character, data []byte) error {
	var s poise.Snapshot
	if err := s.UnmarshalBinary(data); err != nil {
		return err
	}
	return c.Restore(&s)
}
