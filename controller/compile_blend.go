package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/problem"
)

// compileBlends compiles each blend after those inside it. A blend that has been
// started and is not done when it is met again contains itself.
func (c *compiler) compileBlends() {
	var blends []Blend
	for _, b := range c.spec.Blends {
		if fresh := c.declare(&c.blendNames, "blend", b.Name, problem.Join("blends", b.Name)); fresh {
			blends = append(blends, b)
		}
	}

	c.blends = make([]blendDef, len(blends))
	started := make([]bool, len(blends))
	done := make([]bool, len(blends))
	var prepare func(i int32) bool
	prepare = func(i int32) bool {
		if !started[i] {
			started[i] = true
			c.compileBlend(&c.blends[i], &blends[i], prepare)
			done[i] = true
		}
		return done[i]
	}
	for i := range blends {
		prepare(int32(i))
	}
}

// compileBlend calls prepare for each nested blend, which fails on a cycle.
func (c *compiler) compileBlend(b *blendDef, blend *Blend, prepare func(int32) bool) {
	path := problem.Join("blends", blend.Name)
	if n := len(blend.Parameters); n < 1 || n > 2 {
		c.problems.Addf(path+".parameters", "a blend needs one or two parameters, not %d", n)
	}
	for i, name := range blend.Parameters {
		axis := c.parameter(name, problem.Index(path+".parameters", i))
		b.axes = append(b.axes, axis)
	}

	if len(blend.Children) == 0 {
		c.problems.Addf(path+".children", "a blend needs at least one child")
	}
	for i := range blend.Children {
		child := c.compileChild(b, &blend.Children[i], problem.Index(path+".children", i), prepare)
		b.children = append(b.children, child)
	}
}

// compileChild also adds the child's clips to its blend's.
func (c *compiler) compileChild(b *blendDef, child *Child, path string, prepare func(int32) bool) childDef {
	d := childDef{at: c.childPoint(b, child.At, path+".at"), blend: none}
	if countTrue(child.Clip != "", child.Blend != "") != 1 {
		c.problems.Addf(path, "a child needs either a clip or a blend")
		return d
	}

	if child.Clip != "" {
		clip, err := c.lib.Model().Clip(child.Clip)
		if err != nil {
			c.problems.Add(path+".clip", err)
			return d
		}
		d.indices = []int{b.addClip(child.Clip, clip.Duration())}
		return d
	}

	d.blend = c.lookup(&c.blendNames, "blend", child.Blend, path+".blend")
	if d.blend == none {
		return d
	}
	if ready := prepare(d.blend); !ready {
		c.problems.Addf(path+".blend", "blend %q contains itself", child.Blend)
		return d
	}
	inner := &c.blends[d.blend]
	for k, name := range inner.clips {
		index := b.addClip(name, inner.lengths[k])
		d.indices = append(d.indices, index)
	}
	return d
}

// childPoint checks where a child lies. Weights are divided by the distances
// between children, so no two may be at one point.
func (c *compiler) childPoint(b *blendDef, at []float64, path string) exact.Vec {
	const (
		farthest = 1e6
		nearest  = 1e-9
	)
	if len(at) != len(b.axes) {
		c.problems.Addf(path, "it needs a number for each of %d parameters, and has %d", len(b.axes), len(at))
		return exact.Vec{Z: float64(1 + len(b.children))} // Apart from the others, to be reported once.
	}

	var xy [2]float64
	copy(xy[:], at)
	for _, x := range xy {
		c.problems.Add(path, within(x, -farthest, farthest))
	}

	p := exact.Vec{X: xy[0], Y: xy[1]}
	coincides := func(other childDef) bool { return other.at.Sub(p).Len() < nearest }
	if slices.ContainsFunc(b.children, coincides) {
		c.problems.Addf(path, "another child is at %v too", at)
	}
	return p
}

// addClip returns a clip's index among the blend's, adding it if it is new.
func (b *blendDef) addClip(clip string, length time.Duration) int {
	if i := slices.Index(b.clips, clip); i >= 0 {
		return i
	}
	b.clips = append(b.clips, clip)
	b.lengths = append(b.lengths, length)
	return len(b.clips) - 1
}
