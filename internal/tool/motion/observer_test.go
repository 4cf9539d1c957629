package motion

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/layers"
)

func TestPointingIsMeasuredWhileHolding(t *testing.T) {
	w := watch(t, poise.Mannequin(), 60, nil)
	w.must(w.PointAt(mgl32.Vec3{2, 2, 3}, layers.PointOptions{}))
	w.run(0.2)
	assert.False(t, w.Report().Pointing.Measured(), "the arm is still rising")
	w.run(2)
	for _, target := range []mgl32.Vec3{{3, 0.5, 1}, {-2, 2, 2}} {
		w.must(w.PointAt(target, layers.PointOptions{}))
		w.run(2)
	}
	h := w.Pointing()
	require.NoError(t, w.Track(h, mgl32.Vec3{-3, 0, 1}))
	w.run(1)
	assert.True(t, w.Report().Pointing.Measured())
	assert.Less(t, w.Report().Pointing.Value, 2.0)
}

func TestAnArmThatMissesIsReported(t *testing.T) {
	w := watch(t, poise.Mannequin(), 60, nil)
	config := w.Config()
	config.Point.Weight = 0.5
	require.NoError(t, w.SetConfig(config))
	w.must(w.PointAt(mgl32.Vec3{2, 2, 3}, layers.PointOptions{}))
	w.run(2)
	assert.Greater(t, w.Report().Pointing.Value, 10.0)
	assert.Equal(t, nameOf(anim.LeftHand), w.Report().Pointing.Joint)
}

func TestPointingLeavesOutWhatTheArmCannotDo(t *testing.T) {
	overhead := watch(t, poise.Mannequin(), 60, nil)
	overhead.must(overhead.PointAt(mgl32.Vec3{0, 9, 1}, layers.PointOptions{}))
	overhead.run(2)
	assert.False(t, overhead.Report().Pointing.Measured())

	taken := watch(t, poise.Mannequin(), 60, nil, puppet(func(_ time.Duration, port *arbiter.Port) {
		port.Request(arbiter.Request{Weight: 0.2, Rank: puppetRank})
	}))
	taken.must(taken.PointAt(mgl32.Vec3{2, 2, 3}, layers.PointOptions{}))
	taken.run(2)
	assert.False(t, taken.Report().Pointing.Measured())
}

func TestBadPosesAreCountedFromTheFirst(t *testing.T) {
	w := watch(t, poise.Mannequin(), 60, nil)
	w.run(0.5)
	assert.Zero(t, w.Report().Rest)
	assert.Zero(t, w.Report().NaN)

	// No input makes a character show either, so its plan is spoiled by hand.
	for range 3 {
		require.NoError(t, w.Tick(w.stepper.Next()))
		w.Plan().Entries[0].Weight = 0.9
		w.Observe()
	}
	assert.Equal(t, Figure{3, 31, w.view.pose.Skeleton().Name(0)}, w.Report().Rest)

	w.view.matrices[role(anim.Head)][5] = float32(math.Inf(1))
	assert.False(t, w.checkPose())
	assert.Equal(t, Figure{1, 33, nameOf(anim.Head)}, w.Report().NaN)
}

func TestLimitsNameTheFigureTickAndJoint(t *testing.T) {
	r := Report{Jump: Figure{0.25, 61, "hand"}, Slip: Figure{0.01, 5, "toe"}, Rest: Figure{2, 9, "hips"}}
	limits := Limits{Jump: new(0.1), Slip: new(0.01), Pointing: new(2.0), NaN: new(0.0), Rest: new(0.0)}
	assert.EqualError(t, limits.Check(r), `jump: 0.2500 m is over the limit of 0.1, at tick 61, joint "hand"
rest: 2 ticks is over the limit of 0, at tick 9, joint "hips"`)
	assert.Equal(t, []string{"pointing"}, limits.Untested(r))
	assert.NoError(t, limits.Validate())
	assert.NoError(t, new(Limits).Check(r))
	assert.EqualError(t, (&Limits{Hover: new(-1.0)}).Validate(), "hover: a limit must not be negative")
}

func busy(t testing.TB) *watched {
	w := watch(t, poise.Mannequin(), 60, nil)
	w.must(w.MoveTo([]mgl32.Vec3{{0, 0, 1e5}}, layers.MoveOptions{Gait: layers.GaitWalk}))
	w.must(w.PointAt(mgl32.Vec3{1e4, 2, 1e5}, layers.PointOptions{}))
	require.NoError(t, w.SetDialogue(layers.Speaking))
	w.run(5)
	return w
}

func TestObservingAllocatesNothing(t *testing.T) {
	w := busy(t)
	assert.Zero(t, testing.AllocsPerRun(2000, func() {
		_ = w.Tick(w.stepper.Next())
		w.Observe()
	}))
}

func BenchmarkTickAndObserve(b *testing.B) {
	w := busy(b)
	for b.Loop() {
		_ = w.Tick(w.stepper.Next())
		w.Observe()
	}
}
