package anim

import (
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// The accuracy that Bake promises, less a margin for rounding and for poses
// that are smaller than the rest pose.
const (
	angleError    = 0.9 * 0.002
	positionError = 0.8 * 0.0002 // Of the skeleton's size.
	morphError    = 0.8 * 0.001
)

// budget shares the allowed error among the moving channels of each chain of
// joints, so that their errors cannot add up to more.
type budget struct {
	size   float64   // Of the skeleton.
	claims []float64 // Bending channels on the busiest chain through the joint; at least 1.
	reach  []float64 // Bone lengths from the joint to its furthest descendant.
	scale  []float64 // Model units in one of the joint's translation units.
}

func newBudget(s *Skeleton, channels []Channel) *budget {
	n := s.Len()
	b := &budget{size: s.size, claims: make([]float64, n), reach: make([]float64, n), scale: make([]float64, n)}
	demands := demandsOf(s, channels)

	// Going down, each joint inherits its ancestors' channels and scales.
	for j, info := range s.joints {
		b.claims[j] = demands[j].bending
		b.scale[j] = 1
		if p := info.parent; p != NoJoint {
			b.claims[j] += b.claims[p]
			b.scale[j] = exact.Clamp(b.scale[p]*demands[p].growth, 1e-30, 1e30)
		}
	}

	// Coming up, it adds the busiest and the longest of the chains below it.
	below := make([]float64, n)
	for j, info := range slices.Backward(s.joints) {
		b.claims[j] = max(b.claims[j]+below[j], 1)
		if p := info.parent; p != NoJoint {
			below[p] = max(below[p], below[j]+demands[j].bending)
			b.reach[p] = max(b.reach[p], b.reach[j]+exact.Mul(demands[j].length, b.scale[j]))
		}
	}
	return b
}

// demand is what one joint does at the most, at rest or in a clip.
type demand struct {
	length  float64 // Of its translation.
	growth  float64 // Its scale on any axis.
	bending float64 // How many of its channels bend.
}

func demandsOf(s *Skeleton, channels []Channel) []demand {
	demands := make([]demand, s.Len())
	for j := range demands {
		rest := s.Rest(Joint(j))
		demands[j] = demand{length: exact.V(rest.Translation).Len(), growth: magnitude(rest.Scale[:])}
	}

	for i := range channels {
		c := &channels[i]
		d := &demands[c.Joint]
		switch c.Property {
		case Translation:
			d.length = max(d.length, magnitude(c.Values))
		case Scale:
			d.growth = max(d.growth, magnitude(c.Values))
		}
		if c.Property != Weights && c.bends() {
			d.bending++
		}
	}
	return demands
}

// bends reports whether straight lines between the keys may miss the channel.
func (c *Channel) bends() bool {
	return c.Interpolation == CubicSpline || c.Interpolation == Linear && c.Property == Rotation
}

func magnitude(values []float32) float64 {
	most := 0.0
	for _, v := range values {
		most = max(most, math.Abs(float64(v)))
	}
	return most
}

// tolerance returns how far a channel may stray, in its own units. No channel
// is held finer than float32 can show.
func (b *budget) tolerance(c *Channel) float64 {
	const finest = 4e-6 // Of a value's size: some thirty steps of a float32.

	// An error of angle or scale moves the furthest descendant by that much of the reach.
	j := c.Joint
	distance := positionError * b.size / b.claims[j]
	angle := angleError / b.claims[j]
	if b.reach[j] > 0 {
		angle = min(angle, distance/b.reach[j])
	}

	switch c.Property {
	case Translation:
		return max(distance/b.scale[j], finest*magnitude(c.Values))
	case Rotation:
		return max(angle, finest)
	case Scale:
		return max(min(angle, positionError), finest) * magnitude(c.Values)
	}
	return morphError
}
