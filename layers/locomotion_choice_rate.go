package layers

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

const (
	// Steps are lengthened by at most this fraction.
	mostStretch = 0.3
	// Beyond that, an agile gait's rate may be this many times the config's greatest.
	mostHurry = 2
	// For a turn, it takes no more than this many cycles in a second.
	quickestTurning = 1.8
	// While a stick is pushed, its steps are no shorter than this fraction, or they would not show.
	leastAmount = 0.3
	// Its feet lift by up to this many more centimetres, as its steps get shorter.
	shuffleLift = 6
	// At a run its hips are this many centimetres lower, so that a pinned leg does not snap straight.
	runningSink = 3
)

// cadence is what a rate is chosen from.
type cadence struct {
	speed     float64 // The root's, in model space.
	frequency float64 // The mix's cycles in a second, at a rate of 1.
	distance  float64 // What it covers in a cycle, at its authored length of step.
}

// planRate returns the playback rate for an interval, and moves the length of the steps
// towards what suits it, by at most a fraction of its range.
//
// The rate takes up what it may of the difference in speed. Of the rest, a shortfall
// blends in the idle, and an excess lengthens the steps.
func (c *choice) planRate(b *body, t *travel, span interval, at cadence, limit float64) float64 {
	g := &c.gait
	config := &b.config.Locomotion
	natural := at.speed / (at.distance * at.frequency)

	rate := exact.Clamp(natural, config.RateMin, config.RateMax)
	rate = c.timeStop(b, at.speed, rate, at.frequency)
	if g.drift != 0 && !c.maneuver.playing() && !c.maneuver.nearsStop(at.distance*b.scale) {
		rate = g.drifted(rate, at.frequency, span)
	}
	if t.going {
		rate = exact.Clamp(natural/leastAmount, exact.Mul(config.RateMin, 0.5), rate)
	}

	// Through a reversal the steps keep their length, and the rate goes to 0 with the speed.
	held := float64(g.next.amount)
	holds := b.now < g.reversed && held > 0 && natural/held < rate
	if holds {
		rate = natural / held
	}
	if t.agile && held > 0 {
		needed := max(natural/(1+mostStretch), g.turningRate(b, t, span, at.frequency))
		rate = max(rate, min(needed, mostHurry*config.RateMax))
	}

	reach := held
	if rate > 0 {
		reach = at.speed / (at.distance * at.frequency * rate)
	}
	if t.going {
		reach = max(reach, leastAmount)
	}
	g.setLift(b, limit, g.agile)
	g.setSink(b, limit, t)
	return g.setReach(b, t, reach, rate, limit)
}

// turningRate returns the least rate at which the hips turn no further over a planted
// foot than they do in one step on the spot.
func (g *gait) turningRate(b *body, t *travel, span interval, frequency float64) float64 {
	pivot := b.content().pivotRate
	if pivot == 0 {
		return 0
	}

	spin := t.spin + float64(g.next.hipYaw-g.previous.hipYaw)/exact.Seconds(span.length())
	planted := 2 * g.next.contacts[0].half
	needed := math.Abs(spin) * planted / (pivot * quickSettleTime)
	return min(needed, quickestTurning) / frequency
}

// setReach moves the amount and the stretch towards steps of a fraction of the authored
// length. It returns the rate, which is higher where stairs shorten the steps.
func (g *gait) setReach(b *body, t *travel, reach, rate, limit float64) float64 {
	mix := &g.next
	stretch := exact.Clamp(reach-1, 0, mostStretch)
	shortening := b.stepShortening(t.velocity)
	mix.amount = float32(exact.Toward(float64(mix.amount), min(reach, 1), limit))
	mix.stretch = float32(exact.Toward(float64(mix.stretch), stretch-shortening, limit*mostStretch))

	if shortening > 0 || mix.stretch < 0 {
		return exact.Mul(rate, (1+stretch)/(1+float64(mix.stretch)))
	}
	return rate
}

// setLift has an agile gait's feet lift higher as its steps get shorter.
func (g *gait) setLift(b *body, limit float64, agile bool) {
	mix := &g.next
	highest := exact.Mul(shuffleLift, b.def.centimetre)
	lift := 0.0
	if agile {
		lift = exact.Mul(highest, 1-float64(mix.amount))
	}
	if agile && b.now < g.reversed {
		lift = highest // A foot may hang at the very start of its swing.
	}
	mix.lift = float32(exact.Toward(float64(mix.lift), lift, limit*highest))
}

// setSink lowers the hips of an agile gait as it goes from a jog to a run.
func (g *gait) setSink(b *body, limit float64, t *travel) {
	mix := &g.next
	lowest := exact.Mul(runningSink, b.def.centimetre)
	sink := 0.0
	if t.agile && b.pinsFeet() {
		sink = exact.Mul(lowest, exact.Unlerp(2, 4, t.paces(b)))
	}
	mix.sink = float32(exact.Toward(float64(mix.sink), sink, limit*lowest))
}
