// Package plain copies pointer-free state to and from bytes. The bytes are the
// value's memory, so they serve within one process.
package plain

import (
	"errors"
	"reflect"
	"unsafe"
)

// ErrSize is returned for saved state of the wrong length.
var ErrSize = errors.New("the saved state has the wrong size")

// Bytes returns the memory of *v, whose type must be [Is] plain.
func Bytes[T any](v *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }

// Slice returns the memory of a list, whose items must be [Is] plain.
func Slice[T any](list []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(item)))
}

// Restore overwrites *v with what [Bytes] gave for another value of its type.
func Restore[T any](v *T, saved []byte) error {
	if len(saved) != int(unsafe.Sizeof(*v)) {
		return ErrSize
	}
	copy(Bytes(v), saved)
	return nil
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
