//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func lines(p unsafe.Pointer, size uintptr)

//go:noescape
func scattered(p unsafe.Pointer, offsets *uint16, n int)
