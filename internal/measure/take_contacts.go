package measure

import (
	"cmp"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// A captured foot is never quite still, nor at quite the same height twice, so a
// take's contacts are found by looser rules than those of a keyed clip.
const (
	contactRate = 120 // Samples a second.
	// A toe's velocity is taken over this long on each side, which evens out jitter.
	jitterReach = 25 * time.Millisecond

	// A planted toe is within this many centimetres of where it lately stood lowest.
	highestPlanted = 5
	// It is slower than this many centimetres a second, plus a fraction of the body's speed.
	fastestPlanted, plantedFraction = 25, 0.22

	// Shorter gaps in a contact are closed, and then shorter contacts are dropped.
	shortestSwing, shortestContact = 120 * time.Millisecond, 25 * time.Millisecond
)

// takeGait is [Body.Gait] for a take, which need not loop or go straight.
func (b *Body) takeGait(c *anim.Clip, path *Path) (g Gait) {
	g.Velocity = path.meanVelocity(c.Duration())
	if !b.HasToes() || g.Velocity.Len() < leastSpeed*b.Centimetre() {
		return g
	}

	var toes [2][]exact.Vec
	n := b.sweep(c, contactRate, func(t time.Duration, p *anim.Pose) {
		for side, toe := range b.Toes {
			toes[side] = append(toes[side], path.At(t).Point(position(p, toe)))
		}
	})
	interval := c.Duration() / time.Duration(n)
	timeOf := func(i int) time.Duration { return exact.Scale(c.Duration(), float64(i)/float64(n)) }
	samplesIn := func(d time.Duration) int { return int(d / max(interval, 1)) }

	fastest := exact.Mul(fastestPlanted, b.Centimetre()) + exact.Mul(plantedFraction, g.Velocity.Len())
	for side := range toes {
		planted := b.plantedSamples(toes[side], interval, fastest)[:n]
		for _, s := range joinedSpans(planted, samplesIn(shortestSwing), b.Seamless(c)) {
			if s.length() >= samplesIn(shortestContact) {
				g.Contacts[side] = append(g.Contacts[side], Contact{From: timeOf(s.from), To: timeOf(s.to)})
			}
		}
	}
	return g
}

// plantedSamples marks the samples of a toe's way through the world in which it is slow and low.
func (b *Body) plantedSamples(toe []exact.Vec, interval time.Duration, fastest float64) []bool {
	reach := max(int(jitterReach/max(interval, 1)), 1)
	// Within this many samples the toe has been down, so the floor may slope or step.
	nearby := max(int(time.Second/2/max(interval, 1)), 1)
	byHeight := func(a, b exact.Vec) int { return cmp.Compare(a.Y, b.Y) }

	planted := make([]bool, len(toe))
	for i := range toe {
		before := max(i-reach, 0)
		after := min(i+reach, len(toe)-1)
		speed := toe[after].Sub(toe[before]).Len() / exact.Seconds(interval*time.Duration(after-before))
		if speed < fastest {
			lowest := slices.MinFunc(toe[max(i-nearby, 0):min(i+nearby+1, len(toe))], byHeight)
			planted[i] = toe[i].Y-lowest.Y < highestPlanted*b.Centimetre()
		}
	}
	return planted
}

// meanVelocity returns a path's level velocity as the root itself sees it, so that a
// walk round a corner still goes straight ahead at its own speed.
func (p *Path) meanVelocity(length time.Duration) (velocity exact.Vec) {
	if p == nil {
		return velocity
	}
	way := 0.0
	for i := 1; i < len(p.places); i++ {
		step := p.places[i-1].To(p.places[i]).Position.Level()
		velocity = velocity.Add(step)
		way += step.Len()
	}

	// A runner slips sideways through a sharp turn, which is speed too. To and fro is not.
	if velocity.Len() > 0.8*way {
		velocity = velocity.Unit().Scale(way)
	}
	return velocity.Scale(1 / exact.Seconds(length))
}
