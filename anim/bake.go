package anim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// ErrTooLarge is wrapped by the error for a clip that would pass its MaxBytes.
var ErrTooLarge = errors.New("the baked clip would be too large")

// Bake turns keys into a clip. At any time the clip is within 0.002 rad, 0.0002 ×
// the skeleton's size and 0.001 of a morph weight of what the keys define.
func Bake(s *Skeleton, a Animation) (*Clip, error) {
	rows := cmp.Or(a.MaxBytes, defaultMaxBytes) / rowBytes
	b := baker{skeleton: s, base: s.rest, rowsLeft: int(min(rows, math.MaxInt))}
	c, err := b.bake(a)
	if err != nil {
		return nil, fmt.Errorf("clip %q: %w", a.Name, err)
	}
	return c, nil
}

const (
	defaultMaxBytes  = 1 << 30
	defaultFrameRate = 30
	rowBytes         = 4 * kernel.Lanes
)

// baker makes a clip in four steps. It deals the channels out to strips of eight
// lanes, finds the times at which each strip needs a frame, groups the strips that
// have the same times, and samples each group into a sheet.
type baker struct {
	skeleton *Skeleton
	base     []kernel.Row // The pose that linear rows are differences from.
	additive bool
	rowsLeft int // How many rows the clip may still take.
}

func (b *baker) bake(a Animation) (*Clip, error) {
	durationOK := a.Duration >= 0 && a.Duration <= exact.MaxDuration
	frameRateOK := a.FrameRate >= 0 && exact.Finite(a.FrameRate)
	if !durationOK || !frameRateOK {
		return nil, errors.New("the duration or frame rate is out of range")
	}
	keyed, err := checkChannels(b.skeleton, a.Channels)
	if err != nil {
		return nil, err
	}

	c := &Clip{
		skeleton:  b.skeleton,
		name:      a.Name,
		additive:  b.additive,
		duration:  a.Duration,
		rooting:   a.Rooting,
		borrowed:  a.Borrowed,
		frameRate: cmp.Or(a.FrameRate, defaultFrameRate),
	}
	c.setTargets(keyed)
	for _, ch := range a.Channels {
		c.duration = max(c.duration, ch.Times[len(ch.Times)-1])
	}

	strips := b.strips(a.Channels)
	for _, st := range strips {
		st.times = st.frameTimes(b.rowsLeft / st.width)
		b.rowsLeft -= max(len(st.times), 1) * st.width
		if b.rowsLeft < 0 {
			return nil, ErrTooLarge
		}
	}

	shareTimes(strips, b.rowsLeft)
	for _, group := range groupByTimes(strips) {
		if sheet := b.fill(group); len(sheet.Frame(0)) > 0 {
			c.sheets = append(c.sheets, sheet)
		}
	}
	if c, err = c.WithCurves(a.Curves...); err != nil {
		return nil, err
	}
	return c.WithMarkers(a.Markers...)
}

// checkChannels returns what each channel animates, or the first fault.
func checkChannels(s *Skeleton, channels []Channel) ([]target, error) {
	keyed := make([]target, 0, len(channels))
	seen := map[target]bool{}
	for i := range channels {
		ch := &channels[i]
		if ch.Joint < 0 || int(ch.Joint) >= s.Len() {
			return nil, fmt.Errorf("channel %d: joint %d does not exist", i, ch.Joint)
		}

		err := ch.check(s)
		k := target{joint: ch.Joint, property: ch.Property}
		if seen[k] {
			err = errors.New("it has two channels")
		}
		if err != nil {
			return nil, fmt.Errorf("joint %q: %v: %w", s.Name(ch.Joint), ch.Property, err)
		}
		seen[k] = true
		keyed = append(keyed, k)
	}
	return keyed, nil
}

// strips deals the channels out to lanes. Every block gets a rotation strip,
// since an override must add its share to each joint's sum.
func (b *baker) strips(channels []Channel) []*strip {
	s := b.skeleton
	byRow := make([]*strip, len(s.rest))
	stripAt := func(row, width int) *strip {
		if byRow[row] == nil {
			byRow[row] = &strip{row: row, width: width}
			for k := range kernel.Lanes {
				byRow[row].lanes[k].constant = readLane(b.base[row:row+width], k)
			}
		}
		return byRow[row]
	}
	for block := range s.blocks {
		stripAt(block*kernel.BlockRows, 4)
	}

	// A channel makes one curve, except that each morph target has its own.
	budget := newBudget(s, channels)
	for i := range channels {
		ch := &channels[i]
		stride := ch.width(s)
		width := stride
		if ch.Property == Weights {
			width = 1
		}
		for first := 0; first < stride; first += width {
			row, k := s.cell(ch.Joint, ch.Property, first)
			c := keyCurve{Channel: ch, stride: stride, first: first, count: width}
			stripAt(row, width).lanes[k].assign(c, budget.tolerance(ch))
		}
	}
	return slices.DeleteFunc(byRow, func(st *strip) bool { return st == nil })
}

// fill samples strips that have the first one's times, or none, into a sheet,
// leaving out the rows that would change nothing.
func (b *baker) fill(group []*strip) kernel.Sheet {
	var rotations, linear []kernel.Track
	var rotationRows, linearRows [][]kernel.Row
	for _, st := range group {
		rows := b.sample(st, max(len(st.times), 1))
		if st.isRotation() {
			addsNothing := b.additive && allZero(rows[0]) && allZero(rows[1]) && allZero(rows[2])
			if !addsNothing {
				rotations = append(rotations, b.skeleton.track(st.row))
				rotationRows = append(rotationRows, rows...)
			}
			continue
		}
		for i, row := range rows {
			if !allZero(row) {
				linear = append(linear, b.skeleton.track(st.row+i))
				linearRows = append(linearRows, row)
			}
		}
	}

	times := slices.Clone(group[0].times)
	columns := slices.Concat(rotationRows, linearRows)
	layout, frames := kernel.Pack(rotations, linear, columns, max(len(times), 1))
	return kernel.NewSheet(layout, frames, times)
}

// sample returns each of the strip's rows through all its frames. A rotation takes
// the sign nearest the frame before, so that frames interpolate along the short arc.
// Any other value becomes its difference from the base.
func (b *baker) sample(st *strip, frames int) [][]kernel.Row {
	rows := make([][]kernel.Row, st.width)
	for i := range rows {
		rows[i] = make([]kernel.Row, frames)
	}

	for k := range st.lanes {
		base := readLane(b.base[st.row:st.row+st.width], k)
		previous := base
		for f := range frames {
			v := st.lanes[k].constant
			if st.times != nil {
				v = st.lanes[k].at(st.times[f], startsJump(st.times, f))
			}
			if st.isRotation() {
				v = v.Near(previous)
				previous = v
			} else {
				v = v.Add(base.Scale(-1))
			}

			components := [4]float64{v.X, v.Y, v.Z, v.W}
			for i := range rows {
				rows[i][f][k] = float32(exact.Clamp(components[i], -kernel.Largest, kernel.Largest))
			}
		}
	}
	return rows
}

func allZero(rows []kernel.Row) bool {
	return !slices.ContainsFunc(rows, func(r kernel.Row) bool { return r != kernel.Row{} })
}

// readLane gathers one lane of up to four rows.
func readLane(rows []kernel.Row, k int) exact.Quat {
	var v [4]float64
	for i := range rows {
		v[i] = float64(rows[i][k])
	}
	return exact.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}
