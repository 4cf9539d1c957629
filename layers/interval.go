package layers

import "time"

// controlRate is how many control intervals there are in a second.
const controlRate = 60

// interval is a control interval: at most a sixtieth of a second, ending on a
// sixtieth of the character's own clock.
//
// Locomotion decides only at the start of one, and follows straight lines through
// it. So where the character is, and what its clips weigh, do not depend on the
// tick rate.
type interval struct{ from, to time.Duration }

func (i interval) length() time.Duration { return i.to - i.from }

// controlAfter returns the first end of a control interval after t.
func controlAfter(t time.Duration) time.Duration {
	const second = uint64(time.Second) // Unsigned division is quicker, and the clock is never negative.

	// Interval n of a second ends n/controlRate into it, rounded down to a nanosecond.
	within := uint64(t) % second
	n := ((within+1)*controlRate + second - 1) / second
	return t + time.Duration(n*second/controlRate-within)
}
