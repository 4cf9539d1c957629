package controller_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
)

func TestLeftoverTimeCarriesAcrossStepsJoinsAndStates(t *testing.T) {
	r := begin(t, `states:
  a: {next: b, timeline: [`+wait(0.1)+`, `+parallel("all", once("flinch"), wait(0.2))+`, `+wait(0)+`, `+emit("joined")+`]}
  b: {timeline: [`+loop("run")+`]}`)
	r.ok(r.Tick(2650*ms)).playing("run 0.25 1").notified("emit loop", "0.4 emit joined", "1.4 loop run", "2.4 loop run")
}

func TestAuthoredTimesRoundToMicrosecondsAndDueTimesUp(t *testing.T) {
	r := timeline(t, wait(0.1000004), emit("x"), with("idle", "speedRatio: 3"))
	r.to(0.8).notified("emit loop", "0.1 emit x", "0.433333334 loop idle", "0.766666667 loop idle")
}

func TestBranchesRunInTheOrderWritten(t *testing.T) {
	inner := parallel("all", emit("a"), sequence(wait(1), emit("d")), emit("b"))
	timeline(t, parallel("all", inner, sequence(emit("c"), wait(1), emit("e"))), emit("f")).
		to(1).notified("emit", "0 emit a", "0 emit b", "0 emit c", "1 emit d", "1 emit e", "1 emit f")
}

func TestJoiningAnyCancelsBranchesButNotTheirPlaybacks(t *testing.T) {
	slow := parallel("all", sequence(once("walk"), emit("late")), sequence(wait(0.5), emit("later")))
	r := timeline(t, parallel("any", slow, wait(0.2)), emit("on"))
	r.to(0.6).playing("walk 0.6 1").to(2).notified("emit statecomplete", "0.2 emit on", "1 statecomplete a")
}

func TestWaitEventMissesEarlierEventsAndFreesEveryWaiter(t *testing.T) {
	const waiter = "{type: waitEvent, event: go}"
	r := timeline(t, wait(1), parallel("all", sequence(waiter, emit("x")), sequence(waiter, emit("y"))), waiter, emit("z"))
	r.send("go", unhandled).to(2).notified("emit")
	r.send("go", consume).notified("emit event", "2 emit x", "2 emit y", "2 event go")
	r.send("go", consume).notified("emit", "2 emit z")
}

func TestStopSteps(t *testing.T) {
	const stopRun = "{type: stop, target: run, options: {fadeOut: 0.2}}"
	r := timeline(t, loop("idle"), loop("run"), loop("walk"), stopRun, wait(0.1), stopRun, wait(0.4), stopRun, wait(0.1), "{type: stop}")
	r.to(0.15).playing("idle 0.15 1", "run 0.15 0.25", "walk 0.15 1")
	r.to(0.55).playing("idle 0.55 1", "walk 0.55 1").to(0.6).playing().notified("statecomplete", "0.6 statecomplete a")
}

func TestEmitReachesListenersAndSendReachesMachines(t *testing.T) {
	r := begin(t, `states:
  a:
    timeline: [{type: emit, event: go, payload: {n: 2, s: "3"}}, `+wait(1)+`, {type: send, event: go, payload: [true]}, `+emit("after")+`]
    responses: [{event: go, target: {targetState: b}}]
  b:`)
	assert.Equal(t, map[string]any{"n": 2.0, "s": "3"}, r.heard[2].Payload)
	r.in("a").forget().to(1)
	assert.Equal(t, []any{true}, r.heard[4].Payload)
	r.notified("emit statechange event", "1 emit after", "1 statechange b", "1 event go")
}

func TestPlayOptions(t *testing.T) {
	for options, want := range map[string]string{
		"repeat: 2, speedRatio: 4, completionFadeOut: 0.2": "slash 1 0.5",
		"speedRatio: -0.5":                               "slash 0.7 1",
		"speedRatio: 0":                                  "slash 0 1",
		"weight: 0.5, fadeIn: 1.2":                       "slash 0.6 0.25",
		"range: {start: 0.1, end: 0.5}":                  "slash 0.3 1",
		"range: {start: cancel, end: {frame: 27}}":       "slash 0.5 1",
		"range: {end: {marker: cancel}}, speedRatio: -1": "slash 0.2 1",
		"range: {end: {frame: 0}}":                       "slash 0 1",
	} {
		t.Run(options, func(t *testing.T) { timeline(t, with("slash", options)).to(0.6).playing(want) })
	}
}

