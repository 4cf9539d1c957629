package layers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/internal/snapshot"
)

// Checksum is [Snapshot.Checksum] of the present state. It needs no pose, and
// allocates only as a snapshot does. It fails inside a tick.
func (s *Stack) Checksum() (uint64, error) {
	err := s.Save(s.scratch())
	return s.spare.Checksum(), err
}

func (s *Stack) scratch() *Snapshot {
	if s.spare == nil {
		s.spare = &Snapshot{}
	}
	return s.spare
}

// Save copies the stack's whole state into dst. It allocates only when dst must
// grow, and fails inside a tick.
func (s *Stack) Save(dst *Snapshot) error {
	if s.ticking {
		return errInTick
	}
	s.save(dst)
	return nil
}

func (s *Stack) save(dst *Snapshot) {
	b := &s.body
	dst.claim()
	dst.identity = s.identity
	dst.format = snapshot.Present()
	dst.foreign = false
	dst.motion = b.motion
	dst.events = append(dst.events[:0], b.events[s.delivered:]...)

	dst.owners = int(owners)
	dst.stamps = append(dst.stamps[:0], b.stamps[:]...)
	for i := range dst.events {
		dst.stamps = append(dst.stamps, uint32(dst.events[i].Handle>>32))
	}

	dst.state = s.appendSections(dst.state[:0], dst.events)
}

// Restore takes on a saved state and continues from it bit for bit. The snapshot
// may be of any stack with the same definition and ports, in any process. Events
// has nothing until the next tick. If Restore fails, the stack is as it was.
func (s *Stack) Restore(src *Snapshot) error {
	if s.ticking {
		return errInTick
	}
	if err := src.usable(); err != nil {
		return err
	}
	if src.identity != s.identity {
		return errForeign
	}
	if err := s.restore(src); err != nil {
		return err
	}

	s.body.restores++
	for i := range s.extras {
		s.extras[i].restored()
	}
	return nil
}

func (s *Stack) restore(src *Snapshot) error {
	var from sections
	if !s.findSections(&from, src) {
		return errDamaged
	}

	// Of our own snapshots only a user's layer can refuse, so if that goes first
	// there is nothing to undo.
	refusesLater := func(m member) bool { return m.given > 0 && m.part == nil }
	if !src.foreign && !slices.ContainsFunc(s.extras, refusesLater) {
		if _, err := s.restoreExtras(&from, len(s.extras)); err != nil {
			return err
		}
		return s.restoreOwn(&from, src)
	}

	undo := s.scratch()
	delivered := s.delivered
	s.save(undo)
	undo.events = append(undo.events[:0], s.body.events...)

	changed := 0
	err := s.restoreOwn(&from, src)
	if err == nil {
		changed, err = s.restoreExtras(&from, len(s.extras))
	}
	if err == nil {
		return nil
	}

	s.findSections(&from, undo)
	_, stuck := s.restoreExtras(&from, changed)
	err = errors.Join(err, stuck, s.restoreOwn(&from, undo))
	s.delivered = delivered
	return err
}

// restoreOwn restores all but the extra layers.
func (s *Stack) restoreOwn(from *sections, src *Snapshot) error {
	b := &s.body
	b.events = append(b.events[:0], src.events...)
	s.delivered = 0
	b.motion = src.motion
	b.calm = 0
	clear(b.stamps[:]) // An older release may have had fewer owners.
	copy(b.stamps[:], src.stamps[:src.owners])

	if !s.readLayers(from) || !s.readInertia(from) || !s.readStandby(from.reader(from.standby)) || !s.readPlan(from) {
		return errDamaged
	}
	if !src.foreign {
		return nil
	}
	if !s.valid() || !b.readEvents(from.reader(from.events), src.stamps[src.owners:]) {
		return errDamaged
	}
	return nil
}

// restoreExtras restores the first n extra layers in the order that they were
// given, and returns how many may have changed.
func (s *Stack) restoreExtras(from *sections, n int) (changed int, err error) {
	for given := range n {
		i := s.extraGiven(given)
		m := &s.extras[i]
		r := from.extra(i)
		r.Now = s.body.now

		if err := m.load(r); err != nil {
			changed = given
			if m.part != nil { // Unlike a user's layer, it may have failed half way.
				changed++
			}
			return changed, fmt.Errorf("layers: restoring the layer with ports %v: %w", m.names, err)
		}
	}
	return n, nil
}

func (m *member) store(dst []byte) []byte {
	if m.part != nil {
		return m.part.Store(dst)
	}
	return m.Save(dst)
}

func (m *member) load(r snapshot.Reader) error {
	if m.part != nil {
		return m.part.Load(r)
	}
	return m.Restore(r.Take(r.Len()))
}

func (m *member) restored() {
	if m.part != nil {
		m.part.Restored()
	}
}
