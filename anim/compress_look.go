package anim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim/internal/kernel"
	"github.com/poise/poise/internal/exact"
)

// look poses both clips at a time, and compares them.
func (g *gauge) look(dst *look, t time.Duration) {
	s := g.skeleton
	if dst.sums == nil {
		dst.values = make([]exact.Quat, len(g.lanes))
		dst.drifts = make([]exact.Quat, len(g.lanes))
		dst.sums = make([]float64, s.Len())
		dst.errors = make([]float64, s.Len())
	}
	dst.time = t

	// This is Pose.Sample, with the lanes read before they are normalized.
	start := s.blank
	if g.source.additive {
		start = s.rest
	}
	for i, p := range g.poses {
		copy(p.rows, start)
		kernel.BlendSheets(p.rows, g.all, g.clips[i].sheets, t, g.source.additive)
	}
	g.readDrifts(dst)
	for i, p := range g.poses {
		kernel.Normalize(p.rows, s.blocks)
		g.matrices[i] = p.Matrices(g.matrices[i])
	}

	for j := range dst.sums {
		if p := s.joints[j].parent; p != NoJoint {
			dst.sums[j] += dst.sums[p]
		}
		dst.errors[j] = skinError(&g.matrices[0][j], &g.matrices[1][j], g.levers.joints[j].shell)
	}
}

// readDrifts compares the poses lane by lane, and gives each joint the sum of its own.
func (g *gauge) readDrifts(dst *look) {
	clear(dst.sums)
	for i := range g.lanes {
		l := &g.lanes[i]
		value := l.in(g.poses[0])
		got := l.in(g.poses[1])
		if l.property == Rotation {
			got = got.Near(value)
		}

		dst.values[i] = value
		dst.drifts[i] = got.Add(value.Scale(-1))
		dst.sums[l.joint] += exact.Mul(l.lever, length(dst.drifts[i]))
	}
}

// in returns the lane's values in a pose.
func (l *laneFit) in(p *Pose) exact.Quat {
	if l.property == Rotation {
		return p.rotation(l.joint)
	}
	return exact.Quat{X: float64(p.rows[l.track.Pose][l.index])}
}

// skinError returns a distance that no point within a radius of a joint is moved by more than,
// from one of the joint's matrices to another.
//
// The axes move a point by at most its radius × the greatest singular value of their difference.
// The fourth powers of those values sum to the squares of the columns' products, so the fourth
// root of that is never too small, and for a turn is a fifth too large.
func skinError(a, b *mgl32.Mat4, radius float64) float64 {
	column := func(i int) exact.Vec {
		return exact.Vec{X: float64(b[i] - a[i]), Y: float64(b[i+1] - a[i+1]), Z: float64(b[i+2] - a[i+2])}
	}
	x := column(0)
	y := column(4)
	z := column(8)

	alike := exact.Vec{X: x.Dot(x), Y: y.Dot(y), Z: z.Dot(z)}
	across := exact.Vec{X: x.Dot(y), Y: y.Dot(z), Z: z.Dot(x)}
	stretch := math.Sqrt(math.Sqrt(alike.Dot(alike) + exact.Mul(2, across.Dot(across))))
	return column(12).Len() + exact.Mul(radius, stretch)
}
