package poise_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

func TestALayerOfYourOwnPlaysAClipThatNoSetUses(t *testing.T) {
	var l looper
	name := "Wave"
	o := poise.LoadOptions{
		Files: fstest.MapFS{"c.yaml": {Data: []byte("model: builtin:mannequin\nset: {idle: Idle}")}},
		Prepare: func(lib *clips.Library) (err error) {
			l.mask = must(lib.Mask("rightArm"))
			l.clip, err = lib.Prepare(name, clips.PrepareOptions{})
			return err
		},
	}
	def := must(poise.LoadWith("c.yaml", o))
	c, hand := must(def.NewWith(1, &l)), def.Model().Humanoid.Joint(anim.RightLowerArm)
	run(t, c, 45)
	want := anim.NewPose(def.Model().Skeleton)
	want.Sample(l.clip.Clip, c.Now())
	assert.InDelta(t, 1, want.Local(hand).Rotation.Dot(c.Pose().Local(hand).Rotation), 1e-6)
	assert.Less(t, want.Local(hand).Rotation.Dot(def.New(1).Pose().Local(hand).Rotation), float32(0.99))

	unused := must(def.Model().Clip("Jog"))
	assert.Panics(t, func() { def.Rig().AddClip(unused) }, "the rig is shared by now")
	assert.Panics(t, func() { def.Rig().AddMask(anim.SubtreeMask(want.Skeleton(), nil)) })

	name = "Wav"
	_, err := poise.LoadWith("c.yaml", o)
	require.ErrorContains(t, err, `unknown clip "Wav"`)
}
