package controller_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/plain"
)

const nested = `
initial: ground
states:
  ground:
    initial: stand
    onEnter: {type: emit, event: land}
    onExit: {type: emit, event: takeOff}
    onBlended: {type: emit, event: grounded}
  duck: {parent: ground, transition: 1, timeline: [{type: play, clip: idle}]}
  stand: {parent: ground, onExit: {type: emit, event: rise}, timeline: [{type: play, clip: slash}]}
  jump:
    transition: 0.2
    onEnter: {type: emit, event: leap}
    onBlended: {type: emit, event: airborne}
    timeline: [{type: emit, event: timeline}, {type: play, clip: run}]`

func TestAMachineHasNoStateUntilStarted(t *testing.T) {
	r := newRun(t, must(compileText(nested+"\nresponses: [{event: go, target: {targetState: jump}}]", library())))
	r.to(1).in("").playing().send("go", unhandled).ok(r.Start()).in("stand")
	r.ok(r.SetState("jump")).ok(r.Start()).in("jump")
}

func TestTargetingAnActiveStateNeedsForce(t *testing.T) {
	r := begin(t, nested)
	r.ok(r.SetState("duck")).to(2).forget().ok(r.SetState("duck")).ok(r.SetState("ground")).notified("")
	assert.Equal(t, []bool{true, true, false}, []bool{r.In("ground"), r.In("duck"), r.In("stand")})
	r.ok(r.Change(controller.To{State: "duck", Force: true})).notified("enter exit", "2 exit duck", "2 enter duck")
	r.ok(r.Change(controller.To{State: "ground", Force: true}))
	r.notified("enter exit", "2 exit duck", "2 exit ground", "2 enter ground", "2 enter stand")
}

func TestTheOrderOfAChange(t *testing.T) {
	r := begin(t, nested).to(0.5).forget()
	r.ok(r.SetState("jump")).to(1)
	assert.Equal(t, []string{"jump", "stand"}, []string{r.heard[5].State, r.heard[5].Previous})
	r.notified("", "0.5 exit stand", "0.5 emit rise", "0.5 exit ground", "0.5 emit takeOff", "0.5 windowclose cancel",
		"0.5 statechange jump", "0.5 enter jump", "0.5 emit leap", "0.5 emit timeline", "0.7 blended jump", "0.7 emit airborne")
}

func TestAParentBlendsInAcrossAChangeOfChild(t *testing.T) {
	r := begin(t, nested)
	r.ok(r.SetState("jump")).ok(r.SetState("duck")).to(0.5).forget().ok(r.SetState("stand"))
	r.notified("blended emit", "0.5 blended stand", "0.5 emit grounded").ok(r.SetState("duck")).to(2)
	r.notified("blended emit", "0.5 emit rise", "1.5 blended duck")
}

func TestATransitionOverridesOnlyTheFadesOfEntryPlays(t *testing.T) {
	r := begin(t, `states:
  a: {timeline: [`+loop("idle")+`]}
  b: {timeline: [`+parallel("all", with("run", "fadeIn: 2"), sequence(wait(0.1), with("walk", "fadeIn: 1")))+`]}`)
	r.ok(r.Change(controller.To{State: "b", Transition: 400 * ms})).to(0.2).playing("idle 0.2 0.5", "run 0.2 0.5", "walk 0.1 0.1")
	r.ok(r.Change(controller.To{State: "b", Force: true})).to(0.4).playing("run 0.2 0.1", "walk 0.1 0.1")
}

const ruled = `
states:
  a: {timeline: [{type: play, clip: idle}]}
  walk: {timeline: [{type: play, clip: rotate}]}
  walkFast: {}
  walkSlow: {}
  fall: {transition: 6}
  air: {transition: 8}
  glide: {parent: air}
  dive: {parent: air}
  hop: {}
rules:
  - {duration: 1, curve: smoothstep}
  - {to: "walk*", duration: 2}
  - {to: "walkF*", duration: 3}
  - {to: walk, duration: 4, sync: {mode: normalized}}
  - {from: walkSlow, to: "*", duration: 5}
  - {from: "walk*", to: fall, duration: 7}
  - {from: fall, to: a, duration: 0}
  - {name: jump, from: "walk*", to: hop, duration: 9}
  - {name: jump, from: walkFast, to: air}
responses: [{event: press, target: {rule: jump}}]`

func TestTheMostSpecificRuleSetsTheTime(t *testing.T) {
	for _, c := range []struct {
		from, to string
		seconds  time.Duration
	}{
		{"a", "hop", 1}, {"walk", "hop", 1}, {"a", "walkSlow", 2}, {"a", "walkFast", 3}, {"a", "walk", 4}, {"walkSlow", "a", 5},
		{"walkSlow", "walkFast", 3}, {"a", "fall", 6}, {"walk", "fall", 7}, {"fall", "a", 0}, {"a", "dive", 8}, {"glide", "dive", 1},
	} {
		r := begin(t, ruled)
		r.ok(r.SetState(c.from)).forget().On(controller.KindBlended, func(controller.Notification) { check(r.Stop(0)) })
		r.ok(r.SetState(c.to)).ok(r.Tick(time.Minute))
		assert.Equal(t, c.seconds*time.Second, r.heard[len(r.heard)-1].Time, "%s to %s", c.from, c.to)
	}
}

