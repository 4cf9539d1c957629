// Package snapshottest forges snapshots, for the tests of every part that has one.
package snapshottest

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/poise/poise/internal/snapshot"
)

// Reseal gives changed bytes a right checksum, as no accident would.
func Reseal(data []byte) []byte { return snapshot.Seal(slices.Clone(data[:max(len(data)-4, 0)]), 0) }

// Forgeries yields resealed copies of a snapshot with one number changed, each
// with a description. It takes one in every so many of them, counting from a
// first, so that a test can share them out among several snapshots.
func Forgeries(data []byte, first, every int) iter.Seq2[string, []byte] {
	changes := []func(uint32) uint32{
		func(x uint32) uint32 { return x + 1 },
		func(x uint32) uint32 { return x - 1 },
		func(x uint32) uint32 { return x ^ 0x40 },
		func(uint32) uint32 { return 0 },
		func(uint32) uint32 { return 1<<32 - 1 },
	}

	return func(yield func(string, []byte) bool) {
		for n := first; n < len(changes)*(len(data)-7); n += every {
			at := n / len(changes)
			forged := slices.Clone(data)
			was := binary.LittleEndian.Uint32(data[at:])
			is := changes[n%len(changes)](was)
			binary.LittleEndian.PutUint32(forged[at:], is)
			if is != was && !yield(fmt.Sprintf("%#x for %#x at byte %d", is, was, at), Reseal(forged)) {
				return
			}
		}
	}
}
