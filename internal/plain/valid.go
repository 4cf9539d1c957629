package plain

import (
	"math"
	"reflect"
	"sync"
	"time"
	"unsafe"
)

// found holds the offsets of the values of one type in another. A built-in type
// stands for those that are defined from it too.
var found = struct {
	sync.RWMutex
	offsets map[[2]reflect.Type][]uintptr
}{offsets: map[[2]reflect.Type][]uintptr{}}

func find(want, in reflect.Type) []uintptr {
	key := [2]reflect.Type{want, in}
	found.RLock()
	offsets, known := found.offsets[key]
	found.RUnlock()
	if !known {
		offsets = search(nil, want, in, 0)
		found.Lock()
		defer found.Unlock()
		found.offsets[key] = offsets
	}
	return offsets
}

func search(dst []uintptr, want, in reflect.Type, offset uintptr) []uintptr {
	switch {
	case in == want, want.Name() == in.Kind().String():
		return append(dst, offset)
	case in.Kind() == reflect.Struct:
		for i := range in.NumField() {
			dst = search(dst, want, in.Field(i).Type, offset+in.Field(i).Offset)
		}
	case in.Kind() == reflect.Array:
		for i := range in.Len() {
			dst = search(dst, want, in.Elem(), offset+uintptr(i)*in.Elem().Size())
		}
	}
	return dst
}

// Valid reports whether memory that came from outside holds what any state must:
// booleans that are 0 or 1, finite numbers, and times that are either the
// greatest, which means never, or small enough to add. Only the first call for a
// type allocates.
func Valid[T any](v *T) bool {
	const longest = 1 << 62
	t := reflect.TypeFor[T]()
	at := unsafe.Pointer(v)
	valid := true
	for _, offset := range find(reflect.TypeFor[bool](), t) {
		valid = valid && *(*byte)(unsafe.Add(at, offset)) <= 1
	}

	for _, offset := range find(reflect.TypeFor[float32](), t) {
		valid = valid && math.Abs(float64(*(*float32)(unsafe.Add(at, offset)))) <= math.MaxFloat32
	}
	for _, offset := range find(reflect.TypeFor[float64](), t) {
		valid = valid && math.Abs(*(*float64)(unsafe.Add(at, offset))) <= math.MaxFloat64
	}

	for _, offset := range find(reflect.TypeFor[time.Duration](), t) {
		d := *(*time.Duration)(unsafe.Add(at, offset))
		valid = valid && (-longest < d && d < longest || d == math.MaxInt64)
	}
	return valid
}
