package anim

import (
	"errors"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
)

// Slot is room for a pose that no clip has, such as one that the host made, for
// a plan to play as a [SlotSource]. Copies of a Slot share the room.
type Slot struct {
	rows []kernel.Row // One frame in the skeleton's whole layout.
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
		rows = rows[copy(rows, p.rows[t.Pose:t.Pose+4]):]
	}
	for i, t := range linear {
		for k, x := range &p.rows[t.Pose] {
			rows[i][k] = x - p.skeleton.rest[t.Pose][k]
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
	var row kernel.Row
	for rest := saved; len(rest) > 0; {
		rest = rest[copy(plain.Bytes(&row), rest):]
		if !exact.Finite(row[:]...) {
			return errSlot
		}
	}
	copy(plain.Slice(s.rows), saved)
	return nil
}
