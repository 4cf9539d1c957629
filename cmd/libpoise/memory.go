package main

// #include "bridge.h"
import "C"

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
)

// Short names for the header's types, which tests cannot reach through C.
type (
	cBytes        = C.in_bytes
	cChar         = C.in_char
	cCharacter    = C.poise_character
	cChunk        = C.poise_chunk
	cConversation = C.poise_conversation
	cDefinition   = C.poise_definition
	cDescription  = C.poise_description
	cEvent        = C.poise_event
	cFloat        = C.float
	cGraph        = C.poise_graph
	cGround       = C.poise_ground
	cHost         = C.poise_host
	cOutput       = C.poise_output
	cPlayOptions  = C.poise_play_options
	cSize         = C.size_t
	cState        = C.poise_state
	cStatus       = C.poise_status
	cTransform    = C.poise_transform
	cVec3         = C.poise_vec3
)

func null(what string) error { return failf(C.POISE_ERROR_ARGUMENT, "%s is NULL", what) }

// array returns a caller's array as items of type T, which must be laid out as
// the C type is. It is valid only during the call.
func array[T, CT any](what string, first *CT, count cSize) ([]T, error) {
	var item T
	switch {
	case count == 0:
		return nil, nil
	case first == nil:
		return nil, null(what)
	case uint64(count) > min(math.MaxInt, 1<<46)/uint64(unsafe.Sizeof(item)):
		return nil, failf(C.POISE_ERROR_ARGUMENT, "%s: no array has %d items", what, count)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(first)), count), nil
}

// borrow returns a caller's string, which is valid only during the call.
func borrow(what string, s *cChar) (string, error) {
	if s == nil {
		return "", null(what)
	}
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(s), n)) != 0 { // For a name, this is quicker than a call into C.
		n++
	}
	return unsafe.String((*byte)(unsafe.Pointer(s)), n), nil
}

func bytesOf[T any](p *T, size uintptr) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), size) }

// largestStruct is more than any version's, so a larger size was never set.
const largestStruct = 4096

// checkSize accepts the size of this version's T and of any later one's. When a
// struct first grows, it will also have to accept the sizes before that.
func checkSize[T any](what string, size cSize) error {
	var ours T
	if uintptr(size) < unsafe.Sizeof(ours) || size > largestStruct {
		return failf(C.POISE_ERROR_VERSION, "%s has the size %d: set it to the struct's sizeof, which is %d in this version", what, size, unsafe.Sizeof(ours))
	}
	return nil
}

// sized returns the bytes of a caller's struct that begins with its size.
func sized[T any](what string, p *T) ([]byte, error) {
	if p == nil {
		return nil, null(what)
	}
	size := *(*cSize)(unsafe.Pointer(p))
	if err := checkSize[T](what, size); err != nil {
		return nil, err
	}
	return bytesOf(p, uintptr(size)), nil
}

// checkInput refuses a sized struct that asks for more than this version knows.
func checkInput[T any](what string, p *T) error {
	theirs, err := sized(what, p)
	if err == nil && slices.ContainsFunc(theirs[unsafe.Sizeof(*p):], func(b byte) bool { return b != 0 }) {
		return failf(C.POISE_ERROR_VERSION, "%s sets fields that version %d of the library lacks", what, C.POISE_ABI_VERSION)
	}
	return err
}

// read copies a caller's sized struct.
func read[T any](what string, p *T) (value T, err error) {
	if err = checkInput(what, p); err == nil {
		value = *p
	}
	return value, err
}

// readOptional is read with zeros for NULL.
func readOptional[T any](what string, p *T) (value T, err error) {
	if p == nil {
		return value, nil
	}
	return read(what, p)
}

// fill sets a struct's bytes from a value, and zeroes those that it has beyond.
// Going by bytes keeps the collector from reading what lay there as pointers.
func fill[T any](theirs []byte, value *T) {
	clear(theirs[copy(theirs, bytesOf(value, unsafe.Sizeof(*value))):])
}

// write fills a caller's sized struct, all but its size.
func write[T any](what string, p *T, value *T) error {
	theirs, err := sized(what, p)
	if err == nil {
		fill(theirs, value)
		*(*cSize)(unsafe.Pointer(p)) = cSize(len(theirs))
	}
	return err
}

// room tells the caller how many items there are to write, and returns that many
// of its buffer.
func room[T, CT any](what string, first *CT, capacity cSize, needed int, count *cSize) ([]T, error) {
	if count == nil {
		return nil, null("the pointer for the size of " + what)
	}
	*count = cSize(needed)
	return buffer[T](what, first, capacity, needed)
}

// buffer returns the first items of a caller's buffer.
func buffer[T, CT any](what string, first *CT, capacity cSize, needed int) ([]T, error) {
	if capacity < cSize(needed) {
		return nil, failf(C.POISE_ERROR_SHORT_BUFFER, "%s has room for %d, and %d are needed", what, capacity, needed)
	}
	return array[T](what, first, cSize(needed))
}

func writeText[T string | []byte](text *C.char, capacity cSize, size *cSize, value T) error {
	dst, err := room[byte]("text", text, capacity, len(value)+1, size)
	if err == nil {
		terminate(dst, value)
	}
	return err
}

func terminate[T string | []byte](dst []byte, text T) { dst[copy(dst, text)] = 0 }

// give stores a result that the caller may not want.
func give[T any](p *T, value T) {
	if p != nil {
		*p = value
	}
}

func flag(b bool) C.int32_t {
	if b {
		return 1
	}
	return 0
}

func goVec3(v cVec3) mgl32.Vec3 { return mgl32.Vec3{float32(v.x), float32(v.y), float32(v.z)} }

func toVec3(v mgl32.Vec3) cVec3 { return cVec3{C.float(v[0]), C.float(v[1]), C.float(v[2])} }

func toTransform(t anim.Transform) cTransform {
	v := toVec3(t.Rotation.V)
	return cTransform{toVec3(t.Translation), C.poise_quat{v.x, v.y, v.z, C.float(t.Rotation.W)}, toVec3(t.Scale)}
}

// arena is C memory for strings that the caller reads after a call, which Go's
// memory may not be. The zero value is empty.
type arena struct {
	memory []byte
	used   int
}

// reset drops the strings, and makes room for this many bytes and terminators.
func (a *arena) reset(size int) {
	if a.used = 0; size > len(a.memory) {
		a.free()
		size = max(2*size, 256)
		a.memory = unsafe.Slice((*byte)(C.malloc(cSize(size))), size)
	}
}

func (a *arena) add(s string) *C.char {
	dst := a.memory[a.used:]
	terminate(dst, s)
	a.used += len(s) + 1
	return (*C.char)(unsafe.Pointer(&dst[0]))
}

func (a *arena) free() {
	C.free(unsafe.Pointer(unsafe.SliceData(a.memory)))
	*a = arena{}
}

// sizeOf returns what strings take in an arena.
func sizeOf(all ...string) (size int) {
	for _, s := range all {
		size += len(s) + 1
	}
	return size
}
