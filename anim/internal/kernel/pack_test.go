package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// columns returns two frames of each row, with a random run of each track's lanes in use.
func columns(r *rand.Rand, rotations, linear int) (all [][]Row) {
	for track := range rotations + linear {
		lo, width := r.IntN(Lanes+1)*r.IntN(2), 4
		hi := min(lo+r.IntN(Lanes+3), Lanes)
		if track >= rotations {
			width = 1
		}
		for range width {
			column := rows(r, 2, value)
			for k := range Lanes {
				if k < lo || k >= hi {
					column[0][k] *= float32(width / 4)
					column[1][k] = column[0][k]
				}
			}
			all = append(all, column)
		}
	}
	return all
}

func TestPackingLosesNothing(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		const blocks = 3
		var rotations, linear []Track
		for b := range uint32(blocks) {
			rotations = append(rotations, Track{b * BlockRows, b})
			linear = append(linear, Track{b*BlockRows + Translation + r.Uint32N(6), b})
		}
		rotations = rotations[r.IntN(blocks+1):]
		source := columns(r, len(rotations), len(linear))
		var a, b []Row
		for _, column := range source {
			a, b = append(a, column[0]), append(b, column[1])
		}
		plain := NewLayout(rotations, linear)
		packed, frames := Pack(rotations, linear, source, 2)
		second := frames[packed.Rows():]

		got, shares := rows(r, blocks*BlockRows, value), rows(r, blocks, weight)
		want, fraction, additive := slices.Clone(got), weight(r), seed%2 == 0
		Blend(got, shares, frames, second, fraction, &packed, additive)
		Blend(want, shares, a, b, fraction, &plain, additive)
		require.Equal(t, want, got, "seed %d", seed)

		read := func(l *Layout, frame []Row) []Row {
			pose, row := make([]Row, blocks*BlockRows), 0
			for i, track := range l.tracks {
				for part := range map[bool]uint32{true: 4, false: 1}[i < len(rotations)] {
					for k := range Lanes {
						pose[track.Pose+part][k] = l.Value(frame, row, k)
					}
					row++
				}
			}
			return pose
		}
		require.Equal(t, read(&plain, b), read(&packed, second), "seed %d", seed)
	}
}

func TestFramesHoldOnlyTheLanesThatMove(t *testing.T) {
	turning := []Row{{7: 1}, {1: 1, 2: 1, 7: 1}}
	layout, frames := Pack([]Track{{0, 0}}, nil, [][]Row{turning, turning, turning, turning}, 2)
	require.Equal(t, 2, layout.Rows(), "four runs of two lanes, from lane 1")
	require.Len(t, frames, 4)
}
