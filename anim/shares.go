package anim

import (
	"github.com/poise/poise/anim/internal/kernel"
)

// sharer is the scratch for working out shares.
type sharer struct {
	items []kernel.Item
	rows  []kernel.Row // What is left for the rest pose, then each entry's share.
	width int          // How many rows each of those takes.
}

func (s *sharer) reserve(entries, width int) {
	if len(s.items) < entries || len(s.rows) < (entries+1)*width {
		s.items = make([]kernel.Item, entries)
		s.rows = make([]kernel.Row, (entries+1)*width)
	}
}

// compute works out the shares of entries under masks, which are width rows each
// and lie end to end. Their lanes may be joints and morphs, or the rig's regions.
func (s *sharer) compute(r *Rig, entries []Entry, masks []kernel.Row, width int) {
	s.reserve(len(entries), width)
	s.width = width

	items := s.items[:len(entries)]
	group := uint32(0)
	rank := Rank(0)
	for i := range entries {
		e := &entries[i]
		it := &items[i]
		if e.Rank != rank {
			group = 0
			rank = e.Rank
		}
		group++

		w := r.Limit(e)
		it.Mask = uint32(int(e.Mask) * width)
		it.Weight = w
		it.Cover = w
		it.Group = group
		if r.Additive(e.Source) {
			it.Cover = 0
		}
	}

	kernel.Shares(s.rows[width:], s.rows[:width], masks, items)
}

// restEntry stands for the rest pose where an entry's index is expected.
const restEntry = -1

// of returns the shares of an entry, or of restEntry.
func (s *sharer) of(entry int) []kernel.Row { return s.rows[(entry+1)*s.width:][:s.width] }

// Shares holds how much each entry of a plan counts on each joint: the very
// numbers that [Pose.Evaluate] blends by.
type Shares struct {
	rig *Rig
	sharer
}

// NewShares returns shares that allocate only for more entries than capacity.
func NewShares(r *Rig, capacity int) *Shares {
	s := &Shares{rig: r}
	s.reserve(capacity, rowsFor(r.regions))
	s.Compute(nil)
	return s
}

// Compute works out the shares of entries.
func (s *Shares) Compute(entries []Entry) {
	s.compute(s.rig, entries, s.rig.regionRows, rowsFor(s.rig.regions))
}

// At returns an entry's share of a joint.
func (s *Shares) At(entry int, j Joint) float32 { return s.inLane(entry, int(j)) }

// AtMorph returns an entry's share of one of a joint's morph targets.
func (s *Shares) AtMorph(entry int, j Joint, morph int) float32 {
	return s.inLane(entry, s.rig.skeleton.maskLane(j, morph))
}

func (s *Shares) inLane(entry, lane int) float32 {
	region := s.rig.regionOf[lane]
	return s.of(entry)[region/kernel.Lanes][region%kernel.Lanes]
}

// Rest returns the share of a joint that goes to the rest pose.
func (s *Shares) Rest(j Joint) float32 { return s.At(restEntry, j) }

// Peak returns the greatest share that some entries together have of any joint
// or morph target.
func (s *Shares) Peak(entries []int) float32 {
	var peak float32
	for r := range s.width {
		var sum kernel.Row
		for _, e := range entries {
			row := &s.rows[(e+1)*s.width+r]
			for k := range sum {
				sum[k] += row[k]
			}
		}
		for _, x := range &sum {
			if x > peak {
				peak = x
			}
		}
	}
	return peak
}
