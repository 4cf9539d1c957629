package mannequin

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// handoff is the fraction of a passage's length by which it is in its final state,
// and from which a player may fade to the cycle or the idle that follows.
const handoff = 0.85

// passage describes a way from one steady state to another: a start, a stop, a
// change of gait or a turn on the spot. It gives the root's path and the rhythm
// of the steps, from which the footprints and the carriage follow.
//
// The root travels in a straight line, the way that it faces at the end. The
// left foot lands first and any turn is to the left; see right for the others.
type passage struct {
	length   float64
	from, to *gait   // Forward gaits; nil is the idle stance.
	phase    float64 // Of from at the start: the right foot must be flat and the left in the air.
	ramp     float64 // The time by which the speed has changed.

	turn, turned float64 // How far the root turns, and the time by which it has.

	// The last two strides end in the stance or, if there is a gait to join, the
	// last lands on the first footprint of its cycle, which then takes over.
	strides []stride
}

// stride is one foot's time in the air.
type stride struct {
	leave, land float64   // A foot that starts in the air ignores leave.
	nudge       exact.Vec // Moves a footprint that the final state does not fix.
}

// left returns the passage as it is described.
func (p passage) left() motion { return p.motion(stance()) }

// right returns its mirror image. The stance is not symmetric, so it is
// mirrored twice to come out as itself.
func (p passage) right() motion {
	return p.motion(stance().mirror()).with(func(b *body, _ float64) { *b = b.mirror() })
}

func (p *passage) motion(rest body) motion {
	feet := p.footwork()
	clock := p.clock()
	return motion{
		length: p.length,
		at: func(t float64) body {
			b := p.carriage(rest, clock(t), t)
			b.travel = p.travel(t)
			b.facing = p.facing(t)
			b.feet = feet(t)
			p.lean(&b, t)
			p.lead(&b, t)
			p.balance(&b, t)
			return b
		},
	}
}

// settled returns the time by which the passage is in its final state.
func (p *passage) settled() float64 { return exact.Mul(handoff, p.length) }

// speed returns the forward speed, which is zero for nil, the idle stance.
func (g *gait) speed() float64 {
	if g == nil {
		return 0
	}
	return g.velocity.Z
}

// kick is the slope with which the speed begins to change. A start accelerates
// from its first moment, or it would seem slow to respond.
func (p *passage) kick() float64 {
	if p.from == nil {
		return 1.2
	}
	return 0
}

func (p *passage) speed(t float64) float64 {
	changed := hermite(0, 1, p.kick(), 0, exact.Unlerp(0, p.ramp, t))
	return exact.Lerp(p.from.speed(), p.to.speed(), changed)
}

// travel returns where the root is: the integral of speed, for which Simpson's
// rule is exact since speed is a cubic.
func (p *passage) travel(t float64) exact.Vec {
	s := min(t, p.ramp)
	mean := (p.speed(0) + exact.Mul(4, p.speed(exact.Mul(s, 0.5))) + p.speed(s)) / 6
	return p.course().Scale(exact.Mul(mean, s) + exact.Mul(p.to.speed(), t-s))
}

// course returns the direction in which the root travels.
func (p *passage) course() exact.Vec { return exact.Heading(exact.Radians(p.turn)) }

func (p *passage) facing(t float64) float64 {
	return exact.Mul(p.turn, exact.Smoothstep(exact.Unlerp(0, p.turned, t)))
}

// clock returns the phase of the gaits over time. It is 1 as the first stride
// lands and gains a half with each after it, so the arms keep time with the feet.
func (p *passage) clock() func(t float64) float64 {
	times := []float64{0}
	phases := []float64{0.55}
	for i, s := range p.strides {
		times = append(times, s.land)
		phases = append(phases, 1+exact.Mul(0.5, float64(i)))
	}

	// The phase runs at a gait's own rate where the passage meets one, and else is at rest there.
	last := len(p.strides)
	slopes := make([]float64, last+1)
	if p.from != nil {
		phases[0] = p.phase
		slopes[0] = 1 / p.from.period
	}
	if p.to != nil {
		slopes[last] = 1 / p.to.period
	}
	mean := func(i int) float64 { return (phases[i+1] - phases[i]) / (times[i+1] - times[i]) }
	for i := 1; i < last; i++ {
		slopes[i] = glide(mean(i-1), mean(i))
	}

	return func(t float64) float64 {
		for i := range last {
			span := times[i+1] - times[i]
			if t < times[i+1] {
				return hermite(phases[i], phases[i+1], span*slopes[i], span*slopes[i+1], (t-times[i])/span)
			}
		}
		return phases[last] + exact.Mul(slopes[last], t-times[last])
	}
}

