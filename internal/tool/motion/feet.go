package motion

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// Lengths and speeds are for a root of scale 1.
const (
	contactHeight = 0.01
	// Under this speed the root is standing or turning, and a ratio to its path
	// means nothing.
	leastTravel = 0.15
	// A contact whose start or end was not seen has no known middle. It counts
	// only if it is so long that landing and lifting fall outside its middle anyway.
	leastUnfinished = time.Second
	// A toe is planted once it has been this slow for this long, which the top of
	// a step is not.
	stillSpeed, stillTime = 0.1, 60 * time.Millisecond
)

// feet measures the toes against the ground.
type feet struct {
	skeleton *anim.Skeleton
	ground   Ground
	legs     []anim.Joint
	toes     []toe
	names    []string // Of a creature's legs.

	following bool      // Whether the last tick was seen.
	root      exact.Vec // Where it was then.
	scale     float64
	slid      paths // Through the middles of the contacts so far.
}

type toe struct {
	joint   anim.Joint
	floor   float64 // Its height at rest.
	at      exact.Vec
	still   time.Duration
	landed  bool // Whether the contact's start was seen.
	down    bool // Whether it was on the ground at the last tick, whatever had the legs.
	contact contact
	acted   actedContact
}

func newFeet(body *measure.Body, ground Ground) *feet {
	if body.Legs == nil {
		return nil
	}

	f := &feet{skeleton: body.Skeleton, ground: ground, legs: []anim.Joint{body.Pelvis}, toes: make([]toe, len(body.Legs))}
	for i, leg := range body.Legs {
		f.toes[i].joint = leg.Toe
		f.toes[i].floor = body.RestPosition(leg.Toe).Y
		f.toes[i].down = true
		f.legs = append(f.legs, leg.Hip, leg.Toe)
		if body.Creature {
			f.names = append(f.names, leg.Name)
		}
	}
	return f
}

// find returns where a toe is on the deck, and its height above its rest height over the ground.
func (f *feet) find(v *view, t *toe) (at exact.Vec, height float64) {
	at = v.world(t.joint)
	ground := v.root.Position.Y
	if f.ground != nil {
		ground = f.ground(at.X, at.Z)
	}
	return v.deck.Local(at), at.Y - ground - exact.Mul(t.floor, v.scale)
}

// observeAloft takes in a tick in which the root is off the ground. No toe is in contact then,
// and only real ground can be sunk into.
func (f *feet) observeAloft(r *Report, v *view, own bool) {
	f.cut(r)
	f.cutActed(r)
	for leg := range f.toes {
		t := &f.toes[leg]
		t.down = false
		_, height := f.find(v, t)
		if own && f.ground != nil {
			r.Penetration.raise(max(-height, 0), v.tick, f.skeleton, t.joint)
		}
	}
}

// observe takes in a tick. Own says whether locomotion has the legs in it.
func (f *feet) observe(r *Report, v *view, own bool) {
	if !own || v.dt > longestTick {
		f.cut(r)
		return
	}

	root := v.deck.Local(v.root.Position)
	travel := root.Sub(f.root).Level().Len()
	for side := range f.toes {
		f.observeToe(r, v, side, travel)
	}
	f.following = true
	f.root = root
	f.scale = v.scale
}

// observeToe measures one toe in a tick in which the root went as far as travel.
func (f *feet) observeToe(r *Report, v *view, side int, travel float64) {
	t := &f.toes[side]
	at, height := f.find(v, t)
	step := at.Sub(t.at)
	t.at = at
	r.Penetration.raise(max(-height, 0), v.tick, f.skeleton, t.joint)

	t.still += v.dt
	if !f.following || step.Len() > stillSpeed*v.scale*exact.Seconds(v.dt) {
		t.still = 0
	}
	if t.still >= stillTime {
		r.Hover.raise(max(height, 0), v.tick, f.skeleton, t.joint)
	}

	t.down = height < contactHeight*v.scale
	switch {
	case t.down && t.contact.open():
		t.contact.extend(v, at, paths{toe: step.Level().Len(), root: travel})
	case t.down:
		r.Contacts[side]++
		t.landed = f.following
		t.contact.extend(v, at, paths{})
	default:
		f.judge(r, &f.slid, t, t.landed)
		t.contact.close()
	}
}

// cut ends the contacts, since the toes cannot be followed into the next tick.
func (f *feet) cut(r *Report) {
	for side := range f.toes {
		f.judge(r, &f.slid, &f.toes[side], false)
		f.toes[side].contact.close()
	}
	f.following = false
}

// judge adds a toe's contact, if it has one, to a report and to slid.
func (f *feet) judge(r *Report, slid *paths, t *toe, whole bool) {
	length := t.contact.length()
	hasMiddle := whole || length >= leastUnfinished
	if length == 0 || !hasMiddle {
		return
	}

	m := t.contact.middle()
	r.Slip.raise(m.slip, m.slipTick, f.skeleton, t.joint)
	if m.root >= leastTravel*f.scale*m.seconds {
		r.WorstSlide.raise(m.toe/m.root, m.tick, f.skeleton, t.joint)
		*slid = slid.plus(m.paths)
	}
}

// conclude completes a copy of the report with the contacts that are still open.
func (f *feet) conclude(r *Report) {
	slid := f.slid
	for side := range f.toes {
		f.judge(r, &slid, &f.toes[side], false)
		f.judgeActed(r, &f.toes[side], false)
	}
	r.Legs = f.names
	r.Slide = r.WorstSlide
	if slid.root > 0 {
		r.Slide.Value = slid.toe / slid.root
	}
}
