package layers

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// chooseManeuver begins a maneuver if one suits. It reports whether one will once
// the right foot comes round, so that the speed should be held until then.
func (l *locomotion) chooseManeuver(in *intent, speed, h float64) (waiting bool) {
	b := l.body
	m := &l.mover
	mv := &l.maneuver
	clips := &b.content().maneuvers
	if l.gait.next.amount == 0 && m.velocity == (exact.Vec{}) && m.spin == 0 {
		if m.turning {
			l.begin(l.byAngle(&clips.turns, m.turn(b)), pivoting, standing, 0)
		} else if in.going && (m.routed() || !mv.hinted) {
			l.depart(in)
		}
		return false
	}
	if l.gait.way != walkStride || l.gait.next.amount < 0.2 || math.Abs(in.off) > straight {
		return false
	}
	if mv.braking && !in.going {
		stop, waiting := l.inStep(l.plantedStops(speed), h)
		return !l.begin(stop, halting, standing, 1) && waiting
	}
	if in.final && l.arrive(in, speed, h) || !m.routed() {
		return false
	}
	from := l.strideFor(speed)
	to := l.strideFor(in.cruise)
	near := func(speed float64, stride int32) bool {
		return math.Abs(speed/(b.content().strides[stride].speed*b.scale)-1) < 0.2
	}
	changes := clips.changes[to][:]
	if from == to || !near(speed, from) || !near(in.cruise, to) || in.left < 2*max(l.travel(changes[0]), l.travel(changes[1])) {
		return false
	}
	change, waiting := l.inStep(changes, h)
	return !l.begin(change, departing, to, 1) && waiting
}

// strideFor returns the walk or the jog, whichever is nearer a speed.
func (l *locomotion) strideFor(speed float64) int32 {
	s := &l.body.content().strides
	if s[jogStride].clip != 0 && 2*speed > (s[walkStride].speed+s[jogStride].speed)*l.body.scale {
		return jogStride
	}
	return walkStride
}

// travel returns how far a clip takes the root before its handoff.
func (l *locomotion) travel(clip maneuverClip) float64 {
	b := l.body
	p := &b.def.clips[clip.id]
	return exact.Mul(p.path.At(exact.Scale(p.length, b.config.Locomotion.Handoff)).Position.Len(), b.scale)
}

// byAngle returns the clip for an angle. A missing 180° clip falls back on
// the 90° one, if that can be bent far enough.
func (l *locomotion) byAngle(clips *[angleSlots]maneuverClip, angle float64) maneuverClip {
	c := &l.body.config.Locomotion
	size := math.Abs(angle)
	right := 0
	if angle < 0 {
		right = 1
	}
	slot := forwardSlot
	nominal := 0.0
	switch {
	case size >= exact.Radians(c.Turn180Angle) && clips[left180Slot+right].id != 0:
		slot = left180Slot + right
		nominal = math.Pi
	case size >= exact.Radians(c.TurnAngle)-1e-6:
		slot = left90Slot + right
		nominal = math.Pi / 2
	}
	if math.Abs(size-nominal) > mostBend {
		return maneuverClip{}
	}
	return clips[slot]
}

// depart begins a start, if there is one near the speed and room to stop after it.
func (l *locomotion) depart(in *intent) {
	b := l.body
	mv := &l.maneuver
	stride := l.strideFor(in.cruise)
	clip := l.byAngle(&b.content().maneuvers.starts[stride], in.off)
	scale := in.cruise / (b.content().strides[stride].speed * b.scale)
	braking := in.cruise * in.cruise / (2 * b.config.Locomotion.Acceleration)
	mv.hinted = true
	if scale > 0.7 && scale < 1.3 && in.left > exact.Mul(1.2, exact.Mul(l.travel(clip), scale)+braking) {
		mv.heading = b.root.Yaw + in.off
		l.begin(clip, departing, stride, scale)
	}
}

