package mannequin

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// spot is where a foot lies flat: the ground under its ankle, and its heading.
type spot struct {
	at  exact.Vec
	yaw float64
}

// home returns a foot's spot in the idle stance.
func home(side anim.Side) spot {
	return spot{at: mirrored(side, vec(0.11, 0, -0.01)), yaw: exact.Mul(outward(side), 7)}
}

// moved returns the spot after the whole body has travelled and turned.
func (s spot) moved(travel exact.Vec, facing float64) spot {
	return spot{at: s.at.Turned(exact.Radians(facing)).Add(travel), yaw: s.yaw + facing}
}

// rolled returns a foot on the spot, rocked back on the edge of its heel if
// pitch is negative, and else up on its ball with the toes flat.
func (s spot) rolled(pitch float64) foot {
	pivot := bones[toes].at
	if pitch < 0 {
		pivot = heel
	}
	joint := bones[ankle].at
	local := pivot.Sub(joint.Level()).Add(aboutX(pitch).Rotate(joint.Sub(pivot)))
	return foot{ankle: s.at.Add(aboutY(s.yaw).Rotate(local)), yaw: s.yaw, pitch: pitch, toes: max(pitch, 0)}
}

// swivelled returns the spot after the foot has turned to the left on its ball.
func (s spot) swivelled(by float64) spot {
	ball := offset(toes).Level()
	return spot{at: s.at.Add(aboutY(s.yaw).Rotate(ball)).Sub(aboutY(s.yaw + by).Rotate(ball)), yaw: s.yaw + by}
}

// ahead returns how far the spot is in front of a point, the way the foot faces.
func (s spot) ahead(of exact.Vec) float64 {
	return s.at.Sub(of).Dot(exact.Heading(exact.Radians(s.yaw)))
}

// footprint is one stay on the ground. The foot lands pitched by strike, is
// flat from flat until peel, and leaves pitched by push. A forward step has a
// negative strike and a positive push; a backward one has the opposite.
type footprint struct {
	spot
	land, flat, peel, leave float64
	strike, push            float64
	swivel                  float64 // A turn to the left on the ball, made while the heel rises.
	swing                   swing   // The way on to the next footprint.
}

// swing shapes a foot's way through the air.
type swing struct {
	lift, peak float64   // Extra height, and the fraction of the way at which it is greatest.
	clear      float64   // Extra height late on, which brings the foot down from above.
	droop      float64   // Extra pitch at the peak.
	wide       exact.Vec // A level detour, greatest half way.
}

// mix blends the heights and pitches of two swings.
func (s swing) mix(to swing, u float64) swing {
	s.lift = exact.Lerp(s.lift, to.lift, u)
	s.peak = exact.Lerp(s.peak, to.peak, u)
	s.clear = exact.Lerp(s.clear, to.clear, u)
	s.droop = exact.Lerp(s.droop, to.droop, u)
	return s
}

// placed returns the footprint moved to a place and put off by delay.
func (p footprint) placed(place exact.Place, delay float64) footprint {
	p.spot = p.moved(place.Position, exact.Degrees(place.Yaw))
	p.land += delay
	p.flat += delay
	p.peel += delay
	p.leave += delay
	return p
}

// planted returns the foot while it is on the footprint: rolling down, flat, or peeling off.
func (p *footprint) planted(t float64) foot {
	switch {
	case t < p.flat:
		return p.rolled(hermite(p.strike, 0, -0.8*p.strike, 0, exact.Unlerp(p.land, p.flat, t)))
	case t > p.peel:
		u := exact.Unlerp(p.peel, p.leave, t)
		pitch := hermite(0, p.push, 0, 2.3*p.push, u)
		if p.swivel == 0 {
			return p.rolled(pitch)
		}
		// The heel and the tips of the toes lift first, so that only the ball touches.
		f := p.swivelled(exact.Mul(p.swivel, exact.Smoothstep(exact.Unlerp(0.22, 1, u)))).rolled(pitch)
		f.toes += exact.Mul(1.5, exact.Smoothstep(u/0.25))
		return f
	}
	return p.rolled(0)
}

// trail is one foot's footprints, in order. The foot rests on the first until
// that is left, and on the last for ever.
type trail []footprint

func (r trail) at(t float64) foot {
	i := 0
	for i < len(r)-1 && t >= r[i+1].land {
		i++
	}
	if i == len(r)-1 || t <= r[i].leave {
		return r[i].planted(t)
	}
	return airborne(&r[i], &r[i+1], t)
}

// airborne carries a foot from one footprint to the next, leaving and arriving
// at the speed at which it rolls there.
func airborne(last, next *footprint, t float64) foot {
	u := exact.Unlerp(last.leave, next.land, t)

	// The speed at each end is the change over an instant, which gain turns into a slope in u.
	const instant = 1e-4
	gain := (next.land - last.leave) / instant
	a := last.planted(last.leave)
	beforeA := last.planted(last.leave - instant)
	b := next.planted(next.land)
	afterB := next.planted(next.land + instant)
	join := func(before, a, b, after float64) float64 {
		return hermite(a, b, gain*(a-before), gain*(after-b), u)
	}

	s := last.swing
	f := foot{
		ankle: vec(
			join(beforeA.ankle.X, a.ankle.X, b.ankle.X, afterB.ankle.X),
			ebb(a.ankle.Y, b.ankle.Y, gain*(a.ankle.Y-beforeA.ankle.Y), gain*(afterB.ankle.Y-b.ankle.Y), u),
			join(beforeA.ankle.Z, a.ankle.Z, b.ankle.Z, afterB.ankle.Z),
		),
		yaw:   exact.Lerp(a.yaw, b.yaw, exact.Smoothstep(u)),
		pitch: ebb(a.pitch, b.pitch, gain*(a.pitch-beforeA.pitch), gain*(afterB.pitch-b.pitch), u),
	}
	f.ankle.Y += exact.Mul(s.lift, hump(s.peak, u)) + exact.Mul(s.clear, hump(0.8, u))
	f.pitch += exact.Mul(s.droop, hump(s.peak, u))
	f.ankle = f.ankle.Add(s.wide.Scale(hump(0.5, u)))

	// The toes straighten in the air, but only as fast as the ball rises: their
	// tip keeps at least half of its height.
	ball := f.ankle.Add(aboutX(f.pitch).Rotate(offset(toes))).Y - bones[toes].at.Y
	dip := exact.Degrees(0.5 * max(ball, 0) / (toeTip.Z - bones[toes].at.Z))
	relaxing := exact.Mul(a.toes, 1-exact.Smoothstep(u/0.45))
	f.toes = max(f.pitch-dip, relaxing)
	return f
}

// ebb is hermite with slopes that die away sooner, so that the flick with
// which a foot leaves the ground does not carry on through the whole swing.
func ebb(a, b, slopeA, slopeB, u float64) float64 {
	fade := func(x float64) float64 { return x * x * x * x }
	return hermite(a, b, slopeA*fade(1-u), slopeB*fade(u), u)
}

// stepping makes a motion's feet follow trails.
func (m motion) stepping(left, right trail) motion {
	return m.with(func(b *body, t float64) { b.feet = [2]foot{left.at(t), right.at(t)} })
}
