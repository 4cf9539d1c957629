package anim

import (
	"errors"
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
)

// Slot is room for a pose that no clip has, such as one that the host made. A plan
// overrides with what [Slot.Store] put there through a [SlotSource], and adds what
// [Slot.StoreDifference] put there through an [AdditiveSlotSource]. The slot does
// not know which of the two it holds. Copies of a Slot share the room.
type Slot struct {
	// rows is one frame in the skeleton's whole layout: the rotations, and then the
	// translations, scales and morph weights as differences.
	rows []kernel.Row
}

// NewSlots returns n slots that hold the rest pose.
func NewSlots(s *Skeleton, n int) []Slot {
	slots := make([]Slot, n)
	rest := Pose{skeleton: s, rows: s.rest}
	for i := range slots {
		slots[i].rows = make([]kernel.Row, s.whole.Rows())
		slots[i].Store(&rest)
	}
	return slots
}

// Store copies a pose of the slot's skeleton into it.
func (s *Slot) Store(p *Pose) {
	rotations, linear := p.skeleton.whole.Tracks()
	rows := s.rows
	for _, t := range rotations {
		copy(rows, p.rows[t.Pose:t.Pose+4])
		rows = rows[4:]
	}
	subtractRows(rows, linear, p.rows, p.skeleton.rest)
}

// StoreDifference fills the slot with how a pose differs from a reference pose, in
// the sense of [Clip.Difference]: added at weight 1 to the reference, it gives the
// pose. The difference of a pose from itself adds nothing. Both poses are of the
// slot's skeleton. It does not allocate.
func (s *Slot) StoreDifference(pose, reference *Pose) {
	if pose.skeleton.tree != reference.skeleton.tree {
		panic("anim: the reference pose belongs to another skeleton")
	}

	rotations, linear := pose.skeleton.whole.Tracks()
	rows := s.rows
	for _, t := range rotations {
		from := (*block)(reference.rows[t.Pose:])
		to := (*block)(pose.rows[t.Pose:])
		for k := range uint(kernel.Lanes) {
			turn := rotationIn(from, k).Inverse().Mul(rotationIn(to, k))
			rows[0][k] = float32(turn.X)
			rows[1][k] = float32(turn.Y)
			rows[2][k] = float32(turn.Z)
			rows[3][k] = float32(turn.W)
		}
		rows = rows[4:]
	}
	subtractRows(rows, linear, pose.rows, reference.rows)
}

// SetMorph sets how far one morph target is from its rest weight, or in a difference,
// how much is added to it. The skeleton is the slot's.
func (s *Slot) SetMorph(skeleton *Skeleton, j Joint, morph int, difference float32) {
	// The rows of morph weights come last, in a slot as in a pose.
	row, lane := skeleton.cell(j, Weights, morph)
	s.rows[len(s.rows)-len(skeleton.rest)+row][lane] = difference
}

// subtractRows writes a row of dst for each track: that row of pose less that of base.
func subtractRows(dst []kernel.Row, tracks []kernel.Track, pose, base []kernel.Row) {
	for i, t := range tracks {
		for k, x := range &pose[t.Pose] {
			dst[i][k] = x - base[t.Pose][k]
		}
	}
}

// CopyFrom makes the slot hold what another does. It allocates only in a zero Slot.
func (s *Slot) CopyFrom(src *Slot) { s.rows = append(s.rows[:0], src.rows...) }

// Size returns how many bytes Save appends.
func (s *Slot) Size() int { return len(plain.Slice(s.rows)) }

// Save appends the slot's pose to dst.
func (s *Slot) Save(dst []byte) []byte { return append(dst, plain.Slice(s.rows)...) }

var errSlot = errors.New("anim: the bytes are not a saved pose of this skeleton")

// Restore takes on what Save wrote, or fails and changes nothing.
func (s *Slot) Restore(saved []byte) error {
	if len(saved) != s.Size() {
		return errSlot
	}

	// The bytes may not be aligned, so each row is copied out to be checked.
	var row kernel.Row
	for rest := saved; len(rest) > 0; {
		n := copy(plain.Bytes(&row), rest)
		rest = rest[n:]
		if !exact.Finite(row[:]...) {
			return errSlot
		}
	}

	copy(plain.Slice(s.rows), saved)
	return nil
}

// SaveSparse appends a slot without its rows of zeros, which are most of an offset's. Each eight
// rows follow a byte that says which of them are there.
func (insider) SaveSparse(dst []byte, s *Slot) []byte {
	for rows := range slices.Chunk(s.rows, 8) {
		mark := len(dst)
		dst = append(dst, 0)
		for i := range rows {
			if row := plain.Bytes(&rows[i]); [rowBytes]byte(row) != [rowBytes]byte{} {
				dst[mark] |= 1 << i
				dst = append(dst, row...)
			}
		}
	}
	return dst
}

// RestoreSparse takes on what SaveSparse wrote, and reports whether that was whole and finite.
func (insider) RestoreSparse(s *Slot, saved []byte) bool {
	clear(s.rows)
	for rows := range slices.Chunk(s.rows, 8) {
		if len(saved) == 0 {
			return false
		}
		mark := saved[0]
		saved = saved[1:]

		for i := range rows {
			if mark>>i&1 == 0 {
				continue
			}
			n := copy(plain.Bytes(&rows[i]), saved)
			saved = saved[n:]
			if n < rowBytes || !exact.Finite(rows[i][:]...) {
				return false
			}
		}
	}
	return len(saved) == 0
}

// ClearSlots fills slots with zeros.
func (insider) ClearSlots(slots []Slot) {
	for i := range slots {
		clear(slots[i].rows)
	}
}
