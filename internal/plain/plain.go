// Package plain copies pointer-free state to and from bytes. The bytes are the
// value's memory, which is alike on all 64-bit little-endian platforms.
package plain

import (
	"reflect"
	"slices"
	"unsafe"
)

// Bytes returns the memory of *v, whose type must be [Is] plain.
func Bytes[T any](v *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }

// Slice returns the memory of a list, whose items must be [Is] plain.
func Slice[T any](list []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(item)))
}

// AppendSlice adds to a list the items whose memory [Slice] gave, and reports
// whether the bytes were a whole number of them.
func AppendSlice[T any](list []T, saved []byte) (longer []T, whole bool) {
	var item T
	n := len(saved) / int(unsafe.Sizeof(item))
	start := len(list)
	list = slices.Grow(list, n)[:start+n]
	return list, copy(Slice(list[start:]), saved) == len(saved)
}

// Is reports whether values of a type hold no pointers.
func Is(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return Is(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !Is(f.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}
