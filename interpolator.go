package poise

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// Interpolator draws a character between its last two ticks, for a host whose
// frames come at another rate. It changes nothing of the character.
type Interpolator struct {
	_           [0]func()
	c           *Character
	older, last capture
	between     *anim.Pose
}

type capture struct {
	pose *anim.Pose
	root layers.Root
	time time.Duration
}

// NewInterpolator returns an interpolator that holds the character as it is now.
func NewInterpolator(c *Character) *Interpolator {
	s := c.def.Rig().Skeleton()
	i := &Interpolator{
		c:       c,
		older:   capture{pose: anim.NewPose(s)},
		last:    capture{pose: anim.NewPose(s)},
		between: anim.NewPose(s),
	}
	i.Cut()
	return i
}

// Capture poses the character and keeps it as the later of the two. Call it
// after each tick.
func (i *Interpolator) Capture() {
	i.older, i.last = i.last, capture{pose: i.older.pose, root: i.c.Root(), time: i.c.Now()}
	i.c.PoseInto(i.last.pose)
}

// Cut is Capture with nothing before it, for after a warp or a restore.
func (i *Interpolator) Cut() {
	i.Capture()
	i.Capture()
}

// At returns the pose and root at a time on the character's clock, limited to the
// span between the last two captures. The pose lasts until the next call.
func (i *Interpolator) At(t time.Duration) (*anim.Pose, layers.Root) {
	part := 1.0
	if i.older.time < i.last.time {
		part = exact.Unlerp(0, float64(i.last.time-i.older.time), float64(t-i.older.time))
	}
	a := i.older.root
	b := i.last.root
	i.between.Lerp(i.older.pose, i.last.pose, float32(part))
	return i.between, layers.Root{
		Position: exact.V(a.Position).Lerp(exact.V(b.Position), part).Vec3(),
		Yaw:      float32(exact.Wrap(float64(b.Yaw) + exact.Mul(exact.Wrap(float64(a.Yaw)-float64(b.Yaw)), 1-part))),
		Scale:    float32(exact.Lerp(float64(a.Scale), float64(b.Scale), part)),
	}
}
