package retarget

import (
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// footing returns where the ball of a foot is, but at the height of the sole's
// lowest point.
func (p *posed) footing(s *sole) exact.Vec {
	point := func(j anim.Joint, offset exact.Vec) exact.Vec {
		turn := p.frames[j].turn.Mul(p.tee[j].turn.Inverse())
		return p.frames[j].at.Add(turn.Rotate(offset))
	}

	ball := point(s.toes, s.ball)
	underToes := min(ball.Y, point(s.toes, s.tip).Y) - s.ballHeight
	heel := point(s.ankle, s.heel).Y
	underAnkle := p.frames[s.ankle].at.Y - exact.Mul(s.ankleHeight, 0.5) // For a foot on its side or back.
	ball.Y = min(underToes, heel, underAnkle)
	return ball
}

// footError returns how far one of the target's feet is from the scaled place
// of the source's. It also says how low the source's is, and how low either is,
// from 1 on the ground to 0 in the air.
func (v *solver) footError(side anim.Side) (miss exact.Vec, planted, low float64) {
	theirs := &v.ground.source.soles[side]
	ours := &v.ground.target.soles[side]

	// Wider hips and longer feet keep their own stance. The difference turns with
	// the foot, so that it holds still while the foot is planted.
	theirBall := v.from.tee[theirs.toes].at.Add(theirs.ball)
	ourBall := v.onto.tee[ours.toes].at.Add(ours.ball)
	stance := ourBall.Sub(theirBall.Scale(v.growth))
	left := v.source.turns[theirs.ankle].Rotate(exact.Left).Level()
	forward := left.Cross(exact.Up)
	want := v.source.footing(theirs).Scale(v.growth).Add(left.Scale(stance.X)).Add(forward.Scale(stance.Z))
	have := v.target.footing(ours)

	air := 0.3 * v.onto.leg // The height from which a foot is wholly in the air.
	planted = 1 - exact.Smoothstep(math.Abs(want.Y)/air)
	low = max(planted, 1-exact.Smoothstep(math.Abs(have.Y)/air))
	return want.Sub(have), planted, low
}

// keepToGround raises or lowers the hips and bends the legs until the feet meet
// the ground as the source's do, and keeps the rest of the body above it.
func (v *solver) keepToGround() {
	var misses [2]exact.Vec
	var planted, low [2]float64
	for _, side := range sides {
		misses[side], planted[side], low[side] = v.footError(side)
	}

	rise := max(v.easiestRise(misses, planted), v.clearance())
	v.hips.Y += rise
	for _, side := range sides {
		remaining := misses[side].Sub(exact.Up.Scale(rise))
		v.moveFoot(side, remaining.Scale(low[side]))
		v.liftHand(side, rise)
	}
}

// easiestRise returns the rise of the hips that leaves the knees least to do.
//
// A leg must change its length by the component of (miss − rise) that is along it.
// The result is the least-squares fit for both, each weighed by its stiffness: near
// straight, a knee must bend a lot to change the leg's length a little.
func (v *solver) easiestRise(misses [2]exact.Vec, planted [2]float64) float64 {
	const inertia = 0.5 // The weight of not rising at all, which decides in flight.

	sum := 0.0
	total := inertia
	for _, side := range sides {
		thigh, shin := v.target.legBones(side)
		along := thigh.Add(shin).Unit()
		// This is the squared sine of half the bend, plus 0.03 to keep it from 0.
		give := 0.53 - exact.Mul(0.5, thigh.Unit().Dot(shin.Unit()))
		stiffness := exact.Mul(planted[side], planted[side]) / give
		sum += exact.Mul(stiffness*along.Y, misses[side].Dot(along))
		total += exact.Mul(stiffness*along.Y, along.Y)
	}
	return sum / total
}

// legBones returns the ways from hip to knee and from knee to ankle.
func (p *posed) legBones(side anim.Side) (thigh, shin exact.Vec) {
	hip := anim.LeftUpperLeg.On(side)
	return p.line(p.frames, hip, hip+1), p.line(p.frames, hip+1, hip+2)
}

// clearance returns the least rise that keeps the chest, head and knees as clear
// of the ground as the source's, where those are near it.
func (v *solver) clearance() float64 {
	source := &v.source
	target := &v.target
	g := &v.ground
	near := 0.3 * v.from.torso()
	upperBody := func(theirs, ours float64) float64 { return shortfall(theirs, ours, near, g.torso) }

	crown := upperBody(source.overHead(g.source.crown), target.overHead(g.target.crown))
	head := upperBody(source.at(anim.Head).Y, target.at(anim.Head).Y)
	chest := upperBody(source.chestHeight(), target.chestHeight())
	rise := max(crown, head, chest)

	if g.skull > 0 { // A large head meets the ground with its side or back too.
		skull := upperBody(source.overHead(g.source.crown/2), target.overHead(g.target.crown/2)-g.skull)
		rise = max(rise, skull)
	}
	for _, side := range sides {
		knee := anim.LeftLowerLeg.On(side)
		rise = max(rise, shortfall(source.at(knee).Y, target.at(knee).Y, 0.07*v.from.leg, v.growth))
	}
	return rise
}

// shortfall returns how far a point of the target must rise to be as high, for its
// size, as the source's. Heights of the source count only up to near.
func shortfall(theirs, ours, near, growth float64) float64 {
	return exact.Mul(min(theirs, near), growth) - ours
}

// overHead returns the height of the point that is a length from the head's joint
// towards the crown.
func (p *posed) overHead(length float64) float64 {
	return p.at(anim.Head).Y + p.turns[p.joint(anim.Head)].Rotate(exact.Up.Scale(length)).Y
}

func (p *posed) chestHeight() float64 { return p.middle(p.frames, anim.LeftUpperArm).Y }

// moveFoot shifts an ankle, as far as the leeway allows. The foot keeps its angle.
func (v *solver) moveFoot(side anim.Side, shift exact.Vec) {
	hip := anim.LeftUpperLeg.On(side)
	thigh, shin := v.target.legBones(side)
	goal := thigh.Add(shin).Add(shift)
	hinge := v.target.turns[v.target.joint(hip)].Rotate(exact.Left)

	// The law of cosines, in the plane at right angles to the hinge.
	a := thigh.Reject(hinge)
	b := shin.Reject(hinge)
	aside := thigh.Add(shin).Dot(hinge)
	cosine := ratio(goal.Dot(goal)-exact.Mul(aside, aside)-a.Dot(a)-b.Dot(b), 2*a.Len()*b.Len())
	wanted := exact.Acos(exact.Clamp(cosine, -1, 1))

	// Each bone takes about half of a change of bend, so that may be nearly twice the
	// leeway. A knee keeps some of its bend, since one that straightened fully would snap.
	bend := a.Angle(b)
	mostBending := exact.Mul(1.8, v.ground.leeway)
	mostStraightening := min(mostBending, exact.Mul(0.6, bend))
	knee := exact.AxisAngle(hinge, exact.Clamp(wanted-bend, -mostStraightening, mostBending))

	upper := exact.Between(thigh.Add(knee.Rotate(shin)), goal)
	v.bendLimb(hip, upper, upper.Mul(knee))
}

// liftHand swings an arm up until its wrist is as clear of the ground as the source's.
func (v *solver) liftHand(side anim.Side, rise float64) {
	shoulder := anim.LeftUpperArm.On(side)
	hand := anim.LeftHand.On(side)
	lack := shortfall(v.source.at(hand).Y, v.target.at(hand).Y, 0.1*v.from.torso(), v.ground.torso) - rise
	arm := v.target.line(v.target.frames, shoulder, hand)
	if lack > 0 {
		swing := exact.Between(arm, arm.Add(exact.Up.Scale(lack)))
		v.bendLimb(shoulder, swing, swing)
	}
}

// bendLimb turns a limb's two bones, both by less if either would pass the leeway.
func (v *solver) bendLimb(top anim.Role, upper, lower exact.Quat) {
	if most := max(exact.Identity.Angle(upper), exact.Identity.Angle(lower)); most > v.ground.leeway {
		fraction := v.ground.leeway / most
		upper = exact.Identity.Slerp(upper, fraction)
		lower = exact.Identity.Slerp(lower, fraction)
	}

	turns := v.target.turns
	turns[v.onto.joint(top)] = upper.Mul(turns[v.onto.joint(top)])
	turns[v.onto.joint(top+1)] = lower.Mul(turns[v.onto.joint(top+1)])
}
