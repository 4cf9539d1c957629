package anim

import "github.com/poise/poise/internal/kernel"

// Slot holds a pose that no clip does, such as one that the host made, for a
// plan to play as a [SlotSource].
type Slot struct {
	rows []kernel.Row // One frame in the skeleton's whole layout.
}

// Store copies a pose into the slot. Only the first call allocates.
func (s *Slot) Store(p *Pose) {
	rotations, linear := p.skeleton.whole.Tracks()
	s.rows = s.rows[:0]
	for _, t := range rotations {
		s.rows = append(s.rows, p.rows[t.Pose:t.Pose+4]...)
	}
	for _, t := range linear {
		row := p.rows[t.Pose]
		for k := range row {
			row[k] -= p.skeleton.rest[t.Pose][k]
		}
		s.rows = append(s.rows, row)
	}
}
