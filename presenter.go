package poise

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// Presenter is the way from a character to what is drawn. It poses the character,
// between two ticks if need be, and then runs its features' stages: the work that
// depends on earlier poses, such as swinging hair.
//
// The host owns it, and calls it at its own frame rate. It changes nothing of the
// character and is in no snapshot, so a server needs none.
//
//   - To draw each tick as it ends, use [Presenter.Pose] or [Presenter.PoseInto].
//   - To draw at another rate, call [Presenter.Capture] after each tick, and
//     [Presenter.At] for each frame.
//
// Only its first calls allocate. It belongs to its character's goroutine.
type Presenter struct {
	character *Character
	shown     *anim.Pose // What Pose and At return; nil until then.
	earlier   capture
	later     capture
	origin    exact.Vec // The character's, which the captures and the stages are measured from.

	stages    []feature.Stage
	staged    time.Duration // When the stages last ran.
	leaps     uint32        // How often the character had leapt by then.
	continues bool          // Whether they have run since the last cut.
}

// capture is the character as one tick left it.
type capture struct {
	pose *anim.Pose
	root layers.Root
	time time.Duration
}

// NewPresenter returns a presenter of a character.
func NewPresenter(c *Character) *Presenter {
	return &Presenter{
		character: c,
		origin:    exact.FromArray(c.Origin()),
		stages:    backstage.OfType((*feature.Feature)(nil)).NewStages(c),
	}
}

// Pose returns the pose to draw for the last tick, at the character's root. It lasts
// until the next call on the presenter. With no stages it is [Character.Pose], bit for bit.
func (p *Presenter) Pose() *anim.Pose {
	p.need(&p.shown)
	p.PoseInto(p.shown)
	return p.shown
}

// PoseInto is Pose into the caller's, which many presenters can use in turn.
func (p *Presenter) PoseInto(dst *anim.Pose) {
	p.character.PoseInto(dst)
	if len(p.stages) > 0 {
		p.followOrigin()
		p.runStages(dst, p.character.Root(), p.character.Now())
	}
}

// Capture keeps the character's last tick, and the one captured before, for [Presenter.At].
func (p *Presenter) Capture() {
	first := p.later.pose == nil
	p.captureOne()
	if first {
		p.captureOne()
	}
}

func (p *Presenter) captureOne() {
	p.followOrigin()
	p.earlier, p.later = p.later, p.earlier
	p.need(&p.later.pose)
	p.character.PoseInto(p.later.pose)
	p.later.root = p.character.Root()
	p.later.time = p.character.Now()
}

// Cut forgets what came before the character's last tick, so that nothing is drawn
// on its way from there. Call it after a warp, or a restore that should show as a cut.
// The stages notice a warp, a reset and a clock that has gone back by themselves.
func (p *Presenter) Cut() {
	p.continues = false
	if p.later.pose != nil {
		p.captureOne()
		p.captureOne()
	}
}

// At returns the pose and root to draw at a time on the character's clock, limited to
// the span between the last two captures. The pose lasts until the next call on the presenter.
func (p *Presenter) At(t time.Duration) (*anim.Pose, layers.Root) {
	if p.later.pose == nil {
		p.Capture()
	}
	p.followOrigin()

	from, to := &p.earlier, &p.later
	fraction := 1.0
	shownAt := to.time
	if from.time < to.time {
		fraction = exact.Unlerp(0, float64(to.time-from.time), float64(t-from.time))
		shownAt = min(max(t, from.time), to.time)
	}

	p.need(&p.shown)
	p.shown.Lerp(from.pose, to.pose, float32(fraction))
	root := rootBetween(from.root, to.root, fraction)
	p.runStages(p.shown, root, shownAt)
	return p.shown, root
}

// followOrigin brings what the presenter remembers into the character's coordinates.
func (p *Presenter) followOrigin() {
	now := exact.FromArray(p.character.Origin())
	if now == p.origin {
		return
	}
	shift := now.Sub(p.origin)
	p.origin = now

	p.earlier.root.Position = exact.V(p.earlier.root.Position).Sub(shift).Vec3()
	p.later.root.Position = exact.V(p.later.root.Position).Sub(shift).Vec3()
	for _, stage := range p.stages {
		if shifter, ok := stage.(layers.Shifter); ok {
			shifter.ShiftOrigin(shift.Vec3())
		} else {
			stage.Cut()
		}
	}
}

// rootBetween turns the short way round. It counts back from the later yaw, which
// it then gives exactly at the end.
func rootBetween(from, to layers.Root, fraction float64) layers.Root {
	turnBack := exact.Wrap(float64(from.Yaw) - float64(to.Yaw))
	return layers.Root{
		Position: exact.V(from.Position).Lerp(exact.V(to.Position), fraction).Vec3(),
		Yaw:      float32(exact.Wrap(float64(to.Yaw) + exact.Mul(turnBack, 1-fraction))),
		Scale:    float32(exact.Lerp(float64(from.Scale), float64(to.Scale), fraction)),
	}
}

// runStages has the stages work on the pose for a time. A rollback that comes back
// to the present is no cut, so hair keeps swinging through it.
func (p *Presenter) runStages(pose *anim.Pose, root layers.Root, now time.Duration) {
	leaps := backstage.Of(p.character).Leaps()
	if !p.continues || leaps != p.leaps || now < p.staged {
		for _, stage := range p.stages {
			stage.Cut()
		}
		p.staged = now
	}

	for _, stage := range p.stages {
		stage.Present(pose, root, now-p.staged)
	}
	p.staged = now
	p.leaps = leaps
	p.continues = true
}

// need makes a pose, unless it has been made.
func (p *Presenter) need(pose **anim.Pose) {
	if *pose == nil {
		*pose = anim.NewPose(p.character.def.Rig().Skeleton())
	}
}

// Interpolator is a [Presenter] that only draws between ticks.
type Interpolator struct {
	_         [0]func()
	presenter *Presenter
}

// NewInterpolator returns an interpolator that holds the character as it is now.
func NewInterpolator(c *Character) *Interpolator {
	p := NewPresenter(c)
	p.Capture()
	p.need(&p.shown)
	return &Interpolator{presenter: p}
}

// Capture is [Presenter.Capture]. Call it after each tick.
func (i *Interpolator) Capture() { i.presenter.Capture() }

// Cut is [Presenter.Cut], for after a warp or a restore.
func (i *Interpolator) Cut() { i.presenter.Cut() }

// At is [Presenter.At].
func (i *Interpolator) At(t time.Duration) (*anim.Pose, layers.Root) { return i.presenter.At(t) }
