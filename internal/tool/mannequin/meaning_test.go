package mannequin

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func TestGesturesAddToSpeech(t *testing.T) {
	s := Model().Skeleton
	rig, pose, first := anim.NewRig(s), anim.NewPose(s), anim.NewPose(s)
	for _, name := range []string{"GestureYou", "GestureMe", "GestureCount", "Nod", "HeadShake", "Shrug"} {
		c := clip(t, name)
		first.Sample(c, 0)
		added, err := c.Difference(first)
		require.NoError(t, err)
		for _, base := range []*anim.Clip{clip(t, "Talk"), clip(t, "TalkOpen")} {
			plan := anim.Plan{Entries: []anim.Entry{{Source: rig.AddClip(base), Weight: 1}, {Source: rig.AddClip(added), Weight: 1, Rank: 1}}}
			deepest, where, elbow := 0.0, "", 0.0
			for n := range time.Duration(20 * 3) { // Three moments of the gesture over each of twenty of the speech.
				plan.Entries[0].Time, plan.Entries[1].Time = base.Duration()*(n/3)/20, c.Duration()*(n%3+1)/5
				pose.Evaluate(rig, &plan)
				f := frame(pose.Matrices(nil))
				if d, piece := f.overlap(); d > deepest {
					deepest, where = d, piece
				}
				elbow = max(elbow, f.elbow(anim.Left), f.elbow(anim.Right))
			}
			assert.Less(t, deepest, 5*mm, "%s over %s: %s", name, base.Name(), where)
			assert.Less(t, elbow, 151.0, "%s over %s", name, base.Name())
		}
	}
}

func TestGesturesMoveWhatTheyName(t *testing.T) {
	for _, tc := range []struct {
		name    string
		measure func(frame) float64
		least   float64 // By how much the measure must vary.
	}{
		{"GestureYou", func(f frame) float64 { return f.at(on(anim.Right, hand)).Z }, 0.3},
		{"GestureMe", func(f frame) float64 { return f.at(on(anim.Right, indexTip)).X }, 0.15},
		{"GestureCount", func(f frame) float64 { return f.axis(on(anim.Right, index), 0).Angle(f.axis(on(anim.Right, hand), 0)) }, 0.9},
		{"Nod", func(f frame) float64 { return f.axis(head, 2).Y }, 0.3},
		{"HeadShake", func(f frame) float64 { return exact.Degrees(f.axis(head, 2).Yaw()) }, 30},
		{"Shrug", func(f frame) float64 { return f.at(upperArm).Y }, 0.04},
		{"Stretch", func(f frame) float64 { return f.at(hand).Y }, 1},
		{"LookAround", func(f frame) float64 { return exact.Degrees(f.axis(head, 2).Yaw()) }, 120},
	} {
		low, high := 1e9, -1e9
		for _, f := range frames(clip(t, tc.name), 30) {
			low, high = min(low, tc.measure(f)), max(high, tc.measure(f))
		}
		assert.Greater(t, high-low, tc.least, tc.name)
	}
}
