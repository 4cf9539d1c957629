// Package prefetch asks the processor for memory that will be needed soon. A
// crowd's state does not fit in the near caches, and without this BenchmarkCrowd
// spends much of its time waiting for it. No result depends on it.
package prefetch

import "unsafe"

const line = 64 // In bytes.

// Span is some memory. It keeps only an address, so it holds nothing alive, and may be
// read while another goroutine changes that memory.
type Span struct{ at, size uintptr }

// Bytes returns the span of some bytes from a pointer on.
func Bytes(p unsafe.Pointer, size uintptr) Span { return Span{at: uintptr(p), size: size} }

// SpanOf returns the span of a value.
func SpanOf[T any](v *T) Span { return Bytes(unsafe.Pointer(v), unsafe.Sizeof(*v)) }

// Start returns the span of the room that a slice has for its first items.
func Start[T any](room []T, items int) Span {
	first := unsafe.SliceData(room)
	return Bytes(unsafe.Pointer(first), uintptr(min(items, cap(room)))*unsafe.Sizeof(*first))
}

// Ask asks for the span.
func (s Span) Ask() {
	if s.size > 0 {
		lines(s.at, s.size)
	}
}

// Pattern is some cache lines of a type of value, by their offsets.
type Pattern []uint16

// With appends the lines of a span of a value, which must be under 64 KB.
func (lines Pattern) With(value, from, to unsafe.Pointer) Pattern {
	first := uintptr(from) - uintptr(value)
	end := uintptr(to) - uintptr(value)
	for at := first &^ (line - 1); at < end; at += line {
		lines = append(lines, uint16(at))
	}
	return lines
}

// Split cuts the pattern into pieces whose lengths are in proportion to sizes.
func (lines Pattern) Split(sizes []int) []Pattern {
	total := 0
	for _, size := range sizes {
		total += size
	}

	pieces := make([]Pattern, len(sizes))
	before := 0
	for i, size := range sizes {
		start := before * len(lines) / total
		before += size
		end := before * len(lines) / total
		pieces[i] = lines[start:end]
	}
	return pieces
}

// At asks for the pattern's lines of a value, which is best aligned to a line.
// The pattern must not be empty.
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

	// The result is whole lines, and at least one. Division is quicker in 32 bits.
	each := uintptr(uint32(s.end-s.at) / uint32(n+1))
	return each&^(line-1) + line
}

// Ask asks for the next bytes of the guess, if any are left.
func (s *Stream) Ask(size uintptr) {
	if s.at < s.end {
		lines(s.at, size)
		s.at += size
	}
}
