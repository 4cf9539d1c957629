package controller_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
)

// says writes a response that emits a word beside the main flow.
func says(event, word, more string) string {
	return fmt.Sprintf("{event: %s, onActive: keep, target: {steps: %s}, %s}", event, emit(word), more)
}

func TestEventsGoToWaitersThenUpFromTheLeaf(t *testing.T) {
	r := begin(t, `
parameters: {on: false}
responses: [`+says("e", "machine", "")+`, `+says("m", "machine", "")+`, `+says("hush", "machine", "")+`]
states:
  parent: {responses: [`+says("e", "parent", "")+`, {event: hush, target: ignore}, {event: same, target: {targetState: a}}]}
  a:
    parent: parent
    timeline: [{type: waitEvent, event: e}]
    responses: [`+says("e", "leaf", "when: {parameter: on}")+`, `+says("e", "second", "when: {parameter: on}")+`]`).forget()
	r.send("e", consume).send("e", steps).ok(r.SetBool("on", true)).send("e", steps).send("m", steps)
	r.send("hush", ignore).send("same", transition).send("unheard", unhandled)
	r.notified("emit statechange", "0 emit parent", "0 emit leaf", "0 emit machine")
}

func TestComparisons(t *testing.T) {
	for test, want := range map[string][3]bool{
		`op: "<"`: {true, false, false}, `op: "<="`: {true, true, false}, `not: false`: {false, true, false},
		`op: "!="`: {true, false, true}, `op: ">="`: {false, true, true}, `op: ">", not: true`: {true, true, false},
	} {
		r := begin(t, `{parameters: {x: 0}, states: {a: {responses: {event: e, target: consume, when: {parameter: x, value: 1, `+test+`}}}}}`)
		for x := range want {
			check(r.Set("x", float64(x)))
			assert.Equal(t, want[x], must(r.Dispatch("e")).Handled(), "%s at %d", test, x)
		}
	}
}

func TestAutomaticResponsesFireWhenAllTestsHold(t *testing.T) {
	r := begin(t, `
parameters: {ready: false}
machines:
  - {name: body, states: {a: {timeline: [`+loop("slash")+`]}, b: {}}}
  - name: arms
    initial: low
    states: {low: {}, high: {}}
    responses:
      - {when: [{parameter: ready}, {machine: body, window: cancel}], target: {targetState: high, force: true}}
      - {when: {machine: body, state: b}, target: {targetState: low}}`).forget()
	r.to(0.8).ok(r.SetBool("ready", true)).to(2).notified("statechange", "1.4 statechange high")
	r.ok(r.SetState("b")).in("b", "low")
}

func TestMachinesGetAnEventInOrder(t *testing.T) {
	r := begin(t, `machines:
  - name: low
    states: {a: {responses: [`+says("both", "low", "")+`, `+says("mine", "low", "exclusive: true")+`,
      {event: eaten, target: consume}, {event: passed, target: ignore}, {event: dropped, target: ignore}]}}
  - name: high
    initial: a
    states: {a: {responses: [{event: both, enqueue: true, target: {steps: `+emit("high")+`}},
      `+says("mine", "high", "")+`, `+says("eaten", "high", "")+`, `+says("passed", "high", "")+`]}}`).forget()
	r.send("both", steps).notified("emit event", "0 emit low", "0 emit high", "0 event both")
	r.send("mine", steps).send("eaten", consume).send("dropped", ignore).notified("emit", "0 emit low")
	must(r.Dispatch("passed", 1, 2))
	assert.Equal(t, controller.Notification{
		Kind: controller.KindEvent, Policy: steps, Machine: "high", State: "a", Name: "passed", Args: [4]float64{1, 2},
	}, r.heard[1])
}

