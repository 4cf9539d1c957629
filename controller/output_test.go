package controller_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/testkit/snapshottest"
	"github.com/poise/poise/internal/testkit/testassets"
)

// rigged is a run with an arbiter.
type rigged struct {
	*run
	arbiter *arbiter.Arbiter
}

func rig(t *testing.T, lib *clips.Library, text string, options controller.Options) rigged {
	t.Helper()
	def, err := compileText(text, lib)
	require.NoError(t, err)
	r := rigged{&run{t: t, rate: 60}, must(arbiter.New(lib.Rig(), def.Ports(), def.Capacity()))}
	r.adopt(controller.New(def, options))
	r.ok(r.Claim(r.arbiter)).ok(r.Start())
	return r
}

func (r rigged) plan() *anim.Plan {
	r.arbiter.Begin()
	r.Request()
	return r.arbiter.Resolve()
}

func (r rigged) weights() (weights []float32) {
	for _, e := range r.plan().Entries {
		weights = append(weights, e.Weight)
	}
	return weights
}

// travel ticks up to a time and sums the root motion along Z.
func (r rigged) travel(end, step time.Duration) (z float64) {
	for r.Now() < end {
		r.ok(r.Tick(min(step, end-r.Now())))
		r.plan()
		z += float64(r.Motion().Travel.Z())
	}
	return z
}

func one(steps string) string { return "{initial: a, states: {a: {timeline: [" + steps + "]}}}" }

func TestEachMachineHasAPortAndPlaysAreMaskedToWhatTheyKey(t *testing.T) {
	r := rig(t, library(), `
initial: a
states: {a: {timeline: [`+loop("run")+`]}}
machines:
  - {name: arms, initial: a, states: {a: {timeline: [`+with("run_upper", "weight: 0.5")+`]}}}
  - {name: face, rank: 5, mask: top, initial: a, states: {a: {timeline: [`+with("wave", "additive: true, weight: 1.5")+`]}}}`,
		controller.Options{OverLocomotion: true})
	def := r.Definition()
	assert.Equal(t, []string{"controller", "arms", "face"}, def.Ports())
	assert.Equal(t, 2, must(def.Machine("face")))
	_, err := def.Machine("fase")
	assert.ErrorContains(t, err, `"face"`)
	assert.Equal(t, []float32{1.5, 1, 0.5}, r.weights())
	entries := r.arbiter.Plan().Entries
	assert.Equal(t, []anim.Rank{5, arbiter.RankController, arbiter.RankController + 1}, []anim.Rank{entries[0].Rank, entries[1].Rank, entries[2].Rank})
	shares := r.arbiter.Shares()
	assert.Equal(t, []float32{0, 1, 0}, []float32{shares.At(0, legsJoint), shares.At(1, legsJoint), shares.At(2, legsJoint)})
	assert.Equal(t, []float32{0.5, 0.5}, []float32{shares.At(1, chestJoint), shares.At(2, chestJoint)})
	assert.ErrorContains(t, r.Claim(r.arbiter), "already has an owner")
}

func TestTheLowestMachineIsRaisedUnlessLocomotionLiesBelow(t *testing.T) {
	text := `machines:
  - {name: low, initial: a, states: {a: {timeline: [` + with("run", "fadeIn: 1, weight: 0.75") + `, ` + with("walk", "fadeIn: 1, weight: 0.25") + `]}}}
  - {name: high, initial: a, states: {a: {timeline: [` + with("wave", "fadeIn: 1") + `]}}}`
	alone, over := rig(t, library(), text, controller.Options{}), rig(t, library(), text, controller.Options{OverLocomotion: true})
	assert.Equal(t, []float32{0.5, 0.5}, alone.weights())
	alone.to(0.5)
	over.to(0.5)
	assert.Equal(t, []float32{0.75, 0.25, 0.5}, alone.weights())
	assert.Equal(t, []float32{0.375, 0.125, 0.5}, over.weights())

	sunk := rig(t, library(), strings.Replace(text, "name: high", "name: high, rank: 1", 1), controller.Options{})
	sunk.to(0.5)
	assert.Equal(t, []float32{1, 0.375, 0.125}, sunk.weights(), "the lowest is found by rank")
}

