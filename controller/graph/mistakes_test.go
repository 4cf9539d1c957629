package graph_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller/graph"
)

// assertMarked asserts that there is a message for just the lines that have a
// comment, in order, with its file and line and the comment's words.
func assertMarked(t *testing.T, files fstest.MapFS, messages []string) {
	t.Helper()
	var places, words []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for i, line := range strings.Split(string(files[name].Data), "\n") {
			if _, comment, marked := strings.Cut(line, " # "); marked {
				places, words = append(places, fmt.Sprintf("%s:%d: ", name, i+1)), append(words, comment)
			}
		}
	}
	require.NotEmpty(t, places)
	require.Len(t, messages, len(places), "%s", strings.Join(messages, "\n"))
	for i, message := range messages {
		assert.True(t, strings.HasPrefix(message, places[i]), "%s is not at %s", message, places[i])
		assert.Contains(t, message, words[i])
	}
}

const (
	soundMod = "id: my.mod\nversion: 1.2\nstates: {a: }\nevents: {e: x}\ntransition_profiles: {p: {type: instant}}\nspeed_profiles: {s: {}}\n"
	routing  = "id: my.mod\nstates: {a: , b: }\nevents: {e: x, f: y, g: z, h: w}\n"
)

func mods(texts ...string) fstest.MapFS { return tree(plainSystem, texts...) }

