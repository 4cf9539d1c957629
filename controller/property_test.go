package controller_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller"
)

// history is all that a run showed.
type history struct {
	heard   []controller.Notification
	samples [][]controller.Sample // Just before each input, and at the end.
	jump    string                // The first weight that changed too fast.
	end     time.Duration
}

// limited reports whether work was put off, which depends on where ticks end.
func (h *history) limited() bool {
	return slices.ContainsFunc(h.heard, func(n controller.Notification) bool { return n.Kind == controller.KindLimit && n.Name == "items" })
}

// weights is the total weight, and the number of samples, of each id of each machine.
type weights [2][3]struct{ total, count float64 }

func weigh(c *controller.Controller) (w weights) {
	var room [32]controller.Sample
	for m := range w {
		for _, s := range c.Samples(room[:0], m) {
			sum := &w[m][slices.Index([]string{"x", "y", "probe"}, s.Playback)]
			sum.total, sum.count = sum.total+s.Weight, sum.count+1
		}
	}
	return w
}

func replay(def *controller.Definition, inputs []input, tick func() time.Duration, restore bool) *history {
	h := &history{end: inputs[len(inputs)-1].at + time.Second}
	c, spare := controller.New(def, controller.Options{}), controller.New(def, controller.Options{})
	var last weights
	watch := func(dt time.Duration) {
		now := weigh(c)
		for m := range now {
			for id, after := range now[m] {
				before := last[m][id] // A smoothstep's steepest slope is 1.5.
				if most := 1.5 * float64(dt) / float64(shortestFade) * (before.count + after.count); h.jump == "" && !(math.Abs(after.total-before.total) <= most+1e-5) {
					h.jump = fmt.Sprintf("machine %d, id %d: %v to %v in %v at %v", m, id, before, after, dt, c.Now())
				}
			}
		}
		last = now
	}
	check(c.Start())
	stuck := 0
	for _, in := range append(inputs[:len(inputs):len(inputs)], input{h.end, (*controller.Controller).Start}) {
		for c.Now() < in.at && stuck < 3 {
			dt := min(tick(), in.at-c.Now())
			check(c.Tick(dt))
			if h.heard = append(h.heard, c.Notifications()...); len(c.Notifications()) > 500 {
				stuck++ // Three such ticks show that it goes on; more would only take time.
			}
			if watch(dt); restore {
				check(spare.Restore(must(c.Save(nil))))
				c, spare = spare, c
			}
		}
		h.samples = append(h.samples, c.Samples(c.Samples(nil, 0), 1))
		_ = in.call(c)
		watch(0)
	}
	return h
}

// crossings counts, in whole numbers, the markers that a play of the clip "ticks"
// crosses between two times.
func crossings(p controller.Play, start, end time.Duration) (all []string) {
	names, quarters := []string{"first", "b", "a", "last"}, time.Duration(math.Abs(*p.SpeedRatio)*4)
	if *p.SpeedRatio < 0 {
		names = []string{"last", "b", "a", "first"}
	}
	for pass := 0; p.Repeat == 0 || pass < p.Repeat; pass++ {
		for i, into := range []time.Duration{0, 500 * ms, 500 * ms, time.Second} {
			at := start + (4*(time.Duration(pass)*time.Second+into)+quarters-1)/quarters
			if at > end {
				return all
			}
			all = append(all, fmt.Sprint(at, names[i]))
		}
	}
	return all
}

// probeCrossings returns what the probes should have reported, and what they did.
func probeCrossings(h *history, probes map[string]controller.Play) (want, got []string) {
	var entered controller.Notification
	leave := func(at time.Duration) {
		if entered.Name != "" {
			want = append(want, crossings(probes[entered.Name], entered.Time, at)...)
		}
	}
	for _, n := range h.heard {
		switch {
		case n.Kind == controller.KindStateChange && n.Machine == "m1":
			leave(n.Time)
			entered = n
		case n.Kind == controller.KindMarker && n.Playback == "probe":
			got = append(got, fmt.Sprint(n.Time, n.Name))
		}
	}
	leave(h.end)
	return want, got
}

func TestRandomDefinitionsRunAlikeAtAnyTickRate(t *testing.T) {
	const seeds = 200
	lib, compared, seen := library(), 0, map[controller.Kind]bool{}
	for seed := range uint64(seeds) {
		a := author{rand.New(rand.NewPCG(seed, 1)), map[string]controller.Play{}}
		def, err := controller.Compile(a.spec(), lib)
		require.NoError(t, err, "seed %d", seed)
		inputs := a.inputs()
		fine := replay(def, inputs, func() time.Duration { return 5 * ms }, false)
		uneven := replay(def, inputs, func() time.Duration { return time.Duration(a.Int64N(int64(150 * ms))) }, true)
		coarse := replay(def, inputs, func() time.Duration { return time.Hour }, false)
		if fine.limited() {
			continue
		}
		compared++
		require.Empty(t, fine.jump, "seed %d", seed)
		for _, other := range []*history{uneven, coarse} {
			require.Equal(t, fine.heard, other.heard, "seed %d", seed)
			require.Equal(t, fine.samples, other.samples, "seed %d", seed)
		}
		want, got := probeCrossings(fine, a.probes)
		require.Equal(t, want, got, "seed %d", seed)
		for _, n := range fine.heard {
			seen[n.Kind] = true
		}
	}
	assert.Greater(t, compared, seeds/2, "most definitions must come to rest in each instant")
	assert.Len(t, seen, int(controller.KindLimit)+1, "every kind of notification must occur")
}
