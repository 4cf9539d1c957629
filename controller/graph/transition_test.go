package graph_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/layers"
)

func TestInstant(t *testing.T) {
	for _, transition := range []string{"instant", "{type: hold, duration: 0}", "{type: sequence, steps: [{type: instant}, {type: entry_gain_ramp, duration: 0}]}"} {
		leaving(t, transition).shows("a", 10.2).to(220*ms).shows("b", 20.02).drives(200, 20).
			heard("exit statechange enter", "exit 0.2 a", "statechange 0.2 b", "enter 0.2 b")
	}
}

func TestAHoldOfOneTickIsOneHeldFrame(t *testing.T) {
	leaving(t, "{type: hold, duration: 0.02}").to(220*ms).shows("b", 10.2).drives(100, 10).to(240*ms).shows("b", 20.02).drives(200, 20)
}

func TestSpareTimeCarriesIntoTheTarget(t *testing.T) {
	leaving(t, "{type: hold, duration: 0.03}").to(220*ms).shows("a", 10.2).to(240*ms).shows("b", 20.01).heard("statechange", "statechange 0.23 b")
}

func TestEntryGainRamp(t *testing.T) {
	for keys, want := range map[string][2]float64{
		"":                                     {125, 20},
		", kp_from: zero, kd_from: current":    {50, 12.5},
		", kp_from: target, kd_from: zero":     {200, 5},
		", kp_from: current, kd_from: target ": {125, 20},
	} {
		leaving(t, "{type: entry_gain_ramp, duration: 0.4"+keys+"}").to(300*ms).shows("a", 20).drives(want[0], want[1]).
			to(600*ms).shows("b", 20).drives(200, 20).heard("marker").to(620*ms).shows("b", 20.02)
	}
}

func TestRunningBlend(t *testing.T) {
	for keys, want := range map[string]struct {
		a, b, after float64
		markers     []string
	}{
		"":                                       {10.4, 20, 20.02, []string{"marker 1.1 ten-cue"}},
		", advance_from: false":                  {10.2, 20, 20.02, nil},
		", sample_from: false":                   {10.2, 20, 20.02, nil},
		", advance_to: true":                     {10.4, 20.2, 20.02, []string{"marker 0.3 twenty-cue", "marker 1.1 ten-cue"}},
		", advance_to: true, sample_to: false":   {10.4, 20, 20.02, []string{"marker 1.1 ten-cue"}},
		", advance_to: true, sample_from: false": {10.2, 20.2, 20.02, []string{"marker 0.3 twenty-cue"}},
	} {
		t.Run(keys, func(t *testing.T) {
			leaving(t, "{profile: slow"+keys+"}").to(400*ms).shows("a", 0.8*want.a+0.2*want.b).drives(120, 12).
				to(1220*ms).shows("b", want.after).heard("marker", want.markers...)
		})
	}
}

func TestTheTargetGoesOnFromTheTimeThatItReached(t *testing.T) {
	leaving(t, "{type: running_blend, duration: 0.3, advance_to: true}").to(520*ms).shows("b", 20.32).
		heard("marker statechange", "marker 0.3 twenty-cue", "statechange 0.5 b")
}

func TestCurves(t *testing.T) {
	const p = 0.25
	for curve, w := range map[string]float64{
		"linear": p, "null": 3*p*p - 2*p*p*p, "smoothstep": 3*p*p - 2*p*p*p, "smootherstep": 6*p*p*p*p*p - 15*p*p*p*p + 10*p*p*p,
	} {
		leaving(t, "{type: running_blend, duration: 0.4, sample_from: false, curve: "+curve+"}").to(300*ms).
			shows("a", 10.2+w*9.8).drives(100+100*w, 10+10*w)
	}
}

func TestRotationsTakeTheShortestArc(t *testing.T) {
	turned := func(s *graph.Setup) (graph.Behavior, error) {
		at := anim.Identity()
		at.Rotation = mgl32.QuatRotate(mgl32.DegToRad(float32(s.Float("degrees", 0))), mgl32.Vec3{0, 1, 0})
		return graph.Code[struct{}]{Entry: func(f graph.Frame) { f.Pose.SetLocal(leg, at) }}, nil
	}
	r := beginWith(t, graph.Host{Fallback: turned}, "states: {a: {params: {degrees: 170}}, b: {params: {degrees: -170}}}")
	assert.InDelta(t, 1, math.Abs(float64(r.request("b", "slow", 0).to(500 * ms).character.Pose().Local(leg).Rotation.V[1])), 1e-6)
}

