package golden

import (
	"fmt"
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
)

// Changes smaller than these are not worth naming as a cause.
const (
	leastShift = 0.0005 // Seconds.
	leastRatio = 0.02   // A fraction of a fade's length.
)

// causes guesses what changed, from what differed first.
func (x *comparison) causes() []string {
	first := x.Tick
	causes := append([]string{}, x.retuned...)

	// Any of these explains all that follows from it.
	switch {
	case x.since(kindLength) == first, x.since(kindTime) == first && x.run.isClip:
		return append(causes, "the length has changed")
	case x.since(kindTime) == first:
		return append(causes, "the rate or the lengths of the ticks have changed")
	case x.since(kindDialogue) == first:
		return append(causes, "the dialogue state changes at another time")
	}

	if x.ranks != "" {
		causes = append(causes, x.ranks)
	}

	const soon = 3 // Ticks in which a change of weight may yet pass the tolerance.
	switch {
	case x.since(kindClip)-soon <= first:
		return append(causes, x.changedWeights()...)
	case x.ranks != "":
		return causes
	case x.drifted:
		return append(causes, "the root moves differently, so look at speeds, acceleration, the route and root motion")
	case x.times != "":
		return append(causes, x.times)
	case x.since(kindPort) == first:
		return append(causes, "the same clips are desired as much as before, so a mask has changed")
	case x.Explanation != "":
		return append(causes,
			"the same clips play at the same weights, so look at their keys, the rest pose, masks and IK")
	}
	return causes
}

// since returns the first tick with a kind of difference, or the largest number if there is none.
func (x *comparison) since(kind string) int64 {
	for _, d := range x.Differences {
		if d.Kind == kind {
			return d.Tick
		}
	}
	return math.MaxInt64
}

// changedWeights has a sentence for each of the first few clips whose weights differed first.
func (x *comparison) changedWeights() (sentences []string) {
	const mostSuspects = 4
	grain := 1.01 / math.Pow10(x.camera.digits.weights) // A little more than the last decimal place.

	h := &x.history
	for _, t := range h.suspects[:min(len(h.suspects), mostSuspects)] {
		sentences = append(sentences, t.String()+" "+h.describe(t, x.limit.Weight, grain))
	}
	return sentences
}

// swappedRanks names two ports that have changed places, if any have.
func swappedRanks(want, got *state) string {
	for i, low := range want.order {
		for _, high := range want.order[i+1:] {
			if above(got.order, low, high) && !above(want.order, low, high) {
				return fmt.Sprintf("ranks have changed: port %q is now above port %q, and was below it", low, high)
			}
		}
	}
	return ""
}

// above reports whether port a comes anywhere after the first place of port b.
func above(order []string, a, b string) bool {
	k := slices.Index(order, b)
	return k >= 0 && slices.Contains(order[k+1:], a)
}

// movedClip names a clip that is at another time, if the tick has times and one is.
func movedClip(want, got *state) string {
	if want.pose == nil {
		return ""
	}
	for _, name := range keysOfEither(want.ports, got.ports) {
		for _, c := range got.ports[name].clips {
			expected := want.ports[name].clip(c.name).time
			if math.Abs(c.time-expected) > leastShift {
				t := track{port: name, clip: c.name, isClip: true}
				return fmt.Sprintf("%v has another speed or start: at tick %d it is %g s in, expected %g s",
					t, got.tick, c.time, expected)
			}
		}
	}
	return ""
}

// describe says how a track's weights differ around the first tick where they do.
// grain is the most that rounding makes a weight step by.
func (h *history) describe(t track, limit, grain float64) string {
	want := h.padded(t, expectedSide)
	got := h.padded(t, actualSide)
	i := h.from
	switch {
	case slices.Max(want) == 0:
		return "plays, and was not expected to"
	case slices.Max(got) == 0:
		return "does not play, and was expected to"
	case i == 0 || h.ticks[i].Tick != h.ticks[i-1].Tick+1:
		return "has another weight" // Without the tick before, there is no telling how it moves.
	}

	// Whichever side moves more in that tick says whether this is about a rise or a fall.
	step := want[i] - want[i-1]
	if other := got[i] - got[i-1]; math.Abs(other) > math.Abs(step) {
		step = other
	}

	f := changedFade{
		want:   h.ramp(want, step, grain),
		got:    h.ramp(got, step, grain),
		step:   step,
		before: want[i-1],
		grain:  grain,
	}
	return f.describe(limit)
}

