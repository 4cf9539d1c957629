package anim

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// timesOfReels returns the times at which any of some reels may keep a frame.
func timesOfReels(reels []*reel) []time.Duration {
	times := []time.Duration{0}
	strips := make([]*strip, len(reels))
	for i, r := range reels {
		times = append(times, r.times...)
		strips[i] = &strip{times: r.times}
	}
	return unionTimes(times, strips)
}

// sharesTimes reports whether the reels have enough of their times in common for all of them to
// be looked at at every one. Otherwise that work would grow as the square of the clip's size.
func sharesTimes(reels []*reel) bool {
	const (
		mostGrowth = 16
		fewRows    = 1 << 16
	)
	var rows, apart int64
	for _, r := range reels {
		for _, t := range r.tracks {
			rows += int64(t.rows)
			apart += int64(t.rows) * int64(len(r.times))
		}
	}
	return rows*int64(len(timesOfReels(reels))) <= max(mostGrowth*apart, fewRows)
}

// regroup deals the tracks out to new reels. A track that needs few frames wastes bytes among
// tracks that need many, but each sheet has its own times, and costs a look-up and a call for each
// sample. So it sorts the tracks by their need, and cuts that list where a cut saves enough.
func regroup(reels []*reel) []*reel {
	var needs []need
	for _, r := range reels {
		for _, t := range r.tracks {
			needs = append(needs, t.need())
		}
	}
	slices.SortStableFunc(needs, func(a, b need) int { return cmp.Compare(a.frames, b.frames) })

	// A group may end wherever the need changes.
	cuts := []cut{{}}
	for i, n := range needs {
		if i == 0 || n.frames != needs[i-1].frames {
			cuts = append(cuts, cuts[len(cuts)-1])
		}
		last := &cuts[len(cuts)-1]
		last.tracks++
		last.bytes += n.bytes
		last.frames = n.frames
	}

	price := max(leastSaving, cuts[len(cuts)-1].bytesFrom(&cuts[0])/savingParts)
	for end := 1; end < len(cuts); end++ {
		cuts[end].cost = math.MaxInt64
		for start := range end {
			if cost := cuts[start].cost + price + cuts[end].bytesFrom(&cuts[start]); cost < cuts[end].cost {
				cuts[end].cost = cost
				cuts[end].previous = start
			}
		}
	}

	var groups []*reel
	for end := &cuts[len(cuts)-1]; end.tracks > 0; end = &cuts[end.previous] {
		groups = append(groups, merge(needs[cuts[end.previous].tracks:end.tracks]))
	}
	return groups
}

// One more sheet must save this many bytes, and one in this many of all the clip's. Splitting for a
// twentieth made BenchmarkSeven a tenth slower, and its clips only 4% smaller.
const (
	leastSaving = 2000
	savingParts = 4
)

// cut is a place in the sorted tracks.
type cut struct {
	tracks   int   // How many come before it.
	bytes    int64 // That those take of a frame.
	frames   int64 // That the last of those needs.
	cost     int64 // Of the best way to group those.
	previous int   // The cut at which the last of those groups starts.
}

// bytesFrom estimates the frames and times of a sheet with the tracks since an earlier cut.
func (c *cut) bytesFrom(start *cut) int64 {
	const timeBytes = 12 // With its part of the index.
	return (c.bytes - start.bytes + timeBytes) * c.frames
}

// need is what a track would take in a sheet of its own.
type need struct {
	track         *trackFit
	frames, bytes int64
}

func (t *trackFit) need() need {
	alone := reel{tracks: []*trackFit{t}, times: t.reel.times}
	n := need{track: t}
	for _, l := range alone.moving() {
		n.bytes += int64(l.width * t.rows)
	}
	if n.bytes > 0 {
		alone.chooseFrames()
		n.frames = int64(len(alone.kept))
	}
	return n
}

// merge moves some tracks to a new reel.
func merge(needs []need) *reel {
	var from []*reel
	for _, n := range needs {
		from = append(from, n.track.reel)
	}

	merged := &reel{times: timesOfReels(from)}
	for _, n := range needs {
		n.track.resample(merged.times)
		n.track.reel = merged
		merged.tracks = append(merged.tracks, n.track)
	}
	return merged
}

// resample gives the lanes a value at each of some times, which include all of their reel's.
func (t *trackFit) resample(times []time.Duration) {
	own := t.reel.times
	if slices.Equal(own, times) {
		return
	}

	for k := range t.lanes {
		l := &t.lanes[k]
		if !l.moves() {
			continue
		}

		values := make([]float32, 0, len(times)*t.rows)
		f := 0
		for i, at := range times {
			for f+1 < len(own) && own[f+1] <= at && (own[f] < at || !startsJump(times, i)) {
				f++
			}

			next := min(f+1, len(own)-1)
			fraction := float32(float64(at-own[f]) / float64(max(own[next]-own[f], 1)))
			for row, from := range l.frame(f) {
				values = append(values, from-float32((from-l.frame(next)[row])*fraction))
			}
		}
		l.values = values
	}
}
