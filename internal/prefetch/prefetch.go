// Package prefetch asks the processor for memory that will be needed soon. A
// crowd's state does not fit in the near caches, and without this BenchmarkCrowd
// spends much of its time waiting for it. No result depends on it.
package prefetch

import "unsafe"

// Of asks for a value.
func Of[T any](v *T) { lines(unsafe.Pointer(v), unsafe.Sizeof(*v)) }

// Slice asks for a list's items.
func Slice[T any](list []T) {
	var item T
	lines(unsafe.Pointer(unsafe.SliceData(list)), uintptr(len(list))*unsafe.Sizeof(item))
}

// Bytes asks for a span of memory.
func Bytes(p unsafe.Pointer, size uintptr) { lines(p, size) }
