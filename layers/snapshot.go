package layers

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/journal"
	"github.com/poise/poise/internal/plain"
)

// Snapshot is a copy of a stack's whole state. The zero value is empty. Saving
// into one again reuses its room.
type Snapshot struct {
	fingerprint uint64
	// state is the body and the six, the plan, the waiting events and each extra layer,
	// in parts that begin with their lengths.
	state []byte
	// stamps are those of the live handles and then of the waiting events', which
	// are all that depends on earlier restores.
	stamps []uint32
	motion exact.Place // Of the last tick: an output, and so no part of the checksum.
	events []Event     // The waiting ones, ready to use, unless the snapshot is foreign.
	// foreign is set if the snapshot was read from bytes, which may hold anything.
	foreign bool
}

var (
	bodyPacker       = plain.NewPacker[bodyState]()
	configPacker     = plain.NewPacker[Config]()
	locomotionPacker = plain.NewPacker[locomotionState]()
	actionPacker     = plain.NewPacker[actionState]()
	talkPacker       = plain.NewPacker[talkState]()
	beatPacker       = plain.NewPacker[beatState]()
	pointPacker      = plain.NewPacker[pointState]()
	castagnoli       = crc32.MakeTable(crc32.Castagnoli)
)

// Checksum returns a number that is equal for equal states, on any platform and
// whatever was restored on the way. Compare it among peers to find a desync.
func (s *Snapshot) Checksum() uint64 {
	return uint64(crc32.ChecksumIEEE(s.state))<<32 | uint64(crc32.Checksum(s.state, castagnoli))
}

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

// snapshotRoom is enough for the six layers at their busiest.
const snapshotRoom = 8 << 10

func (s *Stack) save(dst *Snapshot) {
	b, plan := &s.body, s.body.arbiter.Plan()
	if dst.state == nil {
		dst.state, dst.stamps, dst.events = make([]byte, 0, snapshotRoom), make([]uint32, 0, int(owners)+eventRoom), make([]Event, 0, eventRoom)
	}
	dst.fingerprint, dst.motion, dst.foreign = s.fingerprint, b.motion, false
	dst.stamps, dst.events = append(dst.stamps[:0], b.stamps[:]...), append(dst.events[:0], b.events[s.delivered:]...)

	out, start := beginPart(dst.state[:0])
	out = endPart(s.saveOwn(out), start)
	out = appendPart(appendPart(out, plain.Slice(plan.Entries)), plain.Slice(plan.Goals))
	out, start = beginPart(out)
	for i := range dst.events {
		out, dst.stamps = dst.events[i].append(out), append(dst.stamps, uint32(dst.events[i].Handle>>32))
	}
	out = endPart(out, start)
	for i := range s.extras {
		out, start = beginPart(out)
		out = endPart(s.extras[i].Save(out), start)
	}
	dst.state = out
}

var errForeign = errors.New("layers: the snapshot is empty, or is of another definition or other layers")

// Restore takes on a saved state and continues from it bit for bit. The snapshot
// may be of any stack with the same definition and ports, in any process. Events
// has nothing until the next tick. If Restore fails, the stack is as it was.
func (s *Stack) Restore(src *Snapshot) (err error) {
	switch {
	case s.ticking:
		return errInTick
	case len(src.state) == 0 || src.fingerprint != s.fingerprint:
		return errForeign
	}
	if err = s.restore(src); err != nil {
		return err
	}
	s.body.restores++
	if j := journal.Of(&s.tap); j != nil {
		saved, _ := src.MarshalBinary() // It is not empty.
		j.Add("restore", saved)
	}
	return nil
}

func (s *Stack) restore(src *Snapshot) error {
	if src.foreign && !s.fits(src) {
		return errDamaged
	}
	// Of our own snapshots only an extra layer can refuse, so with one there is nothing to undo.
	if !src.foreign && len(s.extras) <= 1 {
		if _, err := s.restoreExtras(src, len(s.extras)); err != nil {
			return err
		}
		return s.restoreStack(src)
	}
	undo, delivered := s.scratch(), s.delivered
	s.save(undo)
	undo.events = append(undo.events[:0], s.body.events...)
	done, err := 0, s.restoreStack(src)
	if err == nil {
		done, err = s.restoreExtras(src, len(s.extras))
	}
	if err != nil {
		_, stuck := s.restoreExtras(undo, done)
		err = errors.Join(err, stuck, s.restoreStack(undo))
		s.delivered = delivered
	}
	return err
}

// ownParts is how many of a state's parts come before the extra layers'.
const ownParts = 4

