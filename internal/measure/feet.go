package measure

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Leg is where a leg's joints are in model space.
type Leg struct{ Hip, Ankle, Toe exact.Vec }

// Feet is the path of both legs through a clip.
type Feet struct {
	samples [][2][3]mgl32.Vec3 // By time and side: the hip, the ankle and the toe.
	rate    float64            // Samples in a nanosecond.
}

// Feet measures a clip about rate times a second. It returns nil unless the rig
// has humanoid legs.
func (b *Body) Feet(c *anim.Clip, rate float64) *Feet {
	if !b.Humanoid.HasLegs() {
		return nil
	}

	f := &Feet{}
	n := b.sweep(c, rate, func(_ time.Duration, p *anim.Pose) {
		var legs [2][3]mgl32.Vec3
		for side := range anim.Side(2) {
			hip := b.Humanoid.Joint(anim.LeftUpperLeg.On(side))
			ankle := b.Humanoid.Joint(anim.LeftFoot.On(side))
			legs[side] = [3]mgl32.Vec3{p.Position(hip), p.Position(ankle), p.Position(b.Toes[side])}
		}
		f.samples = append(f.samples, legs)
	})
	if c.Duration() > 0 {
		f.rate = float64(n) / float64(c.Duration())
	}
	return f
}

// Add adds both legs at a time within the clip, weighted, to a sum.
func (f *Feet) Add(sum *[2]Leg, t time.Duration, weight float64) {
	// The weight is divided between the samples on either side of t.
	x := exact.Mul(float64(t), f.rate)
	i := min(int(x), len(f.samples)-2)
	late := exact.Mul(weight, x-float64(i))
	weightA := float32(weight - late)
	weightB := float32(late)

	a := &f.samples[i]
	b := &f.samples[i+1]
	add := func(sum *exact.Vec, a, b *mgl32.Vec3) {
		sum.X += float64(float32(a[0]*weightA) + float32(b[0]*weightB))
		sum.Y += float64(float32(a[1]*weightA) + float32(b[1]*weightB))
		sum.Z += float64(float32(a[2]*weightA) + float32(b[2]*weightB))
	}
	for side := range sum {
		a := &a[side]
		b := &b[side]
		leg := &sum[side]
		add(&leg.Hip, &a[0], &b[0])
		add(&leg.Ankle, &a[1], &b[1])
		add(&leg.Toe, &a[2], &b[2])
	}
}
