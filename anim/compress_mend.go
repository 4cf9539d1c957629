package anim

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/poise/poise/internal/exact"
)

// fault is a time at which the skin may be too far off, and the lane that does most to move it.
type fault struct {
	time  time.Duration
	error float64  // At the skin, in metres.
	lane  *laneFit // Nil if none can do better.
	drift float64  // Of the lane, in its own units.
}

// blame notes a fault of a joint's skin.
func (g *gauge) blame(at *look, joint Joint) {
	f := fault{time: at.time, error: at.errors[joint]}
	most := 0.0
	for i := range g.lanes {
		l := &g.lanes[i]
		drift := length(at.drifts[i])
		moved := exact.Mul(l.lever, drift)
		if g.skeleton.Contains(l.joint, joint) && !l.track.staysFloat() && moved > most {
			most = moved
			f.lane = l.laneFit
			f.drift = drift
		}
	}
	g.faults = append(g.faults, f)
}

// mend puts back a frame for each fault, or widens its lane if rounding could be all the cause.
// It takes the worst first, and leaves those that an earlier change may have cured. It reports
// false if there is one that nothing can cure.
func (g *gauge) mend(faults []fault) bool {
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(b.error, a.error) })

	widened := map[*laneFit]bool{}
	restored := map[*reel][]int{}
	for _, f := range faults {
		if f.lane == nil {
			return false
		}
		if widened[f.lane] || g.spans[g.spanAt(f.time)].mended {
			continue
		}

		r := f.lane.track.reel
		r.sheets = nil
		from, to := r.gap(f.time)
		if to-from < 2 || f.lane.width == 0 || f.drift <= f.lane.rounding() {
			f.lane.widen()
			widened[f.lane] = true
			continue
		}

		restored[r] = append(restored[r], r.nearest(f.time, from, to))
		for i := g.spanAt(r.times[from]); g.spans[i].from < r.times[to]; i++ {
			g.spans[i].measured = false
			g.spans[i].mended = true
		}
	}

	for _, r := range g.reels {
		r.kept = append(r.kept, restored[r]...)
	}
	if len(widened) > 0 {
		for i := range g.spans {
			g.spans[i].measured = false
		}
	}
	return true
}

// spanAt returns the last span that starts at or before a time.
func (g *gauge) spanAt(t time.Duration) int {
	return sort.Search(len(g.spans), func(i int) bool { return g.spans[i].from > t }) - 1
}

// gap returns the frames that are kept on either side of a time. From the last on, both are that.
func (r *reel) gap(t time.Duration) (from, to int) {
	next := sort.Search(len(r.kept), func(i int) bool { return r.times[r.kept[i]] > t })
	return r.kept[next-1], r.kept[min(next, len(r.kept)-1)]
}

// nearest returns the frame nearest a time, of those strictly between two. Of two at one time, it
// takes the one on the time's own side of the jump.
func (r *reel) nearest(t time.Duration, from, to int) int {
	f := from + 1
	for f+1 < to && (r.times[f+1] <= t || r.times[f+1]-t < t-r.times[f]) {
		f++
	}
	return f
}
