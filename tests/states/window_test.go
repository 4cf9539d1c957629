package states

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

func TestAWindowHasItsClipsShareOfAJoint(t *testing.T) {
	def := load(t, mannequin+"  actions: {step: {clip: Step, fadeIn: 0.5}, shrug: {clip: Shrug, mask: upper, fadeIn: 0.2}}\n"+
		states("step: {transition: 0.5, timeline: [{type: play, clip: Step, end: hold}]}"))
	for _, port := range []string{layers.PortAction, "controller"} {
		p := newPlayer(t, def, 100, false)
		hand := p.Joint(anim.RightHand)
		if port == layers.PortAction {
			p.Act("step")
		} else {
			p.enter("step")
		}

		shares := anim.NewShares(def.Rig(), 8)
		opened := 0
		p.until(1.1, func() {
			w := p.Window("hit", hand)
			if p.Seconds() < 0.3 || p.Seconds() >= 0.7 {
				require.Zero(t, w, "%s at %v", port, p.Now())
				return
			}
			opened++
			entries := p.Plan().Entries
			shares.Compute(entries)
			require.InDelta(t, shares.At(len(entries)-1, hand), w.Weight, 1e-6)
			require.InDelta(t, (p.Seconds()-0.3)/0.4, w.Progress, 1e-4)
			require.Equal(t, []any{true, port, "Step"}, []any{w.Open, w.Port, w.Clip})
			require.Equal(t, p.Seconds() < 0.5, w.Weight < 1)
		})
		assert.Equal(t, 40, opened)
	}

	p := newPlayer(t, def, 100, false)
	p.enter("step")
	p.Act("shrug")
	p.until(0.6)
	covered := p.Window("hit", p.Joint(anim.RightHand))
	assert.True(t, covered.Open)
	assert.Zero(t, covered.Weight)
	assert.EqualValues(t, 1, p.Window("hit", p.Joint(anim.RightFoot)).Weight)
	assert.EqualValues(t, 1, p.Window("hit", anim.NoJoint).Weight)
	assert.Zero(t, p.Window("hit", 9999).Weight)
	assert.Zero(t, p.Window("miss", anim.NoJoint))
	assert.Zero(t, p.Window("", anim.NoJoint))
	assert.Zero(t, testing.AllocsPerRun(1, func() { p.Window("hit", anim.NoJoint) }))
}

func TestOfTwoWindowsTheOneThatShowsCounts(t *testing.T) {
	def := load(t, mannequin+"  actions: {wave: {clip: Wave, mask: upper}}\n"+
		states("step: {timeline: [{type: play, clip: Step, end: hold}]}"))
	p := newPlayer(t, def, 60, false)
	p.enter("step")
	p.Act("wave")
	p.until(0.6)
	assert.Equal(t, "Wave", p.Window("hit", p.Joint(anim.RightHand)).Clip)
	assert.Equal(t, "Step", p.Window("hit", p.Joint(anim.RightFoot)).Clip)
}

func TestABlendsWindowHasTheShareOfAllItsClips(t *testing.T) {
	def := load(t, mannequin+states("mix: {timeline: [{type: play, blend: mix}]}")+
		"  parameters: {x: 0.4}\n  blends: {mix: {parameters: [x], children: [{clip: Wave, at: 0}, {clip: Shrug, at: 1}]}}\n")
	p := newPlayer(t, def, 60, false)
	p.enter("mix")
	p.until(0.8)
	assert.InDelta(t, 1, p.Window("hit", p.Joint(anim.RightHand)).Weight, 1e-6)
}
