package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// randomQuantTrack has every width, and often a full row or an empty one.
func randomQuantTrack(r *rand.Rand, track Track, baseRows int) QuantTrack {
	q := QuantTrack{Track: track}
	copy(q.Bases[:], rows(r, baseRows, value))
	if r.IntN(4) == 0 {
		return q
	}

	for _, k := range r.Perm(Lanes) {
		q.Widths[k] = uint8(min(r.IntN(MaxLaneBytes+2), MaxLaneBytes, MaxRowBytes-q.RowBytes()))
		if q.Widths[k] > 0 {
			q.Steps[k] = r.Float32() / float32(widthMasks[q.Widths[k]])
		}
	}
	return q
}

// randomQuantSheet returns a sheet of two frames, a second apart, and each frame's values as
// a pose, decoded by the format's description.
func randomQuantSheet(t testing.TB, r *rand.Rand, blocks int) (s Sheet, poses [2][]Row) {
	var rotations, linear []QuantTrack
	for b := range uint32(blocks) {
		if r.IntN(4) > 0 {
			rotations = append(rotations, randomQuantTrack(r, Track{Pose: b * BlockRows, Share: b}, 4))
		}
		for _, row := range r.Perm(BlockRows - Translation)[:r.IntN(3)] {
			linear = append(linear, randomQuantTrack(r, Track{Pose: b*BlockRows + Translation + uint32(row), Share: b}, 1))
		}
	}

	var frames []byte
	for f := range poses {
		poses[f] = make([]Row, blocks*BlockRows)
		for i, q := range slices.Concat(rotations, linear) {
			for row := range map[bool]int{true: 4, false: 1}[i < len(rotations)] {
				for k, width := range q.Widths {
					n := r.IntN(1 << (8 * width))
					frames = append(frames, []byte{byte(n), byte(n >> 8), byte(n >> 16)}[:width]...)
					poses[f][int(q.Pose)+row][k] = q.Bases[row][k] + mul(float32(n), q.Steps[k])
				}
			}
		}
	}

	s, err := NewQuantSheet(rotations, linear, frames, []time.Duration{0, time.Second})
	require.NoError(t, err)
	return s, poses
}

// trackRows returns the rows of a pose that a layout's tracks have, in their order.
func trackRows(l *Layout, pose []Row) (all []Row) {
	rotations, linear := l.Tracks()
	for _, track := range rotations {
		all = append(all, pose[track.Pose:][:4]...)
	}
	for _, track := range linear {
		all = append(all, pose[track.Pose])
	}
	return all
}

func TestQuantizedSheetsBlendAsTheirValuesDo(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		blocks := 1 + r.IntN(3)
		sheet, poses := randomQuantSheet(t, r, blocks)
		a := trackRows(&sheet.Layout, poses[0])
		b := trackRows(&sheet.Layout, poses[1])
		for row := range b {
			for k := range Lanes {
				require.True(t, b[row][k] == sheet.At(1, row, k), "seed %d, row %d, lane %d", seed, row, k)
			}
		}

		rotations, linear, frames := sheet.Quant()
		again, err := NewQuantSheet(rotations, linear, frames, sheet.Times())
		require.NoError(t, err)
		require.Equal(t, sheet.Layout, again.Layout, "seed %d", seed)
		require.Equal(t, words(sheet.frames), words(again.frames), "seed %d", seed)

		// From a blank pose no sign depends on rounding.
		got := make([]Row, blocks*BlockRows)
		want := slices.Clone(got)
		shares := rows(r, blocks, weight)
		BlendSheets(got, shares, []Sheet{sheet}, time.Second/4, false)
		Blend(want, shares, a, b, 0.25, new(NewLayout(sheet.Tracks())), false)
		for row := range want {
			for k := range Lanes {
				require.InDelta(t, math.Abs(float64(want[row][k])), math.Abs(float64(got[row][k])), 2e-6, "seed %d", seed)
			}
		}
	}
}

func TestQuantizedBlendMatchesItsTwin(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		blocks := 1 + r.IntN(4)
		sheet, _ := randomQuantSheet(t, r, blocks)
		got := rows(r, blocks*BlockRows, value)
		want := slices.Clone(got)
		for range 3 {
			shares := rows(r, blocks, weight)
			at := time.Duration(r.Int64N(int64(time.Second * 5 / 4)))
			additive := r.IntN(2) == 0
			BlendSheets(got, shares, []Sheet{sheet}, at, additive)

			a, b, fraction := sheet.Locate(at)
			from := rowAt(&sheet.frames[0], uint32(a*sheet.frameBytes))
			to := rowAt(&sheet.frames[0], uint32(b*sheet.frameBytes))
			blendQuantPortable(want, shares, from, to, fraction, &sheet.Layout, additive)
			require.Equal(t, words(want), words(got), "seed %d, additive %v", seed, additive)
		}
	}
}

func TestBadQuantizedSheetsAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	for name, c := range map[string]struct {
		track QuantTrack
		bytes int
	}{
		"a wide lane":       {track: QuantTrack{Widths: [Lanes]uint8{4}}, bytes: 4},
		"a wide row":        {track: QuantTrack{Widths: [Lanes]uint8{3, 3, 3, 3, 3, 2}}, bytes: 17},
		"too few bytes":     {track: QuantTrack{Widths: [Lanes]uint8{2}}, bytes: 1},
		"too many bytes":    {track: QuantTrack{Widths: [Lanes]uint8{2}}, bytes: 3},
		"a step of NaN":     {track: QuantTrack{Steps: Row{nan}}},
		"a base of NaN":     {track: QuantTrack{Bases: [4]Row{{nan}}}},
		"a value too large": {track: QuantTrack{Widths: [Lanes]uint8{1}, Steps: Row{1e37}}, bytes: 1},
	} {
		_, err := NewQuantSheet(nil, []QuantTrack{c.track}, make([]byte, c.bytes), nil)
		require.Error(t, err, name)
	}
}
