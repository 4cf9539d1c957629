package layers

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// aimFoot moves a foot's aim along an axis, if it would land across the edge of a step. The
// foot may hang over an edge somewhat, but must be wholly clear of a riser.
func (f *footing) aimFoot(b *body, i int, landing, axis exact.Vec) {
	def := b.def
	t := &f.care.toes[i]
	cm := def.centimetre

	// These are how far the foot reaches along the axis from its toe, either way.
	heel := exact.Mul(min(def.legs[i].sole, 15*cm), axis.Z)
	front := max(-heel, 0)
	back := max(heel, 0)
	riserAhead := sole{back: exact.Mul(0.6, back) + exact.Mul(3, cm), front: front + exact.Mul(8, cm)}
	riserBehind := sole{back: back + exact.Mul(5, cm), front: exact.Mul(0.6, front) + exact.Mul(3, cm)}

	line := groundLine{
		origin: f.root.Point(landing.Add(t.aim).Scale(b.scale)),
		unit:   axis.Turned(f.root.Yaw).Scale(b.scale),
	}
	needs := riserAhead
	edge, found := line.findEdge(b, needs, 1)
	if !found {
		needs = riserBehind
		edge, found = line.findEdge(b, needs, -1)
	}
	if !found {
		return
	}

	short := t.aim.Add(axis.Scale(edge - needs.front - cm))
	long := t.aim.Add(axis.Scale(edge + needs.back + cm))
	if long.Len() < short.Len() {
		short = long
	}
	if short.Len() < 0.9*mostOffset*def.legLength {
		t.aim = short
	}
}

// groundLine is a level line through the world. Distances along it are in model space.
type groundLine struct{ origin, unit exact.Vec }

// sole is the part of a groundLine that a foot needs, to either side of its origin.
type sole struct{ back, front float64 }

// findEdge returns how far along the line the ground breaks within a sole: upwards for a
// sense of 1, and downwards for -1.
func (l *groundLine) findEdge(b *body, within sole, sense float64) (at float64, found bool) {
	low := -within.back
	high := within.front
	var behind, ahead groundUnder
	first, okFirst := b.askGround(l.origin.Add(l.unit.Scale(low)))
	last, okLast := b.askGround(l.origin.Add(l.unit.Scale(high)))
	behind.give(first)
	ahead.give(last)

	// Heights are compared as the slope would have them at the origin.
	fall := (behind.given.fall(l.unit) + ahead.given.fall(l.unit)) / 2
	before := behind.given.height + exact.Mul(fall, low)
	after := ahead.given.height + exact.Mul(fall, high)
	if !okFirst || !okLast || exact.Mul(after-before, sense) < lowestStep*b.def.centimetre*b.scale {
		return 0, false
	}

	const halvings = 5
	for range halvings {
		middle := exact.Mul(low+high, 0.5)
		g, _ := b.askGround(l.origin.Add(l.unit.Scale(middle)))
		if height := float64(g.Height) + exact.Mul(fall, middle); math.Abs(height-before) < math.Abs(height-after) {
			low = middle
		} else {
			high = middle
		}
	}
	return exact.Mul(low+high, 0.5), true
}

// followAimed is [foot.follow] for a foot whose offset melts to an aim.
func (f *foot) followAimed(toe, aim exact.Vec, move exact.Place, hipTurn, hold, dt, length float64) {
	f.toe = f.toe.Add(aim)
	f.offset = f.offset.Sub(aim)
	length = max(length, f.offset.Len()/mostOffset) // A new aim must not snatch the foot.
	f.follow(toe.Add(aim), move, hipTurn, hold, dt, length)
	f.toe = toe
	f.offset = f.offset.Add(aim)
}

// settleAimed is [settle] for feet whose places may have been moved off an edge.
func (f *footing) settleAimed(feet []foot, fw *footwork, length float64) (stepping bool) {
	if !f.careful {
		return settle(feet, fw, length)
	}

	aimed := [2]foot(feet)
	for i := range aimed {
		aimed[i].offset = aimed[i].offset.Sub(f.care.toes[i].aim)
	}
	stepping = settle(aimed[:], fw, length)
	for i := range aimed {
		feet[i].stepping = aimed[i].stepping
	}
	return stepping
}
