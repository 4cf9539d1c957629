package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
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
	assert.Equal(t, result{1, "", "plain.yaml: the character has no controller\n"}, call("graph dot plain.yaml"))
	assert.Equal(t, []int{2, 2}, []int{call("graph").status, call("graph draw c.yaml").status})
}

func TestAControllerInATrace(t *testing.T) {
	inFolder(t, map[string]string{
		"c.yaml":     controlled,
		"s.yaml":     "character: c.yaml\nduration: 0.2\nrate: 10\nscript: [{at: 0.1, dispatch: move}, {dispatch: mvoe}]",
		"wrong.yaml": "character: c.yaml\nduration: 1\nscript:\n  - setState: rnu",
	})
	r := call("run s.yaml --trace -")
	assert.Equal(t, "warning: script[1]: unknown event \"mvoe\"; the closest is \"move\"\n", r.messages)
	assert.Contains(t, r.out, `"ports":{"controller":{"desired":1,"weight":1,"clips":[{"name":"Idle","time":0.2,"weight":0.5},{"name":"Jog","time":0.1,"weight":0.5}]}}`)
	assert.Contains(t, r.out, `{"time":0.1,"type":"statechange","port":"controller","name":"run","detail":"idle"}`)
	assert.Regexp(t, `^wrong.yaml:4: script\[0\].setState: .*the closest is "run"`, call("run wrong.yaml").messages)
}
