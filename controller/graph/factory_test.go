package graph_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller/graph"
)

func TestAFactoryIsFoundByItsNameThenTheStatesThenTheFallback(t *testing.T) {
	var made []string
	named := func(name string) graph.Factory {
		return func(s *graph.Setup) (graph.Behavior, error) {
			made = append(made, fmt.Sprint(name, " ", s.Name, " ", s.ID))
			return slider(s)
		}
	}
	beginWith(t, graph.Host{Factories: map[string]graph.Factory{"x": named("x"), "my.mod/a": named("full"), "my.mod/b": named("full")}, Fallback: named("fallback")},
		"states: {a: {id: 1, factory: x}, b: {id: 2}, c: {id: 3}, d: {clip: ten}}")
	assert.Equal(t, []string{"x my.mod/a 1", "full my.mod/b 2", "fallback my.mod/c 3"}, made)

	_, err := define(load(t, plainSystem, myMod("states: {a: {factory: x}}")), graph.Host{Factories: map[string]graph.Factory{"my.mod/a": slider}, Fallback: slider})
	assert.ErrorContains(t, err, `unknown factory "x"`, "a state that names one takes no other")
}

func TestParamsOfTheWrongType(t *testing.T) {
	mod := myMod(`states:
  a:
    params:
      half: 1.5 # expected a whole number
      huge: 1e10 # expected a whole number
      b: 1 # expected true or false
      t: [x] # expected text
      mixed: [1, x] # expected a list of numbers`)
	_, err := define(load(t, plainSystem, mod), graph.Host{Fallback: func(s *graph.Setup) (graph.Behavior, error) {
		assert.Equal(t, []any{7, 7, true, "t", []float64{7}}, []any{s.Int("half", 7), s.Int("huge", 7), s.Bool("b", true), s.Text("t", "t"), s.Floats("mixed", []float64{7})})
		return slider(s)
	}})
	require.Error(t, err)
	assertMarked(t, tree(plainSystem, mod), strings.Split(err.Error(), "\n"))
}

func TestWhatEachTransitionNeeds(t *testing.T) {
	const states = "states: {a: {}, late: {params: {entry: false}}, still: {params: {running: false}}}\n"
	for route, lack := range map[string]string{
		"from: a, to: late, transition: pause":                                                                                     "",
		"from: a, to: late, transition: {type: entry_gain_ramp, duration: 1}":                                                      "an entry frame",
		"from: a, to: late, transition: {profile: slow, sample_to: false}":                                                         "an entry frame",
		"from: a, to: late, transition: {profile: slow, duration: 0}":                                                              "",
		"from: still, to: a, transition: {type: entry_gain_ramp, duration: 1}":                                                     "",
		"from: a, to: still, transition: slow":                                                                                     "running frames",
		"from: a, to: still, transition: {profile: slow, sample_to: false}":                                                        "",
		"from: a, to: still, transition: {type: sequence, steps: [{type: hold, duration: 1}, {type: running_blend, duration: 1}]}": "running frames",
	} {
		_, err := define(load(t, plainSystem, myMod(states+"routes: [{event: go, "+route+"}]")), sliders)
		if lack == "" {
			assert.NoError(t, err, route)
		} else {
			assert.ErrorContains(t, err, "needs "+lack, route)
		}
	}
}

func TestParams(t *testing.T) {
	var got []any
	beginWith(t, graph.Host{Fallback: func(s *graph.Setup) (graph.Behavior, error) {
		got = []any{s.Float("f", 0), s.Int("i", 0), s.Bool("b", false), s.Text("t", ""), s.Floats("l", nil), s.Any("m"), s.Int("absent", 7), s.Text("empty", "e")}
		return slider(s)
	}}, "states:\n  a:\n    params:\n      {f: 0.5, i: -3, b: true, t: '${HOME}', l: [1, 2], m: {k: v}, empty: }")
	assert.Equal(t, []any{0.5, -3, true, "${HOME}", []float64{1, 2}, map[string]any{"k": "v"}, 7, "e"}, got)
}

func TestMistakesThatNeedTheRigOrTheHost(t *testing.T) {
	made := func(b graph.Behavior, err error) graph.Factory {
		return func(*graph.Setup) (graph.Behavior, error) { return b, err }
	}
	host := graph.Host{Kd: map[string]float32{"lge": 1}, Factories: map[string]graph.Factory{
		"slider": slider, "fails": made(nil, errors.New("no policy")), "nothing": made(nil, nil), "idle": made(graph.Code[int]{}, nil),
		"pointers": made(graph.Code[*int]{}, nil), "negative": made(graph.Code[int]{Entry: func(f graph.Frame) { f.Kp[0] = -1 }}, nil),
	}}
	mod := myMod(`states:
  a:
    clip: tne # unknown clip "tne"
    gains:
      kp:
        amr: 1 # the closest is "arm"
  b:
    timeline:
      - {type: play, clip: ten}
      - type: parallel
        steps:
          - {type: waitMarker, marker: cue} # the closest is "ten-cue"
  c: {} # state "my.mod/c" has no clip or timeline
  d:
    factory: slidr # the closest is "slider"
  e:
    factory: slider
    params:
      x: far # expected a number, found far
      runnnig: false # the closest is "running"
  f: {factory: fails} # no policy
  g: {factory: nothing} # no behavior
  h: {factory: idle} # needs Entry, Update or both
  i: {factory: pointers} # must hold no pointers
  j: {factory: negative} # a negative gain
  k: {factory: slider, params: {entry: false, running: false}}
routes:
  - {from: k, event: go, to: a, transition: slow} # needs running frames of state "my.mod/k"
  - {from: a, event: go, to: k, transition: slow} # needs an entry frame of state "my.mod/k"
  - {from: a, event: back, to: k, transition: pause}
  - {from: k, event: back, to: a, transition: {profile: slow, sample_from: false}}`)
	_, err := define(load(t, plainSystem, mod), host)
	require.Error(t, err)
	lines := strings.Split(err.Error(), "\n")
	assert.Contains(t, lines[0], `graph.host.kd.lge: unknown joint "lge"`)
	assertMarked(t, tree(plainSystem, mod), lines[1:])
}

