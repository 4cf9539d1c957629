package playback

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// walker is the slow model of a playback: it moves one millisecond at a time.
type walker struct {
	Options
	markers   []anim.Marker
	direction time.Duration
	at        Position
	passes    int
	done      bool
	events    []string
}

func (w *walker) arrive(now time.Duration) {
	for _, m := range w.markers {
		if m.Time == w.at.Time {
			w.events = append(w.events, fmt.Sprint(int64(now/ms), ":", m.Name))
		}
	}
}

func (w *walker) wrap(now time.Duration) {
	start, end := w.From, w.To
	if w.direction < 0 {
		start, end = end, start
	}
	if w.done || w.at.Time != end {
		return
	}
	if w.passes++; w.passes == w.Repeat {
		w.events, w.done = append(w.events, fmt.Sprint(int64(now/ms), ":complete")), true
		return
	}
	w.events, w.at = append(w.events, fmt.Sprint(int64(now/ms), ":loop")), Position{w.at.Lap + int64(w.direction), start}
	w.arrive(now)
}

func TestRandomPlaybacksMatchAWalk(t *testing.T) {
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 2))
		some := func(n int) time.Duration { return time.Duration(r.IntN(n)) * ms }
		w := walker{Options: Options{From: some(4), To: 4*ms + some(9), Repeat: r.IntN(6), Speed: 1}, direction: 1}
		for i := range r.IntN(6) {
			w.markers = append(w.markers, mark(fmt.Sprint("m", i), some(13)))
		}
		slices.SortStableFunc(w.markers, func(a, b anim.Marker) int { return int(a.Time - b.Time) })
		p, paused := newPlayer(t, w.Options, w.markers...), false
		w.at.Time = w.From
		w.arrive(0)
		for range 20 {
			end := p.now + some(15)
			for now := p.now; !paused && !w.done; {
				if w.wrap(now); now == end || w.done {
					break
				}
				now, w.at.Time = now+ms, w.at.Time+w.direction*ms
				w.arrive(now)
			}
			require.Equal(t, strings.Join(w.events, " "), p.to(end), "seed %d", seed)
			require.Equal(t, w.at, p.At(end), "seed %d at %v", seed, end)
			if w.events = nil; w.done {
				break
			}
			switch r.IntN(5) {
			case 0:
				w.direction = -w.direction
				p.SetSpeed(end, float64(w.direction), p.cues)
			case 1:
				paused = !paused
				p.SetPaused(end, paused)
			case 2:
				to := some(13)
				w.at.Time = min(max(to, w.From), w.To)
				p.Seek(end, to, false, p.cues)
			}
		}
	}
}

func TestAQuietPlaybackIsWhereALoudOneIs(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 3))
		o := Options{To: time.Duration(1+r.IntN(50)) * ms, Repeat: r.IntN(40), Speed: r.Float64()*6 - 3}
		loud := newPlayer(t, o)
		o.Quiet = true
		quiet := newPlayer(t, o)
		for range 10 {
			now, speed := loud.now+time.Duration(r.Int64N(int64(100*ms))), r.Float64()*6-3
			loud.to(now)
			quiet.to(now)
			require.Equal(t, loud.Live(), quiet.Live(), "seed %d", seed)
			require.Equal(t, loud.At(now).Lap, quiet.At(now).Lap, "seed %d", seed)
			require.InDelta(t, loud.At(now).Time, quiet.At(now).Time, 1, "seed %d", seed)
			loud.SetSpeed(now, speed, nil)
			quiet.SetSpeed(now, speed, nil)
		}
	}
}
