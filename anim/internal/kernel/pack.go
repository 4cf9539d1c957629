package kernel

import (
	"cmp"
	"slices"
	"unsafe"
)

const (
	numberBytes = 4 // Of a float32.
	rowBytes    = numberBytes * Lanes
)

// Track says where values go: four rows for a rotation track, one for any other.
type Track struct {
	Pose  uint32 // First row in the pose.
	Share uint32 // Row of the shares that weighs it.
}

// The kinds of track, in the order that a layout lists them.
const (
	wholeRotation = iota // Frames hold every lane.
	mixedRotation        // Frames hold a run of lanes, and the layout the others.
	stillRotation        // The layout holds every lane.
	linearRow            // Frames hold a run of lanes; the others are zero.
	kinds
)

// step is a track as the kernels read it. Offsets are in bytes.
type step struct {
	pose, share uint32
	// at is where lane 0 would be in a frame. A whole row can be read from there,
	// and its lanes outside the run then belong to other tracks.
	at     uint32
	stride uint16      // From one of a rotation's rows to the next.
	lo, hi uint8       // The run of lanes that frames hold.
	mask   [Lanes]int8 // -1 for each of them. In a quantized sheet, how many bytes each lane takes.
}

func (s *step) lanes() int { return int(s.hi - s.lo) }

func (s *step) track() Track { return Track{Pose: s.pose / rowBytes, Share: s.share / rowBytes} }

// Layout describes the numbers of a frame. The assembly reads its first three fields.
type Layout struct {
	steps  []step
	still  []Row // Four for each rotation track that frames do not hold whole.
	counts [kinds]uint32
	// What the tracks reach, so that one check per call covers them all.
	readRows, poseRows, shareRows int
	frameBytes                    int     // From one frame to the next, which may be less than is read.
	tracks                        []Track // Nil in a quantized sheet, to save the memory.
}

// run is a track, and the lanes of it that frames must hold.
type run struct {
	Track
	kind, lo, hi int
	columns      [][]Row // Each of its rows through the frames.
}

// NewLayout returns the layout of frames that hold the rows of the rotation
// tracks and then those of the linear ones, whole.
func NewLayout(rotations, linear []Track) Layout {
	var runs []run
	for _, t := range rotations {
		runs = append(runs, run{Track: t, kind: wholeRotation, hi: Lanes})
	}
	for _, t := range linear {
		runs = append(runs, run{Track: t, kind: linearRow, hi: Lanes})
	}
	return arrange(runs)
}

// Pack returns a layout, and frames in it that leave out the rotations that
// never change and the linear values that are always zero, as far as those lie
// at either end of a row. columns has each row of the tracks through all the
// frames, or as a single row if it is a rotation's and constant.
func Pack(rotations, linear []Track, columns [][]Row, frames int) (Layout, []Row) {
	runs := make([]run, 0, len(rotations)+len(linear))
	for i, t := range rotations {
		r := run{Track: t, columns: columns[4*i : 4*i+4]}
		r.span(func(column []Row) Row { return column[0] })
		r.kind = r.rotationKind()
		runs = append(runs, r)
	}
	for i, t := range linear {
		r := run{Track: t, kind: linearRow, columns: columns[4*len(rotations)+i:][:1]}
		r.span(func([]Row) Row { return Row{} })
		runs = append(runs, r)
	}

	slices.SortStableFunc(runs, byKind)
	l := arrange(runs)

	packed := make([]Row, (frames-1)*l.Rows()+l.readRows)
	for i, r := range runs {
		for c, column := range r.columns {
			for f := range column {
				frame := numbers(packed[f*l.Rows():])
				copy(frame[l.steps[i].index(c, r.lo):], column[f][r.lo:r.hi])
			}
		}
	}
	return l, packed
}

func byKind(a, b run) int { return cmp.Compare(a.kind, b.kind) }

// rotationKind returns the kind of a rotation track with the run's lanes.
func (r *run) rotationKind() int {
	switch r.hi - r.lo {
	case 0:
		return stillRotation
	case Lanes:
		return wholeRotation
	}
	return mixedRotation
}

