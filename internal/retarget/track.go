package retarget

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// track is the samples of a rotation, or of a translation in X, Y and Z.
type track struct {
	joint     anim.Joint
	property  anim.Property
	tolerance float64 // In radians, or the translation's units.
	samples   []exact.Quat
}

// between returns the value that puts the track's joint in a frame, given its parent's.
func (t *track) between(s *anim.Skeleton, parent, own frame) exact.Quat {
	if t.property == anim.Translation {
		at := parent.in(own.at.Sub(parent.at))
		return exact.Quat{X: at.X, Y: at.Y, Z: at.Z}
	}

	// The frame holds the half turn of a negative scale, which the joint keeps as scale.
	half, _ := splitScale(s.Rest(t.joint).Scale)
	return parent.turn.Inverse().Mul(own.turn).Mul(half).Unit()
}

// near reports whether two values are within the tolerance.
func (t *track) near(a, b exact.Quat) bool {
	limit := t.tolerance
	if t.property == anim.Rotation {
		b = b.Near(a)
		limit /= 2 // Two close quaternions are half their angle apart.
	}
	gap := a.Add(b.Scale(-1))
	return math.Sqrt(gap.Dot(gap)) <= limit
}

// spans reports whether keys at two samples reproduce those between.
func (t *track) spans(times []time.Duration, from, to int) bool {
	a := t.samples[from]
	b := t.samples[to]
	if times[to] == times[from] {
		return false
	}

	for i := from + 1; i < to; i++ {
		u := float64(times[i]-times[from]) / float64(times[to]-times[from])
		line := a.Scale(1 - u).Add(b.Scale(u))
		if t.property == anim.Rotation {
			line = a.Slerp(b, u)
		}
		if !t.near(line, t.samples[i]) {
			return false
		}
	}
	return true
}

// channel returns keys for the samples, without those that interpolation gives.
// That undoes the frames that baking added to the source, so they do not pile up.
func (t *track) channel(times []time.Duration) anim.Channel {
	ch := anim.Channel{Joint: t.joint, Property: t.property}
	keep := func(i int) {
		v := t.samples[i]
		ch.Times = append(ch.Times, times[i])
		ch.Values = append(ch.Values, float32(v.X), float32(v.Y), float32(v.Z))
		if t.property == anim.Rotation {
			ch.Values = append(ch.Values, float32(v.W))
		}
	}

	keep(0)
	moves := slices.ContainsFunc(t.samples, func(v exact.Quat) bool { return !t.near(t.samples[0], v) })
	if !moves {
		return ch
	}

	// Each key is followed by the furthest sample that spans to it.
	last := len(times) - 1
	for from := 0; from < last; {
		to := from + 1
		for to < last {
			// Steps that grow keep a long stretch from taking quadratic time.
			further := min(to+1+(to-from)/8, last)
			if !t.spans(times, from, further) {
				break
			}
			to = further
		}
		keep(to)
		from = to
	}
	return ch
}
