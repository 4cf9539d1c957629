// Package layout says where the fields of a pointer-free struct lie in its memory,
// so that bytes saved from an older form of the struct can be read by field name.
//
// A layout's text is the struct's size in bytes, and then the offset, kind and
// path of each number or boolean in it. An array shows its length and the bytes
// from one item to the next:
//
//	784
//	0 int64 now
//	8 float32 route[64*12][3*4]
//	776 bool feet[2*1].down
//
// Two tags on a field allow for change:
//
//	saved:"name"   is its name in paths, which lets the field itself be renamed
//	default:"-1"   is its value after reading bytes that lack it, if not zero
package layout

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Layout is where one struct's fields lie.
type Layout struct {
	Size   int // In bytes.
	fields []field
}

// field is one number or boolean, or within arrays, one in each item.
type field struct {
	path     string // With "[]" for each array on the way.
	offset   int    // Of the first item's.
	kind     reflect.Kind
	arrays   []array // From the outermost in.
	fallback string  // Its default tag.
}

type array struct{ length, stride int }

// kindSizes has the kinds that a field may be of, with their sizes on the 64-bit
// platforms that stored bytes are for.
var kindSizes = map[reflect.Kind]int{
	reflect.Bool: 1, reflect.Int8: 1, reflect.Uint8: 1,
	reflect.Int16: 2, reflect.Uint16: 2,
	reflect.Int32: 4, reflect.Uint32: 4, reflect.Float32: 4,
	reflect.Int64: 8, reflect.Uint64: 8, reflect.Float64: 8,
	reflect.Int: 8, reflect.Uint: 8,
}

// Of returns the layout of a type, which must hold only numbers and booleans, in
// structs and arrays.
func Of(t reflect.Type) (*Layout, error) {
	l := &Layout{Size: int(t.Size())}
	return l, l.add(t, field{})
}

// add adds the fields of a type that lies at a place.
func (l *Layout) add(t reflect.Type, at field) error {
	switch {
	case t.Size() == 0:
		return nil
	case t.Kind() == reflect.Struct:
		return l.addStruct(t, at)
	case t.Kind() == reflect.Array:
		at.path += "[]"
		at.arrays = append(slices.Clip(at.arrays), array{length: t.Len(), stride: int(t.Elem().Size())})
		return l.add(t.Elem(), at)
	case kindSizes[t.Kind()] == 0:
		return fmt.Errorf("%s is of type %v; a saved state holds only numbers and booleans", at.path, t)
	}

	at.kind = t.Kind()
	at.path = cmp.Or(at.path, "value")
	if l.find(at.path) != nil {
		return fmt.Errorf("two fields are saved as %s", at.path)
	}
	if _, err := at.defaultBits(); err != nil {
		return err
	}
	l.fields = append(l.fields, at)
	return nil
}

func (l *Layout) addStruct(t reflect.Type, at field) error {
	for f := range t.Fields() {
		if f.Name == "_" {
			continue
		}
		inner := at
		inner.path = strings.TrimPrefix(at.path+"."+cmp.Or(f.Tag.Get("saved"), f.Name), ".")
		inner.offset += int(f.Offset)
		inner.fallback = f.Tag.Get("default")
		if err := l.add(f.Type, inner); err != nil {
			return err
		}
	}
	return nil
}

func (l *Layout) find(path string) *field {
	for i := range l.fields {
		if l.fields[i].path == path {
			return &l.fields[i]
		}
	}
	return nil
}

// Has reports whether there is a field with a path, such as "talk.weight".
func (l *Layout) Has(path string) bool { return l.find(path) != nil }

// Padding returns the offsets of the bytes that belong to no field. Copying a value
// may leave anything in them.
func (l *Layout) Padding() (offsets []int) {
	used := make([]bool, l.Size)
	for i := range l.fields {
		f := &l.fields[i]
		for _, m := range movesOf(f, f) {
			for at := m.to; at < min(m.to+m.size, l.Size); at++ {
				used[at] = true
			}
		}
	}

	for at := range used {
		if !used[at] {
			offsets = append(offsets, at)
		}
	}
	return offsets
}
