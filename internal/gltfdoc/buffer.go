package gltfdoc

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"
)

// view is the bytes of a buffer view.
type view struct {
	data   []byte
	stride int // Zero if elements are packed.
}

// view reads the buffer view that ref refers to.
func (d *Document) view(ref *Value) view {
	v := ref.Follow("bufferViews")
	offset, length, stride := v.Get("byteOffset").Int(), v.Get("byteLength").Need().Int(), v.Get("byteStride").Int()
	buffer := v.Get("buffer").Follow("buffers")
	for _, name := range meshoptExtensions {
		if packed := v.Get("extensions").Get(name); packed.Exists() && !d.hasData(buffer) {
			packed.Fail("meshopt-compressed data is not supported; export the file without compression")
		}
	}
	if size := buffer.Get("byteLength").Need().Int(); offset > size || length > size-offset {
		v.Fail("%d bytes from offset %d do not fit in %s, which has %d", length, offset, buffer.Path(), size)
	}
	data := d.buffer(buffer)
	if d.Failed() {
		return view{}
	}
	return view{data[offset : offset+length], stride}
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
	size, uri := v.Get("byteLength").Int(), v.Get("uri")
	switch text := uri.Text(); {
	case !d.hasData(v):
		v.Fail("the buffer has no uri and is not a GLB's binary chunk")
	case !uri.Exists():
		data = d.bin
	case strings.EqualFold(text[:min(len(text), 5)], "data:"):
		data = embedded(uri)
	default:
		data = d.external(uri, size)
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

// external reads up to size bytes of the file that a relative URI names.
func (d *Document) external(uri *Value, size int) []byte {
	data, err := d.readFile(uri, size)
	if err != nil {
		uri.Fail("%.200q: %w", uri.Text(), err)
	}
	return data
}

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
	if size = int(min(int64(size), length)); !uri.Spend(size, 1) {
		return nil, nil
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, err
}

// relativePath turns a URI into a clean path with slashes, which may start with "../".
func relativePath(uri string) (string, error) {
	uri = strings.ReplaceAll(uri, `\`, "/")
	first, _, _ := strings.Cut(uri, "/")
	scheme, _, hasScheme := strings.Cut(first, ":")
	if hasScheme && len(scheme) > 1 {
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
