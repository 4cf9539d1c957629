package anim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// ErrTooLarge is wrapped by the error for a clip that would pass its MaxBytes.
var ErrTooLarge = errors.New("the baked clip would be too large")

// Bake turns keys into a clip. At any time the clip is within 0.002 rad, 0.0002 ×
// the skeleton's size and 0.001 of a morph weight of what the keys define.
func Bake(s *Skeleton, a Animation) (*Clip, error) {
	b := baker{skeleton: s, base: s.rest, room: int(min(cmp.Or(a.MaxBytes, 1<<30)/(4*kernel.Lanes), math.MaxInt))}
	c, err := b.bake(a)
	if err != nil {
		return nil, fmt.Errorf("clip %q: %w", a.Name, err)
	}
	return c, nil
}

type baker struct {
	skeleton *Skeleton
	base     []kernel.Row // The pose that linear rows are differences from.
	additive bool
	room     int // Rows that the clip may still take.
}

// strip is one property of one block, or one row of morph weights, being baked.
type strip struct {
	row, width int
	lanes      [kernel.Lanes]lane
	times      []time.Duration // Nil if nothing in it moves.
}

// lane is one joint's part of a strip.
type lane struct {
	curve     curve // Has no channel if the lane is constant.
	constant  exact.Quat
	tolerance float64
}

func (l *lane) moves() bool { return l.curve.Channel != nil }

func (l *lane) at(t time.Duration, before bool) exact.Quat {
	if l.moves() {
		return l.curve.at(t, before)
	}
	return l.constant
}

func (b *baker) bake(a Animation) (*Clip, error) {
	s := b.skeleton
	if a.Duration < 0 || a.Duration > exact.MaxDuration || a.FrameRate < 0 || !exact.Finite(a.FrameRate) {
		return nil, errors.New("the duration or frame rate is out of range")
	}
	c := &Clip{
		skeleton:  s,
		name:      a.Name,
		additive:  b.additive,
		duration:  a.Duration,
		frameRate: cmp.Or(a.FrameRate, 30),
	}
	c.keyed = make([]target, 0, len(a.Channels))
	seen := map[target]bool{}
	for i := range a.Channels {
		ch := &a.Channels[i]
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
		c.keyed = append(c.keyed, k)
		c.duration = max(c.duration, ch.Times[len(ch.Times)-1])
	}
	strips := b.strips(a.Channels)
	for _, st := range strips {
		st.times = st.frameTimes(b.room / st.width)
		b.room -= max(len(st.times), 1) * st.width
		if b.room < 0 {
			return nil, ErrTooLarge
		}
	}
	for _, group := range groupByTimes(strips, b.room) {
		if sh := b.fill(group); len(sh.Frame(0)) > 0 {
			c.sheets = append(c.sheets, sh)
		}
	}
	return c.WithMarkers(a.Markers...)
}

// strips deals the channels out to lanes. Every block gets a rotation strip,
// since an override must add its share to each joint's sum.
func (b *baker) strips(channels []Channel) []*strip {
	s := b.skeleton
	byRow := make([]*strip, len(s.rest))
	need := func(row, width int) *strip {
		if byRow[row] == nil {
			byRow[row] = &strip{row: row, width: width}
			for k := range kernel.Lanes {
				byRow[row].lanes[k].constant = readLane(b.base[row:row+width], k)
			}
		}
		return byRow[row]
	}
	for block := range s.blocks {
		need(block*kernel.BlockRows, 4)
	}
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
			need(row, width).lanes[k].assign(curve{
				Channel: ch,
				stride:  stride,
				first:   first,
				count:   width,
			}, budget.tolerance(ch))
		}
	}
	return slices.DeleteFunc(byRow, func(st *strip) bool { return st == nil })
}

