package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCoastingMatchesItsTwins(t *testing.T) {
	cases(t, func(r *rand.Rand, seed uint64) {
		blocks := 1 + r.IntN(3)
		given := rows(r, 6*blocks*BlockRows, value)
		at, span, fraction, share := value(r), value(r), weight(r), weight(r)

		run := func(kernels set) []Row {
			chosen = kernels
			defer func() { chosen = built }()
			all := slices.Clone(given)
			p := slices.Collect(slices.Chunk(all, blocks*BlockRows))
			Trend(p[2], p[3], blocks, at, span)
			Offsets(p[0], p[1], p[2], p[3], p[4], p[5], blocks)
			Coast(p[4], p[0], p[1], blocks, fraction, share)
			return all
		}
		require.Equal(t, words(run(0)), words(run(built)), "seed %d", seed)
	})
}
