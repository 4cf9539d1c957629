package tests

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
)

func TestAFrameKeepsAnAdditiveSlot(t *testing.T) {
	d := poise.Mannequin()
	s := d.Rig().Skeleton()
	slots := anim.NewSlots(s, 2)
	request := arbiter.Request{Source: anim.AdditiveSlotSource(1), Weight: 1, Rank: 20}
	c, err := d.NewWith(1, steadyLayer{port: "nod", request: request, slots: slots})
	require.NoError(t, err)
	require.NoError(t, c.Tick(time.Second))

	// The first Keep copies every slot, so it is the second that must follow the plan.
	var frame poise.Frame
	c.Keep(&frame)
	rest := anim.NewPose(s)
	want := anim.NewPose(s)
	c.PoseInto(want)
	slots[1].StoreDifference(want, rest)
	c.PoseInto(want)
	assert.Zero(t, testing.AllocsPerRun(1, func() { c.Keep(&frame) }))

	slots[1].StoreDifference(rest, rest)
	got := anim.NewPose(s)
	frame.PoseInto(got)
	assert.Equal(t, want.Matrices(nil), got.Matrices(nil))
}
