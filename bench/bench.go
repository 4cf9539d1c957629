// Package bench holds the workloads that poise is measured by. They run from
// `poise bench` and from `go test -bench`.
//
// Character i starts 0.137 × i seconds in. Each gets its own model-space matrices
// for every joint on every tick. Nothing is shared, and only distant skips anything.
package bench

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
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
func Workloads() []string { return []string{"one", "seven", "tick", "decide", "alive", "distant"} }

// The places of the names in [Workloads].
const (
	workloadOne = iota
	workloadSeven
	workloadTick
	workloadDecide
	workloadAlive
	workloadDistant
)

// Options chooses what to run.
type Options struct {
	_        [0]func()
	Workload string
	// Model is what one and seven pose: one with the clips of the Quaternius
	// library or of the mannequin. Nil means Character's.
	Model *clips.Model
	// Character is what the other workloads run. Nil means the mannequin, which for
	// alive is given all of presence.
	Character  *poise.Definition
	Characters int // Zero means 1,000.
	Threads    int // Zero means 1.
	// Compression is for the clips that one and seven pose, and for the mannequin. The other
	// workloads run a Character as it was defined.
	Compression anim.Compression
}

// group is a crowd, or the characters that one thread poses.
type group interface {
	tick(dt time.Duration)
}

// Bench is a workload that is ready to tick.
type Bench struct {
	groups                    []group
	characters                int
	clipBytes                 int
	stateBytes                int
	derivedBytes, outputBytes int
	leftOut                   []string
	stepper                   poise.Stepper
}

// New sets up a workload. Close it after use.
func New(o Options) (*Bench, error) {
	if o.Characters < 0 || o.Threads < 0 {
		return nil, errors.New("bench: the numbers of characters and threads must not be negative")
	}
	b := &Bench{characters: cmp.Or(o.Characters, 1000)}
	workload := names.Index(o.Workload, Workloads())

	threads := min(cmp.Or(o.Threads, 1), b.characters)
	switch workload {
	case workloadOne:
		return b, b.posing(o.model(), o.Compression, threads, one)
	case workloadSeven:
		return b, b.posing(o.model(), o.Compression, threads, seven)
	case workloadTick, workloadDecide, workloadAlive, workloadDistant:
		def, err := o.definition(workload)
		if err != nil {
			return nil, err
		}
		return b, b.living(def, threads, workload)
	}
	return nil, names.Unknown("workload", o.Workload, Workloads())
}

// model returns what one and seven pose.
func (o *Options) model() *clips.Model {
	switch {
	case o.Model != nil:
		return o.Model
	case o.Character != nil:
		return o.Character.Model()
	}
	return poise.Mannequin().Model()
}

// definition returns what one of the other workloads runs.
func (o *Options) definition(workload int) (*poise.Definition, error) {
	if o.Character != nil {
		return o.Character, nil
	}

	spec := poise.MannequinSpec()
	spec.Compression = o.Compression
	if workload == workloadAlive {
		spec.Features = poise.Presence()
	}
	return poise.Define(spec)
}

// Close ends the workload's goroutines.
func (b *Bench) Close() {
	for _, g := range b.groups {
		if l, ok := g.(*living); ok {
			l.Close()
		}
	}
}

// Result is what a run measured.
type Result struct {
	_                  struct{}
	NsPerCharacterTick float64 `json:"nsPerCharacterTick"`
	AllocsPerTick      float64 `json:"allocsPerTick"`
	Kernel             string  `json:"kernel"`
	ClipBytes          int     `json:"clipBytes"`        // Of all the model's clips.
	StateBytes         int     `json:"stateBytes"`       // Of one character, besides its output.
	DerivedClipBytes   int     `json:"derivedClipBytes"` // Of the workload's additive, procedural and in-place clips.
	OutputBytes        int     `json:"outputBytes"`      // Of one whole character's room for its plan and events.

	P99TickNs float64 `json:"p99TickNs"` // The 99th-percentile time for one tick of all the characters.
	// PerFrame is how many characters a whole 60 Hz frame holds, going by that.
	PerFrame    int      `json:"charactersPerFrame"`
	Collections int      `json:"collections"`       // Of garbage.
	LeftOut     []string `json:"leftOut,omitempty"` // What the character has no content for.
}

// Run ticks every character this many times at 60 Hz. The threads of tick and
// decide wait for each other after every tick, as a game's would. Those of one
// and seven do not.
func (b *Bench) Run(ticks int) Result {
	run := func(g group, times []time.Duration) {
		stepper := b.stepper
		last := time.Now()
		for i := range ticks {
			g.tick(stepper.Next())
			if times != nil {
				now := time.Now()
				times[i] = now.Sub(last)
				last = now
			}
		}
	}

	// This goroutine runs the first group, and times its ticks. The others are
	// started ahead and held, so that starting them is not measured.
	times := make([]time.Duration, max(ticks, 1))
	var ready, done sync.WaitGroup
	ready.Add(1)
	for _, g := range b.groups[1:] {
		done.Go(func() {
			ready.Wait()
			run(g, nil)
		})
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	ready.Done()
	run(b.groups[0], times)
	done.Wait()
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	b.stepper.Tick += int64(ticks)

	n := float64(max(ticks, 1))
	// Whole allocations, as package testing counts, since the runtime makes a few of its own.
	allocs := float64((after.Mallocs - before.Mallocs) / uint64(n))
	slices.Sort(times)
	rank := (len(times)*99 + 99) / 100 // Of the 99th percentile, rounded up.
	slow := max(times[rank-1], 1)

	return Result{
		NsPerCharacterTick: float64(elapsed) / n / float64(b.characters),
		AllocsPerTick:      allocs,
		Kernel:             anim.Kernel(),
		ClipBytes:          b.clipBytes,
		StateBytes:         b.stateBytes,
		DerivedClipBytes:   b.derivedBytes,
		OutputBytes:        b.outputBytes,
		P99TickNs:          float64(slow),
		PerFrame:           int(time.Duration(b.characters) * time.Second / 60 / slow),
		Collections:        int(after.NumGC - before.NumGC),
		LeftOut:            b.leftOut,
	}
}

// countClips sums the memory of a model's clips, and of the others in a rig.
func (b *Bench) countClips(m *clips.Model, rig *anim.Rig) {
	for _, c := range m.Clips {
		b.clipBytes += c.Bytes()
	}
	for _, c := range rig.Clips() {
		if !slices.Contains(m.Clips, c) {
			b.derivedBytes += c.Bytes()
		}
	}
}
