//go:build (amd64 || arm64 || wasm) && !purego

package prefetch

import "unsafe"

func lines(p, size uintptr)

//go:noescape
func scattered(p unsafe.Pointer, offsets *uint16, n int)
