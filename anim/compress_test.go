package anim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// skin measures poses in float64, at points of a shell. It shares no arithmetic with the package.
type skin struct {
	skeleton *anim.Skeleton
	radii    []float64 // Of each joint's shell, in its own units.
	models   [2][]mgl64.Mat4
}

// newSkin takes the shell in millimetres.
func newSkin(s *anim.Skeleton, shell float64) *skin {
	k := &skin{skeleton: s, models: [2][]mgl64.Mat4{make([]mgl64.Mat4, s.Len()), make([]mgl64.Mat4, s.Len())}}
	for j := range anim.Joint(s.Len()) {
		radius := shell / 1000 / float64(s.Base().At(1, 1))
		for i := j; i != anim.NoJoint; i = s.Parent(i) {
			scale := wide(s.Rest(i).Scale)
			if most := max(math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2])); most > 0 {
				radius /= most
			}
		}
		k.radii = append(k.radii, radius)
	}
	return k
}

// apart is how far one pose is from another at the worst.
type apart struct {
	skin, joint float64 // In millimetres.
	angle       float64 // Of a joint's axes, in radians, if they have length 1.
	morph       float64
}

func (k *skin) compare(worst *apart, a, b []refJoint) {
	var base mgl64.Mat4
	for i, x := range k.skeleton.Base() {
		base[i] = float64(x)
	}

	for j := range a {
		for i, local := range [2]*refJoint{&a[j], &b[j]} {
			parent := base
			if p := k.skeleton.Parent(anim.Joint(j)); p != anim.NoJoint {
				parent = k.models[i][p]
			}
			m := local.r.Normalize().Mat4()
			for n := range 12 {
				m[n] *= local.s[n/4]
			}
			copy(m[12:], local.t[:])
			k.models[i][j] = parent.Mul4(m)
		}

		// The points are on the axes, and where the joint's own error is likeliest to be added to.
		d := k.models[1][j].Sub(k.models[0][j])
		axes := d.Mat3()
		moved := d.Col(3).Vec3()
		for _, way := range [...]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, axes.Transpose().Mul3x1(moved)} {
			if way.Len() > 0 {
				turned := axes.Mul3x1(way.Normalize())
				out := turned.Mul(k.radii[j])
				worst.skin = max(worst.skin, 1000*moved.Add(out).Len(), 1000*moved.Sub(out).Len())
				worst.angle = max(worst.angle, turned.Len())
			}
		}
		worst.joint = max(worst.joint, 1000*moved.Len())
		for m := range a[j].morphs {
			worst.morph = max(worst.morph, math.Abs(a[j].morphs[m]-b[j].morphs[m]))
		}
	}
}

// compareClips looks at some times.
func (k *skin) compareClips(a, b *anim.Clip, times []time.Duration) (worst apart) {
	p := anim.NewPose(k.skeleton)
	q := anim.NewPose(k.skeleton)
	for _, at := range times {
		p.Sample(a, at)
		q.Sample(b, at)
		k.compare(&worst, refOf(p), refOf(q))
	}
	return worst
}

// denseTimes returns each time at which a clip has a frame, the instant before, and some more
// between each two.
func denseTimes(r *rand.Rand, c *anim.Clip, between int) []time.Duration {
	frames := []time.Duration{0, c.Duration() + 1}
	for _, ch := range c.Animation().Channels {
		frames = append(frames, ch.Times...)
	}
	slices.Sort(frames)
	frames = slices.Compact(frames)

	var times []time.Duration
	for i, at := range frames[1:] {
		times = append(times, frames[i], at-1)
		for range between {
			times = append(times, frames[i]+time.Duration(r.Int64N(int64(at-frames[i]))))
		}
	}
	return times
}

// oddSkeleton is a random one whose rest scales may be uneven, negative or zero, in some units.
func oddSkeleton(r *rand.Rand) *anim.Skeleton {
	s := randomSkeleton(r)
	unit := []float32{1, 0.01, 100}[r.IntN(3)]
	onRoots := r.IntN(2) == 0

	nodes := make([]anim.Node, s.Len())
	for j := range anim.Joint(s.Len()) {
		n := &nodes[j]
		*n = anim.Node{Parent: int(s.Parent(j)), Rest: s.Rest(j), Morphs: s.Morphs(j)}
		if r.IntN(8) == 0 {
			n.Rest.Scale = []mgl32.Vec3{{2, 0.5, 1}, {-1, 1, 1}, {}}[r.IntN(3)]
		}
		if onRoots && n.Parent < 0 {
			n.Rest.Scale = n.Rest.Scale.Mul(unit)
		} else {
			n.Rest.Translation = n.Rest.Translation.Mul(1 / unit)
		}
	}

	s = must(anim.NewSkeleton(nodes)).Turned(r.IntN(4))
	if onRoots {
		return s
	}
	return must(s.Scaled(float64(unit)))
}

