package scenario

import (
	"encoding/json"
	"reflect"
	"regexp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// effects has, for each script, a figure of its six seconds and the range that it must lie in.
var effects = []struct {
	script    string
	figure    func(trace) float64
	low, high float64
}{
	{"{at: 1, profile: host}, {at: 3, action: bow}", playing("locomotion", 2, "IdleShift"), 1, 1},
	{"{config: {talk: {weight: 0.2}}, dialogue: speaking}", weightOf("talk", 2), 0.199, 0.201},
	{"{emotion: joy, dialogue: speaking}", playing("talk", 1, "TalkOpen"), 1, 1},
	{"{emotion: calm, dialogue: speaking}", playing("talk", 1, "Talk"), 1, 1},

	{"{dialogue: speaking}", weightOf("talk", 2), 0.449, 0.451},
	{"{dialogue: speaking, energy: 0}", weightOf("talk", 2), 0.089, 0.091},
	{"{dialogue: speaking, speechLeft: 2}", weightOf("talk", 3), 0, 0},
	{"{dialogue: speaking, speechLeft: 2}, {at: 0.5, dialogue: idle}, {at: 1, dialogue: speaking}", weightOf("talk", 4), 0.449, 0.451},
	{"{dialogue: speaking, partner: [0, 0, 9]}", weightOf("talk", 5), 0.51, 0.52},
	{"{dialogue: speaking, partner: [0, 0, 9]}, {at: 1, clearPartner: true}", weightOf("talk", 5), 0.449, 0.451},
	{"{at: 1, beat: 0.5}", weightOf("beat", 1.2), 0.499, 0.501},
	{"{at: 1, cue: greeting}", timeOf("cue"), 1, 1},
	{"{at: 1, cue: shrug}", timeOf(string(layers.EventCueMissing)), 1, 1},

	{"{at: 1, audio: speech.wav}", weightOf("talk", 1.9), 0.35, 0.45},
	{"{at: 1, audio: speech.wav}", weightOf("talk", 2.4), 0.09, 0.11},
	{"{at: 1, audio: speech.wav}", timeOf("beat"), 1, 1.05},
	{"{at: 1, audio: speech.wav}", inState("speaking", 3), 1, 1},
	{"{at: 1, audio: speech.wav}", inState("idle", 3.01), 1, 1},
	{"{say: speech.wav}, {at: 1, say: {timing: long.json}}", inState("speaking", 3.4), 1, 1},
	{"{say: {timing: long.json}}, {at: 1, stopAudio: true}", inState("interrupted", 1.01), 1, 1},
	{"{audio: speech.wav}, {at: 1, stopAudio: true}", inState("interrupted", 1.01), 1, 1},
	{"{audio: speech.wav}, {at: 1.5, audio: speech.wav}", inState("speaking", 3.4), 1, 1},

	{"{moveTo: [0, 0, 2]}", zAt(6), 1.98, 2.02},
	{"{moveTo: [[0, 0, 2], [0, 0, 1]]}", zAt(6), 0.98, 1.02},
	{"{moveTo: [0, 0, 40], gait: walk}", playing("locomotion", 4, "Walk"), 1, 1},
	{"{moveTo: [0, 0, 40], gait: JOG}", playing("locomotion", 4, "Jog"), 1, 1},
	{"{moveTo: [0, 0, 40], speed: 0.8}", travel(3, 4), 0.79, 0.81},
	{"{moveTo: [0, 0, 40], speed: 1}, {at: 2, stopMoving: true}", travel(2, 6), 0.05, 1.5},
	{"{moveTo: [0, 0, 40], speed: 1}, {at: 2, stopMoving: now}", travel(2, 6), 0, 0},
	{"{at: 1, setRoot: {position: [0, 0, 7]}}", zAt(1.01), 7, 7},
	{"{report: {position: [0, 0, 3], yaw: 45}}", yawAt(1), 44.999, 45.001},
	{"{groundFunc: true, groundAnswers: [[0.25]]}", func(l trace) float64 { return float64(l.last().Root.Position[1]) }, 0.25, 0.25},
	{"{dialogue: speaking, speechLeft: 2}, {at: 0.5, speechLeft: Never}", weightOf("talk", 4), 0.449, 0.451},
	{"{at: 1, beforePose: true, warp: [0, 0, 7]}", zAt(1), 7, 7},
	{"{at: 1, refused: true, action: nothing}", timeOf("rejected"), 1, 1},
	{"{face: 90}", yawAt(6), 89, 91},
	{"{at: 1, warp: [0, 0, 7]}", zAt(1.01), 7, 7},
	{"{warp: {position: [0, 0, 7], yaw: -45}}", yawAt(1), -45.001, -44.999},

	{"{host: {position: [0, 0, 5], velocity: [0, 0, -1]}}", zAt(2), 2.999, 3.001},
	{"{host: {yaw: 10, turnRate: 20}}", yawAt(2), 49.99, 50.01},
	{"{host: {scale: 2}}", func(l trace) float64 { return float64(l.last().Root.Scale) }, 2, 2},
	{"{host: {}, moveTo: [0, 0, 2]}", zAt(6), 1.9, 2.1},
	{"{host: {obey: false}, moveTo: [0, 0, 2]}", zAt(6), 0, 0},
	{"{host: {}}, {at: 1, warp: [0, 0, 3]}", zAt(2), 3, 3},
	{"{host: {velocity: [0, 0, 1]}}, {at: 1, takeRoot: true}", zAt(6), 1, 2},

	{"{pointAt: [2, 1, 2]}", weightOf("point", 6), 1, 1},
	{"{pointAt: [2, 1, 2], hold: 1}", timeOf("ending"), 1.2, 2},
	{"{pointAt: [2, 1, 2]}, {at: 2, stopPointing: true}", timeOf("ending"), 2, 2},
	{"{pointAt: [2, 1, 2]}, {at: 2, stopPointing: now}", timeOf("interrupted"), 2, 2},
	{"{pointAt: [2, 1, 2]}, {at: 2, track: [2, 1, -9]}", yawAt(6), 90, 180},

	{"{action: Say_Hello}", playing("action", 1, "Wave"), 1, 1},
	{"{action: wave, speed: 2}", func(l trace) float64 { return l.clip("action", 0.5).Time }, 0.999, 1.001},
	{"{action: wave, weight: 0.5}", weightOf("action", 1), 0.5, 0.5},
	{"{action: seated, fadeIn: 2}", weightOf("action", 1), 0.499, 0.501},
	{"{action: seated, fadeOut: 2}, {at: 1, stopAction: now}", weightOf("action", 2), 0.499, 0.501},
	{"{action: seated, hold: 3}", timeOf("ending"), 2.6, 3},
	{"{action: sit}, {at: 3, stopAction: true}", playing("action", 4, "StandUp"), 1, 1},
	{"{action: sit, anchor: {position: [0, 0, 1], yaw: 90}}", yawAt(6), 89, 91},
	{"{action: stubborn}, {at: 1, action: wave}", timeOf("rejected"), 1, 1},

	{"{at: 1, setState: down}", playing("controller", 2, "Sit"), 1, 1},
	{"{setState: up}, {at: 1, dispatch: rest}", timeOf("emit"), 1, 1},
	{"{setState: up}, {at: 2, set: {tired: true}}", timeOf("emit"), 2, 2},
	{"{post: rest, ttl: 4}, {at: 3, setState: up}", timeOf("emit"), 3, 3},
	{"{post: rest, ttl: 2}, {at: 3, setState: up}", weightOf("controller", 4), 0, 0},
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func playing(port string, at float64, name string) func(trace) float64 {
	return func(l trace) float64 { return truth(l.clip(port, at).Name == name) }
}

func inState(state string, at float64) func(trace) float64 {
	return func(l trace) float64 { return truth(l.at(at).Dialogue == state) }
}

func weightOf(port string, at float64) func(trace) float64 {
	return func(l trace) float64 { return l.weight(port, at) }
}

func travel(from, to float64) func(trace) float64 {
	return func(l trace) float64 { return l.z(to) - l.z(from) }
}

func timeOf(kind string) func(trace) float64 { return func(l trace) float64 { return l.when(kind) } }
func zAt(at float64) func(trace) float64     { return func(l trace) float64 { return l.z(at) } }

func yawAt(at float64) func(trace) float64 {
	return func(l trace) float64 { return float64(l.at(at).Root.Yaw) }
}

func TestEachKeyHasItsEffect(t *testing.T) {
	for _, c := range effects {
		got := c.figure(play(t, parse(t, "character: c.yaml\nduration: 6\nrate: 50\nscript: ["+c.script+"]")))
		assert.True(t, got >= c.low && got <= c.high, "%s: got %g, want %g to %g", c.script, got, c.low, c.high)
	}
}

func TestEveryKeyIsAmongTheEffects(t *testing.T) {
	var scripts string
	for _, c := range effects {
		scripts += c.script
	}
	for field := range reflect.TypeFor[item]().Fields() {
		if key, _ := yamlfile.Key(field); key != "" {
			assert.True(t, regexp.MustCompile(`\b`+key+":").MatchString(scripts), "no script uses %s", key)
		}
	}
}

func TestTheHostPassesItsHintsOn(t *testing.T) {
	r := parse(t, "duration: 1\nscript: [host: {velocity: [0, 0, 1], desiredSpeed: 2, steering: 90, distanceLeft: 3}]").Start()
	assert.NoError(t, r.Play(func() error { return nil }))
	assert.EqualValues(t, 2, *r.host.report.DesiredSpeed)
	assert.InDelta(t, 1.5708, *r.host.report.Steering, 1e-4)
	assert.InDelta(t, 2, *r.host.report.DistanceLeft, 0.01)
	assert.NotNil(t, r.Line(false).Motion)
}

func TestTheTraceHasTheMotionWhileAHostOwnsTheRoot(t *testing.T) {
	lines := play(t, parse(t, "duration: 3\nscript: [{at: 1, report: {position: [0, 0, 0]}, moveTo: [0, 0, 9]}, {at: 2, takeRoot: true}]"))
	assert.Nil(t, lines.at(1).Motion)
	assert.Positive(t, lines.at(2).Motion.Displacement[2])
	assert.Nil(t, lines.last().Motion)
}

func TestTheWorldConfinesTheRoot(t *testing.T) {
	for world, want := range map[string]mgl32.Vec3{
		"walls: {point: [0, 0, 1], normal: [0, 0, -2]}": {0, 0, 1},
		"ground: {slope: 45}":                           {0, 2.5, 2.5},
		"ground: {slope: -45, from: 1}":                 {0, -1.5, 2.5},
		"ground: {slope: 45, step: 1}":                  {0, 3, 2.5},
		"ground: {slope: 45, direction: 90}":            {0, 0, 2.5},
	} {
		got := play(t, parse(t, "character: c.yaml\nduration: 2.5\nscript: [host: {velocity: [0, 0, 1]}]\n"+world)).last().Root.Position
		assert.InDeltaSlice(t, want[:], got[:], 1e-3, world)
	}
}

func TestAControllersEventsHaveTheirStateAndArgs(t *testing.T) {
	events := play(t, parse(t, "character: c.yaml\nduration: 0.2\nrate: 10\nscript: [setState: up, {at: 0.1, dispatch: x, args: [2, true]}]")).last().Events
	text, err := json.Marshal(events)
	assert.NoError(t, err)
	assert.Contains(t, string(text), `"name":"x","detail":"none","state":"up","args":[2,1,0,0]}`)
}
