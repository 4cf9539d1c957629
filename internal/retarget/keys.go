package retarget

import (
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

// KeyTimes returns a clip's ends and the times of some channels' keys: once
// each, or twice where a channel jumps.
func KeyTimes(duration time.Duration, channels []*anim.Channel) []time.Duration {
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
// adds some where they are further apart than widest.
func evenOut(times []time.Duration, widest time.Duration) []time.Duration {
	const (
		closest   = 4 * time.Millisecond
		mostAdded = 20_000 // Keeps an absurdly long clip quick.
	)
	widest = max(widest, times[len(times)-1]/mostAdded)

	even := times[:1:1]
	for i := 1; i < len(times); i++ {
		// The last time stays, as do both of a jump's, and one that would leave a wide gap.
		last := even[len(even)-1]
		gap := times[i] - last
		crowds := gap > 0 && gap < closest
		dispensable := i+1 < len(times) && times[i+1] != times[i] && times[i+1]-last <= 2*closest
		if crowds && dispensable {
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

// Sweep poses a clip at each of the times; just before the first of two equal ones.
func Sweep(s *anim.Skeleton, c *anim.Clip, times []time.Duration, visit func(*anim.Pose)) {
	pose := anim.NewPose(s)
	for i, t := range times {
		if i+1 < len(times) && times[i+1] == t {
			t--
		}
		pose.Sample(c, t)
		visit(pose)
	}
}
