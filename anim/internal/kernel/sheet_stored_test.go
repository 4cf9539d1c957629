package kernel

import (
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// storedBlocks is the size of the stored sheets' poses, which also have two rows of morph weights.
const storedBlocks = 3

// randomSheets returns a sheet of each encoding.
func randomSheets(t testing.TB, r *rand.Rand) [2]Sheet {
	var rotations, linear []Track
	for b := range uint32(storedBlocks) {
		rotations = append(rotations, Track{Pose: b * BlockRows, Share: b})
		linear = append(linear, Track{Pose: b*BlockRows + Translation + r.Uint32N(6), Share: b})
	}
	morphRow := r.Uint32N(2)
	linear = append(linear, Track{Pose: storedBlocks*BlockRows + morphRow, Share: storedBlocks + morphRow})
	rotations = rotations[r.IntN(storedBlocks+1):]

	layout, frames := Pack(rotations, linear, columns(r, len(rotations), len(linear)), 2)
	quantized, _ := randomQuantSheet(t, r, storedBlocks)
	return [2]Sheet{NewSheet(layout, frames, []time.Duration{0, time.Second}), quantized}
}

func blendStored(s Sheet) []Row {
	r := rand.New(rand.NewPCG(1, 2))
	pose := rows(r, storedBlocks*BlockRows+2, value)
	BlendSheets(pose, rows(r, storedBlocks+2, weight), []Sheet{s}, time.Second/3, false)
	return pose
}

func TestStoredSheetsComeBackTheSame(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		for _, s := range randomSheets(t, r) {
			data := s.AppendStored(nil)
			read, err := ReadSheet(data, storedBlocks, 2)
			require.NoError(t, err, "seed %d", seed)
			require.Equal(t, data, read.AppendStored(nil), "seed %d", seed)
			require.Equal(t, s.Bytes(), read.Bytes(), "seed %d", seed)
			require.Equal(t, words(blendStored(s)), words(blendStored(read)), "seed %d", seed)

			_, err = ReadSheet(data[:r.IntN(len(data))], storedBlocks, 2)
			require.Error(t, err, "seed %d, cut short", seed)
			_, err = ReadSheet(append(data, 0), storedBlocks, 2)
			require.Error(t, err, "seed %d, with a byte more", seed)
		}
	}
}

// These are written from the description, so that the format cannot drift. In each, lane 1 of the
// second block's translation along Y goes from 1 to 2 in 256 ns.
func TestStoredSheetsAreAsDescribed(t *testing.T) {
	const head = "02000000 00000000 01000000 0000000000000000 0001000000000000 01000000 05"
	zeros := strings.Repeat("00000000", 6)
	for _, text := range []string{
		"01" + head + "01 02  0000803f 00000040",
		"02" + head + "0002000000000000  00000000 0000803b" + zeros + "00000000 0000803f" + zeros + "0000 0001",
	} {
		data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		require.NoError(t, err)
		s, err := ReadSheet(data, 2, 0)
		require.NoError(t, err)

		pose := make([]Row, 2*BlockRows)
		BlendSheets(pose, []Row{{}, {1: 1}}, []Sheet{s}, 64, false)
		require.Equal(t, Row{1: 1.25}, pose[BlockRows+Translation+1])

		_, err = ReadSheet(data, 1, 1)
		require.ErrorContains(t, err, "outside the pose")
		_, err = ReadSheet(slices.Concat([]byte{3}, data[1:]), 2, 0)
		require.ErrorContains(t, err, "upgrade poise")
	}
}

func FuzzReadSheet(f *testing.F) {
	for _, s := range randomSheets(f, rand.New(rand.NewPCG(3, 0))) {
		f.Add(s.AppendStored(nil))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := ReadSheet(data, storedBlocks, 2); err == nil {
			require.Equal(t, data, s.AppendStored(nil))
			blendStored(s)
		}
	})
}
