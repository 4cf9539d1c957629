package layers

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The travel of a start and of a stop may be scaled this much.
const (
	leastStartScale, mostStartScale = 0.7, 1.3
	leastStopScale, mostStopScale   = 0.6, 1.3
)

// pickManeuver begins a maneuver if one suits. It reports whether one will once
// the right foot comes round, so that the speed should be held until then. No
// maneuver may be playing, and there must be room for a voice.
func (c *choice) pickManeuver(b *body, m *mover, w *wish, speed, dt float64) (waiting bool) {
	g := &c.gait
	mv := &c.maneuver
	if w.steered {
		c.pickSteered(b, m, w, speed)
		return false
	}
	if g.next.amount == 0 && m.still() {
		if m.turning {
			turn := b.content().maneuvers.turns.nearest(b, m.turn(b))
			mv.begin(b, turn, pivoting, standing, 0)
		} else if w.going && !w.blended && (m.routed() || !mv.hinted) {
			mv.depart(b, w)
		}
		return false
	}

	// The rest all begin from a gait that is going straight ahead.
	if w.blended || g.way != forwardWay || g.next.amount < 0.2 || math.Abs(w.off) > straight {
		return false
	}
	if mv.braking && !w.going {
		return c.beginInStep(b, mv.plantedStops(b, speed), halting, standing, dt)
	}
	if w.final {
		c.arrive(b, w, speed, dt)
	}
	if mv.playing() || !m.routed() {
		return false
	}
	return c.changeGait(b, w, speed, dt)
}

// travel returns how far the clip takes the root before its handoff.
func (clip maneuverClip) travel(b *body) float64 {
	played := &b.def.clips[clip.id]
	handoff := exact.Scale(played.length, b.config.Locomotion.Handoff)
	return exact.Mul(played.path.At(handoff).Position.Len(), b.scale)
}

// nearest returns the clip for an angle. A missing 180° clip falls back on the
// 90° one, if that can be bent far enough.
func (clips *clipsByTurn) nearest(b *body, angle float64) maneuverClip {
	c := &b.config.Locomotion
	size := math.Abs(angle)
	quarter, half := left90, left180
	if angle < 0 {
		quarter, half = right90, right180
	}

	turn := noTurn
	nominal := 0.0
	switch {
	case size >= exact.Radians(c.Turn180Angle) && clips[half].id != 0:
		turn = half
		nominal = math.Pi
	case size >= exact.Radians(c.TurnAngle)-1e-6:
		turn = quarter
		nominal = math.Pi / 2
	}

	if math.Abs(size-nominal) > mostBend {
		return maneuverClip{}
	}
	return clips[turn]
}

// depart begins a start, if there is one near the speed and the way is long enough
// to stop after it.
func (mv *maneuver) depart(b *body, w *wish) {
	const margin = 1.2
	mv.hinted = true

	stride := b.strideFor(w.cruise)
	clip := b.content().maneuvers.starts[stride].nearest(b, w.off)
	if w.steered {
		clip.skip = clip.onset
	}
	scale := w.cruise / b.strideSpeed(stride)
	braking := w.cruise * w.cruise / (2 * b.config.Locomotion.Acceleration)
	needed := exact.Mul(margin, exact.Mul(clip.travel(b), scale)+braking)

	if scale > leastStartScale && scale < mostStartScale && w.left > needed {
		mv.heading = b.root.Yaw + w.off
		mv.begin(b, clip, departing, stride, scale)
	}
}

// changeGait begins a change between walk and jog, if the speed is near one's own
// and the wish near the other's. It reports whether it is waiting to.
func (c *choice) changeGait(b *body, w *wish, speed, dt float64) (waiting bool) {
	from := b.strideFor(speed)
	to := b.strideFor(w.cruise)
	near := func(speed float64, stride int32) bool { return math.Abs(speed/b.strideSpeed(stride)-1) < 0.2 }
	if from == to || !near(speed, from) || !near(w.cruise, to) {
		return false
	}

	changes := &b.content().maneuvers.changes[to]
	if w.left < 2*max(changes[anim.Left].travel(b), changes[anim.Right].travel(b)) {
		return false
	}
	return c.beginInStep(b, changes[:], departing, to, dt)
}

// beginInStep begins the clip that the gait is in step with, or else reports
// whether there is one to wait for.
func (c *choice) beginInStep(b *body, clips []maneuverClip, kind maneuverKind, stride int32, dt float64) (waiting bool) {
	clip, exists := c.gait.inStep(b, clips, dt)
	c.maneuver.begin(b, clip, kind, stride, 1)
	return exists && !c.maneuver.playing()
}

