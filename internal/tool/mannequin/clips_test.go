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

func TestLoopsAreSeamless(t *testing.T) {
	const dt = time.Second / 240
	for _, name := range []string{"Idle", "IdleShift", "Walk", "Jog", "Talk", "TalkOpen", "Listen", "Think", "Sit", "WalkBack", "StrafeLeft", "StrafeRight"} {
		c := clip(t, name)
		before, last, first, after := sample(c, c.Duration()-dt), sample(c, c.Duration()), sample(c, 0), sample(c, dt)
		assert.Less(t, first.gap(last), 0.01*mm, name)

		var all []frame
		for _, f := range frames(c, time.Second/dt) {
			all = append(all, f)
		}
		for j := range jointCount {
			jolt := func(a, b, c frame) float64 { return a.at(j).Add(c.at(j)).Sub(b.at(j).Scale(2)).Len() }
			elsewhere := 0.0
			for i := range all[2:] {
				elsewhere = max(elsewhere, jolt(all[i], all[i+1], all[i+2]))
			}
			assert.Less(t, jolt(before, first, after), 1.25*elsewhere+0.01*mm, "%s: %s changes speed at the seam", name, bones[j].name)
		}
	}
}

func TestChainedClipsMeet(t *testing.T) {
	for _, chain := range [][]string{
		{"Idle", "IdleShift", "PointLeft", "PointRight", "Wave", "SitDown", "Sit", "StandUp", "Step", "Idle"},
		{"Beat", "Beat"},
		{"Idle", "GestureYou", "GestureMe", "GestureCount", "Nod", "HeadShake", "Shrug", "Stretch", "LookAround", "Idle"},
		{"Idle", "TalkIntro", "Talk", "TalkOutro", "Idle"},
	} {
		for i, next := range chain[1:] {
			c := clip(t, chain[i])
			end := sample(c, c.Duration()).inPlace()
			assert.Less(t, end.gap(sample(clip(t, next), 0)), 0.05*mm, "%s to %s", chain[i], next)
		}
	}
}

func TestHingesBendTheRightWay(t *testing.T) {
	for _, c := range Model().Clips {
		var knees, elbows []float64
		for _, f := range frames(c, 240) {
			for _, side := range sides {
				knees, elbows = append(knees, f.knee(side)), append(elbows, f.elbow(side))
			}
		}
		fastest := 0.0
		for i := 2; i < len(knees); i++ {
			fastest = max(fastest, 240*math.Abs(knees[i]-knees[i-2]))
		}
		assert.Greater(t, slices.Min(knees), 7.0, c.Name())
		assert.Less(t, slices.Max(knees), 120.0, c.Name())
		assert.Less(t, fastest, 800.0, "%s: degrees a second at a knee", c.Name())
		assert.Greater(t, slices.Min(elbows), 7.0, c.Name())
		assert.Less(t, slices.Max(elbows), 145.0, c.Name())
	}
}

func TestGaitsCounterRotate(t *testing.T) {
	for _, name := range []string{"Walk", "Jog"} {
		f := sample(clip(t, name), 0)
		ahead := func(j anim.Joint) float64 { return f.at(j).Z - f.at(on(anim.Right, j)).Z }
		assert.Greater(t, ahead(ankle), 0.4, "%s starts on the left foot", name)
		assert.Positive(t, ahead(upperLeg), name)
		assert.Negative(t, ahead(upperArm), name)
		assert.Less(t, ahead(hand), -0.25, name)
	}
}

func TestPointing(t *testing.T) {
	for side, name := range []string{anim.Left: "PointLeft", anim.Right: "PointRight"} {
		side := anim.Side(side)
		want := mirrored(side, exact.Heading(exact.Radians(20)))
		for _, at := range []time.Duration{550 * time.Millisecond, 900 * time.Millisecond} {
			f := sample(clip(t, name), at)
			off := func(from, to anim.Joint) float64 {
				return exact.Degrees(f.at(on(side, to)).Sub(f.at(on(side, from))).Angle(want))
			}
			assert.Less(t, off(upperArm, hand), 1.0, "%s: the arm at %v", name, at)
			assert.Less(t, off(index, indexTip), 10.0, "%s: the index finger at %v", name, at)
			assert.Greater(t, off(fingers, fingersTip), 60.0, "%s: the other fingers at %v", name, at)
			assert.Less(t, f.elbow(side), 20.0, name)
		}
	}
}

func TestSitRestsOnTheSeat(t *testing.T) {
	for at, f := range frames(clip(t, "Sit"), 5) {
		require.InDelta(t, 0.45, f.lowest(hips), 10*mm, "at %.1f s", at)
	}
}
