package statetest

import (
	"runtime/debug"
	"testing"
)

// Allocations returns how many one call of f makes. [testing.AllocsPerRun] calls
// it twice and overlooks the first, which hides room that is taken on first use.
func Allocations(f func()) float64 {
	debug.FreeOSMemory() // Or the runtime does so meanwhile, and allocates a timer.
	warm := false
	return testing.AllocsPerRun(1, func() {
		if warm {
			f()
		}
		warm = true
	})
}
