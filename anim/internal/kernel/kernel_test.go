package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

// value is mostly ordinary, with the cases where two implementations part ways.
func value(r *rand.Rand) float32 {
	special := []float32{0, float32(math.Copysign(0, -1)), 1, -1, 1e-40, 1e-20}
	if r.IntN(5) == 0 {
		return special[r.IntN(len(special))]
	}
	return float32(r.NormFloat64())
}

func weight(r *rand.Rand) float32 { return min(max(r.Float32()*2-0.5, 0), 1) }

func rows(r *rand.Rand, n int, draw func(*rand.Rand) float32) []Row {
	all := make([]Row, n)
	for i := range all {
		for k := range all[i] {
			all[i][k] = draw(r)
		}
		if r.IntN(6) == 0 {
			all[i] = Row{}
		}
	}
	return all
}

func words[T any](values []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T)))/4)
}

func cases(t *testing.T, check func(r *rand.Rand, seed uint64)) {
	if chosen == 0 {
		t.Skip("this build has only the portable kernels")
	}
	for seed := range uint64(1500) {
		check(rand.New(rand.NewPCG(seed, 0)), seed)
	}
}

func TestSharesMatchesItsTwin(t *testing.T) {
	cases(t, func(r *rand.Rand, seed uint64) {
		width, items := 1+r.IntN(4), make([]Item, r.IntN(9))
		masks := rows(r, 3*width, weight)
		for i := range items {
			w := weight(r)
			items[i] = Item{Mask: uint32(r.IntN(3) * width), Weight: w, Cover: w * float32(min(r.IntN(4), 1)), Group: 1}
			if i > 0 && r.IntN(2) == 0 {
				items[i].Group += items[i-1].Group
			}
		}
		got, want := make([]Row, (len(items)+1)*width), make([]Row, (len(items)+1)*width)
		Shares(got[width:], got[:width], masks, items)
		sharesPortable(want[width:], want[:width], masks, items)
		require.Equal(t, words(want), words(got), "seed %d", seed)
	})
}

func TestBlendAndNormalizeMatchTheirTwins(t *testing.T) {
	cases(t, func(r *rand.Rand, seed uint64) {
		blocks := 1 + r.IntN(4)
		var rotations, linear []Track
		for b := range uint32(blocks) {
			if r.IntN(4) > 0 {
				rotations = append(rotations, Track{b * BlockRows, b})
			}
			for range r.IntN(3) {
				linear = append(linear, Track{b*BlockRows + Translation + r.Uint32N(6), b})
			}
		}
		layout, frames := Pack(rotations, linear, columns(r, len(rotations), len(linear)), 2)
		a, b := frames, frames[layout.Rows():]
		got := rows(r, blocks*BlockRows, value)
		want := slices.Clone(got)
		for range 3 {
			shares := rows(r, blocks, weight)
			fraction, additive := weight(r), r.IntN(2) == 0
			Blend(got, shares, a, b, fraction, &layout, additive)
			blendPortable(want, shares, unsafe.SliceData(a), unsafe.SliceData(b), fraction, &layout, additive)
			require.Equal(t, words(want), words(got), "seed %d, additive %v", seed, additive)
		}
		Normalize(got, blocks)
		normalizePortable(want, blocks)
		require.Equal(t, words(want), words(got), "seed %d", seed)
	})
}

func TestMatricesAndSkinMatchTheirTwins(t *testing.T) {
	cases(t, func(r *rand.Rand, seed uint64) {
		n := 1 + r.IntN(27)
		parents, joints, bind := make([]int32, n), make([]int32, n), make([]mgl32.Mat4, n)
		for j := range parents {
			parents[j], joints[j] = r.Int32N(int32(j)+1)-1, r.Int32N(int32(n))
			for i := range bind[j] {
				bind[j][i] = value(r)
			}
		}
		blocks := (n + Lanes - 1) / Lanes
		pose, base := rows(r, blocks*BlockRows, value), mgl32.HomogRotate3DY(r.Float32())
		got, want := make([]mgl32.Mat4, n+1), make([]mgl32.Mat4, n+1) // The spare one must stay untouched.
		Matrices(got, make([]Row, blocks*LocalRows), pose, new(NewHierarchy(parents)), &base)
		matricesPortable(want, pose, parents, &base)
		require.Equal(t, words(want), words(got), "seed %d", seed)

		model := slices.Clone(got)
		Skin(got, model, joints, bind)
		skinPortable(want, model, joints, bind)
		require.Equal(t, words(want), words(got), "seed %d", seed)
	})
}

func TestShortBuffersPanicBeforeAnyAssemblyRuns(t *testing.T) {
	layout := NewLayout([]Track{{BlockRows, 1}}, nil)
	frame, pose := make([]Row, 4), make([]Row, 2*BlockRows)
	require.NotPanics(t, func() { Blend(pose, frame, frame, frame, 0, &layout, false) })
	require.Panics(t, func() { Blend(pose[:BlockRows+3], frame, frame, frame, 0, &layout, false) })
	require.Panics(t, func() { Blend(pose, frame[:1], frame, frame, 0, &layout, false) })
	require.Panics(t, func() { Blend(pose, frame, frame, frame[:3], 0, &layout, false) })
	require.Panics(t, func() { Shares(pose, frame[:1], frame, []Item{{Mask: 4, Group: 1}}) })
	require.Panics(t, func() { Shares(pose, frame[:1], frame, []Item{{Group: 2}}) })
	require.Panics(t, func() { Shares(pose, frame[:1], frame, []Item{{Group: 0}}) })
	require.Panics(t, func() { Skin(make([]mgl32.Mat4, 1), make([]mgl32.Mat4, 1), []int32{1}, make([]mgl32.Mat4, 1)) })
	require.Panics(t, func() { NewHierarchy([]int32{-1, 1}) })
}