var mistakes = map[string]fstest.MapFS{
	"no mod":         tree("initial_state: my.mod/a\ndefault_transition: i\ntransition_profiles: {i: {type: instant}}\nmod_paths: [more] # no enabled mod; searched for mod.yaml in mods, more"),
	"no enabled mod": tree("initial_state: my.mod/a # there is no enabled mod\ndefault_transition: i\ntransition_profiles: {i: {type: instant}}", soundMod+"enable: false"),
	"duplicate keys": tree(plainSystem+`initialState: x # key "initialState" is repeated; the first is at system.yaml:1`, `id: my.mod
states:
  a:
    label: x
    label: y # key "label" is repeated; the first is on line 4
  a: {} # key "a" is repeated`),
	"duplicate mod id": mods(soundMod, "name: Twin\nid: my.mod # two mods with id \"my.mod\"; the first is at mods/0/mod.yaml:1"),
	"duplicate state id": mods("id: my.mod\nstates:\n  a: {id: 747997667}\n  b:\n    id: 747997667 # two states have id 747997667",
		"id: com.example.demo\nrequires: my.mod\nstates:\n  wave: # the first is at mods/0/mod.yaml:3"),
	"duplicate index":      mods("id: my.mod\nstates: {a: {index: 3}}", "id: z.mod\nstates:\n  a:\n    manifest:\n      index: 3 # two states have index 3; the first is at mods/0/mod.yaml:2"),
	"missing requirement":  mods(soundMod, "id: z.mod\nrequires:\n  - my.mod\n  - my.mdo # required mod \"my.mdo\" is missing; the closest is \"my.mod\""),
	"disabled requirement": mods(soundMod+"routes: [{from: a, event: e, to: off.mod/b}]\nrequires:\n  - off.mod # is disabled in mods/1/mod.yaml", "id: off.mod\nenable: false\nstates: 7"),
	"mismatched requirement": mods(soundMod, `id: z.mod
requires:
  - id: my.mod
    version: ">=1,<1.2" # mod "my.mod" has version 1.2, not >=1,<1.2
  - {id: my.mod, version: "~1"} # "~1" is not a constraint
  - {version: "1"} # needs the id of a mod`),
	"cyclic requirement": mods(soundMod+"requires: [z.mod]", "id: z.mod\nrequires:\n  - my.mod # cycle: my.mod requires z.mod requires my.mod"),
	"requiring itself":   mods(soundMod + "requires: my.mod # cycle: my.mod requires my.mod"),
	"conflict":           mods(soundMod, "id: z.mod\nconflicts:\n  - absent.mod\n  - my.mod # conflicts with \"my.mod\", which is enabled in mods/0/mod.yaml"),
	"undeclared requirement": mods(soundMod, `id: z.mod
states:
  b: {speed_profile: my.mod/s} # speed profile "my.mod/s" belongs to another mod
routes:
  - from: b
    event: my.mod/e # event "my.mod/e" belongs to another mod; add my.mod to requires
    to: my.mod/a # state "my.mod/a" belongs to another mod
    transition: my.mod/p # profile "my.mod/p" belongs to another mod`),
	"unknown state": mods(routing + `routes:
  - event: e
    from: c # unknown state "my.mod/c"
    to: my.mod/bb # the closest is "my.mod/b"`),
	"unknown event": mods(`id: my.mod
states:
  a:
    timeline:
      steps:
        - {type: sequence, steps: [{type: send, event: done}]} # unknown event "my.mod/done"
routes:
  - from: a
    event: e # unknown event "my.mod/e"
    to: a`),
	"steps that are wrong with any clips": mods(`id: my.mod
states:
  a:
    timeline:
      - {type: play, clip: absent, options: {mask: absent, weight: 1.5, range: {start: absent}}}
      - {type: waitMarker, marker: absent}
      - {type: wait, seconds: -1} # a time must be from 0
      - type: parallel
        steps:
          - {type: play} # a play needs either a clip or a blend
          - {type: set, parameter: p, value: 1} # unknown parameter "p"
          - {type: play, clip: other, options: {weight: 2}} # outside the range
          - {type: stop, target: z} # unknown playback "z"; the closest is "other"
  b:
    clip: "" # a play needs`),
	"unknown profile": mods(`id: my.mod
events: {e: x, f: y}
states:
  a: {speed_profile: run} # unknown speed profile "my.mod/run"
routes:
  - {from: a, event: e, to: a, transition: slwo} # the closest is "slow"
  - from: a
    event: f
    to: a
    transition:
      profile: my.mod/slow # unknown transition profile "my.mod/slow"`),
	"unknown names in the system": tree(`initial_state: a # unknown state "a"; the closest is "my.mod/a"
default_transition: p # the closest is "my.mod/p"
graph: {exprot: {}} # the closest is "export"`, soundMod),
	"missing keys in the system": tree("default_transition: # needs the name of a transition profile\ninitial_state: # needs the name of a state", soundMod),
	"unknown type": tree(plainSystem+`  odd:
    type: running_bend # unknown transition type "running_bend"; the closest is "running_blend"`, soundMod),
	"non-finite numbers": mods(`id: my.mod
events: {e: x}
speed_profiles:
  s: {vx_max: .inf} # expected a number
transition_profiles:
  p: {type: hold, duration: .nan} # expected a number of seconds
states:
  a:
    gains: {kp: 1e99} # too large
    params: {x: -.inf} # expected a decimal number
routes:
  - {from: a, event: e, to: a, delay: inf} # too large`),
	"negative delay": mods(routing + "routes:\n  - from: a\n    event: e\n    to: b\n    delay: -0.1 # a delay must not be negative"),
	"min above max":  mods("id: my.mod\nstates: {a: }\nspeed_profiles:\n  s:\n    yaw_max: 1\n    yaw_min: 2 # 2 is above yaw_max, which is 1"),
	"two routes for one event": mods(routing+"routes: [{from: a, event: e, to: b}]",
		"id: z.mod\nrequires: my.mod\nactions:\n  - {from: my.mod/a, event: my.mod/e, action: x, manifest: {label: X}} # two routes from \"my.mod/a\" on \"my.mod/e\"; the first is at mods/0/mod.yaml:4"),
	"events that fire together": mods(`id: my.mod
states: {a: , b: , c: }
events: {one: {slot: x, value: 1}, uno: {slot: x, value: 1}, zero: {slot: x, value: 0}, any: x}
routes:
  - {from: a, event: one, to: b}
  - {from: a, event: zero, to: b}
  - {from: a, event: uno, to: b} # event "my.mod/uno" can fire together with "my.mod/one", since both watch slot "x"; its route is at mods/0/mod.yaml:5
  - {from: b, event: any, to: a}
  - {from: b, event: one, to: a} # together with "my.mod/any"
  - {from: c, event: zero, to: a}
  - {from: c, event: any, to: a} # together with "my.mod/zero"`),
	"headers": mods(soundMod, "id: solo # \"solo\" is not a mod id\nschema: 2 # only schema 1\nversion: 1.x # is not a version",
		"name: Nameless # a mod needs an id", "- a list # expected keys and values", "id: x.y\nstates: a: b # not valid YAML"),
	"names": mods(soundMod, "id: z.mod\nstates:\n  Wave: # \"Wave\" is not a name\nevents:\n  a/b: x # is not a name\n  c: {value: 1} # an event needs a slot\n  d: {slot: x, valeu: 1} # the closest is \"value\""),
	"states": mods(`id: my.mod
states:
  a:
    id: -1 # must be from 0
    manifest: {label: A, group: G}
    group: G
    label: B # this is B, but the manifest says A
    index: -1 # must not be negative
    loop: false # goes with clip
  b:
    clip: ten
    factory: x # only one of clip, timeline and factory
    params:
      x: 1 # only a factory takes params
    gains:
      kd: {arm: -2} # must not be negative
      ki: 1 # unknown key "ki"`),
	"routes": mods(routing + `routes:
  - {from: a, event: e} # needs to, action or both
  - {from: a, event: f, action: x, delay: 1} # goes with to
  - {from: a, event: g, action: x, transition: slow} # goes with to
  - {from: a, event: h, to: b, when: x} # unknown key "when"
  - {event: h, to: b} # the name of the state is needed
actions:
  - {from: b, event: e, action: x} # needs a manifest with a label
  - {from: b, event: f, manifest: {label: X}} # the name of the action is needed
  - {from: b, event: g, action: x, to: a, manifest: {label: X}} # unknown key "to"`),
	"transitions": mods(routing + `transition_profiles:
  a: {type: hold} # needs a duration
  b: {type: running_blend, duration: -1} # needs a duration of 0 or more
  c: {type: hold, duration: 1, curve: linear} # takes only: type, duration
  d: {type: sequence, steps: []} # at least one step
  e: {type: sequence, steps: [slow]} # this needs keys
  f: {profile: slow} # only a route's transition
  g: {duration: 1} # needs a type
  h: {type: entry_gain_ramp, duration: 1, kp_from: none} # unknown starting gain
  i: {type: sequence, steps: [{type: hold, duration: 1e9}, {type: hold, duration: 1e9}]} # too long
routes:
  - {from: a, event: e, to: b, transition: {profile: pause, advance_to: true}} # takes only
  - {from: a, event: f, to: b, transition: {profile: a}}`),
}

