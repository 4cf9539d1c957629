// Package digest makes the fingerprints of definitions.
//
// A fingerprint is stored in users' snapshots, so it must be the same in every
// release. It covers what was authored, key by key, and nothing that a release
// decides: no default, no text from a String method, nothing compiled or
// measured. A zero is left out, so that a release can add a key.
package digest

import (
	"encoding/binary"
	"hash"
	"hash/fnv"
	"math"
	"time"

	"github.com/poise/poise/anim"
)

// Digest is a fingerprint in the making.
type Digest struct {
	hash    hash.Hash64
	scratch []byte
}

// New returns the digest of nothing.
func New() *Digest { return &Digest{hash: fnv.New64a()} }

func (d *Digest) add(key, text string, number uint64) *Digest {
	d.scratch = append(d.scratch[:0], key...)
	d.scratch = append(d.scratch, 0)
	d.scratch = binary.LittleEndian.AppendUint64(d.scratch, number)
	d.scratch = append(d.scratch, text...)
	_, _ = d.hash.Write(d.scratch) // A hash never fails.
	return d
}

// Key adds a key by itself: one that opens or closes a group.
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

// Float adds a number, unless it is the one that changes nothing, such as a
// factor of 1.
func (d *Digest) Float(key string, x, neutral float64) *Digest {
	if x != neutral {
		d.add(key, "", math.Float64bits(x))
	}
	return d
}

// Time adds a time, to the microsecond, that is not zero.
func (d *Digest) Time(key string, t time.Duration) *Digest {
	return d.Int(key, t.Round(time.Microsecond).Microseconds())
}

// Clip adds the length and markers of a clip as authored. Its poses are left
// out, so that touching them up keeps snapshots.
func (d *Digest) Clip(c *anim.Clip) *Digest {
	d.Text("clip", c.Name()).Time("length", c.Duration())
	for _, m := range c.Markers() {
		if !m.Inherited {
			d.Key("marker").Text("name", m.Name).Text("id", m.ID).Time("time", m.Time).Time("duration", m.Duration)
		}
	}
	return d
}

// Sum returns the fingerprint.
func (d *Digest) Sum() uint64 { return d.hash.Sum64() }
