package journal

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/poise/poise/internal/exact"
)

// Scenario returns the journal as a scenario file, after the keys in head. Calls
// since the last tick are left out, unless they revised its plan.
func (j *Journal) Scenario(head Keys) ([]byte, error) {
	if len(j.ticks) == 0 {
		return nil, errors.New("the recording has no ticks yet")
	}
	ends := make([]time.Duration, len(j.ticks)+1)
	for i, dt := range j.ticks {
		ends[i+1] = ends[i] + dt
	}
	var out bytes.Buffer
	rate := steadyRate(ends)
	head = slices.Concat(Keys{"version", 1}, head, Keys{
		"recorded", true,
		"arithmetic", exact.Version,
		"duration", ends[len(j.ticks)],
		"rate", If(rate > 0, rate),
	})
	for i := 0; i < len(head); i += 2 {
		if line := head[i : i+2].String(); line != "" {
			fmt.Fprintln(&out, line)
		}
	}
	if rate == 0 {
		j.writeTicks(&out)
	}
	out.WriteString("script:\n")
	for _, it := range j.items {
		if it.tick == len(j.ticks) && !it.beforePose {
			continue
		}
		when := Timing{
			At:         roundest(ends[max(it.tick-1, 0)], ends[it.tick]),
			BeforePose: it.beforePose,
			Heard:      it.heard,
			Refused:    it.refused,
		}
		fmt.Fprintf(&out, "  - {%s, %s}\n", keysOf(reflect.ValueOf(when), 1), it.keys)
	}
	return out.Bytes(), nil
}

// steadyRate returns the rate of the stepper whose ticks end at these times, or 0.
func steadyRate(ends []time.Duration) int64 {
	const mostRate = 100_000
	rate := int64((time.Second + ends[1]/2) / ends[1])
	if rate < 1 || rate > mostRate {
		return 0
	}
	for n, end := range ends {
		if end != time.Duration(int64(n)/rate)*time.Second+time.Duration(int64(n)%rate*int64(time.Second)/rate) {
			return 0
		}
	}
	return rate
}

// writeTicks lists the lengths in nanoseconds, with a count after those that repeat.
func (j *Journal) writeTicks(out *bytes.Buffer) {
	const perLine = 10
	out.WriteString("ticks: [")
	for i, runs := 0, 0; i < len(j.ticks); runs++ {
		if runs%perLine == 0 {
			out.WriteString("\n ")
		}
		first := i
		for i < len(j.ticks) && j.ticks[i] == j.ticks[first] {
			i++
		}
		out.WriteString(" " + strconv.FormatInt(int64(j.ticks[first]), 10))
		if i-first > 1 {
			out.WriteString("x" + strconv.Itoa(i-first))
		}
		out.WriteByte(',')
	}
	out.WriteString("\n  ]\n")
}

// roundest returns an easily read time after one tick's start and no later than the next's.
func roundest(after, upTo time.Duration) time.Duration {
	for _, unit := range []time.Duration{time.Millisecond, time.Microsecond} {
		if t := upTo.Truncate(unit); t > after {
			return t
		}
	}
	return upTo
}

// Timing is the keys of an item that say when its commands apply.
type Timing struct {
	At         time.Duration `default:"0"` // Seconds. The item applies before the first tick that starts then or later.
	BeforePose bool          // In a recording, applies the item at the end of the tick that reaches its time.
	Heard      int           // In a recording, applies the item from a listener, on the notification of this number.
	Refused    bool          // In a recording, lets the call fail.
}
