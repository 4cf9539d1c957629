package anim

import (
	"time"

	"github.com/poise/poise/anim/internal/kernel"
)

// pack chooses the frames, and makes the reel's sheet and one for each track that stays as floats.
func (r *reel) pack() error {
	r.chooseFrames()
	r.sheets = []kernel.Sheet{}

	var rotations, linear []kernel.QuantTrack
	var order []*trackFit
	for _, rows := range [...]int{4, 1} {
		for _, t := range r.tracks {
			q := t.quantTrack()
			switch {
			case t.rows != rows:
			case t.staysFloat():
				r.sheets = append(r.sheets, t.floatSheet())
			case rows == 4:
				rotations = append(rotations, q)
				order = append(order, t)
			case q != kernel.QuantTrack{Track: t.Track}:
				linear = append(linear, q)
				order = append(order, t)
			}
		}
	}
	if order == nil {
		return nil
	}

	frames, times := r.encode(order)
	sheet, err := kernel.NewQuantSheet(rotations, linear, frames, times)
	r.sheets = append(r.sheets, sheet)
	return err
}

// encode returns the frames that are kept of some tracks, and their times.
func (r *reel) encode(tracks []*trackFit) (frames []byte, times []time.Duration) {
	for _, f := range r.kept {
		for _, t := range tracks {
			frames = t.appendFrame(frames, f)
		}
	}
	if frames == nil || r.times == nil {
		return frames, nil
	}

	times = make([]time.Duration, len(r.kept))
	for i, f := range r.kept {
		times[i] = r.times[f]
	}
	return frames, times
}

func (t *trackFit) appendFrame(dst []byte, f int) []byte {
	for row := range t.rows {
		for k := range t.lanes {
			if l := &t.lanes[k]; l.width > 0 {
				n := l.integer(row, l.frame(f)[row])
				for i := range l.width {
					dst = append(dst, byte(n>>(8*i)))
				}
			}
		}
	}
	return dst
}

func (t *trackFit) quantTrack() kernel.QuantTrack {
	q := kernel.QuantTrack{Track: t.Track}
	for k := range t.lanes {
		l := &t.lanes[k]
		q.Widths[k] = uint8(l.width)
		q.Steps[k] = l.step
		for row, base := range l.bases {
			q.Bases[row][k] = base
		}
	}
	return q
}

// floatSheet returns the track as the source has it.
func (t *trackFit) floatSheet() kernel.Sheet {
	times := t.sheet.Times()
	count := max(len(times), 1)
	columns := make([][]kernel.Row, t.rows)
	for row := range columns {
		columns[row] = make([]kernel.Row, count)
		for f := range count {
			for k := range kernel.Lanes {
				columns[row][f][k] = t.sheet.At(f, t.firstRow+row, k)
			}
		}
	}

	rotations := []kernel.Track{t.Track}
	var linear []kernel.Track
	if t.rows == 1 {
		rotations, linear = linear, rotations
	}
	layout, frames := kernel.Pack(rotations, linear, columns, count)
	return kernel.NewSheet(layout, frames, times)
}
