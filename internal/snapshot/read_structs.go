package snapshot

import (
	"reflect"
	"slices"

	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot/layout"
)

// The generator of the tables finds the saved structs by looking for calls of the
// generic functions in this file.

// conversionFor returns nil if the bytes of a T can be taken as they are.
func conversionFor[T any](r *Reader) *layout.Conversion {
	if !r.older {
		return nil
	}
	return conversionOf(r.Format.Table, reflect.TypeFor[T]())
}

// Read reads what [Append] wrote.
func Read[T any](r *Reader, v *T) {
	dst := plain.Bytes(v)
	if !r.Foreign {
		if copy(dst, r.Take(len(dst))) < len(dst) {
			clear(dst)
		}
		return
	}

	clear(dst)
	if c := conversionFor[T](r); c == nil {
		copy(dst, r.Take(len(dst)))
	} else if r.Require(c.Older.Size <= r.Len()) {
		c.Forward(dst, r.Take(c.Older.Size))
	}
	if !r.Require(plain.Valid(v)) {
		clear(dst)
	}
}

// Fill reads as many structs as a list has.
func Fill[T any](r *Reader, list []T) {
	if r.Foreign {
		for i := range list {
			Read(r, &list[i])
		}
		return
	}
	if dst := plain.Slice(list); copy(dst, r.Take(len(dst))) < len(dst) {
		clear(dst)
	}
}

// List reads what [AppendList] wrote into the room of a list, which it must fit.
func List[T any](r *Reader, list []T) []T {
	list = list[:r.Count(cap(list))]
	if len(list) > 0 { // Most are empty.
		Fill(r, list)
	}
	return list
}

// Remainder appends to a list all the structs that are left. Unlike the other
// functions it leaves the checking of their values to the caller.
func Remainder[T any](r *Reader, list []T) []T {
	c := conversionFor[T](r)
	if c == nil {
		list, whole := plain.AppendSlice(list, r.Take(r.Len()))
		r.Require(whole)
		return list
	}

	if r.Len() == 0 || !r.Require(c.Older.Size > 0 && r.Len()%c.Older.Size == 0) {
		return list
	}
	for older := range slices.Chunk(r.Take(r.Len()), c.Older.Size) {
		var item T
		c.Forward(plain.Bytes(&item), older)
		list = append(list, item)
	}
	return list
}

// Unpack reads what a packer appended, given the same base, or nil for zeros. A field
// that is newer than the bytes is as the base has it, unless it has a default tag.
func Unpack[T any](r *Reader, p *plain.Packer[T], v, base *T) {
	var err error
	if c := conversionFor[T](r); c == nil {
		r.rest, err = p.Read(v, base, r.rest)
	} else {
		r.rest, err = unpackOlder(c, v, base, r.rest)
	}
	r.Require(err == nil && (!r.Foreign || plain.Valid(v)))
}

// unpackOlder takes the base back to the older layout, since the saved words are
// those in which the value differed from it there.
func unpackOlder[T any](c *layout.Conversion, v, base *T, src []byte) (rest []byte, err error) {
	clear(plain.Bytes(v))
	if base != nil {
		*v = *base
	}
	words := make([]uint64, (c.Older.Size+7)/8)
	c.Back(plain.Slice(words), plain.Bytes(v))
	rest, err = plain.ReadWords(words, src)
	c.Forward(plain.Bytes(v), plain.Slice(words))
	return rest, err
}

// TakePacked returns the bytes of the next packed T, without reading them.
func TakePacked[T any](r *Reader) []byte {
	size := int(reflect.TypeFor[T]().Size())
	if c := conversionFor[T](r); c != nil {
		size = c.Older.Size
	}
	rest, err := plain.ReadWords(make([]uint64, (size+7)/8), r.rest)
	r.Require(err == nil)
	return r.Take(r.Len() - len(rest))
}
