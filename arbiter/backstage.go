package arbiter

import (
	"unsafe"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
)

type door = backstage.Door[insider]

// insider is what this module's other packages may ask of an arbiter.
type insider struct{ a *Arbiter }

// AddPages notes the memory that a tick with a usual plan reads.
func (in insider) AddPages(pages *prefetch.Pages) {
	const usualPlan = 8
	a := in.a
	pages.Add(unsafe.Pointer(a), unsafe.Sizeof(*a))
	addStart(pages, a.ports, len(a.ports))
	addStart(pages, a.standings, usualPlan)
	addStart(pages, a.plan.Entries, usualPlan)
	addStart(pages, a.plan.Goals, usualPlan)
}

// addStart notes the room for a slice's first items.
func addStart[T any](pages *prefetch.Pages, room []T, items int) {
	first := unsafe.SliceData(room)
	pages.Add(unsafe.Pointer(first), uintptr(min(items, cap(room)))*unsafe.Sizeof(*first))
}
