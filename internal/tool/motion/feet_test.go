package motion

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/layers"
)

// tread gives the feet a root that goes at a speed, a left toe that is at(t) from
// its place at rest in the world, and a right toe in the air.
func tread(rate int, seconds, speed float64, at func(t float64) exact.Vec) Report {
	model := poise.Mannequin().Model()
	v := view{scale: 1, pose: anim.NewPose(model.Skeleton)}
	v.matrices = v.pose.Matrices(nil)
	f, stepper := newFeet(measure.NewBody(model.Skeleton, model.Humanoid), nil), poise.Stepper{Rate: rate}
	left, rest := role(anim.LeftToes), v.model(role(anim.LeftToes))
	v.matrices[role(anim.RightToes)][13] = 1
	var r Report
	for range int(seconds * float64(rate)) {
		v.dt, v.now, v.tick = stepper.Next(), stepper.Now(), stepper.Tick
		v.root.Position.Z = speed * exact.Seconds(v.now)
		toe := rest.Add(at(exact.Seconds(v.now))).Sub(v.root.Position).Vec3()
		copy(v.matrices[left][12:], toe[:])
		f.observe(&r, &v, true)
	}
	f.conclude(&r)
	return r
}

func TestSlideIsTheToesPathOverTheRootsInTheMiddleOfContacts(t *testing.T) {
	// Each second the toe is down from 0.25 to 0.75, so its middle is from 0.35 to 0.65.
	walk := func(creep func(step int, t float64) float64) func(float64) exact.Vec {
		return func(t float64) exact.Vec {
			step, within := int(t), exact.Frac(t)
			if within < 0.249 || within > 0.751 {
				return exact.Vec{Y: 0.011, Z: t}
			}
			return exact.Vec{Y: 0.009, Z: float64(step) + creep(step, within)}
		}
	}
	for name, c := range map[string]struct {
		creep              func(step int, t float64) float64
		slide, worst, slip float64
	}{
		"planted":            {func(int, float64) float64 { return 0 }, 0, 0, 0},
		"creeping":           {func(_ int, t float64) float64 { return t / 10 }, 0.05, 0.05, 0.03},
		"only at the ends":   {func(_ int, t float64) float64 { return t - exact.Clamp(t, 0.34, 0.66) }, 0, 0, 0},
		"there and back":     {func(_ int, t float64) float64 { return min(t, 1-t) }, 0.5, 0.5, 0.15},
		"in one of the four": {func(step int, t float64) float64 { return t * float64(step/3) }, 0.125, 0.5, 0.3},
	} {
		t.Run(name, func(t *testing.T) {
			r := tread(240, 4, 2, walk(c.creep))
			assert.Equal(t, [measure.MostLegs]int{4, 0}, r.Contacts)
			assert.InDelta(t, c.slide, r.Slide.Value, 1e-3)
			assert.InDelta(t, c.worst, r.WorstSlide.Value, 1e-3)
			assert.InDelta(t, c.slip, r.Slip.Value, 1e-3)
			assert.Equal(t, nameOf(anim.LeftToes), r.Slide.Joint)
			if c.worst > c.slide {
				assert.EqualValues(t, 840, r.Slide.Tick)
			}
		})
	}
}

func TestStandingCountsOnlyTowardsSlipHoweverLong(t *testing.T) {
	r := tread(240, 100, 0.01, func(t float64) exact.Vec { return exact.Vec{X: t / 1000} })
	assert.False(t, r.Slide.Measured())
	assert.InDelta(t, 0.06, r.Slip.Value, 1e-4)
	assert.InDelta(t, 80*240, r.Slip.Tick, 64)
}

func TestAFootThatNeverLiftsSlidesAllTheWay(t *testing.T) {
	assert.InDelta(t, 1, tread(60, 3, 1, func(t float64) exact.Vec { return exact.Vec{Z: t} }).Slide.Value, 1e-3)
}

func TestPenetrationAndHoverAreFromTheGivenGround(t *testing.T) {
	for _, height := range []float64{0.05, -0.05} {
		w := watch(t, poise.Mannequin(), 60, func(_, _ float64) float64 { return height })
		w.run(1)
		assert.InDelta(t, max(height, 0), w.Report().Penetration.Value, 0.002)
		assert.InDelta(t, max(-height, 0), w.Report().Hover.Value, 0.002)
	}
}

func TestPinnedFeetSlideLessThanLooseOnes(t *testing.T) {
	walk := func(pinned bool) Report {
		w := watch(t, poise.Mannequin(), 240, nil)
		config := w.Config()
		config.Locomotion.FootIK = pinned
		require.NoError(t, w.SetConfig(config))
		w.must(w.MoveTo([]mgl32.Vec3{{0, 0, 2}, {2, 0, 2}, {2, 0, 0}}, layers.MoveOptions{Speed: 0.7}))
		w.run(8)
		return w.Report()
	}
	pinned, loose := walk(true), walk(false)
	assert.Greater(t, min(pinned.Contacts[0], pinned.Contacts[1]), 4)
	assert.Less(t, pinned.Slide.Value, 0.1)
	assert.Less(t, pinned.Hover.Value, 0.02, "a swinging foot is not hovering")
	assert.Greater(t, loose.Slide.Value, 2*pinned.Slide.Value)
}

func TestWarpsAndActionsAreNotSliding(t *testing.T) {
	w := watch(t, poise.Mannequin(), 60, nil)
	w.run(2)
	require.NoError(t, w.Warp(mgl32.Vec3{5, 0, 0}, 0))
	w.run(2)
	require.NoError(t, w.Warp(mgl32.Vec3{5.1, 0, 0}, 1))
	w.Cut()
	w.run(2)
	assert.Less(t, w.Report().Slip.Value, 0.01)

	w.must(w.Play("sit", layers.PlayOptions{Hold: time.Minute}))
	w.run(2)
	before := w.Report()
	for x := range 120 {
		require.NoError(t, w.SetRoot(mgl32.Vec3{5.1, 0, float32(x) / 100}, 1))
		w.run(1.0 / 59)
	}
	assert.Equal(t, before.Slip, w.Report().Slip)
	assert.Equal(t, before.Contacts, w.Report().Contacts)
}
