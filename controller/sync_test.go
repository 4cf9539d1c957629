package controller_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSyncPicksTheStart(t *testing.T) {
	// The source is at 0.3 of 1 s, a quarter of the way from "left" to "right".
	for _, c := range []struct{ clip, sync, want string }{
		{"rotate", "mode: normalized", "rotate 0.6 1"},
		{"rotate", "mode: time", "rotate 0.3 1"},
		{"sprint", "mode: marker", "sprint 0.45 1"},
		{"rotate", "mode: marker", "rotate 0.6 1"},
		{"rotate", "offset: 0.25", "rotate 1.1 1"},
		{"rotate", "mode: time, offset: 0.25", "rotate 0.55 1"},
		{"rotate", "offset: -0.5", "rotate 1.6 1"},
		{"rotate", "offset: -0.5, wrap: false", "rotate 0 1"},
	} {
		t.Run(c.clip+" "+c.sync, func(t *testing.T) {
			r := timeline(t, loop("stroll"), wait(0.3), with(c.clip, "sync: {target: stroll, "+c.sync+"}"))
			r.to(0.3).playing("stroll 0.3 1", c.want)
		})
	}
	timeline(t, loop("stroll"), wait(1.05), with("sprint", "sync: {target: stroll, mode: marker}")).
		to(1.05).playing("stroll 0.05 1", "sprint 0.325 1")
}

func TestSyncSources(t *testing.T) {
	synced := with("rotate", "sync: x")
	const first, second = "{type: play, clip: run, id: x}", "{type: play, clip: walk, id: x, options: {fadeIn: 1}}"
	timeline(t, first, wait(0.1), second, wait(0.1), "{type: stop, options: {fadeOut: 1}}", synced).
		to(0.2).playing("run 0.2 0.9", "walk 0.1 0.1", "rotate 0.2 1")
	timeline(t, first, "{type: stop}", wait(0.2), synced).to(0.2).playing("rotate 0 1")
	timeline(t, "{type: play, clip: pose, id: x}", wait(0.2), with("rotate", "sync: {target: x, offset: 0.5}")).
		to(0.2).playing("pose 0 1", "rotate 0 1")
	timeline(t, first, wait(0.75), with("rotate", "repeat: 1, sync: x")).to(2).notified("complete", "1.25 complete rotate")
	begin(t, `machines:
  - {name: legs, states: {a: {timeline: [`+first+`]}}}
  - {name: arms, initial: a, states: {a: {timeline: [`+wait(0.2)+`, `+with("rotate", "sync: legs/x")+`]}}}`).
		to(0.2).playing("run 0.2 1", "rotate 0.4 1")
}

func TestFollowingLastsAsLongAsTheSource(t *testing.T) {
	r := timeline(t, loop("run"), with("rotate", "sync: {target: run, follow: true}"))
	source := r.Playback("run")
	r.ok(source.SetSpeed(2)).to(0.1).playing("run 0.2 1", "rotate 0.4 1")
	r.ok(source.Pause()).to(0.2).playing("run 0.2 1", "rotate 0.4 1")
	r.ok(source.Resume()).ok(source.Stop(100 * ms)).to(0.4).playing("rotate 0.9 1")
}

const blends = `
parameters: {x: 0, y: 0, armed: false}
blends:
  move: {parameters: x, children: [{clip: pose, at: -1}, {clip: stroll, at: 0}, {clip: sprint, at: 2}]}
  plane:
    parameters: [x, y]
    children: [{clip: idle, at: [0, 0]}, {clip: walk, at: [1, 0]}, {clip: run, at: [0, 1]}]
  nested: {parameters: y, children: [{blend: move, at: 0}, {clip: stroll, at: 1}]}
`

func blending(t *testing.T, blend string) *run {
	return begin(t, blends+"states: {a: {timeline: {steps: {type: play, blend: "+blend+"}}}}")
}

func (r *run) place(x, y float64) *run { return r.ok(r.Set("x", x)).ok(r.Set("y", y)).ok(r.Tick(0)) }

func TestBlendWeights(t *testing.T) {
	r := blending(t, "move")
	r.place(0.5, 0).playing("stroll 0 0.75", "sprint 0 0.25").place(1e300, 0).playing("sprint 0 1").place(-5, 0).playing("pose 0 1")
	r = blending(t, "plane")
	r.place(1, 0).playing("walk 0 1").place(0.5, 0.25).playing("idle 0 0.4", "walk 0 0.4", "run 0 0.2")
	blending(t, "nested").place(1, 0.5).playing("stroll 0 0.75", "sprint 0 0.25")
}

func TestABlendSharesOnePhaseAndItsHeaviestClipFiresMarkers(t *testing.T) {
	r := blending(t, "move").place(1, 0) // A cycle lasts 0.75 s, and the tie goes to the stroll.
	r.to(0.3).playing("stroll 0.4 0.5", "sprint 0.2 0.5").notified("marker", "0.15 marker left")
	r.place(2, 0).to(0.6).playing("sprint 0 1").notified("marker loop", "0.5 marker left", "0.6 loop move")
	r.place(-0.75, 0).to(0.85).playing("pose 0 0.75", "stroll 0.25 0.25")
}

func TestABlendIsASyncSourceByItsHeaviestClip(t *testing.T) {
	r := begin(t, blends+`states: {a: {timeline: [{type: set, parameter: x, value: 1.5}, {type: play, blend: move}, `+
		wait(0.25)+`, `+with("rotate", "sync: {target: move, mode: time}")+`]}}`)
	r.to(0.25).playing("stroll 0.4 0.25", "sprint 0.2 0.75", "rotate 0.2 1")
}

func TestParameterWritesAreCheckedAndWaitForSettling(t *testing.T) {
	r := blending(t, "move")
	assert.ErrorContains(t, r.Set("x", math.NaN()), `"x" cannot be NaN`)
	assert.ErrorContains(t, r.Set("armed", 2), "is a boolean")
	r.ok(r.SetBool("armed", true)).ok(r.Set("x", 2)).playing("stroll 0 1")
	assert.Equal(t, []float64{2, 1}, []float64{must(r.Parameter("x")), must(r.Parameter("armed"))})
	r.send("nudge", unhandled).playing("sprint 0 1")
}

func TestASyncedReversePlayStartsAWholePass(t *testing.T) {
	timeline(t, loop("run"), with("walk", "repeat: 1, speedRatio: -1, sync: run")).to(0.25).playing("run 0.25 1", "walk 0.75 1")
}

func TestACallSeesTheLeadThatAParameterWriteChose(t *testing.T) {
	r := begin(t, blends+`states: {a: {timeline: [{type: play, blend: move}],
  responses: {event: e, onActive: keep, target: {steps: `+with("rotate", "sync: {target: move, mode: time}")+`}}}}`)
	r.to(0.4).ok(r.Set("x", 2)).send("e", steps).playing("sprint 0.2 1", "rotate 0.2 1")
}

func TestASyncThatDoesNotWrapStopsAtTheEnd(t *testing.T) {
	r := timeline(t, loop("run"), wait(0.3), with("rotate", "repeat: 1, sync: {target: run, offset: 1, wrap: false}"))
	r.to(3).notified("complete", "0.3 complete rotate")
}
