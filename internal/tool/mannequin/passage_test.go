package mannequin

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// passageCase is what a passage promises. It joins from at the phase begins.
type passageCase struct {
	name, from, to string
	begins         float64
	travel, turn   float64
	first          anim.Side // The foot that lands first.
}

var passageCases = []passageCase{
	{"WalkStart", "Idle", "Walk", 0, 1.21, 0, anim.Left},
	{"WalkStartLeft90", "Idle", "Walk", 0, 1.21, 90, anim.Left},
	{"WalkStartRight90", "Idle", "Walk", 0, 1.21, -90, anim.Right},
	{"WalkStartLeft180", "Idle", "Walk", 0, 1.33, 180, anim.Left},
	{"WalkStartRight180", "Idle", "Walk", 0, 1.33, -180, anim.Right},
	{"JogStart", "Idle", "Jog", 0, 2.38, 0, anim.Left},
	{"JogStartLeft90", "Idle", "Jog", 0, 2.46, 90, anim.Left},
	{"JogStartRight90", "Idle", "Jog", 0, 2.46, -90, anim.Right},
	{"JogStartLeft180", "Idle", "Jog", 0, 2.69, 180, anim.Left},
	{"JogStartRight180", "Idle", "Jog", 0, 2.69, -180, anim.Right},
	{"WalkStopLeft", "Walk", "Idle", 0.63, 0.77, 0, anim.Left},
	{"WalkStopRight", "Walk", "Idle", 0.13, 0.77, 0, anim.Right},
	{"WalkStopSlow", "stroll", "Idle", 0.68, 0.34, 0, anim.Left},
	{"WalkStopAbrupt", "Walk", "Idle", 0.74, 0.25, 0, anim.Left},
	{"JogStop", "Jog", "Idle", 0.6, 1.6, 0, anim.Left},
	{"JogStopAbrupt", "Jog", "Idle", 0.6, 0.7, 0, anim.Left},
	{"WalkToJogLeft", "Walk", "Jog", 0.63, 2.93, 0, anim.Left},
	{"WalkToJogRight", "Walk", "Jog", 0.13, 2.93, 0, anim.Right},
	{"JogToWalkLeft", "Jog", "Walk", 0.6, 2.55, 0, anim.Left},
	{"JogToWalkRight", "Jog", "Walk", 0.1, 2.55, 0, anim.Right},
	{"TurnLeft90", "Idle", "Idle", 0, 0, 90, anim.Left},
	{"TurnRight90", "Idle", "Idle", 0, 0, -90, anim.Right},
	{"TurnLeft180", "Idle", "Idle", 0, 0, 180, anim.Left},
	{"TurnRight180", "Idle", "Idle", 0, 0, -180, anim.Right},
}

var steadySpeed = map[string]float64{"Idle": 0, "stroll": 0.65, "Walk": 1.3, "Jog": 2.8}

func isPassage(name string) bool {
	return slices.ContainsFunc(passageCases, func(tc passageCase) bool { return tc.name == name })
}

func eachPassage(t *testing.T, check func(t *testing.T, tc passageCase, c *anim.Clip)) {
	for _, tc := range passageCases {
		t.Run(tc.name, func(t *testing.T) { check(t, tc, clip(t, tc.name)) })
	}
}

// steadyState returns a state's length and its pose at any time.
func steadyState(t *testing.T, name string) (float64, func(at float64) frame) {
	var c *anim.Clip
	switch name {
	case "Idle":
		still := sample(clip(t, name), 0)
		return 1, func(float64) frame { return still }
	case "stroll":
		c = must(anim.Bake(Model().Skeleton, entry{name: name, rate: 120, motion: stroll.cycle()}.animation()))
	default:
		c = clip(t, name)
	}
	return c.Duration().Seconds(), func(at float64) frame { return sample(c, exact.Duration(at)%c.Duration()) }
}

func TestPassagesBeginInTheirFirstState(t *testing.T) {
	eachPassage(t, func(t *testing.T, tc passageCase, c *anim.Clip) {
		period, state := steadyState(t, tc.from)
		assert.Less(t, sample(c, 0).gap(state(tc.begins*period)), 0.5*mm)
		const soon = 0.01
		assert.Less(t, sample(c, exact.Duration(soon)).inPlace().gap(state(tc.begins*period+soon)), 5*mm, "it moves as that state does")
	})
}

