package motion

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// showing returns a layer that plays one of the mannequin's clips, and moves the hips at a velocity.
func showing(t *testing.T, name string, velocity mgl32.Vec3) puppet {
	for source, clip := range poise.Mannequin().Rig().Clips() {
		if clip.Name() != name || clip.Additive() {
			continue
		}
		return func(now time.Duration, port *arbiter.Port) {
			port.Request(arbiter.Request{Source: anim.Source(source), Time: now % clip.Duration(), Weight: 1, Rank: puppetRank})
			shift := anim.Goal{Kind: anim.Shift, Joint: role(anim.Hips), Axis: velocity.Mul(float32(exact.Seconds(now))), Weight: 1}
			port.Goal(&shift, puppetRank, shift.Joint)
		}
	}
	require.FailNow(t, "no such clip")
	return nil
}

func TestActionFiguresAreWhatIsAddedToTheClip(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		// A walk on the spot slides its toes a long way, but that is as it was authored.
		w := watch(t, poise.Mannequin(), rate, nil, showing(t, "Walk", mgl32.Vec3{}))
		w.run(2)
		r := w.Report()
		require.True(t, r.ActionSlip.Measured())
		assert.InDelta(t, 0, r.ActionSlip.Value, 1e-3)
		assert.InDelta(t, 0, r.ActionPenetration.Value, 1e-3)
		assert.False(t, r.Slip.Measured())

		w = watch(t, poise.Mannequin(), rate, nil, showing(t, "Idle", mgl32.Vec3{0.05, -0.02, 0}))
		w.run(2)
		r = w.Report()
		assert.InDelta(t, 0.1, r.ActionSlip.Value, 0.005)
		assert.InDelta(t, 0.04, r.ActionPenetration.Value, 0.003)
		assert.Error(t, (&Limits{ActionSlip: new(0.02)}).Check(r))
	})
}
