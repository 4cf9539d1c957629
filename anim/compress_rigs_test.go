package anim_test

import (
	"cmp"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/testkit/testassets"
)

var everyClip = flag.Bool("everyclip", false, "measure every compressed clip of the real rigs, and more densely")

func TestCompressedRigsKeepTheBound(t *testing.T) {
	between := 1
	if *everyClip {
		between = 8
	}

	for _, c := range []struct {
		name, file string
		scale      float64
		how        anim.Compression
	}{
		{name: "quaternius", file: testassets.Quaternius, how: anim.Compression{Error: 1.7, Shell: 30}},
		{name: "finely", file: testassets.Quaternius, how: anim.Compression{Error: 0.05, Shell: 30}},
		{name: "knight", file: testassets.Knight, how: anim.Compression{Error: 1, Shell: 200}},
		{name: "fox in centimetres", file: testassets.Fox, scale: 0.01, how: anim.Compression{Error: 1, Shell: 30}},
		{name: "morphs", file: "assets/khronos/MorphStressTest.gltf", how: anim.Compression{Error: 2, Shell: 30}},
		{name: "steps and splines", file: "assets/khronos/interpolation_test.gltf", how: anim.Compression{Error: 1, Shell: 1000}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := must(clips.Load(testassets.Path(t, c.file), clips.Options{}))
			s := must(m.Skeleton.Scaled(cmp.Or(c.scale, 1)))
			k := newSkin(s, c.how.Shell)
			r := rand.New(rand.NewPCG(1, 2))

			var before, after int
			var worst apart
			for i, clip := range m.Clips {
				if !*everyClip && len(m.Clips) >= 14 && i%14 != 0 {
					continue
				}
				small := must(anim.Compress(s, clip, c.how))
				before += clip.Bytes()
				after += small.Bytes()

				off := k.compareClips(clip, small, denseTimes(r, clip, between))
				require.LessOrEqual(t, off.skin, small.CompressionError(), clip.Name())
				require.LessOrEqual(t, float32(small.CompressionError()), float32(c.how.Error), clip.Name())
				require.LessOrEqual(t, off.morph, c.how.Error/1000, clip.Name())
				worst.skin = max(worst.skin, off.skin)
				worst.joint = max(worst.joint, off.joint)
			}
			t.Logf("%d bytes became %d; the skin is off by %.3f mm, and joints by %.3f", before, after, worst.skin, worst.joint)
			assert.LessOrEqual(t, after, before*3/4)
		})
	}
}

// The keys are the reference here, so this is all that baking and compressing do together.
func TestFinelyCompressedClipsStayNearTheirKeys(t *testing.T) {
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 9))
		s := randomSkeleton(r)
		keys := sampledAnimation(r, s)
		how := anim.Compression{Error: 0.04 * s.Size(), Shell: 200 * s.Size(), Morph: 0.0002}
		small := must(anim.Compress(s, must(anim.Bake(s, keys)), how))
		require.True(t, small.Compressed(), "seed %d", seed)

		pose := anim.NewPose(s)
		for range 20 {
			at := time.Duration(r.Int64N(int64(small.Duration())))
			pose.Sample(small, at)
			requireNear(t, refSample(s, keys, at), pose, 1, seed)
		}
	}
}

// arm returns a chain of three joints, and a clip in which the first travels so far and the
// second waves.
func arm(travel float32) (*anim.Skeleton, *anim.Clip) {
	bone := anim.Identity()
	bone.Translation = mgl32.Vec3{0, 0.5, 0}
	s := must(anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: bone}, {Parent: 0, Rest: bone}, {Parent: 1, Rest: bone}}))

	var moves, turns []anim.Key[mgl32.Vec3]
	for f := range 601 {
		at := time.Duration(f) * time.Second / 60
		wave := float32(f*(f%120-60)%97) / 400
		moves = append(moves, anim.Key[mgl32.Vec3]{Time: at, Value: mgl32.Vec3{wave, 0.5, travel / 600 * float32(f)}})
		turns = append(turns, anim.Key[mgl32.Vec3]{Time: at, Value: mgl32.Vec3{wave, 0, 0}})
	}
	return s, must(anim.Bake(s, anim.Animation{Channels: []anim.Channel{anim.TranslationKeys(0, moves), anim.EulerKeys(1, turns)}}))
}

func TestCompressionFarFromTheOrigin(t *testing.T) {
	// At 100 km a float32 has steps of 8 mm, so nothing there may change.
	for travel, compressed := range map[float32]bool{200: true, 100_000: false} {
		s, clip := arm(travel)
		small := must(anim.Compress(s, clip, anim.Compression{Error: 0.5}))
		require.Equal(t, compressed, small.Compressed(), "%v m", travel)

		worst := newSkin(s, 30).compareClips(clip, small, denseTimes(rand.New(rand.NewPCG(1, 2)), clip, 2))
		require.LessOrEqual(t, worst.skin, 0.5, "%v m", travel)
	}
}

func TestCompressionGivesTheSameBitsEverywhere(t *testing.T) {
	s, clip := arm(3)
	small := must(anim.Compress(s, clip, anim.Compression{Error: 2}))
	pose := anim.NewPose(s)
	sum := crc32.NewIEEE()
	for at := time.Duration(0); at < clip.Duration(); at += 7 * time.Millisecond {
		pose.Sample(small, at)
		sum.Write(plain.Slice(pose.Matrices(nil)))
	}
	assert.Equal(t, uint32(0x64cbae3f), sum.Sum32())
	assert.Zero(t, testing.AllocsPerRun(10, func() { pose.Sample(small, time.Second) }))
}

