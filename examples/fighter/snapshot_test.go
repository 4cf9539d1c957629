package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
)

func TestTheStoredSnapshotNeverPasses4KB(t *testing.T) {
	within := func(t *testing.T, m moves, model *clips.Model) {
		var saved poise.Snapshot
		most := 0
		require.NoError(t, fight(m, model, func(c *poise.Character) {
			require.NoError(t, c.Save(&saved))
			stored, err := saved.MarshalBinary()
			require.NoError(t, err)
			most = max(most, len(stored))
		}))
		t.Logf("the largest has %d bytes", most)
		assert.Positive(t, most)
		assert.LessOrEqual(t, most, 4000)
	}
	t.Run("mannequin", func(t *testing.T) { within(t, mannequin, poise.MannequinSpec().Model) })
	t.Run("knight", func(t *testing.T) {
		model, err := clips.Load(testassets.Path(t, testassets.Knight), clips.Options{})
		require.NoError(t, err)
		within(t, knight, model)
	})
}

// BenchmarkSnapshot takes the fighter 0.1 s into the opener: the gait is still
// fading, and the second press is buffered.
func BenchmarkSnapshot(b *testing.B) {
	var attacking *poise.Character
	require.NoError(b, fight(mannequin, poise.MannequinSpec().Model, func(c *poise.Character) {
		if attacking == nil && c.Now() > 3420*ms {
			var saved poise.Snapshot
			attacking = c.Definition().New(0)
			require.NoError(b, c.Save(&saved))
			require.NoError(b, attacking.Restore(&saved))
		}
	}))
	require.Equal(b, "opener", attacking.Controller().State(0))
	statetest.BenchmarkSnapshot(b, attacking)
}
