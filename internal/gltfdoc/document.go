// Package gltfdoc reads the parts of a glTF file that have nothing to do with
// animation: the container, the JSON, buffers and accessors.
//
// A [Document] keeps the first error it meets, with its JSON path, and reads
// that fail return empty results. Callers therefore read straight on and check
// [Document.Err] before they rely on what they got. Only what is read is
// checked, so a fault in an image or in extras never matters.
package gltfdoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrTooLarge is wrapped by the error for a file that passes its size limit.
var ErrTooLarge = errors.New("the decoded data would pass the size limit")

// TooLarge returns the error for passing a limit of so many bytes.
func TooLarge(limit int64) error {
	return fmt.Errorf("%w of %d bytes (Options.MaxBytes)", ErrTooLarge, limit)
}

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

	err         *Error
	bin         []byte // A GLB's binary chunk; nil if there is none.
	open        Opener
	buffers     map[int][]byte
	limit, room int64
}

// Parse reads a GLB or JSON file and checks its version and required
// extensions. The file and all that is decoded from it may take limit bytes.
func Parse(data []byte, open Opener, limit int64) (*Document, error) {
	d := &Document{open: open, buffers: map[int][]byte{}, limit: limit, room: limit - int64(len(data))}
	if d.room < 0 {
		return nil, TooLarge(limit)
	}
	text := bytes.TrimPrefix(data, byteOrderMark)
	if bytes.HasPrefix(text, []byte("glTF")) {
		var err error
		if text, d.bin, err = splitGLB(text); err != nil {
			return nil, fmt.Errorf("GLB: %w", err)
		}
	}
	text = bytes.TrimRight(bytes.TrimPrefix(text, byteOrderMark), "\x00 \t\r\n")
	root, err := parseJSON(text)
	if err != nil {
		return nil, err
	}
	d.Root = &Value{doc: d, raw: root}
	if !utf8.Valid(text) {
		d.Root.Get("asset").Warn("the JSON is not valid UTF-8, so names have U+FFFD for each bad byte")
	}
	checkVersion(d.Root.Get("asset"))
	checkExtensions(d.Root.Get("extensionsRequired"))
	return d, d.Err()
}

var byteOrderMark = []byte("\xef\xbb\xbf")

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
// the consequence, unless it is the size limit.
func (d *Document) Optional(consequence string, read func()) bool {
	if d.Failed() {
		return false
	}
	if read(); !d.Failed() {
		return true
	}
	if !errors.Is(d.err, ErrTooLarge) {
		d.Warnings = append(d.Warnings, Error{d.err.Path, fmt.Errorf("%w; %s", d.err.Err, consequence)})
		d.err = nil
	}
	return false
}

// Room returns how many more bytes may be decoded.
func (d *Document) Room() int64 { return d.room }

func parseJSON(text []byte) (map[string]any, error) {
	switch start := bytes.TrimLeft(text, " \t\r\n"); {
	case len(start) == 0:
		return nil, errors.New("the file holds no JSON")
	case bytes.HasPrefix(start, []byte("version https://git-lfs")):
		return nil, errors.New("this is a Git LFS pointer, not the model; run git lfs pull")
	case bytes.IndexByte(start[:min(len(start), 4)], 0) >= 0 || start[0] != '{':
		return nil, fmt.Errorf("not a glTF file: it starts with %q, not a GLB header or a JSON object in UTF-8", start[:min(len(start), 16)])
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // Numbers stay text, so one out of range fails only if it is read.
	var root map[string]any
	err := decoder.Decode(&root)
	offset := int64(len(text))
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		offset = syntax.Offset
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the text is truncated")
	case err == nil && decoder.InputOffset() < offset:
		offset, err = decoder.InputOffset(), errors.New("more text follows the document")
	}
	if err != nil {
		before := text[:offset]
		line, column := 1+bytes.Count(before, []byte("\n")), len(before)-1-bytes.LastIndexByte(before, '\n')
		return nil, fmt.Errorf("JSON line %d, column %d: %w", line, column, err)
	}
	return root, nil
}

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
