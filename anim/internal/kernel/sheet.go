package kernel

import (
	"math/bits"
	"time"
	"unsafe"
)

// Sheet is tracks that share key times, frame after frame. Rotation rows are
// values; the others are differences from the rest pose.
type Sheet struct {
	Layout
	frames []Row
	times  []time.Duration
	// buckets[t>>shift] is the last frame at or before the start of t's bucket.
	buckets   []uint32
	shift     uint8
	quantized bool          // Whether the frames are integers: see [QuantTrack].
	end       time.Duration // The last frame's time.
}

// NewSheet takes frames in a layout, with a time for each, or with nil for a single
// frame. The times start at 0 and never decrease. It panics if frames are missing,
// so that sampling need not check.
func NewSheet(l Layout, frames []Row, times []time.Duration) Sheet {
	last := max(len(times)-1, 0)
	if len(frames) < last*l.Rows()+l.readRows {
		panic("kernel: a sheet lacks frames")
	}

	s := Sheet{Layout: l, frames: frames}
	s.setTimes(times, 2*len(times))
	return s
}

// setTimes gives the frames their times, and indexes those. A bucket lasts a power of two
// of nanoseconds, chosen to make from half of most buckets to all of them. One more
// follows the last, so that every bucket has a successor to bound its search.
func (s *Sheet) setTimes(times []time.Duration, most int) {
	if times == nil {
		return
	}
	s.times = times
	s.end = times[len(times)-1]
	s.shift = uint8(bits.Len64(uint64(s.end) / uint64(most)))
	s.buckets = make([]uint32, s.end>>s.shift+2)

	frame := 0
	for b := range s.buckets {
		start := time.Duration(b) << s.shift
		for frame+1 < len(s.times) && s.times[frame+1] <= start {
			frame++
		}
		s.buckets[b] = uint32(frame)
	}
}

// Times returns the frames' times, or nil for a single frame. They must not be changed.
func (s *Sheet) Times() []time.Duration { return s.times }

// Frame returns the rows from a frame's first on. The sheet must not be quantized.
func (s *Sheet) Frame(i int) []Row { return s.frames[i*s.Rows():] }

// At returns a number of a frame. row counts the rows of [Layout.Tracks].
func (s *Sheet) At(frame, row, lane int) float32 {
	if s.quantized {
		return s.quantAt(frame, row, lane)
	}
	return s.Value(s.Frame(frame), row, lane)
}

// Lane returns one lane of a track that starts at one of the rows of [Layout.Tracks], and has
// some rows: all of those for each frame in turn, or just once if the frames do not hold the lane.
// The sheet must not be quantized.
func (s *Sheet) Lane(row, rows, lane int) []float32 {
	track, _ := s.trackOf(row)
	st := &s.steps[track]
	if st.mask[lane] == 0 {
		values := make([]float32, rows)
		for i := range values {
			values[i] = s.At(0, row+i, lane)
		}
		return values
	}

	count := max(len(s.times), 1)
	values := make([]float32, 0, count*rows)
	for f := range count {
		frame := numbers(s.Frame(f))
		for i := range rows {
			values = append(values, frame[st.index(i, lane)])
		}
	}
	return values
}

// Locate returns the frames around t, which is not negative, and the fraction of
// the way between them.
func (s *Sheet) Locate(t time.Duration) (a, b int, fraction float32) {
	times := s.times
	if t >= s.end {
		last := max(len(times)-1, 0)
		return last, last, 0
	}

	// The frame lies between those of t's bucket and the next. Masking the shift spares a test
	// for one that is too large.
	bucket := (*[2]uint32)(s.buckets[t>>(s.shift&63):])
	lo := int(bucket[0])
	hi := int(bucket[1])
	for lo < hi { // More than one round only where keys crowd.
		mid := (lo + hi + 1) >> 1
		if times[mid] <= t {
			lo = mid
		} else {
			hi = mid - 1
		}
	}

	to := times[lo+1]
	from := times[lo]
	return lo, lo + 1, float32(float64(t-from) / float64(to-from))
}

// Bytes returns the memory that the sheet takes.
func (s *Sheet) Bytes() int {
	return int(unsafe.Sizeof(*s)) + s.bytes() + len(s.frames)*rowBytes + 8*len(s.times) + 4*len(s.buckets)
}

// BlendSheets is [Blend] for each of some sheets at a time, limited to their frames.
func BlendSheets(pose, shares []Row, sheets []Sheet, t time.Duration, additive bool) {
	t = max(t, 0)
	for i := range sheets {
		s := &sheets[i]
		a, b, fraction := s.Locate(t)
		s.need(pose, shares)

		// The sheet's maker has checked that every frame is there.
		first := unsafe.Pointer(unsafe.SliceData(s.frames))
		from := (*Row)(unsafe.Add(first, a*s.frameBytes))
		to := (*Row)(unsafe.Add(first, b*s.frameBytes))

		switch {
		case s.quantized && additive && uses(addQuantKernel):
			addQuantVector(unsafe.SliceData(pose), unsafe.SliceData(shares), from, to, fraction, &s.Layout)
		case s.quantized && !additive && uses(overrideQuantKernel):
			overrideQuantVector(unsafe.SliceData(pose), unsafe.SliceData(shares), from, to, fraction, &s.Layout)
		case s.quantized:
			blendQuantPortable(pose, shares, from, to, fraction, &s.Layout, additive)
		case additive && uses(addKernel):
			addVector(unsafe.SliceData(pose), unsafe.SliceData(shares), from, to, fraction, &s.Layout)
		case !additive && uses(overrideKernel):
			overrideVector(unsafe.SliceData(pose), unsafe.SliceData(shares), from, to, fraction, &s.Layout)
		default:
			blendPortable(pose, shares, from, to, fraction, &s.Layout, additive)
		}
	}
}
