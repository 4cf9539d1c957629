//go:build cgo

package main

import (
	"sync"
	"sync/atomic"
)

// A handle is, from its low bits up, a cell's index, the cell's generation and
// the table's kind.
const (
	indexBits      = 24
	generationBits = 32
	kindShift      = indexBits + generationBits

	pageSize       = 1 << 12 // Cells are made a page at a time, and never move.
	mostCells      = 1 << indexBits
	lastGeneration = 1<<generationBits - 1
)

// table gives out handles for values. Finding one takes no lock.
type table[T any] struct {
	kind  uint8 // Not zero.
	pages [mostCells / pageSize]atomic.Pointer[[pageSize]atomic.Pointer[entry[T]]]

	mu    sync.Mutex
	cells uint64   // How many have ever been used.
	free  []uint64 // The next handle of each vacant one.
}

// entry holds its value in line, to spare each call a cache miss.
type entry[T any] struct {
	handle uint64
	value  T
}

// cell returns nil if the handle's page was never made.
func (t *table[T]) cell(handle uint64) *atomic.Pointer[entry[T]] {
	if page := t.pages[handle%mostCells/pageSize].Load(); page != nil {
		return &page[handle%pageSize]
	}
	return nil
}

// add returns a new handle, or zero if the table is full.
func (t *table[T]) add(e *entry[T]) (handle uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()

	switch {
	case len(t.free) > 0:
		last := len(t.free) - 1
		handle = t.free[last]
		t.free = t.free[:last]
	case t.cells == mostCells:
		return 0
	default:
		if t.cells%pageSize == 0 {
			t.pages[t.cells/pageSize].Store(new([pageSize]atomic.Pointer[entry[T]]))
		}
		handle = uint64(t.kind)<<kindShift | t.cells
		t.cells++
	}

	e.handle = handle
	t.cell(handle).Store(e)
	return handle
}

// find returns nil for a handle that is not live.
func (t *table[T]) find(handle uint64) *T {
	if cell := t.cell(handle); cell != nil {
		if e := cell.Load(); e != nil && e.handle == handle {
			return &e.value
		}
	}
	return nil
}

// remove is find, and makes the handle stale for good.
func (t *table[T]) remove(handle uint64) *T {
	t.mu.Lock()
	defer t.mu.Unlock()

	value := t.find(handle)
	if value == nil {
		return nil
	}
	t.cell(handle).Store(nil)

	// A cell retires after its last generation, so that no handle is given out twice.
	if generation := handle >> indexBits & lastGeneration; generation != lastGeneration {
		t.free = append(t.free, handle+1<<indexBits)
	}
	return value
}
