package layers

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// On stairs a foot does two things. It aims for a place where it fits on a step, to which its
// offset melts in the swing. And it feels for the ground on its way there, to be above each
// riser before it arrives.

// These are centimetres.
const (
	lowestStep  = 2.5 // A smaller break in the ground is no edge.
	highestStep = 30
	toeMargin   = 1.5
)

// feelAhead is the fraction of a leg's length that a swinging toe feels ahead by, at the least.
const feelAhead = 0.35

// feelsStairs reports whether the feet look out for steps, and have a ground function to find them with.
func (b *body) feelsStairs() bool { return b.ground != nil && b.def.legs != nil && b.mindsStairs() }

// stepShortening returns the fraction by which a gait's steps are shortened, at a velocity in
// model space. The steps of a level walk would take three stairs at a time, with the hips
// plunging after each foot.
func (b *body) stepShortening(velocity exact.Vec) float64 {
	if !b.feelsStairs() || velocity == (exact.Vec{}) {
		return 0
	}

	const most = 0.4
	root := b.shown()
	way := velocity.Unit().Turned(root.Yaw).Scale(max(100*b.def.centimetre, b.def.legLength) * b.scale)
	behind, okBehind := b.askGround(root.Position.Sub(way.Scale(0.25)))
	ahead, okAhead := b.askGround(root.Position.Add(way.Scale(0.75)))
	if !okBehind || !okAhead {
		return 0
	}

	// Only the part of the climb that no slope explains is made of steps.
	var first, last groundUnder
	first.give(behind)
	last.give(ahead)
	rise := math.Abs(last.given.height - first.given.height)
	sloped := max(math.Abs(first.given.fall(way)), math.Abs(last.given.fall(way)))
	return exact.Mul(most, exact.Unlerp(0.15, 0.4, (rise-sloped)/way.Len()))
}

// feelGround takes the ground under a foot on to the end of a tick. There must be a ground function.
func (f *footing) feelGround(b *body, fw *footwork, in *intent, i int) {
	u := &f.room[i].ground
	t := &f.care.toes[i]
	probe := f.root.Point(f.room[i].at().Scale(b.scale))
	under, ok := b.askGround(probe)
	if !ok {
		u.known = false
		t.aim = exact.Vec{}
		f.easeGround(b, u, in.speed(b))
		return
	}
	u.give(under)
	solidBefore := t.solid
	t.solid = u.given.height

	// A toe that the gait lifts high need not be lifted as much again by ground above the trunk's.
	spare := exact.Mul(max(t.height-b.def.clearHeight(), 0), b.scale)
	if b.mindsStairs() && !f.arrived && (!f.care.treading || f.care.seen.locomotion == 1) {
		u.given.height = max(t.solid-spare, min(t.solid, f.levelAt(b, probe)))
	}

	cm := exact.Mul(b.def.centimetre, b.scale)
	velocity := t.velocity.Level().Scale(b.scale).Turned(f.root.Yaw)
	way := f.wayAhead(b, fw, in, i, probe)
	if length := way.Len(); length > 0.1*cm {
		usual := exact.Mul(feelAhead*b.def.legLength, b.scale) + exact.Mul(0.02, velocity.Len())
		reach := min(length+exact.Mul(toeMargin, cm), usual)
		for _, distance := range [...]float64{reach, reach / 2, -min(length, toeMargin*cm)} {
			u.feel(b, probe, way.Scale(distance/length), t.solid, spare)
		}
	}

	f.easeGround(b, u, max(in.speed(b)+exact.Mul(0.3, velocity.Len()), exact.Mul(0.8, velocity.Len())))
	f.keepOut(b, i, solidBefore)
}

