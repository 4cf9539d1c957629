package blink_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/blink"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
)

// watcher notes when a character's blinks begin, in seconds.
type watcher struct {
	actor  *actor.Actor
	starts []float64
	shut   bool
}

func (w *watcher) watch() {
	shut := actor.Layer[*blink.Layer](w.actor).Closure() > 0
	if shut && !w.shut {
		w.starts = append(w.starts, w.actor.Seconds())
	}
	w.shut = shut
}

func (w *watcher) waits() (waits []float64) {
	for i := 1; i < len(w.starts); i++ {
		waits = append(waits, w.starts[i]-w.starts[i-1])
	}
	return waits
}

func TestTheRateOverTenMinutes(t *testing.T) {
	w := watcher{actor: actor.New(t, actor.Still(blink.New(blink.DefaultConfig())), 1)}
	w.actor.Run(600, w.watch)
	assert.InDelta(t, 4.2, 600/float64(len(w.starts)), 0.25)
	assert.InDelta(t, 4.2-2.2, slices.Min(w.waits()), 0.15)
	assert.InDelta(t, 4.2+2.2, slices.Max(w.waits()), 0.15)
}

func TestShiftsOfGazeLeaveTheRateAboutTheSame(t *testing.T) {
	for _, state := range []layers.Dialogue{layers.Idle, layers.Listening, layers.Thinking} {
		w := watcher{actor: actor.New(t, poise.Guide(), 2)}
		w.actor.Stepper.Rate = 30
		w.actor.Converse(mgl32.Vec3{0, 1.6, 2}, state)
		w.actor.Run(600, w.watch)

		mean := 600 / float64(len(w.starts))
		t.Logf("%v: a blink every %.2f s", state, mean)
		assert.InDelta(t, 4.2, mean, 0.42, "%v", state)
		assert.Greater(t, slices.Min(w.waits()), 0.6-1.0/30)
		assert.Less(t, slices.Max(w.waits()), 6.4+1.0/30)
	}
}

func TestTheLidsCloseAndOpenOnTime(t *testing.T) {
	a := actor.New(t, actor.Still(blink.New(blink.DefaultConfig()), face.New(face.DefaultConfig())), 1)
	a.Stepper.Rate = 1000

	var lids []float64
	for len(lids) == 0 || a.Morph("eyeBlinkLeft") > 0 {
		a.Run(0.001)
		require.Less(t, a.Seconds(), 7.0)
		require.Equal(t, a.Morph("eyeBlinkLeft"), a.Morph("eyeBlinkRight"))
		if weight := a.Morph("eyeBlinkLeft"); weight > 0 {
			lids = append(lids, weight)
		}
	}

	closing := slices.Index(lids, slices.Max(lids))
	assert.InDelta(t, 1, lids[closing], 0.001)
	assert.InDelta(t, 70, closing, 1.5)
	assert.InDelta(t, 160, len(lids)-closing, 1.5)
}

// shifting swings the gaze by an angle, so many times and so many seconds apart, with no other blinks.
func shifting(t *testing.T, degrees float64, count int, apart float64) *watcher {
	config := blink.DefaultConfig()
	config.Every = 600 * time.Second
	config.Spread = 0

	w := &watcher{actor: actor.New(t, actor.Still(gaze.New(gaze.DefaultConfig()), blink.New(config)), 1)}
	w.actor.Stepper.Rate = 20
	for i := range count {
		actor.Give(w.actor, gaze.At{LookAt: actor.Towards(degrees*float64(i%2), 0).Mul(1000)})
		w.actor.Run(apart, w.watch)
	}
	return w
}

func TestLargeShiftsOfGazeBringOnBlinks(t *testing.T) {
	w := shifting(t, 19, 600, 1)
	assert.InDelta(t, 0.55, float64(len(w.starts))/600, 0.05)
	for _, start := range w.starts {
		assert.InDelta(t, 0.15, start-float64(int(start)), 0.001, "it begins with the jump of the eyes")
	}

	assert.LessOrEqual(t, len(shifting(t, 17, 500, 1).starts), 1)
	assert.InDelta(t, 0.6, slices.Min(shifting(t, 40, 300, 0.2).waits()), 0.001, "never within the gap")
}

func TestACrowdDoesNotBlinkInStep(t *testing.T) {
	def := actor.Still(blink.New(blink.DefaultConfig()))
	shut := make([]int, 10*30)
	for seed := range uint64(100) {
		a := actor.New(t, def, seed)
		a.Stepper.Rate = 30
		for i := range shut {
			a.Run(1.0 / 30)
			if actor.Layer[*blink.Layer](a).Closure() > 0 {
				shut[i]++
			}
		}
	}
	assert.Less(t, slices.Max(shut), 16, "five or six of a hundred are blinking on average")
}

func TestASpreadPastTheMeanIsRefused(t *testing.T) {
	config := blink.DefaultConfig()
	config.Spread = 5 * time.Second
	_, err := poise.Define(actor.StillSpec(blink.New(config)))
	assert.ErrorContains(t, err, "presence.blink: spread is more than every")
}
