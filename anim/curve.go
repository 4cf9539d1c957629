package anim

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Curve is a named number that changes through a clip, such as the glow of a blade. It runs in
// straight lines between its keys, and holds its ends.
type Curve struct {
	_    [0]func()
	Name string
	Keys []Key[float32] // At least one, with times that never decrease. Equal neighbours make a jump.
}

// At returns the curve's value at a time.
func (c *Curve) At(t time.Duration) float32 {
	next := sort.Search(len(c.Keys), func(i int) bool { return c.Keys[i].Time > t })
	switch next {
	case 0:
		return c.Keys[0].Value
	case len(c.Keys):
		return c.Keys[next-1].Value
	}
	a := c.Keys[next-1]
	b := c.Keys[next]
	return float32(exact.Lerp(float64(a.Value), float64(b.Value), float64(t-a.Time)/float64(b.Time-a.Time)))
}

func (c *Curve) check() error {
	if c.Name == "" || len(c.Keys) == 0 {
		return errors.New("it needs a name and a key")
	}
	for i, key := range c.Keys {
		switch {
		case !exact.Finite(key.Value):
			return fmt.Errorf("key %d: the value is not finite", i)
		case key.Time < 0 || key.Time > exact.MaxDuration:
			return fmt.Errorf("key %d: time %v is out of range", i, key.Time)
		case i > 0 && key.Time < c.Keys[i-1].Time:
			return fmt.Errorf("key %d: time decreases", i)
		}
	}
	return nil
}

// Curves returns the clip's curves. The caller must not change them.
func (c *Clip) Curves() []Curve { return c.curves }

// WithCurves returns a clip that has more curves, in place of any with their names, and shares
// this one's frames.
func (c *Clip) WithCurves(curves ...Curve) (*Clip, error) {
	if len(curves) == 0 {
		return c, nil
	}

	out := *c
	out.curves = slices.Clone(c.curves)
	for _, curve := range curves {
		if err := curve.check(); err != nil {
			return nil, fmt.Errorf("curve %q: %w", curve.Name, err)
		}
		curve.Keys = slices.Clone(curve.Keys)
		if old := out.curve(curve.Name); old != nil {
			*old = curve
		} else {
			out.curves = append(out.curves, curve)
		}
	}
	return &out, nil
}

func (c *Clip) curve(name string) *Curve {
	for i := range c.curves {
		if c.curves[i].Name == name {
			return &c.curves[i]
		}
	}
	return nil
}

// Curve blends a curve as a plan's entries blend a joint. An entry whose clip has the curve covers
// all of it, whatever its mask. Any other counts as 0, as far as it covers the pelvis. An additive
// clip adds how far its curve has come from its start.
func (in insider) Curve(entries []Entry, name string, pelvis Joint) float32 {
	r := in.r
	value := 0.0
	open := 1.0 // What the higher ranks leave.
	for end := len(entries); end > 0; {
		var overridden, added, cover float64
		rank := entries[end-1].Rank
		for ; end > 0 && entries[end-1].Rank == rank; end-- {
			e := &entries[end-1]
			weight := float64(r.Limit(e))
			var curve *Curve
			if clip := r.Clip(e.Source); clip != nil {
				curve = clip.curve(name)
			}

			switch additive := r.Additive(e.Source); {
			case curve != nil && additive:
				added += exact.Mul(weight, float64(curve.At(e.Time))-float64(curve.At(0)))
			case curve != nil:
				overridden += exact.Mul(weight, float64(curve.At(e.Time)))
				cover += weight
			case !additive:
				cover += exact.Mul(weight, float64(r.masks[e.Mask].Weight(pelvis)))
			}
		}

		value += exact.Mul(open, overridden/max(cover, 1)+added)
		open *= 1 - min(cover, 1)
	}
	return float32(value)
}
