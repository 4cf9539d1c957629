package roles

import (
	"cmp"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// digits returns the chains of two or more joints that end a hand, each from the last
// place where the hand branches. What is too long for a finger is something held.
func (f *figure) digits(hand anim.Joint, armLength float64) (chains [][]anim.Joint) {
	var follow func(from anim.Joint, depth int)
	follow = func(from anim.Joint, depth int) {
		for _, j := range f.children[from] {
			chain := []anim.Joint{j}
			for len(f.children[j]) == 1 && f.spend(1) {
				j = f.children[j][0]
				chain = append(chain, j)
			}

			switch {
			case f.children[j] != nil && depth < 2 && f.spend(len(f.children[j])):
				follow(j, depth+1)
			case len(chain) > 1 && f.span[chain[0]] < 0.45*armLength:
				chains = append(chains, chain)
			}
		}
	}
	follow(hand, 0)
	return chains
}

// thumbAmong returns the index of the digit that points farthest from the others, or -1
// if all lie side by side. Of two, it is the one that points farther from the hand's line.
func (f *figure) thumbAmong(hand anim.Joint, digits [][]anim.Joint) int {
	direction := func(chain []anim.Joint) exact.Vec { return f.line(hand, chain[min(len(chain), Segments)-1]).Unit() }
	along := f.line(f.Parent(hand), hand).Unit().Scale(0.5)
	for _, chain := range digits {
		along = along.Add(direction(chain))
	}

	// A thumb also starts nearer the wrist than the knuckles are.
	best := -1
	most := 0.0
	for i, chain := range digits {
		aside := f.line(chain[0], chain[len(chain)-1]).Angle(along)
		if oddness := aside + direction(chain).Angle(along); oddness > most && aside > 20*degree {
			best = i
			most = oddness
		}
	}
	return best
}

// findDigits gives a hand's fingers their roles: by name if they have names, and else in
// their order across the hand, from the thumb or from the front.
func (f *figure) findDigits(b *body, side anim.Side) {
	f.findFingers(side)
	for digit := indexFinger; digit < Digits; digit++ {
		if f.found.Has(Finger(side, digit, 0)) {
			return
		}
	}

	hand := b.arms.end[side]
	digits := f.digits(hand, b.arms.length)
	if !between(float64(len(digits)), 2, Digits) {
		return // One chain may as well be a socket as a mitten.
	}

	thumbward := b.across.Cross(b.up)
	if i := f.thumbAmong(hand, digits); i >= 0 {
		thumbward = f.towardsThumb(hand, digits, i)
		f.giveDigit(side, thumb, digits[i])
		digits = slices.Delete(digits, i, i+1)
	}
	slices.SortStableFunc(digits, func(a, b []anim.Joint) int {
		return cmp.Compare(f.at[b[1]].Dot(thumbward), f.at[a[1]].Dot(thumbward))
	})

	// A hand of three fingers lacks the ring finger.
	order := []int{indexFinger, middleFinger, ringFinger, littleFinger}
	if len(digits) == 3 {
		order = []int{indexFinger, middleFinger, littleFinger}
	}
	if len(digits) == Digits { // The first is a thumb that lies beside the others.
		order = slices.Insert(order, 0, thumb)
	}
	for i, chain := range digits {
		f.giveDigit(side, order[i], chain)
	}
}

// towardsThumb returns the way across a hand from its fingers to its thumb.
func (f *figure) towardsThumb(hand anim.Joint, digits [][]anim.Joint, thumbIndex int) exact.Vec {
	var fingers exact.Vec
	for i, chain := range digits {
		if i != thumbIndex {
			fingers = fingers.Add(f.line(hand, chain[1]))
		}
	}
	return f.line(hand, digits[thumbIndex][1]).Reject(fingers.Unit())
}

// giveDigit sets a digit's roles. A joint too many is the tip, unless the first lies deep
// in the palm.
func (f *figure) giveDigit(side anim.Side, digit int, chain []anim.Joint) {
	hand := f.found.Joint(anim.LeftHand.On(side))
	if digit != thumb && len(chain) > Segments && 2*f.distance(hand, chain[0]) < f.distance(hand, chain[1]) {
		chain = chain[1:]
	}
	for segment, j := range chain[:min(len(chain), Segments)] {
		if f.labels[j].bone != helper {
			f.found.Set(Finger(side, digit, segment), j)
		}
	}
}
