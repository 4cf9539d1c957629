package poise

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/prefetch"
)

// Job ticks ranges of a crowd on one thread of an engine's own job system.
type Job struct {
	crowd *Crowd
	pose  *anim.Pose
	model []mgl32.Mat4
}

// NewJob returns a job. Make one for each thread.
func (c *Crowd) NewJob() *Job {
	j := &Job{crowd: c, pose: anim.NewPose(c.def.Rig().Skeleton())}
	j.pose.Reserve(cap(c.seats[0].character.Plan().Entries))
	j.model = j.pose.Matrices(nil)
	return j
}

// Tick is [Crowd.Tick] for the members whose index is from first up to, but not
// including, end. Jobs may run at once on ranges that do not overlap, while
// nothing else uses the crowd.
func (j *Job) Tick(first, end int, dt time.Duration) error {
	if first < 0 || end < first || end > len(j.crowd.seats) {
		return fmt.Errorf("poise: %d to %d is not a range of a crowd of %d", first, end, len(j.crowd.seats))
	}
	var failure error
	for i := first; i < end; i++ {
		if j.crowd.seats[i].member == 0 {
			continue
		}
		if i+1 < end {
			next := &j.crowd.seats[i+1]
			prefetch.Of(next.character)
			j.crowd.seats[i].stack.Precede(next.stack)
		}
		if err := j.tick(i, dt); err != nil && failure == nil {
			failure = fmt.Errorf("poise: the member at index %d: %w", i, err)
		}
	}
	return failure
}

func (j *Job) tick(i int, dt time.Duration) error {
	c := j.crowd
	s := &c.seats[i]
	if before := c.options.Before; before != nil {
		before(s.member, s.character)
	}
	err := s.character.Tick(dt)
	if s.eventful = err == nil && len(s.character.Events()) > 0; err != nil {
		return err
	}
	if c.roots[i] = s.character.Root().Matrix(); c.stride == 0 || s.every == 0 {
		return nil
	}
	if s.wait--; s.wait < 0 {
		s.wait = s.every - 1
	} else if !s.unposed {
		return nil
	}
	s.unposed = false
	if s.character.PoseInto(j.pose); c.options.Skin != nil {
		c.options.Skin.Matrices(c.matricesAt(i), j.pose.Matrices(j.model))
	} else {
		j.pose.Matrices(c.matricesAt(i))
	}
	return nil
}

// pool shares a tick out among goroutines. Each has a range of its own, so that
// characters stay in one core's cache from tick to tick, and helps the others
// once that is done.
type pool struct {
	workers []worker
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
	_          [64]byte // Keeps the counters on cache lines of their own.
}

// batch is how many places a worker takes at once.
const batch = 32

func newPool(c *Crowd, threads int) *pool {
	p := &pool{workers: make([]worker, threads)}
	for i := range p.workers {
		w := &p.workers[i]
		if w.job, w.first, w.end = c.NewJob(), i*len(c.seats)/threads, (i+1)*len(c.seats)/threads; i == 0 {
			continue
		}
		w.wake = make(chan struct{}, 1)
		go func() {
			for range w.wake {
				p.work(i)
				p.done.Done()
			}
		}()
	}
	return p
}

func (p *pool) tick(dt time.Duration) (failure error) {
	p.dt = dt
	for i := range p.workers {
		w := &p.workers[i]
		w.next.Store(int64(w.first))
		w.failure = nil
	}
	for i := 1; i < len(p.workers) && !p.closed; i++ {
		p.done.Add(1)
		p.workers[i].wake <- struct{}{}
	}
	p.work(0)
	p.done.Wait()
	at := 0
	for i := range p.workers {
		if w := &p.workers[i]; w.failure != nil && (failure == nil || w.failedAt < at) {
			failure, at = w.failure, w.failedAt
		}
	}
	return failure
}

func (p *pool) work(self int) {
	w := &p.workers[self]
	for n := range p.workers {
		from := &p.workers[(self+n)%len(p.workers)]
		for {
			first := int(from.next.Add(batch)) - batch
			if first >= from.end {
				break
			}
			if err := w.job.Tick(first, min(first+batch, from.end), p.dt); err != nil && (w.failure == nil || first < w.failedAt) {
				w.failure, w.failedAt = err, first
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
