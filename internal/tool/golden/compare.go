package golden

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// comparison follows one run beside its record, and keeps the first difference of each kind.
type comparison struct {
	run      *Run
	camera   camera
	compared []int
	unit     Tolerance // What differences are measured against.
	limit    Tolerance // What they may reach: zero in an exact comparison.

	Failure
	history      history
	want, got    []event
	now          Difference // The tick that is being compared.
	differs      bool       // Whether that tick does.
	first, worst *shot      // Of the poses that differ; or if none does, the one nearest the difference.
	drifted      bool       // Whether the root was off at all, at the first tick that differs.
	ranks, times string     // What the first such tick to show it says about these.
	retuned      []string   // How the config last differed, up to the first tick that does.
}

func newComparison(c *checker, run *Run, cam camera, compared []int) *comparison {
	x := &comparison{run: run, camera: cam, compared: compared, unit: c.tolerance, Failure: Failure{Run: run.Name}}
	if !c.exact {
		x.limit = c.tolerance
	}
	return x
}

// over is true of NaN. Its slack is for the rounding of a difference of decimals.
func over(difference, limit float64) bool { return !(math.Abs(difference) <= limit+1e-11) }

// timeLimit is how many seconds an event or a tick may move.
func (x *comparison) timeLimit() float64 {
	if x.camera.exact {
		return 0
	}
	return 0.001
}

// differ records a difference at the present tick, unless an earlier one had its kind.
func (x *comparison) differ(kind, format string, args ...any) {
	x.differs = true
	if !slices.ContainsFunc(x.Differences, func(d Difference) bool { return d.Kind == kind && d.Tick != x.now.Tick }) {
		d := x.now
		d.Kind, d.Message = kind, fmt.Sprintf(format, args...)
		x.Differences = append(x.Differences, d)
	}
}

func (x *comparison) observe(m *moment, want *state, line int) {
	got := x.camera.take(m)
	x.now = Difference{Tick: got.tick, Time: got.time, Line: line}
	x.differs = false
	x.want = append(x.want, want.events...)
	x.got = append(x.got, got.events...)
	x.history.add(x.now, want, &got)
	if x.Ticks == 0 && !maps.Equal(got.config, want.config) {
		x.retuned = got.config.changesSince(want.config)
	}

	if over(got.time-want.time, x.timeLimit()) {
		x.differ("time", "the tick ends at %g s, expected %g s", got.time, want.time)
	}
	if got.dialogue != want.dialogue {
		x.differ("dialogue", "the dialogue state is %q, expected %q", got.dialogue, want.dialogue)
	}
	x.compareWeights(want, &got)
	x.compareRoots(want, &got)
	if want.pose != nil {
		got.pose = x.camera.measure(m.pose, x.camera.digits)
		x.comparePoses(m, want, &got)
	}
	if len(x.compared) == len(x.camera.joints) && (want.pose == nil || !x.differs) {
		x.compareMeans(want, &got)
	}
	if x.camera.exact && got.hash != want.hash {
		if len(x.Differences) == 0 && !x.differs {
			x.differ("bits", "the bits differ, by less than the file's decimals show at this tick")
		}
		x.differs = true
	}
	if x.differs {
		x.Ticks++
		if x.Ticks == 1 {
			x.drifted = got.root != want.root
		}
		x.ranks, x.times = cmp.Or(x.ranks, swappedRanks(want, &got)), cmp.Or(x.times, movedClip(want, &got))
	}
}

func (x *comparison) compareWeights(want, got *state) {
	expected := want.weights()
	actual := got.weights()
	tracks := slices.AppendSeq(slices.Collect(maps.Keys(expected)), maps.Keys(actual))
	slices.SortFunc(tracks, func(a, b track) int { return cmp.Compare(a.port+"\x00"+a.String(), b.port+"\x00"+b.String()) })
	for _, t := range slices.Compact(tracks) {
		switch {
		case !over(actual[t]-expected[t], x.limit.Weight):
		case t.isClip:
			x.differ("clip", "%v has a desired weight of %g, expected %g", t, actual[t], expected[t])
			x.history.suspect(t)
		default:
			x.differ("port", "%v has a weight of %g, expected %g", t, actual[t], expected[t])
		}
	}
}

// compareMeans needs no pose: if a mean is beyond the tolerance, so is some joint.
func (x *comparison) compareMeans(want, got *state) {
	d := x.camera.digits
	if off := vector(got.centre).Sub(vector(want.centre)).Len(); over(off, x.limit.Millimetres+2/math.Pow10(d.centre())) {
		x.differ("mean", "the mean of the joints is %s mm off", figure(off))
	}
	if over(got.morphs-want.morphs, x.limit.Weight+1/math.Pow10(d.weights)) {
		x.differ("morphs", "the mean of the morph weights is %g, expected %g", got.morphs, want.morphs)
	}
}

func (x *comparison) compareRoots(want, got *state) {
	a := got.root
	b := want.root
	off := vector([3]float64(a[:3])).Sub(vector([3]float64(b[:3]))).Len()
	turn := round(exact.Degrees(exact.Wrap(exact.Radians(a[3]-b[3]))), x.camera.digits.degrees)
	if over(off, x.limit.Millimetres) || over(turn, x.limit.Degrees) {
		x.differ("root", "the root is %s mm and %s° off", figure(off), figure(math.Abs(turn)))
	}
	if over(ratio(a[4], b[4]), x.limit.Weight) {
		x.differ("root", "the root's scale is %g, expected %g", a[4], b[4])
	}
}

