package layers

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/playback"
)

// gait is the legs' cycle: a blend of strides on one clock.
type gait struct {
	previous, next gaitMix           // At the ends of the control interval.
	clock          playback.Playback // One second long, so that its time is the phase.
	sense          float64           // 1 for the cycle as authored, -1 for reversed, or between.
	way            int32             // The one whose heading is nearest the travel.
	lead           clipID            // The heaviest, which fires markers.
	planted        [mostLegs]bool
	agile          bool // Whether the travel was when it was last planned, or had just reversed.
	steady         bool // Whether previous and next are the same.
	// planned is the velocity that the mix has settled on, which needs no planning again.
	planned   exact.Vec
	trend     exact.Vec     // The velocity in model space, smoothed, by which a reversal is told.
	laps      int64         // Added to the clock's, since a reversal starts that afresh.
	restanced time.Duration // Until when a change of stance sets the pace of the blend.
	reversed  time.Duration // Until when a reversal hastens every change.
	drift     float64       // The cycles that it has yet to gain, to be at a random phase.
	stepped   uint8         // One more than the leg of the last footstep, or 0.
}

const (
	// An agile gait, and any in a reversal, changes this many times as fast.
	agileHaste = 2
	// The hips lead a body that is turning to its travel by no more than this.
	mostHipLead = 30 * degree
	// anyChange is a limit that lets steer get anywhere in one call.
	anyChange = 4
)

// replan has the next interval planned afresh, even at the same velocity.
func (g *gait) replan() { g.planned = exact.Vec{} }

// walking reports whether there is enough of the gait to count as walking, given
// whether there was. The gap between the thresholds keeps that from flickering.
func (g *gait) walking(was bool) bool {
	if was {
		return g.next.amount > 0.1
	}
	return g.next.amount > 0.2
}

// mixAt returns the mix at a time in the control interval, using scratch if it must.
func (g *gait) mixAt(now time.Duration, span interval, scratch *gaitMix) *gaitMix {
	if now >= span.to || g.steady {
		return &g.next
	}
	scratch.lerp(&g.previous, &g.next, float32(float64(now-span.from)/float64(span.length())))
	return scratch
}

// setFrequency sets the cycles in a second from now on.
func (g *gait) setFrequency(b *body, frequency float64) {
	g.clock.SetSpeed(b.now, frequency, b.def.clips[g.lead].cues)
}

// planGait sets the mix for the end of the control interval, and the rate of the
// cycle through it.
func (c *choice) planGait(b *body, idle *idle, span interval, t *travel) {
	g := &c.gait
	set := b.content()
	config := &b.config.Locomotion
	senseBefore := g.sense
	wayBefore := g.way
	changing := g.drift != 0 || g.recovering(b) || t.turning
	g.previous = g.next
	g.steady = true
	g.replan()

	stance := c.inStance(b)
	speed := t.velocity.Len()
	resting := g.next.amount == 0
	if !stance.walks() {
		speed = 0
	}
	if resting && speed == 0 {
		g.setFrequency(b, 0)
		return
	}

	// Nothing may change by more than this fraction in an interval, or the pose would jump.
	limit := min(exact.Seconds(span.length())/max(exact.Seconds(config.Crossfade), tiny), 1)
	if !resting && (t.reversing || g.reverses(t)) {
		g.reversed = b.now + reversalTime
	}
	g.agile = t.agile || g.recovering(b)
	if t.agile || b.now < g.reversed {
		limit = min(agileHaste*limit, 1)
	}
	if speed > 0 {
		change := limit
		if b.now < g.restanced {
			change = min(change, float64(span.length())/float64(max(config.StanceCrossfade, 1)))
		}
		if resting {
			change = anyChange // None of it shows yet.
		}
		g.steer(b, stance, t, change)
	}
	if resting {
		c.setOff(b, idle, span, t.spin)
	}

	lead, frequency, distance := g.next.authored(set)
	g.setLead(b, lead)

	rate := c.planRate(b, t, span, cadence{speed: speed, frequency: frequency, distance: distance}, limit)
	g.setFrequency(b, g.sense*rate*frequency)

	g.steady = g.previous == g.next
	if g.steady && g.sense == senseBefore && g.way == wayBefore && c.maneuver.left == 0 && !changing {
		g.planned = t.velocity
	}
}

// steer moves the shares, the sense of the cycle and the hips towards those for the
// travel, by at most a fraction of their range.
func (g *gait) steer(b *body, s *stance, t *travel, fraction float64) {
	g.way = g.nearestWay(b, s, t)
	course := s.course(b, g.way, t.velocity.Len())
	if g.reverses(t) {
		g.reverse(b, course.sense)
		g.trend = t.velocity
	}

	var shares [mixSlots]float64
	if course.share < 1 {
		shares[g.next.slotFor(course.slow, &shares)] = 1 - course.share
	}
	if course.share > 0 {
		shares[g.next.slotFor(course.fast, &shares)] += course.share
	}
	g.previous.offsets = g.next.offsets
	g.next.shiftShares(&shares, fraction)
	g.next.blendContacts(b.content())
	if t.agile {
		g.next.trimContacts(b.def.stepping, t.paces(b))
	}

	hipYaw := exact.Wrap(t.velocity.Yaw() - course.heading)
	if t.turning {
		size := math.Abs(hipYaw)
		lead := exact.Mul(mostHipLead, exact.Unlerp(0.3, 1, t.paces(b))) // Nearly still, it only turns.
		hipYaw = math.Copysign(min(size, lead, (math.Pi-size)/4), hipYaw)
	}
	g.trend = g.trend.Lerp(t.velocity, min(fraction, 1))
	g.sense = exact.Toward(g.sense, course.sense, 2*fraction)
	swing := exact.Mul(fraction, math.Pi/2)
	if t.agile && g.next.amount == 0 {
		g.next.hipYaw = 0
		g.previous.hipYaw = 0
		swing = 0
	} else if t.agile {
		swing /= agileHaste // The hips turn over planted feet, which are no quicker to follow.
	}
	g.next.hipYaw = float32(exact.Toward(float64(g.next.hipYaw), hipYaw, swing))
}

// forgetStrides drops the shares of a set that has been swapped out. The gait must be at rest.
func (g *gait) forgetStrides() {
	if g.next.offsets != [mixSlots]int16{} || slices.Max(g.next.shares[firstStrides:]) > 0 {
		g.next = gaitMix{}
		g.previous = gaitMix{}
	}
}
