package poise_test

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/layers"
)

// looper is a layer that loops one clip on a part of the body.
type looper struct {
	clip clips.Playable
	mask anim.MaskID
}

func (l *looper) Ports() ([]string, arbiter.Capacity) {
	return []string{"looper"}, arbiter.Capacity{Requests: 1}
}
func (l *looper) Due(time.Duration) time.Duration { return layers.Never }
func (l *looper) Advance(*layers.Step)            {}
func (l *looper) Save(dst []byte) []byte          { return dst }
func (l *looper) Restore([]byte) error            { return nil }

func (l *looper) Request(s *layers.Step, ports []*arbiter.Port) {
	ports[0].Request(arbiter.Request{
		Source: l.clip.Source, Time: s.Now % l.clip.Clip.Duration(), Mask: l.mask, Weight: 1, Rank: arbiter.RankPoint,
	})
}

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

	name = "Wav"
	_, err := poise.LoadWith("c.yaml", o)
	require.ErrorContains(t, err, `unknown clip "Wav"`)
}
