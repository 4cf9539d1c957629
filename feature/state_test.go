package feature_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/plain"
)

type firstState struct {
	open  bool
	until time.Duration
	angle float32
	gone  int32
	eyes  [2]float32
}

type laterState struct {
	eyes   [3]float32
	target int32   `default:"-1"`
	yaw    float32 `saved:"angle"`
	blinks uint16
	until  time.Duration
	open   bool
}

var first = firstState{open: true, until: time.Hour, angle: 0.5, gone: 9, eyes: [2]float32{1, 2}}

func TestAStateOpensAfterItsStructHasChanged(t *testing.T) {
	later := laterState{blinks: 5, eyes: [3]float32{2: 7}}
	require.NoError(t, feature.Restore(&later, feature.Save(nil, &first)))
	assert.Equal(t, laterState{eyes: [3]float32{1, 2}, target: -1, yaw: 0.5, until: time.Hour, open: true}, later)

	var retyped struct{ angle float64 }
	assert.EqualError(t, feature.Restore(&retyped, feature.Save(nil, &first)), "angle was saved as float32, and is now float64; give it a new name")
}

func TestEqualStatesGiveEqualBytes(t *testing.T) {
	littered := first
	plain.Bytes(&littered)[1] = 0xff // Padding.
	assert.Equal(t, feature.Save(nil, &first), feature.Save(nil, &littered))
	assert.PanicsWithValue(t, "feature: cannot save a struct { name string }: name is of type string; a saved state holds only numbers and booleans",
		func() { feature.Save(nil, &struct{ name string }{}) })
}

func TestBadBytesChangeNothing(t *testing.T) {
	saved := feature.Save(nil, &first)
	state := firstState{gone: 1}
	for n := range saved {
		require.Error(t, feature.Restore(&state, saved[:n]), "cut at %d", n)
	}
	assert.Error(t, feature.Restore(&state, append(saved, 0)))
	assert.Error(t, feature.Restore(&state, feature.Save(nil, &firstState{angle: float32(math.NaN())})))
	assert.Equal(t, firstState{gone: 1}, state)
}

func FuzzRestore(f *testing.F) {
	f.Add(feature.Save(nil, &first))
	f.Add(feature.Save(nil, &laterState{yaw: 1}))
	f.Fuzz(func(t *testing.T, saved []byte) {
		var state, again laterState
		if feature.Restore(&state, saved) == nil {
			require.NoError(t, feature.Restore(&again, feature.Save(nil, &state)))
		}
		require.Equal(t, state, again)
	})
}
