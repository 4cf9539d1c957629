// Package snapshot is the snapshot format.
//
// State is a run of plain records. What is stored or sent is that run in an
// envelope, with numbers in little-endian order:
//
//	8 bytes  "poisesnp"
//	4        the [Version]
//	16       the definition's [Identity]
//	...      the state
//	4        a CRC-32C of everything before it
//
// A [Part] of a character has no envelope of its own. It shares the character's.
package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/poise/poise/internal/snapshot/digest"
)

// Version is that of the whole format. It rises with any change to the layout,
// order or meaning of a record, or to what [Identity.Build] covers. Each Load
// must then go on reading the older versions, which [Reader.Version] tells apart
// and each package's testdata describes.
const Version = 1

const (
	magic    = "poisesnp"
	headSize = len(magic) + 4 + 16
	sumSize  = 4
)

// The reasons for refusing a snapshot.
var (
	ErrDamaged = errors.New("the snapshot is damaged")
	ErrForeign = errors.New("the snapshot is of another definition, or of other layers")
)

// Castagnoli is the table of the envelope's checksum.
var Castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Identity says which definition a state belongs to.
type Identity struct {
	// Fingerprint covers only what was authored, and is the same in every release.
	Fingerprint uint64
	// Build covers what a release made of that: values that have defaults, and the
	// sizes of the tables that saved numbers index. It is the same only within a
	// version of the format.
	Build uint64
}

// Add adds the identity of a piece to the two digests of a whole.
func (id Identity) Add(fingerprint, build *digest.Digest) {
	fingerprint.Key("piece").Int("sum", int64(id.Fingerprint))
	build.Key("piece").Int("sum", int64(id.Build))
}

// Accepts reports whether a state that was saved in some version is of this definition.
func (id Identity) Accepts(saved Identity, version uint32) bool {
	return id.Fingerprint == saved.Fingerprint && (id.Build == saved.Build || version < Version)
}

// Begin appends the start of an envelope.
func Begin(dst []byte, version uint32, id Identity) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, magic...), version)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, id.Fingerprint), id.Build)
}

// Seal ends the envelope that begins at dst[start].
func Seal(dst []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(dst, crc32.Checksum(dst[start:], Castagnoli))
}

// Open checks an envelope, and returns its state and whose that is.
func Open(data []byte) (Reader, Identity, error) {
	end := len(data) - sumSize
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return Reader{}, Identity{}, errors.New("these bytes are not a snapshot")
	case end < headSize || binary.LittleEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], Castagnoli):
		return Reader{}, Identity{}, ErrDamaged
	}
	head := data[len(magic):]
	version := binary.LittleEndian.Uint32(head)
	if version < 1 || version > Version {
		return Reader{}, Identity{}, fmt.Errorf("the snapshot is of version %d, and this release reads 1 to %d", version, Version)
	}
	id := Identity{Fingerprint: binary.LittleEndian.Uint64(head[4:]), Build: binary.LittleEndian.Uint64(head[12:])}
	return Foreign(data[headSize:end], version), id, nil
}
