package anim

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
)

// fastestPlay is the greatest speed at which two entries are taken for one playback.
const fastestPlay = 10

// tween makes the plan for a moment between those of two ticks.
type tween struct {
	rig            *Rig
	earlier, later *Plan
	span           time.Duration // Between the ticks.
	fraction       float64
}

// Between sets dst to what the plan was a fraction of the way from one tick to the next. A clip
// that both play is at its own time for that moment, so joints follow its arcs. Everything else
// fades. It allocates only the first time.
func (in insider) Between(dst, earlier, later *Plan, span time.Duration, fraction float64) {
	t := tween{rig: in.r, earlier: earlier, later: later, span: span, fraction: fraction}

	// The later plan's slots come first, and then the earlier one's.
	dst.Slots = copySlots(dst.Slots, 0, later)
	dst.Slots = copySlots(dst.Slots, len(later.Slots), earlier)

	dst.Entries = t.entries(slices.Grow(dst.Entries[:0], cap(earlier.Entries)+cap(later.Entries)))
	dst.Goals = t.goals(slices.Grow(dst.Goals[:0], cap(earlier.Goals)+cap(later.Goals)))
}

func (t *tween) lerp(a, b float32) float32 {
	return float32(exact.Lerp(float64(a), float64(b), t.fraction))
}

func (t *tween) entries(dst []Entry) []Entry {
	for i, e := range t.later.Entries {
		from := Entry{Time: e.Time - t.span}
		if k := t.twin(&e, t.earlier.Entries, true); k >= 0 && t.twin(&t.earlier.Entries[k], t.later.Entries, false) == i {
			from = t.earlier.Entries[k]
		}
		e.Time = t.timeBetween(&from, &e)
		e.Weight = t.lerp(from.Weight, e.Weight)
		dst = append(dst, e)
	}

	for i, e := range t.earlier.Entries {
		if k := t.twin(&e, t.later.Entries, false); k >= 0 && t.twin(&t.later.Entries[k], t.earlier.Entries, true) == i {
			continue
		}
		e.Weight = t.lerp(e.Weight, 0)
		if e.Source < 0 {
			e.Source -= Source(len(t.later.Slots))
		} else {
			e.Time += exact.Scale(t.span, t.fraction)
		}
		place := slices.IndexFunc(dst, func(other Entry) bool { return other.Rank >= e.Rank })
		if place < 0 {
			place = len(dst)
		}
		dst = slices.Insert(dst, place, e)
	}
	return dst
}

// twin returns which of the other plan's entries is most like the same playback, or -1.
func (t *tween) twin(e *Entry, others []Entry, othersAreEarlier bool) int {
	best := -1
	least := fastestPlay * t.span
	for i := range others {
		other := &others[i]
		if e.Source < 0 || other.Source != e.Source || other.Port != e.Port || other.Mask != e.Mask || other.Rank != e.Rank {
			continue
		}
		played := t.played(e, other)
		if othersAreEarlier {
			played = t.played(other, e)
		}
		if miss := (played - t.span).Abs(); miss < least {
			best = i
			least = miss
		}
	}
	return best
}

// played returns how far a clip went from one entry to the other, round its end if that is likelier.
func (t *tween) played(from, to *Entry) time.Duration {
	length := t.rig.Clip(to.Source).duration
	best := to.Time - from.Time
	for _, round := range [...]time.Duration{best + length, best - length} {
		if (round-t.span).Abs() < (best-t.span).Abs() && round.Abs() < best.Abs() {
			best = round
		}
	}
	return best
}

// timeBetween returns the time of an entry of the later plan. from has no weight if the entry is new.
func (t *tween) timeBetween(from, to *Entry) time.Duration {
	if from.Weight == 0 {
		return exact.LerpTime(from.Time, to.Time, t.fraction)
	}

	length := t.rig.Clip(to.Source).duration
	played := t.played(from, to)
	at := from.Time + exact.Scale(played, t.fraction)
	switch wraps := played != to.Time-from.Time; {
	case wraps && at > length:
		return at - length
	case wraps && at < 0:
		return at + length
	}
	return at
}

// goals keeps the order of both plans.
func (t *tween) goals(dst []Goal) []Goal {
	waiting := t.earlier.Goals
	leave := func(n int) {
		for _, g := range waiting[:n] {
			if g.Kind == coast {
				g.End += Joint(len(t.later.Slots))
			}
			dst = append(dst, g.faded(1-t.fraction))
		}
		waiting = waiting[n:]
	}

	for _, g := range t.later.Goals {
		i := slices.IndexFunc(waiting, func(other Goal) bool { return t.same(&other, &g) })
		if i < 0 {
			dst = append(dst, g.faded(t.fraction))
			continue
		}
		leave(i)
		dst = append(dst, t.goalBetween(waiting[0], g))
		waiting = waiting[1:]
	}
	leave(len(waiting))
	return dst
}

// same reports whether two goals are one at two moments.
func (t *tween) same(earlier, later *Goal) bool {
	if earlier.Kind == coast && later.Kind == coast {
		from := earlier.coastsIn(t.earlier.Slots)
		to := later.coastsIn(t.later.Slots)
		return from != nil && to != nil && slices.Equal(from[0].rows, to[0].rows)
	}
	sameJoints := earlier.Joint == later.Joint && earlier.Middle == later.Middle && earlier.End == later.End
	return sameJoints && earlier.Kind == later.Kind && earlier.Port == later.Port
}

// faded returns the goal at a fraction of its effect.
func (g Goal) faded(fraction float64) Goal {
	g.Weight = float32(float64(g.Weight) * fraction)
	if g.Kind == coast {
		g.Axis[0] = float32(1 - fraction)
	}
	return g
}

func (t *tween) goalBetween(from, to Goal) Goal {
	g := to
	g.Weight = t.lerp(from.Weight, to.Weight)
	g.Target = exact.V(from.Target).Lerp(exact.V(to.Target), t.fraction).Vec3()

	switch g.Kind {
	case Turn: // Its axis may have turned round as its angle passed 0.
		turnOf := func(g *Goal) exact.Vec { return exact.V(g.Axis).Unit().Scale(float64(g.Angle)) }
		turn := turnOf(&from).Lerp(turnOf(&to), t.fraction)
		g.Axis = turn.Vec3()
		g.Angle = float32(turn.Len())
		return g
	case Orient, grasp, lean:
		from.SetRotation(from.rotation().Near(to.rotation()).Quat32())
	}
	g.Axis = exact.V(from.Axis).Lerp(exact.V(to.Axis), t.fraction).Vec3()
	g.Angle = t.lerp(from.Angle, to.Angle)
	return g
}
