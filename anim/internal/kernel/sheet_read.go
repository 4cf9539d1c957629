package kernel

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Largest bounds the values in frames, so that the difference of two stays finite.
const Largest = 1e37

var (
	errSheetShort = errors.New("a sheet is cut short")
	errSheetOrder = errors.New("a sheet's tracks are out of order")
)

// ReadSheet reads what [Sheet.AppendStored] wrote, for poses of some blocks and rows of
// morph weights. It checks all that sampling relies on, and keeps no reference to data.
func ReadSheet(data []byte, blocks, morphRows int) (Sheet, error) {
	r := sheetReader{data: data, blocks: blocks, morphRows: morphRows, taken: map[uint32]bool{}}
	encoding := r.take(1)[0]
	if r.err == nil && encoding != floatEncoding && encoding != quantEncoding {
		return Sheet{}, fmt.Errorf("a sheet has encoding %d, which this release lacks; upgrade poise", encoding)
	}

	const timeBytes, leastTrackBytes = 8, 7
	times := r.count(timeBytes)
	r.rotations = r.count(leastTrackBytes)
	r.tracks = r.rotations + r.count(leastTrackBytes)
	r.readTimes(times)

	read := r.floatSheet
	if encoding == quantEncoding {
		read = r.quantSheet
	}
	s := read()
	return s, r.err
}

// sheetReader reads a stored sheet. After its first fault it reads zeros.
type sheetReader struct {
	data              []byte
	err               error
	blocks, morphRows int
	rotations, tracks int
	times             []time.Duration
	taken             map[uint32]bool // The rows that tracks have so far.
}

func (r *sheetReader) fail(err error) {
	r.err = cmp.Or(r.err, err)
	r.data = nil
}

// take returns the next few bytes.
func (r *sheetReader) take(n int) []byte {
	if len(r.data) < n {
		r.fail(errSheetShort)
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// count reads how many there are of something that takes at least size bytes.
func (r *sheetReader) count(size int) int {
	n := binary.LittleEndian.Uint32(r.take(4))
	if int64(n) > int64(len(r.data)/size) {
		r.fail(errSheetShort)
		return 0
	}
	return int(n)
}

func (r *sheetReader) readTimes(n int) {
	if n == 0 {
		return
	}
	r.times = make([]time.Duration, n)
	for i := range r.times {
		r.times[i] = time.Duration(binary.LittleEndian.Uint64(r.take(8)))
	}
	if r.times[0] != 0 || !slices.IsSorted(r.times) || r.times[n-1] > exact.MaxDuration {
		r.fail(errors.New("a sheet's times are out of order or out of range"))
	}
}

// numbers fills dst with numbers whose size is at most [Largest].
func (r *sheetReader) numbers(dst []float32) {
	data := r.take(numberBytes * len(dst))
	most := uint32(0) // As bits, which put NaN above all else.

	// The second test spares the bounds checks.
	for i := 0; i < len(dst) && len(data) >= numberBytes; i++ {
		word := binary.LittleEndian.Uint32(data)
		data = data[numberBytes:]
		most = max(most, word&^signBit)
		dst[i] = math.Float32frombits(word)
	}
	if most > math.Float32bits(Largest) {
		r.fail(errors.New("a sheet has a number that is out of range"))
	}
}

// place reads where a track goes.
func (r *sheetReader) place(rotation bool) Track {
	share := binary.LittleEndian.Uint32(r.take(4))
	part := uint32(r.take(1)[0])
	blocks := uint32(r.blocks)

	t := Track{Pose: share*BlockRows + part, Share: share}
	var ok bool
	switch {
	case share >= blocks:
		t.Pose = blocks*BlockRows + share - blocks
		ok = !rotation && part == 0 && share-blocks < uint32(r.morphRows)
	case rotation:
		ok = part == Rotation
	default:
		ok = part >= Translation && part < BlockRows
	}

	if !ok || r.taken[t.Pose] {
		r.fail(errors.New("a sheet has a track that is outside the pose, or there twice"))
	}
	r.taken[t.Pose] = true
	return t
}

// run reads a track of floats.
func (r *sheetReader) run(rotation bool) run {
	track := run{Track: r.place(rotation), kind: linearRow}
	track.lo = int(r.take(1)[0])
	track.hi = int(r.take(1)[0])
	if track.lo > track.hi || track.hi > Lanes {
		r.fail(errors.New("a sheet has a track whose lanes are out of range"))
	}
	if !rotation || r.err != nil {
		return track
	}

	track.kind = track.rotationKind()
	if track.kind == wholeRotation {
		return track
	}

	still := make([]Row, 4)
	track.columns = make([][]Row, len(still))
	for i := range still {
		r.numbers(still[i][:track.lo])
		r.numbers(still[i][track.hi:])
		track.columns[i] = still[i:]
	}
	return track
}

func (r *sheetReader) floatSheet() Sheet {
	runs := make([]run, 0, min(r.tracks, r.blocks*BlockRows+r.morphRows))
	for i := 0; i < r.tracks && r.err == nil; i++ {
		runs = append(runs, r.run(i < r.rotations))
	}
	if !slices.IsSortedFunc(runs, byKind) {
		r.fail(errSheetOrder)
	}
	if r.err != nil {
		return Sheet{}
	}

	l := arrange(runs)
	moving := make([]int, 0, len(l.steps)) // The tracks that frames hold anything of.
	size := 0
	for i := range l.steps {
		if lanes := l.steps[i].lanes(); lanes > 0 {
			moving = append(moving, i)
			size += numberBytes * l.rowsOf(i) * lanes
		}
	}
	count := max(len(r.times), 1)
	if int64(len(r.data)) != int64(count)*int64(size) {
		r.fail(errors.New("a sheet's frames do not match its tracks and times"))
		return Sheet{}
	}

	frames := make([]Row, (count-1)*l.Rows()+l.readRows)
	for f := range count {
		frame := numbers(frames[f*l.Rows():])
		for _, i := range moving {
			r.numbers(l.held(frame, i))
		}
	}
	return NewSheet(l, frames, r.times)
}

func (r *sheetReader) quantSheet() Sheet {
	var all []QuantTrack
	for i := 0; i < r.tracks && r.err == nil; i++ {
		rotation := i < r.rotations
		q := QuantTrack{Track: r.place(rotation), Widths: [Lanes]uint8(r.take(Lanes))}
		r.numbers(q.Steps[:])
		if rotation {
			r.numbers(numbers(q.Bases[:]))
		} else {
			r.numbers(q.Bases[0][:])
		}

		if rotation && i > 0 && q.RowBytes() > 0 && all[i-1].RowBytes() == 0 {
			r.fail(errSheetOrder)
		}
		all = append(all, q)
	}
	if r.err != nil {
		return Sheet{}
	}

	s, err := NewQuantSheet(all[:r.rotations], all[r.rotations:], r.data, r.times)
	r.err = err
	return s
}