// plantedStops returns the stops that suit a speed.
func (l *locomotion) plantedStops(speed float64) []maneuverClip {
	b := l.body
	c := &l.body.config.Locomotion
	clips := &b.content().maneuvers
	switch stride := l.strideFor(speed); {
	case l.maneuver.covered < c.PlantedStopTravel:
	case speed < c.SlowStopFraction*b.content().strides[walkStride].speed*b.scale:
		return clips.slow[:]
	case stride == jogStride || c.PlantedWalkStops:
		return clips.stops[stride][:]
	}
	return nil
}

// inStep returns the clip whose first frame the gait is nearest to in this
// interval, if any, and whether there is one to wait for.
func (l *locomotion) inStep(clips []maneuverClip, h float64) (now maneuverClip, exists bool) {
	phase := l.gait.clock.Phase(l.body.now)
	advance := exact.Mul(l.gait.clock.Speed(), h)
	for _, clip := range clips {
		if clip.id != 0 && advance > 0 {
			// A little slack, so that a change of rate cannot step over it.
			exists = true
			if exact.Frac(clip.entry-phase+exact.Mul(advance, 0.6)) < 1.2*advance {
				return clip, true
			}
		}
	}
	return maneuverClip{}, exists
}

// arrive begins a stop at the step where it needs the least scaling to end at the goal.
func (l *locomotion) arrive(in *intent, speed, h float64) bool {
	stops := l.plantedStops(speed)
	clip, _ := l.inStep(stops, h)
	if clip.id == 0 {
		return false
	}
	toNext := speed / l.gait.clock.Speed()
	if len(stops) == 2 && stops[0].id != 0 && stops[1].id != 0 {
		toNext = exact.Mul(toNext, 0.5)
	}
	travel := l.travel(clip)
	now := in.left / travel
	next := (in.left - toNext) / travel
	return now >= leastStopScale && now <= mostStopScale && (next < leastStopScale || now*next < 1) && l.begin(clip, arriving, standing, 1)
}

// timeStop adjusts the gait's rate so that a stop's first frame comes round just
// as the goal is that stop's travel away, the way that a long jumper adjusts the
// last few strides. authored is the cycles in a second at a rate of 1.
func (l *locomotion) timeStop(speed, rate, authored float64) float64 {
	const mostCycles = 5
	c := &l.body.config.Locomotion
	mv := &l.maneuver
	if mv.left == 0 || mv.kind != noManeuver || speed == 0 {
		return rate
	}
	best := rate
	least := math.Inf(1)
	for _, clip := range l.plantedStops(speed) {
		cycles := exact.Mul((mv.left-l.travel(clip))/speed, authored) // To its start, at a rate of 1.
		if clip.id == 0 || cycles <= 0 || cycles > mostCycles {
			continue
		}
		over := exact.Frac(l.gait.clock.Phase(l.body.now) + exact.Mul(cycles, rate) - clip.entry)
		for _, miss := range [...]float64{-over, 1 - over} {
			wanted := rate + miss/max(cycles, 0.25)
			allowed := exact.Clamp(wanted, c.RateMin, c.RateMax)
			if cost := math.Abs(allowed-rate) + exact.Mul(10, math.Abs(wanted-allowed)); cost < least {
				best = allowed
				least = cost
			}
		}
	}
	return best
}

// halt cancels the mover's orders. It brakes or takes a planted stop, or else
// the root stands still at once under an abrupt stop.
func (l *locomotion) halt(gracefully bool) {
	b := l.body
	m := &l.mover
	mv := &l.maneuver
	m.cancel(b)
	mv.braking = gracefully && !b.hosted
	if gracefully {
		return
	}
	speed := m.velocity.Len()
	if mv.kind != noManeuver {
		l.handOver()
	}
	m.velocity = exact.Vec{}
	m.spin = 0
	l.step = exact.Place{}
	if !b.hosted && l.gait.next.amount > 0.5 && l.gait.way == walkStride && speed > 0 {
		l.begin(b.content().maneuvers.abrupt[l.strideFor(speed)], halting, standing, 0)
	}
}