func TestRootMotionAddsUp(t *testing.T) {
	const fading = "{type: stop, options: {fadeOut: 0.5}}"
	for name, c := range map[string]struct {
		text   string
		metres float64
	}{
		"loops":              {one(loop("stroll")), 3.5},
		"reverse":            {one(with("sprint", "speedRatio: -1")), -14},
		"finite passes":      {one(with("sprint", "repeat: 3, completionFadeOut: 1")), 6},
		"a range":            {one(with("stroll", "range: {start: 0.2, end: 0.5}")), 3.5},
		"a fade in":          {one(with("stroll", "fadeIn: 1")), 3},
		"a crossfade":        {one(loop("stroll") + "," + wait(1) + "," + fading + "," + with("sprint", "fadeIn: 0.5")), 1.25 + 9},
		"weights past 1":     {one(loop("stroll") + "," + loop("idle")), 1.75},
		"beside upper body":  {one(loop("stroll") + "," + loop("run_upper")), 3.5},
		"masked off the hip": {one(with("stroll", "mask: top")), 0},
		"additive":           {one(with("stroll", "additive: true")), 0},
		"a blend":            {blends + "initial: a\nstates: {a: {timeline: [{type: set, parameter: x, value: 1}, {type: play, blend: move}]}}", 7},
		"half hidden": {`{initial: a, states: {a: {timeline: [` + loop("stroll") + `]}},
  machines: {name: over, initial: a, states: {a: {timeline: [` + with("idle", "weight: 0.5") + `]}}}}`, 1.75},
	} {
		for _, step := range []time.Duration{time.Second / 60, time.Second / 7, time.Hour} {
			r := rig(t, library(), c.text, controller.Options{OverLocomotion: true})
			assert.InDelta(t, c.metres, r.travel(3500*ms, step), 1e-4, "%s in ticks of %v", name, step)
		}
	}
}

func TestSeekingMovesNoRoot(t *testing.T) {
	r := rig(t, library(), one(loop("stroll")), controller.Options{})
	r.ok(r.Playback("stroll").Seek(500*ms, false)).ok(r.Tick(100 * ms))
	motion, _ := backstage.Of(r.Controller).Motion(0)
	assert.InDelta(t, 0.1, motion.Travel.Z(), 1e-6)
}

func TestTheFoxRunsOnAControllerAlone(t *testing.T) {
	fox, err := clips.Load(testassets.Path(t, testassets.Fox), clips.Options{})
	require.NoError(t, err)
	lib := clips.NewLibrary(fox)
	r := rig(t, lib, `
initial: move
parameters: {speed: 0}
blends:
  gait: {parameters: speed, children: [{clip: Idle, at: 0}, {clip: Sneak, at: 1}, {clip: Walk, at: 3}]}
states:
  move:
    transition: 0.2
    timeline: [{type: play, blend: gait}]
    responses: [{event: bite, target: {targetState: bite, returnTo: true}}]
  bite: {transition: 0.2, timeline: [`+once("Bite")+`]}`, controller.Options{})
	skeleton := lib.Rig().Skeleton()
	pose, last := anim.NewPose(skeleton), anim.NewPose(skeleton)
	last.Evaluate(lib.Rig(), r.plan())
	var greatest float64
	for tick := range 1440 {
		if r.ok(r.Set("speed", float64(tick)/200)); tick == 300 {
			r.send("bite", transition)
		}
		r.ok(r.Tick(time.Second / 240))
		pose.Evaluate(lib.Rig(), r.plan())
		require.InDelta(t, 1, r.arbiter.Weight(0), 1e-5, "tick %d", tick)
		for j := range anim.Joint(skeleton.Len()) {
			greatest = max(greatest, float64(pose.Position(j).Sub(last.Position(j)).Len())/skeleton.Size())
		}
		pose, last = last, pose
	}
	r.in("move")
	assert.Greater(t, greatest, 0.002, "it must move")
	assert.Less(t, greatest, 0.04, "no joint may jump")
}

func TestARestoreDropsTheLastTicksOutputUnlessItFails(t *testing.T) {
	r := rig(t, library(), one(loop("stroll")), controller.Options{})
	saved := must(r.Save(nil))
	r.ok(r.Tick(time.Second))
	require.Error(t, r.Restore(snapshottest.Reseal(saved[:len(saved)-1])))
	assert.NotEmpty(t, r.Notifications())
	assert.InDelta(t, 1, r.Motion().Travel.Z(), 1e-6)
	r.ok(r.Restore(saved))
	assert.Empty(t, r.Notifications())
	assert.Zero(t, r.Motion())
}
