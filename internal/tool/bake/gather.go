package bake

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"io/fs"

	"github.com/poise/poise/internal/gltfdoc"
)

// gatherBuffers moves the bytes of every buffer view into the binary chunk,
// which becomes buffer 0. Meshopt data stays compressed, so the views that it
// unpacks into get a buffer 1 that has no bytes.
func (d *document) gatherBuffers() {
	buffers := []any{object{}}
	unpacked := 0 // The length of buffer 1.
	for _, view := range d.Root.Get("bufferViews").Items() {
		fallback := object{}
		for _, name := range gltfdoc.MeshoptExtensions {
			if packed := view.Get("extensions").Get(name); packed.Exists() {
				d.move(packed)
				fallback[name] = object{"fallback": true}
			}
		}

		onlyCompressed := len(fallback) > 0 && d.Buffer(view.Get("buffer").Follow("buffers")) == nil
		if !onlyCompressed {
			d.move(view)
			continue
		}
		set(view, "buffer", 1)
		set(view, "byteOffset", unpacked)
		length := view.Get("byteLength").Int()
		unpacked += length + padding(length)
		buffers = append(buffers[:1], object{"byteLength": unpacked, "extensions": fallback})
	}
	set(d.Root, "buffers", buffers)
}

// move copies the bytes that an object's buffer, byteOffset and byteLength name.
func (d *document) move(v *gltfdoc.Value) {
	buffer := v.Get("buffer").Follow("buffers")
	data := d.Buffer(buffer)
	offset := v.Get("byteOffset").Int()
	length := v.Get("byteLength").Need().Int()
	if offset > len(data) || length > len(data)-offset {
		v.Fail("%d bytes from offset %d do not fit in %s, which has %d", length, offset, buffer.Path(), len(data))
	}
	if allowed := v.Spend(length, 1); !allowed {
		return
	}

	skew := offset & 3 // Kept, since an accessor is aligned by its offset in the buffer.
	start := d.store(data[offset-skew : offset+length])
	set(v, "buffer", 0)
	set(v, "byteOffset", start+skew)
}

// imageTypes is how each kind of image starts, or for WebP and AVIF, goes on.
var imageTypes = []struct {
	at         int
	mark, mime string
}{
	{at: 0, mark: "\x89PNG", mime: "image/png"},
	{at: 0, mark: "\xff\xd8\xff", mime: "image/jpeg"},
	{at: 8, mark: "WEBP", mime: "image/webp"},
	{at: 0, mark: "\xabKTX 20", mime: "image/ktx2"},
	{at: 4, mark: "ftypavi", mime: "image/avif"},
	{at: 0, mark: "DDS ", mime: "image/vnd-ms.dds"},
}

// mimeOf returns the type that an image's bytes show, or "". Of several that match, the last wins.
func mimeOf(data []byte) (mime string) {
	for _, t := range imageTypes {
		if len(data) > t.at && bytes.HasPrefix(data[t.at:], []byte(t.mark)) {
			mime = t.mime
		}
	}
	return mime
}

// gatherImages moves the images that are files or data URIs into the binary chunk.
func (d *document) gatherImages() {
	views := map[string]int{} // By URI, so that images with the same one share their bytes.
	for _, v := range d.Root.Get("images").Items() {
		uri := v.Get("uri")
		if !uri.Exists() {
			continue
		}

		data := d.image(uri)
		mime := cmp.Or(mimeOf(data), v.Get("mimeType").Text())
		if mime == "" || len(data) == 0 {
			uri.Fail("%.200q is not a PNG, JPEG, WebP, KTX2, AVIF or DDS image", uri.Text())
		}

		if _, done := views[uri.Text()]; !done {
			views[uri.Text()] = d.addView(data)
		}
		set(v, "bufferView", views[uri.Text()])
		set(v, "mimeType", mime)
		set(v, "uri", nil)
	}
}

// image reads one. A file that is missing cannot be kept, so with a warning it
// becomes one white pixel.
func (d *document) image(uri *gltfdoc.Value) (data []byte) {
	read := d.Optional("a white pixel stands in", func() { data = d.Resource(uri) })
	if read || d.Failed() {
		return data
	}
	if err := d.Warnings[len(d.Warnings)-1].Err; !errors.Is(err, fs.ErrNotExist) {
		return d.Resource(uri) // To fail for good.
	}
	return whitePixel()
}

// whitePixel returns a PNG file.
func whitePixel() []byte {
	pixel := &image.Gray{Pix: []byte{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}
	var file bytes.Buffer
	_ = png.Encode(&file, pixel) // A buffer never fails.
	return file.Bytes()
}
