package roles

import (
	"cmp"
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// figure is a skeleton at rest, as the search by shape sees it: without its barred
// joints, and without pivots, which lie where their only child does.
type figure struct {
	*finder
	at       []exact.Vec
	children [][]anim.Joint // Those with the longest chains first.
	span     []float64      // The length of the longest chain below each joint.
	effort   int            // What the search may still spend.
}

// These bound the search on a huge or hostile skeleton.
const (
	mostEffort   = 2_000_000
	mostChildren = 48
	deepestTwin  = 14
)

func newFigure(names *finder, barred func(anim.Joint) bool) *figure {
	f := &figure{
		finder:   names,
		at:       restPositions(names.Skeleton),
		children: make([][]anim.Joint, names.Len()),
		span:     make([]float64, names.Len()),
		effort:   mostEffort,
	}

	for j := anim.Joint(f.Len()) - 1; j >= 0; j-- {
		slices.Reverse(f.children[j])
		slices.SortStableFunc(f.children[j], func(a, b anim.Joint) int { return cmp.Compare(f.span[b], f.span[a]) })
		f.children[j] = f.children[j][:min(len(f.children[j]), mostChildren)]

		parent := f.Parent(j)
		if parent == anim.NoJoint || f.children[j] == nil && barred != nil && barred(j) {
			continue
		}
		child := j
		if f.isPivot(j) {
			child = f.children[j][0]
			f.children[j] = nil
		}
		f.children[parent] = append(f.children[parent], child)
		f.span[parent] = max(f.span[parent], f.distance(parent, child)+f.span[child])
	}
	return f
}

func restPositions(s *anim.Skeleton) []exact.Vec {
	at := make([]exact.Vec, s.Len())
	for j, m := range anim.NewPose(s).Matrices(nil) {
		at[j] = exact.Vec{X: float64(m[12]), Y: float64(m[13]), Z: float64(m[14])}
	}
	return at
}

// isPivot reports whether a joint, not named as a bone, only holds another in its own place.
func (f *figure) isPivot(j anim.Joint) bool {
	if len(f.children[j]) != 1 || f.labels[j].bone > helper {
		return false
	}
	child := f.children[j][0]
	return f.distance(j, child) < 0.002*f.span[child]
}

func (f *figure) line(from, to anim.Joint) exact.Vec { return f.at[to].Sub(f.at[from]) }

func (f *figure) distance(a, b anim.Joint) float64 { return f.line(a, b).Len() }

// spend takes some effort, and reports whether there was that much left.
func (f *figure) spend(effort int) bool {
	f.effort -= effort
	return f.effort >= 0
}

// twins are two joints that may be each other's on the two sides of a body, in either order.
type twins [2]anim.Joint

var noTwins = twins{anim.NoJoint, anim.NoJoint}

// middle returns the point between twins.
func (f *figure) middle(t twins) exact.Vec { return f.at[t[0]].Lerp(f.at[t[1]], 0.5) }

// across returns the way from the second twin to the first.
func (f *figure) across(t twins) exact.Vec { return f.line(t[1], t[0]) }

// length returns the mean distance from some twins to others.
func (f *figure) length(from, to twins) float64 {
	return exact.Lerp(f.distance(from[0], to[0]), f.distance(from[1], to[1]), 0.5)
}

// alike reports whether twins hang from their parents by bones of about one length.
// Lengths, unlike places, are the same in any pose, and a captured body's differ a little.
func (f *figure) alike(parents, t twins) bool {
	a := f.distance(parents[0], t[0])
	b := f.distance(parents[1], t[1])
	slack := exact.Mul(0.02, min(f.span[t[0]], f.span[t[1]]))
	return math.Abs(a-b) <= exact.Mul(0.25, max(a, b))+slack
}

// pairChildren pairs each child of one twin with the child of the other that is most like it.
func (f *figure) pairChildren(parents twins) (pairs []twins) {
	others := slices.Clone(f.children[parents[1]])
	for _, child := range f.children[parents[0]] {
		if !f.spend(len(others)) {
			break
		}

		best := -1
		least := math.Inf(1)
		for i, other := range others {
			bones := math.Abs(f.distance(parents[0], child) - f.distance(parents[1], other))
			difference := bones + exact.Mul(0.2, math.Abs(f.span[child]-f.span[other]))
			if difference < least && f.alike(parents, twins{child, other}) {
				best = i
				least = difference
			}
		}
		if best >= 0 {
			pairs = append(pairs, twins{child, others[best]})
			others = slices.Delete(others, best, best+1)
		}
	}
	return pairs
}

// branch is two subtrees, as far as they are alike.
type branch struct {
	twins
	below []*branch
}

func (f *figure) branchFrom(top twins, depth int) *branch {
	b := &branch{twins: top}
	if depth < deepestTwin {
		for _, pair := range f.pairChildren(top) {
			b.below = append(b.below, f.branchFrom(pair, depth+1))
		}
	}
	return b
}

// branchesAt returns each two children of a joint that could start a pair of limbs.
func (f *figure) branchesAt(fork anim.Joint) (branches []*branch) {
	for i, a := range f.children[fork] {
		for _, b := range f.children[fork][i+1:] {
			if f.span[b] > 0 && f.spend(1) && f.alike(twins{fork, fork}, twins{a, b}) {
				branches = append(branches, f.branchFrom(twins{a, b}, 0))
			}
		}
	}
	return branches
}

// cost sums up how unlike a person's some part of a skeleton is. One is a serious doubt.
type cost float64

func (c *cost) add(weight, amount float64) { *c += cost(exact.Mul(weight, amount)) }

// addIf adds a fixed amount, which is negative for something that speaks in favour.
func (c *cost) addIf(holds bool, amount float64) {
	if holds {
		*c += cost(amount)
	}
}

// unlike returns how far a positive number is from the usual one, from 0 to 2. For
// small differences it is the logarithm of their ratio.
func unlike(x, usual float64) float64 { return 2 * math.Abs(x-usual) / (x + usual) }

// excess returns how far a number is over a limit.
func excess(x, limit float64) float64 { return max(x-limit, 0) }

// between reports whether a number is in a range. NaN is not.
func between(x, least, most float64) bool { return x >= least && x <= most }

const degree = math.Pi / 180
