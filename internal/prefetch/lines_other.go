//go:build !(amd64 || arm64 || wasm) || purego

package prefetch

import "unsafe"

func lines(_, _ uintptr) {}

func scattered(unsafe.Pointer, *uint16, int) {}
