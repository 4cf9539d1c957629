package anim

import "slices"

// CopyPlan makes dst a copy of a plan that shares nothing with it. It allocates only the first
// time, when dst takes as much room as the plan has.
func (insider) CopyPlan(dst, plan *Plan) {
	dst.Entries = copyWithRoom(dst.Entries, plan.Entries)
	dst.Goals = copyWithRoom(dst.Goals, plan.Goals)
	dst.Slots = copySlots(dst.Slots, 0, plan)
}

// copyWithRoom copies src over dst, which it first gives at least src's capacity.
func copyWithRoom[T any](dst, src []T) []T {
	dst = slices.Grow(dst[:0], cap(src))
	return append(dst, src...)
}

// copySlots copies a plan's slots over those of dst from first on. Every slot gets its room at
// once, but only those that the plan plays are kept current.
func copySlots(dst []Slot, first int, plan *Plan) []Slot {
	for len(dst) < first+len(plan.Slots) {
		var slot Slot
		slot.CopyFrom(&plan.Slots[0])
		dst = append(dst, slot)
	}

	for i := range plan.Entries {
		if index, ok := plan.Entries[i].Source.Slot(); ok {
			dst[first+index].CopyFrom(&plan.Slots[index])
		}
	}
	for i := range plan.Goals {
		g := &plan.Goals[i]
		points := g.coastsIn(plan.Slots)
		for k := range points {
			dst[first+int(g.End)+k].CopyFrom(&points[k])
		}
	}
	return dst
}