func TestACompressedClipCanBeEditedAgain(t *testing.T) {
	s, clip := arm(3)
	small := must(anim.Compress(s, clip, anim.Compression{Error: 2}))
	again := must(anim.Bake(s, small.Animation()))
	worst := newSkin(s, 30).compareClips(small, again, denseTimes(rand.New(rand.NewPCG(1, 2)), clip, 1))
	assert.LessOrEqual(t, worst.joint, 0.2*s.Size())
	assert.Same(t, small, must(anim.Compress(s, small, anim.Compression{Error: 20})), "errors must not pile up")
}

func TestBadCompressionIsExplained(t *testing.T) {
	s, clip := arm(1)
	for want, how := range map[string]anim.Compression{
		"error: -1 is out of range":   {Error: -1},
		"error: NaN is out of range":  {Error: math.NaN()},
		"error: 0 is out of range":    {Shell: 30},
		"shell: 0.03 is out of range": {Error: 1, Shell: 0.03},
		"morph: 2 is out of range":    {Error: 1, Morph: 2},
	} {
		_, err := anim.Compress(s, clip, how)
		assert.ErrorContains(t, err, want)
	}

	other, _ := arm(1)
	_, err := anim.Compress(other, clip, anim.Compression{Error: 1})
	assert.ErrorContains(t, err, "another skeleton")
	assert.Same(t, clip, must(anim.Compress(s, clip, anim.Compression{})))
}

// Errors down a chain may cancel in a clip, and no longer do so once it is mixed with another.
func TestBlendsOfCompressedClipsStayNearTheBound(t *testing.T) {
	t.Parallel()
	const millimetres = 1.7
	m := must(clips.Load(testassets.Path(t, testassets.Quaternius), clips.Options{}))
	s := m.Skeleton
	upper := anim.SubtreeMask(s, map[anim.Joint]float32{m.Humanoid.Joint(anim.Spine): 1})
	rigs := [2]*anim.Rig{anim.NewRig(s), anim.NewRig(s)}
	masks := [2]anim.MaskID{0, rigs[0].AddMask(upper)}
	rigs[1].AddMask(upper)
	for _, clip := range m.Clips {
		rigs[0].AddClip(clip)
		rigs[1].AddClip(must(anim.Compress(s, clip, anim.Compression{Error: millimetres})))
	}

	r := rand.New(rand.NewPCG(1, 2))
	anyClip := func() anim.Entry {
		i := r.IntN(len(m.Clips))
		return anim.Entry{Source: anim.Source(i), Weight: 1, Time: time.Duration(r.Int64N(int64(m.Clips[i].Duration() + 1)))}
	}

	blends := 500
	if *everyClip {
		blends = 20_000
	}
	k := newSkin(s, 30)
	pose := anim.NewPose(s)
	var worst apart
	for range blends {
		over := anyClip()
		over.Rank = 1
		over.Mask = masks[r.IntN(2)]
		over.Weight = min(2*r.Float32(), 1)
		plan := anim.Plan{Entries: []anim.Entry{anyClip(), over}}

		var poses [2][]refJoint
		for i, rig := range rigs {
			pose.Evaluate(rig, &plan)
			poses[i] = refOf(pose)
		}
		k.compare(&worst, poses[0], poses[1])
	}
	t.Logf("the skin is off by %.2f mm", worst.skin)
	assert.Less(t, worst.skin, 2*millimetres)
}

// No IK holds these toes, which is the worst case.
func TestStillToesDoNotJitterOnceCompressed(t *testing.T) {
	t.Parallel()
	m := must(clips.Load(testassets.Path(t, testassets.Quaternius), clips.Options{}))
	pose := anim.NewPose(m.Skeleton)
	moved := func(c *anim.Clip, toe anim.Role, at time.Duration) float64 { // In millimetres, in a tick.
		pose.Sample(c, at)
		before := pose.Position(m.Humanoid.Joint(toe))
		pose.Sample(c, at+time.Second/60)
		return 1000 * float64(pose.Position(m.Humanoid.Joint(toe)).Sub(before).Len())
	}

	var moves []float64
	for _, clip := range m.Clips {
		small := must(anim.Compress(m.Skeleton, clip, anim.Compression{Error: 1.7}))
		for at := time.Duration(0); at < clip.Duration(); at += time.Second / 60 {
			for _, toe := range []anim.Role{anim.LeftToes, anim.RightToes} {
				if moved(clip, toe, at) < 0.1 {
					moves = append(moves, moved(small, toe, at))
				}
			}
		}
	}

	slices.Sort(moves)
	median := moves[len(moves)/2]
	t.Logf("in %d ticks a still toe moves by a median of %.2f mm, and at most %.2f", len(moves), median, slices.Max(moves))
	assert.Less(t, median, 0.1)
	assert.Less(t, slices.Max(moves), 1.0)
}

// liveBytes returns what the heap holds.
func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The first leaves what pools hold.
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// Besides what the clips count themselves, this reports what dropping them frees.
func BenchmarkCompress(b *testing.B) {
	path := testassets.Path(b, testassets.Quaternius)
	for _, millimetres := range []float64{0, 0.05, 0.5, 1, 1.7, 5} {
		b.Run(fmt.Sprint(millimetres), func(b *testing.B) {
			m := must(clips.Load(path, clips.Options{}))
			small := make([]*anim.Clip, len(m.Clips))
			bytes := 0
			for b.Loop() {
				bytes = 0
				for i, clip := range m.Clips {
					small[i] = must(anim.Compress(m.Skeleton, clip, anim.Compression{Error: millimetres}))
					bytes += small[i].Bytes()
				}
			}

			m.Clips = nil
			with := liveBytes()
			clear(small)
			b.ReportMetric(with-liveBytes(), "heapBytes")
			b.ReportMetric(float64(bytes), "clipBytes")
			runtime.KeepAlive(small)
			runtime.KeepAlive(m)
		})
	}
}
