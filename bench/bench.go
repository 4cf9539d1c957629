// Package bench holds the workloads that poise is measured by. They run from
// `poise bench` and from `go test -bench`.
//
// Character i starts 0.137 × i seconds in. Each gets its own model-space
// matrices for every joint on every tick, and nothing is shared or skipped.
package bench

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/names"
)

// stagger is how much further in each character starts than the one before.
const stagger = 137 * time.Millisecond

// Workloads returns the names of the workloads.
func Workloads() []string { return []string{"one", "seven", "tick", "decide"} }

// Options chooses what to run.
type Options struct {
	Workload string
	// Model is what one and seven pose: one with the clips of the Quaternius
	// library or of the mannequin. Nil means Character's.
	Model *clips.Model
	// Character is what tick and decide run. Nil means the mannequin.
	Character  *poise.Definition
	Characters int // Zero means 1,000.
	Threads    int // Zero means 1.
}

// group is the characters that one thread ticks.
type group interface {
	tick(dt time.Duration)
}

// Bench is a workload that is ready to tick.
type Bench struct {
	groups     []group
	characters int
	clipBytes  int
	stateBytes int
	stepper    poise.Stepper
}

// New sets up a workload.
func New(o Options) (*Bench, error) {
	if o.Characters < 0 || o.Threads < 0 {
		return nil, errors.New("bench: the numbers of characters and threads must not be negative")
	}
	b := &Bench{characters: cmp.Or(o.Characters, 1000)}
	if o.Character == nil {
		o.Character = poise.Mannequin()
	}
	var newGroup func(first, count int) (group, error)
	var err error
	switch workload := names.Index(o.Workload, Workloads()); workload {
	case 0, 1:
		newGroup, err = b.posing(cmp.Or(o.Model, o.Character.Model()), workload == 1)
	case 2, 3:
		newGroup, err = b.living(o.Character, workload == 2)
	default:
		err = names.Unknown("workload", o.Workload, Workloads())
	}
	if err != nil {
		return nil, err
	}
	threads := min(cmp.Or(o.Threads, 1), b.characters)
	for t := range threads {
		first := t * b.characters / threads
		g, err := newGroup(first, (t+1)*b.characters/threads-first)
		if err != nil {
			return nil, err
		}
		b.groups = append(b.groups, g)
	}
	return b, nil
}

// Result is what a run measured.
type Result struct {
	NsPerCharacterTick float64 `json:"nsPerCharacterTick"`
	AllocsPerTick      float64 `json:"allocsPerTick"`
	Kernel             string  `json:"kernel"`
	ClipBytes          int     `json:"clipBytes"`  // Of all the model's clips and those derived from them.
	StateBytes         int     `json:"stateBytes"` // Of one character, besides its output.
}

// Run ticks every character this many times at 60 Hz. Each thread takes its
// characters through all the ticks without waiting for the others.
func (b *Bench) Run(ticks int) Result {
	run := func(g group) {
		stepper := b.stepper
		for range ticks {
			g.tick(stepper.Next())
		}
	}
	var ready, done sync.WaitGroup
	ready.Add(1)
	for _, g := range b.groups[1:] {
		done.Go(func() {
			ready.Wait()
			run(g)
		})
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	ready.Done()
	run(b.groups[0])
	done.Wait()
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	b.stepper.Tick += int64(ticks)
	n := float64(max(ticks, 1))
	// Whole allocations, as package testing counts, since the runtime makes a few of its own.
	allocs := float64((after.Mallocs - before.Mallocs) / uint64(n))
	return Result{float64(elapsed) / n / float64(b.characters), allocs, anim.Kernel(), b.clipBytes, b.stateBytes}
}

// clipBytes sums the memory of clips, counting each once.
func clipBytes(lists ...[]*anim.Clip) (n int) {
	seen := map[*anim.Clip]bool{}
	for _, list := range lists {
		for _, c := range list {
			if !seen[c] {
				seen[c], n = true, n+c.Bytes()
			}
		}
	}
	return n
}
