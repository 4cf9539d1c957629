package controller

import (
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// blendDef is a compiled [Blend].
type blendDef struct {
	axes     []int32 // Parameters.
	children []childDef
	clips    []string // Every clip below it, once each.
	lengths  []time.Duration
}

// childDef is a compiled [Child].
type childDef struct {
	at      exact.Vec
	blend   int32 // None for a clip.
	indices []int // Where its clip, or each clip of its blend, is among the parent's.
}

// mixture is a blend's weights at the present parameters. It is a cache, not state.
type mixture struct {
	playback.Mix
	weights []float64 // By clip.
	version uint64
}

// influence is a child's weight before scaling, by gradient band interpolation:
// the least of its linear falls towards each other child. Each fall is from 1 at
// the child's own point to 0 at the other's.
func (b *blendDef) influence(i int, p exact.Vec) float64 {
	least := 1.0
	from := b.children[i].at
	for j := range b.children {
		if j == i {
			continue
		}
		edge := b.children[j].at.Sub(from)
		along := p.Sub(from).Dot(edge) / edge.Dot(edge)
		least = min(least, 1-along)
	}
	return max(least, 0)
}

// mixture returns a blend's weights, working them out if a parameter has changed.
func (c *Controller) mixture(blend int32) *mixture {
	b := &c.def.blends[blend]
	mix := &c.mixtures[blend]
	if mix.version == c.version {
		return mix
	}

	const farthest = 1e7 // Well beyond any child, and the products stay precise.
	var xy [2]float64
	for i, parameter := range b.axes {
		xy[i] = exact.Clamp(c.values[parameter], -farthest, farthest)
	}
	at := exact.Vec{X: xy[0], Y: xy[1]}

	clear(mix.weights)
	total := 0.0
	for i := range b.children {
		child := &b.children[i]
		w := b.influence(i, at)
		total += w
		if child.blend == none {
			mix.weights[child.indices[0]] += w
			continue
		}
		for k, inner := range c.mixture(child.blend).weights {
			mix.weights[child.indices[k]] += exact.Mul(w, inner)
		}
	}

	if total == 0 { // The nearest child has at least a half, unless rounding took it.
		mix.weights[0] = 1
		total = 1
	}
	for i := range mix.weights {
		mix.weights[i] /= total
	}

	mix.Mix = playback.NewMix(b.lengths, mix.weights)
	mix.version = c.version
	return mix
}
