package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
)

func TestDefaults(t *testing.T) {
	s := parse(t, `{"duration": 1}`)
	assert.Same(t, poise.Mannequin(), s.Definition)
	assert.Equal(t, 60, s.Rate)
	assert.Zero(t, s.Seed)
}

func TestPathsTakeEitherSlashAndNamesAnySpelling(t *testing.T) {
	plain := parse(t, "character: c.yaml\nduration: 0.5\nscript: [{audio: speech.wav, moveTo: [0, 0, 9], gait: jog}, {at: 0.2, stopMoving: now}]")
	path := filepath.Join(filepath.Dir(folder(t)), "below", "s.yaml")
	odd, err := parseWith(path, []byte(`{Version: 1, CHARACTER: '..\c.yaml', duration: 0.5,
		script: [{audio: '..\speech.wav', move_to: [0, 0, 9], gait: JOG}, {At: 0.2, stop-moving: Now}]}`), Options{}, loadOnce)
	require.NoError(t, err)
	assert.Equal(t, play(t, plain), play(t, odd))
}

func TestTicksEndAtTheirNumberOverTheRate(t *testing.T) {
	lines := play(t, parse(t, "duration: 1.1\nrate: 3"))
	var times []float64
	for i, l := range lines {
		assert.EqualValues(t, i+1, l.Tick)
		times = append(times, l.Time)
	}
	assert.Equal(t, []float64{0.333333333, 0.666666666, 1, 1.333333333}, times)
	assert.EqualValues(t, 8_640_000_000, parse(t, "duration: 86400\nrate: 100000").Ticks())
}

func TestItemsApplyBeforeTheFirstTickThatStartsAtOrAfterThem(t *testing.T) {
	var states []string
	for _, l := range play(t, parse(t, `
duration: 0.6
rate: 10
script:
  - {at: 0.3, dialogue: reacting}
  - {at: 0.3, dialogue: settling}
  - {at: 0.3001, dialogue: attending}
  - {at: 0.05, dialogue: thinking}
  - {at: 0.6, dialogue: idle}
  - dialogue: listening
`)) {
		states = append(states, l.Dialogue)
	}
	assert.Equal(t, []string{"listening", "thinking", "thinking", "settling", "attending", "attending"}, states)
}

func TestTheSeedAloneDecidesARun(t *testing.T) {
	s := parse(t, "character: c.yaml\nduration: 1\nscript: [{audio: speech.wav, config: {liveliness: 2}, moveTo: [1, 0, 1]}]")
	first := play(t, s)
	assert.Equal(t, first, play(t, s))
	hashes := map[string]bool{}
	for s.Seed = range 8 {
		hashes[play(t, s).last().Hash] = true
	}
	assert.Greater(t, len(hashes), 1)
}

func TestARecordingOfOtherArithmeticRunsWithAWarning(t *testing.T) {
	const text = "duration: 0.1\nrecorded: true\narithmetic: %d"
	same, other := parse(t, fmt.Sprintf(text, exact.Version)), parse(t, fmt.Sprintf(text, exact.Version+1))
	assert.Empty(t, same.Warnings())
	assert.Regexp(t, `s.yaml:3: arithmetic: .* bits may differ$`, strings.Join(other.Warnings(), "\n"))
	assert.Equal(t, play(t, same), play(t, other))
}

func TestTheHashCoversTheRoot(t *testing.T) {
	assert.NotEqual(t, play(t, parse(t, "duration: 0.1")).last().Hash, play(t, parse(t, "duration: 0.1\nscript: [warp: [0, 0, 1e-6]]")).last().Hash)
}

// failure returns the error of a scenario, without the name of its folder.
func failure(t *testing.T, path, text string) string {
	_, err := parseWith(path, []byte(text), Options{}, loadOnce)
	require.Error(t, err, text)
	return strings.ReplaceAll(filepath.ToSlash(err.Error()), filepath.ToSlash(filepath.Dir(path))+"/", "")
}

