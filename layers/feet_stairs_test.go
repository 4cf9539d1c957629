package layers_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
)

func TestCarefulFeetClearStairs(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		walk, jog := def.New(0).Speeds()
		var sink, slide float64
		for _, ground := range []string{flightUp, flightDown} {
			for gait, speed := range map[string]float32{"walk": walk, "jog": jog} {
				for _, order := range []string{
					fmt.Sprintf("{moveTo: [0, 0, 6], gait: %s}", gait),
					fmt.Sprintf("{host: {velocity: [0, 0, %g]}}", speed),
					fmt.Sprintf("{host: {velocity: [%g, 0, %[1]g], yaw: 45}}", 0.7*speed),
				} {
					for _, rate := range []int{30, 120} {
						r := try(t, def, rate, float64(6/speed+1), ground, "{config: {feet: {stairs: true}}}", order)
						assert.Less(t, r.Penetration.Value, 0.01, "%s, %s, %d Hz\n%v", ground, order, rate, r.Report)
						sink = max(sink, r.Penetration.Value)
						slide = max(slide, r.Slide.Value)
					}
				}
			}
		}
		t.Logf("penetration %.1f mm, slide %.1f%%", 1000*sink, 100*slide)
	})
}

func TestFootfallsKeepOffTheEdgesOfSteps(t *testing.T) {
	// nearest returns how near any toe is set down behind a riser, or before one.
	nearest := func(def *poise.Definition, config string) float64 {
		least := math.Inf(1)
		for _, ground := range []string{flightUp, flightDown} {
			for start := range 4 {
				warp := fmt.Sprintf("{warp: [0, 0, %g]}", 0.07*float64(start))
				r := try(t, def, 120, 8, ground, config, warp, "{moveTo: [0, 0, 6], gait: walk}")
				require.NotEmpty(t, r.footsteps)
				for _, e := range r.footsteps {
					if along := float64(e.Position[2]) - 1.53; along > 0 && along < 11*0.28 {
						least = min(least, math.Abs(math.Remainder(along, 0.28)))
					}
				}
			}
		}
		return least
	}

	def := quaternius(t)
	assert.Less(t, nearest(def, "{at: 0}"), 0.01)
	assert.Greater(t, nearest(def, "{config: {feet: {stairs: true}}}"), 0.025)
}

func TestTheKeyForStairsChangesNothingOnLevelGround(t *testing.T) {
	def := quaternius(t)
	plain := try(t, def, 60, 2, levelGround, "{moveTo: [1, 0, 6], gait: walk}").run.Character
	careful := try(t, def, 60, 2, levelGround, "{config: {feet: {stairs: true}}}", "{moveTo: [1, 0, 6], gait: walk}").run.Character
	want := plain.Pose().Matrices(nil)
	for j, got := range careful.Pose().Matrices(nil) {
		assert.InDeltaSlice(t, want[j][12:15], got[12:15], 0.002)
	}
}
