// Package record writes and reads snapshots: a version and a fingerprint, plain
// records, and a checksum.
package record

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/record"
)

var (
	errDamaged = errors.New("the snapshot is damaged")
	errVersion = errors.New("the snapshot is in the format of another release")
	errForeign = errors.New("the snapshot is of another definition or clip library")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// Begin appends the start of a snapshot.
func Begin(dst []byte, version byte, fingerprint uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(dst, version), fingerprint)
}

// Seal ends the snapshot that begins at dst[start].
func Seal(dst []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(dst, crc32.Checksum(dst[start:], castagnoli))
}

// AppendCount appends a length.
func AppendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

// AppendList appends the length and the memory of a list of plain records.
func AppendList[T any](dst []byte, list []T) []byte {
	return append(AppendCount(dst, len(list)), plain.Slice(list)...)
}

// AppendMachine appends the length and the snapshot of a controller, which must
// not be inside a call.
func AppendMachine(dst []byte, c interface{ Save([]byte) ([]byte, error) }) []byte {
	at := len(dst)
	dst = AppendCount(dst, 0)
	start := len(dst)
	dst, _ = c.Save(dst)
	AppendCount(dst[:at], len(dst)-start)
	return dst
}

// Reader is what remains of a snapshot's records. Reading past the end gives nothing.
type Reader []byte

// Open checks a whole snapshot and returns its records.
func Open(saved []byte, version byte, fingerprint uint64) (Reader, error) {
	if Version(saved) == 'p' {
		_, _, err := record.Open(saved) // A controller's, which the caller only checks.
		return nil, err
	}
	const head, tail = 9, 4
	switch end := len(saved) - tail; {
	case end < head || binary.LittleEndian.Uint32(saved[end:]) != crc32.Checksum(saved[:end], castagnoli):
		return nil, errDamaged
	case saved[0] != version:
		return nil, errVersion
	case binary.LittleEndian.Uint64(saved[1:]) != fingerprint:
		return nil, errForeign
	default:
		return saved[head:end], nil
	}
}

// Version returns the version that a snapshot claims, or 0 if it is empty.
func Version(saved []byte) byte {
	if len(saved) == 0 {
		return 0
	}
	return saved[0]
}

// Take returns the next n bytes.
func (r *Reader) Take(n int) []byte {
	n = min(n, len(*r))
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

// Fill copies the next bytes over dst.
func (r *Reader) Fill(dst []byte) { copy(dst, r.Take(len(dst))) }

// Count reads a length, up to a limit.
func (r *Reader) Count(limit int) int {
	var word [4]byte
	r.Fill(word[:])
	return int(min(uint64(binary.LittleEndian.Uint32(word[:])), uint64(limit)))
}

// List reads what [AppendList] wrote into the room of list.
func List[T any](r *Reader, list []T) []T {
	list = list[:r.Count(cap(list))]
	r.Fill(plain.Slice(list))
	return list
}
