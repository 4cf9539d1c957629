package snapshot_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/snapshot"
)

func TestOnlyAnOlderVersionMayBeOfAnotherBuild(t *testing.T) {
	id := snapshot.Identity{Fingerprint: 1, Build: 2}
	rebuilt, other := snapshot.Identity{Fingerprint: 1, Build: 3}, snapshot.Identity{Fingerprint: 4, Build: 2}
	assert.True(t, id.Accepts(id, snapshot.Version))
	assert.False(t, id.Accepts(rebuilt, snapshot.Version))
	assert.True(t, id.Accepts(rebuilt, snapshot.Version-1))
	assert.False(t, id.Accepts(other, snapshot.Version-1))
}

func TestTheEnvelope(t *testing.T) {
	data := snapshot.Seal(append(snapshot.Begin([]byte("kept"), 1, snapshot.Identity{Fingerprint: 2, Build: 3}), "state"...), 4)[4:]
	assert.Equal(t, "poisesnp\x01\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00state", string(data[:len(data)-4]))
	r, id, err := snapshot.Open(data)
	require.NoError(t, err)
	assert.Equal(t, snapshot.Identity{Fingerprint: 2, Build: 3}, id)
	assert.Error(t, r.Close(), "bytes are left")
	assert.Equal(t, "state", string(r.Take(5)))
	assert.NoError(t, r.Close())
	assert.Nil(t, r.Take(1))
	assert.ErrorIs(t, r.Close(), snapshot.ErrDamaged)

	for _, version := range []uint32{0, snapshot.Version + 1} {
		_, _, err = snapshot.Open(snapshot.Seal(snapshot.Begin(nil, version, id), 0))
		assert.ErrorContains(t, err, "this release reads")
	}
}

func TestForeignRecordsAreCheckedByTheirTypes(t *testing.T) {
	type metres float64
	type state struct {
		at    [2]struct{ x metres }
		until time.Duration
		share float32
		on    [4]bool
	}
	read := func(s state, last byte) error {
		data := snapshot.Append(nil, &s)
		data[len(data)-1] = last
		r := snapshot.Foreign(data, snapshot.Version)
		snapshot.Read(&r, &s)
		return r.Close()
	}
	assert.NoError(t, read(state{on: [4]bool{true}, until: math.MaxInt64, share: math.MaxFloat32}, 1))
	assert.Error(t, read(state{}, 2))
	assert.Error(t, read(state{at: [2]struct{ x metres }{1: {metres(math.NaN())}}}, 0))
	assert.Error(t, read(state{share: float32(math.Inf(-1))}, 0))
	assert.Error(t, read(state{until: math.MaxInt64 - 1}, 0))
}

func TestAListMustFitItsRoom(t *testing.T) {
	data := snapshot.AppendList(nil, []int32{1, 2, 3})
	r := snapshot.Own(data)
	assert.Equal(t, []int32{1, 2, 3}, snapshot.List(&r, make([]int32, 0, 3)))
	r = snapshot.Own(data)
	assert.Empty(t, snapshot.List(&r, make([]int32, 0, 2)))
	assert.Error(t, r.Close())
}
