package gaze

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

const (
	// A target that moves by more than 3° at once has leapt. The eyes follow anything slower.
	leapCos = 0.99863
	// Only a warp takes an idle look or the path 45° from where it was a moment before.
	lostCos = 0.70711
	// The eyes are never aimed further round than this from the head. They are at their limit
	// long before, and would flip to the other one as a target crossed behind.
	widestSight = 90 * degree
	// The character goes on looking over one shoulder until a target is this far round.
	furthestRound = 210 * degree
)

// focus is where the eyes are. They stay on a target as it moves, and jump to a new one.
type focus struct {
	placed bool   // Whether it has had a target.
	target target // The one that they are on, or jumping to.
	yaw    float64
	sight  mgl32.Vec3 // Where they look at the end of the last tick, in model space.

	waiting    bool // Whether they are about to leave for a new target.
	shiftStart time.Duration
	shiftAngle float64

	from     bearing // Where the last jump began.
	jumpFrom time.Duration
	jumpTo   time.Duration
}

// notice follows the wanted target, or if it is a new one or has leapt, has the eyes go there shortly.
func (f *focus) notice(t *tables, now time.Duration, v *view, wanted *target, fresh bool) {
	if !f.placed {
		f.placed = true
		f.target = target{point: v.pointAt(exact.Forward.Scale(t.Path.Near)), source: Idle}
	}
	if f.waiting || !fresh && wanted.point == f.target.point {
		return
	}

	from := v.wayTo(f.target.point)
	to := v.wayTo(wanted.point)

	// One that travels with the character has not leapt, however far it has gone in the world.
	if !fresh && (within(from, to, leapCos) || within(exact.V(f.sight).Sub(v.eye), to, leapCos)) {
		f.target = *wanted
		return
	}

	// An idle look or a path means nothing once a warp has left it behind.
	if f.target.source == Idle || f.target.source == Path {
		if was := exact.Heading(f.yaw); !within(from, was, lostCos) {
			from = was.Scale(t.Path.Near)
			f.target.point = v.pointAt(from)
		}
	}

	f.waiting = true
	f.shiftStart = now + t.Eyes.Latency
	f.shiftAngle = from.Angle(to)
}

// jumpIfDue sends the eyes to the target that is now wanted, if they have waited long enough.
func (l *Layer) jumpIfDue(now time.Duration, v *view) {
	f := &l.state.focus
	if !f.waiting || now < f.shiftStart {
		return
	}

	wanted := &l.state.attention.target
	headYaw := l.state.carriage.yaw.angle
	to := v.bear(wanted.point, 0)

	// A target that is well behind is looked for over the shoulder that the head is at.
	if math.Abs(headYaw) > 30*degree && to.yaw*headYaw < 0 && math.Abs(to.yaw) > 2*math.Pi-furthestRound {
		to.yaw += math.Copysign(2*math.Pi, headYaw)
	}

	f.waiting = false
	l.jump(f.shiftStart, v, wanted, to)
}

// jump begins a jump of the eyes to a target, which has a bearing.
func (l *Layer) jump(now time.Duration, v *view, wanted *target, to bearing) {
	f := &l.state.focus
	c := &l.state.carriage
	eyes := &l.tables.Eyes

	f.from = f.bearingAt(now, v, c.yaw.angle)
	f.target = *wanted
	f.yaw = to.yaw

	to = to.before(c.yaw.angle)
	degrees := exact.Degrees(span(to.yaw-f.from.yaw, to.pitch-f.from.pitch))
	f.jumpFrom = now
	f.jumpTo = now + eyes.Jump + exact.Scale(eyes.PerDegree, degrees)

	if l.hasEyes {
		c.wait(now + l.tables.Head.Delay)
	} else {
		c.wait(now)
	}
}

// track returns the target's bearing, and changes shoulders if that has gone too far round.
func (l *Layer) track(now time.Duration, v *view) bearing {
	f := &l.state.focus
	b := v.bear(f.target.point, f.yaw)
	if math.Abs(b.yaw) > furthestRound {
		b.yaw = exact.Wrap(b.yaw)
		l.jump(now, v, &f.target, b)
	}
	f.yaw = b.yaw
	return b
}

// before returns the nearest bearing that lies before a head at some yaw.
func (b bearing) before(headYaw float64) bearing {
	b.yaw = exact.Clamp(b.yaw, headYaw-widestSight, headYaw+widestSight)
	return b
}

// bearingAt returns where the eyes look at a time in the step.
func (f *focus) bearingAt(now time.Duration, v *view, headYaw float64) bearing {
	to := v.bear(f.target.point, f.yaw).before(headYaw)
	if now >= f.jumpTo {
		return to
	}
	progress := exact.Unlerp(float64(f.jumpFrom), float64(f.jumpTo), float64(now))
	return f.from.lerp(to, exact.Smoothstep(progress))
}

// sightAt is bearingAt as a point in model space.
func (f *focus) sightAt(now time.Duration, v *view, headYaw float64) exact.Vec {
	way := v.wayTo(f.target.point)
	plain := now >= f.jumpTo && math.Abs(f.yaw-headYaw) < widestSight-10*degree && way.Dot(way) > v.nearest*v.nearest
	if !plain {
		way = f.bearingAt(now, v, headYaw).way()
	}
	return v.eye.Add(way)
}
