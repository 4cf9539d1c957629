//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

func lines(_, _ uintptr) {}

func scattered(unsafe.Pointer, *uint16, int) {}