func TestASequenceRunsItsStepsInOrder(t *testing.T) {
	r := leaving(t, `{type: sequence, steps: [{type: hold, duration: 0.05}, {type: instant}, {type: sequence, steps: [
		{type: running_blend, duration: 0.2, curve: linear, advance_to: true}, {type: hold, duration: 0.1}]},
		{type: entry_gain_ramp, duration: 0.05, kp_from: zero}]}`)
	r.to(240*ms).shows("a", 10.2).to(300*ms).shows("a", 0.75*10.25+0.25*20.05)
	pending, _ := r.Pending()
	assert.Equal(t, graph.Pending{State: "my.mod/b", Transition: "inline", Progress: 0.25}, pending)
	r.to(500*ms).shows("a", 20.2).drives(200, 20).to(560*ms).shows("a", 20).drives(40, 20).to(620*ms).shows("b", 20.22)
	_, going := r.Pending()
	assert.False(t, going)
}

func TestADelay(t *testing.T) {
	routes := threeStates + `routes:
  - {from: a, event: go, to: b, delay: 0.21, action: bow, transition: pause}
  - {from: a, event: back, to: a}
  - {from: a, event: other, action: nod}`
	waiting := func() *run { return begin(t, routes).fire("go").to(100 * ms) }

	r := waiting().shows("a", 10.1)
	pending, _ := r.Pending()
	assert.Equal(t, graph.Pending{State: "my.mod/b", Transition: "pause", Delay: 110 * ms}, pending)
	r.fire("other").to(300*ms).shows("a", 10.21).
		heard("unhandledaction delay transition", "unhandledaction 0 bow", "delay 0 b", "unhandledaction 0.1 nod", "transition 0.21 b")

	waiting().fire("go").to(400*ms).heard("transition", "transition 0.31 b")
	waiting().forget().fire("back").to(400*ms).shows("a", 10.4).heard("transition transitioncancel enter", "transitioncancel 0.1 b")
	waiting().request("c", "", 0).to(400*ms).shows("c", 30.3)
}

func TestAReplacingBlendStartsFromTheLastFrame(t *testing.T) {
	const last = 0.5*10.7 + 0.5*20
	leaving(t, "slow").to(700*ms).shows("a", last).request("c", "slow", 0).to(800*ms).shows("a", 0.9*last+0.1*30).drives(165, 16.5).
		to(1720*ms).shows("c", 30.02).
		heard("transition transitioncancel enter marker", "transition 0.2 b", "transitioncancel 0.7 b", "transition 0.7 c", "enter 1.7 c")
}

func TestTheSourceShowsAgainWhenATransitionIsDropped(t *testing.T) {
	leaving(t, "pause").to(400*ms).request("a", "", 0).to(420*ms).shows("a", 10.22).heard("enter exit")
	leaving(t, "slow").to(400*ms).request("c", "slow", 100*ms).to(420*ms).shows("a", 10.42).to(600*ms).shows("a", 0.9*10.6+0.1*30)
}

func TestOnlyTheSourcesRoutesAreLive(t *testing.T) {
	begin(t, threeStates+"routes: [{from: a, event: go, to: b, transition: slow}, {from: b, event: back, to: a}, {from: a, event: other, to: c}]").
		fire("go").to(100*ms).fire("back").to(200*ms).shows("a", 0.8*10.2+0.2*20).fire("other").to(220*ms).shows("c", 30.02)
}

func TestLastIsAFrameThatWasOutput(t *testing.T) {
	begin(t, threeStates).shows("a", 10).request("b", "pause", 0).to(20*ms).shows("a", 10).drives(100, 10)
	beginWith(t, sliders, "states: {a: {params: {entry: false}}, b: {}}").request("b", "pause", 0).to(20*ms).shows("a", 0)
	begin(t, threeStates).to(200*ms).request("b", "", 0).request("c", "pause", 0).to(220*ms).shows("b", 10.2)
}

