package layers

import (
	"math"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// A route can wait for the right foot, but a stick cannot. So under one, a start
// begins where its clip gets going, and a stop part of the way in, where its feet are
// as the gait's are now.

// pickSteered begins a start, a pivot or a stop if one suits the stick.
func (c *choice) pickSteered(b *body, m *mover, w *wish, speed float64) {
	g := &c.gait
	mv := &c.maneuver
	standing := g.next.amount == 0 && m.still()
	switch {
	case w.blended:
	case w.going && standing:
		mv.depart(b, w)
	case w.going:
		// A pivot is braking, and then a start that turns.
		braked := speed < exact.Mul(0.3, b.walkingPace()) && m.velocity.Dot(m.stick.wanted) < 0
		if braked && math.Abs(w.off) >= exact.Radians(b.config.Locomotion.TurnAngle) {
			mv.depart(b, w)
		}
	case g.way == forwardWay && g.next.amount > 0.5 && math.Abs(float64(g.next.hipYaw)) < straight:
		c.stopInStep(b, speed)
	}
}

// startsRound reports whether the set has a start that turns round and sets off at about a speed.
func (b *body) startsRound(speed float64) bool {
	stride := b.strideFor(speed)
	starts := &b.content().maneuvers.starts[stride]
	scale := speed / b.strideSpeed(stride)
	return starts[left180].id != 0 && starts[right180].id != 0 && scale > leastStartScale && scale < mostStartScale
}

// stopInStep begins the stop whose first step the gait is taking, if there is one.
func (c *choice) stopInStep(b *body, speed float64) {
	const (
		latest  = 0.5  // The cycles into a stop that it may begin.
		slowing = 0.85 // Its speed as it begins, over the present one.
	)
	mv := &c.maneuver
	phase := c.gait.clock.Phase(b.now)
	cycle := b.content().strides[b.strideFor(speed)].cycle
	for _, clip := range mv.plantedStops(b, speed) {
		late := exact.Frac(phase - clip.entry)
		if clip.id == 0 || late > latest {
			continue
		}

		clip.skip = exact.Duration(late * cycle)
		travel, _ := pathRates(b.def.clips[clip.id].path, clip.skip)
		scale := slowing * speed / max(travel*b.scale, tiny)
		if scale >= leastStopScale && scale <= mostStopScale {
			mv.begin(b, clip, halting, standing, scale)
			return
		}
	}
}

// steeredAlike reports whether the stick still asks for what the playing start was chosen for.
func (mv *maneuver) steeredAlike(b *body, w *wish) bool {
	const tolerance = 0.25
	chosen := exact.Mul(mv.scale, b.strideSpeed(max(mv.stride, walkStride)))
	turned := math.Abs(exact.Wrap(b.root.Yaw + w.off - mv.heading))
	return turned < straight && math.Abs(w.cruise-chosen) < tolerance*chosen
}

// pathRates returns how fast a path travels and turns just after a time.
func pathRates(path *measure.Path, t time.Duration) (travel, turn float64) {
	const span = 50 * time.Millisecond
	move := path.At(t).To(path.At(t + span))
	return move.Position.Len() / exact.Seconds(span), math.Abs(exact.Wrap(move.Yaw)) / exact.Seconds(span)
}

// onset returns the time at which a start into a speed has got going.
func onset(start *setClip, speed float64) (t time.Duration) {
	for ; t < start.length/3; t += time.Second / controlRate {
		if travel, turn := pathRates(start.path, t); travel > 0.2*speed || turn > 90*degree {
			break
		}
	}
	return t
}
