package states

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/layers"
)

// shows returns the clips of a port in the plan, with their times.
func (p *player) shows(port string) map[string]time.Duration {
	all := map[string]time.Duration{}
	for _, e := range p.Plan().Entries {
		if p.Ports()[e.Port] == port {
			all[p.Definition().Rig().Clip(e.Source).Name()] = e.Time.Round(time.Millisecond)
		}
	}
	return all
}

func TestAnActionHoldsItsEndUntilItIsStopped(t *testing.T) {
	def := load(t, knight(t)+"  actions: {die: {clip: Death_A, end: hold, outro: Lie_StandUp}, fall: Death_A}\n")
	for name, o := range map[string]layers.PlayOptions{"die": {}, "fall": {End: layers.EndHold}} {
		p := newPlayer(t, def, 30, false)
		standing := p.Place(anim.Head).Y()
		h := must(p.Play(name, o))
		p.until(3)
		lying := p.joints()
		p.until(20)
		assert.Less(t, apart(lying, p.joints()), float32(1e-5))
		assert.Less(t, p.Place(anim.Head).Y(), standing/2)
		assert.Equal(t, layers.PhaseMain, p.Phase(h))
		assert.True(t, p.Motion().Locked)
		assert.Len(t, p.sent(layers.EventHeld), 1)
		assert.Empty(t, p.sent(layers.EventEnding))

		p.Stop(h)
		p.until(25)
		assert.Len(t, p.sent(layers.EventCompleted), 1)
		assert.InDelta(t, standing, p.Place(anim.Head).Y(), 0.1)
	}

	p := newPlayer(t, def, 30, false)
	must(p.Play("die", layers.PlayOptions{End: layers.EndRelease}))
	p.until(6)
	assert.Len(t, p.sent(layers.EventCompleted), 1)
}

func TestAnActionHoldsAfterItsPassesOrItsTime(t *testing.T) {
	def := load(t, mannequin+"  actions: {step: {clip: Step, loop: 2, end: hold}, wave: Wave}\n")
	p := newPlayer(t, def, 60, false)
	p.Act("step")
	p.until(5)
	assert.InDelta(t, 2.4, p.sent(layers.EventHeld)[0].Time.Seconds(), 1e-3)
	assert.Equal(t, map[string]time.Duration{"Step": 1200 * time.Millisecond}, p.shows(layers.PortAction))

	must(p.Play("wave", layers.PlayOptions{Hold: time.Second, End: layers.EndHold}))
	p.until(9)
	assert.Len(t, p.sent(layers.EventInterrupted), 1)
	assert.Equal(t, map[string]time.Duration{"Wave": time.Second}, p.shows(layers.PortAction))
}

func TestAPlayHoldsUntilSomethingTakesItsPlace(t *testing.T) {
	const sit = "{type: play, clip: SitDown, options: {end: hold}}, {type: wait, seconds: 3}"
	def := load(t, mannequin+states(
		"alone: {timeline: ["+sit+"]}",
		"stopped: {timeline: ["+sit+", {type: stop, options: {fadeOut: 0.5}}]}",
		"replaced: {timeline: ["+sit+", {type: play, clip: Sit, options: {fadeIn: 0.5}}]}",
		"overlaid: {timeline: ["+sit+", {type: play, clip: Nod, options: {additive: true}}]}",
		"passed: {next: move, timeline: ["+sit+"]}"))
	for state, want := range map[string][]string{
		"alone": {"SitDown"}, "stopped": nil, "replaced": {"Sit"}, "overlaid": {"SitDown", "Nod"}, "passed": nil,
	} {
		p := newPlayer(t, def, 24, false)
		p.enter(state)
		p.until(2.9)
		assert.Equal(t, map[string]time.Duration{"SitDown": 1700 * time.Millisecond}, p.shows("controller"), state)
		p.until(3.1)
		assert.Contains(t, p.shows("controller"), "SitDown", "%s: it fades, and does not vanish", state)

		p.until(9)
		var clips []string
		for _, s := range p.Controller().Samples(nil, 0) {
			clips = append(clips, s.Clip)
		}
		assert.Equal(t, want, clips, state)
	}

	p := newPlayer(t, def, 24, false)
	p.enter("alone")
	p.until(4)
	require.NoError(t, p.Controller().Playback("SitDown").Stop(0))
	p.until(4.1)
	assert.Empty(t, p.shows("controller"))
}

func TestCheckFindsAStateThatRunsOut(t *testing.T) {
	const once = "{type: play, clip: Wave, options: {repeat: 1}}"
	const faded = "{type: play, clip: Wave, options: {repeat: 1, completionFadeOut: 0.2}}"
	for name, c := range map[string]struct {
		head, state, target string
		warns               bool
	}{
		"runs out":         {head: mannequin, state: "timeline: [" + once + "]", warns: true},
		"then waits":       {head: mannequin, state: "timeline: [" + once + ", {type: waitEvent, event: x}]", warns: true},
		"holds":            {head: mannequin, state: "timeline: [{type: play, clip: Wave, end: hold}]"},
		"loops":            {head: mannequin, state: "timeline: [" + once + ", {type: play, clip: Idle}]"},
		"has a next":       {head: mannequin, state: "next: move, timeline: [" + once + "]"},
		"returns":          {head: mannequin, state: "timeline: [" + once + "]", target: ", returnTo: true"},
		"sends":            {head: mannequin, state: "timeline: [" + once + ", {type: send, event: go}]"},
		"fades to a set":   {head: mannequin, state: "timeline: [" + faded + "]"},
		"fades, but locks": {head: mannequin, state: "movement: locked, timeline: [" + faded + "]", warns: true},
		"fades to nothing": {head: "model: builtin:mannequin\n", state: "timeline: [" + faded + "]", warns: true},
	} {
		def := load(t, c.head+states("x: {"+c.state+"}")+"  responses: [{event: go, target: {targetState: x"+c.target+"}}]\n")
		findings := def.Controller().Check()
		if !c.warns {
			assert.Empty(t, findings, name)
		} else if assert.Len(t, findings, 1, name) {
			assert.Contains(t, findings[0].String(), `states.x: state "x" has nothing to show once "Wave" runs out`)
		}
	}
}
