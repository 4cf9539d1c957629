package measure

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Leg is where a leg's joints are in model space.
type Leg struct{ Hip, Ankle, Toe exact.Vec }

// Feet is the path of all the legs through a clip.
type Feet struct {
	samples [][3]mgl32.Vec3 // By time and then by leg: the hip, the ankle and the toe.
	legs    int
	last    int     // The last time that another follows.
	rate    float64 // Times in a nanosecond.
}

// Feet measures a clip about rate times a second. It returns nil if the body has no legs.
func (b *Body) Feet(c *anim.Clip, rate float64) *Feet {
	if b.Legs == nil {
		return nil
	}

	f := &Feet{legs: len(b.Legs)}
	f.samples = make([][3]mgl32.Vec3, 0, f.legs*(intervals(c, rate)+1))
	n := b.sweep(c, rate, func(_ time.Duration, p *anim.Pose) {
		for _, leg := range b.Legs {
			f.samples = append(f.samples, [3]mgl32.Vec3{p.Position(leg.Hip), p.Position(leg.Ankle), p.Position(leg.Toe)})
		}
	})
	f.last = n - 1
	if c.Duration() > 0 {
		f.rate = float64(n) / float64(c.Duration())
	}
	return f
}

// Add adds every leg at a time within the clip, weighted, to a sum.
func (f *Feet) Add(sum *[MostLegs]Leg, t time.Duration, weight float64) {
	f.AddSome(sum[:f.legs], 0, t, weight)
}

// AddSome is Add for as many legs as the sum has, from a first one on.
func (f *Feet) AddSome(sum []Leg, first int, t time.Duration, weight float64) {
	// The weight is divided between the samples on either side of t.
	x := exact.Mul(float64(t), f.rate)
	i := min(int(x), f.last)
	late := exact.Mul(weight, x-float64(i))
	weightA := float32(weight - late)
	weightB := float32(late)

	a := f.samples[i*f.legs+first:][:len(sum)]
	b := f.samples[(i+1)*f.legs+first:][:len(sum)]
	add := func(sum *exact.Vec, a, b *mgl32.Vec3) {
		sum.X += float64(float32(a[0]*weightA) + float32(b[0]*weightB))
		sum.Y += float64(float32(a[1]*weightA) + float32(b[1]*weightB))
		sum.Z += float64(float32(a[2]*weightA) + float32(b[2]*weightB))
	}
	for k := range sum {
		a := &a[k]
		b := &b[k]
		leg := &sum[k]
		add(&leg.Hip, &a[0], &b[0])
		add(&leg.Ankle, &a[1], &b[1])
		add(&leg.Toe, &a[2], &b[2])
	}
}
