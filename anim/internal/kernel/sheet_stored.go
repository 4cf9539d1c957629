package kernel

import (
	"encoding/binary"
	"math"
)

// The encodings of a stored sheet.
const (
	floatEncoding = 1
	quantEncoding = 2
)

// AppendStored appends the sheet in the form that files keep, which every later release reads.
// It is little-endian, and holds nothing of how a sheet lies in memory.
//
//	u8        the encoding: 1 for floats, 2 for integers
//	u32 × 3   how many times, rotation tracks and linear tracks; no times means one frame
//	i64 each  the times, in nanoseconds
//	          the rotation tracks, which have four rows (x, y, z, w), then the linear ones, which have one
//	          the frames; each has every track's rows in turn, and each row its lanes in turn
//
// A track starts with where it goes:
//
//	u32       its block of eight joints; the rows of eight morph weights are numbered on after those
//	u8        4 to 6 for a translation's x to z, 7 to 9 for a scale's, and 0 for any other
//
// In encoding 1, frames hold an f32 for each lane from lo up to hi. The rotation tracks that have
// all eight there come first, and those that have none last. A track goes on:
//
//	u8 × 2    lo and hi
//	f32 each  for each row of a rotation, the other lanes; those of a linear track are 0
//
// In encoding 2, frames hold unsigned integers, and a value is base + integer × step. The rotation
// tracks whose widths are all 0 come last. A track goes on:
//
//	u8 × 8    each lane's width in bytes: at most 3, and at most 16 together
//	f32 × 8   each lane's step
//	f32 × 8   for each row, each lane's base
func (s *Sheet) AppendStored(dst []byte) []byte {
	encoding := byte(floatEncoding)
	if s.quantized {
		encoding = quantEncoding
	}
	rotations, linear := s.Tracks()

	dst = append(dst, encoding)
	for _, count := range [...]int{len(s.times), len(rotations), len(linear)} {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(count))
	}
	for _, t := range s.times {
		dst = binary.LittleEndian.AppendUint64(dst, uint64(t))
	}

	if s.quantized {
		return s.appendQuant(dst)
	}
	return s.appendFloats(dst)
}

func (s *Sheet) appendFloats(dst []byte) []byte {
	still := s.still
	for i, st := range s.steps {
		dst = append(appendPlace(dst, st.track()), st.lo, st.hi)
		if s.rowsOf(i) == 1 || st.lanes() == Lanes {
			continue
		}
		for _, row := range still[:4] {
			dst = appendNumbers(dst, row[:st.lo])
			dst = appendNumbers(dst, row[st.hi:])
		}
		still = still[4:]
	}

	for f := range max(len(s.times), 1) {
		frame := numbers(s.Frame(f))
		for i := range s.steps {
			dst = appendNumbers(dst, s.held(frame, i))
		}
	}
	return dst
}

func (s *Sheet) appendQuant(dst []byte) []byte {
	rotations, linear, frames := s.Quant()
	for i, q := range append(rotations, linear...) {
		dst = append(appendPlace(dst, q.Track), q.Widths[:]...)
		dst = appendNumbers(dst, q.Steps[:])
		dst = appendNumbers(dst, numbers(q.Bases[:s.rowsOf(i)]))
	}
	return append(dst, frames...)
}

func appendPlace(dst []byte, t Track) []byte {
	// A row of morph weights lies no further on than a block with its number would.
	part := max(int64(t.Pose)-int64(t.Share)*BlockRows, 0)
	return append(binary.LittleEndian.AppendUint32(dst, t.Share), byte(part))
}

func appendNumbers(dst []byte, values []float32) []byte {
	for _, x := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(x))
	}
	return dst
}

// rowsOf returns how many rows one of the tracks has.
func (l *Layout) rowsOf(track int) int {
	if track < l.rotations() {
		return 4
	}
	return 1
}

// held returns all that a frame holds of one of the tracks, whose runs lie end to end.
func (l *Layout) held(frame []float32, track int) []float32 {
	s := &l.steps[track]
	return frame[s.index(0, int(s.lo)):][:l.rowsOf(track)*s.lanes()]
}
