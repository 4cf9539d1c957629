package anim

import (
	"math"
	"slices"
	"time"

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
	size   float64
	sharer []float64 // Moving channels on the busiest chain through the joint.
	reach  []float64 // Bone lengths from the joint to its furthest descendant.
	scale  []float64 // Model units in one of the joint's translation units.
}

func newBudget(s *Skeleton, channels []Channel) *budget {
	n := s.Len()
	b := &budget{size: s.size, sharer: make([]float64, n), reach: make([]float64, n), scale: make([]float64, n)}
	own := make([]float64, n)
	below := make([]float64, n)
	length := make([]float64, n)
	growth := make([]float64, n)
	for j := range n {
		rest := s.Rest(Joint(j))
		length[j], growth[j] = exact.V(rest.Translation).Len(), magnitude(rest.Scale[:])
	}
	for i := range channels {
		c := &channels[i]
		switch c.Property {
		case Translation:
			length[c.Joint] = max(length[c.Joint], magnitude(c.Values))
		case Scale:
			growth[c.Joint] = max(growth[c.Joint], magnitude(c.Values))
		}
		if c.Property != Weights && c.bends() {
			own[c.Joint]++
		}
	}
	for j, info := range s.joints {
		b.sharer[j] = own[j]
		b.scale[j] = 1
		if p := info.parent; p != NoJoint {
			b.sharer[j] += b.sharer[p]
			b.scale[j] = exact.Clamp(b.scale[p]*growth[p], 1e-30, 1e30)
		}
	}
	for j, info := range slices.Backward(s.joints) {
		b.sharer[j] = max(b.sharer[j]+below[j], 1)
		if p := info.parent; p != NoJoint {
			below[p] = max(below[p], below[j]+own[j])
			b.reach[p] = max(b.reach[p], b.reach[j]+exact.Mul(length[j], b.scale[j]))
		}
	}
	return b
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
	j := c.Joint
	distance := positionError * b.size / b.sharer[j]
	angle := angleError / b.sharer[j]
	if b.reach[j] > 0 {
		angle = min(angle, distance/b.reach[j])
	}
	switch c.Property {
	case Translation:
		return max(distance/b.scale[j], 4e-6*magnitude(c.Values))
	case Rotation:
		return max(angle, 4e-6)
	case Scale:
		return max(min(angle, positionError), 4e-6) * magnitude(c.Values)
	}
	return morphError
}

// distance returns how far apart two values are; for close rotations, in radians.
func (c curve) distance(a, b exact.Quat) float64 {
	gain := 1.0
	if c.Property == Rotation {
		b = b.Near(a)
		gain = 2
	}
	d := a.Add(b.Scale(-1))
	return exact.Mul(gain, math.Sqrt(d.Dot(d)))
}

// frameTimes returns the times at which the strip needs a frame: its lanes'
// keys, twice where one jumps, and more where a straight line is not close
// enough. It gives up soon after passing limit.
func (st *strip) frameTimes(limit int) []time.Duration {
	var keys []time.Duration
	for k := range st.lanes {
		if l := &st.lanes[k]; l.moves() {
			keys = append(keys, l.curve.Times...)
		}
	}
	if keys == nil {
		return nil
	}
	keys = distinct(append(keys, 0))
	times := []time.Duration{0}
	for i := 1; i < len(keys) && len(times) <= limit; i++ {
		times = st.divide(times, keys[i-1], keys[i], 12)
		if st.jumpsAt(keys[i]) {
			times = append(times, keys[i])
		}
	}
	return times
}

func (st *strip) jumpsAt(t time.Duration) bool {
	for k := range st.lanes {
		if l := &st.lanes[k]; l.at(t, true) != l.at(t, false) {
			return true
		}
	}
	return false
}

// divide appends the frame times after from, up to and including to.
func (st *strip) divide(times []time.Duration, from, to time.Duration, depth int) []time.Duration {
	if depth == 0 || to-from < 10*time.Microsecond || st.straight(from, to) {
		return append(times, to)
	}
	mid := from + (to-from)/2
	return st.divide(st.divide(times, from, mid, depth-1), mid, to, depth-1)
}

// straight reports whether two frames serve between two times. A cubic's gap to
// its chord peaks near the middle or near a fifth from either end, as does that
// of an arc taken at an even rate.
func (st *strip) straight(from, to time.Duration) bool {
	for k := range st.lanes {
		l := &st.lanes[k]
		if !l.moves() || !l.curve.bends() {
			continue
		}
		a := l.at(from, false)
		b := l.at(to, true)
		if l.curve.Interpolation == Linear {
			// On an arc of angle θ the gap is at most θ³/249, or θ³/200 by its chord.
			if d := l.curve.distance(a, b); d*d*d > 200*l.tolerance {
				return false
			}
			continue
		}
		for _, u := range [...]float64{0.21, 0.35, 0.5, 0.65, 0.79} {
			line := a.Scale(1 - u).Add(b.Scale(u))
			if st.width == 4 {
				line = a.Nlerp(b, u)
			}
			if l.curve.distance(line, l.at(from+exact.Scale(to-from, u), false)) > 0.9*l.tolerance {
				return false
			}
		}
	}
	return true
}
