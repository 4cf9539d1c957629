package layers

import (
	"cmp"
	"math"

	"github.com/poise/poise/internal/exact"
)

// flight is the root's way up and down through a jump or a fall. The mover still
// takes it along the level. On a platform, its speeds and rises are relative to that.
type flight struct {
	climb  float64 // The speed upwards: at the end of the interval, or as a host last reported it.
	rise   float64 // Through the interval.
	height float64 // The sum of the rises since it left the ground.
	floor  float64 // The height in the world of what it left, which stands in for ground that is not known.

	aloft    bool
	driven   bool // Whether the mover makes the rise, and not a host.
	reported bool // Whether a host has said that it is in the air.
	timed    bool // Whether that host has given a speed upwards or downwards.
	touching bool // Whether the interval ends on the ground.
	held     bool // Whether a motion warp had the height in the last interval, and had yet to end.
}

// leastJump is the fraction of a walking pace above which a host that leaves the ground has jumped.
const leastJump = 0.75

// plan sets the rise for an interval of dt seconds, at whose end the root would
// otherwise be at a point.
func (f *flight) plan(b *body, dt float64, point exact.Vec) {
	const earth = 9.81
	gravity := cmp.Or(b.config.Locomotion.Gravity, earth)
	before := f.climb
	f.rise = 0
	if f.held {
		f.held = false // Until the warp says so again.
		return
	}

	if f.driven || !f.timed {
		f.climb -= exact.Mul(gravity, dt)
	}
	if !f.driven {
		return // For a host that gives no speed, that was a guess at it.
	}

	f.rise = exact.Mul(before+f.climb, dt/2)
	clearance := f.clearance(b, point)
	if f.climb < 0 && clearance+f.rise <= 0 {
		// Ground that has come up to meet it is climbed as a step is, once it has landed.
		f.rise = -max(clearance, 0)
		f.climb = -math.Sqrt(exact.Mul(before, before) - exact.Mul(2*gravity, f.rise))
		f.touching = true
	}
	f.height += f.rise
}

// clearance returns how far a point is above whatever ends the flight.
func (f *flight) clearance(b *body, point exact.Vec) float64 {
	switch {
	case b.hosted && f.reported:
		return farthest // The host will say.
	case b.hosted:
		return f.height
	case b.ground == nil:
		return point.Y - f.floor
	}

	if g, ok := b.askGround(point); ok {
		return point.Y - float64(g.Height)
	}
	if b.falls() {
		return farthest
	}
	return point.Y - f.floor
}

// falls reports whether the built-in mover drops off ledges.
func (b *body) falls() bool {
	return b.config.Locomotion.FallHeight > 0 && b.ground != nil && !b.hosted
}

// overLedge reports whether the ground under a point is too far down to step to. The mover must fall.
func (b *body) overLedge(point exact.Vec) bool {
	g, ok := b.askGround(point)
	return !ok || point.Y-float64(g.Height) > exact.Mul(b.config.Locomotion.FallHeight, b.scale)
}

// planFlight takes any flight through the interval, whose level step has been planned.
func (l *locomotion) planFlight() {
	b := l.body
	f := &l.intent.flight
	point := b.root.Position.Add(l.step.Position.Level())
	if !f.aloft && b.falls() && l.footing.placed && b.overLedge(point) {
		l.takeOff(0, false)
		f.driven = true
	}

	if f.aloft {
		l.step.Position.Y = 0
		f.plan(b, exact.Seconds(l.interval.length()), point)
	}
}

// jump launches the root at a speed upwards, from the next interval on.
func (l *locomotion) jump(speed float64) {
	b := l.body
	if m := &l.intent.mover; b.hosted && !m.busy() {
		m.velocity = l.intent.host.velocity
	}
	l.takeOff(speed, true)
	l.intent.flight.driven = true
}

// takeOff begins a flight at a speed upwards, or gives one that has begun that speed.
func (l *locomotion) takeOff(climb float64, jumped bool) {
	b := l.body
	f := &l.intent.flight
	if !f.aloft {
		*f = flight{aloft: true, floor: b.root.Position.Y}
	}
	f.climb = climb
	f.touching = false
	f.held = false

	name := "fall"
	if jumped {
		name = "jump"
	}
	b.emit(Event{Time: b.now, Type: EventTakeOff, Port: PortLocomotion, Name: name, Position: b.shown().Position.Vec3()})
	l.awake = true
	l.choice.takeOff(b, &l.intent.mover, jumped)
}

// land ends the flight.
func (l *locomotion) land() {
	b := l.body
	impact := float64(float32(max(-l.intent.flight.climb, 0))) // Its last bits depend on the tick rate.
	l.endFlight()

	clip := l.choice.land(b, impact)
	b.emit(Event{
		Time:     b.now,
		Type:     EventLanded,
		Port:     PortLocomotion,
		Name:     clip,
		Position: b.shown().Position.Vec3(),
		Args:     [4]float64{impact},
	})
}

func (l *locomotion) endFlight() {
	m := &l.intent.mover
	if l.body.hosted && l.intent.flight.driven && !m.routed() && !m.stick.used {
		m.velocity = exact.Vec{} // It only carried the host's through the air.
	}
	l.intent.flight = flight{}
}

// reportFlight acts on what a host says of being in the air.
func (l *locomotion) reportFlight(h *Host) {
	f := &l.intent.flight
	timed := h.Velocity[1] != 0
	climb := 0.0
	if timed {
		climb = float64(h.Velocity[1]) - l.footing.platformClimb()
	}

	switch {
	case h.Airborne && !f.aloft:
		l.takeOff(climb, climb > leastJump*l.body.walkingPace())
		f.reported = true
		f.timed = timed
	case h.Airborne:
		f.reported = true
		f.touching = false
		if !f.driven && timed {
			f.climb = climb
			f.timed = true
		}
	case f.reported:
		f.climb = min(f.climb, climb)
		l.land()
	}
}