func TestEachFieldOfAChangeHasItsOwnSource(t *testing.T) {
	r := begin(t, ruled).to(1.25)
	r.ok(r.SetState("walk")).to(2.25).playing("idle 0.25 0.8438", "rotate 1.5 0.1562")
	r = begin(t, ruled).to(1.25)
	r.ok(r.Change(controller.To{State: "walk", Transition: 2 * time.Second, Curve: new(anim.EaseLinear), Sync: &controller.Sync{Mode: controller.SyncTime}}))
	r.to(1.75).playing("idle 0.75 0.75", "rotate 0.75 0.25")
}

func TestARuleSyncsToTheHeaviestOutgoingPlayback(t *testing.T) {
	r := begin(t, `
rules: [{to: b, sync: {mode: time}}]
states:
  a: {timeline: [`+loop("idle")+`, `+with("run", "weight: 0.5, speedRatio: 2")+`]}
  b: {timeline: [`+loop("walk")+`]}`)
	r.to(0.2).ok(r.SetState("b")).playing("walk 0.2 1")
}

func TestNamedRules(t *testing.T) {
	r, jump := begin(t, ruled), controller.To{Rule: "jump"}
	assert.False(t, r.Available("jump"))
	assert.ErrorIs(t, r.Change(jump), controller.ErrUnavailable)
	r.send("press", unhandled).in("a").ok(r.SetState("walk"))
	assert.True(t, r.Available("jump"))
	r.ok(r.Change(jump)).in("hop").forget().to(10).notified("blended", "9 blended hop")
	r.ok(r.SetState("walkFast")).send("press", transition).in("glide")
}

func TestCompletionIsRearmedByNewWork(t *testing.T) {
	r := begin(t, `states: {a: {timeline: [`+with("flinch", "repeat: 1")+`], responses: [{event: e, target: {steps: `+wait(0.5)+`}}]}}`)
	r.to(1).send("e", steps).to(3).notified("statecomplete", "0.3 statecomplete a", "1.5 statecomplete a")
}

var stacked = `
states:
  a: {timeline: [` + loop("run") + `]}
  b: {timeline: [` + loop("idle") + `], responses: [{event: back, target: pop, onActive: {fadeOut: 0.1}}]}
  hit: {timeline: [` + once("flinch") + `]}
  windUp: {next: hit, timeline: [` + wait(0.1) + `]}
  again: {next: again, timeline: [` + wait(1) + `]}`

func TestTheReturnStack(t *testing.T) {
	type to = controller.To
	for name, c := range map[string]struct {
		changes []to
		want    string
	}{
		"returns":                   {[]to{{State: "hit", Return: true}}, "a"},
		"returns to a named state":  {[]to{{State: "hit", ReturnTo: "b"}}, "b"},
		"an empty stack stays":      {[]to{{State: "hit"}}, "hit"},
		"next keeps the stack":      {[]to{{State: "windUp", Return: true}}, "a"},
		"entering again pushes not": {[]to{{State: "hit", Return: true}, {State: "hit", Force: true, ReturnTo: "b"}}, "a"},
		"entering again clears not": {[]to{{State: "hit", Return: true}, {State: "hit", Force: true}}, "a"},
		"another change clears":     {[]to{{State: "b", Return: true}, {State: "hit"}}, "hit"},
		"unless told to keep it":    {[]to{{State: "b", Return: true}, {State: "hit", KeepStack: true}}, "a"},
		"the newest returns first":  {[]to{{State: "b", Return: true}, {State: "hit", Return: true}}, "b"},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, stacked)
			for _, change := range c.changes {
				r.ok(r.Change(change))
			}
			r.to(1).in(c.want)
		})
	}
}

func TestPoppingAndNextRestartTheirState(t *testing.T) {
	r := begin(t, stacked).to(0.5)
	r.ok(r.Change(controller.To{State: "b", Return: true, ReturnTransition: 200 * ms})).send("back", transition)
	r.to(0.55).playing("idle 0.05 0.5", "run 0.05 0.25").ok(r.Pop(0)).in("a")
	r.ok(r.SetState("again")).forget().to(2).notified("statechange", "1.55 statechange again")
}

func TestAListenerThatChangesStateForestallsNext(t *testing.T) {
	r := begin(t, stacked)
	r.On(controller.KindStateComplete, func(controller.Notification) { check(r.SetState("b")) })
	r.ok(r.SetState("windUp")).forget().to(1).notified("statechange", "0.1 statechange b")
}