var busy = `states:
  a:
    timeline: [` + loop("idle") + `, ` + wait(1) + `, ` + emit("main") + `]
    responses:
      - {event: cut, target: {steps: ` + loop("run") + `}}
      - {event: fade, target: {steps: ` + loop("run") + `}, onActive: {fadeOut: 0.4}}
      - {event: side, onActive: keep, target: {steps: [` + wait(0.5) + `, ` + emit("side") + `]}}
      - {event: wave, onActive: keep, target: {steps: [` + wait(0.1) + `, ` + once("wave") + `, ` + emit("waved") + `]}}
      - {event: later, enqueue: true, onActive: {fadeOut: 1}, target: {steps: [` + wait(0.2) + `, ` + emit("queued") + `]}}
      - {event: leave, enqueue: true, target: {targetState: b}}
      - {event: slip, target: {targetState: b}, onActive: {fadeOut: 0.1}}
  b: {transition: 0.2, timeline: [` + loop("walk") + `]}`

func TestStepsReplaceTheMainFlowAndSpareSideFlows(t *testing.T) {
	r := begin(t, busy).send("wave", steps).send("later", enqueue).to(0.2)
	r.send("cut", steps).playing("wave 0.1 1", "run 0 1").to(2).notified("emit", "1.1 emit waved")
	begin(t, busy).send("fade", steps).to(0.1).playing("idle 0.1 0.75", "run 0.1 1")
}

func TestASideFlowReplacesItsOwnEarlierRun(t *testing.T) {
	r := begin(t, busy).send("side", steps).send("wave", steps).to(0.3)
	r.send("wave", steps).to(0.35).playing("idle 0.35 1", "wave 0.25 1")
	r.to(2).notified("emit", "0.5 emit side", "1 emit main", "1.4 emit waved")
}

func TestFadeOutReplacesOnlyTheOutgoingTime(t *testing.T) {
	begin(t, busy).send("slip", transition).to(0.05).playing("idle 0.05 0.5", "walk 0.05 0.25")
}

func TestQueuedResponsesRunInOrder(t *testing.T) {
	r := begin(t, busy).forget().send("later", enqueue).send("later", enqueue).send("leave", enqueue).send("later", enqueue)
	r.to(1.3).playing("idle 0.3 1").to(2)
	r.notified("emit statechange", "1 emit main", "1.2 emit queued", "1.4 emit queued", "1.4 statechange b")
	begin(t, busy).to(2).send("leave", enqueue).in("b")
}

func TestMailIsBufferedUntilHandledOrExpired(t *testing.T) {
	r := begin(t, `states:
  a: {timeline: [`+loop("slash")+`], responses: [{event: combo, when: {window: cancel}, target: consume}, {event: early, target: ignore}]}`)
	r.forget().ok(r.Post("combo", 500*ms)).ok(r.Post("early", 100*ms)).ok(r.Post("one", 0)).ok(r.Post("two", 0)).ok(r.Post("odd", time.Second))
	r.restore = true
	r.notified("").to(2).notified("event", "0 event one", "0 event two", "0.1 event early", "0.4 event combo", "1 event odd")
}

func TestTheOrderOfWorkInOneInstant(t *testing.T) {
	r := begin(t, `
parameters: {go: false}
machines:
  - name: low
    states:
      a:
        next: b
        timeline: [`+once("attack")+`, {type: set, parameter: go, value: true}, {type: send, event: sent}, `+emit("main")+`]
        responses: [{event: side, onActive: keep, target: {steps: [`+wait(0.8)+`, `+emit("side")+`]}}]
      b: {timeline: [`+loop("run")+`]}
  - name: high
    initial: a
    states:
      a: {transition: 0.8, timeline: [`+loop("run")+`], responses: [{when: {parameter: go}, target: {targetState: auto}}]}
      auto: {timeline: [`+loop("run")+`]}`)
	r.send("side", steps).ok(r.Post("mail", 800*ms)).to(0.7).forget().to(0.8)
	r.notified("marker complete blended emit event statechange statecomplete",
		"0.8 marker end", "0.8 complete attack", "0.8 blended a", "0.8 emit main", "0.8 emit side", "0.8 event sent", "0.8 event mail",
		"0.8 statechange auto", "0.8 blended auto", "0.8 statecomplete a", "0.8 statechange b", "0.8 blended b")
}

