//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func supported() bool { return cpu.X86.HasAVX2 }
