package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// noDifference returns the rows of an additive pose that changes nothing.
func (t *tree) noDifference() []kernel.Row {
	rows := make([]kernel.Row, len(t.rest))
	for b := range t.blocks {
		w := b*kernel.BlockRows + kernel.Rotation + 3
		rows[w] = kernel.Row{1, 1, 1, 1, 1, 1, 1, 1}
	}
	return rows
}

// Difference returns an additive clip: how what this one keys differs from a
// reference pose. Added at weight 1 to that pose, it gives this clip. Rotations
// differ in each joint's own frame; translations, scales and morph weights
// differ by subtraction.
func (c *Clip) Difference(reference *Pose) (*Clip, error) {
	if c.additive || reference.skeleton.tree != c.skeleton.tree {
		return nil, errors.New("anim: a difference needs an ordinary clip and a pose of the same skeleton")
	}

	a := c.Animation()
	for i := range a.Channels {
		a.Channels[i].subtract(reference)
	}

	b := baker{skeleton: c.skeleton, base: c.skeleton.noDifference(), additive: true, rowsLeft: math.MaxInt32}
	return b.bake(a)
}

// subtract replaces a linear channel's values by their differences from a pose.
func (c *Channel) subtract(reference *Pose) {
	if c.Property == Rotation {
		undo := reference.rotation(c.Joint).Inverse()
		for v := range slices.Chunk(c.Values, 4) {
			d := undo.Mul(exact.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])})
			v[0], v[1], v[2], v[3] = float32(d.X), float32(d.Y), float32(d.Z), float32(d.W)
		}
		return
	}

	s := reference.skeleton
	for v := range slices.Chunk(c.Values, c.width(s)) {
		for n := range v {
			row, lane := s.component(c.Joint, c.Property, n)
			v[n] -= reference.rows[row][lane]
		}
	}
}