// keepOut keeps a toe out of the ground, whatever else. It is lifted at once by as much as it
// could have risen in the tick. Otherwise it has met a riser, and waits before that as it rises.
func (f *footing) keepOut(b *body, i int, solidBefore float64) {
	foot := &f.room[i]
	u := &foot.ground
	t := &f.care.toes[i]
	cm := exact.Mul(b.def.centimetre, b.scale)
	height := exact.Mul(max(t.height, 0), b.scale)
	depth := t.solid - height - u.now.height
	if depth <= 0 || depth > 4*highestStep*cm {
		return
	}

	step := t.velocity.Level().Scale(f.dt)
	back := foot.offset.Sub(step)
	sudden := depth > exact.Mul(200*cm, f.dt) && t.solid-solidBefore > lowestStep*cm+exact.Mul(step.Len(), b.scale)
	if sudden && step != (exact.Vec{}) && back.Len() < mostOffset*b.def.legLength {
		foot.offset = back
		t.solid = solidBefore
	}
	u.now.height = max(u.now.height, t.solid-height)
}

// feel raises the given ground for a step that rises above its plane, some way from a probe,
// by more than the toe has to spare. A wall is not stepped onto.
func (u *groundUnder) feel(b *body, probe, way exact.Vec, solid, spare float64) {
	g, ok := b.askGround(probe.Add(way))
	height := float64(g.Height) + u.given.fall(way)
	if ok && height-solid < exact.Mul(highestStep*b.def.centimetre, b.scale)+way.Len() {
		u.given.height = max(u.given.height, height-spare)
	}
}

// wayAhead aims a foot that is or may soon be lifted, and returns the level way in the world
// from its probe to where it is going.
func (f *footing) wayAhead(b *body, fw *footwork, in *intent, i int, probe exact.Vec) exact.Vec {
	foot := &f.room[i]
	t := &f.care.toes[i]
	walking := fw.mix.steps && fw.mix.amount > 0.15 && !fw.maneuvering && math.Abs(fw.frequency) > 0.05
	walking = walking && (!f.care.treading || f.care.seen.locomotion > 0.5)

	// Without a gait to say where the foot will land, that is taken to be just ahead.
	landing := foot.toe.Add(t.velocity.Scale(0.06))
	axis := exact.Forward
	switch {
	case walking && fw.airborne[i] > 0:
		landing = f.landing(b, fw, in, i)
		if travel := in.velocity(b).Level(); travel != (exact.Vec{}) {
			axis = travel.Turned(-f.root.Yaw).Unit()
		}
	case walking && foot.stepping == 0:
		return f.strain(b, i)
	}

	if b.mindsStairs() && f.care.support.lying < 0.5 && f.flight == 0 {
		f.aimFoot(b, i, landing.Level(), axis)
	}
	if !walking && foot.stepping == 0 {
		return t.velocity.Level().Scale(0.1 * b.scale).Turned(f.root.Yaw).Add(f.strain(b, i))
	}
	return f.root.Point(landing.Add(t.aim).Scale(b.scale)).Sub(probe).Level()
}

// strain returns a short way in the world, along which a toe that has been left far from its
// place may be dragged by a leg that cannot reach it.
func (f *footing) strain(b *body, i int) exact.Vec {
	left := f.room[i].offset.Sub(f.care.toes[i].aim)
	if left.Len() < 0.5*mostOffset*b.def.legLength {
		return exact.Vec{}
	}
	return left.Unit().Scale(-toeMargin * b.def.centimetre * b.scale).Turned(f.root.Yaw)
}

// landing returns where the gait will put a swinging toe down, in the model space of now.
func (f *footing) landing(b *body, fw *footwork, in *intent, i int) exact.Vec {
	// The pin takes hold a little before the contact begins.
	c := fw.mix.contacts[i]
	sense := math.Copysign(1, fw.frequency)
	cycles := max(exact.Frac(exact.Mul(c.middle-fw.phase, sense)-c.half)-swingRamp/2, 0)

	travel := in.velocity(b).Turned(-f.root.Yaw).Scale(cycles / (math.Abs(fw.frequency) * b.scale))
	return fw.toeIn(b, i, exact.Mul(cycles, sense)).Add(travel)
}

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
