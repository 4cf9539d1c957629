package snapshot

import (
	"encoding/binary"
	"time"

	"github.com/poise/poise/internal/plain"
)

// Reader is what remains of a state. After a read fails, the others give zeros
// and [Reader.Close] reports it.
type Reader struct {
	rest []byte
	// Now is the clock of the character that a foreign state is part of. It is
	// negative for a state that stands alone.
	Now     time.Duration
	Version uint32 // Of the format that the state is in.
	// Foreign says that the bytes came from outside and may hold anything. Records
	// are then checked by [plain.Sound] as they are read, and their reader must
	// check whatever it will use as an index.
	Foreign bool
	failed  bool
}

// Own returns a reader of a state that this process has stored.
func Own(state []byte) Reader { return Reader{rest: state, Version: Version} }

// Foreign returns a reader of a state from outside.
func Foreign(state []byte, version uint32) Reader {
	return Reader{rest: state, Now: -1, Version: version, Foreign: true}
}

// Require makes the reader fail unless something holds, and reports whether all
// is well so far.
func (r *Reader) Require(holds bool) bool {
	if !holds {
		r.rest = nil
		r.failed = true
	}
	return !r.failed
}

// CheckClock returns [ErrDamaged] if a foreign state's clock is not its character's.
func (r *Reader) CheckClock(now time.Duration) error {
	if r.Foreign && r.Now >= 0 && now != r.Now {
		return ErrDamaged
	}
	return nil
}

// Close returns [ErrDamaged] if anything failed, or if bytes are left.
func (r *Reader) Close() error {
	if r.failed || len(r.rest) > 0 {
		return ErrDamaged
	}
	return nil
}

// Len returns how many bytes are left.
func (r *Reader) Len() int { return len(r.rest) }

// Take returns the next n bytes.
func (r *Reader) Take(n int) (taken []byte) {
	if r.Require(uint(n) <= uint(len(r.rest))) {
		taken = r.rest[:n:n]
		r.rest = r.rest[n:]
	}
	return taken
}

// Count reads a length, which must not pass a limit.
func (r *Reader) Count(limit int) int {
	if len(r.rest) >= 4 {
		if n := binary.LittleEndian.Uint32(r.rest); uint64(n) <= uint64(limit) {
			r.rest = r.rest[4:]
			return int(n)
		}
	}
	r.rest = nil
	r.failed = true
	return 0
}

// Bytes reads what [AppendBytes] wrote.
func (r *Reader) Bytes() []byte { return r.Take(r.Count(len(r.rest))) }

// Section returns a reader of the next section, which is closed on its own.
func (r *Reader) Section() Reader {
	state := r.Bytes()
	section := *r
	section.rest = state
	return section
}

// Read reads what [Append] wrote.
func Read[T any](r *Reader, v *T) {
	if dst := plain.Bytes(v); copy(dst, r.Take(len(dst))) < len(dst) || r.Foreign && !r.Require(plain.Sound(v)) {
		clear(dst)
	}
}

// Fill reads as many records as a list has.
func Fill[T any](r *Reader, list []T) {
	if dst := plain.Slice(list); copy(dst, r.Take(len(dst))) < len(dst) {
		clear(dst)
	}
	for i := 0; r.Foreign && i < len(list); i++ {
		r.Require(plain.Sound(&list[i]))
	}
}

// List reads what [AppendList] wrote into the room of a list, which it must fit.
func List[T any](r *Reader, list []T) []T {
	list = list[:r.Count(cap(list))]
	if len(list) > 0 { // Most are empty.
		Fill(r, list)
	}
	return list
}

// Unpack reads what a packer appended, given the same base.
func Unpack[T any](r *Reader, p *plain.Packer[T], v, base *T) {
	var err error
	r.rest, err = p.Read(v, base, r.rest)
	r.Require(err == nil && (!r.Foreign || plain.Sound(v)))
}

// Within reports whether a saved index lies in a table of n.
func Within[T ~int32 | ~int64 | ~uint8](index T, n int) bool { return uint64(index) < uint64(n) }
