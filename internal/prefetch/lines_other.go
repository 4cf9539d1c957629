//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

func lines(unsafe.Pointer, uintptr) {}

func scattered(unsafe.Pointer, *uint16, int) {}
