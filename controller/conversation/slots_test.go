package conversation_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	cv "github.com/poise/poise/controller/conversation"
)

func TestFramesAreInterpolatedOnlyForAPose(t *testing.T) {
	h := newStream(t)
	slot := &h.Layer().Slots()[0]
	rest := slot.Save(nil)
	h.feed(60)
	h.tick(510 * ms)
	assert.NoError(t, h.c.Save(new(poise.Snapshot)))
	assert.Equal(t, rest, slot.Save(nil), "deciding and saving leave the slot alone")
	assert.InDelta(t, 15.3, h.arm(0), 1e-5)
	assert.NotEqual(t, rest, slot.Save(nil))
}

func TestInputLeavesTheLastTicksPose(t *testing.T) {
	for _, fade := range []time.Duration{0, sec} {
		h := newStream(t, func(s *cv.Spec) { s.Stream.FadeOut = fade })
		h.feed(60)
		h.tick(510 * ms)
		for range 2 {
			h.open()
			h.feed(60)
		}
		var saved poise.Snapshot
		twin := hostOf(t, h.c.Definition())
		assert.NoError(t, h.c.Save(&saved))
		assert.NoError(t, twin.c.Restore(&saved))
		assert.InDelta(t, 15.3, h.arm(0), 1e-5, fade)
		assert.InDelta(t, 15.3, twin.arm(0), 1e-5, fade)
	}
}
