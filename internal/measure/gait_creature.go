package measure

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// creatureGait completes the gait of a loop on a creature's legs.
//
// Animals are keyed more loosely than people: one paw may stall while the next sweeps back
// at twice the pace. So a contact takes in the stalls, and the speed is the mean of all the
// contacts, which leaves the least for pinning to make up.
func (b *Body) creatureGait(g Gait, c *anim.Clip, path *Path) Gait {
	const lowCentimetres = 2
	toes := make([]anim.Joint, len(b.Legs))
	for i, leg := range b.Legs {
		toes[i] = leg.Toe
	}

	feet := b.sampleToes(c, toes, lowCentimetres)
	typical := typicalVelocity(feet)
	if typical.Len() < leastSpeed*b.Centimetre() {
		return g
	}

	n := len(feet[0].low)
	spans := make([][]span, len(feet))
	var sum exact.Vec
	samples := 0
	for leg, foot := range feet {
		spans[leg] = spansOf(foot.planted(typical, 0))
		for _, s := range spans[leg] {
			sum = sum.Add(foot.sum(s))
			samples += s.length()
		}
	}
	if path == nil && samples > 0 {
		g.Velocity = sum.Scale(1 / float64(samples))
	}

	timeOf := func(i int) time.Duration { return exact.Scale(c.Duration(), float64(i)/float64(n)) }
	interval := exact.Seconds(c.Duration()) / float64(n)
	for leg, foot := range feet {
		mostLag := 0.25 * b.Length(b.Legs[leg]) / interval
		for _, s := range spans[leg] {
			s = foot.keepingUp(s, g.Velocity, mostLag)
			g.Contacts[leg] = append(g.Contacts[leg], Contact{From: timeOf(s.from), To: timeOf(s.to)})
		}
	}
	return g
}

// sum adds up the velocities in a span.
func (t toeSamples) sum(s span) (sum exact.Vec) {
	n := len(t.velocities)
	for i := s.from; i < s.to; i++ {
		sum = sum.Add(t.velocities[(i+n)%n])
	}
	return sum
}

// keepingUp shortens a span from both ends, until the toe falls behind a velocity by no more
// than a sum of velocities. A leg that is pinned for longer would be left out of reach.
func (t toeSamples) keepingUp(s span, velocity exact.Vec, mostLag float64) span {
	n := len(t.velocities)
	lag := velocity.Scale(float64(s.length())).Sub(t.sum(s))
	for s.length() > 2 && lag.Dot(velocity.Unit()) > mostLag {
		s.to--
		ends := t.velocities[(s.from+n)%n].Add(t.velocities[(s.to+n)%n])
		lag = lag.Sub(velocity.Scale(2)).Add(ends)
		s.from++
	}
	return s
}
