package snapshot_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/snapshot"
)

func TestForeignStructsAreCheckedByTheirTypes(t *testing.T) {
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
		r := snapshot.Foreign(data, snapshot.Present())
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

func TestTheEnvelope(t *testing.T) {
	id := snapshot.Identity{Fingerprint: 2, Build: 3}
	const identity = "\x02\x00\x00\x00\x00\x00\x00\x00\x03\x00\x00\x00\x00\x00\x00\x00"
	for want, format := range map[string]snapshot.Format{
		"poisesnp\x01\x00\x00\x00" + identity + "state":                 {Version: 1, Table: 1},
		"poisesnp\x02\x00\x00\x00" + identity + "\x01\x00\x00\x00state": {Version: 2, Table: 1},
	} {
		data := snapshot.Begin([]byte("kept"), format, id)
		data = snapshot.Seal(append(data, "state"...), 4)[4:]
		assert.Equal(t, want, string(data[:len(data)-4]))

		r, read, err := snapshot.Open(data)
		require.NoError(t, err)
		assert.Equal(t, id, read)
		assert.Equal(t, format, r.Format)
		assert.Error(t, r.Close(), "bytes are left")
		assert.Equal(t, "state", string(r.Take(5)))
		assert.NoError(t, r.Close())
		assert.Nil(t, r.Take(1))
		assert.ErrorIs(t, r.Close(), snapshot.ErrDamaged)
	}
}

func TestAFormatThatIsNotKnownIsRefused(t *testing.T) {
	present := snapshot.Present()
	for format, want := range map[snapshot.Format]string{
		{Version: 0, Table: 1}:                               "this release reads 1 to",
		{Version: present.Version + 1, Table: 1}:             "this release reads 1 to",
		{Version: present.Version, Table: present.Table + 1}: "of a later release",
		{Version: present.Version, Table: 0}:                 "damaged",
	} {
		_, _, err := snapshot.Open(snapshot.Seal(snapshot.Begin(nil, format, snapshot.Identity{}), 0))
		assert.ErrorContains(t, err, want)
	}
	for n := len("poisesnp"); n < 32; n++ {
		_, _, err := snapshot.Open(snapshot.Seal(snapshot.Begin(nil, present, snapshot.Identity{})[:n], 0))
		assert.Error(t, err, "a header of %d bytes", n)
	}
}

func TestASectionIsFoundOnlyByItsTag(t *testing.T) {
	first, second := snapshot.Tag([]byte("abcd")), snapshot.Tag([]byte("efgh"))
	data, start := snapshot.BeginSection(nil, second)
	r := snapshot.Own(snapshot.End(append(data, "xyz"...), start))

	_, found := r.Section(first)
	assert.False(t, found)
	section, found := r.Section(second)
	assert.True(t, found)
	assert.Equal(t, "xyz", string(section))
	assert.NoError(t, r.Close())
}
