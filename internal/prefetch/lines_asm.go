//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func lines(p unsafe.Pointer, size uintptr)