// span finds the run of lanes in which some frame differs from the usual row.
func (r *run) span(usual func(column []Row) Row) {
	r.lo = Lanes
	r.hi = 0
	for _, column := range r.columns {
		same := usual(column)
		for f := range column {
			for k, x := range &column[f] {
				if x != same[k] {
					r.lo = min(r.lo, k)
					r.hi = max(r.hi, k+1)
				}
			}
		}
	}
	r.lo = min(r.lo, r.hi) // An empty run is from 0 to 0.
}

// arrange lays runs, sorted by kind, end to end. A frame is a whole number of
// rows, so that whole tracks stay aligned.
func arrange(runs []run) Layout {
	l := Layout{steps: make([]step, len(runs)), tracks: make([]Track, len(runs))}
	used := 0 // How many of a frame's numbers the runs so far take.
	for i, r := range runs {
		rows := 4
		lanes := r.hi - r.lo
		switch r.kind {
		case linearRow:
			rows = 1
		case mixedRotation, stillRotation:
			for _, column := range r.columns {
				l.still = append(l.still, column[0])
			}
		}

		// The run follows the numbers that are in use, so its lane 0 lies before their end.
		at := 0
		if lanes > 0 {
			at = max(used-r.lo, 0)
		}
		s := step{
			pose:   r.Pose * rowBytes,
			share:  r.Share * rowBytes,
			at:     uint32(numberBytes * at),
			stride: uint16(numberBytes * lanes),
			lo:     uint8(r.lo),
			hi:     uint8(r.hi),
		}
		for k := r.lo; k < r.hi; k++ {
			s.mask[k] = -1
		}

		used = max(used, s.index(rows-1, r.hi))
		l.steps[i] = s
		l.tracks[i] = r.Track
		l.counts[r.kind]++
		l.readRows = max(l.readRows, rowsFor(s.index(rows-1, Lanes)))
		l.poseRows = max(l.poseRows, int(r.Pose)+rows)
		l.shareRows = max(l.shareRows, int(r.Share)+1)
	}

	l.frameBytes = rowBytes * rowsFor(used)
	return l
}

// rowsFor returns how many rows hold n numbers.
func rowsFor(n int) int { return (n + Lanes - 1) / Lanes }

// index returns which of a frame's numbers is a lane of one of the track's rows.
func (s *step) index(row, lane int) int { return (int(s.at)+row*int(s.stride))/numberBytes + lane }

// numbers returns rows end to end.
func numbers(rows []Row) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(rows))), Lanes*len(rows))
}

// Rows returns the distance between frames. [Blend] may read into the next one,
// so [Pack] leaves room after the last.
func (l *Layout) Rows() int { return l.frameBytes / rowBytes }

// Tracks returns the rotation tracks and the linear ones. Only for a quantized sheet does it allocate.
func (l *Layout) Tracks() (rotations, linear []Track) {
	tracks := l.tracks
	if tracks == nil {
		for i := range l.steps {
			tracks = append(tracks, l.steps[i].track())
		}
	}
	return tracks[:l.rotations()], tracks[l.rotations():]
}

// rotations returns how many of the tracks are rotations.
func (l *Layout) rotations() int { return len(l.steps) - int(l.counts[linearRow]) }

// Value returns a number of a frame. row counts the rows of [Layout.Tracks].
func (l *Layout) Value(frame []Row, row, lane int) float32 {
	track, component := l.trackOf(row)
	s := &l.steps[track]
	switch {
	case s.mask[lane] != 0:
		return numbers(frame)[s.index(component, lane)]
	case track < l.rotations():
		// The whole rotations come first, and have no still rows.
		return l.still[row-4*int(l.counts[wholeRotation])][lane]
	}
	return 0
}

// trackOf returns which track has one of the rows of [Layout.Tracks], and which of its rows that is.
func (l *Layout) trackOf(row int) (track, component int) {
	if row < 4*l.rotations() {
		return row / 4, row % 4
	}
	return row - 3*l.rotations(), 0
}

// need panics unless a pose and its shares have every row that the tracks reach.
func (l *Layout) need(pose, shares []Row) {
	if len(pose) < l.poseRows || len(shares) < l.shareRows {
		panic("kernel: the pose or its shares are too short")
	}
}

// bytes returns the memory that the layout refers to.
func (l *Layout) bytes() int {
	return len(l.steps)*int(unsafe.Sizeof(step{})) + len(l.tracks)*int(unsafe.Sizeof(Track{})) + len(l.still)*rowBytes
}
