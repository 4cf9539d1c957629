package main

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/testkit/testtools"
)

const controlled = `model: builtin:mannequin
controller:
  initial: idle
  states:
    idle:
      timeline: {steps: [{type: play, clip: Idle}, {type: send, event: lost}]}
      responses: [{event: move, target: {targetState: run}}]
    run: {transition: 0.2, timeline: {steps: [{type: play, clip: Jog}]}}
    island: {}
`

func TestGraph(t *testing.T) {
	inFolder(t, map[string]string{"c.yaml": controlled, "plain.yaml": "model: builtin:mannequin\nset: {idle: Idle}"})
	findings := succeed(t, "graph check c.yaml")
	assert.Contains(t, findings, "c.yaml: warning: controller.states.island")
	assert.Contains(t, findings, `"lost"`)
	assert.Equal(t, 1, call("graph check --strict c.yaml").status)
	assert.Regexp(t, `(?s)^digraph.*m0_s0 -> m0_s1 \[label="move"`, succeed(t, "graph dot c.yaml"))
	assert.Regexp(t, `(?s)^stateDiagram-v2.*move`, succeed(t, "graph mermaid c.yaml"))
	assert.Equal(t, result{1, "", "plain.yaml: the character has no controller or graph\n"}, call("graph dot plain.yaml"))
	assert.Equal(t, []int{2, 2}, []int{call("graph").status, call("graph draw c.yaml").status})
}

func TestAControllerInATrace(t *testing.T) {
	inFolder(t, map[string]string{
		"c.yaml":     controlled,
		"s.yaml":     "character: c.yaml\nduration: 0.2\nrate: 10\nscript: [{at: 0.1, dispatch: move}, {dispatch: mvoe}]",
		"wrong.yaml": "character: c.yaml\nduration: 1\nscript:\n  - setState: rnu",
	})
	r := call("run s.yaml --trace -")
	assert.Equal(t, "warning: s.yaml:4: script[1]: unknown event \"mvoe\"; the closest is \"move\"\n", r.messages)
	assert.Contains(t, r.out, `"ports":{"controller":{"desired":1,"weight":1,"clips":[{"name":"Idle","time":0.2,"weight":0.5},{"name":"Jog","time":0.1,"weight":0.5}]}}`)
	assert.Contains(t, r.out, `"time":0.1,"type":"statechange","port":"controller","name":"run","detail":"idle","state":"run"}`)
	assert.Regexp(t, `^wrong.yaml:4: script\[0\].setState: .*the closest is "run"`, call("run wrong.yaml").messages)
}

func TestASystemFile(t *testing.T) {
	const mod = "id: my.mod\nevents: {e: x}\nstates:\n  a:\n  b:\nroutes:\n  - {from: a, event: e, to: b}\n"
	inFolder(t, map[string]string{
		"system.yaml": "initial_state: my.mod/a\ndefault_transition: now\ntransition_profiles: {now: {type: instant}}\ngraph: {export: {dot: g.dot}}",
		"c.yaml":      "model: builtin:mannequin\ngraph: system.yaml",
	})
	require.NoError(t, os.CopyFS(".", fstest.MapFS{
		"mods/m/mod.yaml": {Data: []byte(mod)}, "other/mod.yaml": {Data: []byte(mod + "  - {from: b, event: f, to: a}\nstate: {}")},
	}))
	assert.Equal(t, "mods/m/mod.yaml:5: warning: states.b: the state has no routes or actions\n", succeed(t, "graph check system.yaml"))
	assert.Equal(t, 1, call("graph check system.yaml --strict").status)
	assert.Equal(t, result{1, `other/mod.yaml:8: error: routes[1].event: unknown event "my.mod/f"; the closest is "my.mod/e"
other/mod.yaml:9: warning: state: unknown key "state"; the closest is "states"
`, "system.yaml: the check failed\n"}, call("graph check system.yaml --mods other"))
	assert.Regexp(t, "^other/mod.yaml:8: ", call("graph dot system.yaml --mods other").messages)
	assert.Contains(t, succeed(t, "graph mermaid system.yaml"), `state "my.mod/b" as s`)

	dot := succeed(t, "graph dot system.yaml")
	assert.Contains(t, dot, `"my.mod/a" -> "my.mod/b" [label="my.mod/e"];`)
	assert.NoFileExists(t, "g.dot")
	assert.Equal(t, "g.dot\n", succeed(t, "graph export system.yaml"))
	written, _ := os.ReadFile("g.dot")
	assert.Equal(t, dot, string(written))

	assert.Contains(t, call("graph check mods/m/mod.yaml").messages, "this is a mod")
	assert.Contains(t, call("graph check c.yaml").messages, `mods/m/mod.yaml:4: states.a: state "my.mod/a" has no clip or timeline`)
	assert.Equal(t, 2, call("graph check c.yaml --mods other").status)
}

func TestTheExampleMods(t *testing.T) {
	t.Chdir("../../examples/mods")
	succeed(t, "graph check --strict robot.character.yaml")
	trace := succeed(t, "run tour.scenario.yaml --rate 10 --trace -")
	var visited []string
	for _, change := range regexp.MustCompile(`"statechange","port":"graph","name":"[^/]*/(\w+)`).FindAllStringSubmatch(trace, -1) {
		visited = append(visited, change[1])
	}
	assert.Equal(t, []string{"stand", "wave", "walk", "stand", "sit", "rise", "stand"}, visited)
	assert.Contains(t, trace, `"graph":{"state":"com.example.base/walk","velocity":{"vx":1.3,"vy":0,"yaw":0},"kp":120,"kd":6}`)
	assert.Contains(t, trace, `"pending":{"state":"com.example.base/stand","transition":"blend","delay":0.1,"progress":0}`)
	assert.Contains(t, testtools.RenderDOT(t, succeed(t, "graph dot robot.character.yaml")), "com.example.wave/greet")
}
