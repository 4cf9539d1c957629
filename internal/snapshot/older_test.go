package snapshot

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot/layout"
)

// released is a saved struct as an older release had it.
type released struct {
	at    time.Duration
	speed float64
	feet  [2]struct{ lift float32 }
}

// grown is that struct since it has gained fields, a default, two feet and a new name
// for its speed.
type grown struct {
	stance int32 `default:"-1"`
	laps   int32
	feet   [4]struct {
		reach float32 `default:"0.5"`
		lift  float32
	}
	pace  float64 `saved:"speed"`
	at    time.Duration
	limit float64
}

// added was not saved by the older release at all.
type added struct {
	count int64 `default:"7"`
}

var before = released{at: time.Second, speed: 1.5, feet: [2]struct{ lift float32 }{{lift: 0.25}, {lift: 0.75}}}

// olderReader reads bytes of a table in which grown was still laid out as released.
func olderReader(t *testing.T, data []byte) *Reader {
	older, err := layout.Of(reflect.TypeFor[released]())
	require.NoError(t, err)
	table, err := layout.ParseTable(layout.Table{"snapshot.grown": older}.String())
	require.NoError(t, err)

	embedded := tables
	t.Cleanup(func() { tables = embedded })
	tables = append(tables[:len(tables):len(tables)], func() layout.Table { return table })
	return new(Foreign(data, Format{Version: Version, Table: uint32(len(tables))}))
}

func assertGrown(t *testing.T, got grown) {
	t.Helper()
	assert.Equal(t, time.Second, got.at)
	assert.Equal(t, 1.5, got.pace)
	assert.EqualValues(t, -1, got.stance)
	assert.Zero(t, got.laps)
	for i, lift := range []float32{0.25, 0.75, 0, 0} {
		assert.Equal(t, lift, got.feet[i].lift)
		assert.Equal(t, float32(0.5), got.feet[i].reach)
	}
}

func TestOlderBytesOpenAfterAFieldAndADefaultAreAdded(t *testing.T) {
	data := Append(nil, &before)
	data = AppendList(data, []released{before, before})
	data = Append(data, &before)
	r := olderReader(t, data)

	one := grown{laps: 9}
	Read(r, &one)
	var fresh added
	Read(r, &fresh)
	list := List(r, make([]grown, 0, 2))
	rest := Remainder[grown](r, nil)
	require.NoError(t, r.Close())

	assert.EqualValues(t, 7, fresh.count)
	require.Len(t, list, 2)
	require.Len(t, rest, 1)
	for _, got := range []grown{one, list[0], list[1], rest[0]} {
		assertGrown(t, got)
	}
}

// A config is saved by how it differs from the definition's, whose new key has a default.
func TestAPackedStructTakesWhatIsNewFromItsBase(t *testing.T) {
	oldBase := before
	oldBase.speed = 1
	oldPacker := plain.NewPacker[released]()
	data := oldPacker.Append(nil, &before, &oldBase)
	require.Len(t, data, 16, "only the speed is saved")

	base := grown{at: time.Second, pace: 1, limit: 40}
	base.feet[0].lift = 0.25
	base.feet[1].lift = 0.75
	packer := plain.NewPacker[grown]()
	var got grown
	r := olderReader(t, data)
	assert.Equal(t, data, TakePacked[grown](new(*r)))
	Unpack(r, &packer, &got, &base)
	require.NoError(t, r.Close())
	assertGrown(t, got)
	assert.Equal(t, 40.0, got.limit)
}

func TestOlderBytesThatAreCutShortAreRefused(t *testing.T) {
	data := Append(nil, &before)
	r := olderReader(t, data[:len(data)-1])
	Read(r, new(grown))
	assert.ErrorIs(t, r.Close(), ErrDamaged)

	r = olderReader(t, data[:len(data)-1])
	assert.Empty(t, Remainder[grown](r, nil))
	assert.ErrorIs(t, r.Close(), ErrDamaged)
}
