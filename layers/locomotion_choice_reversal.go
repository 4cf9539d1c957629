package layers

import (
	"time"

	"github.com/poise/poise/internal/exact"
)

// When the travel reverses, the legs do not go by way of the idle, which would drag a
// planted foot across to its place there. They keep their stride, slow with the root,
// and step back the way that they came. Any loops for the new way then fade in at the
// phase where their feet are in the same places.

// reversalTime is how long the stride is kept on either side of a reversal.
const reversalTime = 200 * time.Millisecond

// recoveryTime is how long after that the feet need the freedom of an agile gait.
const recoveryTime = 600 * time.Millisecond

// addRetraced gives each of a set's strides a twin that plays it backwards as the phase goes forwards.
func (c *locomotionContent) addRetraced() {
	for _, s := range c.strides {
		s.retraced = true
		for leg := range s.contact {
			s.contact[leg].middle = exact.Frac(-s.contact[leg].middle)
		}
		c.strides = append(c.strides, s)
	}
}

// twin returns the stride that retraces another, or that it retraces.
func (c *locomotionContent) twin(stride int) int { return (stride + len(c.strides)/2) % len(c.strides) }

// reverses reports whether the travel has turned back on itself since the last few intervals.
func (g *gait) reverses(t *travel) bool {
	return g.next.amount > 0 && !t.turning && t.velocity.Dot(g.trend) < 0
}

// recovering reports whether a foot may still be planted where it was in the last reversal.
func (g *gait) recovering(b *body) bool { return g.reversed > 0 && b.now < g.reversed+recoveryTime }

// reverse has the loops that are playing go backwards from here, given the sense that the
// cycle is to have. The pose does not change.
func (g *gait) reverse(b *body, sense float64) {
	if sense*g.sense <= 0 {
		g.sense = sense
		return
	}

	set := b.content()
	for slot, share := range &g.next.shares {
		if share > 0 {
			g.next.offsets[slot] = int16(set.twin(g.next.number(slot)) - slot)
		}
	}
	for leg := range b.def.stepping {
		g.next.contacts[leg].middle = exact.Frac(-g.next.contacts[leg].middle)
	}
	g.previous = g.next

	at := g.clock.At(b.now)
	laps := -(g.laps + at.Lap) - 1
	g.startCycle(b, 1-exact.Seconds(at.Time))
	g.laps = laps
}
