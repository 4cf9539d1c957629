package golden

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/poise/poise/anim"
)

// causes guesses what changed, from what differed first.
func (x *comparison) causes() []string {
	since := func(kind string) int64 {
		if i := slices.IndexFunc(x.Differences, func(d Difference) bool { return d.Kind == kind }); i >= 0 {
			return x.Differences[i].Tick
		}
		return math.MaxInt64
	}
	const soon = 3 // Ticks in which a change of weight may yet pass the tolerance.
	first := x.Tick
	causes := append([]string{}, x.retuned...)
	switch {
	case since("length") == first || since("time") == first && x.run.isClip:
		return append(causes, "the length has changed")
	case since("time") == first:
		return append(causes, "the rate or the lengths of the ticks have changed")
	case since("dialogue") == first:
		return append(causes, "the dialogue state changes at another time")
	case x.ranks != "":
		causes = append(causes, x.ranks)
	}
	switch {
	case since("clip")-soon <= first:
		for _, t := range x.history.suspects[:min(len(x.history.suspects), 4)] {
			causes = append(causes, fmt.Sprint(t, " ", x.history.describe(t, x.limit.Weight, 1.01/math.Pow10(x.camera.digits.weights))))
		}
	case x.ranks != "":
	case x.drifted:
		causes = append(causes, "the root moves differently, so look at speeds, acceleration, the route and root motion")
	case x.times != "":
		causes = append(causes, x.times)
	case since("port") == first:
		causes = append(causes, "the same clips are desired as much as before, so a mask has changed")
	case x.Explanation != "":
		causes = append(causes, "the same clips play at the same weights, so look at their keys, the rest pose, masks and IK")
	}
	return causes
}

// swappedRanks names two ports that have changed places, if any have.
func swappedRanks(want, got *state) string {
	for i, low := range want.order {
		for _, high := range want.order[i+1:] {
			above := func(order []string, a, b string) bool {
				k := slices.Index(order, b)
				return k >= 0 && slices.Contains(order[k+1:], a)
			}
			if above(got.order, low, high) && !above(want.order, low, high) {
				return fmt.Sprintf("ranks have changed: port %q is now above port %q, and was below it", low, high)
			}
		}
	}
	return ""
}

// movedClip names a clip that is at another time, if the tick has times and one is.
func movedClip(want, got *state) string {
	if want.pose == nil {
		return ""
	}
	for _, name := range keysOfEither(want.ports, got.ports) {
		for _, c := range got.ports[name].clips {
			if expected := want.ports[name].clip(c.name).time; math.Abs(c.time-expected) > 0.0005 {
				return fmt.Sprintf("%v has another speed or start: at tick %d it is %g s in, expected %g s", track{
					port:   name,
					clip:   c.name,
					isClip: true,
				}, got.tick, c.time, expected)
			}
		}
	}
	return ""
}

// history is every weight at every compared tick.
type history struct {
	ticks    []Difference
	series   map[track]*[2][]float64 // Expected and actual, short of any zeros at the end.
	suspects []track                 // The clips whose weights differed first,
	from     int                     // and the index of that tick.
}

func (h *history) add(now Difference, want, got *state) {
	if h.series == nil {
		h.series = map[track]*[2][]float64{}
	}
	for side, s := range []*state{want, got} {
		for t, w := range s.weights() {
			if h.series[t] == nil {
				h.series[t] = new([2][]float64)
			}
			h.series[t][side] = append(h.padded(t, side), w)
		}
	}
	h.ticks = append(h.ticks, now)
}

func (h *history) padded(t track, side int) []float64 {
	s := h.series[t][side]
	return append(s, make([]float64, len(h.ticks)-len(s))...)
}

// at returns the place of a tick, as far as it is known.
func (h *history) at(tick int64) Difference {
	if i, found := slices.BinarySearchFunc(h.ticks, tick, func(d Difference, tick int64) int { return cmp.Compare(d.Tick, tick) }); found {
		return h.ticks[i]
	}
	return Difference{Tick: tick}
}

func (h *history) suspect(t track) {
	if h.suspects == nil {
		h.from = len(h.ticks) - 1
	}
	if h.from == len(h.ticks)-1 {
		h.suspects = append(h.suspects, t)
	}
}

// describe says how a track's weights differ around the first tick where they do.
// grain is the most that rounding makes a weight step by.
func (h *history) describe(t track, limit, grain float64) string {
	want := h.padded(t, 0)
	got := h.padded(t, 1)
	i := h.from
	switch {
	case slices.Max(want) == 0:
		return "plays, and was not expected to"
	case slices.Max(got) == 0:
		return "does not play, and was expected to"
	case i == 0 || h.ticks[i].Tick != h.ticks[i-1].Tick+1:
		return "has another weight"
	}
	step := want[i] - want[i-1]
	if other := got[i] - got[i-1]; math.Abs(other) > math.Abs(step) {
		step = other
	}
	verb := "rises"
	fades := "fade in"
	if step < 0 {
		verb = "falls"
		fades = "fade out"
	}
	a := h.ramp(want, step, grain)
	b := h.ramp(got, step, grain)
	switch {
	case a.ticks() == 0:
		return fmt.Sprintf("%s, and was not expected to", verb)
	case b.ticks() == 0:
		return fmt.Sprintf("does not %s, and was expected to", fades)
	}
	longer := func(ratio float64) string {
		return fmt.Sprintf("takes about %.0f%% %s time to %s", 100*math.Abs(ratio-1), choice(ratio > 1, "more", "less"), fades)
	}
	const leastRatio, leastShift = 0.02, 0.0005
	later := func(shift float64) string {
		if math.Abs(shift) <= leastShift {
			return verb + " along another curve"
		}
		return fmt.Sprintf("%s %.3f s %s", verb, math.Abs(shift), choice(shift > 0, "later", "earlier"))
	}
	// Fades that are cut short end apart, and only the height that both cover can be timed.
	height := math.Copysign(min(math.Abs(a.height()), math.Abs(b.height())), step)
	ratio := b.span(height) / a.span(height)
	shift := b.reaches(height/2) - a.reaches(height/2)
	cut := a.cut && b.cut && !scaled(&a, &b, 2*grain)
	if !cut && math.Abs(a.end()-b.end()) > max(limit, math.Abs(a.end()-want[i-1])/20) {
		doubt := choice(a.cut && b.cut, ", where it is cut short; its level or its length has changed", "")
		return fmt.Sprintf("%s to %g, expected %g%s", verb, b.end(), a.end(), doubt)
	}
	for _, curve := range []anim.Ease{anim.EaseSmoothstep, anim.EaseLinear, anim.EaseSmootherstep} {
		wantMiddle, wantLength, wantFits := a.fit(curve, grain)
		gotMiddle, gotLength, gotFits := b.fit(curve, grain)
		if !wantFits || !gotFits {
			continue
		}
		if math.Abs(gotLength/wantLength-1) <= leastRatio {
			return later(gotMiddle - wantMiddle)
		}
		return fmt.Sprintf("%s (%s s, expected %s s)", longer(gotLength/wantLength), figure(round(gotLength, 3)), figure(round(wantLength, 3)))
	}
	const fewest = 5 // Ticks, in which a fade of unknown shape can be timed.
	switch {
	case a.ticks() != b.ticks() && min(a.ticks(), b.ticks()) < fewest:
		return fmt.Sprintf("takes %s to %s, expected %d", plural(b.ticks(), "tick"), fades, a.ticks())
	case math.Abs(ratio-1) > leastRatio && math.Abs(shift) > leastShift && a.ticks() >= fewest:
		return longer(ratio)
	}
	return later(shift)
}

func choice(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
