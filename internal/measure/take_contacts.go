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
	// It is slower than this many centimetres a second, plus a fraction of the root's speed.
	fastestPlanted, plantedFraction = 25, 0.22

	// A take that goes nowhere has steps all the same, if its root is ever this fast.
	briskest = 50

	// Shorter gaps in a contact are closed, and then shorter contacts are dropped.
	shortestSwing, shortestContact = 120 * time.Millisecond, 25 * time.Millisecond
)

// takeGait is [Body.Gait] for a take, which need not loop or go straight.
func (b *Body) takeGait(c *anim.Clip, path *Path) (g Gait) {
	g.Velocity = path.meanVelocity(c.Duration())
	if !b.HasToes() {
		return g
	}

	var toes [2][]exact.Vec
	var speeds []float64 // The root's, since a take may walk, stand and run.
	n := b.sweep(c, contactRate, func(t time.Duration, p *anim.Pose) {
		speeds = append(speeds, path.speedAt(t, c.Duration()))
		for side, toe := range b.Toes {
			toes[side] = append(toes[side], path.At(t).Point(position(p, toe)))
		}
	})
	if slices.Max(speeds) < briskest*b.Centimetre() && g.Velocity.Len() < leastSpeed*b.Centimetre() {
		return g
	}

	interval := c.Duration() / time.Duration(n)
	timeOf := func(i int) time.Duration { return exact.Scale(c.Duration(), float64(i)/float64(n)) }
	samplesIn := func(d time.Duration) int { return int(d / max(interval, 1)) }

	for side := range toes {
		planted := b.plantedSamples(toes[side], interval, speeds)[:n]
		for _, s := range joinedSpans(planted, samplesIn(shortestSwing), b.Seamless(c)) {
			if s.length() >= samplesIn(shortestContact) {
				g.Contacts[side] = append(g.Contacts[side], Contact{From: timeOf(s.from), To: timeOf(s.to)})
			}
		}
	}
	return g
}

// plantedSamples marks the samples of a toe's way through the world in which it is slow and low.
func (b *Body) plantedSamples(toe []exact.Vec, interval time.Duration, rootSpeeds []float64) []bool {
	reach := max(int(jitterReach/max(interval, 1)), 1)
	// Within this many samples the toe has been down, so the floor may slope or step.
	nearby := max(int(time.Second/2/max(interval, 1)), 1)
	byHeight := func(a, b exact.Vec) int { return cmp.Compare(a.Y, b.Y) }

	planted := make([]bool, len(toe))
	for i := range toe {
		before := max(i-reach, 0)
		after := min(i+reach, len(toe)-1)
		speed := toe[after].Sub(toe[before]).Len() / exact.Seconds(interval*time.Duration(after-before))
		fastest := exact.Mul(fastestPlanted, b.Centimetre()) + exact.Mul(plantedFraction, rootSpeeds[i])
		if speed < fastest {
			lowest := slices.MinFunc(toe[max(i-nearby, 0):min(i+nearby+1, len(toe))], byHeight)
			planted[i] = toe[i].Y-lowest.Y < highestPlanted*b.Centimetre()
		}
	}
	return planted
}

// speedAt returns a path's level speed round about a time.
func (p *Path) speedAt(t, length time.Duration) float64 {
	const reach = 250 * time.Millisecond
	from := max(t-reach, 0)
	to := min(t+reach, length)
	return p.At(to).Position.Sub(p.At(from).Position).Level().Len() / exact.Seconds(to-from)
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