// changedFade is a track's expected and actual ramps, nearest the first tick where it differs.
type changedFade struct {
	want, got ramp
	step      float64 // Negative if they fall.
	before    float64 // The expected weight just before that tick.
	grain     float64
}

func (f *changedFade) moves() string { return choice(f.step < 0, "falls", "rises") }
func (f *changedFade) fade() string  { return choice(f.step < 0, "fade out", "fade in") }

func (f *changedFade) describe(limit float64) string {
	switch {
	case f.want.ticks() == 0:
		return fmt.Sprintf("%s, and was not expected to", f.moves())
	case f.got.ticks() == 0:
		return fmt.Sprintf("does not %s, and was expected to", f.fade())
	}

	if text := f.byLevel(limit); text != "" {
		return text
	}
	if text := f.byCurve(); text != "" {
		return text
	}
	return f.byTicks()
}

// byLevel describes ramps that head for different weights, and returns "" for others.
func (f *changedFade) byLevel(limit float64) string {
	// Fades that are cut short end apart, which suggests another level only if one is the other scaled.
	bothCut := f.want.cut && f.got.cut
	if bothCut && !scaled(&f.want, &f.got, 2*f.grain) {
		return ""
	}

	// A gap counts if it passes both the limit and a twentieth of the way that was left to go.
	least := max(limit, math.Abs(f.want.end()-f.before)/20)
	if gap := math.Abs(f.want.end() - f.got.end()); gap > least {
		doubt := choice(bothCut, ", where it is cut short; its level or its length has changed", "")
		return fmt.Sprintf("%s to %g, expected %g%s", f.moves(), f.got.end(), f.want.end(), doubt)
	}
	return ""
}

// byCurve times ramps that both follow one of the usual curves, and returns "" for others.
func (f *changedFade) byCurve() string {
	for _, curve := range []anim.Ease{anim.EaseSmoothstep, anim.EaseLinear, anim.EaseSmootherstep} {
		wantMiddle, wantLength, wantFits := f.want.fit(curve, f.grain)
		gotMiddle, gotLength, gotFits := f.got.fit(curve, f.grain)
		if !wantFits || !gotFits {
			continue
		}

		ratio := gotLength / wantLength
		if math.Abs(ratio-1) <= leastRatio {
			return f.shifted(gotMiddle - wantMiddle)
		}
		return fmt.Sprintf("%s (%s s, expected %s s)",
			f.stretched(ratio), figure(round(gotLength, 3)), figure(round(wantLength, 3)))
	}
	return ""
}

// byTicks times ramps of any shape, by when they pass the same heights.
func (f *changedFade) byTicks() string {
	const fewest = 5 // Ticks, in which a fade of unknown shape can be timed.
	want, got := &f.want, &f.got
	if want.ticks() != got.ticks() && min(want.ticks(), got.ticks()) < fewest {
		return fmt.Sprintf("takes %s to %s, expected %d", names.Count(got.ticks(), "tick"), f.fade(), want.ticks())
	}

	// Only the height that both cover can be timed.
	height := math.Copysign(min(math.Abs(want.height()), math.Abs(got.height())), f.step)
	ratio := got.span(height) / want.span(height)
	shift := got.reaches(height/2) - want.reaches(height/2)
	if math.Abs(ratio-1) > leastRatio && math.Abs(shift) > leastShift && want.ticks() >= fewest {
		return f.stretched(ratio)
	}
	return f.shifted(shift)
}

// stretched describes a fade whose length is so many times the expected one.
func (f *changedFade) stretched(ratio float64) string {
	percent := 100 * math.Abs(ratio-1)
	return fmt.Sprintf("takes about %.0f%% %s time to %s", percent, choice(ratio > 1, "more", "less"), f.fade())
}

// shifted describes a fade whose middle is so many seconds later than expected.
func (f *changedFade) shifted(shift float64) string {
	if math.Abs(shift) <= leastShift {
		return f.moves() + " along another curve"
	}
	return fmt.Sprintf("%s %.3f s %s", f.moves(), math.Abs(shift), choice(shift > 0, "later", "earlier"))
}

func choice(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
