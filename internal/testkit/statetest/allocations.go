package statetest

import "testing"

// Allocations returns how many one call of f makes. [testing.AllocsPerRun] calls
// it twice and overlooks the first, which hides room that is taken on first use.
func Allocations(f func()) float64 {
	warm := false
	return testing.AllocsPerRun(1, func() {
		if warm {
			f()
		}
		warm = true
	})
}
