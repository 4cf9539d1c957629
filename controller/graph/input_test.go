package graph_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/graph"
)

func TestSlots(t *testing.T) {
	def := must(define(load(t, plainSystem, `id: my.mod
events: {one: {slot: x, value: 1}, zero: {slot: x, value: 0}, any: y, late: z}
states:
  a: {timeline: [{type: play, clip: ten}, {type: waitEvent, event: late}, {type: emit, event: woken}]}
  b: {clip: twenty}
actions: [{from: a, event: zero, action: zero, manifest: {label: Zero}}]
routes:
  - {from: a, event: any, action: any}
  - {from: a, event: one, action: one}
  - {from: b, event: one, action: inB}`), graph.Host{}))
	r := start(t, def)
	set := func(slot string, value int32) *run { return r.ok(r.SetSlot(slot, value)) }
	fired := func(want ...string) {
		t.Helper()
		var got []string
		for _, e := range r.tick(ms).character.Events() {
			if e.Type == graph.EventUnhandledAction || e.Type == "emit" {
				got = append(got, e.Name)
			}
		}
		assert.Equal(t, want, got)
	}
	fired()
	set("x", 1)
	fired("one")
	set("x", 1)
	fired()
	set("x", 2)
	fired()
	set("x", 1).ok(r.SetSlot("x", 2))
	fired() // Only the value at the tick counts.
	set("x", 0).ok(r.SetSlot("y", -5))
	fired("any") // The first route, with the others dropped for good.
	fired()
	r.ok(r.SyncSlot("x", 1))
	fired()
	assert.Equal(t, int32(1), must(r.Slot("x")))
	set("x", 0)
	fired("zero")
	set("z", 9)
	fired("woken")
	set("x", 1).request("b", "", 0)
	fired("inB")
}

func TestBadInputChangesNothing(t *testing.T) {
	r := begin(t, threeStates).to(20 * ms)
	before := r.Layer().Save(nil)
	_, unknown := r.Slot("og")
	for want, err := range map[string]error{
		`unknown slot "gone"; the closest is "go"`:      r.SetSlot("gone", 1),
		`unknown slot "og"`:                             unknown,
		`unknown event "go"; the closest is "my.mod/go`: r.Fire("go"),
		`unknown state "my.mod/d"`:                      r.Request("my.mod/d", graph.RequestOptions{}),
		`profile "slwo"; the closest is "slow"`:         r.Request("my.mod/b", graph.RequestOptions{Transition: "slwo"}),
		"a delay must be":                               r.Request("my.mod/b", graph.RequestOptions{Delay: -1}),
		"that a graph gave":                             graph.Tick{}.Request("my.mod/b", graph.RequestOptions{}),
		"must be finite":                                r.SetVelocity(graph.Velocity{Yaw: float32(math.NaN())}),
	} {
		assert.ErrorContains(t, err, want)
	}
	r.ok(r.SetVelocity(graph.Velocity{VX: float32(math.Copysign(0, -1))}))
	assert.Equal(t, before, r.Layer().Save(nil))
	for range 64 {
		r.fire("go")
	}
	assert.ErrorIs(t, r.Fire("my.mod/go"), controller.ErrFull)
	r.tick(ms).request("b", "", 0).tick(ms).shows("b", 20.001)
}

func TestSpeedProfiles(t *testing.T) {
	r := begin(t, `speed_profiles: {walk: {vx_scale: 2, vx_min: -1, vx_max: 3, vy_scale: 0.5, vy_min: -2, vy_max: 5, yaw_scale: 3, yaw_max: 1}}
states: {a: {clip: ten, speed_profile: walk}, b: {clip: ten}}`)
	for command, want := range map[graph.Velocity]graph.Velocity{
		{VX: 1, VY: 8, Yaw: -9}: {VX: 2, VY: 4, Yaw: -27},
		{VX: 2, VY: 20, Yaw: 9}: {VX: 3, VY: 5, Yaw: 1},
		{VX: -1, VY: -20}:       {VX: -1, VY: -2},
	} {
		assert.Equal(t, want, r.ok(r.SetVelocity(command)).Velocity())
	}
	assert.NotZero(t, r.request("b", "pause", 0).to(480*ms).Velocity())
	assert.Zero(t, r.to(500*ms).Velocity())
}

