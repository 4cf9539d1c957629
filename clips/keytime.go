package clips

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/poise/poise/internal/exact"
)

// latestKey bounds key times, in seconds either side of 0: about three years.
const latestKey = 1e8

// timeline converts the float32 seconds of one clip's keys to durations.
//
// A float32 stands for all the times that round to it. A key takes the earliest
// of them, so that it has been reached at 0.4 as well as at 0.4000000059.
type timeline struct {
	first, last float32
	shifted     bool // Whether the first key moves to 0.
}

// newTimeline takes the keys of each channel; neither may be empty.
func newTimeline(channels [][]float32, trim bool) timeline {
	line := timeline{first: latestKey, last: -latestKey}
	for _, keys := range channels {
		line.first = min(line.first, keys[0])
		line.last = max(line.last, keys[len(keys)-1])
	}
	line.shifted = line.first < 0 || trim && line.first > 0
	return line
}

func (l timeline) at(key float32) time.Duration {
	t := earliest(key)
	if l.shifted {
		t += earliest(-l.first) // Less the latest that the first key can mean.
	}
	return max(t, 0)
}

// times converts one channel's keys, keeping distinct ones distinct.
func (l timeline) times(keys []float32) []time.Duration {
	times := make([]time.Duration, len(keys))
	for i, key := range keys {
		switch {
		case i == 0:
			times[i] = l.at(key)
		case key == keys[i-1]:
			times[i] = times[i-1]
		default:
			times[i] = max(l.at(key), times[i-1]+time.Nanosecond)
		}
	}
	return times
}

// duration returns the length that the author meant, in whole microseconds.
func (l timeline) duration() time.Duration {
	length := decimal(l.last)
	if l.shifted {
		// The rounding of both ends may leave a round length just exceeded.
		length -= decimal(l.first)
		if below := length.Truncate(time.Microsecond); below >= l.at(l.last) {
			return below
		}
	}
	return (length + time.Microsecond - 1).Truncate(time.Microsecond)
}

// earliest returns the start, rounded down, of the times that round to key. That is
// half way to the float32 below it.
func earliest(key float32) time.Duration {
	if key == 0 {
		return 0
	}
	below := math.Nextafter32(key, -math.MaxFloat32)
	return time.Duration(math.Floor(exact.Mul(float64(key)+float64(below), 0.5e9)))
}

// decimal returns the shortest decimal that gives key, rounded away from zero.
func decimal(key float32) time.Duration {
	const places = 9
	text := strconv.FormatFloat(math.Abs(float64(key)), 'f', -1, 32)
	whole, fraction, _ := strings.Cut(text, ".")
	padded := fraction + strings.Repeat("0", places)
	nanoseconds, _ := strconv.ParseInt(whole+padded[:places], 10, 64) // latestKey keeps it in range.
	if len(fraction) > places {
		nanoseconds++
	}

	if key < 0 {
		return -time.Duration(nanoseconds)
	}
	return time.Duration(nanoseconds)
}

// keySeconds undoes [earliest]: it returns the last float32 that is reached at t.
func keySeconds(t time.Duration) float32 {
	if t == 0 {
		return 0
	}
	key := float32(float64(t+1) / 1e9)
	for earliest(key) > t {
		key = math.Nextafter32(key, 0)
	}
	return key
}
