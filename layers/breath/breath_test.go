package breath_test

import (
	"math"
	"math/cmplx"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/breath"
)

var still = sync.OnceValue(func() *poise.Definition { return actor.Still(breath.New(breath.DefaultConfig())) })

func newBreather(t *testing.T, seed uint64) *actor.Actor {
	a := actor.New(t, still(), seed)
	a.Stepper.Rate = 20
	return a
}

// breathing is what the chest shows.
type breathing struct {
	peaks []float64 // When it is at its highest, in seconds.
	depth float64   // In degrees, from lowest to highest.
}

func (b breathing) perMinute() float64 {
	return 60 * float64(len(b.peaks)-1) / (b.peaks[len(b.peaks)-1] - b.peaks[0])
}

func watch(a *actor.Actor, seconds float64) (b breathing) {
	var lifts []float64
	a.Run(seconds, func() {
		lifts = append(lifts, a.FacingFrom(anim.Spine, anim.Chest).Pitch())
		if n := len(lifts); n > 2 && lifts[n-2] > lifts[n-3] && lifts[n-2] >= lifts[n-1] {
			b.peaks = append(b.peaks, a.Seconds())
		}
	})
	b.depth = slices.Max(lifts) - slices.Min(lifts)
	return b
}

func TestItBreathesAboutFourteenTimesAMinute(t *testing.T) {
	sum := 0.0
	for seed := range uint64(20) {
		a := newBreather(t, seed)
		a.Run(1)
		b := watch(a, 30)
		assert.InDelta(t, 14, b.perMinute(), 1.5)
		assert.InDelta(t, actor.Layer[*breath.Layer](a).Rate(), b.perMinute(), 0.1)
		assert.InDelta(t, 1.2, b.depth, 0.05)
		sum += b.perMinute()
	}
	assert.InDelta(t, 14, sum/20, 0.4)
}

func TestRunningWindsItAndRestRecovers(t *testing.T) {
	after := func(gait layers.Gait) (before, winded, rested breathing) {
		a := newBreather(t, 1)
		a.Run(1)
		before = watch(a, 15)
		a.Go(gait, mgl32.Vec3{0, 0, 1000})
		a.Run(30)
		a.StopNow(a.Moving())
		a.Run(1)
		winded = watch(a, 10)
		a.Run(60)
		return before, winded, watch(a, 15)
	}

	before, winded, rested := after(layers.GaitJog)
	assert.Greater(t, winded.perMinute(), 1.5*before.perMinute())
	assert.Greater(t, winded.depth, 1.8*before.depth)
	assert.InEpsilon(t, before.perMinute(), rested.perMinute(), 0.05)
	assert.InEpsilon(t, before.depth, rested.depth, 0.05)

	before, strolled, _ := after(layers.GaitWalk)
	assert.InEpsilon(t, before.perMinute(), strolled.perMinute(), 0.03, "a walk costs nothing")
}

func TestItSwaysAndShiftsItsWeightOnPlantedFeet(t *testing.T) {
	a := newBreather(t, 1)
	feet := []anim.Role{anim.LeftFoot, anim.RightFoot, anim.LeftToes, anim.RightToes}
	a.Run(0.05)
	var planted []mgl32.Vec3
	for _, role := range feet {
		planted = append(planted, a.Place(role))
	}

	var hips, leans []float64
	var slip float32
	a.Run(60, func() {
		hips = append(hips, float64(a.Place(anim.Hips).X()))
		leans = append(leans, a.Facing(anim.Spine).Pitch())
		for i, role := range feet {
			slip = max(slip, a.Place(role).Sub(planted[i]).Len())
		}
	})

	assert.Less(t, slip, float32(0.0002))
	assert.InDelta(t, 0.014, slices.Max(hips), 0.006)
	assert.InDelta(t, -0.014, slices.Min(hips), 0.006)
	assert.InDelta(t, 1, slices.Max(leans)-slices.Min(leans), 0.05)
}

func TestItBreathesWhileSeatedWithItsLegsLeftAlone(t *testing.T) {
	a := newBreather(t, 1)
	plain := actor.New(t, actor.Still(), 1)
	plain.Stepper = a.Stepper
	a.Act("sit")
	plain.Act("sit")
	a.Run(3)
	plain.Run(3)

	var lifts []float64
	a.Run(10, func() {
		plain.Run(0.05)
		lifts = append(lifts, a.FacingFrom(anim.Spine, anim.Chest).Pitch()-plain.FacingFrom(anim.Spine, anim.Chest).Pitch())
		for _, role := range []anim.Role{anim.Hips, anim.LeftFoot, anim.RightLowerLeg} {
			require.Equal(t, plain.Place(role), a.Place(role))
		}
	})
	assert.InDelta(t, 1.2, slices.Max(lifts)-slices.Min(lifts), 0.05)
}

func TestItLeavesWalksAndFullBodyActionsAlone(t *testing.T) {
	for name, begin := range map[string]func(*actor.Actor){
		"a walk":    func(a *actor.Actor) { a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 50}) },
		"an action": func(a *actor.Actor) { a.Act("stretch") },
	} {
		var poses [][]mgl32.Mat4
		for _, def := range []*poise.Definition{still(), actor.Still()} {
			a := actor.New(t, def, 1)
			a.Run(2)
			begin(a)
			a.Run(2)
			poses = append(poses, a.Pose().Matrices(nil))
		}
		assert.Equal(t, poses[1], poses[0], name)
	}
}

func TestACrowdIsNeverInStep(t *testing.T) {
	const size = 40
	var breaths []breathing
	for seed := range uint64(size) {
		a := newBreather(t, seed)
		a.Run(1)
		breaths = append(breaths, watch(a, 40))
	}

	// The mean of the phases as unit vectors has a length of 1 for a crowd in step.
	for now := 7.0; now < 35; now++ {
		var sum complex128
		for _, b := range breaths {
			next, _ := slices.BinarySearch(b.peaks, now)
			phase := (now - b.peaks[next-1]) / (b.peaks[next] - b.peaks[next-1])
			sum += cmplx.Rect(1, 2*math.Pi*phase)
		}
		assert.Less(t, cmplx.Abs(sum)/size, 0.4, "at %v s", now)
	}
}