func TestAFinishedStateHoldsItsLastPose(t *testing.T) {
	begin(t, "states: {a: {clip: ten, loop: false}, b: {clip: twenty}}").to(3*time.Second).shows("a", 11).
		heard("statecomplete", "statecomplete 1 a").request("b", "slow", 0).to(3500*ms).shows("a", 15.5)
	once := "{type: play, clip: ten, options: {repeat: 1}, wait: complete}"
	begin(t, "states: {a: {timeline: ["+once+", {type: wait, seconds: 1}, {type: play, clip: twenty, options: {fadeIn: 0.2}}]}}").
		to(1500*ms).shows("a", 11).to(2100*ms).shows("a", 0.5*11+0.5*20.1)
	begin(t, "states: {a: {timeline: [{type: play, clip: twenty}, "+once+"]}}").to(1500*ms).shows("a", 20.5)
}

func TestAStateThatStandsStillKeepsItsFadesAndWaits(t *testing.T) {
	begin(t, `states:
  a: {timeline: [{type: play, clip: ten}, {type: stop, options: {fadeOut: 1}}, {type: play, clip: twenty, options: {fadeIn: 1}},
      {type: wait, seconds: 0.3}, {type: emit, event: rang}]}
  b: {clip: thirty}
routes: [{from: a, event: go, to: b, transition: {profile: slow, advance_from: false}}]`).
		to(200*ms).shows("a", 12.2).fire("go").to(700*ms).shows("a", 0.5*12.2+0.5*30).
		request("a", "", 0).to(900*ms).shows("a", 14.4).heard("emit", "emit 0.8 rang")
}

func TestATargetsTimeline(t *testing.T) {
	mod := func(keys string) string {
		return `states:
  a: {clip: ten}
  b: {timeline: [{type: emit, event: hello}, {type: play, clip: twenty}, {type: wait, seconds: 0.1}, {type: send, event: back}]}
  c: {clip: thirty}
routes: [{from: a, event: go, to: b, transition: {profile: slow` + keys + `}}, {from: b, event: back, to: c}, {from: a, event: back, to: a}]`
	}
	begin(t, mod("")).fire("go").to(1200*ms).shows("c", 30.1).heard("emit", "emit 1 hello")
	begin(t, mod("")).fire("go").to(500 * ms).fire("back").to(1200 * ms).heard("emit")
	// What it sends before it is current waits for its own routes.
	begin(t, mod(", advance_to: true")).fire("go").to(1200*ms).shows("c", 30.2).heard("emit", "emit 0 hello")
}

func TestClipsPlayedOverEachOtherCountAsOneSide(t *testing.T) {
	r := begin(t, "states: {a: {timeline: [{type: play, clip: ten}, {type: play, clip: arm}]}, b: {clip: twenty}}")
	r.request("b", "slow", 0).to(500*ms).shows("a", 0.5*10.5+0.5*20)
	assert.InDelta(t, 0.5*25.5+0.5*20, r.x(arm), 1e-3)
}

func TestBlendsCutShortAgainAndAgainNeverJump(t *testing.T) {
	const mod = "states: {a: {clip: ten}, b: {clip: twenty}, c: {clip: arm}, d: {params: {x: 30}}}"
	over := poise.Spec{Model: model, Graph: load(t, plainSystem, myMod(mod)), GraphHost: sliders, Set: &layers.Set{Idle: []layers.Variant{{Clip: "thirty"}}}}
	// Over the idle clip, the leg of state c is that clip's, which moves on while the rest is held.
	for def, c := range map[*poise.Definition]struct{ leg, within float64 }{must(define(over.Graph, sliders)): {0, 1e-3}, must(poise.Define(over)): {30.5, 0.6}} {
		r, want := start(t, def), 10.0
		for i := range 150 {
			state := []int{0, 1, 2}[i%(2+i/75)]
			r.request([]string{"b", "c", "d"}[state], "slow", 0).to(r.character.Now() + 100*ms)
			if i == 0 {
				want = 10.1
			}
			want = 0.9*want + 0.1*[]float64{20, c.leg, 30}[state]
			assert.InDelta(t, want, r.x(leg), c.within, "blend %d", i)
			assert.LessOrEqual(t, len(r.character.Plan().Entries), 36)
		}
	}
}

func TestRootMotionIsWeighedByTheBlend(t *testing.T) {
	for transition, metres := range map[string]float32{"pause": 1, "slow": 0, "{profile: slow, advance_to: true}": 1, "instant": 2} {
		r := begin(t, "states: {a: {clip: ten}, b: {clip: stride}}\nroutes: [{from: a, event: go, to: b, transition: "+transition+"}]")
		assert.InDelta(t, metres, r.fire("go").to(time.Second).character.Root().Position[2], 1e-4, transition)
	}
}
