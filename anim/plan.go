package anim

import (
	"time"

	"github.com/poise/poise/anim/internal/kernel"
)

// Source is what an entry plays: a clip's number in the rig, a [SlotSource] or an
// [AdditiveSlotSource].
type Source int32

// maxSlots divides the negative sources in two. The slots that override count
// down from −1, and those that add count down from −1 − maxSlots.
const maxSlots = 1 << 30

// SlotSource returns the source that overrides with the pose in the slot at index
// i of a plan's.
func SlotSource(i int) Source { return Source(-1 - i) }

// AdditiveSlotSource returns the source that adds the slot at index i of a plan's,
// exactly as an additive clip is added. Fill the slot with [Slot.StoreDifference]
// first: a new one holds the rest pose, and adding that turns every joint by its
// rest rotation a second time.
func AdditiveSlotSource(i int) Source { return SlotSource(i) - maxSlots }

// Slot returns the index of the slot that the source plays, whether it overrides
// or adds. For a clip it returns 0 and false.
func (s Source) Slot() (index int, ok bool) {
	if s >= 0 {
		return 0, false
	}
	return int(uint32(-1-s) % maxSlots), true
}

func (s Source) isAdditiveSlot() bool { return s < -maxSlots }

// Rank orders entries: a higher one hides the lower ones as far as it covers a joint.
type Rank int32

// PortID says who asked for an entry or goal. Evaluation ignores it.
type PortID int32

// The greatest weights of an entry.
const (
	MaxWeight         = 1
	MaxAdditiveWeight = 1.5
)

// Entry is one source to blend in. It overrides, unless its source is additive.
type Entry struct {
	_      struct{}
	Time   time.Duration // Limited to the clip.
	Source Source
	Mask   MaskID
	Weight float32 // NaN and negative count as 0; more than the greatest as that.
	Rank   Rank
	Port   PortID
	Age    int32 // Orders a port's entries of one rank; lower is older.
}

// Plan is everything that a pose depends on. Its entries and goals are plain data.
//
// On each joint, a rank's cover is the sum of weight × mask over its overrides,
// which are scaled down together if that passes 1. An entry's share is its
// weight × mask × the product of (1 − cover) over the higher ranks. The rest
// pose takes what is left.
//
// Overrides blend as one weighted sum in order, each rotation with the sign
// nearest the sum so far. Additives then apply in order, and then the goals.
type Plan struct {
	_       struct{}
	Entries []Entry // From the lowest rank up.
	Goals   []Goal
	Slots   []Slot // What the entries' slot sources refer to.
}

// Additive reports whether a source adds to the pose instead of overriding it: it
// is an additive clip or an [AdditiveSlotSource].
func (r *Rig) Additive(s Source) bool {
	if uint(s) < uint(len(r.additive)) {
		return r.additive[s]
	}
	return s.isAdditiveSlot()
}

// Exposure returns how much of a joint the entries above a rank leave uncovered.
// Their weights must be within [Rig.Limit], as an arbiter's are.
func (r *Rig) Exposure(entries []Entry, rank Rank, j Joint) float32 {
	width := uint(len(r.masks[0].rows))
	rows := r.maskRows[uint(j)/kernel.Lanes:]

	open := float32(1)  // What the ranks above the current one leave.
	cover := float32(0) // What the current one takes of that.
	current := rank
	for i := len(entries) - 1; i >= 0; i-- {
		e := &entries[i]
		if e.Rank <= rank {
			break
		}
		w := rows[uint(e.Mask)*width][uint(j)%kernel.Lanes]
		if w == 0 || r.Additive(e.Source) {
			continue
		}

		if e.Rank != current {
			open = uncovered(open, cover)
			cover = 0
			current = e.Rank
		}
		cover += float32(e.Weight * w)
	}
	return uncovered(open, cover)
}

// uncovered returns what stays open below a rank with this cover.
func uncovered(open, cover float32) float32 {
	if cover >= 1 {
		return 0
	}
	return float32(open * (1 - cover))
}

// Limit returns the weight that an entry counts as.
func (r *Rig) Limit(e *Entry) float32 {
	w := e.Weight
	switch {
	case !(w > 0):
		return 0
	case w <= MaxWeight:
		return w
	case r.Additive(e.Source):
		return min(w, MaxAdditiveWeight)
	}
	return MaxWeight
}
