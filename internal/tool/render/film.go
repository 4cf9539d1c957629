package render

import (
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
	size := s.View.filmSize()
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

	out := newEncoder(w, picture.Rect, p.palette(size, len(chart.Ports)))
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

// palette chooses a film's colours from a few of its frames. A face needs finer steps
// than a whole figure, whose film they would only make larger.
func (p *painter) palette(size image.Point, ports int) *palette {
	counted := census{}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	frames := len(p.scene.Frames)
	looks := min(frames, 8)
	for i := range looks {
		p.picture(picture, image.Point{}, i*frames/looks)
		counted.add(picture)
	}

	if p.scene.View.Camera == Face {
		return newPalette(counted, ports, 1)
	}
	return newPalette(counted, ports, 4)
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
