package controller_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller"
)

const layered = `
initial: layeredRun
states:
  layeredRun:
    timeline:
      steps:
        - {type: play, clip: run_lower, id: lowerLoop, options: {repeat: 0}}
        - {type: play, clip: pistol_upper, id: upperLoop, options: {repeat: 0, sync: {target: lowerLoop, mode: normalized, follow: %v}}}`

var walkthroughs = []struct {
	name, text string
	setup      func(*controller.Controller)
	script     func(*run)
}{
	{name: "a loop", text: `
initial: idle
states:
  idle: {timeline: {steps: [{type: play, clip: idle, options: {repeat: 0}}]}}`,
		script: func(r *run) {
			r.to(2.5).playing("idle 0.5 1").notified("loop statecomplete", "1 loop idle", "2 loop idle")
		}},

	{name: "an interrupted crossfade", text: `
initial: idle
states:
  idle:
    transition: 0.2
    timeline: {steps: [{type: play, clip: idle, options: {repeat: 0}}]}
    responses: [{event: move, target: {targetState: run}}]
  run:
    transition: 0.2
    timeline: {steps: [{type: play, clip: run, options: {repeat: 0}}]}
    responses: [{event: stopMove, target: {targetState: idle}}]`,
		script: func(r *run) {
			r.to(1).forget().send("move", transition).to(1.1).playing("idle 0.1 0.5", "run 0.1 0.5")
			r.send("stopMove", transition).to(1.2).playing("idle 0.2 0.25", "run 0.2 0.25", "idle 0.1 0.5")
			r.to(1.5).notified("blended", "1.3 blended idle")
		}},

	{name: "an attack that returns", text: `
initial: run
states:
  run:
    transition: 0.2
    timeline: {steps: [{type: play, clip: run, options: {repeat: 0}}]}
    responses:
      - {event: attack, target: {targetState: attack, returnTo: true, returnTransition: 0.15}, onActive: {fadeOut: 0.12}}
  attack:
    transition: 0.12
    timeline: {steps: [{type: play, clip: attack, options: {repeat: 1}, wait: complete}]}`,
		script: func(r *run) {
			r.to(1).send("attack", transition).to(1.06).playing("run 0.06 0.5", "attack 0.06 0.5").forget()
			r.to(1.875).playing("attack 0.8 0.5", "run 0.075 0.5")
			r.notified("statecomplete statechange", "1.8 statecomplete attack", "1.8 statechange run")
		}},

	{name: "parallel branches and a listener", text: `
initial: intro
states:
  intro:
    timeline:
      steps:
        - type: parallel
          steps:
            - {type: play, clip: rotate, options: {repeat: 1}, wait: complete}
            - type: sequence
              steps: [{type: wait, seconds: 0.4}, {type: play, clip: wave, options: {repeat: 1}, wait: complete}]
        - {type: emit, event: intro-finished}
  idle:
    transition: 0.2
    timeline: {steps: [{type: play, clip: idle, options: {repeat: 0}}]}`,
		setup: func(c *controller.Controller) {
			c.On(controller.KindStateComplete, func(controller.Notification) { check(c.SetState("idle")) })
		},
		script: func(r *run) {
			r.forget().to(0.39).playing("rotate 0.39 1").to(0.5).playing("rotate 0.5 1", "wave 0.1 1")
			r.to(1.4).playing("rotate 1.4 1").to(2.1).playing("rotate 2 0.5", "idle 0.1 0.5")
			r.notified("complete emit statecomplete statechange",
				"1.4 complete wave", "2 complete rotate", "2 emit intro-finished", "2 statecomplete intro", "2 statechange idle")
		}},

	{name: "markers inside a response", text: `
initial: idle
states:
  idle:
    transition: 0.2
    timeline: {steps: [{type: play, clip: idle, options: {repeat: 0}}]}
    responses:
      - event: attack
        target:
          steps:
            - {type: play, clip: attack, id: attackPlayback, options: {repeat: 1, fadeIn: 0.08}, wait: false}
            - {type: waitMarker, marker: hit, target: attackPlayback}
            - {type: emit, event: attack-hit}
            - {type: waitMarker, marker: end, target: attackPlayback}
            - {type: play, clip: idle, options: {repeat: 0}}
        onActive: stop`,
		script: func(r *run) {
			r.to(1).forget().send("attack", steps).to(1.04).playing("attack 0.04 0.5")
			r.to(1.8).playing("idle 0 1").notified("emit statechange statecomplete", "1.3 emit attack-hit")
		}},

	{name: "a side flow and the queue", text: `
initial: introWalk
states:
  introWalk:
    transition: 0.18
    timeline: {steps: [{type: play, clip: walk, options: {repeat: 1}, wait: complete}]}
    responses:
      - event: flinch
        target: {steps: [{type: play, clip: flinch, options: {repeat: 1, fadeIn: 0.05}, wait: complete}]}
        onActive: keep
      - event: queueAttack
        target:
          steps:
            - {type: play, clip: attack, options: {repeat: 1}, wait: complete}
            - {type: emit, event: queued-attack-finished}
        enqueue: true`,
		script: func(r *run) {
			r.to(0.2).send("flinch", steps).to(0.3).send("queueAttack", enqueue).to(0.4).playing("walk 0.4 1", "flinch 0.2 1")
			r.to(1.1).playing("attack 0.1 1").to(2)
			r.notified("emit statecomplete", "1.8 emit queued-attack-finished", "1.8 statecomplete introWalk")
		}},

	{name: "a synced start", text: fmt.Sprintf(layered, false),
		script: func(r *run) { r.to(0.5).playing("run_lower 0.5 1", "pistol_upper 0.5 1") }},

	{name: "a followed cycle", text: fmt.Sprintf(layered, true),
		script: func(r *run) { r.to(0.5).playing("run_lower 0.5 1", "pistol_upper 1 1") }},

	{name: "a shot over a run", text: `
initial: layeredRun
states:
  layeredRun:
    timeline:
      steps:
        - {type: play, clip: run_lower, id: lowerLoop, options: {repeat: 0}}
        - {type: play, clip: run_upper, id: upperLoop, options: {repeat: 0, sync: {target: lowerLoop, mode: time}}}
    responses:
      - event: shoot
        onActive: keep
        target:
          steps:
            - {type: stop, target: upperLoop, options: {fadeOut: 0.08}}
            - type: parallel
              steps:
                - {type: play, clip: shoot_upper, id: shootUpper, options: {repeat: 1, fadeIn: 0.08}, wait: complete}
                - {type: sequence, steps: [{type: wait, seconds: 0.35}, {type: emit, event: shoot-fire}]}
            - {type: play, clip: run_upper, id: upperLoop, options: {repeat: 0, fadeIn: 0.12, sync: {target: lowerLoop, mode: time}}}`,
		script: func(r *run) {
			for _, s := range []float64{1, 3} {
				r.to(s+0.25).send("shoot", steps).to(s+0.29).playing("run_lower 0.29 1", "run_upper 0.29 0.5", "shoot_upper 0.04 0.5")
				r.to(s+0.85).playing("run_lower 0.85 1", "shoot_upper 0.6 1", "run_upper 0.85 0")
				r.to(s+0.91).playing("run_lower 0.91 1", "shoot_upper 0.6 0.5", "run_upper 0.91 0.5")
				r.notified("emit", fmt.Sprint(s+0.6, " emit shoot-fire"))
			}
		}},

	{name: "waiting for an event and a frame", text: `
initial: ready
states:
  ready:
    timeline:
      steps:
        - {type: waitEvent, event: go}
        - {type: play, clip: attack, options: {repeat: 1}}
        - {type: waitFrame, frame: 15}
        - {type: emit, event: x}`,
		script: func(r *run) {
			r.to(1).send("go", consume).to(2).notified("emit statecomplete", "1.5 emit x", "1.8 statecomplete ready")
		}},
}

func TestWalkthroughsHoldAtAnyRateAndAcrossSnapshots(t *testing.T) {
	for _, w := range walkthroughs {
		def, err := compileText(w.text, library())
		require.NoError(t, err, w.name)
		for _, rate := range []time.Duration{7, 60, 1000} {
			for _, restore := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s at %d Hz, restoring %v", w.name, rate, restore), func(t *testing.T) {
					r := &run{t: t, rate: rate, restore: restore, setup: w.setup}
					r.adopt(controller.New(def, controller.Options{}))
					w.script(r.ok(r.Start()))
				})
			}
		}
	}
}