// sampledAnimation is as exporters write: most channels have keys at the same even times. Each is
// a wave, with some jitter, and some have steps.
func sampledAnimation(r *rand.Rand, s *anim.Skeleton) anim.Animation {
	swing := []float32{0.02, 0.3, 1.5}[r.IntN(3)]
	a := randomAnimation(r, s, swing)
	for i := range a.Channels {
		c := &a.Channels[i]
		from := randomValue(r, s, c, swing)
		to := randomValue(r, s, c, swing)
		if c.Property == anim.Rotation && mgl32.Vec4(from).Dot(mgl32.Vec4(to)) < 0 {
			to = new(mgl32.Vec4(to).Mul(-1))[:]
		}

		*c = anim.Channel{Joint: c.Joint, Property: c.Property}
		if r.IntN(20) == 0 {
			c.Interpolation = anim.Step
		}
		pace := r.Float64() / 2
		jitter := []float64{0, 0.02}[r.IntN(2)]
		for f := range 16 {
			c.Times = append(c.Times, time.Duration(f)*time.Second/30)
			u := float32(math.Sin(pace*float64(f)) + jitter*r.NormFloat64())
			for n := range from {
				c.Values = append(c.Values, from[n]+(to[n]-from[n])*(u+1)/2)
			}
		}
	}
	return a
}

// randomClip is mostly a sampled one. The others have splines, jumps and times of their own.
func randomClip(r *rand.Rand, s *anim.Skeleton) *anim.Clip {
	if r.IntN(4) == 0 {
		return must(anim.Bake(s, randomAnimation(r, s, 0.05)))
	}
	return must(anim.Bake(s, sampledAnimation(r, s)))
}

func randomCompression(r *rand.Rand) anim.Compression {
	return anim.Compression{
		Error: []float64{0.02, 0.3, 2, 20}[r.IntN(4)],
		Shell: []float64{5, 30, 300}[r.IntN(3)],
		Morph: []float64{0.0005, 0.02}[r.IntN(2)],
	}
}

func TestCompressionKeepsItsBoundOnAnyRig(t *testing.T) {
	const seeds = 30
	var compressed, nearBound int
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 7))
		s := oddSkeleton(r)
		how := randomCompression(r)
		clip := randomClip(r, s)
		small := must(anim.Compress(s, clip, how))

		worst := newSkin(s, how.Shell).compareClips(clip, small, denseTimes(r, clip, 1))
		require.LessOrEqual(t, worst.skin, small.CompressionError(), "seed %d", seed)
		require.LessOrEqual(t, float32(small.CompressionError()), float32(how.Error), "seed %d", seed)
		require.LessOrEqual(t, worst.morph, how.Morph, "seed %d", seed)
		require.Equal(t, clip.Mask(), small.Mask(), "seed %d", seed)

		if small.Compressed() {
			compressed++
		}
		if worst.skin > how.Error/2 {
			nearBound++
		}
	}
	require.Greater(t, compressed, seeds*8/10)
	require.Greater(t, nearBound, seeds/2, "the bound is hardly used")
}

func TestACompressedAdditiveKeepsItsBoundOnOtherPoses(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 8))
		s := randomSkeleton(r)
		how := randomCompression(r)
		how.Error = max(how.Error, 0.3)
		clip := must(randomClip(r, s).Difference(anim.NewPose(s)))
		small := must(anim.Compress(s, clip, how))
		require.True(t, small.Compressed() && small.Additive(), "seed %d", seed)

		rig := anim.NewRig(s)
		sources := [2]anim.Source{rig.AddClip(clip), rig.AddClip(small)}
		plan := anim.Plan{Slots: anim.NewSlots(s, 1)}
		pose := anim.NewPose(s)
		k := newSkin(s, how.Shell)
		var worst apart
		for range 100 {
			pose.Reset()
			for j := range anim.Joint(s.Len()) {
				local := s.Rest(j)
				local.Rotation = randomTurn(r, 3)
				pose.SetLocal(j, local)
			}
			plan.Slots[0].Store(pose)

			at := time.Duration(r.Int64N(int64(clip.Duration() + 1)))
			var poses [2][]refJoint
			for i, source := range sources {
				plan.Entries = []anim.Entry{{Source: anim.SlotSource(0), Weight: 1}, {Source: source, Weight: 1, Time: at, Rank: 1}}
				pose.Evaluate(rig, &plan)
				poses[i] = refOf(pose)
			}
			k.compare(&worst, poses[0], poses[1])
		}
		require.LessOrEqual(t, worst.skin, how.Error, "seed %d", seed)
		require.LessOrEqual(t, worst.morph, how.Morph, "seed %d", seed)
	}
}
