package layers

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/plain"
)

// A stored snapshot is the magic, the version, the fingerprint, the state, the
// stamps and the motion as three parts, and a checksum of all that. Numbers are little-endian.
const (
	snapshotMagic = "poisesnp"
	// snapshotVersion rises whenever the layout of any saved state does, which
	// TestStoredLayout watches. UnmarshalBinary must then migrate the older ones.
	snapshotVersion = 1
	snapshotHead    = len(snapshotMagic) + 4 + 8
)

var errDamaged = errors.New("layers: the snapshot is damaged")

// MarshalBinary returns the snapshot as versioned bytes, to store or send.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary is MarshalBinary into dst, allocating only if that must grow.
func (s *Snapshot) AppendBinary(dst []byte) ([]byte, error) {
	if len(s.state) == 0 {
		return dst, errors.New("layers: the snapshot is empty")
	}
	start := len(dst)
	dst = binary.LittleEndian.AppendUint32(append(dst, snapshotMagic...), snapshotVersion)
	dst = binary.LittleEndian.AppendUint64(dst, s.fingerprint)
	dst = appendPart(appendPart(appendPart(dst, s.state), plain.Slice(s.stamps)), plain.Bytes(&s.motion))
	return binary.LittleEndian.AppendUint32(dst, crc32.Checksum(dst[start:], castagnoli)), nil
}

// UnmarshalBinary copies in what MarshalBinary returned, or fails and changes
// nothing. It finds any damage by chance. It cannot tell a state that was made up
// and given a right checksum, so take snapshots only from peers that you trust.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	end := len(data) - 4
	switch {
	case !bytes.HasPrefix(data, []byte(snapshotMagic)):
		return errors.New("layers: these bytes are not a snapshot")
	case end < snapshotHead || binary.LittleEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], castagnoli):
		return errDamaged
	}
	if version := binary.LittleEndian.Uint32(data[len(snapshotMagic):]); version != snapshotVersion {
		return fmt.Errorf("layers: the snapshot is of version %d, and this release reads up to %d", version, snapshotVersion)
	}
	r := parts{rest: data[snapshotHead:end]}
	state, stamps, motion := r.next(), r.next(), r.next()
	if r.short || len(r.rest) > 0 || len(state) == 0 || len(stamps)%4 != 0 || len(motion) != len(plain.Bytes(&s.motion)) {
		return errDamaged
	}
	s.fingerprint, s.foreign = binary.LittleEndian.Uint64(data[snapshotHead-8:]), true
	s.state, s.events = append(s.state[:0], state...), s.events[:0]
	copy(plain.Bytes(&s.motion), motion)
	s.stamps, _ = plain.AppendSlice(s.stamps[:0], stamps)
	return nil
}

// eventNumbers is the fixed-size part of a stored event.
type eventNumbers struct {
	time, duration time.Duration
	position       mgl32.Vec3
	serial, number uint32
	origin         origin
	_              uint32
}

var eventPacker = plain.NewPacker[eventNumbers]()

// append stores an event that a command caused. Its payload can only be a marker's.
func (e *Event) append(dst []byte) []byte {
	numbers := eventNumbers{time: e.Time, duration: e.Duration, position: e.Position, serial: e.Handle.Serial(), number: e.Number, origin: e.origin}
	dst, start := beginPart(dst)
	dst = endPart(eventPacker.Append(dst, &numbers, nil), start)
	return appendPart(appendPart(appendPart(appendPart(dst, string(e.Type)), e.Port), e.Name), e.Detail)
}

// readEvents adds stored events to the body's, and reports whether they were whole.
func (b *body) readEvents(saved []byte, stamps []uint32) bool {
	r := parts{rest: saved}
	for _, stamp := range stamps {
		var n eventNumbers
		if eventPacker.Restore(&n, r.next()) != nil {
			return false
		}
		e := Event{
			Time: n.time, Duration: n.duration, Position: n.position, Handle: Handle(stamp)<<32 | Handle(n.serial), Number: n.number, origin: n.origin,
			Type: EventType(r.next()), Port: string(r.next()), Name: string(r.next()), Detail: string(r.next()),
		}
		if o := n.origin; o.part != 0 {
			if uint(o.part) >= uint(len(b.def.parts)) || uint(o.marker) >= uint(len(b.def.parts[o.part].markers)) {
				return false
			}
			e.Payload = b.def.parts[o.part].markers[o.marker].Payload
		}
		b.emit(e)
	}
	return !r.short && len(r.rest) == 0
}
