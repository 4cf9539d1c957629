package layout_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/snapshot/layout"
)

type sample struct {
	Now   int64
	Route [3][2]float32
	Feet  [2]struct {
		down bool
		lift float32 `saved:"height"`
	}
	_ [8]byte
}

const sampleText = `56
0 int64 Now
8 float32 Route[3*8][2*4]
32 bool Feet[2*8].down
36 float32 Feet[2*8].height
`

func layoutOf[T any](t testing.TB) *layout.Layout {
	l, err := layout.Of(reflect.TypeFor[T]())
	require.NoError(t, err)
	return l
}

func TestTheTextGivesEveryItemsPlace(t *testing.T) {
	l := layoutOf[sample](t)
	assert.Equal(t, sampleText, l.String())
	assert.Equal(t, []int{33, 34, 35, 41, 42, 43, 48, 49, 50, 51, 52, 53, 54, 55}, l.Padding())

	parsed, err := layout.Parse(sampleText)
	require.NoError(t, err)
	assert.Equal(t, l, parsed)
}

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	for want, value := range map[string]any{
		"inner.name is of type string": struct{ inner struct{ name string } }{},
		"list is of type []int32":      struct{ list []int32 }{},
		"two fields are saved as a": struct {
			a int32
			b int32 `saved:"a"`
		}{},
		`the default of n, "300", is no uint8`: struct {
			n uint8 `default:"300"`
		}{},
	} {
		_, err := layout.Of(reflect.TypeOf(value))
		assert.ErrorContains(t, err, want)
	}
}

func TestTextThatReachesOutsideIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "-1", "99999999999", "8\n8 bool a", "8\n-1 bool a", "8\n4 int64 a", "8\n0 int32 a[3*4]", "8\n0 string a",
		"8\n0 int32", "8\n0 int32 a[]", "8\n0 bool a[99999999*99999999][99999999*99999999]",
	} {
		_, err := layout.Parse(text)
		assert.Error(t, err, "%q", text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleText)
	f.Add("16\n0 float32 Route[2*8][2*4]\n0 int64 Now\n0 int64 Now")
	present := layoutOf[sample](f)
	f.Fuzz(func(t *testing.T, text string) {
		older, err := layout.Parse(text)
		if err != nil {
			return
		}
		again, err := layout.Parse(older.String())
		require.NoError(t, err)
		require.Equal(t, older, again)

		if conversion, err := layout.Convert(older, present); err == nil {
			conversion.Forward(make([]byte, present.Size), make([]byte, older.Size))
			conversion.Back(make([]byte, older.Size), make([]byte, present.Size))
		}
	})
}
