package record_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/record"
)

func TestOnlyAnOlderVersionMayBeOfAnotherBuild(t *testing.T) {
	id := record.Identity{Fingerprint: 1, Build: 2}
	rebuilt, other := record.Identity{Fingerprint: 1, Build: 3}, record.Identity{Fingerprint: 4, Build: 2}
	assert.True(t, id.Accepts(id, record.Version))
	assert.False(t, id.Accepts(rebuilt, record.Version))
	assert.True(t, id.Accepts(rebuilt, record.Version-1))
	assert.False(t, id.Accepts(other, record.Version-1))
}

func TestTheEnvelope(t *testing.T) {
	data := record.Seal(append(record.Begin([]byte("kept"), 1, record.Identity{Fingerprint: 2, Build: 3}), "state"...), 4)[4:]
	assert.Equal(t, "poisesnp\x01\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00state", string(data[:len(data)-4]))
	r, id, err := record.Open(data)
	require.NoError(t, err)
	assert.Equal(t, record.Identity{Fingerprint: 2, Build: 3}, id)
	assert.Error(t, r.Close(), "bytes are left")
	assert.Equal(t, "state", string(r.Take(5)))
	assert.NoError(t, r.Close())
	assert.Nil(t, r.Take(1))
	assert.ErrorIs(t, r.Close(), record.ErrDamaged)

	for _, version := range []uint32{0, record.Version + 1} {
		_, _, err = record.Open(record.Seal(record.Begin(nil, version, id), 0))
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
		data := record.Append(nil, &s)
		data[len(data)-1] = last
		r := record.Foreign(data, record.Version)
		record.Read(&r, &s)
		return r.Close()
	}
	assert.NoError(t, read(state{on: [4]bool{true}, until: math.MaxInt64, share: math.MaxFloat32}, 1))
	assert.Error(t, read(state{}, 2))
	assert.Error(t, read(state{at: [2]struct{ x metres }{1: {metres(math.NaN())}}}, 0))
	assert.Error(t, read(state{share: float32(math.Inf(-1))}, 0))
	assert.Error(t, read(state{until: math.MaxInt64 - 1}, 0))
}

func TestAListMustFitItsRoom(t *testing.T) {
	data := record.AppendList(nil, []int32{1, 2, 3})
	r := record.Own(data)
	assert.Equal(t, []int32{1, 2, 3}, record.List(&r, make([]int32, 0, 3)))
	r = record.Own(data)
	assert.Empty(t, record.List(&r, make([]int32, 0, 2)))
	assert.Error(t, r.Close())
}
