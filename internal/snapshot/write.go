package snapshot

import (
	"encoding/binary"

	"github.com/poise/poise/internal/plain"
)

// Append appends a plain record, which must have no unnamed padding.
func Append[T any](dst []byte, v *T) []byte { return append(dst, plain.Bytes(v)...) }

// AppendCount appends a length.
func AppendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

// AppendList appends a list of plain records, after its length.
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

// BeginSection leaves room for a length, which [EndSection] fills in.
func BeginSection(dst []byte) (out []byte, start int) { return AppendCount(dst, 0), len(dst) + 4 }

// EndSection makes what was appended since start one item for [Reader.Bytes] or
// [Reader.Section].
func EndSection(dst []byte, start int) []byte {
	binary.LittleEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
	return dst
}

// AppendPart appends a part as a section.
func AppendPart(dst []byte, p Part) []byte {
	dst, start := BeginSection(dst)
	return EndSection(p.Store(dst), start)
}
