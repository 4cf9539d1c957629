package meshopt

import (
	"compress/gzip"
	"encoding/json"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// vector is made-up data that meshoptimizer 1.3.0 encoded. Want is that data, or
// what meshoptimizer decodes where encoding changes it: filters and triangles.
type vector struct {
	Stream
	Name         string
	Packed, Want []byte
}

func vectors(t testing.TB) (all []vector) {
	file, err := os.Open("testdata/vectors.json.gz")
	require.NoError(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)
	require.NoError(t, json.NewDecoder(text).Decode(&all))
	require.NotEmpty(t, all)
	return all
}

func TestAnotherEncodersStreamsDecode(t *testing.T) {
	for _, v := range vectors(t) {
		got, err := v.Decode(v.Packed)
		require.NoError(t, err, v.Name)
		if v.Filter == "NONE" || v.Filter == "EXPONENTIAL" {
			require.Equal(t, v.Want, got, v.Name)
			continue
		}
		require.Len(t, got, len(v.Want))
		for i := range 4 * v.Count {
			at := i / 4 * v.Stride
			a, b := signed(v.Want[at:][:v.Stride], i%4), signed(got[at:][:v.Stride], i%4)
			if full := fullScale(got[:v.Stride]); v.Filter == "COLOR" {
				a, b = a&full, b&full
			}
			require.InDelta(t, a, b, 1, "%s, component %d: the format allows one unit", v.Name, i)
		}
	}
}

func TestCutOrLengthenedStreamsAreRefused(t *testing.T) {
	for _, v := range vectors(t) {
		for _, n := range []int{0, 1, 2, 5, 17, len(v.Packed) / 2, len(v.Packed) - 1} {
			_, err := v.Decode(v.Packed[:min(n, len(v.Packed)-1)])
			assert.Error(t, err, "%s cut to %d bytes", v.Name, n)
		}
		tail := map[string]int{"ATTRIBUTES": v.Stride + v.Stride/4*int(v.Packed[0]&1), "TRIANGLES": 16, "INDICES": 4}[v.Mode]
		_, err := v.Decode(slices.Insert(slices.Clone(v.Packed), len(v.Packed)-tail, 0))
		assert.ErrorIs(t, err, errLong, v.Name)
		_, err = v.Decode(append([]byte{v.Packed[0] + 2}, v.Packed[1:]...))
		assert.ErrorContains(t, err, "unknown version", v.Name)
	}
}

func TestBadStreamsAreExplained(t *testing.T) {
	triangle, element := Stream{"TRIANGLES", "NONE", 3, 2}, Stream{"ATTRIBUTES", "NONE", 1, 4}
	for want, c := range map[string]struct {
		Stream
		data []byte
	}{
		`the mode "POINTS"`:                   {Stream{"POINTS", "NONE", 1, 4}, nil},
		`the filter "BLUR"`:                   {Stream{"ATTRIBUTES", "BLUR", 1, 4}, nil},
		"takes no filter":                     {Stream{"INDICES", "COLOR", 1, 4}, nil},
		"INDICES cannot have a byteStride":    {Stream{"INDICES", "NONE", 1, 1}, nil},
		"byteStride of 6":                     {Stream{"ATTRIBUTES", "NONE", 1, 6}, nil},
		"byteStride of 260":                   {Stream{"ATTRIBUTES", "NONE", 1, 260}, nil},
		"QUATERNION cannot have a byteStride": {Stream{"ATTRIBUTES", "QUATERNION", 1, 4}, nil},
		"OCTAHEDRAL cannot have a byteStride": {Stream{"ATTRIBUTES", "OCTAHEDRAL", 1, 12}, nil},
		"count of 4":                          {Stream{"TRIANGLES", "NONE", 4, 2}, nil},
		"ends too early":                      {Stream{"ATTRIBUTES", "NONE", 1 << 22, 256}, []byte{0: 0xa1, 999: 0}},
		"channel 0 has the unknown mode 0x3":  {element, []byte{0xa1, 0xaa, 25: 0x03}},
		"channel 0 has the unknown mode 0x11": {element, []byte{0xa1, 0xaa, 25: 0x11}},
		"an edge or a vertex from before":     {triangle, []byte{0xe1, 0x00, 17: 0}},
		"refers to an edge or a vertex":       {triangle, []byte{0xe1, 0xfe, 0x10, 18: 0}},
		"table of codes has a reserved value": {triangle, []byte{0xe1, 0xf0, 0xf0, 17: 0}},
	} {
		_, err := c.Decode(c.data)
		assert.ErrorContains(t, err, want)
	}
}

// Random bytes reach the cases that the format leaves open, such as a scale of 0.
// The hash must not change with the platform.
func TestFiltersGiveTheSameBitsEverywhere(t *testing.T) {
	r, h := rand.New(rand.NewPCG(1, 2)), fnv.New64a()
	for _, name := range slices.Sorted(maps.Keys(filters)) {
		for i := 0; i < 4000 && name != "NONE"; i++ {
			element := make([]byte, max(4+i%2*4, filters[name].least))
			for k := range element {
				element[k] = []byte{0, 0x7f, 0x80, 0xff, byte(r.Uint32())}[min(r.IntN(8), 4)]
			}
			filters[name].apply(element)
			h.Write(element)
		}
	}
	assert.Equal(t, uint64(0xa93dbcadebaba890), h.Sum64())
}

func FuzzDecode(f *testing.F) {
	modes, names := []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}, slices.Sorted(maps.Keys(filters))
	for _, v := range vectors(f) {
		f.Add(uint8(slices.Index(modes, v.Mode)), uint8(slices.Index(names, v.Filter)), uint16(v.Count), uint16(v.Stride), v.Packed)
	}
	f.Fuzz(func(t *testing.T, mode, filter uint8, count, stride uint16, data []byte) {
		before := slices.Clone(data)
		out, err := Stream{modes[int(mode)%len(modes)], names[int(filter)%len(names)], int(count), int(stride)}.Decode(data)
		require.Equal(t, before, data)
		if err == nil {
			require.Len(t, out, int(count)*int(stride))
		}
	})
}
