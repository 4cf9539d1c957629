package roles

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// face puts a body's left limbs first. Symmetry cannot tell left from right, so it takes
// a vote on where the front is. The toes outweigh all the rest.
func (f *figure) face(b *body) {
	front := b.across.Cross(b.up) // If the first side is the left.
	var votes float64
	// vote counts a displacement along the front, in full once it is as long as enough.
	vote := func(weight float64, v exact.Vec, enough float64) {
		votes += exact.Mul(weight, exact.Clamp(v.Dot(front)/enough, -1, 1))
	}

	vote(8, f.toeward(b), 0.03*b.legs.length)
	vote(3, front.Scale(f.namedSide(b)), 1)
	vote(1.5, f.bulge(&b.legs), 0.015*b.legs.length)
	if b.arms.end != noTwins {
		vote(-1, f.bulge(&b.arms), 0.05*b.arms.length)
		if digits := f.digits(b.arms.end[0], b.arms.length); len(digits) > 2 {
			if thumb := f.thumbAmong(b.arms.end[0], digits); thumb >= 0 {
				vote(1.5, f.line(b.arms.end[0], digits[thumb][0]), 0.02*b.arms.length)
			}
		}
	}

	// Files mostly face +Z, or -Y if Z is up.
	usual := exact.Forward
	if math.Abs(b.up.Z) > math.Abs(b.up.Y) {
		usual = exact.Vec{Y: -1}
	}
	vote(1, usual, 1)

	if votes < 0 {
		b.arms.swapSides()
		b.legs.swapSides()
		b.across = b.across.Scale(-1)
	}
}

// toeward returns the mean level way from the ankles to the toes; zero if there are none.
func (f *figure) toeward(b *body) (way exact.Vec) {
	for i, ankle := range b.legs.end {
		if toes := f.toesOf(&b.legs, i); toes != anim.NoJoint {
			way = way.Add(f.line(ankle, toes).Reject(b.up).Scale(0.5))
		}
	}
	return way
}

// bulge returns the way from the straight line of two limbs to their knees or elbows.
func (f *figure) bulge(p *limbPair) (way exact.Vec) {
	for i, upper := range p.upper {
		straight := f.line(upper, p.end[i]).Unit()
		way = way.Add(f.line(upper, p.lower[i]).Reject(straight).Scale(0.5))
	}
	return way
}

// namedSide returns 1 if a body's names say that its first side is the left, -1 if they say
// the right, and 0 if they do not say. "Bein.L" has a side, though its bone is not known.
func (f *figure) namedSide(b *body) float64 {
	first, firstSided := sideIn(f.Name(b.legs.upper[0]))
	second, secondSided := sideIn(f.Name(b.legs.upper[1]))
	switch {
	case !firstSided || !secondSided || first == second:
		return 0
	case first == anim.Left:
		return 1
	}
	return -1
}

func sideIn(name string) (side anim.Side, found bool) {
	for _, word := range Words(translate(name)) {
		if side, _, found := cutSide(word); found {
			return side, true
		}
	}
	return side, false
}
