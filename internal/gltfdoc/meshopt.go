package gltfdoc

import (
	"cmp"

	"github.com/poise/poise/internal/gltfdoc/meshopt"
)

// MeshoptExtensions are the names under which a view may be compressed.
var MeshoptExtensions = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// unpack decodes a compressed buffer view, once. Its fallback is never opened.
func (d *Document) unpack(view, packed *Value) []byte {
	data, done := d.unpacked[view.index]
	if done {
		return data
	}

	stream := meshopt.Stream{
		Mode:   packed.Get("mode").Need().Text(),
		Filter: cmp.Or(packed.Get("filter").Text(), "NONE"),
		Count:  packed.Get("count").Need().Int(),
		Stride: packed.Get("byteStride").Need().Int(),
	}
	if err := stream.Check(); err != nil {
		packed.Fail("%w", err)
	}
	length := view.Get("byteLength")
	if int64(length.Need().Int()) != int64(stream.Count)*int64(stream.Stride) {
		length.Fail("%d is not the size of the %d compressed elements of %d bytes",
			length.Int(), stream.Count, stream.Stride)
	}

	source := d.span(packed)
	if !packed.Spend(stream.Count, stream.Stride) {
		return nil
	}
	data, err := stream.Decode(source)
	if err != nil {
		packed.Fail("%w", err)
		return nil
	}
	d.unpacked[view.index] = data
	return data
}
