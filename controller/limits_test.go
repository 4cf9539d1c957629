package controller_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
)

func TestExcessIsRejectedAndNotified(t *testing.T) {
	r := begin(t, "capacities: {sideFlows: 1, queue: 1, mailbox: 1}\n"+busy)
	r.send("side", steps).send("side", steps).send("wave", rejected).send("later", enqueue).send("later", rejected).ok(r.Post("x", 0))
	assert.ErrorIs(t, r.Post("y", 0), controller.ErrFull)
	r.notified("limit", "0 limit sideFlows", "0 limit queue", "0 limit mailbox")

	const send = "{type: send, event: e}"
	begin(t, "{capacities: {deferred: 1}, states: {a: {onEnter: ["+send+", "+send+"]}}}").notified("limit event", "0 limit deferred", "0 event e")
}

func TestAFullStackRefusesTheChange(t *testing.T) {
	r := begin(t, stacked+`
capacities: {stack: 1}
parameters: {x: 0}
responses: [{event: e, target: {targetState: hit, returnTo: true}}, {when: {parameter: x}, target: {targetState: hit, returnTo: true}}]`)
	r.ok(r.Change(controller.To{State: "b", Return: true}))
	assert.ErrorIs(t, r.Change(controller.To{State: "hit", Return: true}), controller.ErrFull)
	r.send("e", rejected).ok(r.Set("x", 1)).to(3).in("b").notified("limit", "0 limit stack", "0 limit stack", "0 limit stack")
}

func TestAPlayEvictsTheLightestFadingPlayback(t *testing.T) {
	r := begin(t, `{capacities: {playbacks: 3}, states: {a: {timeline: [`+loop("idle")+`, `+with("run", "weight: 0.5")+`, `+loop("rotate")+`,
  {type: stop, options: {fadeOut: 1}}, `+loop("walk")+`, `+wait(0.1)+`, `+loop("wave")+`, `+loop("slash")+`, `+once("attack")+`, `+emit("on")+`]}}}`)
	r.playing("idle 0 1", "rotate 0 1", "walk 0 1").to(0.1).playing("walk 0.1 1", "wave 0 1", "slash 0 1")
	r.notified("limit emit", "0.1 limit playbacks", "0.1 emit on")
}

func TestMaxTransitionsPutsWorkOffToTheNextTick(t *testing.T) {
	r := begin(t, `
maxTransitions: 1
states:
  a: {next: b, timeline: [`+wait(0.1)+`]}
  b: {next: c, timeline: [`+once("flinch")+`]}
  c: {transition: 1, timeline: [`+loop("run")+`]}`).forget()
	r.ok(r.Tick(time.Second)).playing("flinch 0.3 1").notified("statechange limit", "0.1 statechange b", "0.4 limit maxTransitions")
	r.ok(r.Tick(500*ms)).playing("flinch 0.3 0.5", "run 0.5 0.5").notified("statechange limit", "1 statechange c")
}

func TestAnEndlessInstantIsCutShortAndTimeRunsOn(t *testing.T) {
	r := begin(t, `states: {a: {timeline: [`+loop("run")+`], responses: [{event: e, onActive: keep, target: {steps: {type: send, event: e}}}]}}`)
	r.send("e", steps).ok(r.Tick(1500 * ms)).ok(r.Tick(ms)).playing("run 0.501 1")
	assert.InDelta(t, 3000, len(r.heard), 20)
	r.notified("limit loop", "0 limit items", "0 limit items", "1 loop run", "1.5 limit items")
}

func TestAListenerThatAnswersEverythingCannotHang(t *testing.T) {
	r := timeline(t, loop("run"))
	r.Listen(func(controller.Notification) {
		_, _ = r.Dispatch("x")
		_, _ = r.Dispatch("y")
	})
	r.send("x", unhandled).ok(r.Tick(500 * ms)).playing("run 0.5 1")
}

