package render

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
)

// maxPixels bounds a sheet, whose picture then takes 256 MiB.
const maxPixels = 1 << 26

// Sheet writes a PNG contact sheet: the frames in rows, each captioned with its
// time, over one chart on which those times are marked.
func Sheet(w io.Writer, s *Scene) error {
	picture, err := sheet(s)
	if err == nil {
		err = png.Encode(w, picture)
	}
	if err != nil {
		return fmt.Errorf("render: %w", err)
	}
	return nil
}

func sheet(s *Scene) (*image.RGBA, error) {
	tile := s.View.tileSize()
	p, err := newPainter(s, tile, false)
	if err != nil {
		return nil, err
	}

	columns := min(cmp.Or(s.View.Columns, 6), len(s.Frames))
	rows := (len(s.Frames) + columns - 1) / columns
	pitch := tile.Add(image.Pt(1, 1)) // A rule separates the frames.
	chart := newPlot(s, p.pen, columns*pitch.X-1, rows*pitch.Y-1)
	size := chart.bounds.Max
	if int64(size.X)*int64(size.Y) > maxPixels {
		return nil, fmt.Errorf("a sheet of %d × %d pixels is too large: use fewer or smaller frames", size.X, size.Y)
	}

	picture := image.NewRGBA(image.Rectangle{Max: size})
	fillRect(picture, picture.Rect, faint)
	chart.draw(picture)
	for i := range s.Frames {
		p.paint(picture, image.Pt(i%columns*pitch.X, i/columns*pitch.Y), i)
		chart.mark(picture, s.Frames[i].Time)
	}
	return picture, nil
}
