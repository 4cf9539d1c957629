package layers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

var (
	bodyPacker       = plain.NewPacker[bodyState]()
	configPacker     = plain.NewPacker[Config]()
	locomotionPacker = plain.NewPacker[locomotionState]()
	actionPacker     = plain.NewPacker[actionState]()
	talkPacker       = plain.NewPacker[talkState]()
	beatPacker       = plain.NewPacker[beatState]()
	pointPacker      = plain.NewPacker[pointState]()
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
	plan := s.body.arbiter.Plan()
	dst.claim()
	dst.identity = s.identity
	dst.version = snapshot.Version
	dst.motion = b.motion
	dst.foreign = false
	dst.stamps = append(dst.stamps[:0], b.stamps[:]...)
	dst.events = append(dst.events[:0], b.events[s.delivered:]...)

	out, start := snapshot.BeginSection(dst.state[:0])
	out = snapshot.EndSection(s.saveOwn(out), start)
	out = snapshot.AppendBytes(snapshot.AppendBytes(out, plain.Slice(plan.Entries)), plain.Slice(plan.Goals))
	out, start = snapshot.BeginSection(out)
	for i := range dst.events {
		out = dst.events[i].append(out)
		dst.stamps = append(dst.stamps, uint32(dst.events[i].Handle>>32))
	}
	out = snapshot.EndSection(out, start)
	for i := range s.extras {
		out, start = snapshot.BeginSection(out)
		out = snapshot.EndSection(s.extras[i].store(out), start)
	}
	dst.state = out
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
	if !s.identity.Accepts(src.identity, src.version) {
		return errForeign
	}
	if err := s.restore(src); err != nil {
		return err
	}
	s.body.restores++
	for i := range s.extras {
		s.extras[i].restored()
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Restore(src.MarshalBinary())
	}
	return nil
}

func (s *Stack) restore(src *Snapshot) error {
	if src.foreign && !s.fits(src) {
		return errDamaged
	}
	// Of our own snapshots only a user's layer can refuse, so if that goes first
	// there is nothing to undo.
	if !src.foreign && !slices.ContainsFunc(s.extras, func(m member) bool { return m.given > 0 && m.part == nil }) {
		if _, err := s.restoreExtras(src, len(s.extras)); err != nil {
			return err
		}
		return s.restoreStack(src)
	}
	undo := s.scratch()
	delivered := s.delivered
	s.save(undo)
	undo.events = append(undo.events[:0], s.body.events...)
	changed := 0
	err := s.restoreStack(src)
	if err == nil {
		changed, err = s.restoreExtras(src, len(s.extras))
	}
	if err != nil {
		_, stuck := s.restoreExtras(undo, changed)
		err = errors.Join(err, stuck, s.restoreStack(undo))
		s.delivered = delivered
	}
	return err
}

// ownSections is how many of a state's sections come before the extra layers'.
const ownSections = 4

// fits reports whether a snapshot has just the sections that the stack saves.
func (s *Stack) fits(src *Snapshot) bool {
	r := src.sectionsFrom(ownSections + len(s.extras))
	return r.Close() == nil && len(src.stamps) >= int(owners)
}

// restoreExtras restores the first n extra layers in the order that they were
// given, and returns how many may have changed.
func (s *Stack) restoreExtras(src *Snapshot, n int) (changed int, err error) {
	for ; changed < n; changed++ {
		i := slices.IndexFunc(s.extras, func(m member) bool { return m.given == changed })
		m := &s.extras[i]
		r := src.sectionsFrom(ownSections + i)
		r.Now = s.body.now
		if err := m.load(r.Section()); err != nil {
			if m.part != nil {
				changed++
			}
			return changed, fmt.Errorf("layers: restoring the layer with ports %v: %w", m.names, err)
		}
	}
	return changed, nil
}

func (m *member) store(dst []byte) []byte {
	if p := m.part; p != nil {
		return p.Store(dst)
	}
	return m.Save(dst)
}

func (m *member) load(r snapshot.Reader) error {
	if p := m.part; p != nil {
		return p.Load(r)
	}
	return m.Restore(r.Take(r.Len()))
}

func (m *member) restored() {
	if p := m.part; p != nil {
		p.Restored()
	}
}

// restoreStack restores all but the extra layers.
func (s *Stack) restoreStack(src *Snapshot) error {
	b := &s.body
	r := src.sectionsFrom(0)
	b.events = append(b.events[:0], src.events...)
	s.delivered = 0
	b.motion = src.motion
	b.calm = 0
	copy(b.stamps[:], src.stamps)
	if s.restoreOwn(r.Section()) != nil || !s.restorePlan(r.Bytes(), r.Bytes()) ||
		src.foreign && (!s.valid() || !b.readEvents(r.Section(), src.stamps[owners:])) {
		return errDamaged
	}
	return nil
}

func (s *Stack) saveOwn(dst []byte) []byte {
	b := &s.body
	dst, start := snapshot.BeginSection(bodyPacker.Append(dst, &b.bodyState, nil))
	if b.config != &b.def.config {
		dst = configPacker.Append(dst, b.config, &b.def.config)
	}
	// Talk holds the energy, which other layers read even without the six.
	dst = talkPacker.Append(snapshot.EndSection(dst, start), &s.talk.talkState, nil)
	if !s.hasSix {
		return dst
	}
	dst = locomotionPacker.Append(dst, &s.locomotion.locomotionState, nil)
	dst = actionPacker.Append(dst, &s.action.actionState, nil)
	dst = beatPacker.Append(dst, &s.beat.beatState, nil)
	dst = pointPacker.Append(dst, &s.point.pointState, nil)
	return append(dst, plain.Slice(s.beat.tagFree)...)
}

func (s *Stack) restoreOwn(r snapshot.Reader) error {
	b := &s.body
	snapshot.Unpack(&r, &bodyPacker, &b.bodyState, nil)
	b.config = &b.def.config
	if tuned := r.Section(); tuned.Len() > 0 {
		snapshot.Unpack(&tuned, &configPacker, &s.tuned, &b.def.config)
		r.Require(tuned.Close() == nil)
		s.tune(&s.tuned)
	}
	snapshot.Unpack(&r, &talkPacker, &s.talk.talkState, nil)
	if s.hasSix {
		snapshot.Unpack(&r, &locomotionPacker, &s.locomotion.locomotionState, nil)
		snapshot.Unpack(&r, &actionPacker, &s.action.actionState, nil)
		snapshot.Unpack(&r, &beatPacker, &s.beat.beatState, nil)
		snapshot.Unpack(&r, &pointPacker, &s.point.pointState, nil)
		snapshot.Fill(&r, s.beat.tagFree)
	}
	return r.Close()
}

// restorePlan sets the plan, and reports whether the bytes were a whole one.
func (s *Stack) restorePlan(entries, goals []byte) bool {
	plan := s.body.arbiter.Plan()
	s.body.arbiter.Begin()
	var whole [2]bool
	plan.Entries, whole[0] = plain.AppendSlice(plan.Entries, entries)
	plan.Goals, whole[1] = plain.AppendSlice(plan.Goals, goals)
	return whole[0] && whole[1]
}
