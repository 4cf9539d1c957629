// Package prefetch asks the processor for memory that will be needed soon. A
// crowd's state does not fit in the near caches, and without this BenchmarkCrowd
// spends much of its time waiting for it. No result depends on it.
package prefetch

import "unsafe"

const line = 64 // In bytes.

// Of asks for a value.
func Of[T any](v *T) { lines(uintptr(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }

// Bytes asks for a span of memory.
func Bytes(p unsafe.Pointer, size uintptr) { lines(uintptr(p), size) }

// Pattern is some cache lines of a type of value, by their offsets.
type Pattern []uint16

// NewPattern takes a value and, in order, the start and end of each span of it
// that is wanted. There must be one, and the value must be under 64 KB.
func NewPattern(value unsafe.Pointer, bounds ...unsafe.Pointer) (lines Pattern) {
	for i := 0; i < len(bounds); i += 2 {
		first := uintptr(bounds[i]) - uintptr(value)
		end := uintptr(bounds[i+1]) - uintptr(value)
		for at := first &^ (line - 1); at < end; at += line {
			lines = append(lines, uint16(at))
		}
	}
	return lines
}

// At asks for the pattern's lines of a value, which is best aligned to a line.
func (lines Pattern) At(value unsafe.Pointer) { scattered(value, &lines[0], len(lines)) }

// Stream guesses where a run of equal outputs will be written next, and asks for
// that memory a little at a time while the output is being worked out. It keeps
// only addresses, so it holds nothing alive.
type Stream struct {
	last    uintptr // The end of the last output.
	at, end uintptr // What is still to be asked for.
}

// Wrote notes an output. If it followed the one before, the next is taken to follow it.
func (s *Stream) Wrote(p unsafe.Pointer, size uintptr) {
	start := uintptr(p)
	s.at = 0
	s.end = 0
	if start == s.last {
		s.at = start + size
		s.end = start + 2*size
	}
	s.last = start + size
}

// Step returns how much each of n calls of [Stream.Ask] should take.
func (s *Stream) Step(n int) uintptr {
	if s.at >= s.end {
		return 0
	}
	return uintptr(uint32(s.end-s.at)/uint32(n+1))&^(line-1) + line
}

// Ask asks for the next bytes of the guess, if any are left.
func (s *Stream) Ask(size uintptr) {
	if s.at < s.end {
		lines(s.at, size)
		s.at += size
	}
}
