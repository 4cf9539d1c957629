package golden

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// comparison follows one run beside what was recorded of it, and keeps the first difference of each kind.
type comparison struct {
	run      *Run
	camera   camera
	compared []int     // Indices of the camera's joints.
	unit     Tolerance // What differences are measured against.
	limit    Tolerance // What they may reach: zero in an exact comparison.

	Failure
	history               history
	wantEvents, gotEvents []event
	now                   Difference // The tick that is being compared.
	differs               bool       // Whether that tick does.
	first, worst          *shot      // Of the poses that differ; or if none does, the one nearest the difference.

	// These are clues to the cause.
	drifted      bool     // Whether the root was off at all, at the first tick that differs.
	ranks, times string   // What the first such tick to show it says about these.
	retuned      []string // How the config last differed, up to the first tick that does.
}

func newComparison(c *checker, run *Run, cam camera, compared []int) *comparison {
	x := &comparison{run: run, camera: cam, compared: compared, unit: c.tolerance, Failure: Failure{Run: run.Name}}
	if !c.exact {
		x.limit = c.tolerance
	}
	return x
}

// over reports whether a difference is beyond a limit, as NaN always is.
func over(difference, limit float64) bool {
	const slack = 1e-11 // For the rounding of a difference of decimals.
	return !(math.Abs(difference) <= limit+slack)
}

// timeLimit is how many seconds an event or a tick may move.
func (x *comparison) timeLimit() float64 {
	if x.camera.exact {
		return 0
	}
	return 0.001
}

// differ adds a difference at the present tick, unless an earlier tick had its kind.
func (x *comparison) differ(kind, format string, args ...any) {
	x.differs = true
	earlier := func(d Difference) bool { return d.Kind == kind && d.Tick != x.now.Tick }
	if slices.ContainsFunc(x.Differences, earlier) {
		return
	}

	d := x.now
	d.Kind = kind
	d.Message = fmt.Sprintf(format, args...)
	x.Differences = append(x.Differences, d)
}

// observe takes in a tick, with the state that the file has for it at a line.
func (x *comparison) observe(m *moment, want *state, line int) {
	got := x.camera.take(m)
	x.now = Difference{Tick: got.tick, Time: got.time, Line: line}
	x.differs = false
	x.wantEvents = append(x.wantEvents, want.events...)
	x.gotEvents = append(x.gotEvents, got.events...)
	x.history.add(x.now, want, &got)
	if x.Ticks == 0 && !maps.Equal(got.config, want.config) {
		x.retuned = got.config.changesSince(want.config)
	}

	x.compareStates(m, want, &got)
	if !x.differs {
		return
	}

	x.Ticks++
	if x.Ticks == 1 {
		x.drifted = got.root != want.root
	}
	x.ranks = cmp.Or(x.ranks, swappedRanks(want, &got))
	x.times = cmp.Or(x.times, movedClip(want, &got))
}

// compareStates compares all of a tick but its events.
func (x *comparison) compareStates(m *moment, want, got *state) {
	if over(got.time-want.time, x.timeLimit()) {
		x.differ(kindTime, "the tick ends at %g s, expected %g s", got.time, want.time)
	}
	if got.dialogue != want.dialogue {
		x.differ(kindDialogue, "the dialogue state is %q, expected %q", got.dialogue, want.dialogue)
	}
	x.compareWeights(want, got)
	x.compareRoots(want.root, got.root)

	if want.pose != nil {
		got.pose = x.camera.measure(m.pose, x.camera.digits)
		x.comparePoses(m, want, got)
	}

	// The means cover every joint of the file, and add nothing to a pose's tick that already differs.
	allJoints := len(x.compared) == len(x.camera.joints)
	if allJoints && (want.pose == nil || !x.differs) {
		x.compareMeans(want, got)
	}

	// The hash is mentioned only when nothing else shows a difference.
	if x.camera.exact && got.hash != want.hash {
		if len(x.Differences) == 0 && !x.differs {
			x.differ(kindBits, "the bits differ, by less than the file's decimals show at this tick")
		}
		x.differs = true
	}
}

