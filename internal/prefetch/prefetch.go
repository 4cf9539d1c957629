// Package prefetch asks the processor for memory that will be needed soon. A
// crowd's state does not fit in the near caches, and without this BenchmarkCrowd
// spends much of its time waiting for it. No result depends on it.
package prefetch

import "unsafe"

// Of asks for a value.
func Of[T any](v *T) { lines(unsafe.Pointer(v), unsafe.Sizeof(*v)) }

// Bytes asks for a span of memory.
func Bytes(p unsafe.Pointer, size uintptr) { lines(p, size) }

// Pattern is some cache lines of a type of value, by their offsets.
type Pattern []uint16

// NewPattern takes a value and, in order, the start and end of each span of it
// that is wanted. There must be one, and the value must be under 64 KB.
func NewPattern(value unsafe.Pointer, bounds ...unsafe.Pointer) (lines Pattern) {
	const line = 64
	for i := 0; i < len(bounds); i += 2 {
		first, end := uintptr(bounds[i])-uintptr(value), uintptr(bounds[i+1])-uintptr(value)
		for at := first &^ (line - 1); at < end; at += line {
			lines = append(lines, uint16(at))
		}
	}
	return lines
}

// At asks for the pattern's lines of a value, which is best aligned to a line.
func (lines Pattern) At(value unsafe.Pointer) { scattered(value, &lines[0], len(lines)) }
