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
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const ms = time.Millisecond

// stick is a rig with no roles: a hinge and, half a metre on, a tip. Each of its
// actions turns the hinge.
func stick(t *testing.T) *poise.Definition {
	tip := anim.Identity()
	tip.Translation[0] = 0.5
	s, err := anim.NewSkeleton([]anim.Node{
		{Name: "root", Parent: -1, Rest: anim.Identity()}, {Name: "hinge", Rest: anim.Identity()}, {Name: "tip", Parent: 1, Rest: tip},
	})
	require.NoError(t, err)
	spec := poise.Spec{Model: &clips.Model{Skeleton: s}, Set: &layers.Set{Idle: []layers.Variant{{Clip: "idle"}}, Actions: map[string]layers.Action{}}}
	add := func(name string, how anim.Interpolation, every time.Duration, degrees ...float64) {
		var keys []anim.Key[mgl32.Quat]
		for i, angle := range degrees {
			keys = append(keys, anim.Key[mgl32.Quat]{Time: time.Duration(i) * every, Value: exact.AxisAngle(exact.Vec{Z: 1}, exact.Radians(angle)).Quat32()})
		}
		channel := anim.RotationKeys(1, keys)
		channel.Interpolation = how
		clip, err := anim.Bake(s, anim.Animation{Name: name, Channels: []anim.Channel{channel}})
		require.NoError(t, err)
		spec.Model.Clips, spec.Set.Actions[name] = append(spec.Model.Clips, clip), layers.Action{Clip: name, Loop: layers.LoopHold}
	}
	add("idle", anim.Linear, time.Second, 0, 0)
	add("raised", anim.Linear, time.Second, 90, 90)
	add("lash", anim.Linear, 50*ms, 0, 0, 0, 0, 0, 0, 0, 0, 120, -30, 100, 0, 0, 0, 0, 0)
	add("stepped", anim.Step, 400*ms, 0, 70, 0, 0)
	add("seam", anim.Linear, 700*ms, 0, 60)
	d, err := poise.Define(spec)
	require.NoError(t, err)
	return d
}

func TestAZeroFadeIsCaughtAtItsFullSize(t *testing.T) {
	for _, start := range []float64{0, 1} {
		atRates(t, func(t *testing.T, rate int) {
			w := watch(t, stick(t), rate, nil)
			w.run(start)
			w.must(w.Play("raised", layers.PlayOptions{FadeIn: new(time.Duration)}))
			w.run(1)
			r, tick := w.Report(), int64(start)*int64(rate)+1
			assert.InDelta(t, 0.7071, r.Jump.Value, 1e-3)
			assert.InDelta(t, 90, r.JumpAngle.Value, 0.01)
			assert.Equal(t, Figure{r.Jump.Value, tick, "tip"}, r.Jump)
			assert.Equal(t, Figure{r.JumpAngle.Value, tick, "hinge"}, r.JumpAngle)
		})
	}
}

func TestFadesAndWhatClipsHoldAreNotJumps(t *testing.T) {
	d := stick(t)
	// The lash turns 50° a tick at 60 Hz, and does so while it fades out.
	for action, degrees := range map[string]float64{"raised": 1, "lash": 6, "stepped": 2, "seam": 2} {
		t.Run(action, func(t *testing.T) {
			atRates(t, func(t *testing.T, rate int) {
				w := watch(t, d, rate, nil)
				w.must(w.Play(action, layers.PlayOptions{}))
				w.run(2.4)
				w.Stop(w.Action())
				w.run(1)
				r := w.Report()
				require.True(t, r.Jump.Measured())
				assert.Less(t, r.Jump.Value, 0.03, r)
				assert.Less(t, r.JumpAngle.Value, degrees, r)
			})
		})
	}
}

func TestALinearFadeIsNotAJump(t *testing.T) {
	w := watch(t, stick(t), 30, nil)
	config := w.Config()
	config.Curve = anim.EaseLinear
	require.NoError(t, w.SetConfig(config))
	w.must(w.Play("raised", layers.PlayOptions{}))
	w.run(1)
	assert.Less(t, w.Report().JumpAngle.Value, 1.0)
}

func source(t *testing.T, d *poise.Definition, name string) anim.Source {
	for i, c := range d.Rig().Clips() {
		if c.Name() == name {
			return anim.Source(i)
		}
	}
	require.FailNow(t, "no clip "+name)
	return 0
}

func TestALeapOfAClipsTimeIsAJump(t *testing.T) {
	d := stick(t)
	seam := source(t, d, "seam")
	atRates(t, func(t *testing.T, rate int) {
		w := watch(t, d, rate, nil, puppet(func(now time.Duration, port *arbiter.Port) {
			if now > 200*ms {
				now += 175 * ms // A quarter of the clip's 60°.
			}
			port.Request(arbiter.Request{Source: seam, Time: now, Weight: 1, Rank: puppetRank})
		}))
		w.run(0.5)
		assert.InDelta(t, 15, w.Report().JumpAngle.Value, 0.1)
		assert.EqualValues(t, rate/5+1, w.Report().JumpAngle.Tick)
	})
}

func TestASmallPopInsideFastMotionIsCaught(t *testing.T) {
	d := stick(t)
	seam := source(t, d, "seam")
	atRates(t, func(t *testing.T, rate int) {
		w := watch(t, d, rate, nil, puppet(func(now time.Duration, port *arbiter.Port) {
			port.Request(arbiter.Request{Source: seam, Time: 3 * now % (700 * ms), Weight: 1, Rank: puppetRank})
			if now > 100*ms {
				port.Goal(&anim.Goal{Kind: anim.Turn, Joint: 1, Axis: mgl32.Vec3{0, 0, 1}, Angle: float32(exact.Radians(-3)), Weight: 1}, puppetRank, 1)
			}
		}))
		w.run(1)
		assert.InDelta(t, 3, w.Report().JumpAngle.Value, 0.1)
	})
}

func TestUnevenTicksAreNotJumps(t *testing.T) {
	w, random := watch(t, stick(t), 60, nil), exact.NewRand(1, "ticks")
	w.must(w.Play("seam", layers.PlayOptions{}))
	for i := range 300 {
		dt := exact.Scale(30*ms, random.Float())
		switch i % 50 {
		case 20:
			dt = 0
		case 40:
			dt = time.Second
		}
		require.NoError(t, w.Tick(dt))
		w.Observe()
	}
	assert.EqualValues(t, 300, w.Report().Ticks)
	assert.Less(t, w.Report().JumpAngle.Value, 1.0)
}

func TestARigWithNoRolesReportsWhatApplies(t *testing.T) {
	w := watch(t, stick(t), 60, nil)
	w.run(1)
	still := Figure{0, 1, "root"}
	assert.Equal(t, Report{Ticks: 60, Jump: still, JumpAngle: still}, w.Report())
}
