package controller_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/testkit/testtools"
)

func TestCheckFindsUnreachableStatesAndUnhandledEvents(t *testing.T) {
	def := must(compileText(`
initial: ground
states:
  ground: {responses: [{event: hit, target: {targetState: hurt, returnTo: dazed}}, {event: muted, target: ignore}]}
  stand: {parent: ground, onEnter: [{type: send, event: hit}, {type: send, event: muted}, {type: send, event: awaited}]}
  duck: {parent: ground}
  hurt: {next: heal, timeline: [{type: waitEvent, event: awaited}, {type: send, event: lost}]}
  heal: {}
  dazed: {}
  hop: {}
  dead: {}
  island: {next: atoll}
  atoll: {next: island}
rules: [{name: jump, from: "he*", to: hop}]
responses: [{event: die, target: {targetState: dead}}]`, library()))
	var got []string
	for _, f := range def.Check() {
		got = append(got, f.String())
	}
	assert.Equal(t, []string{
		`states.duck: state "duck" cannot be reached from "ground"`,
		`states.island: state "island" cannot be reached from "ground"`,
		`states.atoll: state "atoll" cannot be reached from "ground"`,
		`states.stand.onEnter[1]: nothing handles event "muted"`,
		`states.hurt.timeline.steps[1]: nothing handles event "lost"`,
	}, got)
	assert.Equal(t, []string{"hit", "awaited", "die"}, def.Events())
	assert.Empty(t, must(compileText(fighterText, library())).Check())
}

func TestCheckFindsStatesThatAnEndlessPlayHoldsUp(t *testing.T) {
	const pushes = "{event: e, target: {targetState: b, returnTo: true}}"
	for state, stuck := range map[string]bool{
		"next: a, timeline: [" + loop("attack") + "]":                                                       true,
		"timeline: [" + loop("attack") + "]":                                                                true,
		"timeline: [" + parallel("all", loop("attack"), once("flinch")) + "]":                               true,
		"next: a, timeline: [" + loop("attack") + "], responses: {event: e, target: pop}":                   true,
		"timeline: [" + once("attack") + "]":                                                                false,
		"timeline: [" + loop("attack") + ", " + wait(1) + ", {type: stop}]":                                 false,
		"timeline: [" + loop("attack") + ", " + wait(1) + ", " + once("attack") + "]":                       false,
		"timeline: [" + loop("attack") + "], responses: {event: e, target: pop}":                            false,
		"next: a, timeline: [" + loop("attack") + "], responses: {event: e, target: {steps: {type: stop}}}": false,
	} {
		findings := must(compileText("states: {a: {timeline: ["+loop("idle")+"], responses: "+pushes+"}, b: {"+state+"}}", library())).Check()
		want := "[]"
		if stuck {
			want = `[states.b: state "b" never completes, since "attack" repeats for ever; give the play a repeat]`
		}
		assert.Equal(t, want, fmt.Sprint(findings), state)
	}
}

const drawn = `
initial: ground
parameters: {speed: 0}
states:
  ground: {responses: [{event: jump, target: {targetState: 'the "air"', returnTo: true}}]}
  stand: {parent: ground, responses: [{when: {parameter: speed, op: ">", value: 0.5}, target: {targetState: run}}]}
  run: {parent: ground}
  the "air": {}
responses: [{event: reset, target: {rule: home}}]
rules: [{name: home, from: run, to: stand}]`

func ExampleDefinition_DOT() {
	fmt.Print(must(compileText(drawn, library())).DOT())
	// Output:
	// digraph controller {
	//   rankdir=LR;
	//   subgraph cluster_m0 {
	//     label="controller";
	//     m0_any [label="any", shape=plaintext];
	//     subgraph cluster_m0_s0 {
	//       label="";
	//       m0_s0 [label="ground", shape=box, peripheries=2];
	//       m0_s1 [label="stand"];
	//       m0_s2 [label="run"];
	//       m0_s0 -> m0_s1 [style=dotted];
	//     }
	//     m0_s3 [label="the \"air\""];
	//     m0_s0 -> m0_s3 [label="jump"];
	//     m0_s3 -> m0_s0 [label="return", style=dashed];
	//     m0_s1 -> m0_s2 [label="[speed > 0.5]"];
	//     m0_any -> m0_s1 [label="reset"];
	//     m0_s2 -> m0_s1 [label="rule home"];
	//   }
	// }
}

func ExampleDefinition_Mermaid() {
	fmt.Print(must(compileText(drawn+"\nmachines: [{name: arms, states: {rest: {}}}]", library())).Mermaid())
	// Output:
	// stateDiagram-v2
	//   state "controller" as m0 {
	//     state "any" as m0_any
	//     state "ground" as m0_s0 {
	//       state "stand" as m0_s1
	//       state "run" as m0_s2
	//       [*] --> m0_s1
	//     }
	//     state "the #quot;air#quot;" as m0_s3
	//     [*] --> m0_s0
	//     m0_s0 --> m0_s3: jump
	//     m0_s3 --> m0_s0: return
	//     m0_s1 --> m0_s2: [speed #62; 0.5]
	//     m0_any --> m0_s1: reset
	//     m0_s2 --> m0_s1: rule home
	//   }
	//   state "arms" as m1 {
	//     state "rest" as m1_s0
	//   }
}

func TestGraphvizDrawsTheDiagram(t *testing.T) {
	def := must(compileText(drawn+"\nmachines: [{name: arms, states: {'a &lt; \\N': {}}}]", library()))
	assert.ElementsMatch(t, []string{
		"controller", "any", "ground", "stand", "run", `the "air"`, "jump", "return", "[speed > 0.5]", "reset", "rule home", "arms", `a &lt; \N`,
	}, testtools.RenderDOT(t, def.DOT()))
}