// assign gives the lane a curve, folding it if it is constant, and to the base
// value if that is the constant.
func (l *lane) assign(c curve, tolerance float64) {
	fold := min(1e-5, tolerance/4)
	first := c.key(0)
	for i := range c.Times {
		sloped := c.Interpolation == CubicSpline && (c.part(i, -1) != exact.Quat{} || c.part(i, 1) != exact.Quat{} || c.key(i).Dot(first) < 0)
		if sloped || c.distance(first, c.key(i)) > fold {
			l.curve = c
			l.tolerance = tolerance
			return
		}
	}
	if c.distance(first, l.constant) > fold {
		l.constant = first
	}
}

// groupByTimes gathers strips that can share a sheet. Each sheet costs a look-up
// and a call per sample (BenchmarkSeven), so the moving strips all take the
// union of their times where that adds little.
func groupByTimes(strips []*strip, room int) [][]*strip {
	var all []time.Duration
	apart := 0
	width := 0
	for _, st := range strips {
		if st.times != nil {
			all = append(all, st.times...)
			apart = apart + len(st.times)*st.width
			width = width + st.width
		}
	}
	all = unionTimes(all, strips)
	if extra := len(all)*width - apart; extra <= min(apart/8, room) {
		for _, st := range strips {
			if st.times != nil {
				st.times = all
			}
		}
	}
	slices.SortStableFunc(strips, func(a, b *strip) int { return slices.Compare(a.times, b.times) })
	var groups [][]*strip
	for i, st := range strips {
		if i == 0 || !slices.Equal(st.times, strips[i-1].times) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], st)
	}
	if len(groups) > 1 && groups[0][0].times == nil {
		// Rotations that never move take no room in frames, so they can join any sheet.
		still := slices.DeleteFunc(slices.Clone(groups[0]), func(st *strip) bool { return st.width != 4 })
		groups[1] = append(groups[1], still...)
		groups[0] = slices.DeleteFunc(groups[0], func(st *strip) bool { return st.width == 4 })
	}
	return slices.DeleteFunc(groups, func(group []*strip) bool { return len(group) == 0 })
}

// unionTimes sorts times and lists each once, or twice where a strip jumps.
func unionTimes(times []time.Duration, strips []*strip) []time.Duration {
	var jumps []time.Duration
	for _, st := range strips {
		for i := 1; i < len(st.times); i++ {
			if st.times[i] == st.times[i-1] {
				jumps = append(jumps, st.times[i])
			}
		}
	}
	times = append(distinct(times), distinct(jumps)...)
	slices.Sort(times)
	return times
}

func distinct(times []time.Duration) []time.Duration {
	slices.Sort(times)
	return slices.Compact(times)
}

// fill samples strips that have the first one's times, or none, into a sheet,
// leaving out the rows that would change nothing.
func (b *baker) fill(group []*strip) kernel.Sheet {
	times := slices.Clone(group[0].times)
	var rotations, linear []kernel.Track
	var rotationRows, linearRows [][]kernel.Row
	for _, st := range group {
		rows := b.sample(st, max(len(st.times), 1))
		if st.width == 4 {
			if !b.additive || !allZero(rows[0]) || !allZero(rows[1]) || !allZero(rows[2]) {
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
	layout, frames := kernel.Pack(rotations, linear, append(rotationRows, linearRows...), max(len(times), 1))
	return kernel.NewSheet(layout, frames, times)
}

// sample returns each of the strip's rows through all its frames.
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
				v = st.lanes[k].at(st.times[f], f+1 < frames && st.times[f+1] == st.times[f])
			}
			if st.width == 4 {
				v = v.Near(previous)
				previous = v
			} else {
				v = v.Add(base.Scale(-1))
			}
			parts := [4]float64{v.X, v.Y, v.Z, v.W}
			for i := range rows {
				rows[i][f][k] = float32(exact.Clamp(parts[i], -largest, largest))
			}
		}
	}
	return rows
}

// largest bounds baked values so that the difference of two stays finite.
const largest = 1e37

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
