package feature

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/internal/snapshot/layout"
)

// Save appends a layer's state to dst, with the names of its fields, for the layer's
// own Save. It allocates only to grow dst.
//
// The state is a struct of numbers and booleans, and of structs and arrays of those;
// Save panics on any other. Its numbers must be finite.
func Save[S any](dst []byte, state *S) []byte {
	form := formOf[S]()
	dst = snapshot.AppendBytes(dst, form.text)
	start := len(dst)
	dst = append(dst, plain.Bytes(state)...)
	for _, at := range form.padding {
		dst[start+at] = 0
	}
	return dst
}

var errDamaged = errors.New("the bytes are not a saved state")

// Restore takes on exactly what one call of [Save] appended, or fails and changes
// nothing. Check any number that you use as an index, since the bytes may come from outside.
//
// Fields are matched by name, so the struct may have changed since the bytes were
// saved. A new field is zero, or what its tag says, as in `default:"-1"`. A field that
// is gone is ignored, and so are the items past an array's new end. To rename one,
// give it a tag with the old name, as in `saved:"angle"`. To change its type, rename
// it without that tag. Only bytes from a struct that has changed allocate.
func Restore[S any](state *S, saved []byte) error {
	form := formOf[S]()
	r := snapshot.Own(saved)
	text := r.Bytes()
	memory := r.Take(r.Len())

	var read S
	switch {
	case string(text) != form.text:
		if err := form.convert(plain.Bytes(&read), string(text), memory); err != nil {
			return err
		}
	case len(memory) == form.layout.Size:
		copy(plain.Bytes(&read), memory)
	default:
		return errDamaged
	}

	if !plain.Valid(&read) {
		return errors.New("the saved state has a number that is not finite, or a time or boolean that is out of range")
	}
	*state = read
	return nil
}

// form is what saving needs to know of a type of state.
type form struct {
	layout  *layout.Layout
	text    string
	padding []int
}

// forms holds a *form by its reflect.Type.
var forms sync.Map

func formOf[S any]() *form {
	t := reflect.TypeFor[S]()
	if known, ok := forms.Load(t); ok {
		return known.(*form)
	}
	l, err := layout.Of(t)
	if err != nil {
		panic(fmt.Sprintf("feature: cannot save a %v: %v", t, err))
	}
	f := &form{layout: l, text: l.String(), padding: l.Padding()}
	forms.Store(t, f)
	return f
}

// convert fills the memory of a state from that of an older form of it.
func (f *form) convert(dst []byte, olderText string, memory []byte) error {
	older, err := layout.Parse(olderText)
	if err != nil || older.Size != len(memory) {
		return errDamaged
	}
	conversion, err := layout.Convert(older, f.layout)
	if err != nil {
		return err
	}
	conversion.Forward(dst, memory)
	return nil
}
