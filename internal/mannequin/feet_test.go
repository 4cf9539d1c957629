package mannequin

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func TestStandingFeetNeverMove(t *testing.T) {
	idle := sample(clip(t, "Idle"), 0)
	for _, c := range Model().Clips {
		if name := c.Name(); name == "Walk" || name == "Jog" || name == "Step" {
			continue
		}
		worst := 0.0
		for _, f := range frames(c, 240) {
			for _, side := range sides {
				want := idle.sole(side)
				for i, p := range f.sole(side) {
					worst = max(worst, p.Sub(want[i]).Len(), math.Abs(p.Y))
				}
			}
		}
		assert.Less(t, worst, 0.3*mm, c.Name())
	}
}

func TestIdlesCrossfadeWithoutSliding(t *testing.T) {
	s, idle := Model().Skeleton, clip(t, "Idle")
	rig, pose, home := anim.NewRig(s), anim.NewPose(s), sample(idle, 0)
	plan := anim.Plan{Entries: []anim.Entry{{Source: rig.AddClip(idle), Weight: 0.5}, {Source: rig.AddClip(clip(t, "IdleShift")), Weight: 0.5}}}
	worst := 0.0
	for n := range time.Duration(256) {
		plan.Entries[0].Time, plan.Entries[1].Time = n%16*idle.Duration()/16, n/16*time.Second/2
		pose.Evaluate(rig, &plan)
		for _, side := range sides {
			for i, p := range frame(pose.Matrices(nil)).sole(side) {
				worst = max(worst, p.Sub(home.sole(side)[i]).Len())
			}
		}
	}
	t.Logf("%.2f mm", worst/mm)
	assert.Less(t, worst, 1.5*mm)
}

// footing measures how a clip's soles meet ground that passes at a velocity.
type footing struct {
	slide  float64 // The furthest that a point of a sole drifts while it touches.
	sink   float64
	flight float64    // The part of the time for which neither foot touches.
	down   [2]float64 // The part of the time for which each does.
}

func measureFooting(c *anim.Clip, velocity exact.Vec) footing {
	var m footing
	var landed [2][3]*exact.Vec
	count := 0.0
	for at, f := range frames(c, 240) {
		var touches [2]bool
		for _, side := range sides {
			for i, p := range f.sole(side) {
				p = p.Add(velocity.Scale(at))
				m.sink = max(m.sink, -p.Y)
				if p.Y > 0.1*mm {
					landed[side][i] = nil
					continue
				}
				if touches[side] = true; landed[side][i] == nil {
					landed[side][i] = &p
				}
				m.slide = max(m.slide, p.Sub(*landed[side][i]).Len())
			}
			if touches[side] {
				m.down[side]++
			}
		}
		if count++; !touches[0] && !touches[1] {
			m.flight++
		}
	}
	m.flight, m.down = m.flight/count, [2]float64{m.down[0] / count, m.down[1] / count}
	return m
}

func TestSteppingFeetArePlanted(t *testing.T) {
	for _, tc := range []struct {
		name                string
		speed, down, flight float64
	}{
		{"Walk", 1.3, 0.6, 0},
		{"Jog", 2.8, 0.36, 0.28},
		{"Step", 0, 0.68, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := clip(t, tc.name)
			m := measureFooting(c, vec(0, 0, tc.speed))
			t.Logf("%+v", m)
			assert.Less(t, m.slide, 0.5*mm)
			assert.Less(t, m.sink, 0.3*mm)
			assert.InDelta(t, tc.flight, m.flight, 0.02)
			assert.InDelta(t, tc.down, m.down[anim.Left], 0.02)
			assert.InDelta(t, tc.down, m.down[anim.Right], 0.02)
			for at, f := range frames(c, 240) {
				require.Greater(t, f.lowest(ankle, toes, on(anim.Right, ankle), on(anim.Right, toes)), -0.5*mm, "the mesh at %.3f s", at)
			}
		})
	}
}

func TestToesRestThenClearTheGround(t *testing.T) {
	for name, g := range map[string]*gait{"Walk": &walk, "Jog": &jog} {
		for at, f := range frames(clip(t, name), 240) {
			for _, side := range sides {
				phase := exact.Frac(at/g.period + float64(side)/2)
				height := f.at(on(side, toes)).Y - bones[toes].at.Y
				switch {
				case phase >= g.first.flat && phase <= g.first.leave:
					require.InDelta(t, 0, height, 0.2*mm, "%s: %v toes at phase %.3f", name, side, phase)
				case phase > g.first.leave+0.05:
					require.Greater(t, height, 20*mm, "%s: %v toes at phase %.3f", name, side, phase)
				}
			}
		}
	}
}

func TestOnlyStepMovesTheRoot(t *testing.T) {
	for _, c := range Model().Clips {
		var last exact.Vec
		for at, f := range frames(c, 30) {
			require.GreaterOrEqual(t, f.at(root).Z, last.Z, "%s at %.2f s", c.Name(), at)
			last = f.at(root)
		}
		want := exact.Vec{}
		if c.Name() == "Step" {
			want.Z = 0.7
		}
		assert.InDelta(t, 0, last.Sub(want).Len(), 1e-6, c.Name())
	}
}

// The same machinery must serve the clips that are yet to be written.
func TestOtherFootworkIsPlanted(t *testing.T) {
	backward := walk
	backward.velocity = vec(0, 0, -0.8)
	backward.first = footprint{
		spot: spot{vec(0.09, 0, -0.3), 5}, flat: 0.15, peel: 0.45, leave: 0.62, strike: 25, push: -12,
		swing: swing{lift: 0.05, peak: 0.4},
	}

	turned, hop := stance(), swing{lift: 0.05, peak: 0.5}
	turned.facing = 90
	shuffle := func(side anim.Side, leave float64) trail {
		return trail{
			{spot: home(side), peel: leave - 0.1, leave: leave, push: 10, swing: hop},
			{spot: home(side).moved(exact.Vec{}, 90), land: leave + 0.35, flat: leave + 0.45, peel: 2, leave: 2, strike: 8},
		}
	}
	turn := from(stance()).end(1.2, turned).stepping(shuffle(anim.Left, 0.15), shuffle(anim.Right, 0.65))

	for _, tc := range []struct {
		entry
		velocity exact.Vec
	}{
		{entry{"backward", 120, backward.cycle()}, backward.velocity},
		{entry{"turn", 120, turn}, exact.Vec{}},
	} {
		c, err := anim.Bake(Model().Skeleton, tc.animation())
		require.NoError(t, err)
		m := measureFooting(c, tc.velocity)
		assert.Less(t, m.slide, 1*mm, tc.name)
		assert.Less(t, m.sink, 0.3*mm, tc.name)
		assert.Zero(t, m.flight, tc.name)
	}
}