func TestGains(t *testing.T) {
	r := beginWith(t, graph.Host{Kp: map[string]float32{"leg": 5, "arm": 6}, Kd: map[string]float32{"arm": 7}}, "states: {a: {clip: ten, gains: {kp: {arm: 0}}}, b: {clip: ten, gains: {kp: 2, kd: {root: 3}}}}")
	assert.Equal(t, graph.Gains{Kp: []float32{1, 5, 0}, Kd: []float32{1, 1, 7}}, r.Gains())
	assert.Equal(t, graph.Gains{Kp: []float32{2, 2, 2}, Kd: []float32{3, 1, 7}}, r.request("b", "", 0).tick(ms).Gains())
	r.shows("b", 10.001)

	_, err := define(r.Definition().System(), graph.Host{Kp: map[string]float32{"leg": -1}})
	assert.ErrorContains(t, err, "host.kp.leg: a gain must be finite and not negative")
}

func TestAnActionGoesToTheHostAndThenTheState(t *testing.T) {
	var offered []string
	host := graph.Host{
		Action: func(g *graph.Graph, action string) bool {
			offered = append(offered, "host "+action)
			return action == "mine" && g.Request("my.mod/b", graph.RequestOptions{Delay: ms}) == nil
		},
		Fallback: func(*graph.Setup) (graph.Behavior, error) {
			return graph.Code[int]{Entry: func(graph.Frame) {}, Action: func(_ graph.Tick, _ *int, action string) bool {
				offered = append(offered, "state "+action)
				return action == "theirs"
			}}, nil
		},
	}
	beginWith(t, host, `states: {a: {}, b: {}, c: {}}
routes: [{from: a, event: go, action: theirs}, {from: a, event: other, action: mine}, {from: b, event: back, action: lost, to: c}]`).
		fire("go").fire("other").to(20*ms).fire("back").to(40*ms).
		heard("action unhandledaction enter", "enter 0 a", "action 0 theirs", "action 0 mine", "enter 0.001 b", "unhandledaction 0.02 lost", "enter 0.02 c")
	assert.Equal(t, []string{"host theirs", "state theirs", "host mine", "host lost", "state lost"}, offered)
}

func TestStatesThatLeaveAtOnceForEverDoNotStopTime(t *testing.T) {
	r := begin(t, `states: {a: {timeline: [{type: send, event: go}]}, b: {timeline: [{type: send, event: go}]}}
routes: [{from: a, event: go, to: b}, {from: b, event: go, to: a}]`)
	r.to(40*ms).heard("limit", "limit 0 items", "limit 0.02 items")
}

func TestAWaitingStepGetsItsEventBesideARoute(t *testing.T) {
	const states = `states:
  a: {timeline: [{type: play, clip: ten}, {type: waitEvent, event: other}, {type: emit, event: freed}]}
  b: {clip: twenty}
`
	for name, routes := range map[string]string{
		"the event has no route": "routes: [{from: a, event: go, action: x}]",
		"its route is later":     "routes: [{from: a, event: go, action: x}, {from: a, event: other, to: b}]",
		"its route is earlier":   "routes: [{from: a, event: other, to: b}, {from: a, event: go, action: x}]",
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, states+routes).to(100 * ms)
			r.ok(r.SetSlot("go", 1)).ok(r.SetSlot("other", 1)).to(200*ms).shows("a", 10.2).heard("emit unhandledaction", "emit 0.1 freed", "unhandledaction 0.1 x")
		})
	}
}

func TestASlotThatAnActionWritesDoesNotDependOnOtherSlots(t *testing.T) {
	host := graph.Host{Action: func(g *graph.Graph, _ string) bool { return g.SetSlot("back", 1) == nil }}
	for _, fidget := range [][]int32{nil, {1}, {1, 0}} {
		r := beginWith(t, host, threeStates+"routes: [{from: a, event: go, action: x}, {from: a, event: back, to: b}]").to(100 * ms).forget()
		for _, value := range fidget {
			r.ok(r.SetSlot("other", value))
		}
		r.fire("go").to(200*ms).heard("statechange", "statechange 0.1 b")
	}
}