func TestMistakesAreFoundBeforeTheRun(t *testing.T) {
	path := folder(t)
	for text, want := range map[string]string{
		"version: 2":                                            "s.yaml:3: version: this is version 2",
		"rate: 0":                                               "s.yaml:3: rate: 0 is out of range",
		"limits: {slid: 1}":                                     `limits: unknown key "slid"; the closest is "slide"`,
		"limits: {NaN: -1}":                                     "s.yaml:3: limits.nan: a limit must not be negative",
		"walls: [point: [0, 0, 1]]":                             "walls[0]: a wall needs a normal",
		"ground: {slope: 50}":                                   "ground.slope: 50 is out of range",
		"ground: {step: -1}":                                    "ground.step: the depth",
		"script: [at: -1]":                                      "script[0].at: the time must not be negative",
		"script: [energy: 2]":                                   "script[0].energy: 2 is out of range",
		"script: [gait: jog]":                                   "script[0].gait: this goes with moveTo",
		"script: [hold: 1]":                                     "script[0].hold: this goes with pointAt or action",
		"script: [moveTo: []]":                                  "script[0].moveTo: ",
		"script: [speechLeft: -1]":                              "script[0].speechLeft: ",
		"script: [speechLeft: nevr]":                            "script[0].speechLeft: expected a number of seconds",
		"script: [stopAction: soon]":                            `unknown value "soon"`,
		"script: [profile: hots]":                               `the closest is "host"`,
		"script: [action: bow]":                                 `unknown action "bow"`,
		"script: [config: {liveliness: 3}]":                     "script[0].config.liveliness: 3 is out of range",
		"script: [host: {scale: -1}]":                           "script[0].host.scale: -1 is out of range",
		"script: [audio: none.wav]":                             "script[0].audio: open none.wav",
		"script: [audio: song.mp3]":                             "script[0].audio: song.mp3: this is an MP3 file",
		"script: [audio: silent.wav]":                           "silent.wav: the file holds no sound",
		"script: [say: {}]":                                     "script[0].say: give it audio, timing or both",
		"script: [say: {audio: song.mp3}]":                      "script[0].say.audio: song.mp3: this is an MP3 file",
		"script: [say: {timing: c.yaml}]":                       "script[0].say.timing: c.yaml: line 2: the timing is not JSON",
		"script: [say: {audio: speech.wav, timing: long.json}]": `script[0].say.timing: long.json: items[0] ("O"): it runs to 3 s, past the end`,
		"script: [{audio: a.wav, energy: 1}]":                   "the sound gives the energy",
	} {
		assert.Contains(t, failure(t, path, "character: c.yaml\nduration: 1\n"+text), want)
	}
	assert.Contains(t, failure(t, path, "seed: 1"), "s.yaml:1: duration: a scenario needs a duration")
}

func TestMistakesAreReportedTogether(t *testing.T) {
	path := folder(t)
	const text = `character: c.yaml
duration: 3
sede: 1
script:
  - {at: 2, action: wove}
  - {at: 1, dialogue: speeking}
  - config:
      talk: {wieght: 1}
`
	const seed, rest = `s.yaml:3: unknown key "sede"; the closest is "seed"` + "\n",
		`s.yaml:6: script[1].dialogue: unknown dialogue state "speeking"; the closest is "speaking"
s.yaml:8: script[2].config.talk: unknown key "wieght"; the closest is "weight"`
	assert.Equal(t, seed+`s.yaml:5: script[0].action: unknown action "wove"; the closest is "wave"`+"\n"+rest, failure(t, path, text))

	broken := "model: builtin:mannequin\nset:\n  idle: Idel\n"
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "c.yaml"), []byte(broken), 0o600))
	assert.Equal(t, `c.yaml:3: set.idle[0].clip: unknown clip "Idel"; the closest is "Idle"`+"\n"+seed+rest, failure(t, path, text))
}

