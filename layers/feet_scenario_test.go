package layers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// The grounds that feet are tried on, as a scenario has them.
const (
	levelGround   = ""
	crossSlope    = "ground: {slope: -20, direction: 60}"
	uphill        = "ground: {slope: 20, from: 1}"
	flightUp      = "ground: {from: 1.53, step: 0.28, rise: 0.17, steps: 12}"
	flightDown    = "ground: {from: 1.53, step: 0.28, rise: -0.17, steps: 12}"
	halfwayUp     = "ground: {from: -3.1, step: 0.28, rise: 0.17}"
	carefulFeetOn = "{config: {feet: {actions: true, stairs: true}}}"
)

// trial is a scenario that has been played.
type trial struct {
	motion.Report
	run       *scenario.Run
	footsteps []layers.Event
}

// try plays a script for some seconds at a rate, on a ground.
func try(t *testing.T, def *poise.Definition, rate int, duration float64, ground string, script ...string) trial {
	t.Helper()
	text := fmt.Sprintf("duration: %g\nrate: %d\n%s\nscript: [%s]", duration, rate, ground, strings.Join(script, ", "))
	s, err := scenario.Parse("trial.yaml", []byte(text), scenario.Options{Definition: def})
	require.NoError(t, err)

	out := trial{run: s.Start()}
	out.run.Watch()
	require.NoError(t, out.run.Play(func() error {
		for _, e := range out.run.Character.Events() {
			if e.Type == layers.EventFootstep {
				out.footsteps = append(out.footsteps, e)
			}
		}
		return nil
	}))
	out.Report = out.run.Motion()
	require.Zero(t, out.NaN.Value)
	return out
}

// actor is a real rig with actions that are named after their clips, and two states.
type actor struct {
	model           string
	keys            string
	idle, walk, jog string
	actions         []string
	fast, low       string
}

var (
	quaterniusActor = actor{
		model: testassets.Quaternius, idle: "Idle_Loop", walk: "Walk_Loop", jog: "Jog_Fwd_Loop",
		actions: []string{"Sword_Attack", "Sword_Attack_RM", "Roll", "Roll_RM", "Death01", "Sitting_Enter"},
		fast:    "Sprint_Loop", low: "Crouch_Idle_Loop",
	}
	knightActor = actor{
		model: testassets.Knight, idle: "Idle", walk: "Walking_A", jog: "Running_A",
		actions: []string{"1H_Melee_Attack_Chop", "2H_Melee_Attack_Spin", "Dodge_Left", "Dodge_Backward", "Death_A", "Sit_Chair_Down"},
		fast:    "Running_A", low: "Sit_Floor_Idle",
	}
	smallFox = actor{
		model: "assets/khronos/Fox.glb", keys: "scale: 0.01\nlegs: auto", idle: "Survey", walk: "Walk", jog: "Run",
		fast: "Run", low: "Survey",
	}
	largeFox = actor{
		model: testassets.Fox, keys: "legs: auto", idle: "Idle", walk: "Walk", jog: "Run",
		actions: []string{"Bite", "Death", "Sit"},
		fast:    "Run", low: "Sit",
	}
)

func (a actor) define(t *testing.T) *poise.Definition {
	path := testassets.Path(t, a.model)
	return cached(t, "actor "+path, func() (*poise.Definition, error) {
		var actions []string
		for _, clip := range a.actions {
			actions = append(actions, fmt.Sprintf("%s: {clip: %[1]s, mask: full}", clip))
		}

		const text = `%s
set: {idle: [%s], locomotion: {walk: %s, jog: %s}, actions: {%s}}
controller:
  initial: free
  states:
    free: {transition: 0.25}
    fast: {transition: 0.25, timeline: {steps: [{type: play, clip: %s}]}}
    low: {transition: 0.25, timeline: {steps: [{type: play, clip: %s}]}}
`
		return fromFile(t, path, fmt.Sprintf(text, a.keys, a.idle, a.walk, a.jog, strings.Join(actions, ", "), a.fast, a.low)), nil
	})
}

func onActors(t *testing.T, actors map[string]actor, test func(t *testing.T, a actor, def *poise.Definition)) {
	for name, a := range actors {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, a, a.define(t))
		})
	}
}

var (
	bipeds = map[string]actor{"quaternius": quaterniusActor, "knight": knightActor}
	foxes  = map[string]actor{"small fox": smallFox, "large fox": largeFox}
)