func TestSpeedFollowsItsParameter(t *testing.T) {
	r := begin(t, `{parameters: {pace: 2}, states: {a: {timeline: [`+with("run", "speedRatio: pace")+`, `+wait(0.3)+`, {type: set, parameter: pace, value: 0}]}}}`)
	r.to(0.2).playing("run 0.4 1").ok(r.Set("pace", -1)).to(0.3).playing("run 0.3 1").to(1).playing("run 0.3 1")
}

func TestReusingAnIDFadesItsHolder(t *testing.T) {
	r := timeline(t, "{type: play, clip: idle, id: x}", wait(0.2), "{type: play, clip: run, id: x, options: {fadeIn: 0.4}}")
	r.to(0.3).playing("idle 0.3 0.75", "run 0.1 0.25").to(0.7).playing("run 0.5 1")
}

func TestTheHostSteersPlaybacks(t *testing.T) {
	r := timeline(t, with("ticks", "fadeIn: 0.4"))
	p := r.Playback("ticks")
	r.to(0.1).ok(p.Pause()).to(0.2).playing("ticks 0.1 0.5")
	r.ok(p.Resume()).ok(p.SetSpeed(2)).ok(p.SetWeight(0.1, 200*ms)).to(0.3).playing("ticks 0.3 0.3").forget()
	r.ok(p.Seek(600*ms, false)).playing("ticks 0.6 0.3").ok(p.Seek(-ms, false)).playing("ticks 0 0.3").notified("marker")
	r.ok(p.Seek(700*ms, true)).notified("marker", "0.3 marker b", "0.3 marker a")
	assert.ErrorContains(t, p.SetWeight(1.2, 0), "outside the range 0 to 1")
	r.ok(p.Stop(400 * ms)).to(0.5).playing("ticks 0.1 0.15").notified("marker loop complete")
	assert.ErrorIs(t, p.Pause(), controller.ErrNotPlaying)
}

func TestFreezingStopsPlaybacksAndWaitsButNotFades(t *testing.T) {
	r := timeline(t, with("run", "fadeIn: 1"), wait(0.3), emit("x"))
	r.to(0.2).ok(r.Freeze(0, true)).to(0.7).playing("run 0.2 0.7").notified("emit")
	r.ok(r.Freeze(0, false)).to(1).playing("run 0.5 1").notified("emit", "0.8 emit x")
}

func TestACompletedPlaybackHandsOver(t *testing.T) {
	next := with("idle", "fadeIn: 0.2")
	timeline(t, once("flinch"), next).to(0.35).playing("flinch 0.3 0.75", "idle 0.05 0.25")
	timeline(t, with("flinch", "repeat: 1, completionFadeOut: 0.1"), wait(0.3), next).to(0.35).playing("flinch 0.3 0.5", "idle 0.05 0.25")
	timeline(t, once("flinch"), wait(0.01), next).to(0.3).playing()
	r := begin(t, `states: {a: {timeline: [`+wait(0.3)+`, `+next+`], responses: [{event: e, onActive: keep, target: {steps: `+once("flinch")+`}}]}}`)
	r.send("e", steps).to(0.35).playing("idle 0.05 0.25")
}

func TestMarkersFireInTravelOrder(t *testing.T) {
	r := timeline(t, with("ticks", "repeat: 2"))
	r.ok(r.Tick(5000*ms)).notified("marker loop complete",
		"0 marker first", "0.5 marker b", "0.5 marker a", "1 marker last", "1 loop ticks",
		"1 marker first", "1.5 marker b", "1.5 marker a", "2 marker last", "2 complete ticks")
	timeline(t, with("ticks", "speedRatio: -1")).to(1).notified("marker loop",
		"0 marker last", "0.5 marker b", "0.5 marker a", "1 marker first", "1 loop ticks", "1 marker last")
}

