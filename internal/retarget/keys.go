package retarget

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

func mapVectors(values []float32, change func(exact.Vec) exact.Vec) []float32 {
	out := make([]float32, 0, len(values))
	for v := range slices.Chunk(values, 3) {
		changed := change(exact.V(mgl32.Vec3(v))).Vec3()
		out = append(out, changed[:]...)
	}
	return out
}

func mapRotations(values []float32, change func(exact.Quat) exact.Quat) []float32 {
	out := make([]float32, 0, len(values))
	for v := range slices.Chunk(values, 4) {
		q := change(exact.Q(mgl32.Quat{V: mgl32.Vec3(v), W: v[3]}))
		out = append(out, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return out
}

// keyTimes returns a clip's ends and the times of some channels' keys: once
// each, or twice where a channel jumps.
func keyTimes(duration time.Duration, channels []*anim.Channel) []time.Duration {
	times := []time.Duration{0, duration}
	var jumps, last []time.Duration
	for _, ch := range channels {
		if len(ch.Times) == 1 || slices.Equal(ch.Times, last) {
			continue
		}
		times = append(times, ch.Times...)
		last = ch.Times
		for i := 1; i < len(last); i++ {
			if last[i] == last[i-1] {
				jumps = append(jumps, last[i])
			}
		}
	}
	slices.Sort(times)
	slices.Sort(jumps)
	times = append(slices.Compact(times), slices.Compact(jumps)...)
	slices.Sort(times)
	return times
}

// evenOut leaves out times that crowd, as when every channel has its own, and
// adds some where they are too sparse for a foot to keep to the ground.
func evenOut(times []time.Duration) []time.Duration {
	const closest, mostAdded = 4 * time.Millisecond, 20_000
	widest := max(45*time.Millisecond, times[len(times)-1]/mostAdded)
	even := times[:1:1]
	for i := 1; i < len(times); i++ {
		last := even[len(even)-1]
		gap := times[i] - last
		if gap > 0 && gap < closest && i+1 < len(times) && times[i+1] != times[i] && times[i+1]-last <= 2*closest {
			continue
		}
		pieces := (gap + widest - 1) / widest
		for n := time.Duration(1); n < pieces; n++ {
			even = append(even, last+gap/pieces*n)
		}
		even = append(even, times[i])
	}
	return even
}

// sweep poses a clip at each of the times; just before the first of two equal ones.
func sweep(s *anim.Skeleton, c *anim.Clip, times []time.Duration, visit func(*anim.Pose)) {
	pose := anim.NewPose(s)
	for i, t := range times {
		if i+1 < len(times) && times[i+1] == t {
			t--
		}
		pose.Sample(c, t)
		visit(pose)
	}
}

// track is the samples of a rotation, or of a translation in X, Y and Z.
type track struct {
	joint     anim.Joint
	property  anim.Property
	tolerance float64 // In radians, or the translation's units.
	samples   []exact.Quat
}

func (t *track) near(a, b exact.Quat) bool {
	limit := t.tolerance
	if t.property == anim.Rotation {
		b = b.Near(a)
		limit = limit / 2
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
	if !slices.ContainsFunc(t.samples, func(v exact.Quat) bool { return !t.near(t.samples[0], v) }) {
		return ch
	}
	for from, last := 0, len(times)-1; from < last; {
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
