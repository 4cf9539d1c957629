package snapshot

import (
	"encoding/binary"
	"time"
)

// Reader is what remains of a state. After a read fails, the others give zeros
// and [Reader.Close] reports it.
type Reader struct {
	rest []byte
	// Now is the clock of the character that a foreign state is part of. It is
	// negative for a state that stands alone.
	Now    time.Duration
	Format Format
	// Foreign says that the bytes came from outside and may hold anything. Structs
	// are then checked by [plain.Valid] as they are read, and their reader must
	// check whatever it will use as an index.
	Foreign bool
	older   bool // Whether structs must be converted.
	failed  bool
}

// Own returns a reader of a state that this process has stored.
func Own(state []byte) Reader { return Reader{rest: state, Format: Present()} }

// Foreign returns a reader of a state from outside.
func Foreign(state []byte, format Format) Reader {
	return Reader{rest: state, Now: -1, Format: format, Foreign: true, older: format != Present()}
}

// Over returns a reader of other bytes that are in the same format.
func (r *Reader) Over(state []byte) Reader {
	other := *r
	other.rest = state
	return other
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

// word reads four bytes as a number.
func (r *Reader) word() (n uint32) {
	if r.Require(len(r.rest) >= 4) {
		n = binary.LittleEndian.Uint32(r.rest)
		r.rest = r.rest[4:]
	}
	return n
}

// Count reads a length, which must not pass a limit.
func (r *Reader) Count(limit int) int {
	if n := r.word(); r.Require(uint64(n) <= uint64(limit)) {
		return int(n)
	}
	return 0
}

// Bytes reads what [AppendBytes] wrote.
func (r *Reader) Bytes() []byte { return r.Take(int(r.word())) }

// Nested returns a reader of what [AppendPart] wrote, which is closed on its own.
func (r *Reader) Nested() Reader { return r.Over(r.Bytes()) }

// Section returns the next section if it has a tag. Otherwise it reads nothing, and
// returns nil. In version 1 it returns the next section, whatever that is.
func (r *Reader) Section(tag Tag) (section []byte, found bool) {
	if r.Format.Version > 1 {
		if len(r.rest) < len(tag) || Tag(r.rest) != tag {
			return nil, false
		}
		r.rest = r.rest[len(tag):]
	}
	section = r.Bytes()
	return section, !r.failed
}

// Within reports whether a saved index lies in a table of n.
func Within[T ~int32 | ~int64 | ~uint8](index T, n int) bool { return uint64(index) < uint64(n) }
