package main

// #include "bridge.h"
import "C"

import "unsafe"

// arena is C memory for what the caller reads outside a call of its own, which Go's
// memory may not be. The zero value is empty.
type arena struct {
	memory []byte
	used   int
}

// reset drops the strings, and makes room for this many bytes and terminators.
func (a *arena) reset(size int) {
	a.used = 0
	if size > len(a.memory) {
		a.free()
		size = max(2*size, 256)
		a.memory = unsafe.Slice((*byte)(C.malloc(cSize(size))), size)
	}
}

// add returns a copy of a string, which lasts until the next reset. That must have counted it.
func (a *arena) add(s string) *C.char {
	dst := a.memory[a.used:]
	terminate(dst, s)
	a.used += len(s) + 1
	return (*C.char)(unsafe.Pointer(&dst[0]))
}

// allot returns room for some items, which lasts until the next reset. That must have counted it.
func allot[T any](a *arena, count int) *T {
	first := (*T)(unsafe.Pointer(&a.memory[a.used]))
	a.used += count * int(unsafe.Sizeof(*first))
	return first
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
