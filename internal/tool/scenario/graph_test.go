package scenario

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
)

func TestEveryCallOnAGraphHasAKey(t *testing.T) {
	def, err := poise.Load("../../../examples/mods/robot.character.yaml")
	require.NoError(t, err)
	s := &Scenario{Definition: def}
	live, again := s.Start(), s.Start()
	g := live.Character.Graph()
	for i, call := range []func() error{
		func() error { return g.SetSlot("stick", math.MinInt32) },
		func() error { return g.SyncSlot("stick", math.MinInt32) },
		func() error {
			return g.SetVelocity(graph.Velocity{VX: 1.0 / 3, VY: -math.MaxFloat32, Yaw: 7.038531e-26})
		},
		func() error { return g.Fire("com.example.wave/greet") },
		func() error { return g.Request("com.example.base/sit", graph.RequestOptions{}) },
		func() error {
			return g.Request("com.example.base/sit", graph.RequestOptions{Transition: "instant", Delay: time.Second / 3})
		},
	} {
		j := new(journal.Journal)
		backstage.Of(g).Attach(j)
		before := g.Layer().Save(nil)
		require.NoError(t, call())
		replay(t, j, again)
		assert.NotEqual(t, before, g.Layer().Save(nil), "call %d", i)
		require.Equal(t, g.Layer().Save(nil), again.Character.Graph().Layer().Save(nil), "call %d", i)
	}
}

func TestGraphKeysNeedAGraph(t *testing.T) {
	_, err := parseWith(folder(t), []byte("character: c.yaml\nduration: 1\nscript:\n  - fire: a.b/c\n  - slots: {x: 0.5}"), Options{}, loadOnce)
	assert.ErrorContains(t, err, "s.yaml:4: script[0].fire: the character has no graph")
	assert.ErrorContains(t, err, "s.yaml:5: script[1].slots.x: expected a whole number")
}

func TestGainsThatDifferAreListedByNode(t *testing.T) {
	s, err := anim.NewSkeleton([]anim.Node{{Name: "child", Parent: 1, Rest: anim.Identity()}, {Name: "root", Parent: -1, Rest: anim.Identity()}})
	require.NoError(t, err)
	assert.Equal(t, []float32{2, 1}, byNode([]float32{1, 2}, s))
}
