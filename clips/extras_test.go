package clips_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// writtenWith returns a GLB of two nodes, the child first, whose one clip is played as a says.
func writtenWith(t *testing.T, a anim.Animation) []byte {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Parent: 1, Rest: anim.Identity()}, {Parent: -1, Rest: anim.Identity()}})
	require.NoError(t, err)
	clip, err := anim.Bake(skeleton, a)
	require.NoError(t, err)

	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, &clips.Model{Skeleton: skeleton, Clips: []*anim.Clip{clip}}))
	return file.Bytes()
}

func TestHowAClipIsPlayedIsWrittenWithIt(t *testing.T) {
	for _, a := range []anim.Animation{
		{},
		{Borrowed: true},
		{Rooting: anim.Rooting{Take: true}},
		{Rooting: anim.Rooting{Axes: anim.AxisNone}},
		{Rooting: anim.Rooting{Follows: true, Joint: 1, Axes: anim.AxisNone | anim.AxisY | anim.AxisYaw}},
	} {
		m, err := clips.Decode(writtenWith(t, a), clips.Options{})
		require.NoError(t, err)
		assert.Empty(t, m.Warnings)
		assert.Equal(t, a.Rooting, m.Clips[0].Rooting())
		assert.Equal(t, a.Borrowed, m.Clips[0].Borrowed())
	}
}

func TestAFaultInHowAClipIsPlayedOnlyWarns(t *testing.T) {
	file := writtenWith(t, anim.Animation{Rooting: anim.Rooting{Take: true, Follows: true, Axes: anim.AxisYaw}})
	for right, wrong := range map[string]string{`"follows":1`: `"follows":2`, `"yaw"`: `"yew"`, `"take":true`: `"take":1234`} {
		m, err := clips.Decode(bytes.Replace(file, []byte(right), []byte(wrong), 1), clips.Options{})
		require.NoError(t, err)
		require.Len(t, m.Warnings, 1, wrong)
		assert.Equal(t, "animations[0].extras.poise", m.Warnings[0].Path)
		assert.Zero(t, m.Clips[0].Rooting(), wrong)
	}
}

func TestAMarkerAtTheEndOfALongClipIsWrittenThere(t *testing.T) {
	const length = 100*time.Second + 2*time.Microsecond // As a float32, this is 100.
	file := writtenWith(t, anim.Animation{Duration: length, Markers: []anim.Marker{{Name: "done", Time: length}}})
	m, err := clips.Decode(file, clips.Options{})
	require.NoError(t, err)
	require.Len(t, m.Clips[0].Markers(), 1)
	assert.Equal(t, m.Clips[0].Duration(), m.Clips[0].Markers()[0].Time)
}