func TestABadCallSaysWhyAndChangesNothing(t *testing.T) {
	r := begin(t, `
parameters: {speed: 0}
machines:
  - {name: low, states: {a: {timeline: [`+loop("run")+`]}, walk: {}}}
  - {name: high, initial: a, states: {a: {timeline: [`+loop("run")+`]}}}`).to(0.5).forget()
	before, p := must(r.Save(nil)), r.Playback("low/run")
	dispatch := func(event string, args ...float64) error { _, err := r.Dispatch(event, args...); return err }
	for want, err := range map[string]error{
		"a tick cannot last -1ns":                     r.Tick(-1),
		"a tick cannot last 2562047h":                 r.Tick(math.MaxInt64),
		"cannot go from 500ms to 1ms":                 backstage.Of(r.Controller).Advance(ms, true),
		`unknown state "wakl"; the closest is "walk"`: r.SetState("wakl"),
		`write it as machine/a`:                       r.SetState("a"),
		"needs either a state or a rule":              r.Change(controller.To{}),
		`unknown rule "hop"`:                          r.Change(controller.To{Rule: "hop"}),
		`returnTo: unknown state "z"`:                 r.Change(controller.To{State: "walk", ReturnTo: "z"}),
		"transition: a time must be":                  r.Change(controller.To{State: "walk", Transition: -1}),
		`unknown parameter "sped"`:                    r.Set("sped", 1),
		`cannot be +Inf`:                              r.Set("speed", math.Inf(1)),
		"an event needs a name":                       dispatch(""),
		"at most 4 numbers":                           dispatch("e", 1, 2, 3, 4, 5),
		"all finite":                                  r.Post("e", 0, math.NaN()),
		"ttl: a time must be":                         r.Post("e", -1),
		"fadeOut: a time must be":                     r.Stop(-1),
		"there is no machine 2":                       r.Pop(2),
		"there is no machine -1":                      r.Freeze(-1, true),
		`unknown playback "ran"`:                      r.Playback("ran").Pause(),
		"NaN is outside":                              p.SetSpeed(math.NaN()),
		"-1 is outside":                               p.SetWeight(-1, 0),
		"there is no arbiter":                         r.Claim(nil),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, must(r.Save(nil)))
	r.notified("")
}

func TestTheCountOfTransitionsIsSaved(t *testing.T) {
	r := begin(t, "{maxTransitions: 2, states: {a: {timeline: ["+wait(1)+"]}, b: {next: a}}}")
	restored := newRun(t, r.Definition())
	restored.ok(restored.Restore(must(r.Save(nil)))).ok(restored.SetState("b")).in("b").ok(restored.Tick(0)).in("a")
}

func TestDefaultCapacities(t *testing.T) {
	const sends = "{type: send, event: e}"
	var plays, sides []string
	for i := range 40 {
		plays = append(plays, fmt.Sprintf("{type: play, clip: run, id: p%d}", i))
		sides = append(sides, fmt.Sprintf("{event: s%d, onActive: keep, target: {steps: %s}}", i, wait(1)))
	}
	assert.Len(t, timeline(t, plays...).Samples(nil, 0), 32)
	heard := timeline(t, slices.Repeat([]string{sends}, 70)...).heard
	assert.Len(t, slices.DeleteFunc(heard, func(n controller.Notification) bool { return n.Kind != controller.KindEvent }), 64)

	r := begin(t, "{states: {a: {timeline: ["+wait(1)+"]}, b: {timeline: ["+wait(1)+"]}}, responses: [{event: q, enqueue: true, target: pop}, "+strings.Join(sides, ", ")+"]}")
	fits := func(try func(n int) bool) (n int) {
		for n < 100 && try(n) {
			n++
		}
		return n
	}
	assert.Equal(t, 16, fits(func(n int) bool { return must(r.Dispatch(fmt.Sprint("s", n))).Handled() }), "side flows")
	assert.Equal(t, 16, fits(func(int) bool { return must(r.Dispatch("q")).Handled() }), "queue")
	assert.Equal(t, 8, fits(func(n int) bool { return r.Change(controller.To{State: "ba"[n%2:][:1], Return: true}) == nil }), "stack")
	assert.Equal(t, 64, fits(func(int) bool { return r.Post("x", 0) == nil }), "mailbox")
}
