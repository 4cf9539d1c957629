// Package fpenv switches a thread's floating-point modes.
//
// Go assumes the defaults, and does not set them when C calls it. Game engines
// often flush denormals to zero on their workers, or trap on NaN, which would
// change results or stop the process. Use it only while locked to the thread.
package fpenv

// Modes is the control register.
type Modes uint64

// Reset sets the default modes, and returns those that were in force.
func Reset() Modes {
	theirs := get()
	if theirs&control != standard {
		set(standard)
	}
	return theirs
}

// Restore undoes the Reset that returned theirs.
func Restore(theirs Modes) {
	if theirs&control != standard {
		set(theirs)
	}
}
