package conversation_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

func TestAForgedSnapshotIsRefusedOrRuns(t *testing.T) {
	def, frames := must(poise.Define(toySpec(withActions))), armFrames(0, 60)
	h, victim := hostOf(t, def).reach(cv.Idle), hostOf(t, def)
	var saved poise.Snapshot
	var taken, refused int
	for tick := range 120 {
		turn(h, tick, frames)
		require.NoError(t, h.c.Save(&saved))
		for what, forged := range snapshottest.Forgeries(h.Layer().Save(nil), tick, 211) {
			require.NoError(t, victim.c.Restore(&saved))
			if victim.Layer().Restore(forged) != nil {
				refused++
				continue
			}
			taken++
			require.NotPanics(t, func() {
				for i := range 3 {
					turn(victim, tick+i, frames)
					_ = victim.c.Tick(time.Duration(i) * sec)
					victim.c.Pose()
				}
			}, "tick %d: %s", tick, what)
		}
		h.tick(100 * ms)
	}
	assert.Greater(t, min(taken, refused), 500)
}
