package controller

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"unsafe"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
)

// A snapshot is the definition's fingerprint, the memory of each record in use,
// and a checksum. The records have no padding, so equal states give equal bytes.

var (
	errForeign = errors.New("controller: the snapshot is of another definition or clip library")
	errDamaged = errors.New("controller: the snapshot is damaged")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// Save appends the controller's state to dst. It allocates only to grow dst.
func (c *Controller) Save(dst []byte) ([]byte, error) {
	if c.busy {
		return dst, errBusy
	}
	start := len(dst)
	dst = binary.LittleEndian.AppendUint64(dst, c.def.fingerprint)
	dst = append(dst, plain.Bytes(&c.progress)...)
	dst = append(append(dst, bytesOf(c.written)...), bytesOf(c.values)...)
	for i := range c.machines {
		m, v := &c.machines[i], &c.machines[i].visit
		dst = append(append(dst, plain.Bytes(&m.changes)...), plain.Bytes(&v.stay)...)
		dst = appendList(appendList(dst, m.outgoing), m.stack)
		dst = appendList(appendList(dst, v.branches), v.plays)
		dst = appendList(appendList(dst, v.queue), v.crossings)
		dst = appendList(dst, v.hookWords())
	}
	dst = appendCount(dst, len(c.mail))
	for i := range c.mail {
		dst = appendMessage(dst, &c.mail[i])
	}
	dst = appendCount(dst, len(c.deferred))
	for i := range c.deferred {
		dst = appendMessage(append(dst, plain.Bytes(&c.deferred[i].command)...), &c.deferred[i].message)
	}
	return binary.LittleEndian.AppendUint32(dst, crc32.Checksum(dst[start:], castagnoli)), nil
}

func bytesOf[T any](list []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(item)))
}

func appendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

func appendList[T any](dst []byte, list []T) []byte {
	return append(appendCount(dst, len(list)), bytesOf(list)...)
}

func appendMessage(dst []byte, m *message) []byte {
	if dst = append(dst, plain.Bytes(&m.envelope)...); m.event != none {
		return appendCount(dst, 0)
	}
	return append(appendCount(dst, len(m.name)), m.name...)
}

// Restore replaces the controller's state with exactly what one call of
// [Controller.Save] appended. It notifies nothing. Damaged bytes, and those of
// another definition or library, are refused; the checksum is no defence against
// bytes that were made up on purpose.
func (c *Controller) Restore(saved []byte) error {
	const head, tail = 8, 4
	end := len(saved) - tail
	switch {
	case c.busy:
		return errBusy
	case end < head || binary.LittleEndian.Uint32(saved[end:]) != crc32.Checksum(saved[:end], castagnoli):
		return errDamaged
	case binary.LittleEndian.Uint64(saved) != c.def.fingerprint:
		return errForeign
	}
	r := reader(saved[head:end])
	r.fill(plain.Bytes(&c.progress))
	r.fill(bytesOf(c.written))
	r.fill(bytesOf(c.values))
	for i := range c.machines {
		m, v := &c.machines[i], &c.machines[i].visit
		r.fill(plain.Bytes(&m.changes))
		r.fill(plain.Bytes(&v.stay))
		m.outgoing, m.stack = readList(&r, m.outgoing), readList(&r, m.stack)
		v.branches, v.plays = readList(&r, v.branches), readList(&r, v.plays)
		v.queue, v.crossings = readList(&r, v.queue), readList(&r, v.crossings)
		readList(&r, v.hookData)
		m.motion = exact.Place{}
	}
	c.mail = c.mail[:r.count(cap(c.mail))]
	for i := range c.mail {
		r.message(&c.mail[i], c.def)
	}
	c.deferred = c.deferred[:r.count(cap(c.deferred))]
	for i := range c.deferred {
		r.fill(plain.Bytes(&c.deferred[i].command))
		r.message(&c.deferred[i].message, c.def)
	}
	c.pending, c.reported = c.pending[:0], c.reported[:0]
	c.version++
	return nil
}

type reader []byte

func (r *reader) fill(dst []byte) { *r = (*r)[copy(dst, *r):] }

func (r *reader) count(limit int) int {
	var word [4]byte
	r.fill(word[:])
	return int(min(uint64(binary.LittleEndian.Uint32(word[:])), uint64(limit)))
}

func readList[T any](r *reader, list []T) []T {
	list = list[:r.count(cap(list))]
	r.fill(bytesOf(list))
	return list
}

func (r *reader) message(m *message, def *Definition) {
	r.fill(plain.Bytes(&m.envelope))
	n := min(r.count(len(*r)), len(*r))
	if name := (*r)[:n]; m.event != none {
		m.name = def.events.names[m.event]
	} else if m.name != string(name) {
		m.name = string(name)
	}
	*r = (*r)[n:]
}
