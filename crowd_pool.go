package poise

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// pool shares a tick out among goroutines. Each has a range of its own, so that
// characters stay in one core's cache from tick to tick, and helps the others
// once that is done.
type pool struct {
	workers []worker
	batch   int // How many places a worker takes at once.
	dt      time.Duration
	done    sync.WaitGroup
	closed  bool
}

type worker struct {
	job        *Job
	wake       chan struct{}
	first, end int
	next       atomic.Int64
	failure    error
	failedAt   int
	stopped    bool     // Whether a callback ended its work on the last tick,
	panicked   any      // and if that was no [runtime.Goexit], with what value.
	_          [64]byte // Keeps the counters on cache lines of their own.
}

// A worker takes its range in about this many batches, which are whole multiples of a least.
// Longer ones would share the work less evenly, and shorter ones begin with a cold cache more often.
const batches, leastBatch = 16, 32

func newPool(c *Crowd, threads int) *pool {
	multiple := max(len(c.seats)/threads/batches/leastBatch, 1)
	p := &pool{workers: make([]worker, threads), batch: multiple * leastBatch}
	for i := range p.workers {
		w := &p.workers[i]
		w.job = c.NewJob()
		w.first = i * len(c.seats) / threads
		w.end = (i + 1) * len(c.seats) / threads
		if i == 0 {
			continue
		}
		w.wake = make(chan struct{}, 1)
		go p.serve(i)
	}
	return p
}

// serve is a worker's goroutine. If a callback ends it, it leaves the cause for
// the tick's caller, and starts another in its place.
func (p *pool) serve(self int) {
	w := &p.workers[self]
	working := false
	defer func() {
		if working {
			w.stopped = true
			w.panicked = recover()
			go p.serve(self)
			p.done.Done()
		}
	}()

	for range w.wake {
		working = true
		p.work(self)
		working = false
		p.done.Done()
	}
}

// passOnStop does to the caller what a callback did to another goroutine.
func (p *pool) passOnStop() {
	for i := range p.workers {
		switch w := &p.workers[i]; {
		case w.panicked != nil:
			panic(w.panicked)
		case w.stopped:
			runtime.Goexit()
		}
	}
}

func (p *pool) tick(dt time.Duration) (failure error) {
	p.dt = dt
	for i := range p.workers {
		w := &p.workers[i]
		w.next.Store(int64(w.first))
		w.failure = nil
		w.stopped = false
		w.panicked = nil
	}
	for i := 1; i < len(p.workers) && !p.closed; i++ {
		p.done.Add(1)
		p.workers[i].wake <- struct{}{}
	}
	func() {
		defer p.done.Wait() // A caller that recovers from a panic must have the crowd to itself.
		p.work(0)
	}()
	p.passOnStop()

	// Of several failures, the one at the lowest index is the same on any number of threads.
	at := 0
	for i := range p.workers {
		if w := &p.workers[i]; w.failure != nil && (failure == nil || w.failedAt < at) {
			failure = w.failure
			at = w.failedAt
		}
	}
	return failure
}

func (p *pool) work(self int) {
	w := &p.workers[self]
	for n := range p.workers {
		from := &p.workers[(self+n)%len(p.workers)]
		for {
			first := int(from.next.Add(int64(p.batch))) - p.batch
			if first >= from.end {
				break
			}
			err := w.job.Tick(first, min(first+p.batch, from.end), p.dt)
			if err != nil && (w.failure == nil || first < w.failedAt) {
				w.failure = err
				w.failedAt = first
			}
		}
	}
}

func (p *pool) close() {
	for i := 1; i < len(p.workers) && !p.closed; i++ {
		close(p.workers[i].wake)
	}
	p.closed = true
}
