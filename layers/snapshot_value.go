package layers

import (
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
)

// Snapshot is a copy of a stack's whole state. The zero value is empty. Saving
// into one again reuses its room.
//
// Duplicate one with [Snapshot.CopyFrom]. Assignment shares the room, so go vet
// reports it, and once either is written to, the other is refused.
type Snapshot struct {
	_ noCopy

	identity snapshot.Identity
	format   snapshot.Format
	// foreign is set if the snapshot was read from bytes, which may hold anything.
	foreign bool
	state   []byte // See appendSections.
	// stamps are those of the live handles and then of the waiting events', which
	// are all that depends on earlier restores.
	stamps []uint32
	owners int         // How many of them are of live handles.
	motion exact.Place // Of the last tick: an output, and so no part of the checksum.
	events []Event     // The waiting ones, ready to use, unless the snapshot is foreign.

	writes     uint64  // How often the room had been written when this was.
	roomWrites *uint64 // How often it has been now.
}

// noCopy is what the copylocks check of go vet looks for.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

var (
	errEmpty       = errors.New("layers: the snapshot is empty")
	errOverwritten = errors.New("layers: the snapshot was copied by assignment, and its twin has been written to since; use CopyFrom")
	errDamaged     = fmt.Errorf("layers: %w", snapshot.ErrDamaged)
	errForeign     = fmt.Errorf("layers: %w", snapshot.ErrForeign)
)

// snapshotRoom is enough for the six layers at their busiest.
const snapshotRoom = 8 << 10

// claim makes ready to write, taking new room if there is none or a twin has it.
func (s *Snapshot) claim() {
	if s.roomWrites == nil || *s.roomWrites != s.writes {
		s.state = make([]byte, 0, snapshotRoom)
		s.stamps = make([]uint32, 0, int(owners)+eventRoom)
		s.events = make([]Event, 0, eventRoom)
		s.roomWrites = new(uint64)
	}
	*s.roomWrites++
	s.writes = *s.roomWrites
}

func (s *Snapshot) usable() error {
	switch {
	case s == nil || len(s.state) == 0:
		return errEmpty
	case *s.roomWrites != s.writes:
		return errOverwritten
	}
	return nil
}

// reader returns a reader of the state.
func (s *Snapshot) reader() snapshot.Reader {
	if s.foreign {
		return snapshot.Foreign(s.state, s.format)
	}
	return snapshot.Own(s.state)
}

// CopyFrom makes the snapshot hold what another does, in room of its own, which
// it reuses. It fails if the other is empty.
func (s *Snapshot) CopyFrom(src *Snapshot) error {
	if err := src.usable(); err != nil {
		return err
	}
	if s.roomWrites == src.roomWrites && s != src {
		s.roomWrites = nil
	}
	s.claim()
	s.identity = src.identity
	s.format = src.format
	s.owners = src.owners
	s.foreign = src.foreign
	s.motion = src.motion
	s.state = append(s.state[:0], src.state...)
	s.stamps = append(s.stamps[:0], src.stamps...)
	s.events = append(s.events[:0], src.events...)
	return nil
}

// Checksum returns a number that is equal for equal states, on any platform and
// whatever was restored on the way. Compare it among peers to find a desync.
func (s *Snapshot) Checksum() uint64 {
	return uint64(crc32.ChecksumIEEE(s.state))<<32 | uint64(crc32.Checksum(s.state, snapshot.Castagnoli))
}

// MarshalBinary returns the snapshot as versioned bytes, to store or send.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary is MarshalBinary into dst, allocating only if that must grow.
func (s *Snapshot) AppendBinary(dst []byte) ([]byte, error) {
	if err := s.usable(); err != nil {
		return dst, err
	}
	start := len(dst)
	dst = snapshot.Begin(dst, s.format, s.identity)
	dst = snapshot.AppendBytes(dst, s.state)
	if s.format.Version > 1 {
		dst = snapshot.AppendCount(dst, s.owners)
	}
	dst = snapshot.AppendBytes(dst, plain.Slice(s.stamps))
	dst = snapshot.Append(dst, &s.motion)
	return snapshot.Seal(dst, start), nil
}

// firstOwners is how many kinds of handle version 1 has.
const firstOwners = 3

// UnmarshalBinary copies in what MarshalBinary returned, in this release or an
// earlier one, or fails and changes nothing. Whether the state suits a character
// is for Restore to say.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	r, identity, err := snapshot.Open(data)
	if err != nil {
		return fmt.Errorf("layers: %w", err)
	}

	state := r.Bytes()
	liveStamps := firstOwners
	if r.Format.Version > 1 {
		liveStamps = r.Count(int(owners))
	}
	stamps := r.Bytes()
	var motion exact.Place
	snapshot.Read(&r, &motion)
	if r.Close() != nil || len(state) == 0 || len(stamps)%4 != 0 || len(stamps) < 4*liveStamps {
		return errDamaged
	}

	s.claim()
	s.identity = identity
	s.format = r.Format
	s.foreign = true
	s.motion = motion
	s.state = append(s.state[:0], state...)
	s.events = s.events[:0]
	s.owners = liveStamps
	s.stamps, _ = plain.AppendSlice(s.stamps[:0], stamps)
	return nil
}