// inStep returns the clip whose first frame the gait is nearest to in this
// interval, if any, and whether there is one that it will come to.
func (g *gait) inStep(b *body, clips []maneuverClip, dt float64) (now maneuverClip, exists bool) {
	phase := g.clock.Phase(b.now)
	advance := exact.Mul(g.clock.Speed(), dt)
	for _, clip := range clips {
		if clip.id != 0 && advance > 0 {
			exists = true

			// The window is a little wider than the interval, so that a change of rate
			// cannot step over it.
			if exact.Frac(clip.entry-phase+exact.Mul(advance, 0.6)) < 1.2*advance {
				return clip, true
			}
		}
	}
	return maneuverClip{}, exists
}

// plantedStops returns the stops that suit a speed.
func (mv *maneuver) plantedStops(b *body, speed float64) []maneuverClip {
	c := &b.config.Locomotion
	set := b.content()
	stride := b.strideFor(speed)
	switch {
	case mv.covered < c.PlantedStopTravel:
		return nil
	case set.stances[0].listed && speed > mostStopScale*b.strideSpeed(stride):
		return nil // It is in a faster gait than any stop was made for.
	case speed < c.SlowStopFraction*set.strides[walkStride].speed*b.scale:
		return set.maneuvers.slow[:]
	case stride == jogStride || c.PlantedWalkStops:
		return set.maneuvers.stops[stride][:]
	}
	return nil
}

// arrive begins a stop at the step where it needs the least scaling to end at the goal.
func (c *choice) arrive(b *body, w *wish, speed, dt float64) {
	stops := c.maneuver.plantedStops(b, speed)
	clip, _ := c.gait.inStep(b, stops, dt)
	if clip.id == 0 {
		return
	}

	// The next chance is a cycle away, or half of one with a stop for each foot.
	toNext := speed / c.gait.clock.Speed()
	if len(stops) == 2 && stops[anim.Left].id != 0 && stops[anim.Right].id != 0 {
		toNext = exact.Mul(toNext, 0.5)
	}

	// Of two scales on either side of 1, the greater is the nearer if their product is under 1.
	travel := clip.travel(b)
	scale := w.left / travel
	nextScale := (w.left - toNext) / travel
	fits := scale >= leastStopScale && scale <= mostStopScale
	if fits && (nextScale < leastStopScale || scale*nextScale < 1) {
		c.maneuver.begin(b, clip, arriving, standing, 1)
	}
}

// timedCycles is how far ahead of a stop the gait begins to be timed for it.
const timedCycles = 5

// nearsStop reports whether a goal is so near that the rate may be needed for a stop, given the distance of a cycle.
func (mv *maneuver) nearsStop(cycle float64) bool {
	return mv.left > 0 && mv.left < (timedCycles+1)*cycle
}

// timeStop adjusts the gait's rate so that a stop's first frame comes round just
// as the goal is that stop's travel away, the way that a long jumper adjusts the
// last few strides. frequency is the cycles in a second at a rate of 1.
func (c *choice) timeStop(b *body, speed, rate, frequency float64) float64 {
	const (
		leastCycles = 0.25 // A miss is spread over no fewer.
		excessCost  = 10   // Of the rate that the config's limits refuse, against that which they allow.
	)
	config := &b.config.Locomotion
	mv := &c.maneuver
	if mv.left == 0 || mv.playing() || speed == 0 {
		return rate
	}

	// While the walk gives way to the jog, the cycle and the choice of stops both keep changing.
	// The rate would leap between its limits after them, and jerk the swinging foot.
	set := b.content()
	jog := set.strides[jogStride].clip
	if c.gait.next.shareOf(set, jog) > c.gait.previous.shareOf(set, jog) {
		return rate
	}

	best := rate
	least := math.Inf(1)
	for _, clip := range mv.plantedStops(b, speed) {
		cycles := exact.Mul((mv.left-clip.travel(b))/speed, frequency) // To its start, at a rate of 1.
		if clip.id == 0 || cycles <= 0 || cycles > timedCycles {
			continue
		}

		// The gait would be this far past the clip's entry, so it may slow down or catch up.
		over := exact.Frac(c.gait.clock.Phase(b.now) + exact.Mul(cycles, rate) - clip.entry)
		for _, miss := range [...]float64{-over, 1 - over} {
			wanted := rate + miss/max(cycles, leastCycles)
			allowed := exact.Clamp(wanted, config.RateMin, config.RateMax)
			cost := math.Abs(allowed-rate) + exact.Mul(excessCost, math.Abs(wanted-allowed))
			if cost < least {
				best = allowed
				least = cost
			}
		}
	}
	return best
}
