package snapshot

import (
	"encoding/binary"

	"github.com/poise/poise/internal/plain"
)

// Append appends a pointer-free struct, which must have no unnamed padding.
func Append[T any](dst []byte, v *T) []byte { return append(dst, plain.Bytes(v)...) }

// AppendCount appends a length.
func AppendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

// AppendList appends a list of pointer-free structs, after its length.
func AppendList[T any](dst []byte, list []T) []byte {
	dst = AppendCount(dst, len(list))
	if len(list) > 0 { // Most are empty.
		dst = append(dst, plain.Slice(list)...)
	}
	return dst
}

// AppendBytes appends text or bytes, after their length.
func AppendBytes[T string | []byte](dst []byte, text T) []byte {
	return append(AppendCount(dst, len(text)), text...)
}

// BeginBytes is [AppendBytes] for bytes that have yet to be made. It leaves room
// for their length, which [End] fills in.
func BeginBytes(dst []byte) (out []byte, start int) { return AppendCount(dst, 0), len(dst) + 4 }

// Tag says what a section holds.
type Tag [4]byte

// BeginSection starts what [Reader.Section] reads: a tag, a length, and what is
// appended until [End].
func BeginSection(dst []byte, tag Tag) (out []byte, start int) {
	return BeginBytes(append(dst, tag[:]...))
}

// End ends the bytes or the section that began at start.
func End(dst []byte, start int) []byte {
	binary.LittleEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
	return dst
}

// AppendPart appends a part inside another, for [Reader.Nested].
func AppendPart(dst []byte, p Part) []byte {
	dst, start := BeginBytes(dst)
	return End(p.Store(dst), start)
}
