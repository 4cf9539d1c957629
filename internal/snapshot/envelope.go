// Package snapshot is the format of saved state.
//
// A state is sections, and a section is a run of pointer-free structs, each as its
// memory. What is stored or sent is that state in an envelope, with numbers in
// little-endian order:
//
//	8 bytes  "poisesnp"
//	4        the [Version]
//	16       the definition's [Identity]
//	4        the number of the table that says how the structs were laid out
//	...      the state
//	4        a CRC-32C of everything before it
//
// Version 1 has no table's number, since it always means the first, and no tags on
// its sections. A [Part] of a character shares the character's envelope.
//
// The functions that read a struct convert it from an older table by field name, so
// their callers know only today's structs. docs/snapshots.md says how to change one.
package snapshot

//go:generate go run ../tool/dev/tables

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Version is that of the envelope and its sections. Changing a struct does not
// raise it: that makes a new table.
const Version = 2

const (
	magic   = "poisesnp"
	sumSize = 4
)

// The reasons for refusing a snapshot.
var (
	ErrDamaged = errors.New("the snapshot is damaged")
	ErrForeign = errors.New("the snapshot is of another definition, or of other layers")
)

// Castagnoli is the table of the envelope's checksum.
var Castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Format says how a state is written.
type Format struct{ Version, Table uint32 }

// Present returns the format that this release writes.
func Present() Format { return Format{Version: Version, Table: newestTable} }

// Begin appends the start of an envelope.
func Begin(dst []byte, format Format, id Identity) []byte {
	dst = append(dst, magic...)
	dst = binary.LittleEndian.AppendUint32(dst, format.Version)
	dst = binary.LittleEndian.AppendUint64(dst, id.Fingerprint)
	dst = binary.LittleEndian.AppendUint64(dst, id.Build)
	if format.Version > 1 {
		dst = binary.LittleEndian.AppendUint32(dst, format.Table)
	}
	return dst
}

// Seal ends the envelope that begins at dst[start].
func Seal(dst []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(dst, crc32.Checksum(dst[start:], Castagnoli))
}

// Open checks an envelope, and returns its state and whose that is.
func Open(data []byte) (Reader, Identity, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return Reader{}, Identity{}, errors.New("these bytes are not a snapshot")
	}
	end := len(data) - sumSize
	if end < len(magic) || binary.LittleEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], Castagnoli) {
		return Reader{}, Identity{}, ErrDamaged
	}

	head := Own(data[len(magic):end])
	format := Format{Version: head.word(), Table: 1}
	var id Identity
	Read(&head, &id.Fingerprint)
	Read(&head, &id.Build)
	if format.Version > 1 {
		format.Table = head.word()
	}

	switch {
	case format.Version < 1 || format.Version > Version:
		return Reader{}, Identity{}, fmt.Errorf("the snapshot is of version %d, and this release reads 1 to %d", format.Version, Version)
	case head.failed || format.Table < 1:
		return Reader{}, Identity{}, ErrDamaged
	case format.Table > newestTable:
		return Reader{}, Identity{}, fmt.Errorf("the snapshot is of a later release: it has layout %d, and this release reads 1 to %d", format.Table, newestTable)
	}
	return Foreign(head.rest, format), id, nil
}
