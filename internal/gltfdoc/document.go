// Package gltfdoc reads what in a glTF file has nothing to do with
// animation: the container, the JSON, buffers and accessors.
//
// A [Document] keeps the first error it meets, with its JSON path, and reads
// that fail return empty results. Callers therefore read straight on and check
// [Document.Err] before they rely on what they got. Only what is read is
// checked, so a fault in an image or in extras never matters.
package gltfdoc

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/poise/poise/internal/files"
)

// Error is a fault at one place in a document.
type Error struct {
	Path string // Such as "nodes[3].rotation".
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Document is a parsed glTF file.
type Document struct {
	Root     *Value
	Warnings []Error

	index         index
	decodedTokens map[*token]any
	arrays        []*Value // Those that have been followed.

	err       *Error
	bin       []byte // A GLB's binary chunk; nil if there is none.
	open      Opener
	buffers   map[int][]byte
	unpacked  map[int][]byte // Compressed views, decoded.
	limits    files.Limits
	bytesLeft int64 // Bytes that may still be decoded.
}

// Parse reads a GLB or JSON file and checks its version and required extensions.
// The document refers to data.
func Parse(data []byte, open Opener, limits files.Limits) (*Document, error) {
	if err := files.Foreign(data); err != nil {
		return nil, err
	}
	if err := files.Bytes.Check(limits, int64(len(data))); err != nil {
		return nil, err
	}

	d := &Document{
		decodedTokens: map[*token]any{},
		open:          open,
		buffers:       map[int][]byte{},
		unpacked:      map[int][]byte{},
		limits:        limits,
		bytesLeft:     files.Bytes.In(limits) - int64(len(data)),
	}
	text, err := d.unwrap(data)
	if err != nil {
		return nil, err
	}
	root, err := d.parse(text)
	if err != nil {
		return nil, err
	}

	d.Root = &Value{doc: d, raw: root}
	if !utf8.Valid(text) {
		d.Root.Get("asset").Warn("the JSON is not valid UTF-8, so names have U+FFFD for each bad byte")
	}
	checkVersion(d.Root.Get("asset"))
	checkExtensions(d.Root)
	return d, d.Err()
}

// unwrap returns a file's JSON, as UTF-8 and without padding, and keeps a GLB's binary chunk.
func (d *Document) unwrap(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		chunk, bin, err := splitGLB(data)
		if err != nil {
			return nil, fmt.Errorf("GLB: %w", err)
		}
		data = chunk
		d.bin = bin
	}

	text, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	return bytes.TrimRight(text, "\x00 \t\r\n"), nil
}

// Err returns the first fault found so far, an [*Error], or nil.
func (d *Document) Err() error {
	if d.err == nil {
		return nil
	}
	return d.err
}

// Failed reports whether a fault has been found.
func (d *Document) Failed() bool { return d.err != nil }

// Optional runs read, which reads something the caller can do without, and
// reports whether it succeeded. A fault in it becomes a warning that ends with
// the consequence, unless it is a limit.
func (d *Document) Optional(consequence string, read func()) bool {
	if d.Failed() {
		return false
	}
	read()
	if !d.Failed() {
		return true
	}

	if !errors.Is(d.err, files.ErrLimit) {
		d.Warnings = append(d.Warnings, Error{Path: d.err.Path, Err: fmt.Errorf("%w; %s", d.err.Err, consequence)})
		d.err = nil
	}
	return false
}

// Quietly is [Document.Optional] for something that is not worth a warning.
func (d *Document) Quietly(read func()) bool {
	warnings := len(d.Warnings)
	ok := d.Optional("", read)
	d.Warnings = d.Warnings[:warnings]
	return ok
}

// BytesLeft returns how many more bytes may be decoded.
func (d *Document) BytesLeft() int64 { return d.bytesLeft }

func checkVersion(asset *Value) {
	version := asset.Get("version").Need()
	if major, _ := parseVersion(version); major != 2 {
		version.Fail("version %q is not supported; only glTF 2 is", version.Text())
	}
	if least := asset.Get("minVersion"); least.Exists() {
		if major, minor := parseVersion(least); major > 2 || major == 2 && minor > 0 {
			least.Fail("the file needs glTF %s; only 2.0 is supported", least.Text())
		}
	}
}

func parseVersion(v *Value) (major, minor uint64) {
	before, after, dotted := strings.Cut(v.Text(), ".")
	major, err := strconv.ParseUint(before, 10, 32)
	if err == nil && dotted {
		minor, err = strconv.ParseUint(after, 10, 32)
	}
	if err != nil {
		v.Fail("%q is not a version such as \"2.0\"", v.Text())
	}
	return major, minor
}
