//go:build cgo

package main

import (
	"sync"
	"sync/atomic"
)

// A handle is, from its low bits up, a slot's index, the slot's generation and
// the table's kind.
const (
	pageBits, indexBits, generationBits = 12, 24, 32

	pageSize       = 1 << pageBits
	mostSlots      = 1 << indexBits
	lastGeneration = 1<<generationBits - 1
)

// table gives out handles for values. Finding one takes no lock.
type table[T any] struct {
	kind  uint8 // Not zero.
	pages [mostSlots / pageSize]atomic.Pointer[[pageSize]atomic.Pointer[entry[T]]]

	mu    sync.Mutex
	slots uint64   // How many have been used.
	free  []uint64 // The next handle of each vacant one.
}

// entry holds its value in line, to spare each call a cache miss.
type entry[T any] struct {
	handle uint64
	value  T
}

// slot returns nil if the handle's page was never made.
func (t *table[T]) slot(handle uint64) *atomic.Pointer[entry[T]] {
	if page := t.pages[handle%mostSlots/pageSize].Load(); page != nil {
		return &page[handle%pageSize]
	}
	return nil
}

// add returns a new handle, or zero if the table is full.
func (t *table[T]) add(e *entry[T]) (handle uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch last := len(t.free) - 1; {
	case last >= 0:
		handle = t.free[last]
		t.free = t.free[:last]
	case t.slots == mostSlots:
		return 0
	default:
		if t.slots%pageSize == 0 {
			t.pages[t.slots/pageSize].Store(new([pageSize]atomic.Pointer[entry[T]]))
		}
		handle = uint64(t.kind)<<(indexBits+generationBits) | t.slots
		t.slots++
	}
	e.handle = handle
	t.slot(handle).Store(e)
	return handle
}

// find returns nil for a handle that is not live.
func (t *table[T]) find(handle uint64) *T {
	if slot := t.slot(handle); slot != nil {
		if e := slot.Load(); e != nil && e.handle == handle {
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
	if value != nil {
		t.slot(handle).Store(nil)
		if handle>>indexBits&lastGeneration != lastGeneration {
			t.free = append(t.free, handle+mostSlots)
		}
	}
	return value
}
