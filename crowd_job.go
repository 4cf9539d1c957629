package poise

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
	"github.com/poise/poise/layers"
)

// Job ticks ranges of a crowd on one thread of an engine's own job system.
type Job struct {
	crowd *Crowd
	group backstage.Group[*layers.Stack]
	pose  *anim.Pose
	model []mgl32.Mat4
}

// NewJob returns a job. Make one for each thread.
func (c *Crowd) NewJob() *Job {
	j := &Job{
		crowd: c,
		group: backstage.OfType((*layers.Stack)(nil)).NewGroup(),
		pose:  anim.NewPose(c.def.Rig().Skeleton()),
	}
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
	defer j.group.Recover() // A callback that panics must not leave the others in mid-tick.
	var failure error
	for next := first; next < end; {
		var ticked [backstage.GroupSize]int
		n := 0
		for ; next < end && n < len(ticked); next++ {
			if j.crowd.seats[next].member == 0 {
				continue
			}
			if err := j.begin(next, dt); err == nil {
				ticked[n] = next
				n++
			} else if failure == nil {
				failure = fmt.Errorf("poise: the member at index %d: %w", next, err)
			}
		}
		j.group.Finish()
		for _, i := range ticked[:n] {
			j.show(i)
		}
	}
	return failure
}

func (j *Job) begin(i int, dt time.Duration) error {
	c := j.crowd
	s := &c.seats[i]
	var later *layers.Stack
	if i+backstage.GroupSize < len(c.seats) {
		later = c.seats[i+backstage.GroupSize].stack
		prefetch.Of(c.seats[i+backstage.GroupSize].character)
	}
	if before := c.options.Before; before != nil {
		before(s.member, s.character)
	}
	s.eventful = false
	if err := s.character.outsideListener(); err != nil {
		return err
	}
	return j.group.Begin(s.stack, later, dt)
}

// show writes the root and, if its turn has come, the pose of a member that has ticked.
func (j *Job) show(i int) {
	c := j.crowd
	s := &c.seats[i]
	s.eventful = len(s.stack.Events()) > 0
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
	s.poseInto(j.pose)
	if c.options.Skin != nil {
		c.options.Skin.Matrices(c.matricesAt(i), j.pose.Matrices(j.model))
	} else {
		j.pose.Matrices(c.matricesAt(i))
	}
}
