package measure

import (
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Contact is a span in which a foot is planted. In a loop it may start before 0.
type Contact struct{ From, To time.Duration }

// Gait is what a looping clip's feet do.
type Gait struct {
	Velocity exact.Vec           // Of the body over the ground; zero if the clip stands still.
	Contacts [MostLegs][]Contact // For the left foot and the right, or for each of a creature's.
}

// leastSpeed is the centimetres a second below which a clip stands still.
const leastSpeed = 10

// Gait measures a loop that plays in place. Its speed comes from its path if
// it has one, else from how fast the planted feet move back.
func (b *Body) Gait(c *anim.Clip, path *Path) Gait {
	var g Gait
	if c.Duration() == 0 {
		return g
	}
	if c.Rooting().Take && path != nil && !b.Creature {
		return b.takeGait(c, path)
	}
	g.Velocity = path.At(c.Duration()).Position.Level().Scale(1 / exact.Seconds(c.Duration()))
	if b.Creature {
		return b.creatureGait(g, c, path)
	}
	if !b.HasToes() {
		return g
	}

	feet := b.sampleToes(c, b.Toes[:], 1)
	typical := typicalVelocity(feet)
	if typical.Len() < leastSpeed*b.Centimetre() {
		return g
	}

	n := len(feet[0].low)
	timeOf := func(i int) time.Duration { return exact.Scale(c.Duration(), float64(i)/float64(n)) }
	var planted [2][]exact.Vec
	for side, foot := range feet {
		const leastFraction = 0.3
		for _, s := range spansOf(foot.planted(typical, leastFraction)) {
			g.Contacts[side] = append(g.Contacts[side], Contact{From: timeOf(s.from), To: timeOf(s.to)})
			margin := s.length() / 5 // The foot is landing or leaving there.
			for i := s.from + margin; i < s.to-margin; i++ {
				planted[side] = append(planted[side], foot.velocities[(i+n)%n])
			}
		}
	}
	if path == nil {
		g.Velocity = pace(planted)
	}
	return g
}

// toeSamples is what one toe does in each of a loop's even intervals.
type toeSamples struct {
	low        []bool
	velocities []exact.Vec // Of the body over the ground, if the toe is planted.
}

// sampleToes follows some toes, which are low within some centimetres of their floor.
func (b *Body) sampleToes(c *anim.Clip, toes []anim.Joint, centimetres float64) []toeSamples {
	const samplesPerSecond = 240
	feet := make([]toeSamples, len(toes))
	paths := make([][]exact.Vec, len(toes))
	for side := range paths {
		paths[side] = make([]exact.Vec, 0, intervals(c, samplesPerSecond)+1)
	}
	n := b.sweep(c, samplesPerSecond, func(_ time.Duration, p *anim.Pose) {
		for side, toe := range toes {
			paths[side] = append(paths[side], position(p, toe))
		}
	})

	interval := exact.Seconds(c.Duration()) / float64(n)
	for side, path := range paths {
		feet[side].low = b.low(path[:n], toes[side], centimetres)
		feet[side].velocities = make([]exact.Vec, n)
		for i := range n {
			feet[side].velocities[i] = path[i].Sub(path[i+1]).Level().Scale(1 / interval)
		}
	}
	return feet
}

// typicalVelocity returns the median velocity of the samples in which a toe is low.
func typicalVelocity(feet []toeSamples) exact.Vec {
	var whileLow []exact.Vec
	for _, foot := range feet {
		for i, low := range foot.low {
			if low {
				whileLow = append(whileLow, foot.velocities[i])
			}
		}
	}
	return median(whileLow)
}

// planted marks the samples in which the toe is low and keeps up with the ground, by a
// fraction of the typical speed. A low foot that moves the wrong way is skimming the
// ground in its swing.
func (t toeSamples) planted(typical exact.Vec, leastFraction float64) []bool {
	planted := make([]bool, len(t.low))
	for i, low := range t.low {
		planted[i] = low && t.velocities[i].Dot(typical) > exact.Mul(leastFraction, typical.Dot(typical))
	}
	return planted
}

// pace returns the velocity that each foot's samples speak for. In a loosely keyed
// clip the two feet disagree. They then count alike, since the slower stays down
// longer and would outvote the other.
func pace(planted [2][]exact.Vec) exact.Vec {
	left := median(planted[anim.Left])
	right := median(planted[anim.Right])
	slower := min(left.Len(), right.Len())
	faster := max(left.Len(), right.Len())
	if slower > 0 && faster > 2*slower {
		return left.Lerp(right, 0.5)
	}
	return median(slices.Concat(planted[:]...))
}

// low marks the samples in which a toe is within some centimetres of its rest
// height, or of its lowest if it never comes down that far, or sinks 6 cm below.
func (b *Body) low(path []exact.Vec, toe anim.Joint, centimetres float64) []bool {
	floor := math.Inf(1)
	for _, p := range path {
		floor = min(floor, p.Y)
	}
	if rest := b.RestPosition(toe).Y; rest > floor && rest-floor < 6*b.Centimetre() {
		floor = rest
	}

	low := make([]bool, len(path))
	for i, p := range path {
		low[i] = p.Y <= floor+exact.Mul(centimetres, b.Centimetre())
	}
	return low
}

// median returns the median of level vectors, axis by axis; zero if there are none.
func median(all []exact.Vec) exact.Vec {
	if len(all) == 0 {
		return exact.Vec{}
	}

	xs := make([]float64, len(all))
	zs := make([]float64, len(all))
	for i, v := range all {
		xs[i] = v.X
		zs[i] = v.Z
	}
	slices.Sort(xs)
	slices.Sort(zs)
	return exact.Vec{X: xs[len(xs)/2], Z: zs[len(zs)/2]}
}

// span is a run of samples: the first, negative across a loop's seam, and one past the last.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// spansOf returns the spans of true in a ring. Spans with a gap under a tenth of the
// ring are joined, and those under a third of the longest are dropped.
func spansOf(ring []bool) []span {
	spans := joinedSpans(ring, len(ring)/10, true)
	longest := 0
	for _, s := range spans {
		longest = max(longest, s.length())
	}
	return slices.DeleteFunc(spans, func(s span) bool { return 3*s.length() < longest })
}

// joinedSpans returns the spans of true in some samples, joining those with a gap of no
// more than widestGap. In a ring, the last may carry on across the seam into the first.
func joinedSpans(samples []bool, widestGap int, ring bool) (spans []span) {
	for i, on := range samples {
		if !on {
			continue
		}
		if last := len(spans) - 1; last >= 0 && i-spans[last].to <= widestGap {
			spans[last].to = i + 1
		} else {
			spans = append(spans, span{from: i, to: i + 1})
		}
	}

	n := len(samples)
	if last := len(spans) - 1; ring && last > 0 && spans[0].from+n-spans[last].to <= widestGap {
		spans[0].from = spans[last].from - n
		spans = spans[:last]
	}
	return spans
}

// Seamless reports whether a clip ends close enough to its first pose to loop.
func (b *Body) Seamless(c *anim.Clip) bool {
	p := anim.NewPose(b.Skeleton)
	p.Sample(c, 0)
	first := p.Matrices(nil)
	p.Sample(c, c.Duration())
	last := p.Matrices(nil)

	for j := range last {
		if gap := exact.Origin(&last[j]).Sub(exact.Origin(&first[j])); gap.Len() > b.Centimetre()/2 {
			return false
		}
	}
	return true
}
