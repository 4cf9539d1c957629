package retarget

import (
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// ground is what it takes to keep a body of other proportions on the ground.
type ground struct {
	source, target outline
	skull          float64 // How much higher than a person's the middle of the target's head is kept.
	torso          float64 // The target's length from hips to head, over the source's.
	leeway         float64 // How far a limb's bone may leave the source's direction, in radians.
	spread         float64 // How much further out a hanging arm is held, in radians.
	level          float64 // The fraction of a foot's tilt that is left out.
}

// outline is where a body ends beyond its joints.
type outline struct {
	soles [2]sole // By side.
	crown float64
}

func (f *figure) outline(measured float64) outline {
	return outline{
		soles: [2]sole{f.sole(anim.Left, measured), f.sole(anim.Right, measured)},
		crown: f.crown(measured),
	}
}

// build returns half the hips' width, the ankle's height and the thigh's length, in leg lengths.
func (f *figure) build() exact.Vec {
	return exact.Vec{
		X: f.line(f.tee, anim.RightUpperLeg, anim.LeftUpperLeg).Len() / 2,
		Y: f.middle(f.neutral, anim.LeftFoot).Y,
		Z: f.line(f.tee, anim.LeftUpperLeg, anim.LeftLowerLeg).Len(),
	}.Scale(1 / f.leg)
}

func newGround(from, onto *figure) ground {
	// People differ by under 0.08 of a leg in build, and keep the source's lines.
	// A cartoon cannot keep both those and its footing.
	cartoon := exact.Unlerp(0.08, 0.3, from.build().Sub(onto.build()).Len())
	g := ground{source: from.outline(cartoon), target: onto.outline(cartoon)}

	// Toes that cannot bend may dip, or the body would vault over them.
	for _, side := range sides {
		if toes := anim.LeftToes.On(side); !from.Humanoid.Has(toes) || !onto.Humanoid.Has(toes) {
			g.source.soles[side].tip = g.source.soles[side].ball
			g.target.soles[side].tip = g.target.soles[side].ball
		}
	}

	// Half of the extra radius: with all of it, a body that lies would hang from its head.
	g.skull = exact.Mul(0.25, g.target.crown-onto.crown(0))
	g.torso = ratio(onto.torso(), from.torso())
	g.leeway = exact.Lerp(4.5*degree, 30*degree, cartoon)
	g.spread = exact.Mul(cartoon, exact.Clamp(onto.girth()-from.girth(), 0, 20*degree))

	// A foot that is twice as long for its leg as the source's tilts half as far.
	smaller := ratio(g.source.soles[anim.Left].length()*onto.leg, g.target.soles[anim.Left].length()*from.leg)
	g.level = exact.Mul(cartoon, exact.Clamp(1-smaller, 0, 0.6))
	return g
}

// levelFeet tilts outsize feet less while the body is on them, since a short leg
// cannot lift a long toe clear.
func (v *solver) levelFeet() {
	target := &v.target
	hipsUp := target.turns[target.joint(anim.Hips)].Rotate(exact.Up)
	upright := exact.Smoothstep(exact.Unlerp(0.2, 0.6, hipsUp.Y))

	for _, s := range v.ground.target.soles {
		for _, j := range slices.Compact([]anim.Joint{s.ankle, s.toes}) {
			// It eases off for a foot that is upside down, whose way back to level would flip.
			up := target.turns[j].Rotate(exact.Up)
			ease := exact.Smoothstep(exact.Unlerp(-1, -0.3, up.Y))
			fraction := exact.Mul(upright*v.ground.level, ease)
			levelling := exact.Identity.Slerp(exact.Between(up, exact.Up), fraction)
			target.turns[j] = levelling.Mul(target.turns[j])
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
