package graph_test

import (
	"testing"
	"time"
)

// syncing is at 0.2 s in state a, with a route about to fire to a state that plays these steps.
func syncing(t *testing.T, steps, transition string) *run {
	t.Helper()
	return begin(t, "states: {a: {clip: ten}, b: {timeline: ["+steps+"]}}\n"+
		"routes: [{from: a, event: go, to: b, transition: "+transition+"}]").to(200 * ms).fire("go")
}

func TestASyncedTargetIsShownWhereItWillEnter(t *testing.T) {
	const synced = "{type: play, clip: twenty, options: {sync: {target: ten, offset: 0.1, follow: true}}}"
	for _, c := range []struct {
		transition   string
		halfWay, end float64
	}{
		{"{type: running_blend, duration: 0.4, curve: linear}", (10.4 + 20.5) / 2, 20.7},
		{"{type: running_blend, duration: 0.4, curve: linear, sample_to: false}", (10.4 + 20.5) / 2, 20.7},
		{"{type: running_blend, duration: 0.4, curve: linear, advance_to: true}", (10.4 + 20.5) / 2, 20.7},
		{"{type: running_blend, duration: 0.4, curve: linear, advance_from: false}", (10.2 + 20.3) / 2, 20.3},
		{"{type: entry_gain_ramp, duration: 0.4}", 20.3, 20.3},
	} {
		t.Run(c.transition, func(t *testing.T) {
			syncing(t, synced, c.transition).to(400*ms).shows("a", c.halfWay).to(600*ms).shows("b", c.end).tick(time.Microsecond).shows("b", c.end)
		})
	}
}

func TestASyncMayPassThroughAnotherOfTheTargetsPlays(t *testing.T) {
	const steps = "{type: play, clip: arm, options: {weight: 0, sync: ten}}, {type: play, clip: twenty, options: {sync: arm}}"
	syncing(t, steps, "{type: running_blend, duration: 0.4}").to(600*ms).shows("b", 20.6).tick(ms).shows("b", 20.601)
}

func TestATargetsOwnPlaysLeaveItsSourceToSyncTo(t *testing.T) {
	begin(t, `states:
  a: {timeline: [{type: play, clip: ten}, {type: play, clip: thirty, options: {weight: 0}}]}
  b: {timeline: [{type: play, clip: arm}, {type: play, clip: twenty, options: {sync: ten}}]}`).
		to(200*ms).request("b", "", 0).to(300*ms).shows("b", 20.3)
}

func TestAnEntryFrameOwesNothingToTheOrderOfStates(t *testing.T) {
	const late = "{timeline: [{type: play, clip: twenty, options: {sync: {target: thirty, offset: 0.5}}}]}"
	begin(t, "states: {c: {clip: thirty}, a: "+late+"}").shows("a", 20).tick(ms).shows("a", 20.001)
}