func TestPassagesAreSteadyFromTheHandoff(t *testing.T) {
	eachPassage(t, func(t *testing.T, tc passageCase, c *anim.Clip) {
		period, state := steadyState(t, tc.to)
		length := c.Duration().Seconds()
		end := sample(c, c.Duration())
		last, match, span := end.inPlace(), period, period/2
		for range 5 { // Narrow down the time of the cycle at which the clip ends.
			centre, least := match, math.Inf(1)
			for n := -6.0; n <= 6; n++ {
				if gap := last.gap(state(centre + span*n/6)); gap < least {
					match, least = centre+span*n/6, gap
				}
			}
			span /= 6
		}
		for n := range 9 {
			early := (1 - handoff) * length * float64(n) / 8
			f := sample(c, exact.Duration(length-early))
			require.Less(t, f.inPlace().gap(state(match-early)), 1.5*mm, "%.3f s before the end", early)
			want := end.at(root).Sub(end.axis(root, 2).Scale(early * steadySpeed[tc.to]))
			require.Less(t, f.at(root).Sub(want).Len(), 0.1*mm, "the root %.3f s before the end", early)
		}
	})
}

func TestPassagesMoveTheRootSmoothly(t *testing.T) {
	eachPassage(t, func(t *testing.T, tc passageCase, c *anim.Clip) {
		const rate = 60
		var path []exact.Vec
		turned := 0.0
		for at, f := range frames(c, rate) {
			path = append(path, f.at(root))
			step := exact.Wrap(f.axis(root, 2).Yaw() - turned)
			turned += step
			require.Less(t, math.Abs(exact.Degrees(step))*rate, 360.0, "degrees a second at %.2f s", at)
			require.Less(t, f.at(hips).Level().Sub(f.at(root)).Len(), 0.06, "the hips leave the root at %.2f s", at)
		}
		for i := range path[2:] {
			require.Less(t, path[i].Add(path[i+2]).Sub(path[i+1].Scale(2)).Len()*rate*rate, 9.0, "acceleration in frame %d", i)
		}
		assert.InDelta(t, steadySpeed[tc.from], path[1].Len()*rate, 0.05)
		assert.InDelta(t, tc.turn, exact.Degrees(turned), 0.01)
		want := exact.Heading(exact.Radians(tc.turn)).Scale(tc.travel)
		assert.Less(t, sample(c, c.Duration()).at(root).Sub(want).Len(), 10*mm)
		if tc.from == "Idle" && tc.to != "Idle" {
			assert.Greater(t, path[rate*15/100].Len(), 12*mm, "it is under way within 0.15 s")
		}
	})
}

func TestPassagesPlantTheirFeet(t *testing.T) {
	eachPassage(t, func(t *testing.T, tc passageCase, c *anim.Clip) {
		m := measureFooting(c, exact.Vec{})
		assert.Less(t, m.slide, 0.7*mm)
		assert.Less(t, m.sink, 0.3*mm)
		if !strings.Contains(tc.name, "Jog") {
			assert.Zero(t, m.flight)
		}
		var lifted [2]bool
		for _, f := range frames(c, 60) {
			for _, side := range sides {
				sole := f.sole(side)
				height := min(sole[0].Y, sole[1].Y, sole[2].Y)
				if lifted[side] && height < mm {
					assert.Equal(t, tc.first, side, "the foot that lands first")
					return
				}
				lifted[side] = lifted[side] || height > 10*mm
			}
		}
		t.Error("no foot lands")
	})
}

func TestTheHeadLeadsATurn(t *testing.T) {
	for _, tc := range passageCases {
		if c := clip(t, tc.name); tc.turn != 0 {
			f := sample(c, c.Duration()/5)
			lead := exact.Degrees(exact.Wrap(f.axis(head, 2).Yaw() - f.axis(hips, 2).Yaw()))
			assert.Greater(t, lead*math.Copysign(1, tc.turn), 20.0, tc.name)
		}
	}
}