func TestEachMistakeHasItsFileAndLine(t *testing.T) {
	for name, files := range mistakes {
		t.Run(name, func(t *testing.T) {
			s, err := graph.Load("system.yaml", graph.LoadOptions{Files: files})
			require.Error(t, err)
			assert.Nil(t, s)
			assertMarked(t, files, strings.Split(err.Error(), "\n"))
		})
	}
}

func TestWarnings(t *testing.T) {
	files := tree(plainSystem+`logging: {a: [.inf]}
control_runtime: 5
states: {} # this is ignored
remote_events: # this is ignored
mod_path: x # the closest is "mod_paths"`, `id: my.mod
api: ">=1"
entrypoint: plugin:create
visibility: public
python_exports: [x]
runtime_requirements: {python: []}
runtime_profiles: {x: "${HOME}"}
nodes: {n: {k: 1, k: 2}}
route: [] # the closest is "routes"
events:
  e: x
  idle: y # nothing uses the event
states:
  a:
    inference_hz: 50
    manifest: {colour: red}
    transitions: {} # unknown key "transitions"
  b: # the state has no routes or actions
  c: # no route leads here from "my.mod/a"
routes: [{from: a, event: e, to: b}, {from: c, event: e, to: a}]`)
	o := graph.LoadOptions{Files: files}
	warnings := must(graph.Load("system.yaml", o)).Warnings()
	var messages, names []string
	for _, d := range warnings {
		messages, names = append(messages, d.String()), append(names, d.Name)
	}
	assertMarked(t, files, messages)
	assert.Equal(t, []string{"my.mod", "my.mod/idle", "my.mod/a", "my.mod/b", "my.mod/c", "", "", ""}, names)
	assert.Equal(t, "mods/0/mod.yaml:12: warning: events.idle: nothing uses the event", messages[1])

	files["system.yaml"].Data = append(files["system.yaml"].Data, "\ngraph: {validate: false}"...)
	assert.Len(t, must(graph.Load("system.yaml", o)).Warnings(), len(warnings)-3)
	assert.Equal(t, warnings, graph.Check("system.yaml", o))
}