func TestWithoutValidationAnIncapableTransitionIsRefusedWhenItFires(t *testing.T) {
	s := load(t, plainSystem+"graph: {validate: false}", myMod(`states: {a: {params: {running: false}}, b: {clip: twenty}, c: {clip: thirty}}
routes: [{from: a, event: go, to: b, transition: slow}]`))
	assert.Empty(t, s.Warnings())
	def := must(define(s, sliders))
	var found []string
	for _, d := range def.Graph().Check() {
		found = append(found, d.Severity.String())
	}
	assert.Equal(t, []string{"warning", "warning", "warning", "warning", "warning", "error"}, found)
	r := start(t, def).request("c", "", 100*ms).fire("go").to(200*ms).shows("c", 30.1)
	r.heard("transitionrefused transitioncancel", "transitionrefused 0 b")
	// One that replaces another does not sample its source.
	start(t, def).request("c", "pause", 0).fire("go").to(500*ms).shows("a", 45)
}

func TestCodeBlendsLikeAClip(t *testing.T) {
	const mod = `states: {a: {params: {x: 10}}, b: {params: {x: 20}}, c: {clip: thirty}}
routes: [{from: a, event: go, to: b, transition: {profile: slow, advance_to: true}}, {from: a, event: other, to: c, transition: slow}]`
	r := beginWith(t, sliders, mod).shows("a", 10).to(200*ms).shows("a", 10.2).drives(1, 0.2)
	r.fire("go").to(400*ms).shows("a", 0.8*10.4+0.2*20.2).drives(1, 0.8*0.4+0.2*0.2).to(1200*ms).shows("b", 21).to(1220*ms).shows("b", 21.02)
	r.request("a", "", 0).to(1240*ms).shows("a", 10.02).fire("other").to(1740*ms).shows("a", 0.5*10.52+0.5*30)
}

func TestWhatCodeIsTold(t *testing.T) {
	var told []string
	host := graph.Host{Fallback: func(s *graph.Setup) (graph.Behavior, error) {
		tell := func(what string) func(graph.Tick, *int32) {
			return func(t graph.Tick, calls *int32) {
				*calls++
				told = append(told, fmt.Sprint(s.Name[len("my.mod/"):], " ", what, " ", *calls, " ", t.Elapsed, " ", t.Velocity.VX))
			}
		}
		return graph.Code[int32]{
			Entry: func(graph.Frame) {}, Running: true, Enter: tell("enter"), Exit: tell("exit"), Cancel: tell("cancel"),
			Update: func(tick graph.Tick, calls *int32, _ graph.Frame) {
				if tell("update")(tick, calls); s.Name == "my.mod/b" && tick.Elapsed > 30*ms {
					check(tick.Request("a", graph.RequestOptions{Transition: "own"}))
				}
			},
		}, nil
	}}
	r := beginWith(t, host, `speed_profiles: {double: {vx_scale: 2}}
transition_profiles: {own: {type: running_blend, duration: 0.03, advance_from: false, advance_to: true}}
states: {a: {}, b: {speed_profile: double}}`)
	r.ok(r.SetVelocity(graph.Velocity{VX: 1})).to(20*ms).request("b", "pause", 0).to(60*ms).request("b", "my.mod/own", 0).to(120 * ms)
	assert.Equal(t, []string{
		"a enter 1 0s 0", "a update 2 20ms 0", "b cancel 1 0s 2", "b update 1 20ms 2", "a exit 3 20ms 0", "b enter 2 30ms 2", "b update 3 40ms 2", "a update 1 20ms 0",
	}, told)
}

func TestABadFrameIsNeverShown(t *testing.T) {
	for _, spoil := range []func(graph.Frame){
		func(f graph.Frame) { place(f, math.Inf(1)) },
		func(f graph.Frame) { f.Kp[arm] = float32(math.NaN()) },
		func(f graph.Frame) { f.Kd[leg] = -1 },
	} {
		beginWith(t, graph.Host{Fallback: func(*graph.Setup) (graph.Behavior, error) {
			return graph.Code[int]{Update: func(t graph.Tick, _ *int, f graph.Frame) {
				if place(f, t.Elapsed.Seconds()); t.Elapsed == 40*ms {
					spoil(f)
				}
			}}, nil
		}}, "states: {a: }").to(40*ms).shows("a", 0.02).drives(1, 1).to(60*ms).shows("a", 0.06).heard("badframe", "badframe 0.04 a")
	}
}
