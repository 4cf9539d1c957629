package clips_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/mannequin"
)

// asTake returns a model's first clip as a take of another rig, which differs only in how it rests.
func asTake(t *testing.T, m, rig *clips.Model) *clips.Model {
	t.Helper()
	a := m.Clips[0].Animation()
	a.Rooting.Take = true
	c, err := anim.Bake(rig.Skeleton, a)
	require.NoError(t, err)
	rig.Clips = []*anim.Clip{c}
	return rig
}

func TestATakeShowsHowItsFeetLieFlat(t *testing.T) {
	source := withClips(t, mannequin.Model(), "Step")
	onto := newDraft(otherAxes).model(t)
	for name, pitch := range map[string]float32{"toes down": 15, "toes up": -25} {
		unstood := newDraft(func(d *draft) {
			for side, sign := range map[string]float32{"left": 1, "right": -1} {
				d.move(side+"Foot", about(xAxis, pitch).Mat4())
				d.move(side+"UpperLeg", about(zAxis, 20*sign).Mat4())
			}
			d.move("hips", mgl32.Translate3D(0, -d.at("leftToes").Y(), 0))
		}).model(t)

		var slope, height worst
		got := retargeted(t, asTake(t, source, unstood), onto)
		together(source, got, 50*time.Millisecond, func(clip string, at time.Duration, a, b still) {
			for _, foot := range []anim.Role{anim.LeftFoot, anim.RightFoot} {
				slope.note(degreesBetween(a.bone(foot), b.bone(foot)), clip, at, foot)
				height.note(1000*float64(mgl32.Abs(a.at(foot).Y()-b.at(foot).Y())), clip, at, foot)
			}
		})
		slope.below(t, 4, name+": degrees")
		height.below(t, 8, name+": millimetres")
	}
}

func TestCapturedFeetStandFlatOnTheGround(t *testing.T) {
	take, err := clips.Load(testassets.Path(t, "assets/cmu/16_33.bvh"), clips.Options{})
	require.NoError(t, err)
	m := retargeted(t, take, mannequin.Model())

	rest := atRest(m)
	stopped := still{Model: m, world: sampled(m, m.Clips[0].Duration()).Matrices(nil)}
	for _, r := range []anim.Role{anim.LeftFoot, anim.LeftToes, anim.RightFoot, anim.RightToes} {
		assert.InDelta(t, rest.at(r).Y(), stopped.at(r).Y(), 0.006, r)
	}
}

func TestAFingerBaseBendsTheWrist(t *testing.T) {
	source := newDraft(func(d *draft) {
		d.add("leftFingerBase", "leftIndexProximal", 0.1, true)
		d.remove("leftThumb", "leftFingers")
		d.rename = strings.NewReplacer("leftFingerBase", "LeftFingerBase").Replace
	}).model(t)
	base, err := source.Skeleton.Find("LeftFingerBase")
	require.NoError(t, err)
	bend := about(zAxis, 40)
	c, err := anim.Bake(source.Skeleton, anim.Animation{Channels: []anim.Channel{
		{Joint: base, Property: anim.Rotation, Times: []time.Duration{0}, Values: []float32{0, 0, bend.Z(), bend.W}},
	}})
	require.NoError(t, err)
	source.Clips = []*anim.Clip{c}

	m := retargeted(t, source, mannequin.Model())
	hand := sampled(m, 0).Orientation(m.Humanoid.Joint(anim.LeftHand))
	assert.Less(t, degreesBetween(bend.Rotate(xAxis), hand.Rotate(xAxis)), 0.1)
}
