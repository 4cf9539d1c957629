package retarget

import (
	"math"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// ground is what it takes to keep a body of other proportions on the ground.
// Arrays hold the source's, then the target's.
type ground struct {
	soles  [2][2]sole // Then by side.
	crowns [2]float64
	skull  float64 // How much higher than a person's the middle of the target's head is kept.
	torso  float64 // The target's length from hips to head, over the source's.
	leeway float64 // How far a limb's bone may leave the source's direction.
	spread float64 // How much further out a hanging arm is held.
	level  float64 // The part of a foot's tilt that is left out.
}

func newGround(from, onto *figure) (g ground) {
	build := func(f *figure) exact.Vec {
		return exact.Vec{
			X: f.line(f.tee, anim.RightUpperLeg, anim.LeftUpperLeg).Len() / 2,
			Y: f.middle(f.neutral, anim.LeftFoot).Y,
			Z: f.line(f.tee, anim.LeftUpperLeg, anim.LeftLowerLeg).Len(),
		}.Scale(1 / f.leg)
	}
	// People differ by under 0.08 of a leg in these, and keep the source's lines.
	// A cartoon cannot keep both those and its footing.
	cartoon := exact.Unlerp(0.08, 0.3, build(from).Sub(build(onto)).Len())
	for i, f := range [...]*figure{from, onto} {
		g.soles[i], g.crowns[i] = [2]sole{f.sole(anim.Left, cartoon), f.sole(anim.Right, cartoon)}, f.crown(cartoon)
	}
	for _, side := range sides {
		// Toes that cannot bend may dip, or the body would vault over them.
		if toes := anim.LeftToes.On(side); !from.Humanoid.Has(toes) || !onto.Humanoid.Has(toes) {
			g.soles[0][side].tip, g.soles[1][side].tip = g.soles[0][side].ball, g.soles[1][side].ball
		}
	}
	// Half of the extra radius: with all of it, a body that lies would hang from its head.
	g.skull = exact.Mul(0.25, g.crowns[1]-onto.crown(0))
	g.torso = ratio(onto.torso(), from.torso())
	g.leeway = exact.Lerp(4.5*degree, 30*degree, cartoon)
	g.spread = exact.Mul(cartoon, exact.Clamp(onto.girth()-from.girth(), 0, 20*degree))
	smaller := ratio(g.soles[0][anim.Left].length()*onto.leg, g.soles[1][anim.Left].length()*from.leg)
	g.level = exact.Mul(cartoon, exact.Clamp(1-smaller, 0, 0.6))
	return g
}

// levelFeet tilts outsize feet less while the body is on them, since a short leg
// cannot lift a long toe clear.
func (v *solver) levelFeet() {
	target := &v.target
	upright := exact.Smoothstep(exact.Unlerp(0.2, 0.6, target.turns[target.joint(anim.Hips)].Rotate(exact.Up).Y))
	for _, s := range v.ground.soles[1] {
		for _, j := range slices.Compact([]anim.Joint{s.ankle, s.toes}) {
			up := target.turns[j].Rotate(exact.Up)
			part := exact.Mul(upright*v.ground.level, exact.Smoothstep(exact.Unlerp(-1, -0.3, up.Y)))
			target.turns[j] = exact.Identity.Slerp(exact.Between(up, exact.Up), part).Mul(target.turns[j])
		}
	}
}

// spreadArms holds a stouter body's hanging arms further out, hands and all.
func (v *solver) spreadArms() {
	target := &v.target
	chest := target.turns[v.chest]
	for _, side := range sides {
		top := v.onto.joint(anim.LeftUpperArm.On(side))
		hangs := max(target.turns[top].Rotate(outward(side)).Dot(chest.Rotate(down)), 0)
		out := exact.AxisAngle(chest.Rotate(exact.Forward), exact.Mul(outward(side).X*hangs, v.ground.spread))
		for _, l := range v.links {
			if v.onto.Skeleton.Contains(top, l.joint) {
				target.turns[l.joint] = out.Mul(target.turns[l.joint])
			}
		}
	}
}

// footing returns where the ball of a foot is, but at the height of the sole's
// lowest point.
func (p *posed) footing(s *sole) exact.Vec {
	point := func(j anim.Joint, offset exact.Vec) exact.Vec {
		return p.frames[j].at.Add(p.frames[j].turn.Mul(p.tee[j].turn.Inverse()).Rotate(offset))
	}
	ball := point(s.toes, s.ball)
	ball.Y = min(
		min(ball.Y, point(s.toes, s.tip).Y)-s.ballHeight,
		point(s.ankle, s.heel).Y,
		p.frames[s.ankle].at.Y-exact.Mul(s.ankleHeight, 0.5), // For a foot on its side or back.
	)
	return ball
}

// footError returns how far one of the target's feet is from the scaled place
// of the source's. It also says how low the source's is, and how low either is,
// from 1 on the ground to 0 in the air.
func (v *solver) footError(side anim.Side) (miss exact.Vec, planted, low float64) {
	theirs := &v.ground.soles[0][side]
	ours := &v.ground.soles[1][side]
	source := v.source.footing(theirs)
	// Wider hips and longer feet keep their own stance. The difference turns with
	// the foot, so that it holds still while the foot is planted.
	stance := v.onto.tee[ours.toes].at.Add(ours.ball).Sub(v.from.tee[theirs.toes].at.Add(theirs.ball).Scale(v.growth))
	left := v.source.turns[theirs.ankle].Rotate(exact.Left).Level()
	want := source.Scale(v.growth).Add(left.Scale(stance.X)).Add(left.Cross(exact.Up).Scale(stance.Z))
	have := v.target.footing(ours)
	air := 0.3 * v.onto.leg
	planted = 1 - exact.Smoothstep(math.Abs(want.Y)/air)
	return want.Sub(have), planted, max(planted, 1-exact.Smoothstep(math.Abs(have.Y)/air))
}

// keepToGround raises or lowers the hips and bends the legs until the feet meet
// the ground as the source's do, and keeps the rest of the body above it.
func (v *solver) keepToGround() {
	target := &v.target
	var misses [2]exact.Vec
	var weights [2]float64
	// Near straight, a knee must bend a lot to change the leg's length a little.
	// So the hips take the rise that leaves the knees least to do.
	sum := 0.0
	total := 0.5
	for _, side := range sides {
		var planted float64
		misses[side], planted, weights[side] = v.footError(side)
		hip := anim.LeftUpperLeg.On(side)
		thigh := target.line(target.frames, hip, hip+1)
		shin := target.line(target.frames, hip+1, hip+2)
		along := thigh.Add(shin).Unit()
		stiffness := exact.Mul(planted, planted) / (0.53 - exact.Mul(0.5, thigh.Unit().Dot(shin.Unit())))
		sum += exact.Mul(stiffness*along.Y, misses[side].Dot(along))
		total += exact.Mul(stiffness*along.Y, along.Y)
	}
	rise := max(sum/total, v.clearance())
	v.hips.Y += rise
	for _, side := range sides {
		v.moveFoot(side, misses[side].Sub(exact.Up.Scale(rise)).Scale(weights[side]))
		v.liftHand(side, rise)
	}
}

// clearance returns the least rise that keeps the chest, head and knees as clear
// of the ground as the source's, where those are near it.
func (v *solver) clearance() float64 {
	source := &v.source
	target := &v.target
	need := func(theirs, ours, near, growth float64) float64 { return exact.Mul(min(theirs, near), growth) - ours }
	crown := func(p *posed, length float64) float64 {
		return p.at(anim.Head).Y + p.turns[p.joint(anim.Head)].Rotate(exact.Up.Scale(length)).Y
	}
	near := 0.3 * v.from.torso()
	rise := max(
		need(crown(source, v.ground.crowns[0]), crown(target, v.ground.crowns[1]), near, v.ground.torso),
		need(source.at(anim.Head).Y, target.at(anim.Head).Y, near, v.ground.torso),
		need(source.middle(source.frames, anim.LeftUpperArm).Y, target.middle(target.frames, anim.LeftUpperArm).Y, near, v.ground.torso),
	)
	if g := &v.ground; g.skull > 0 { // A large head meets the ground with its side or back too.
		rise = max(rise, need(crown(source, g.crowns[0]/2), crown(target, g.crowns[1]/2)-g.skull, near, g.torso))
	}
	for _, side := range sides {
		knee := anim.LeftLowerLeg.On(side)
		rise = max(rise, need(source.at(knee).Y, target.at(knee).Y, 0.07*v.from.leg, v.growth))
	}
	return rise
}

// moveFoot shifts an ankle, as far as the leeway allows. The foot keeps its angle.
func (v *solver) moveFoot(side anim.Side, shift exact.Vec) {
	target := &v.target
	hip := anim.LeftUpperLeg.On(side)
	thigh := target.line(target.frames, hip, hip+1)
	shin := target.line(target.frames, hip+1, hip+2)
	goal := thigh.Add(shin).Add(shift)
	hinge := target.turns[target.joint(hip)].Rotate(exact.Left)

	// The law of cosines, in the plane at right angles to the hinge.
	a := thigh.Reject(hinge)
	b := shin.Reject(hinge)
	aside := thigh.Add(shin).Dot(hinge)
	cosine := ratio(goal.Dot(goal)-exact.Mul(aside, aside)-a.Dot(a)-b.Dot(b), 2*a.Len()*b.Len())
	bend := a.Angle(b)
	most := exact.Mul(1.8, v.ground.leeway)
	// A knee that straightened fully would snap.
	change := exact.Clamp(exact.Acos(exact.Clamp(cosine, -1, 1))-bend, -min(most, exact.Mul(0.6, bend)), most)
	knee := exact.AxisAngle(hinge, change)
	upper := exact.Between(thigh.Add(knee.Rotate(shin)), goal)
	v.bendLimb(hip, upper, upper.Mul(knee))
}

// liftHand swings an arm up until its wrist is as clear of the ground as the source's.
func (v *solver) liftHand(side anim.Side, rise float64) {
	shoulder := anim.LeftUpperArm.On(side)
	hand := anim.LeftHand.On(side)
	lack := exact.Mul(min(v.source.at(hand).Y, 0.1*v.from.torso()), v.ground.torso) - v.target.at(hand).Y - rise
	arm := v.target.line(v.target.frames, shoulder, hand)
	if lack > 0 {
		swing := exact.Between(arm, arm.Add(exact.Up.Scale(lack)))
		v.bendLimb(shoulder, swing, swing)
	}
}

// bendLimb turns a limb's two bones, both by less if either would pass the leeway.
func (v *solver) bendLimb(top anim.Role, upper, lower exact.Quat) {
	if most := max(exact.Identity.Angle(upper), exact.Identity.Angle(lower)); most > v.ground.leeway {
		part := v.ground.leeway / most
		upper = exact.Identity.Slerp(upper, part)
		lower = exact.Identity.Slerp(lower, part)
	}
	for i, q := range [...]exact.Quat{upper, lower} {
		turn := &v.target.turns[v.onto.joint(top+anim.Role(i))]
		*turn = q.Mul(*turn)
	}
}