func TestListenersCallsAreDeferred(t *testing.T) {
	r := begin(t, busy)
	saved := must(r.Save(nil))
	r.On(controller.KindEmit, func(controller.Notification) {
		r.send("slip", controller.PolicyDeferred).in("a").ok(r.Playback("walk").SetSpeed(2))
		_, err := r.Save(nil)
		for _, err := range []error{err, r.Tick(0), r.Restore(saved)} {
			assert.ErrorContains(t, err, "a listener or hook cannot")
		}
	})
	r.forget().ok(r.Tick(1250*ms)).playing("walk 0.5 1").notified("statechange event", "1 statechange b", "1 event slip")
}

func TestNotificationsArePublishedWhenATickEnds(t *testing.T) {
	r := begin(t, busy)
	r.ok(r.Tick(0)).forget().send("side", steps)
	driven := backstage.Of(r.Controller)
	assert.Equal(t, 500*ms, driven.Due())
	r.ok(driven.Advance(driven.Due(), false)).ok(driven.Advance(600*ms, true))
	published := r.Notifications()
	assert.Equal(t, r.heard, published)
	r.send("cut", steps)
	assert.Equal(t, []string{"side", "side"}, []string{published[0].Name, published[1].Name}, "a call must not overwrite the slice")
	assert.Len(t, r.ok(r.Tick(0)).ok(r.Tick(0)).Notifications(), 0)
}

func TestSideFlowsRunOldestFirst(t *testing.T) {
	begin(t, busy).to(0.2).send("wave", steps).to(0.8).send("side", steps).to(2).notified("emit", "1 emit main", "1.3 emit waved", "1.3 emit side")
}

func TestMailThatAnExclusiveResponseIgnoresIsKept(t *testing.T) {
	r := begin(t, `machines:
  - {name: low, states: {a: {next: b, timeline: [`+wait(0.5)+`], responses: {event: e, target: ignore, exclusive: true}}, b: {}}}
  - {name: high, initial: a, states: {a: {responses: {event: e, target: consume}}}}`)
	r.ok(r.Post("e", time.Second)).to(2).notified("event", "0.5 event e")
}

func TestAListenerCanBeStoppedAtAnyTime(t *testing.T) {
	r := timeline(t, loop("run"))
	var heard []string
	var stopFirst func()
	stopFirst = r.On(controller.KindLoop, func(controller.Notification) {
		heard = append(heard, "first")
		stopFirst()
		r.Listen(nil)
	})
	stopSecond := r.On(controller.KindLoop, func(controller.Notification) { heard = append(heard, "second") })
	r.to(2)
	stopSecond()
	stopSecond()
	r.to(3)
	assert.Equal(t, []string{"first", "second", "second"}, heard)
}

func TestTheResultIsTheFirstThatIsNotNone(t *testing.T) {
	r := begin(t, `
capacities: {queue: 1}
machines:
  - {name: low, states: {a: {responses: {event: e, target: ignore}}}}
  - {name: high, initial: a, states: {a: {timeline: [`+wait(1)+`], responses: {event: e, enqueue: true, target: pop}}}}`)
	r.send("e", enqueue).send("e", ignore)
}

func TestAutomaticResponsesAreSearchedFromTheLeafUp(t *testing.T) {
	r := begin(t, `
parameters: {go: false}
responses: {when: [{parameter: go}, {state: a}], target: {targetState: far}}
states: {a: {responses: {when: {parameter: go}, target: {targetState: near}}}, near: {}, far: {}}`)
	r.ok(r.SetBool("go", true)).to(0.1).in("near")
}

func TestTheMainFlowRunsBeforeAnOlderSideFlow(t *testing.T) {
	r := begin(t, busy+"\nresponses: {event: anew, target: {steps: ["+wait(0.3)+", "+emit("anew")+"]}}")
	r.send("side", steps).to(0.2).send("anew", steps).to(1).notified("emit", "0.5 emit anew", "0.5 emit side")
}

func TestAQueuedChangeIgnoresOnActiveAndForestallsCompletion(t *testing.T) {
	r := begin(t, `states:
  a: {timeline: [`+once("flinch")+`], responses: {event: e, enqueue: true, onActive: {fadeOut: 1}, target: {targetState: b}}}
  b: {transition: 0.2, timeline: [`+loop("run")+`]}`)
	r.send("e", enqueue).to(0.4).playing("flinch 0.3 0.5", "run 0.1 0.5").notified("statecomplete")
}
