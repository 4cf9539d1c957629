package anim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// Compression says how far a compressed clip may stray from the clip that it is made from.
// The zero value asks for no compression.
type Compression struct {
	_ struct{}
	// Error is how far any point of the skin may move in model space, in millimetres:
	// from 0.001 to 1000.
	Error float64
	// Shell is how far the skin is taken to lie from each joint at rest, in millimetres:
	// from 1 to 100000. Zero means 30.
	Shell float64
	// Morph is how far a morph target's weight may change, up to 1. Zero means Error ÷ 1000,
	// which keeps a target that moves the skin by a metre within Error.
	Morph float64
}

const (
	millimetre   = 0.001
	defaultShell = 30
)

// Validate reports the fields that are out of range.
func (c Compression) Validate() error {
	if c == (Compression{}) {
		return nil
	}

	var problems problem.List
	if !(c.Error >= 0.001 && c.Error <= 1000) {
		problems.Addf("error", "%g is out of range: it must be from 0.001 to 1000 millimetres", c.Error)
	}
	if c.Shell != 0 && !(c.Shell >= 1 && c.Shell <= 100000) {
		problems.Addf("shell", "%g is out of range: it must be from 1 to 100000 millimetres", c.Shell)
	}
	if !(c.Morph >= 0 && c.Morph <= 1) {
		problems.Addf("morph", "%g is out of range: it must be from 0 to 1", c.Morph)
	}
	return problems.Err()
}

// Compress returns a clip that takes less memory, and that at no time moves any point within
// the shell round a joint further than the error from where c has it. The skeleton is c's own,
// or a copy of that at the scale that it is shown at. An additive clip keeps the bound on any
// pose whose bones are as long as at rest.
//
// It returns c itself if that is compressed already, or cannot be made smaller within the
// bound. The same arguments give the same bits on every platform.
func Compress(s *Skeleton, c *Clip, how Compression) (*Clip, error) {
	if c == nil || s == nil || c.skeleton.tree != s.tree {
		return nil, errors.New("anim: the clip is nil or was baked for another skeleton")
	}
	if err := how.Validate(); err != nil {
		return nil, fmt.Errorf("anim: compression: %w", err)
	}
	if how == (Compression{}) || c.Compressed() {
		return c, nil
	}

	small, err := newCompressor(s, c, how).compress()
	if err != nil || !small.Compressed() || small.Bytes() >= c.Bytes() {
		return c, nil //nolint:nilerr // Whatever stops compressing, the clip itself keeps the bound.
	}
	return small, nil
}

// CompressionError returns the most by which [Compress] has moved the skin, in millimetres.
// That of an additive clip is on the rest pose. It is 0 for a clip that is not compressed.
func (c *Clip) CompressionError() float64 { return float64(c.strayed) }

// compressor makes a clip smaller in three steps. It gives each lane a tolerance from how much
// skin it moves. By that it chooses the lane's width, and the frames that can be dropped. Then it
// measures the skin, and wherever that strays too far it puts back a frame or widens a lane.
//
// Errors down a chain mostly cancel, so the tolerances are generous and the measuring decides.
// Where measuring cannot decide, as for an additive clip, whose pose is not known, the lanes of
// each chain share the bound out instead.
type compressor struct {
	source   *Clip
	skeleton *Skeleton
	bound    float64 // In metres.
	levers   *levers
	reels    []*reel
	measures bool // Whether the clip can be measured in a time that suits its size.
}

func newCompressor(s *Skeleton, c *Clip, how Compression) *compressor {
	z := &compressor{source: c, skeleton: s, bound: exact.Mul(how.Error, millimetre)}
	for i := range c.sheets {
		z.reels = append(z.reels, newReel(s, &c.sheets[i]))
	}

	lanes := z.lanes()
	z.levers = newLevers(s, lanes, exact.Mul(cmp.Or(how.Shell, defaultShell), millimetre))
	z.measures = sharesTimes(z.reels)

	for _, l := range lanes {
		l.chooseWidth(z.allowance(l, how))
	}
	if z.measures {
		z.reels = regroup(z.reels)
	}
	return z
}

// allowance returns how far a lane may stray in its own units, and how much of that may be rounding.
func (z *compressor) allowance(l *laneFit, how Compression) (tolerance, rounding float64) {
	// These are of the bound. A lever is that of the worst pose, so most lanes do far less. More
	// generous ones save little (BenchmarkCompress), and let blends stray further.
	const (
		generous         = 6
		generousRounding = 0.8
	)

	switch {
	case l.property == Weights:
		tolerance = cmp.Or(how.Morph, how.Error/1000)
	case z.measures && !z.source.additive:
		whole := z.levers.room(l, z.bound) / z.levers.of(l)
		return exact.Mul(generous, whole), exact.Mul(generousRounding, whole)
	default:
		tolerance = z.levers.shareOf(l, z.bound) / z.levers.of(l)
	}
	return tolerance, exact.Mul(0.6, tolerance)
}

// lanes returns every lane that belongs to a joint or holds a morph weight.
func (z *compressor) lanes() (all []*laneFit) {
	for _, r := range z.reels {
		for _, t := range r.tracks {
			for k := range t.lanes {
				if l := &t.lanes[k]; int(l.joint) < z.skeleton.Len() {
					all = append(all, l)
				}
			}
		}
	}
	return all
}

var errUnreachable = errors.New("the bound cannot be kept")

func (z *compressor) compress() (*Clip, error) {
	small := *z.source
	small.strayed = float32(z.bound / millimetre)
	if err := z.pack(&small); err != nil {
		return nil, err
	}

	if z.measures {
		worst, err := z.refine(&small)
		if err != nil {
			return nil, err
		}
		small.strayed = float32(worst / millimetre)
	}

	targets := small.targets()
	slices.SortFunc(targets, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.property, b.property), cmp.Compare(a.joint, b.joint))
	})
	small.setTargets(targets)
	return &small, nil
}

// refine mends a clip until it keeps the bound, and returns how far it then strays.
func (z *compressor) refine(small *Clip) (float64, error) {
	const mostRounds = 64 // Real clips take a handful.
	g := newGauge(z, small)
	for range mostRounds {
		faults := g.measure()
		if len(faults) == 0 {
			return g.worst(), nil
		}

		if !g.mend(faults) {
			break
		}
		if err := z.pack(small); err != nil {
			return 0, err
		}
	}
	return 0, errUnreachable
}

// pack gives a clip the sheets of the reels as they now are.
func (z *compressor) pack(small *Clip) error {
	var sheets []kernel.Sheet
	for _, r := range z.reels {
		if r.sheets == nil {
			if err := r.pack(); err != nil {
				return err
			}
		}
		sheets = append(sheets, r.sheets...)
	}
	small.sheets = slices.Clone(sheets)
	return nil
}
