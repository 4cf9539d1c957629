package render

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// The bytes that mark a GIF's blocks, and the flags in them.
const (
	graphicControl  = "\x21\xf9\x04"
	loopForEver     = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	imageDescriptor = 0x2c
	endOfBlocks     = 0x00
	trailer         = 0x3b

	globalTable256  = 0xf7 // One table of 256 colours follows.
	overTransparent = 0x05 // Draw over the last frame, with transparency.

	bitsPerPixel = 8
	longestBlock = 255
)

// encoder writes a GIF89a a frame at a time. Package image/gif would need the
// whole film in memory, and the time it then takes could not be reported.
type encoder struct {
	w       io.Writer
	palette *palette
	pending []byte // Not yet written.

	shown, next []uint8 // Palette entries, by pixel.
	pixels      []uint8
	packed      bytes.Buffer
	lzw         lzw.Writer
}

func newEncoder(w io.Writer, bounds image.Rectangle, p *palette) *encoder {
	n := bounds.Dx() * bounds.Dy()
	e := &encoder{w: w, palette: p, pending: []byte("GIF89a"), shown: make([]uint8, n), next: make([]uint8, n)}

	e.words(bounds.Dx(), bounds.Dy())
	e.pending = append(e.pending, globalTable256, unchanged, 0)

	var table [3 * 256]byte
	for i, c := range p.colours {
		copy(table[3*i:], []byte{c.R, c.G, c.B})
	}
	e.pending = append(e.pending, table[:]...)
	e.pending = append(e.pending, loopForEver...)
	return e
}

// words adds numbers of 16 bits.
func (e *encoder) words(values ...int) {
	for _, v := range values {
		e.pending = binary.LittleEndian.AppendUint16(e.pending, uint16(v))
	}
}

// frame writes the area of a picture that differs from the last one.
func (e *encoder) frame(picture *image.RGBA, delay uint16) error {
	changed := e.quantize(picture)
	e.difference(changed, picture.Rect.Dx())
	e.shown, e.next = e.next, e.shown

	e.pending = append(e.pending, graphicControl...)
	e.pending = append(e.pending, overTransparent)
	e.words(int(delay))
	e.pending = append(e.pending, unchanged, endOfBlocks)

	e.pending = append(e.pending, imageDescriptor)
	e.words(changed.Min.X, changed.Min.Y, changed.Dx(), changed.Dy())
	e.pending = append(e.pending, 0, bitsPerPixel) // The frame has no table of its own.

	e.packed.Reset()
	e.lzw.Reset(&e.packed, lzw.LSB, bitsPerPixel)
	if _, err := e.lzw.Write(e.pixels); err != nil {
		return err
	}
	if err := e.lzw.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(e.packed.Bytes(), longestBlock) {
		e.pending = append(e.pending, byte(len(block)))
		e.pending = append(e.pending, block...)
	}
	return e.flush(endOfBlocks)
}

// quantize fills next from a picture and returns the bounds of what changed, or
// one pixel if nothing did.
func (e *encoder) quantize(picture *image.RGBA) image.Rectangle {
	var changed image.Rectangle
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:]
		shown := e.shown[y*width:][:width]
		next := e.next[y*width:][:width]
		left := width
		right := 0
		for x := range next {
			next[x] = e.palette.after(shown[x], row[4*x], row[4*x+1], row[4*x+2])
			if next[x] != shown[x] {
				left = min(left, x)
				right = x + 1
			}
		}
		if left < right {
			changed = changed.Union(image.Rect(left, y, right, y+1))
		}
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}

// difference fills pixels with an area of next. A pixel that has not changed may
// be either itself or transparent; it is whichever carries on a run.
func (e *encoder) difference(area image.Rectangle, width int) {
	e.pixels = e.pixels[:0]
	last := uint8(unchanged)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := y*width + area.Min.X; i < y*width+area.Max.X; i++ {
			if c := e.next[i]; c != e.shown[i] {
				last = c
			} else if c != last {
				last = unchanged
			}
			e.pixels = append(e.pixels, last)
		}
	}
}

func (e *encoder) close() error { return e.flush(trailer) }

// flush writes what is pending and a closing byte.
func (e *encoder) flush(end byte) error {
	_, err := e.w.Write(append(e.pending, end))
	e.pending = e.pending[:0]
	return err
}
