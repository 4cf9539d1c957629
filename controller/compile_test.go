package controller_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller"
)

// Each line that is wrong ends in a comment with part of its message.
const faulty = `initial: idel # initial: unknown state "idel"; the closest is "idle"
capacities: {queue: -1} # capacities.queue: -1 is outside
parameters:
  speed: 0
  armed: false
  mood: sad # expected a number, true or false
blends:
  move:
    parameters: [sped] # blends.move.parameters[0]: unknown parameter "sped"
    children:
      - {clip: walk, at: 1}
      - {clip: run, at: 1} # another child is at [1] too
      - {clip: jog, at: 2} # unknown clip "jog"
      - {blend: move, at: 3} # contains itself
      - {clip: idle, at: [4, 4]} # a number for each of 1 parameters
rules:
  - {from: idle, to: loop, duration: -1} # rules[0].duration: a time must be
  - {from: idle, to: loop} # two rules
  - {name: hop, to: "*"} # must lead to one state
  - {from: "z*"} # no state's name begins with "z"
  - {to: idle, curve: bouncy} # unknown curve "bouncy"
  - {to: loop, sync: {target: x}} # takes no target
states:
  loop:
    parent: loop # its own ancestor
    transitoin: 1 # the closest is "transition"
    initial: idle # not a child
  parent:
    timeline: [{type: wait, seconds: 1}] # cannot have a timeline
    onEnter: [{type: wait, seconds: 1}] # only emit, send and set
  idle:
    parent: parent
    next: nowhere # states.idle.next: unknown state
    timeline:
      steps:
        - {type: waitMarker, marker: hit} # nothing has been played
        - {type: paly} # the closest is "play"
        - {clip: idle} # needs a type
        - {type: wait} # needs the key "seconds"
        - {type: emit, event: x, clip: idle} # takes only: event, payload
        - {type: play} # either a clip or a blend
        - type: play
          clip: attack
          wait: forever # unknown wait
          options:
            repeat: -1 # steps[6].options.repeat
            weight: 2 # outside the range 0 to 1
            speedRatio: pace # unknown parameter "pace"
            mask: upper # needs humanoid roles
            fadeIn: soon # expected a number of seconds
            range:
              start: hitt # unknown marker "hitt"
              end: 2 # outside clip "attack", which is 800ms long
            sync: {target: ghost} # unknown playback "ghost"
        - {type: waitMarker, marker: hti} # the closest is "hit"
        - {type: waitFrame, frame: 25} # frame 25 is outside
        - {type: play, clip: run, options: {range: {start: 0.6, end: 0.5}}} # after its end
        - {type: play, blend: move, options: {range: {end: 0.5}}} # takes no range
        - type: parallel
          steps:
            - {type: stop, target: nobody} # steps[11].steps[0].target: unknown playback
            - {type: set, parameter: armed, value: 3} # is a boolean
    responses:
      - {event: a} # needs a target
      - {event: b, target: {targetState: idle}, onActive: keep} # keep needs steps
      - {target: consume} # without an event must enter a state
      - {event: c, target: {targetState: idle, pop: true}} # only one of
      - {event: d, target: {targetState: idle, returnTo: limbo}} # responses[4].target.returnTo: unknown state
      - event: e
        target: pop
        when:
          - {parameter: speed, op: "=>", value: 1} # the comparison must be
          - {window: hit} # unknown window
          - {machine: arms, state: idle} # unknown machine
          - {not: true} # exactly one of
  idle: {} # key "idle" is repeated
machines:
  - name: controller # two of machine
    states: {} # at least one state
`

func TestEveryMistakeInAFileIsReportedAtItsLine(t *testing.T) {
	_, err := compileText(faulty, library())
	require.Error(t, err)
	got := strings.Split(err.Error(), "\n")
	for i, line := range strings.Split(faulty, "\n") {
		if _, want, wrong := strings.Cut(line, " # "); wrong {
			require.NotEmpty(t, got, "nothing was reported for: %s", line)
			assert.Regexp(t, `^test\.yaml:`+strconv.Itoa(i+1)+`: `, got[0])
			require.Contains(t, got[0], want)
			got = got[1:]
		}
	}
	assert.Empty(t, got)
}

func TestMistakesOnlyGoCanMake(t *testing.T) {
	endless := controller.Steps{nil}
	endless[0] = endless
	_, err := controller.Compile(controller.Spec{
		Parameters: []controller.Parameter{{Name: "x", Default: math.NaN()}, {Name: "x"}},
		States: []controller.State{
			{Name: "a", Timeline: controller.Steps{nil, &controller.Play{}, controller.Play{Clip: "run", SpeedRatio: new(math.Inf(1))}}},
			{Name: "a"},
			{Name: "b", Timeline: endless, Hook: controller.EachTick(func(controller.Tick, *[]int) {})},
			{},
		},
	}, library())
	for _, want := range []string{
		`parameters.x: parameter "x" cannot be NaN`, `two of parameter "x"`, `states.a: there are two of state "a"`, "a state needs a name",
		"states.a.timeline.steps[0]: a step must be", "not *controller.Play", "steps[2].options.speedRatio: +Inf is outside",
		"nested more than 64 deep", "states.b.hook: a hook's data must hold no pointers",
	} {
		assert.ErrorContains(t, err, want)
	}
	_, err = controller.Compile(controller.Spec{}, nil)
	assert.ErrorContains(t, err, "no clip library")
}

func TestGoAndYAMLBuildTheSameDefinition(t *testing.T) {
	written, read := must(controller.Compile(fighter(), library())), must(compileText(fighterText, library()))
	assert.NoError(t, controller.New(written, controller.Options{}).Restore(must(controller.New(read, controller.Options{}).Save(nil))))
}

func TestADefinitionKeepsNothingOfItsSpec(t *testing.T) {
	speed := 2.0
	timeline := controller.Steps{controller.Play{Clip: "run", SpeedRatio: &speed}}
	def := must(controller.Compile(controller.Spec{Initial: "a", States: []controller.State{{Name: "a", Timeline: timeline}}}, library()))
	speed, timeline[0] = 0, controller.Wait(0)
	r := newRun(t, def)
	r.ok(r.Start()).to(0.1).playing("run 0.2 1")
}

func TestMistypedFilesAreRefusedOrRun(t *testing.T) {
	random, word, lib, ran := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(`[\w.*]+`), library(), 0
	for range 1500 {
		text := []string{faulty, fighterText, nested, ruled, busy, drawn}[random.IntN(6)]
		words := word.FindAllStringIndex(text, -1)
		at, from := words[random.IntN(len(words))], words[random.IntN(len(words))]
		typo := []string{text[from[0]:from[1]], text[from[0]:from[1]], "", "[]", "{}", "-1", "0", "1e9"}[random.IntN(8)]
		text = text[:at[0]] + typo + text[at[1]:]
		require.NotPanics(t, func() {
			def, err := compileText(text, lib)
			if err != nil {
				require.Contains(t, err.Error(), "test.yaml:")
				return
			}
			r := newRun(t, def)
			r.ok(r.Start())
			for _, event := range def.Events() {
				must(r.Dispatch(event))
				r.ok(r.Tick(300 * ms))
			}
			_, _, _ = def.Check(), def.DOT(), def.Mermaid()
			ran++
		}, text)
	}
	assert.Greater(t, ran, 100)
}
