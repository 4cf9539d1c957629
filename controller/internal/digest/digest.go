// Package digest makes the fingerprints of definitions.
//
// A fingerprint is stored in users' snapshots, so it covers what was authored,
// key by key, and nothing of how that was compiled. A value that is the default
// is left out, so that a release can add a key and keep every fingerprint.
package digest

import (
	"encoding/binary"
	"hash"
	"hash/fnv"
	"math"
)

// Digest is a fingerprint in the making.
type Digest struct {
	hash   hash.Hash64
	record []byte
}

// New returns the digest of nothing.
func New() *Digest { return &Digest{hash: fnv.New64a()} }

func (d *Digest) add(key, text string, number uint64) *Digest {
	d.record = append(append(d.record[:0], key...), 0)
	d.record = append(binary.LittleEndian.AppendUint64(d.record, number), text...)
	_, _ = d.hash.Write(d.record) // A hash never fails.
	return d
}

// Key adds a key by itself: one that opens or closes a part.
func (d *Digest) Key(key string) *Digest { return d.add(key, "", 0) }

// Flag adds a key if it is set.
func (d *Digest) Flag(key string, set bool) *Digest {
	if set {
		d.Key(key)
	}
	return d
}

// Text adds a string that is not empty.
func (d *Digest) Text(key, text string) *Digest {
	if text != "" {
		d.add(key, text, uint64(len(text)))
	}
	return d
}

// Int adds an integer that is not zero.
func (d *Digest) Int(key string, n int64) *Digest {
	if n != 0 {
		d.add(key, "", uint64(n))
	}
	return d
}

// Float adds a number that is not the default.
func (d *Digest) Float(key string, x, fallback float64) *Digest {
	if x != fallback {
		d.add(key, "", math.Float64bits(x))
	}
	return d
}

// Sum returns the fingerprint.
func (d *Digest) Sum() uint64 { return d.hash.Sum64() }
