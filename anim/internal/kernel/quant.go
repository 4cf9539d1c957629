package kernel

import (
	"errors"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
)

// The limits of a quantized track's widths.
const (
	MaxLaneBytes = 3  // A float32 holds any such integer exactly.
	MaxRowBytes  = 16 // What one byte shuffle reaches, on every processor.
)

// QuantTrack is a track whose frames hold unsigned integers. A lane's value is
// base + integer × step. A frame has each track's rows in turn, and a row has each
// lane's integer in turn, low byte first, with no padding anywhere.
type QuantTrack struct {
	Track
	Bases  [4]Row       // A linear track has only the first.
	Steps  Row          // The same for all of a rotation's rows.
	Widths [Lanes]uint8 // Of each lane's integers, in bytes. With 0 the step is 0 too.
}

// RowBytes returns how much of a frame each of the track's rows takes.
func (q *QuantTrack) RowBytes() int {
	n := 0
	for _, width := range q.Widths {
		n += int(width)
	}
	return n
}

// A quantized sheet has a [Layout] like any other, with no whole rotations. Its still rows
// are, for each track in turn, the bases, after these two unless it is a still rotation.
const (
	pickRow = iota // For each byte of eight 32-bit lanes, which of a row's bytes goes there.
	stepRow
	baseRow
)

// noByte is the pick that gives zero, in x86's PSHUFB, Arm's TBL and WebAssembly's swizzle alike.
const noByte = 0x80

// NewQuantSheet returns a sheet with a copy of some frames, which have a time each, or nil
// for a single frame. The times start at 0 and never decrease. It checks all else that
// sampling relies on, except that the tracks lie within a pose.
func NewQuantSheet(rotations, linear []QuantTrack, frames []byte, times []time.Duration) (Sheet, error) {
	all := slices.Concat(rotations, linear)
	if slices.ContainsFunc(all, func(q QuantTrack) bool { return !q.valid() }) {
		return Sheet{}, errors.New("a compressed track is too wide, or its values are out of range")
	}

	s := Sheet{quantized: true}
	s.steps = make([]step, 0, len(all))
	for _, kind := range [...]int{mixedRotation, stillRotation} {
		for i := range rotations {
			if still := rotations[i].RowBytes() == 0; still == (kind == stillRotation) {
				s.addQuant(&rotations[i], kind)
			}
		}
	}
	for i := range linear {
		s.addQuant(&linear[i], linearRow)
	}
	s.still = slices.Clone(s.still) // Without the room that appending left.

	if int64(len(frames)) != int64(max(len(times), 1))*int64(s.frameBytes) {
		return Sheet{}, errors.New("the compressed frames do not match their tracks and times")
	}

	// The last row is read as all are, past its end, and as a Row.
	s.frames = make([]Row, (len(frames)+2*rowBytes-1)/rowBytes)
	copy(plain.Slice(s.frames), frames)
	s.setTimes(times, len(times))
	return s, nil
}

// valid reports whether the widths and values are within their limits.
func (q *QuantTrack) valid() bool {
	for k, width := range q.Widths {
		if width > MaxLaneBytes || width == 0 && math.Float32bits(q.Steps[k]) != 0 {
			return false
		}
		span := exact.Mul(float64(q.Steps[k]), float64(widthMasks[width]))
		for _, base := range &q.Bases {
			if !(span >= 0 && float64(base[k]) >= -Largest && float64(base[k])+span <= Largest) {
				return false
			}
		}
	}
	return q.RowBytes() <= MaxRowBytes
}

// addQuant appends a track to a quantized layout. Tracks come in the order of their kinds.
func (l *Layout) addQuant(q *QuantTrack, kind int) {
	rows := 4
	if kind == linearRow {
		rows = 1
	}

	s := step{
		pose:   q.Pose * rowBytes,
		share:  q.Share * rowBytes,
		at:     uint32(l.frameBytes),
		stride: uint16(q.RowBytes()),
	}
	for k, width := range q.Widths {
		s.mask[k] = int8(width)
	}

	if kind != stillRotation {
		l.still = append(l.still, q.picks(), q.Steps)
	}
	l.still = append(l.still, q.Bases[:rows]...)
	l.steps = append(l.steps, s)
	l.counts[kind]++
	l.frameBytes += rows * q.RowBytes()
	l.poseRows = max(l.poseRows, int(q.Pose)+rows)
	l.shareRows = max(l.shareRows, int(q.Share)+1)
}

// picks returns the shuffle that spreads a row's integers over eight 32-bit lanes.
func (q *QuantTrack) picks() (row Row) {
	lanes := (*[Lanes][numberBytes]uint8)(unsafe.Pointer(&row))
	next := uint8(0)
	for k, width := range q.Widths {
		lanes[k] = [numberBytes]uint8{noByte, noByte, noByte, noByte}
		for i := range width {
			lanes[k][i] = next
			next++
		}
	}
	return row
}

// Quantized reports whether the sheet is one of [NewQuantSheet]'s.
func (s *Sheet) Quantized() bool { return s.quantized }

// Quant returns what [NewQuantSheet] makes this sheet from, with its [Sheet.Times]. The frames
// must not be changed.
func (s *Sheet) Quant() (rotations, linear []QuantTrack, frames []byte) {
	all := make([]QuantTrack, len(s.steps))
	for i := range all {
		q := &all[i]
		q.Track = s.steps[i].track()
		for k, width := range s.steps[i].mask {
			q.Widths[k] = uint8(width)
		}

		steps, bases := s.scaling(i)
		q.Steps = *steps
		copy(q.Bases[:], bases)
	}

	n := s.rotations()
	return all[:n:n], all[n:], plain.Slice(s.frames)[:max(len(s.times), 1)*s.frameBytes]
}

var noSteps Row

// scaling returns the steps and bases of one of a quantized layout's tracks.
func (l *Layout) scaling(track int) (steps *Row, bases []Row) {
	const turningRows, linearRows = baseRow + 4, baseRow + 1
	turning := int(l.counts[mixedRotation])
	still := int(l.counts[stillRotation])

	switch {
	case track < turning:
		rows := l.still[track*turningRows:]
		return &rows[stepRow], rows[baseRow:turningRows]
	case track < turning+still:
		return &noSteps, l.still[turning*turningRows+4*(track-turning):][:4]
	}
	rows := l.still[turning*turningRows+4*still+(track-turning-still)*linearRows:]
	return &rows[stepRow], rows[baseRow:linearRows]
}

// quantAt is [Sheet.At] for a quantized sheet.
func (s *Sheet) quantAt(frame, row, lane int) float32 {
	track, component := s.trackOf(row)
	st := &s.steps[track]
	at := frame*s.frameBytes + int(st.at) + component*int(st.stride)
	for _, width := range st.mask[:lane] {
		at += int(width)
	}

	steps, bases := s.scaling(track)
	n := integerAt(unsafe.Pointer(&plain.Slice(s.frames)[at]), 0, widthMasks[st.mask[lane]])
	return bases[component][lane] + mul(n, steps[lane])
}