// fits reports whether a snapshot has just the parts that the stack saves.
func (s *Stack) fits(src *Snapshot) bool {
	r := parts{rest: src.state}
	r.skip(ownParts + len(s.extras))
	return !r.short && len(r.rest) == 0 && len(src.stamps) >= int(owners)
}

// restoreExtras restores the first n extra layers in the order that they were
// given, and returns how many took their state.
func (s *Stack) restoreExtras(src *Snapshot, n int) (done int, err error) {
	for ; done < n; done++ {
		i, r := slices.IndexFunc(s.extras, func(m member) bool { return m.given == done }), parts{rest: src.state}
		r.skip(ownParts + i)
		if err := s.extras[i].Restore(r.next()); err != nil {
			return done, fmt.Errorf("layers: restoring the layer with ports %v: %w", s.extras[i].names, err)
		}
	}
	return done, nil
}

// restoreStack restores all but the extra layers.
func (s *Stack) restoreStack(src *Snapshot) error {
	b, r := &s.body, parts{rest: src.state}
	own, entries, goals, events := r.next(), r.next(), r.next(), r.next()
	b.events, s.delivered, b.motion, b.calm = append(b.events[:0], src.events...), 0, src.motion, 0
	copy(b.stamps[:], src.stamps)
	if s.restoreOwn(own) != nil || s.restorePlan(entries, goals) != nil || src.foreign && !b.readEvents(events, src.stamps[owners:]) {
		return errDamaged
	}
	return nil
}

func (s *Stack) saveOwn(dst []byte) []byte {
	b := &s.body
	dst = configPacker.Append(bodyPacker.Append(dst, &b.bodyState, nil), b.config, &b.def.config)
	// Talk holds the energy, which other layers read even without the six.
	if dst = talkPacker.Append(dst, &s.talk.talkState, nil); !s.hasSix {
		return dst
	}
	dst = locomotionPacker.Append(dst, &s.locomotion.locomotionState, nil)
	dst = actionPacker.Append(dst, &s.action.actionState, nil)
	dst = beatPacker.Append(dst, &s.beat.beatState, nil)
	dst = pointPacker.Append(dst, &s.point.pointState, nil)
	return append(dst, plain.Slice(s.beat.tagFree)...)
}

func (s *Stack) restoreOwn(saved []byte) error {
	// A read that fails leaves nothing, so that the last fails too.
	b := &s.body
	rest, _ := bodyPacker.Read(&b.bodyState, nil, saved)
	rest, _ = configPacker.Read(&s.tuned, &b.def.config, rest)
	rest, err := talkPacker.Read(&s.talk.talkState, nil, rest)
	if s.hasSix {
		rest, _ = locomotionPacker.Read(&s.locomotion.locomotionState, nil, rest)
		rest, _ = actionPacker.Read(&s.action.actionState, nil, rest)
		rest, _ = beatPacker.Read(&s.beat.beatState, nil, rest)
		rest, err = pointPacker.Read(&s.point.pointState, nil, rest)
	}
	copy(plain.Slice(s.beat.tagFree), rest)
	s.tune(&s.tuned)
	sets := uint32(max(len(b.def.sets), 1))
	if err != nil || len(rest) != 8*len(s.beat.tagFree) || uint32(b.set) >= sets || uint32(b.nextSet) >= sets || uint64(b.now) > uint64(exact.MaxDuration) {
		return errDamaged
	}
	return nil
}

// restorePlan sets the plan, unless it names something that is not there.
func (s *Stack) restorePlan(entries, goals []byte) error {
	plan, rig := s.body.arbiter.Plan(), s.body.def.rig
	s.body.arbiter.Begin()
	var whole [2]bool
	plan.Entries, whole[0] = plain.AppendSlice(plan.Entries, entries)
	plan.Goals, whole[1] = plain.AppendSlice(plan.Goals, goals)
	sound := whole[0] && whole[1]
	port := func(p anim.Port) bool { return p >= 0 && int(p) < len(s.Ports()) }
	for i := range plan.Entries {
		e := &plan.Entries[i]
		sound = sound && port(e.Port) && rig.Mask(e.Mask) != nil &&
			(rig.Clip(e.Source) != nil || e.Source < 0 && e.Source > anim.SlotSource(len(plan.Slots)))
	}
	for i := range plan.Goals {
		g, joints := &plan.Goals[i], anim.Joint(rig.Skeleton().Len())
		sound = sound && port(g.Port) && g.Joint >= 0 && min(g.Middle, g.Tip, g.End) >= anim.NoJoint && max(g.Joint, g.Middle, g.Tip, g.End) < joints
	}
	if !sound {
		return errDamaged
	}
	return nil
}
