package graph_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

func TestAForgedSnapshotIsRefusedOrRuns(t *testing.T) {
	def, inputs := randomGraph(t, 0, timelines+coded)
	r, victim := start(t, def), def.New(0)
	var saved poise.Snapshot
	var taken, refused int
	for i, input := range inputs {
		check(r.ok(input(r.Graph)).character.Save(&saved))
		for what, forged := range snapshottest.Forgeries(must(saved.MarshalBinary()), i, 151) {
			if saved.UnmarshalBinary(forged) != nil || victim.Restore(&saved) != nil {
				refused++
				continue
			}
			taken++
			require.NotPanics(t, func() {
				for _, dt := range []time.Duration{0, 25 * ms, time.Second} {
					check(victim.Tick(dt))
					victim.Pose()
					victim.Graph().Pending()
				}
			}, "tick %d: %s", i, what)
			require.GreaterOrEqual(t, slices.Min(victim.Graph().Gains().Kp), float32(0), "tick %d: %s", i, what)
		}
		r.tick(25 * ms)
	}
	assert.Greater(t, min(taken, refused), 500)
}
