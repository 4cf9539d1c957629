package gltfdoc

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/poise/poise/internal/files"
)

// view is the bytes of a buffer view.
type view struct {
	data   []byte
	stride int // Zero if elements are packed.
}

// view reads the buffer view that ref refers to.
func (d *Document) view(ref *Value) view {
	v := ref.Follow("bufferViews")
	stride := v.Get("byteStride").Int()
	for _, name := range MeshoptExtensions {
		if packed := v.Get("extensions").Get(name); packed.Exists() {
			return view{data: d.unpack(v, packed), stride: stride}
		}
	}
	return view{data: d.span(v), stride: stride}
}

// span returns the bytes that v's buffer, byteOffset and byteLength name.
func (d *Document) span(v *Value) []byte {
	offset := v.Get("byteOffset").Int()
	length := v.Get("byteLength").Need().Int()
	buffer := v.Get("buffer").Follow("buffers")
	size := buffer.Get("byteLength").Need().Int()
	if offset > size || length > size-offset {
		v.Fail("%d bytes from offset %d do not fit in %s, which has %d", length, offset, buffer.Path(), size)
	}

	data := d.buffer(buffer)
	if d.Failed() {
		return nil
	}
	return data[offset : offset+length]
}

// Buffer returns at least the declared bytes of an element of "buffers", or nil
// for one that only stands in for compressed views.
func (d *Document) Buffer(v *Value) []byte {
	for _, name := range MeshoptExtensions {
		if v.Get("extensions").Get(name).Get("fallback").Bool() {
			return nil
		}
	}
	if !d.hasData(v) {
		return nil
	}
	return d.buffer(v)
}

// Resource returns all the bytes behind a data URI or a relative one.
func (d *Document) Resource(uri *Value) []byte { return d.resource(uri.Need(), math.MaxInt) }

// Image returns the bytes of an element of "images", which may be part of the file's own.
func (d *Document) Image(v *Value) []byte {
	if ref := v.Get("bufferView"); ref.Exists() {
		return d.view(ref).data
	}
	return d.Resource(v.Get("uri"))
}

// resource may leave out what follows the first size bytes.
func (d *Document) resource(uri *Value, size int) []byte {
	const scheme = "data:"
	text := uri.Text()
	if strings.EqualFold(text[:min(len(text), len(scheme))], scheme) {
		return embedded(uri)
	}

	data, err := d.readFile(uri, size)
	if err != nil {
		uri.Fail("%.200q: %w", uri.Text(), err)
	}
	return data
}

func (d *Document) hasData(buffer *Value) bool {
	return buffer.Get("uri").Exists() || buffer.index == 0 && d.bin != nil
}

// buffer returns at least the declared bytes of a buffer, reading it once.
func (d *Document) buffer(v *Value) []byte {
	data, done := d.buffers[v.index]
	if done || d.Failed() {
		return data
	}

	size := v.Get("byteLength").Int()
	uri := v.Get("uri")
	switch {
	case !d.hasData(v):
		v.Fail("the buffer has no uri and is not a GLB's binary chunk")
	case !uri.Exists():
		data = d.bin
	default:
		data = d.resource(uri, size)
	}

	if len(data) < size {
		v.Fail("the buffer has %d bytes, but its byteLength is %d", len(data), size)
	}
	if !d.Failed() {
		d.buffers[v.index] = data
	}
	return data
}

// embedded decodes a data URI of any media type.
func embedded(uri *Value) []byte {
	header, payload, found := strings.Cut(uri.Text(), ",")
	if !found {
		uri.Fail("the data URI has no comma")
	}
	if !uri.Spend(len(payload), 1) {
		return nil
	}

	payload, err := url.PathUnescape(payload)
	var data []byte
	if err == nil && strings.HasSuffix(strings.ToLower(header), ";base64") {
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	} else {
		data = []byte(payload)
	}
	if err != nil {
		uri.Fail("the data URI is damaged: %w", err)
	}
	return data
}

// Files returns the buffers and images that are separate files, by the names that
// an [Opener] takes. It passes over what is malformed, and reports nothing.
func (d *Document) Files() (names []string) {
	for _, array := range []string{"buffers", "images"} {
		items := d.Root.Peek().Get(array)
		for i := range items.Len() {
			if name, err := relativePath(items.At(i).Get("uri").Text()); err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// readFile reads up to size bytes of the file that a relative URI names.
func (d *Document) readFile(uri *Value, size int) ([]byte, error) {
	name, err := relativePath(uri.Text())
	if err != nil {
		return nil, err
	}
	file, length, err := d.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	head := make([]byte, max(min(files.Head, length), 0))
	if _, err := io.ReadFull(file, head); err != nil {
		return nil, err
	}
	// Numbers can look like anything, so a file of just the right size is believed.
	if err := files.Foreign(head); err != nil && length != int64(size) {
		return nil, err
	}

	size = int(max(min(int64(size), length), 0))
	if !uri.Spend(size, 1) {
		return nil, nil
	}
	data := make([]byte, size)
	read := copy(data, head)
	_, err = io.ReadFull(file, data[read:])
	return data, err
}

// relativePath turns a URI into a clean path with slashes, which may start with "../".
func relativePath(uri string) (string, error) {
	uri = strings.ReplaceAll(uri, `\`, "/")
	first, _, _ := strings.Cut(uri, "/")
	scheme, _, hasScheme := strings.Cut(first, ":")
	if hasScheme && len(scheme) > 1 { // One letter is a drive, and so an absolute path.
		return "", fmt.Errorf("the scheme %.20q is not supported; use a relative path or a data URI", scheme)
	}

	// Some exporters escape nothing, so a stray percent sign stands for itself.
	if decoded, err := url.PathUnescape(uri); err == nil {
		uri = decoded
	}
	switch {
	case uri == "":
		return "", errors.New("the URI is empty")
	case hasScheme || path.IsAbs(uri):
		return "", errors.New("an absolute path is not allowed; make it relative to the model")
	case strings.Contains(uri, `\`):
		return "", errors.New("an escaped backslash is not allowed, as it is a separator on Windows only")
	}
	return path.Clean(uri), nil
}