func (x *comparison) compareWeights(want, got *state) {
	expected := want.weights()
	actual := got.weights()

	tracks := slices.AppendSeq(slices.Collect(maps.Keys(expected)), maps.Keys(actual))
	key := func(t track) string { return t.port + "\x00" + t.String() } // A port's clips come before the port.
	slices.SortFunc(tracks, func(a, b track) int { return cmp.Compare(key(a), key(b)) })

	for _, t := range slices.Compact(tracks) {
		if !over(actual[t]-expected[t], x.limit.Weight) {
			continue
		}
		if t.isClip {
			x.differ(kindClip, "%v has a desired weight of %g, expected %g", t, actual[t], expected[t])
			x.history.suspect(t)
		} else {
			x.differ(kindPort, "%v has a weight of %g, expected %g", t, actual[t], expected[t])
		}
	}
}

// compareMeans needs no pose: if a mean is beyond the tolerance, so is some joint.
func (x *comparison) compareMeans(want, got *state) {
	// Both sides have been rounded, which the limits allow for.
	d := x.camera.digits
	centreLimit := x.limit.Millimetres + 2/math.Pow10(d.centre())
	morphLimit := x.limit.Weight + 1/math.Pow10(d.weights)

	if off := distance(got.centre, want.centre); over(off, centreLimit) {
		x.differ(kindMean, "the mean of the joints is %s mm off", figure(off))
	}
	if over(got.morphs-want.morphs, morphLimit) {
		x.differ(kindMorphs, "the mean of the morph weights is %g, expected %g", got.morphs, want.morphs)
	}
}

func distance(a, b [3]float64) float64 { return vector(a).Sub(vector(b)).Len() }

func (x *comparison) compareRoots(want, got root) {
	off := distance(got.at, want.at)
	radians := exact.Wrap(exact.Radians(got.yaw - want.yaw))
	turn := round(exact.Degrees(radians), x.camera.digits.degrees)

	if over(off, x.limit.Millimetres) || over(turn, x.limit.Degrees) {
		x.differ(kindRoot, "the root is %s mm and %s° off", figure(off), figure(math.Abs(turn)))
	}
	if over(ratio(got.scale, want.scale), x.limit.Weight) {
		x.differ(kindRoot, "the root's scale is %g, expected %g", got.scale, want.scale)
	}
}

// ratio returns the difference of two scales as a fraction of the larger.
func ratio(a, b float64) float64 {
	const leastScale = 1e-4 // So that two scales of nearly zero are alike.
	return math.Abs(a-b) / max(math.Abs(a), math.Abs(b), leastScale)
}

// compareEvents takes them as one series, since a slight change of time may
// carry one into the next tick.
func (x *comparison) compareEvents() {
	want, got := x.wantEvents, x.gotEvents
	for len(want) > 0 && len(got) > 0 && x.sameEvent(&want[0], &got[0]) {
		want = want[1:]
		got = got[1:]
	}
	if len(want) == 0 && len(got) == 0 {
		return
	}

	differ := func(tick int64, format string, args ...any) {
		x.now = x.history.at(tick)
		x.differ(kindEvent, format, args...)
	}
	// Looking one event ahead tells one that was added or dropped from one that has changed.
	switch {
	case len(want) == 0, len(got) > 1 && x.sameEvent(&want[0], &got[1]):
		differ(got[0].tick, "there is an unexpected event: %v", &got[0])
	case len(got) == 0, len(want) > 1 && x.sameEvent(&want[1], &got[0]):
		differ(want[0].tick, "an event is missing: %v", &want[0])
	default:
		differ(min(want[0].tick, got[0].tick), "the event is: %v; expected: %v", &got[0], &want[0])
	}
}

func (x *comparison) sameEvent(a, b *event) bool {
	if a.kind != b.kind || a.text != b.text {
		return false
	}
	retimed := over(a.time-b.time, x.timeLimit()) || over(a.duration-b.duration, x.timeLimit())
	moved := over(distance(a.at, b.at), x.limit.Millimetres)
	return !retimed && !moved
}

// finish returns the failure, or nil if the run matched.
func (x *comparison) finish() *Failure {
	x.compareEvents()
	if len(x.Differences) == 0 {
		return nil
	}

	slices.SortStableFunc(x.Differences, func(a, b Difference) int { return cmp.Compare(a.Tick, b.Tick) })
	x.Tick = x.Differences[0].Tick
	x.Time = x.Differences[0].Time
	x.Causes = x.causes()
	return &x.Failure
}
