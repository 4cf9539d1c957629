package anim

import (
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
)

// stills keeps two poses for a crowd to draw between. A crowd does not fit in the cache, so
// unlike a [Pose] it has no scratch, and skips the rows that are at rest (BenchmarkDistant).
type stills struct{ earlier, later still }

// still is a pose that has been kept.
type still struct {
	rotations []kernel.Row // Four for each block.
	offsets   []offsetRow  // The other rows, where they are not at rest.
}

// offsetRow is how far a row of a pose is from rest.
type offsetRow struct {
	row    uint32
	values kernel.Row
}

// NewStills returns stills that must be given two poses before they are drawn.
func (in insider) NewStills() backstage.Stills[*Pose] {
	s := in.r.skeleton
	_, linear := s.whole.Tracks()
	room := func() still {
		return still{rotations: make([]kernel.Row, 4*s.blocks), offsets: make([]offsetRow, 0, len(linear))}
	}
	return &stills{earlier: room(), later: room()}
}

func (s *stills) Ask() {
	for _, kept := range [...]*still{&s.earlier, &s.later} {
		prefetch.Start(kept.rotations, len(kept.rotations)).Ask()
		prefetch.Start(kept.offsets, len(kept.offsets)).Ask()
	}
}

func (s *stills) Keep(p *Pose) {
	s.earlier, s.later = s.later, s.earlier
	s.later.store(p)
}

func (s *still) store(p *Pose) {
	rotations, linear := p.skeleton.whole.Tracks()
	for i, track := range rotations {
		*(*[4]kernel.Row)(s.rotations[4*i:]) = [4]kernel.Row(p.rows[track.Pose:])
	}

	s.offsets = s.offsets[:0]
	for _, track := range linear {
		row := &p.rows[track.Pose]
		rest := &p.skeleton.rest[track.Pose]
		if slices.Equal(row[:], rest[:]) {
			continue
		}

		offset := offsetRow{row: track.Pose}
		for k, x := range row {
			offset.values[k] = x - rest[k]
		}
		s.offsets = append(s.offsets, offset)
	}
}

func (s *stills) At(dst *Pose, fraction float32) {
	copy(dst.rows, dst.skeleton.blank)
	s.earlier.addTo(dst, 1-fraction)
	s.later.addTo(dst, fraction)
	kernel.Normalize(dst.rows, dst.skeleton.blocks)
}

// addTo works the pose into a weighted sum, as [Pose.Evaluate] does an entry.
func (s *still) addTo(sum *Pose, weight float32) {
	if weight == 0 {
		return
	}

	shares := sum.shares.rows[:sum.skeleton.blocks]
	for i := range shares {
		shares[i] = kernel.Row{weight, weight, weight, weight, weight, weight, weight, weight}
	}
	kernel.Blend(sum.rows, shares, s.rotations, s.rotations, 0, &sum.skeleton.restFrame[0].Layout, false)

	for i := range s.offsets {
		offset := &s.offsets[i]
		row := &sum.rows[offset.row]
		for k, x := range &offset.values {
			row[k] += float32(x * weight)
		}
	}
}
