package poise

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/prefetch"
	"github.com/poise/poise/layers"
)

// view is how one member of a crowd with levels of detail is drawn.
type view struct {
	level  *level
	wanted *level // It takes over at the member's next tick.

	lead     time.Duration // How far the member's clock is ahead of the crowd's.
	span     time.Duration // The length of its last tick,
	from, to layers.Root   // and its root before and after that.

	poses backstage.Stills[*anim.Pose] // Nil unless some level blends.
	kept  bool                         // Whether the later of them is the member's last pose.
	leaps uint32                       // How often the member had leapt by then.
	wait  int                          // Unless it runs ahead: the ticks until it next poses.
}

// longestAhead is the longest of a crowd's ticks that members run ahead by multiples of.
const longestAhead = time.Second / 4

// rests takes the view through a crowd's tick, if its member is too far ahead to tick in it.
// Half a tick is near enough, since equal ticks may differ by a nanosecond.
func (v *view) rests(dt time.Duration) bool {
	if v.lead == 0 || dt < 0 || dt-v.lead > dt/2 {
		return false
	}
	v.lead -= dt
	return true
}

// nextLead returns how far ahead of a crowd's tick the member at an index goes. Members that
// take on a level together go unequally far, and so take turns from then on.
func (v *view) nextLead(index int, dt time.Duration) time.Duration {
	l := v.wanted
	switch {
	case !l.runsAhead() || dt < 0 || dt > longestAhead:
		return 0
	case l != v.level:
		return time.Duration(index%l.Every) * dt
	}
	return time.Duration(l.Every-1) * dt
}

// progress returns how far the crowd's clock is through the member's last tick.
func (v *view) progress() float64 {
	if v.lead <= 0 {
		return 1
	}
	return 1 - float64(v.lead)/float64(v.span)
}

// root returns the member's root at the crowd's time.
func (v *view) root() layers.Root {
	if v.lead <= 0 {
		return v.to
	}
	return rootBetween(v.from, v.to, v.progress())
}

func (v *view) shiftOrigin(origin exact.Vec) {
	v.from.Position = exact.V(v.from.Position).Sub(origin).Vec3()
	v.to.Position = exact.V(v.to.Position).Sub(origin).Vec3()
}

// beginViewed begins the tick of a member that has a view, after its commands.
func (j *Job) beginViewed(i int, later *layers.Stack, dt time.Duration) error {
	s := &j.crowd.seats[i]
	v := &j.crowd.views[i]

	leaps := backstage.Of(s.stack).Leaps()
	v.kept = v.kept && v.level == v.wanted && v.leaps == leaps
	v.leaps = leaps
	if l := v.wanted; l.runsAhead() && l.blends() && v.poses != nil && !v.kept {
		j.keep(s, v, l) // The member will be drawn on its way from here.
	}

	from := s.stack.Root()
	lead := v.nextLead(i, dt)
	span := dt
	if dt >= 0 { // The stack refuses any other.
		span += lead - v.lead
	}
	if err := j.group.Begin(s.stack, later, span); err != nil {
		return err
	}

	if v.level != v.wanted {
		v.level = v.wanted
		s.unposed = true
	}
	v.from = from
	v.lead = lead
	v.span = span
	return nil
}

// keep makes the member's pose the later of the view's two.
func (j *Job) keep(s *seat, v *view, l *level) {
	l.pose(j.pose, s.stack.Plan(), j.goals)
	v.poses.Keep(j.pose)
	if !v.kept {
		v.poses.Keep(j.pose)
		v.kept = true
	}
}

// showAtLevel writes the root and the pose of a member that has ticked at a level of detail.
func (j *Job) showAtLevel(i int) {
	c := j.crowd
	s := &c.seats[i]
	v := &c.views[i]
	l := v.level

	v.to = s.stack.Root()
	if backstage.Of(s.stack).Leaps() != v.leaps { // A listener warped it.
		v.from = v.to
		v.kept = false
	}
	root := v.root()
	c.roots[i] = root.Matrix()
	if c.stride == 0 || l.NoPose {
		return
	}

	due := l.runsAhead() || v.takesTurn(i, s.unposed)
	s.unposed = false
	switch {
	case l.blends():
		c.askForDrawing(i)
		if due || !v.kept {
			j.keep(s, v, l)
		}
		j.drawBetween(i, root)
	case due:
		c.askForDrawing(i)
		l.pose(j.pose, s.stack.Plan(), j.goals)
		j.draw(i, root)
	}
}

// takesTurn counts a tick of the member at an index, and reports whether it poses in it.
// One that is new to its level poses at once.
func (v *view) takesTurn(index int, isNew bool) bool {
	switch {
	case isNew:
		v.wait = index % v.level.Every
	case v.wait == 0:
		v.wait = v.level.Every - 1
	default:
		v.wait--
		return false
	}
	return true
}

// showResting writes the root, and any blend of poses, of a member that is ahead of the crowd.
func (j *Job) showResting(i int) {
	c := j.crowd
	v := &c.views[i]
	root := v.root()
	c.roots[i] = root.Matrix()
	if c.stride > 0 && v.level.blends() {
		c.askForDrawing(i)
		j.drawBetween(i, root)
	}
}

// askForDrawing starts to fetch what drawing a member reads and writes. Members at mixed
// levels are drawn in no order that could be guessed (BenchmarkDistant).
func (c *Crowd) askForDrawing(i int) {
	if v := &c.views[i]; v.level.blends() {
		v.poses.Ask()
	}
	prefetch.Start(c.matricesAt(i), c.stride).Ask()
}

func (j *Job) drawBetween(i int, root layers.Root) {
	v := &j.crowd.views[i]
	fraction := v.progress()
	if !v.level.runsAhead() {
		fraction = 1 - float64(v.wait)/float64(v.level.Every)
	}
	v.poses.At(j.pose, float32(fraction))
	j.draw(i, root)
}

// draw runs the stages that the member's level has on the job's pose, and writes its matrices.
func (j *Job) draw(i int, root layers.Root) {
	s := &j.crowd.seats[i]
	v := &j.crowd.views[i]
	switch p := s.presenter; {
	case p == nil:
	case v.level.NoStages:
		p.continues = false
	default:
		p.followOrigin()
		p.runStages(j.pose, root, s.stack.Now()-v.lead)
	}
	j.writeMatrices(i)
}
