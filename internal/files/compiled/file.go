// Package compiled is the container of a compiled definition: a header, named sections that
// each have a version, and a checksum. docs/compiled.md describes the format.
//
// What is in a section is described once, by a function that a [Codec] runs to write it and
// to read it. Each package has those functions for its own types, in its stored*.go. They name
// every value that is stored, so a struct may change freely. What they store may not, unless
// the section's version is raised and the older one can still be read.
package compiled

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Version is the newest version of the container that can be read, and the one that is written.
const Version = 1

// The high byte and the line ending show a copy that was made as text.
const magic = "\x89poise\r\n"

// Sizes in bytes, and a limit that is far above any use.
const (
	headerSize   = len(magic) + 4 + 8
	sumSize      = 4
	mostSections = 1000
)

// Is reports whether data starts as a compiled file does, or one that was mangled as text.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89poise")) || bytes.HasPrefix(data, []byte("\ufffdpoise"))
}

// File is a compiled file that is being written or read. It keeps the first error that it meets.
type File struct {
	sections []section
	reading  bool
	budget   Budget
	err      error
}

type section struct {
	name    string
	version int
	data    []byte
}

// Budget bounds the memory that reading may take.
type Budget struct {
	Bytes  int64
	Passed error // The error for passing it.
}

// New returns a file to write.
func New() *File { return &File{} }

// Open checks a file's envelope and finds its sections. The result refers to data.
func Open(data []byte, budget Budget) (*File, error) {
	body, err := unseal(data)
	if err != nil {
		return nil, err
	}

	f := &File{reading: true, budget: budget}
	c := &Codec{file: f, data: body}
	c.Spend(int64(len(data)))
	for len(c.data) > 0 {
		var s section
		s.code(c)
		c.Need(f.find(s.name) == nil && len(f.sections) < mostSections, "one is repeated, or there are too many")
		f.sections = append(f.sections, s)
	}
	return f, c.fault("the list of sections")
}

func (s *section) code(c *Codec) {
	const mostVersions = 1 << 30
	c.Text(&s.name)
	Int(c, &s.version, 1, mostVersions)
	c.Block(&s.data)
}

// unseal returns what lies between the header and the checksum.
func unseal(data []byte) ([]byte, error) {
	switch {
	case !Is(data):
		return nil, errors.New("this is not a compiled definition; poise compile writes one from a character file")
	case len(data) < headerSize+sumSize:
		return nil, fmt.Errorf("the file is cut short: it has only %d bytes", len(data))
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("the file is damaged, as by being copied as text; copy it as binary")
	}

	version := binary.LittleEndian.Uint32(data[len(magic):])
	size := binary.LittleEndian.Uint64(data[len(magic)+4:])
	end := len(data) - sumSize
	switch {
	case version > Version:
		return nil, fmt.Errorf("this compiled definition is of version %d, and this release reads up to %d; upgrade poise", version, Version)
	case size > uint64(len(data)):
		return nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", len(data), size)
	case size < uint64(len(data)):
		return nil, fmt.Errorf("the file is damaged: it has %d bytes, and should have %d", len(data), size)
	case version == 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return nil, errors.New("the file is damaged: its checksum is wrong")
	}
	return data[headerSize:end], nil
}

func (f *File) find(name string) *section {
	for i := range f.sections {
		if f.sections[i].name == name {
			return &f.sections[i]
		}
	}
	return nil
}

// Section writes a section or reads it, unless the file has failed. version is the one that
// is written, and the newest that is read.
func (f *File) Section(name string, version int, code func(*Codec)) {
	if f.err != nil {
		return
	}
	place := fmt.Sprintf("section %q", name)
	c := &Codec{file: f}
	if !f.reading {
		code(c)
		f.sections = append(f.sections, section{name: name, version: version, data: c.data})
		f.err = c.fault(place)
		return
	}

	switch s := f.find(name); {
	case s == nil:
		f.err = fmt.Errorf("the file is damaged: it lacks %s", place)
	case s.version > version:
		f.err = fmt.Errorf("%s is of version %d, and this release reads up to %d; upgrade poise", place, s.version, version)
	default:
		c.data = s.data
		code(c)
		c.Need(len(c.data) == 0, "bytes are left over")
		f.err = c.fault(place)
	}
}

// Reading reports whether the file is being read.
func (f *File) Reading() bool { return f.reading }

// Err returns the first error so far.
func (f *File) Err() error { return f.err }

// Bytes returns the whole file, with the sections that have been written.
func (f *File) Bytes() ([]byte, error) {
	c := &Codec{file: &File{}, data: make([]byte, headerSize)}
	for i := range f.sections {
		f.sections[i].code(c)
	}

	data := c.data
	copy(data, magic)
	binary.LittleEndian.PutUint32(data[len(magic):], Version)
	binary.LittleEndian.PutUint64(data[len(magic)+4:], uint64(len(data)+sumSize))
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), f.err
}
