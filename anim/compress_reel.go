package anim

import (
	"slices"
	"time"

	"github.com/poise/poise/anim/internal/kernel"
)

// reel is tracks that are being compressed into one sheet, and so keep the same frames.
type reel struct {
	tracks []*trackFit
	times  []time.Duration // Of the frames that it may keep; nil if nothing moves.
	kept   []int           // The frames that it keeps, in order.
	sheets []kernel.Sheet  // As it was last packed; nil if it has changed since.
}

// trackFit is a track that is being compressed.
type trackFit struct {
	kernel.Track
	reel  *reel
	rows  int // 4 for a rotation, and otherwise 1.
	lanes [kernel.Lanes]laneFit

	sheet    *kernel.Sheet // Of the source.
	firstRow int           // Among that sheet's.
}

// newReel reads a sheet of the source.
func newReel(s *Skeleton, sheet *kernel.Sheet) *reel {
	r := &reel{times: sheet.Times()}
	rotations, linear := sheet.Tracks()
	row := 0
	for i, track := range slices.Concat(rotations, linear) {
		t := &trackFit{Track: track, reel: r, rows: 1, sheet: sheet, firstRow: row}
		if i < len(rotations) {
			t.rows = 4
		}
		row += t.rows

		for k := range t.lanes {
			t.readLane(s, k)
		}
		r.tracks = append(r.tracks, t)
	}
	return r
}

func (t *trackFit) readLane(s *Skeleton, k int) {
	l := &t.lanes[k]
	*l = laneFit{track: t, index: k, joint: Joint(int(t.Share)*kernel.Lanes + k)}
	switch row := t.Pose % kernel.BlockRows; {
	case int(t.Share) >= s.blocks:
		l.joint = NoJoint
		l.property = Weights
	case row >= kernel.Scale:
		l.property = Scale
	case row >= kernel.Translation:
		l.property = Translation
	default:
		l.property = Rotation
	}

	l.setValues(t.sheet.Lane(t.firstRow, t.rows, k))
}

// staysFloat reports whether the track needs more bytes than a quantized one can have.
func (t *trackFit) staysFloat() bool {
	sum := 0
	for k := range t.lanes {
		if t.lanes[k].width > kernel.MaxLaneBytes {
			return true
		}
		sum += t.lanes[k].width
	}
	return sum > kernel.MaxRowBytes
}

// moving returns the lanes that the reel's frames hold.
func (r *reel) moving() (all []*laneFit) {
	for _, t := range r.tracks {
		if t.staysFloat() {
			continue
		}
		for k := range t.lanes {
			if l := &t.lanes[k]; l.width > 0 {
				all = append(all, l)
			}
		}
	}
	return all
}

// chooseFrames keeps the first frame, the last, any that are kept already, and enough others for
// every lane to be within its tolerance. From each frame it goes as far as it can. It finds that
// by doubling and halving, which suits both long holds and brisk motion.
func (r *reel) chooseFrames() {
	lanes := r.moving()
	var fractions []float32
	straight := func(from, to int) bool {
		fractions = fractions[:0]
		span := float64(max(r.times[to]-r.times[from], 1))
		for _, t := range r.times[from+1 : to] {
			fractions = append(fractions, float32(float64(t-r.times[from])/span))
		}

		// The lane that failed last is the likeliest to fail next.
		i := slices.IndexFunc(lanes, func(l *laneFit) bool { return !l.follows(from, to, fractions) })
		if i > 0 {
			lanes[0], lanes[i] = lanes[i], lanes[0]
		}
		return i < 0
	}

	wanted := slices.Concat(r.kept, []int{max(len(r.times)-1, 0)})
	slices.Sort(wanted)
	r.kept = []int{0}
	for _, end := range wanted {
		from := r.kept[len(r.kept)-1]
		if end > from && straight(from, end) {
			r.kept = append(r.kept, end)
			continue
		}

		for from < end {
			good := from + 1
			for bad := end + 1; good+1 < bad; {
				if to := min(2*good-from, (good+bad+1)/2); straight(from, to) {
					good = to
				} else {
					bad = to
				}
			}
			r.kept = append(r.kept, good)
			from = good
		}
	}
}