// ratio returns the difference of two scales as a part of the larger.
func ratio(a, b float64) float64 { return math.Abs(a-b) / max(math.Abs(a), math.Abs(b), 1e-4) }

func (x *comparison) comparePoses(m *moment, want, got *state) {
	joints := x.camera.joints
	expected := place(joints, want.pose)
	actual := place(joints, got.pose)
	var worst JointDifference
	count := 0
	at := x.compared[0]
	source := x.compared[0]
	ownMost := 0.0
	for _, i := range x.compared {
		d := JointDifference{Name: joints[i].name, Tick: got.tick, Time: got.time}
		d.measure(expected[i], actual[i], &want.pose[i], &got.pose[i])
		if !d.over(x.limit) {
			continue
		}
		count++
		if count == 1 || d.size(x.unit) > worst.size(x.unit) {
			worst = d
			at = i
		}
	}
	if count == 0 {
		if x.Worst == nil && (x.first == nil || len(x.Differences) == 0 || x.first.tick < x.Differences[0].Tick) {
			x.first = x.shoot(m, want, expected, nil, at)
		}
		return
	}
	// Of the worst joint and its ancestors, the source has changed most in its own parent.
	for i := at; i >= 0; i = joints[i].parent {
		var own JointDifference
		a := &want.pose[i]
		b := &got.pose[i]
		own.measure(frame{at: vector(a.at), turn: a.rotation()}, frame{at: vector(b.at), turn: b.rotation()}, a, b)
		if !(own.size(x.unit) < ownMost) {
			source = i
			ownMost = own.size(x.unit)
		}
	}
	worst.Source = joints[source].name
	x.Poses++
	x.differ("joints", "%d of %d joints are off; the worst is %v", count, len(x.compared), &worst)
	if x.Worst != nil && !(worst.size(x.unit) > x.Worst.size(x.unit)) {
		return
	}
	x.worst = x.shoot(m, want, expected, &worst, at)
	if x.Worst == nil {
		x.first = x.worst
	}
	x.Worst = &worst
	if m.character != nil {
		explanation, _ := m.character.Explain(x.camera.to[source]) // The joint is its skeleton's.
		x.Explanation = explanation.String()
	}
}

func (d *JointDifference) measure(want, got frame, a, b *local) {
	d.Millimetres = got.at.Sub(want.at).Len()
	if got.turn != want.turn {
		d.Degrees = exact.Degrees(want.turn.Angle(got.turn))
	}
	for k := range a.scale {
		d.Scale = max(d.Scale, ratio(a.scale[k], b.scale[k]))
	}
	for k := range max(len(a.morphs), len(b.morphs)) {
		off := 1.0 // For one that has come or gone.
		if k < min(len(a.morphs), len(b.morphs)) {
			off = math.Abs(a.morphs[k] - b.morphs[k])
		}
		d.Morph = max(d.Morph, off)
	}
	for _, x := range []*float64{&d.Millimetres, &d.Degrees, &d.Scale, &d.Morph} {
		if !exact.Finite(*x) {
			*x = math.MaxFloat32 // JSON has no NaN.
		}
	}
}

func (d *JointDifference) over(t Tolerance) bool {
	return over(d.Millimetres, t.Millimetres) || over(d.Degrees, t.Degrees) || over(d.Scale, t.Weight) || over(d.Morph, t.Weight)
}

// size is a sum, so that of joints that are turned alike, the furthest off is the worst.
func (d *JointDifference) size(t Tolerance) float64 {
	return d.Millimetres/t.Millimetres + d.Degrees/t.Degrees + (d.Scale+d.Morph)/t.Weight
}

// compareEvents takes them as one series, since a slight change of time may
// carry one into the next tick.
func (x *comparison) compareEvents() {
	same := func(a, b *event) bool {
		return a.kind == b.kind && a.text == b.text && !over(a.time-b.time, x.timeLimit()) &&
			!over(a.duration-b.duration, x.timeLimit()) && !over(vector(a.at).Sub(vector(b.at)).Len(), x.limit.Millimetres)
	}
	want := x.want
	got := x.got
	for len(want) > 0 && len(got) > 0 && same(&want[0], &got[0]) {
		want = want[1:]
		got = got[1:]
	}
	differ := func(tick int64, format string, args ...any) {
		x.now = x.history.at(tick)
		x.differ("event", format, args...)
	}
	switch {
	case len(want) == 0 && len(got) == 0:
	case len(want) == 0 || len(got) > 1 && same(&want[0], &got[1]):
		differ(got[0].tick, "there is an unexpected event: %v", &got[0])
	case len(got) == 0 || len(want) > 1 && same(&want[1], &got[0]):
		differ(want[0].tick, "an event is missing: %v", &want[0])
	default:
		differ(min(want[0].tick, got[0].tick), "the event is: %v; expected: %v", &got[0], &want[0])
	}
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
