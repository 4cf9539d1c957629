package render

import (
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"sync"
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

// pane is a part of a film that one camera fills.
type pane struct {
	*painter
	at image.Point
}

// panesOf returns a film's panes from the left, and the size of them all.
func panesOf(s *Scene) (panes []pane, whole image.Point, err error) {
	size := s.View.filmSize()
	whole = size
	if s.View.Portrait {
		closeUp := *s
		closeUp.View = View{Camera: Face}
		p, err := newPainter(&closeUp, image.Pt(size.Y, size.Y), true)
		if err != nil {
			return nil, whole, err
		}
		panes = append(panes, pane{painter: p})
		whole.X += size.Y
	}

	p, err := newPainter(s, size, true)
	return append(panes, pane{painter: p, at: whole.Sub(size)}), whole, err
}

func film(w io.Writer, s *Scene, progress func()) error {
	if err := s.check(); err != nil {
		return err
	}
	panes, size, err := panesOf(s)
	if err != nil {
		return err
	}
	last := panes[len(panes)-1]
	subtitler, err := newPen(subtitleSize)
	if err != nil {
		return err
	}

	chart := newPlot(s, last.pen, size.X, size.Y)
	if chart.bounds.Max.Y > 2*maxSide {
		return fmt.Errorf("%d ports are too many to chart", len(s.Chart.Ports))
	}
	picture := image.NewRGBA(image.Rectangle{Max: chart.bounds.Max})
	chart.draw(picture)
	blank := slices.Clone(picture.Pix)

	out := newEncoder(w, picture.Rect, paletteFor(panes, size, len(chart.Ports)))
	for i, delay := range delays(s.Frames) {
		if delay > 0 {
			copy(picture.Pix, blank)
			drawPanes(picture, panes, i)
			last.caption(picture, last.at, i)
			subtitler.subtitle(picture, image.Rectangle{Max: size}, s.Frames[i].Subtitle)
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

// drawPanes draws them side by side in time too. The last may ask for the ground's
// height, so it keeps to the caller's goroutine.
func drawPanes(dst *image.RGBA, panes []pane, index int) {
	var others sync.WaitGroup
	for _, p := range panes[:len(panes)-1] {
		others.Go(func() { p.picture(dst, p.at, index) })
	}
	last := panes[len(panes)-1]
	last.picture(dst, last.at, index)
	others.Wait()
}

// paletteFor chooses a film's colours from a few of its frames. A face needs finer steps
// than a whole figure, whose film they would only make larger.
func paletteFor(panes []pane, size image.Point, ports int) *palette {
	counted := census{}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	scene := panes[0].scene
	looks := min(len(scene.Frames), 8)
	for i := range looks {
		drawPanes(picture, panes, i*len(scene.Frames)/looks)
		counted.add(picture)
	}

	if scene.View.Camera == Face {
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