func TestStoppingClearsAllButParameters(t *testing.T) {
	r := begin(t, stacked+"\nparameters: {x: 0}")
	r.ok(r.Change(controller.To{State: "b", Return: true})).ok(r.Set("x", 3)).ok(r.Post("late", time.Second)).forget()
	r.ok(r.Stop(200*ms)).in("").to(0.1).playing("idle 0.1 0.5").to(2).playing().notified("", "0 exit b", "0 statechange")
	r.ok(r.Pop(0)).in("")
	assert.Equal(t, 3.0, must(r.Parameter("x")))
}

func TestHooksKeepTheirOwnDataAcrossSnapshots(t *testing.T) {
	var parentTicks int32
	var childTime [2]time.Duration
	def := must(controller.Compile(controller.Spec{Initial: "parent", States: []controller.State{
		{Name: "parent", Hook: controller.EachTick(func(_ controller.Tick, n *int32) { *n++; parentTicks = *n })},
		{Name: "child", Parent: "parent", Next: "child", Timeline: controller.Steps{controller.Wait(750 * ms)},
			Hook: controller.EachTick(func(tick controller.Tick, sum *time.Duration) {
				*sum += tick.Delta
				childTime = [2]time.Duration{*sum, tick.Elapsed}
				assert.Error(t, tick.Controller.Tick(0))
			})},
	}}, library()))
	r := newRun(t, def)
	r.rate, r.restore = 10, true
	r.ok(r.Start()).to(1)
	assert.Equal(t, int32(10), parentTicks)
	assert.Equal(t, [2]time.Duration{250 * ms, 250 * ms}, childTime)
}

func TestAPlaybackWithNoWeightIsNotFadedOut(t *testing.T) {
	r := begin(t, nested)
	r.ok(r.SetState("jump")).ok(r.SetState("duck")).playing("slash 0 1", "idle 0 0")
}

func TestAHooksPaddingIsNotSaved(t *testing.T) {
	type data struct {
		on    bool
		count int32
		last  uint8
	}
	saved := func(litter byte) []byte {
		hook := controller.EachTick(func(_ controller.Tick, d *data) {
			// Copying a whole value brings along whatever lay between its fields.
			for i := range plain.Bytes(d) {
				plain.Bytes(d)[i] = litter
			}
			d.on, d.count, d.last = true, 7, 9
		})
		c := controller.New(must(controller.Compile(controller.Spec{Initial: "a", States: []controller.State{{Name: "a", Hook: hook}}}, library())), controller.Options{})
		check(c.Start())
		check(c.Tick(ms))
		return must(c.Save(nil))
	}
	assert.Equal(t, saved(0), saved(0xaa))
}

func TestAChangeCancelsSideFlowsAndTheQueue(t *testing.T) {
	r := begin(t, busy).send("side", steps).send("later", enqueue).send("slip", transition)
	r.to(3).notified("emit")
}

func TestStepsInPlaceOfTheMainFlowKeepTheStack(t *testing.T) {
	r := begin(t, stacked+"\nresponses: {event: cut, target: {steps: "+once("flinch")+"}}")
	r.ok(r.Change(controller.To{State: "b", Return: true})).send("cut", steps).to(0.29).in("b").to(0.3).in("a")
}

func TestStoppingEmptiesTheStack(t *testing.T) {
	r := begin(t, stacked)
	r.ok(r.Change(controller.To{State: "b", Return: true})).ok(r.Stop(0))
	r.ok(r.Change(controller.To{State: "hit", KeepStack: true})).to(1).in("hit")
}

func TestAReturnWithoutATimeFollowsTheRules(t *testing.T) {
	r := begin(t, stacked+"\nrules: [{from: hit, to: a, duration: 0.4}]")
	r.ok(r.Change(controller.To{State: "hit", Return: true})).to(0.4).playing("flinch 0.3 0.75", "run 0.1 0.25")
}

func TestAQueuedResponseRearmsCompletion(t *testing.T) {
	r := begin(t, "states: {a: {responses: {event: e, enqueue: true, target: pop}}}")
	r.to(1).send("e", enqueue).notified("statecomplete", "0 statecomplete a", "1 statecomplete a")
}

func TestPoppingToTheCurrentStateRestartsIt(t *testing.T) {
	r := begin(t, stacked)
	r.ok(r.Change(controller.To{State: "b", ReturnTo: "b"})).to(0.5).ok(r.Pop(0)).playing("idle 0 1")
}

func TestAPlaysOwnSyncBeatsTheRules(t *testing.T) {
	r := begin(t, `
rules: [{to: b, sync: {mode: time}}]
states: {a: {timeline: [`+loop("idle")+`]}, b: {timeline: [`+with("rotate", "sync: idle")+`]}}`)
	r.to(0.2).ok(r.SetState("b")).playing("rotate 0.4 1")
}
