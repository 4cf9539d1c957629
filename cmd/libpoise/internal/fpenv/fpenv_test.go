package fpenv

import (
	"math"
	"runtime"
	"testing"
)

//go:noinline
func half(x float32) uint32 { return math.Float32bits(x * 0.5) }

func TestResetStopsFlushingToZero(t *testing.T) {
	flush, known := map[string]Modes{"amd64": 1 << 15, "arm64": 1 << 24}[runtime.GOARCH]
	if !known {
		t.Skip("the modes of this processor are left alone")
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const least = 0x1p-126 // Half of it is denormal.
	set(standard | flush)
	before := half(least)
	theirs := Reset()
	during := half(least)
	Restore(theirs)
	after := half(least)
	set(standard)
	if before != 0 || during != 1<<22 || after != 0 {
		t.Errorf("got the bits %#x, %#x and %#x before, during and after; want 0, 0x400000 and 0", before, during, after)
	}
}
