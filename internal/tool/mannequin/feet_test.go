package mannequin

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func TestStandingFeetNeverMove(t *testing.T) {
	idle := sample(clip(t, "Idle"), 0)
	stepping := []string{"Walk", "Jog", "Step", "WalkBack", "StrafeLeft", "StrafeRight"}
	for _, c := range Model().Clips {
		if slices.Contains(stepping, c.Name()) || isPassage(c.Name()) {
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
	flight float64    // The fraction of the time for which neither foot touches.
	down   [2]float64 // The fraction of the time for which each does.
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
		name         string
		velocity     exact.Vec
		down, flight float64
	}{
		{"Walk", vec(0, 0, 1.3), 0.6, 0},
		{"Jog", vec(0, 0, 2.8), 0.36, 0.28},
		{"Step", exact.Vec{}, 0.68, 0},
		{"WalkBack", vec(0, 0, -0.9), 0.61, 0},
		{"StrafeLeft", vec(0.8, 0, 0), 0.58, 0},
		{"StrafeRight", vec(-0.8, 0, 0), 0.58, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := clip(t, tc.name)
			m := measureFooting(c, tc.velocity)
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

func TestOnlyStepAndPassagesMoveTheRoot(t *testing.T) {
	for _, c := range Model().Clips {
		if isPassage(c.Name()) {
			continue
		}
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

func TestStrafingFeetNeverCross(t *testing.T) {
	for _, name := range []string{"StrafeLeft", "StrafeRight"} {
		for at, f := range frames(clip(t, name), 120) {
			require.Greater(t, f.at(ankle).X-f.at(on(anim.Right, ankle)).X, 0.11, "%s at %.3f s", name, at)
		}
	}
}
