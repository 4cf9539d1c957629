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
	"io"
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

// windowSize is how much of a file is fetched at a time. Taking memory for the whole of one made
// a program's first load a quarter slower.
const windowSize = 1 << 15

// Is reports whether data starts as a compiled file does, or one that was mangled as text.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89poise")) || bytes.HasPrefix(data, []byte("\ufffdpoise"))
}

// File is a compiled file that is being written or read. It keeps the first error that it meets.
type File struct {
	sections []section
	err      error

	// These are for reading.
	source *io.SectionReader
	window []byte
	budget Budget
}

type section struct {
	name      string
	version   int
	data      []byte // What has been written.
	from, end int64  // Where it is to be read.
}

// Budget bounds the memory that reading may take.
type Budget struct {
	Bytes  int64
	Passed error // The error for passing it.
}

// New returns a file to write.
func New() *File { return &File{} }

// InMemory returns bytes as [Open] takes them.
func InMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// Open checks a file's envelope and finds its sections. The result reads them from source.
func Open(source *io.SectionReader, budget Budget) (*File, error) {
	f := &File{source: source, budget: budget}
	if err := f.checkHeader(); err != nil {
		return nil, err
	}

	c := &Codec{file: f, next: int64(headerSize), end: source.Size() - sumSize}
	c.Spend(source.Size())
	if c.Failed() {
		return nil, c.err
	}
	if err := f.checkSum(); err != nil {
		return nil, err
	}

	for c.left() > 0 {
		var s section
		s.code(c)
		c.Need(f.find(s.name) == nil && len(f.sections) < mostSections, "one is repeated, or there are too many")
		f.sections = append(f.sections, s)
	}
	return f, c.fault("the list of sections")
}

// code writes a section, or finds where it is.
func (s *section) code(c *Codec) {
	const mostVersions = 1 << 30
	c.Text(&s.name)
	Int(c, &s.version, 1, mostVersions)
	if !c.Reading() {
		c.Block(&s.data)
		return
	}

	size := c.count(0)
	s.from = c.end - c.left()
	s.end = s.from + int64(size)
	c.skip(size)
}

// view returns some bytes of the file, which last until the next call.
func (f *File) view(at, size int64) ([]byte, error) {
	if size > int64(len(f.window)) {
		f.window = make([]byte, min(max(size, windowSize), f.source.Size()))
	}

	n, err := f.source.ReadAt(f.window[:size], at)
	switch {
	case int64(n) == size:
		return f.window[:size], nil
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file was cut short while it was being read")
	}
	return nil, err
}

func (f *File) checkHeader() error {
	has := f.source.Size()
	header, err := f.view(0, min(has, int64(headerSize)))
	switch {
	case err != nil:
		return err
	case !Is(header):
		return errors.New("this is not a compiled definition; poise compile writes one from a character file")
	case has < int64(headerSize+sumSize):
		return fmt.Errorf("the file is cut short: it has only %d bytes", has)
	case !bytes.HasPrefix(header, []byte(magic)):
		return errors.New("the file is damaged, as by being copied as text; copy it as binary")
	}

	version := binary.LittleEndian.Uint32(header[len(magic):])
	size := binary.LittleEndian.Uint64(header[len(magic)+4:])
	switch {
	case version == 0:
		return errors.New("the file is damaged: its version is 0")
	case version > Version:
		return fmt.Errorf("this compiled definition is of version %d, and this release reads up to %d; upgrade poise", version, Version)
	case size > uint64(has):
		return fmt.Errorf("the file is cut short: it has %d of its %d bytes", has, size)
	case size < uint64(has):
		return fmt.Errorf("the file is damaged: it has %d bytes, and should have %d", has, size)
	}
	return nil
}

func (f *File) checkSum() error {
	end := f.source.Size() - sumSize
	var sum uint32
	for at := int64(0); at < end; at += windowSize {
		data, err := f.view(at, min(windowSize, end-at))
		if err != nil {
			return err
		}
		sum = crc32.Update(sum, crc32.IEEETable, data)
	}

	stored, err := f.view(end, sumSize)
	if err == nil && binary.LittleEndian.Uint32(stored) != sum {
		return errors.New("the file is damaged: its checksum is wrong")
	}
	return err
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
	if !f.Reading() {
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
		c.next = s.from
		c.end = s.end
		code(c)
		c.Need(c.left() == 0, "bytes are left over")
		f.err = c.fault(place)
	}
}

// Reading reports whether the file is being read.
func (f *File) Reading() bool { return f.source != nil }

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
