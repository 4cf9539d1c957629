package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/problem"
)

type blendDef struct {
	axes     []int32 // Parameters.
	children []childDef
	clips    []string // Every clip below it, once each.
	lengths  []time.Duration
}

type childDef struct {
	at    exact.Vec
	blend int32
	slots []int // Where its clip, or each clip of its blend, is among the parent's.
}

// mixture is a blend's weights at the present parameters. It is a cache, not state.
type mixture struct {
	playback.Mix
	weights []float64 // By clip.
	version uint64
}

func (c *compiler) compileBlends() {
	var blends []Blend
	for _, b := range c.spec.Blends {
		if c.declare(&c.blendNames, "blend", b.Name, problem.Join("blends", b.Name)) {
			blends = append(blends, b)
		}
	}
	c.blends = make([]blendDef, len(blends))
	started := make([]bool, len(blends))
	done := make([]bool, len(blends))
	var visit func(i int32)
	visit = func(i int32) {
		if started[i] {
			return
		}
		started[i] = true
		c.compileBlend(&c.blends[i], &blends[i], func(child int32) bool { visit(child); return done[child] })
		done[i] = true
	}
	for i := range blends {
		visit(int32(i))
	}
}

// compileBlend calls prepare for each nested blend, which fails on a cycle.
func (c *compiler) compileBlend(b *blendDef, blend *Blend, prepare func(int32) bool) {
	path := problem.Join("blends", blend.Name)
	if n := len(blend.Parameters); n < 1 || n > 2 {
		c.problems.Addf(path+".parameters", "a blend needs one or two parameters, not %d", n)
	}
	for i, name := range blend.Parameters {
		b.axes = append(b.axes, c.lookup(&c.parameterNames, "parameter", name, problem.Index(path+".parameters", i)))
	}
	if len(blend.Children) == 0 {
		c.problems.Addf(path+".children", "a blend needs at least one child")
	}
	for i, child := range blend.Children {
		path := problem.Index(path+".children", i)
		d := childDef{at: c.childPoint(b, child.At, path+".at"), blend: none}
		switch {
		case (child.Clip == "") == (child.Blend == ""):
			c.problems.Addf(path, "a child needs either a clip or a blend")
		case child.Clip != "":
			clip, err := c.lib.Model().Clip(child.Clip)
			c.problems.Add(path+".clip", err)
			if err == nil {
				d.slots = []int{b.slot(child.Clip, clip.Duration())}
			}
		default:
			d.blend = c.lookup(&c.blendNames, "blend", child.Blend, path+".blend")
			if d.blend == none {
				break
			}
			if !prepare(d.blend) {
				c.problems.Addf(path+".blend", "blend %q contains itself", child.Blend)
				break
			}
			inner := &c.blends[d.blend]
			for k, name := range inner.clips {
				d.slots = append(d.slots, b.slot(name, inner.lengths[k]))
			}
		}
		b.children = append(b.children, d)
	}
}

func (c *compiler) childPoint(b *blendDef, at []float64, path string) exact.Vec {
	if len(at) != len(b.axes) {
		c.problems.Addf(path, "it needs a number for each of %d parameters, and has %d", len(b.axes), len(at))
		return exact.Vec{Z: float64(1 + len(b.children))} // Apart from the others, to be reported once.
	}
	var xy [2]float64
	copy(xy[:], at)
	for _, x := range xy {
		c.problems.Add(path, within(x, -1e6, 1e6))
	}
	p := exact.Vec{X: xy[0], Y: xy[1]}
	if slices.ContainsFunc(b.children, func(other childDef) bool { return other.at.Sub(p).Len() < 1e-9 }) {
		c.problems.Addf(path, "another child is at %v too", at)
	}
	return p
}

func (b *blendDef) slot(clip string, length time.Duration) int {
	if i := slices.Index(b.clips, clip); i >= 0 {
		return i
	}
	b.clips = append(b.clips, clip)
	b.lengths = append(b.lengths, length)
	return len(b.clips) - 1
}

// influence is a child's weight before scaling, by gradient band interpolation:
// the least of its linear falls towards each other child.
func (b *blendDef) influence(i int, p exact.Vec) float64 {
	least := 1.0
	from := b.children[i].at
	for j := range b.children {
		if j != i {
			edge := b.children[j].at.Sub(from)
			least = min(least, 1-p.Sub(from).Dot(edge)/edge.Dot(edge))
		}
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
	var xy [2]float64
	for i, parameter := range b.axes {
		xy[i] = exact.Clamp(c.values[parameter], -1e7, 1e7) // Far enough, and the products stay precise.
	}
	clear(mix.weights)
	total := 0.0
	for i := range b.children {
		child := &b.children[i]
		w := b.influence(i, exact.Vec{X: xy[0], Y: xy[1]})
		total += w
		if child.blend == none {
			mix.weights[child.slots[0]] += w
			continue
		}
		for k, inner := range c.mixture(child.blend).weights {
			mix.weights[child.slots[k]] += exact.Mul(w, inner)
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