// carriage blends from the first state's pose to the last's. The arms take up a
// gait before it is at full speed, but are the last to come to rest.
func (p *passage) carriage(rest body, phase, t float64) body {
	pose := func(g *gait) body {
		if g == nil {
			return rest
		}
		return g.carriage(phase)
	}

	done := p.settled()
	if p.to != nil {
		done = exact.Mul(0.75, p.ramp)
	}
	return pose(p.from).mix(pose(p.to), exact.Smoothstep(t/done))
}

// lean tips the body into its acceleration and bends the knees to bear it. When
// it brakes, the arms carry on forward.
func (p *passage) lean(b *body, t float64) {
	if p.from == p.to {
		return
	}

	surge := (p.to.speed() - p.from.speed()) / p.ramp // The mean acceleration.
	now := hump(0.35, t/min(p.ramp+0.3, p.settled()))
	tip := p.course().Turned(exact.Radians(-b.facing)).Scale(now * exact.Clamp(3.6*surge, -7, 10))
	b.pelvis.pitch += exact.Mul(0.6, tip.Z)
	b.trunk.pitch += tip.Z
	b.trunk.roll -= exact.Mul(0.8, tip.X)
	b.head.pitch += exact.Mul(0.3, tip.Z)
	b.hips.Y -= exact.Mul(now, 0.009*math.Abs(surge))

	// After hard braking the trunk nods forward over the planted foot.
	braking := max(-surge, 0)
	late := exact.Mul(braking, hump(0.5, exact.Unlerp(exact.Mul(0.35, p.ramp), p.settled(), t)))
	b.trunk.pitch += exact.Mul(1.3, late)
	b.both(func(_ anim.Side, a *arm) {
		a.forward += exact.Mul(2.5, late)
		a.out += exact.Mul(now, math.Abs(surge))
		a.elbow += exact.Mul(now, 4*max(surge, 0))
	})
}

// lead turns the head and then the chest ahead of the root, and lets the arms
// swing wide.
func (p *passage) lead(b *body, t float64) {
	if p.turn == 0 {
		return
	}

	u := t / p.turned
	most := min(exact.Mul(0.4, p.turn), 48)
	look := exact.Mul(most, hump(0.33, u))
	twist := exact.Mul(most, hump(0.45, u))
	b.head.yaw += look
	b.head.pitch += exact.Mul(0.08, twist)
	b.trunk.yaw += exact.Mul(0.33, twist)
	b.hips.Y -= exact.Mul(0.0004, twist)

	swung := exact.Mul(most, hump(0.5, t/p.settled()))
	b.both(func(_ anim.Side, a *arm) {
		a.out += exact.Mul(0.13, swung)
		a.elbow += exact.Mul(0.2, swung)
	})

	// The left arm opens with the leg below it, and further if that steps out.
	opening := hump(0.4, t/(p.strides[0].land+0.3))
	left := &b.arms[anim.Left]
	left.out += exact.Mul(opening, 4+exact.Mul(3.5, p.to.speed()))
	left.forward -= exact.Mul(opening, 6+exact.Mul(3, p.to.speed()))
}

// balance shifts the weight off each foot that steps at a low speed. At higher
// ones the gait's own sway does that.
func (p *passage) balance(b *body, t float64) {
	for i, s := range p.strides {
		slow := 1 - exact.Unlerp(0.2, 1.3, p.speed(exact.Lerp(s.leave, s.land, 0.5)))
		now := hump(0.45, exact.Unlerp(max(s.leave-0.2, 0), min(s.land+0.15, p.settled()), t))
		away := exact.Mul(-outward(sides[i%2]), slow*now)
		b.hips.X += exact.Mul(0.035, away)
		b.pelvis.roll += exact.Mul(1.5, away)
	}
}
