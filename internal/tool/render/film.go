package render

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"
)

const (
	beat = 10 * time.Millisecond // A GIF's unit of time.
	// shortestDelay is in beats. Browsers show a shorter frame for ten.
	shortestDelay = 2
)

// GIF writes a looping film that shows each frame at its time, over the chart
// with a moving cursor. A GIF cannot pass 50 frames a second, so frames that
// come sooner are left out. Progress, if not nil, is called once for each of the
// scene's frames. The film is written as it is drawn, in constant memory.
func GIF(w io.Writer, s *Scene, progress func()) error {
	if err := film(w, s, progress); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	return nil
}

func film(w io.Writer, s *Scene, progress func()) error {
	size := image.Pt(cmp.Or(s.View.Width, 480), cmp.Or(s.View.Height, 360))
	p, err := newPainter(s, size, true)
	if err != nil {
		return err
	}

	chart := newPlot(s, p.pen, size.X, size.Y)
	if chart.bounds.Max.Y > 2*maxSide {
		return fmt.Errorf("%d ports are too many to chart", len(s.Chart.Ports))
	}
	picture := image.NewRGBA(image.Rectangle{Max: chart.bounds.Max})
	chart.draw(picture)
	blank := slices.Clone(picture.Pix)

	out := newEncoder(w, picture.Rect, newPalette(p.paints))
	for i, delay := range delays(s.Frames) {
		if delay > 0 {
			copy(picture.Pix, blank)
			p.paint(picture, image.Point{}, i)
			chart.cursor(picture, s.Frames[i].Time)
			if err := out.frame(picture, delay); err != nil {
				return err
			}
		}
		if progress != nil {
			progress()
		}
	}
	return out.close()
}

// delays returns for how many beats each frame shows, or zero to leave it out.
// Rounding times rather than intervals keeps a long film from drifting. The last
// frame lasts as long as the one before it.
func delays(frames []Frame) []uint16 {
	all := make([]uint16, len(frames))
	beats := func(i int) time.Duration { return (frames[i].Time - frames[0].Time).Round(beat) / beat }

	shown := 0
	delay := uint16(10) // For a film of one frame.
	for i := range frames {
		if gap := beats(i) - beats(shown); gap >= shortestDelay {
			delay = uint16(min(gap, math.MaxUint16))
			all[shown] = delay
			shown = i
		}
	}
	all[shown] = delay
	return all
}
