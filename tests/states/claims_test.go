package states

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

func TestSuppressedOverlaysEaseOutAndBack(t *testing.T) {
	def := load(t, mannequin+"presence: {}\n"+states("busy: {suppress: [gaze]}", "mute: {parent: busy, suppress: [talk, reach]}"))
	partner := mgl32.Vec3{1.2, 1.6, 2}
	p := newPlayer(t, def, 240, false)
	free := newPlayer(t, def, 240, false)
	for _, each := range []*player{p, free} {
		each.Converse(partner, layers.Speaking)
		each.until(2)
	}
	require.Positive(t, p.weight(layers.PortTalk))

	gazeGoals := func() (n int) {
		for _, g := range p.Plan().Goals {
			if p.Ports()[g.Port] == "gaze" {
				n++
			}
		}
		return n
	}
	require.Positive(t, gazeGoals())

	last := p.joints()
	smooth := func() {
		now := p.joints()
		require.Less(t, apart(last, now), float32(0.02), "at %v", p.Now())
		last = now
	}
	p.enter("mute")
	p.until(2.1, smooth)
	free.until(2.1)
	assert.InDelta(t, free.weight(layers.PortTalk)/2, p.weight(layers.PortTalk), 1e-3)

	p.until(3, smooth)
	assert.Zero(t, p.weight(layers.PortTalk))
	assert.Zero(t, gazeGoals())
	assert.Greater(t, p.Miss(anim.Head, partner), 20.0)

	p.enter("move")
	p.until(3.5, smooth)
	free.until(3.5)
	assert.Less(t, apart(free.joints(), p.joints()), float32(1e-4))
}

func TestAStatesStanceLastsAsLongAsItDoes(t *testing.T) {
	p := newPlayer(t, load(t, mannequin+states("sneak: {stance: Low}", "peer: {parent: sneak}", "proud: {stance: stand}")), 60, false)
	then := func(state string) string {
		p.enter(state)
		p.until(p.Seconds() + 1)
		return p.Stance()
	}
	standing := p.Place(anim.Hips).Y()
	assert.Equal(t, "low", then("peer"))
	assert.Less(t, p.Place(anim.Hips).Y(), standing-0.2)
	assert.Equal(t, layers.StanceStand, then("move"))

	require.NoError(t, p.SetStance("wary"))
	assert.Equal(t, "low", then("peer"))
	assert.Equal(t, layers.StanceStand, then("proud"))
	assert.Equal(t, "wary", then("move"), "the host's comes back")

	then("peer")
	require.NoError(t, p.SetStance(layers.StanceStand))
	assert.Equal(t, layers.StanceStand, then("move"), "the host's later choice stays")
}

func TestConditionsReadLocomotion(t *testing.T) {
	def := load(t, mannequin+states("fast: {}", "crouched: {}", "air: {}")+`  responses:
    - {when: [{stance: stand, not: true}, {state: move}], target: {targetState: crouched}}
    - {when: [{parameter: locomotion.grounded, not: true}], target: {targetState: air}}
    - {when: [{parameter: locomotion.speed, op: ">", value: 2}, {state: move}], target: {targetState: fast}}
    - {when: [{stance: low}, {state: fast}], target: {targetState: crouched}}
`)
	var first []layers.Event
	for _, rate := range rates {
		p := newPlayer(t, def, rate, false)
		p.goForward(layers.GaitJog, 0)
		p.until(2)
		assert.Equal(t, "fast", p.Controller().State(0))
		require.NoError(t, p.SetStance("low"))
		p.until(3)
		assert.Equal(t, "crouched", p.Controller().State(0))

		changes := p.sent(layers.EventStateChange)
		if first == nil {
			first = changes
		}
		require.Len(t, changes, 3)
		assert.Equal(t, first[1].Time, changes[1].Time, "%d Hz", rate)
		assert.Equal(t, 2.0, changes[2].Time.Seconds(), "%d Hz", rate)
	}

	hosted := newPlayer(t, def, 60, true)
	hosted.goForward(0, 1.5)
	hosted.until(1)
	assert.InDelta(t, 1.5, must(hosted.Controller().Parameter(controller.ParameterSpeed)), 1e-3)
	assert.Equal(t, "move", hosted.Controller().State(0))
	hosted.host.Airborne = true
	hosted.until(1.1)
	assert.Equal(t, "air", hosted.Controller().State(0))
}

func TestAPlayKeepsInStepWithLocomotion(t *testing.T) {
	// The legs are the set's. The play is the same walk, so its time can be compared with theirs.
	def := load(t, quaternius(t)+states(
		"carry: {timeline: [{type: play, clip: Walk_Loop, options: {mask: upper, sync: {target: locomotion, follow: true}}}]}"))
	for _, rate := range rates {
		p := newPlayer(t, def, rate, false)
		must(p.MoveTo([]mgl32.Vec3{{0, 0, 100}}, layers.MoveOptions{Speed: 0.8}))
		p.until(2.37)
		p.enter("carry")

		inStep := func() {
			var phases []float64
			for _, e := range p.Plan().Entries {
				if clip := def.Rig().Clip(e.Source); clip.Name() == "Walk_Loop" {
					phases = append(phases, float64(e.Time)/float64(clip.Duration()))
				}
			}
			require.Len(t, phases, 2)
			require.InDelta(t, 0, math.Remainder(phases[0]-phases[1], 1), 0.01, "%d Hz at %v", rate, p.Now())
		}
		p.until(4, inStep)
		must(p.MoveTo([]mgl32.Vec3{{0, 0, 100}}, layers.MoveOptions{Speed: 1.2}))
		p.until(6, inStep)
	}
}