func TestAMarkerCarriesItsDetailsAndIsAwaitedByID(t *testing.T) {
	r := timeline(t, "{type: play, clip: attack, id: swing}", marker("h1"), emit("x")).forget().to(0.4)
	require.Len(t, r.heard, 2)
	assert.Equal(t, controller.Notification{
		Time: 300 * ms, Kind: controller.KindMarker, Machine: "controller", State: "a",
		Name: "hit", MarkerID: "h1", Playback: "swing", Clip: "attack", Payload: 7,
	}, r.heard[0])
}

func TestAFrameIsASilentMarker(t *testing.T) {
	const frame = "{type: waitFrame, frame: 6}"
	timeline(t, loop("run"), parallel("all", sequence(frame, emit("x"), frame, emit("y")))).
		to(3).notified("emit marker", "0.2 emit x", "1.2 emit y")
}

func TestAnEarlierCrossingSatisfiesOneWaitInEachBranch(t *testing.T) {
	twice := sequence(marker("hit"), emit("first"), marker("hit"), emit("second"))
	r := timeline(t, loop("attack"), wait(0.3), parallel("all", twice, sequence(marker("hit"), emit("other"))))
	r.to(1.2).notified("emit", "0.3 emit first", "0.3 emit other", "1.1 emit second")
	timeline(t, once("attack"), marker("end"), emit("x")).to(1).notified("emit", "0.8 emit x")
	timeline(t, loop("attack"), wait(0.301), marker("hit"), emit("x")).to(2).notified("emit", "1.1 emit x")
}

func TestACancelledAttackNeverHits(t *testing.T) {
	hit := sequence(marker("hit"), emit("hit"))
	r := timeline(t, loop("attack"), parallel("all", hit, sequence(wait(0.2), "{type: stop, options: {fadeOut: 1}}")), emit("joined"), hit)
	r.to(2).notified("emit marker statecomplete", "0.2 emit joined", "0.2 statecomplete a")
}

func TestWindowsClose(t *testing.T) {
	const kinds = "windowopen windowclose"
	timeline(t, loop("slash")).to(1).notified(kinds, "0.4 windowopen cancel", "0.7 windowclose cancel")
	timeline(t, with("slash", "speedRatio: -1")).to(1).notified(kinds, "0.3 windowopen cancel", "0.6 windowclose cancel")
	timeline(t, with("slash", "repeat: 1, range: {end: 0.5}")).to(1).notified(kinds, "0.4 windowopen cancel", "0.5 windowclose cancel")
	r := timeline(t, loop("slash")).to(0.5)
	r.ok(r.Stop(500*ms)).to(1).notified(kinds, "0.4 windowopen cancel", "0.5 windowclose cancel")
}

func TestZeroLengthClips(t *testing.T) {
	const kinds = "marker loop complete statecomplete"
	timeline(t, with("pose", "repeat: 3")).playing().notified(kinds, "0 marker struck", "0 complete pose", "0 statecomplete a")
	timeline(t, loop("pose")).to(1).playing("pose 0 1").notified(kinds, "0 marker struck")
}

func TestAWindowCanBeAskedAbout(t *testing.T) {
	r := timeline(t, loop("slash"))
	open := func(at float64) bool { return r.to(at).WindowOpen(0, "cancel") }
	assert.Equal(t, []bool{false, true, true, false, true}, []bool{open(0.399), open(0.4), open(0.699), open(0.7), open(1.5)})
	assert.False(t, r.WindowOpen(1, "cancel") || r.WindowOpen(0, "hit") || r.ok(r.Stop(ms)).WindowOpen(0, "cancel"))
}

func TestAFrameIsCountedAtItsClipsRate(t *testing.T) {
	lib := library()
	check(lib.AddClip(must(anim.Bake(lib.Rig().Skeleton(), anim.Animation{Name: "film", Duration: time.Second, FrameRate: 24}))))
	r := newRun(t, must(compileText(one(loop("film")+", {type: waitFrame, frame: 6}, "+emit("x")), lib)))
	r.ok(r.Start()).to(1).notified("emit", "0.25 emit x")
}