func TestAMistakeThatOnlyTheRunShowsHasItsLineAndTick(t *testing.T) {
	r := parse(t, `duration: 2
script:
  - {at: 1, config: {idle: {intervalMax: 9}}}
  - {at: 0, config: {idle: {intervalMin: 12}}}
`).Start()
	assert.Regexp(t, `s.yaml:3: script\[0\].config.* \(at tick 61\)$`, r.Play(func() error { return nil }))
}

func TestAWatchedRunMeasuresAgainstItsGroundAndLeavesOutWarps(t *testing.T) {
	r := parse(t, `character: c.yaml
duration: 6
ground: {slope: 15}
limits: {penetration: 0.1, hover: 0.1, slip: 0.05, nan: 0, rest: 0}
script: [{at: 3, warp: {position: [0.2, 0, 0], yaw: 0}}]
`).Start()
	r.Watch()
	require.NoError(t, r.Play(func() error { return nil }))
	assert.NoError(t, r.CheckLimits())
	assert.Empty(t, r.Limits.Untested(r.Motion()))
	assert.Less(t, r.Motion().Hover.Value, 0.02, "the toes are 3 cm up the slope")
}

func TestTheGuideUsesAllSixPorts(t *testing.T) {
	s, err := Load(testassets.Path(t, "examples/guide.scenario.yaml"), Options{})
	require.NoError(t, err)
	peaks := map[string]float32{}
	for _, l := range play(t, s) {
		require.Len(t, l.Ports, 6)
		for name, port := range l.Ports {
			peaks[name] = max(peaks[name], port.Weight)
		}
	}
	for _, port := range []string{"locomotion", "talk", "walkingTalk", "beat", "point", "action"} {
		assert.Greater(t, peaks[port], float32(0.3), port)
	}
}

var token = regexp.MustCompile(`[\w.-]+|\s+|.`)

// mutate replaces, drops or repeats a few of a file's words and signs.
func mutate(text string, random *exact.Rand) string {
	odd := []string{"", "0", "-1", "1e-9", "1e9", "1e38", ".nan", "~", "[]", "{}", "[[]]", "true", "*a", "&a ", "\n", ": ", ",", "é", "1000000"}
	pick := func(n int) int { return int(random.Float() * float64(n)) }
	tokens := token.FindAllString(text, -1)
	for range 1 + pick(2) {
		i := pick(len(tokens))
		for tries := pick(6); tries > 0 && !strings.ContainsAny(tokens[i], "0123456789"); tries-- {
			i = pick(len(tokens)) // Odd numbers get further than odd signs.
		}
		if tokens[i] = odd[pick(len(odd))]; pick(4) == 0 {
			tokens[i] = tokens[pick(len(tokens))]
		}
	}
	return strings.Join(tokens, "")
}

func TestMutatedFilesRunOrSayWhere(t *testing.T) {
	path, random := folder(t), exact.NewRand(1, "mutations")
	ran := 0
	for i := range 1000 {
		script := effects[i%len(effects)].script
		text, rig := "character: c.yaml\nduration: 3\nground: {slope: 5, step: 0.3}\nscript: ["+script+"]", character
		if i%16 == 0 {
			rig = mutate(rig, &random)
		} else {
			text = mutate(text, &random)
		}
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "c.yaml"), []byte(rig), 0o600))
		require.NotPanics(t, func() {
			s, err := parseWith(path, []byte(text), Options{}, loadOnce)
			if err == nil {
				ran++
				s.Rate, s.Duration = 20, min(s.Duration, 3e9)
				r := s.Start()
				r.Watch()
				err = r.Play(func() error { return nil })
				assert.Zero(t, r.Motion().NaN, text)
			}
			if err != nil {
				lines := strings.Split(err.Error(), "\n")
				assert.False(t, slices.ContainsFunc(lines, func(l string) bool { return !strings.Contains(l, ".yaml:") }), "%s\n%s", text, err)
			}
		}, "%s\n%s", text, rig)
	}
	assert.Greater(t, ran, 40)
}
