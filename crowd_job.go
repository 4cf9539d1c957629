package poise

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
)

// Job ticks ranges of a crowd on one thread of an engine's own job system.
type Job struct {
	crowd *Crowd
	group backstage.Group[*layers.Stack]
	pose  *anim.Pose
	model []mgl32.Mat4
	goals []anim.Goal // Scratch for those that a level of detail keeps.
}

// NewJob returns a job. Make one for each thread.
func (c *Crowd) NewJob() *Job {
	plan := c.seats[0].character.Plan()
	j := &Job{
		crowd: c,
		group: backstage.OfType((*layers.Stack)(nil)).NewGroup(),
		pose:  anim.NewPose(c.def.Rig().Skeleton()),
		goals: make([]anim.Goal, 0, cap(plan.Goals)),
	}
	j.pose.Reserve(cap(plan.Entries))
	j.model = j.pose.Matrices(nil)
	return j
}

// party is the indexes of some members that tick together.
type party struct {
	seats [backstage.GroupSize]int
	size  int
}

func (p *party) all() []int { return p.seats[:p.size] }

func (p *party) full() bool { return p.size == len(p.seats) }

func (p *party) add(index int) {
	p.seats[p.size] = index
	p.size++
}

// Tick is [Crowd.Tick] for the members whose index is from first up to, but not
// including, end. Jobs may run at once on ranges that do not overlap, while
// nothing else uses the crowd.
func (j *Job) Tick(first, end int, dt time.Duration) (failure error) {
	if first < 0 || end < first || end > len(j.crowd.seats) {
		return fmt.Errorf("poise: %d to %d is not a range of a crowd of %d", first, end, len(j.crowd.seats))
	}
	defer j.group.Recover() // A callback that panics must not leave the others in mid-tick.

	// Each party is gathered early, so that its state can be fetched while the one before ticks.
	var next party
	at := j.gather(&next, first, end, dt)
	for next.size > 0 {
		present := next
		at = j.gather(&next, at, end, dt)

		later := next
		if later.size == 0 {
			later = j.guessAfter(end)
		}
		failure = cmp.Or(failure, j.tickParty(&present, &later, dt))
	}
	return failure
}

// gather fills a party with the first members of a range that must tick, and returns where it
// got to. It draws those on the way that are ahead of the crowd.
func (j *Job) gather(p *party, at, end int, dt time.Duration) int {
	c := j.crowd
	p.size = 0
	for ; at < end && !p.full(); at++ {
		s := &c.seats[at]
		if s.member == 0 {
			continue
		}

		s.eventful = false
		if c.views != nil && c.views[at].rests(dt) {
			j.showResting(at)
		} else {
			p.add(at)
		}
	}
	return at
}

// guessAfter returns the members that this thread is likely to tick after a range. They may be
// another job's, so it reads only what no tick changes.
func (j *Job) guessAfter(end int) (p party) {
	c := j.crowd
	for i := end; i < min(end+len(p.seats), len(c.seats)); i++ {
		if c.seats[i].member != 0 && (c.views == nil || !c.views[i].wanted.runsAhead()) {
			p.add(i)
		}
	}
	return p
}

// tickParty ticks and draws a party, and fetches a later one. Its error is that of the lowest index.
func (j *Job) tickParty(p, later *party, dt time.Duration) (failure error) {
	c := j.crowd
	var laterStacks [backstage.GroupSize]*layers.Stack
	for n, i := range later.all() {
		c.pages[i].Ask()
		laterStacks[n] = c.seats[i].stack
	}

	var ticked party
	for n, i := range p.all() {
		if err := j.begin(i, laterStacks[n], dt); err == nil {
			ticked.add(i)
		} else if failure == nil {
			failure = fmt.Errorf("poise: the member at index %d: %w", i, err)
		}
	}
	j.group.Finish()

	for _, i := range ticked.all() {
		j.show(i)
	}
	return failure
}

func (j *Job) begin(i int, later *layers.Stack, dt time.Duration) error {
	c := j.crowd
	s := &c.seats[i]
	if before := c.options.Before; before != nil {
		before(s.member, s.character)
	}
	if err := s.character.outsideListener(); err != nil {
		return err
	}

	if c.views != nil {
		return j.beginViewed(i, later, dt)
	}
	return j.group.Begin(s.stack, later, dt)
}

// show writes the root and, if its turn has come, the pose of a member that has ticked.
func (j *Job) show(i int) {
	c := j.crowd
	s := &c.seats[i]
	s.eventful = len(s.stack.Events()) > 0
	if c.views != nil && c.views[i].level != nil {
		j.showAtLevel(i)
		return
	}

	c.roots[i] = s.stack.Root().Matrix()
	if c.stride == 0 || s.every == 0 {
		return
	}

	s.wait--
	if s.wait < 0 {
		s.wait = s.every - 1
	} else if !s.unposed {
		return
	}

	s.unposed = false
	if c.views != nil {
		c.askForDrawing(i)
	}
	s.poseInto(j.pose)
	j.writeMatrices(i)
}

// writeMatrices gives a member the matrices of the job's pose.
func (j *Job) writeMatrices(i int) {
	c := j.crowd
	if c.options.Skin != nil {
		c.options.Skin.Matrices(c.matricesAt(i), j.pose.Matrices(j.model))
	} else {
		j.pose.Matrices(c.matricesAt(i))
	}
}
