package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// Narrowing is how far the guide's left arm is from the mannequin's.
var Narrowing = vec(-0.022, -0.012, 0)

// longestArm is the shoulder-to-wrist distance at which an elbow is still bent by about 15 degrees.
const longestArm = 0.535

// hold puts a hand in a place, whatever the trunk does. Its vectors are in the root's frame.
type hold struct {
	time   float64
	weight float64 // From 0, which leaves the arm to its dials, to 1.
	wrist  exact.Vec
	elbow  exact.Vec // The way that the elbow points.
	thumb  exact.Vec // The way that the thumb's side of the hand faces, and so a blade in the fist.
	// fingers is the way that the knuckles point. Zero keeps them as near the forearm's line as may be.
	fingers exact.Vec
}

// onFloor returns a hand that lies flat, with its fingers turned to the left by yaw.
func onFloor(side anim.Side, x, z, yaw float64, elbow exact.Vec) hold {
	fingers := exact.Heading(exact.Radians(yaw))
	return hold{
		weight:  1,
		wrist:   vec(x, 0.032, z),
		elbow:   elbow,
		thumb:   fingers.Cross(exact.Up).Scale(outward(side)),
		fingers: fingers,
	}
}

// when returns the hold as a key, with a weight.
func (h hold) when(time, weight float64) hold {
	h.time = time
	h.weight = weight
	return h
}

func (h *hold) dials() []*float64 {
	all := []*float64{&h.weight}
	for _, v := range [...]*exact.Vec{&h.wrist, &h.elbow, &h.thumb, &h.fingers} {
		all = append(all, &v.X, &v.Y, &v.Z)
	}
	return all
}

// holding makes a hand glide through holds.
func (m motion) holding(side anim.Side, holds ...hold) motion {
	var keys track
	for _, h := range holds {
		var values []float64
		for _, d := range h.dials() {
			values = append(values, *d)
		}
		keys.times = append(keys.times, h.time)
		keys.keys = append(keys.keys, values)
	}

	return m.with(func(b *body, t float64) {
		for n, d := range b.holds[side].dials() {
			*d = keys.value(n, t, false)
		}
	})
}

// place returns where a joint of the guide's trunk or arms is and how it is turned, in the root's frame.
func (p *posture) place(j anim.Joint) (exact.Vec, exact.Quat) {
	if j == hips {
		return p.hips, p.local[hips]
	}

	at, q := p.place(bones[j].parent)
	inParent := offset(j)
	for _, side := range sides {
		if j == on(side, upperArm) {
			inParent = inParent.Add(mirrored(side, Narrowing))
		}
	}
	return at.Add(q.Rotate(inParent)), q.Mul(p.local[j])
}

// takeHold bends an arm from where its dials have it towards a hold.
func (p *posture) takeHold(side anim.Side, h *hold) {
	_, collar := p.place(on(side, shoulder))
	start, free := p.place(on(side, upperArm))
	wrist, _ := p.place(on(side, hand))

	span := wrist.Lerp(h.wrist, h.weight).Sub(start)
	span = span.Unit().Scale(-smoothMax(-span.Len(), -longestArm, 0.004))
	freeElbow := free.Rotate(exact.Up).Cross(wrist.Sub(start)).Unit().Scale(outward(side))
	pole := freeElbow.Lerp(h.elbow.Unit(), h.weight)
	upper, lower, hinge := bend(span, pole, offset(lowerArm).X, offset(hand).X)

	// At rest an arm lies along X, and its elbow turns about Y.
	lying := func(direction exact.Vec) exact.Quat {
		x := direction.Scale(outward(side))
		y := hinge.Scale(-outward(side))
		return exact.Basis(x, y, x.Cross(y))
	}
	p.local[on(side, upperArm)] = collar.Inverse().Mul(lying(upper))
	p.local[on(side, lowerArm)] = lying(upper).Inverse().Mul(lying(lower))

	z := h.thumb.Unit()
	x := lower.Lerp(h.fingers, min(h.fingers.Len(), 1)).Reject(z).Unit().Scale(outward(side))
	held := lying(lower).Inverse().Mul(exact.Basis(x, z.Cross(x), z))
	p.local[on(side, hand)] = p.local[on(side, hand)].Nlerp(held, h.weight)
}
