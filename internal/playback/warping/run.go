package warping

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// Run is one pass through a span. The zero value has yet to begin.
//
// The root's travel is the sum of three parts: the clip's own; what that lacked at the start,
// in proportion to the clip's progress, which scales and bends it; and whatever has come between
// since, such as a move of the target, which is made up over the time that is left.
type Run struct {
	start   exact.Vec     // Where the root was as the run began.
	lack    exact.Vec     // From where the clip would then have ended to where it should.
	heading float64       // The yaw in the world of the clip's path.
	entry   time.Duration // The time in the clip at which it began.

	begun, over bool
	reverse     bool
	byTravel    bool // Whether progress goes by the clip's travel, and not by time.
	limited     bool
	_           [3]byte
}

// Pass is a step's worth of playing, which starts inside the span.
type Pass struct {
	From, To time.Duration // In the clip.
	Wraps    bool          // Whether the clip has come to its end and begun again.
	Reverse  bool
}

// Outcome is what a step does. Its lengths are the world's.
type Outcome struct {
	Move    exact.Place // In place of the clip's root motion.
	Limited bool        // Whether the target has just been found to be beyond the limit of stretch.
	Ended   bool
	Short   float64 // With either: by how far the target will be missed, or was.
	Arrived bool    // Whether it has ended at the target.
	Lifts   bool    // Whether the warp has the root's height, so that Move undoes the body's Flown.
}

// Over reports whether the run has come to the end of its span, or been given up.
func (r *Run) Over() bool { return r.over }

// ShiftOrigin subtracts a new origin of the world.
func (r *Run) ShiftOrigin(origin exact.Vec) {
	if r.begun {
		r.start = r.start.Sub(origin)
	}
}

// nearEnough is the metres within which a run counts as having arrived.
const nearEnough = 0.01

// course is a run with all that one step of it is given.
type course struct {
	*Run
	span   *Span
	rules  Rules
	target *Target
	body   Body
}

// Step moves the run through a pass. A run that is turned round begins afresh.
func (r *Run) Step(span *Span, rules Rules, target *Target, body *Body, pass Pass) (out Outcome) {
	c := course{Run: r, span: span, rules: rules, target: target, body: *body}
	if c.hasHeight() && body.Exposure > 0.5 {
		out.Lifts = true
		c.body.Root.Position.Y -= body.Flown
	}
	if !r.begun || r.reverse != pass.Reverse || c.elapsed(pass.From) < 0 {
		c.begin(pass)
	}
	if pass.Wraps || !span.Ahead(pass.To, r.reverse) {
		pass.To = c.end()
		out.Ended = true
	}

	wanted := c.wanted()
	arrival := c.withinLimit(wanted)
	out.Move = exact.Place{}.Plus(c.move(arrival, pass), body.Exposure)
	out.Short = c.levelled(wanted.Position.Sub(arrival.Position)).Len()
	beyond := out.Short > 0
	if out.Lifts {
		out.Move.Position.Y -= body.Flown
	}

	// A root that has been put far away is not dragged back.
	if lost := !(body.Root.Position.Sub(r.start).Len() <= 2*c.reach()); lost || !out.Move.Position.Finite() {
		out.Move = exact.Place{}
		out.Lifts = false
		out.Ended = true
		beyond = true
	}
	if out.Ended {
		reached := body.Root.Position.Add(out.Move.Position)
		out.Short = c.levelled(wanted.Position.Sub(reached)).Len()
		out.Arrived = out.Short < c.metres(nearEnough)
	}

	out.Limited = beyond && !r.limited
	r.limited = r.limited || beyond
	r.over = out.Ended
	return out
}

func (c *course) begin(pass Pass) {
	*c.Run = Run{
		start:   c.body.Root.Position,
		heading: c.body.Root.Yaw - c.span.path.At(pass.From).Yaw,
		entry:   pass.From,
		begun:   true,
		reverse: pass.Reverse,
	}
	c.byTravel = c.goesSomewhere()

	ownEnd := c.start.Add(c.travel(c.entry, c.end()))
	c.lack = c.levelled(c.withinLimit(c.wanted()).Position.Sub(ownEnd))
}

func (c *course) end() time.Duration { return c.span.end(c.reverse) }

// travel returns the clip's own move between two of its times, in the world.
func (c *course) travel(from, to time.Duration) exact.Vec {
	path := c.span.path
	return path.At(to).Position.Sub(path.At(from).Position).Scale(c.body.Scale).Turned(c.heading)
}

// turn returns the clip's own turn between two of its times.
func (c *course) turn(from, to time.Duration) float64 {
	return c.span.path.At(to).Yaw - c.span.path.At(from).Yaw
}

// metres returns a length in the world, at the character's size.
func (c *course) metres(n float64) float64 { return exact.Mul(n*c.body.Metre, c.body.Scale) }

// leastTravel is the metres below which a way has no direction to speak of.
const leastTravel = 0.1

// goesSomewhere reports whether the clip's travel can be scaled. One that strays far beyond
// where it ends, as a lunge that comes back does, would be thrown out further still.
func (c *course) goesSomewhere() bool {
	const (
		samples   = 16
		mostStray = 1.5
	)
	whole := c.travel(c.entry, c.end()).Len()
	for i := 1; i < samples; i++ {
		at := exact.LerpTime(c.entry, c.end(), float64(i)/samples)
		if c.travel(c.entry, at).Len() > mostStray*whole {
			return false
		}
	}
	return whole >= c.metres(leastTravel)
}

// elapsed returns the fraction of the run's time that lies before a time of the clip.
func (c *course) elapsed(at time.Duration) float64 {
	if at == c.end() {
		return 1
	}
	return float64(at-c.entry) / float64(c.end()-c.entry)
}

// progress goes from 0 at the run's entry to 1 at its end.
func (c *course) progress(at time.Duration) float64 {
	if !c.byTravel {
		return exact.Smoothstep(c.elapsed(at))
	}
	whole := c.travel(c.entry, c.end())
	return c.travel(c.entry, at).Dot(whole) / whole.Dot(whole)
}

// unmade returns how much of a difference, had it been there from the start, would be left at a
// time. It starts gently, and is nearly gone by the last third, when feet are planted. Its end
// is a cube, so that a target which moves steadily is met at a steady speed.
func (c *course) unmade(at time.Duration) float64 {
	t := c.elapsed(at)
	left := 1 - t
	return exact.Mul(left*left*left, 1+exact.Mul(3, t))
}

// wanted returns where the root must end for the root or the joint to be at the target.
func (c *course) wanted() exact.Place {
	offset := c.span.offset(c.rules.Joint, c.reverse).Scale(c.body.Scale)
	yaw := c.target.yaw
	if c.target.freeYaw {
		yaw = c.heading + c.span.path.At(c.end()).Yaw
		ownWay := c.travel(c.entry, c.end()).Add(offset.Turned(yaw)).Level()
		way := c.target.position.Sub(c.start).Level()
		if min(ownWay.Len(), way.Len()) >= c.metres(leastTravel) {
			yaw += way.Yaw() - ownWay.Yaw()
		}
	}
	return exact.Place{Position: c.target.position.Sub(offset.Turned(yaw)), Yaw: yaw}
}

// reach returns how far from its start the root may end. A clip that travels less than a metre
// counts as travelling one, or one that plays in place could go nowhere.
func (c *course) reach() float64 {
	return exact.Mul(c.rules.Stretch, max(c.travel(c.entry, c.end()).Len(), c.metres(1)))
}

func (c *course) withinLimit(wanted exact.Place) exact.Place {
	way := c.levelled(wanted.Position.Sub(c.start))
	if reach := c.reach(); way.Len() > reach {
		wanted.Position = c.start.Add(way.Scale(reach / way.Len()))
	}
	return wanted
}

// hasHeight reports whether the root's height is the warp's to make up.
func (c *course) hasHeight() bool { return !c.rules.Level && !c.body.OnGround }

// levelled drops the height from a difference, unless the warp has that.
func (c *course) levelled(v exact.Vec) exact.Vec {
	if c.hasHeight() {
		return v
	}
	return v.Level()
}

// lackBetween returns the part of the lack that is made up between two values of progress. A clip
// may go past its end and come back, but the height must not, since the floor may be there.
func (c *course) lackBetween(from, to float64) exact.Vec {
	part := c.lack.Scale(to - from)
	part.Y = exact.Mul(c.lack.Y, exact.Clamp(to, 0, 1)-exact.Clamp(from, 0, 1))
	return part
}

// move returns the root's move through a pass, on its way to an arrival.
func (c *course) move(arrival exact.Place, pass Pass) exact.Place {
	root := c.body.Root
	before := c.progress(pass.From)
	planned := c.travel(pass.From, pass.To).Add(c.lackBetween(before, c.progress(pass.To)))
	plannedEnd := root.Position.Add(c.travel(pass.From, c.end())).Add(c.lackBetween(before, 1))

	off := exact.Place{
		Position: c.levelled(arrival.Position.Sub(plannedEnd)),
		Yaw:      exact.Wrap(arrival.Yaw - root.Yaw - c.turn(pass.From, c.end())),
	}
	fraction := 1 - c.unmade(pass.To)/c.unmade(pass.From)
	return exact.Place{Position: planned, Yaw: c.turn(pass.From, pass.To)}.Plus(off, fraction)
}
